//! Works out which files are whose.

use std::collections::{BTreeMap, BTreeSet};

use super::files::{Content, File, parts_of, unpacked};
use super::{Entry, MAX_CLASS_SIZE, RosterError, Upload, names, unzip};

/// A folder with more programs than this, side by side, is a class rather than one student's work.
const MOST_EXERCISES: usize = 10;
/// More subfolders than this with one program in each are students rather than one student's attempts.
const MOST_ATTEMPTS: usize = 2;

#[derive(Default)]
pub(super) struct Found {
    pub students: Vec<Student>,
    /// Loose files that are no programs, but that a student without a row may have handed in.
    pub passed_over: Vec<String>,
}

pub(super) struct Student {
    pub name: String,
    pub files: Vec<File>,
}

/// A folder or zip that the teacher named.
struct Container {
    name: String,
    files: Vec<File>,
}

pub(super) fn find(uploads: Vec<Upload>, wanted: Option<&str>) -> Result<Found, RosterError> {
    let is_alone = uploads.len() == 1;
    let (mut programs, mut containers) = (Vec::new(), Vec::new());
    let mut room = MAX_CLASS_SIZE;
    for upload in uploads {
        match upload {
            Upload::File(file) if names::is_zip(&file.path) => match unzip(&file) {
                Ok(entries) => containers.push(Container::new(names::stem(&file.path), entries, &mut room)?),
                Err(cause) if is_alone => return Err(RosterError::Unreadable { file: file.path, cause }),
                Err(cause) => programs.push(File::new("", &file.path, Content::BrokenZip(cause))),
            },
            Upload::File(file) => programs.push(File::new("", &file.path.clone(), Content::File(file))),
            Upload::Folder { name, entries } => containers.push(Container::new(&name, entries, &mut room)?),
        }
    }
    let mut found = Found { students: named_one_by_one(programs), ..Found::default() };
    let are_students = are_students(&containers);
    for container in containers {
        let children = container.children();
        let holds_exercise = wanted.is_some_and(|wanted| children.contains(wanted) && container.holds_once(wanted));
        if holds_exercise || (!is_alone && (children.len() < 2 || (are_students && children.len() <= MOST_EXERCISES))) {
            found.students.push(container.into_student());
        } else {
            let students = container.into_class(&mut found.passed_over);
            found.students.extend(with_classes_opened(students, wanted, &mut found.passed_over));
        }
    }
    found.students.sort_by_cached_key(|student| (names::natural_order(&student.name), student.name.clone()));
    Ok(found)
}

/// A class's folder may lie beside a late submission, a document or another class, and then looks like a student's.
fn with_classes_opened(students: Vec<Student>, wanted: Option<&str>, passed_over: &mut Vec<String>) -> Vec<Student> {
    let folders: Vec<_> = students.into_iter().map(|Student { name, files }| Container { name, files }).collect();
    let (count, share_names) = (folders.len(), are_students(&folders));
    let is_class = |folder: &Container| {
        let (children, namesakes) = (folder.children(), folder.most_namesakes());
        let has_many_programs =
            children.len() > MOST_EXERCISES && !share_names && wanted.is_none_or(|wanted| !children.contains(wanted));
        namesakes > MOST_ATTEMPTS.max(count) || (has_many_programs && children.len() > count)
    };
    let (classes, others): (Vec<_>, Vec<_>) = folders.into_iter().partition(is_class);
    let mut students: Vec<_> = others.into_iter().map(|Container { name, files }| Student { name, files }).collect();
    let are_several = classes.len() > 1;
    for class in classes {
        let prefix = if are_several { format!("{}/", class.name) } else { String::new() };
        let members = class.into_class(passed_over).into_iter();
        students.extend(members.map(|student| Student { name: format!("{prefix}{}", student.name), ..student }));
    }
    students
}

/// Students' folders hold files of the same names, and classes' folders do not.
fn are_students(containers: &[Container]) -> bool {
    let mut seen = BTreeSet::new();
    !containers.iter().flat_map(Container::children).all(|child| seen.insert(child))
}

/// Each file is a submission. Where several have one name, as in `*/horse.pas`, their folders name the students.
fn named_one_by_one(files: Vec<File>) -> Vec<Student> {
    let mut namesakes: BTreeMap<String, Vec<File>> = BTreeMap::new();
    for file in files {
        namesakes.entry(names::key(file.name())).or_default().push(file);
    }
    let mut students = Vec::new();
    for group in namesakes.into_values() {
        let shared = shared_folders(&group);
        students.extend(group.into_iter().map(|file| {
            let name = file.parts.get(shared).map_or("", |part| names::stem(part)).to_owned();
            Student { name, files: vec![file.named()] }
        }));
    }
    students
}

