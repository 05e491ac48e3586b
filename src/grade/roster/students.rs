//! Works out which files are whose.

use std::collections::{BTreeMap, BTreeSet};

use super::{Absence, Entry, MAX_CLASS_SIZE, MAX_SOURCE_READ, RosterError, Unreadable, Upload, names, unzip};
use crate::load::Document;

/// How deep zips inside the class's folder or zip may lie in each other.
const MAX_ZIP_NESTING: usize = 2;
/// The most that the sources in a student's own zip may add up to, in bytes.
const MAX_STUDENT_ZIP_SOURCES: u64 = 16 << 20;
/// A folder with more programs than this, side by side, is a class rather than one student's work.
const MOST_EXERCISES: usize = 10;

pub(super) struct Student {
    pub name: String,
    pub files: Vec<File>,
}

#[derive(Clone)]
pub(super) struct File {
    /// Folders and then the name. Once the file is a student's, they start below the student's folder.
    pub parts: Vec<String>,
    /// Whether the file stands for its student, as `张三.pas` does, rather than being one of their exercises.
    pub is_loose: bool,
    /// Whether the teacher named this very file, so that it is graded whatever its extension.
    pub is_named: bool,
    pub shown: String,
    location: String,
    content: Content,
}

#[derive(Clone)]
enum Content {
    Folder,
    File(Entry),
    BrokenZip(Unreadable),
}

/// A folder or zip that the teacher named.
struct Container {
    name: String,
    files: Vec<File>,
}

pub(super) fn find(uploads: Vec<Upload>, wanted: Option<&str>) -> Result<Vec<Student>, RosterError> {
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
    let mut students = named_one_by_one(programs);
    let are_students = are_students(&containers);
    for container in containers {
        let children = container.children();
        let holds_exercise = wanted.is_some_and(|wanted| children.contains(wanted) && container.holds_once(wanted));
        if holds_exercise || (!is_alone && (children.len() < 2 || (are_students && children.len() <= MOST_EXERCISES))) {
            students.push(container.into_student());
        } else {
            students.extend(container.into_class());
        }
    }
    students.sort_by_cached_key(|student| (names::natural_order(&student.name), student.name.clone()));
    Ok(students)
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
            Student { name, files: vec![File { is_loose: true, is_named: true, ..file }] }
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
        let mut files = Vec::new();
        for entry in entries {
            expand(location, entry, MAX_ZIP_NESTING, &mut files, room)?;
        }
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

    fn into_student(self) -> Student {
        let shown = |file: File| File { shown: format!("{}/{}", self.name, file.shown), ..file };
        Student { files: self.files.into_iter().map(shown).collect(), name: self.name }
    }

    fn into_class(self) -> Vec<Student> {
        let mut wrapping = self.wrapping();
        if self.work().count() == 1 && self.work().all(|file| file.folders().len() == wrapping) {
            // A class of one: its first folder is the student's.
            wrapping = 0;
        }
        let has_wrapper =
            self.files.iter().any(|file| file.folders().get(wrapping).is_some_and(|top| names::is_wrapper(top)));
        let mut students: BTreeMap<String, Student> = BTreeMap::new();
        for mut file in self.files {
            let wrappers = file.folders().iter().skip(wrapping).take_while(|folder| names::is_wrapper(folder)).count();
            let Some(top) = file.parts.get(wrapping + wrappers).cloned() else { continue };
            file.parts.drain(..wrapping + wrappers);
            file.is_loose = file.folders().is_empty();
            let is_test_data = has_wrapper && wrappers == 0 && top.eq_ignore_ascii_case("data");
            if is_test_data || (file.is_loose && !names::is_work(&top)) {
                continue;
            }
            let name = if file.is_loose { names::stem(&top).to_owned() } else { file.parts.remove(0) };
            students.entry(name.clone()).or_insert(Student { name, files: Vec::new() }).files.push(file);
        }
        let keys: BTreeSet<String> = students.keys().map(|name| names::key(name)).collect();
        let is_copy = |student: &Student| names::original_of(&student.name).is_some_and(|key| keys.contains(&key));
        students.into_values().filter(|student| !is_copy(student)).collect()
    }
}

/// Adds an entry, or what is in it if it is a zip.
fn expand(root: &str, entry: Entry, nesting: usize, files: &mut Vec<File>, room: &mut u64) -> Result<(), RosterError> {
    let path = entry.path.clone();
    let parts = parts_of(&path);
    if parts.is_empty() || parts.iter().any(|part| names::is_litter(part)) {
        return Ok(());
    }
    if !names::is_zip(&path) || nesting == 0 {
        files.push(File::new(root, &path, if path.ends_with('/') { Content::Folder } else { Content::File(entry) }));
        return Ok(());
    }
    match unpack_work(&entry) {
        Ok((entries, size)) => {
            *room = room.checked_sub(size).ok_or(RosterError::TooLarge { limit: MAX_CLASS_SIZE })?;
            let folder = names::split_extension(&path).0;
            files.push(File::new(root, folder, Content::Folder));
            for inner in entries {
                expand(root, inner.within(folder), nesting - 1, files, room)?;
            }
        }
        Err(cause) => files.push(File::new(root, &path, Content::BrokenZip(cause))),
    }
    Ok(())
}

/// Unpacks the sources of a student's zip at once, with their size, so that the zip need not be kept.
fn unpack_work(zip: &Entry) -> Result<(Vec<Entry>, u64), Unreadable> {
    let (mut entries, mut size) = (Vec::new(), 0);
    for entry in unzip(zip)? {
        let name = entry.path.rsplit('/').next().unwrap_or_default();
        let is_needed = names::source_rank(name).is_some() || names::is_zip(name);
        let bytes = if is_needed { (entry.read)(MAX_SOURCE_READ)? } else { Vec::new() };
        size += bytes.len() as u64;
        if size > MAX_STUDENT_ZIP_SOURCES {
            return Err(Unreadable::TooLarge { limit: MAX_STUDENT_ZIP_SOURCES });
        }
        entries.push(Entry::in_memory(entry.path, bytes));
    }
    Ok((entries, size))
}

fn parts_of(path: &str) -> Vec<String> {
    path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).map(str::to_owned).collect()
}

impl File {
    fn new(root: &str, path: &str, content: Content) -> Self {
        let location = match root.trim_end_matches(['/', '\\']) {
            "" => path.to_owned(),
            root => format!("{root}/{path}"),
        };
        Self { parts: parts_of(path), is_loose: false, is_named: false, shown: path.to_owned(), location, content }
    }

    pub fn name(&self) -> &str {
        self.parts.last().map_or("", String::as_str)
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.content, Content::Folder)
    }

    pub fn is_broken_zip(&self) -> bool {
        matches!(self.content, Content::BrokenZip(_))
    }

    pub fn folders(&self) -> &[String] {
        &self.parts[..self.parts.len().saturating_sub(usize::from(!self.is_folder()))]
    }

    pub fn document(&self) -> Result<Document, Absence> {
        let bytes = match &self.content {
            Content::File(entry) => (entry.read)(MAX_SOURCE_READ),
            Content::BrokenZip(cause) => Err(cause.clone()),
            Content::Folder => return Err(Absence::NoSource { files: Vec::new() }),
        };
        let unreadable = |cause| Absence::Unreadable { file: self.shown.clone(), cause };
        bytes.map(|bytes| Document { name: self.location.clone(), bytes }).map_err(unreadable)
    }
}