/// How many leading folders all the files lie in.
fn shared_folders<'f>(files: impl IntoIterator<Item = &'f File>) -> usize {
    let shared = files.into_iter().map(File::folders).reduce(|shared, folders| {
        &shared[..shared.iter().zip(folders).take_while(|(left, right)| left == right).count()]
    });
    shared.map_or(0, <[String]>::len)
}

impl Container {
    fn new(location: &str, entries: Vec<Entry>, room: &mut u64) -> Result<Self, RosterError> {
        let files = unpacked(location, entries, room)?;
        let name = parts_of(location).pop().unwrap_or_else(|| location.to_owned());
        Ok(Self { name, files })
    }

    /// How many folders only wrap the contents, as the folder that a zip was made from does.
    fn wrapping(&self) -> usize {
        let Some(any) = self.work().next() else { return 0 };
        let shared = &any.folders()[..shared_folders(self.work())];
        // Beside the only folder with work in it there may be those of students who handed in none.
        let parts_at = |file: &File| file.folders().iter().zip(shared).position(|(own, shared)| own != shared);
        self.files.iter().filter_map(parts_at).min().unwrap_or(shared.len())
    }

    fn work(&self) -> impl Iterator<Item = &File> {
        self.files.iter().filter(|file| !file.is_folder() && names::is_work(file.name()))
    }

    /// The keys of the files and folders with work in them, just below the wrapping.
    fn children(&self) -> BTreeSet<String> {
        let wrapping = self.wrapping();
        self.work().map(|file| names::key(&file.parts[wrapping])).collect()
    }

    /// Whether no other student's folder could hold a file of that name too.
    fn holds_once(&self, key: &str) -> bool {
        let wrapping = self.wrapping();
        self.work().filter(|file| names::key(file.name()) == key).all(|file| names::key(&file.parts[wrapping]) == key)
    }

    /// The most subfolders that hold a program of one name.
    fn most_namesakes(&self) -> usize {
        let wrapping = self.wrapping();
        let mut holders: BTreeMap<String, BTreeSet<&String>> = BTreeMap::new();
        for file in self.work() {
            holders.entry(names::key(file.name())).or_default().extend(file.folders().get(wrapping));
        }
        holders.values().map(BTreeSet::len).max().unwrap_or(0)
    }

    fn into_student(mut self) -> Student {
        self.files.iter_mut().for_each(|file| file.shown = format!("{}/{}", self.name, file.shown));
        Student { files: self.files, name: self.name }
    }

    fn into_class(self, passed_over: &mut Vec<String>) -> Vec<Student> {
        let mut wrapping = self.wrapping();
        if self.work().count() == 1 && self.work().all(|file| file.folders().len() == wrapping) {
            // A class of one: its first folder is the student's.
            wrapping = 0;
        }
        let has_wrapper =
            self.files.iter().any(|file| file.folders().get(wrapping).is_some_and(|top| names::is_wrapper(top)));
        let mut students: BTreeMap<String, Student> = BTreeMap::new();
        let mut strays = Vec::new();
        for mut file in self.files {
            let wrappers = file.folders().iter().skip(wrapping).take_while(|folder| names::is_wrapper(folder)).count();
            let Some(top) = file.parts.get(wrapping + wrappers).cloned() else { continue };
            file.parts.drain(..wrapping + wrappers);
            file.is_loose = file.folders().is_empty();
            let is_test_data = has_wrapper && wrappers == 0 && top.eq_ignore_ascii_case("data");
            if is_test_data || (file.is_loose && !names::is_work(&top)) {
                strays.extend(Some(file).filter(|_| !is_test_data && names::may_be_work(&top)));
                continue;
            }
            let name = if file.is_loose { names::stem(&top).to_owned() } else { file.parts.remove(0) };
            students.entry(name.clone()).or_insert(Student { name, files: Vec::new() }).files.push(file);
        }
        let keys: BTreeSet<String> = students.keys().map(|name| names::key(name)).collect();
        strays.retain(|file| !keys.contains(&names::key(names::split_extension(file.name()).0)));
        passed_over.extend(strays.into_iter().map(|file| file.shown));
        let is_copy = |student: &Student| names::original_of(&student.name).is_some_and(|key| keys.contains(&key));
        students.into_values().filter(|student| !is_copy(student)).collect()
    }
}
