//! The files of a grading: tasks and submissions in, and reports out.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::cli::{Console, files};
use crate::grade::{
    Entry, Shelf, Task, TaskError, TaskFault, TaskOptions, TaskSource, Unreadable, Upload, built_in_tasks, decode_name,
    is_litter, is_zip, unzip,
};
use crate::render::{Lang, Misuse, cause};

/// A built-in name wins over a folder of that name, which is then `./path`.
pub(in crate::cli) fn open_task(choice: &Path, options: TaskOptions, console: &Console) -> Result<Task, Misuse> {
    let (name, lang) = (shown(choice), console.lang);
    let task_file = if choice.is_dir() { choice.join("task.toml") } else { choice.to_owned() };
    let shelf = Folder { root: task_file.parent().unwrap_or(Path::new("")), lang };
    let source = if built_in_tasks().any(|known| known == name) {
        TaskSource::BuiltIn(&name)
    } else if task_file.is_file() && !is_zip(&name) {
        TaskSource::File(files::read_document(&task_file, console)?, &shelf)
    } else if choice.exists() {
        let unreadable = |cause| task_failed(&TaskError::new(&name, TaskFault::Unreadable(cause)), console);
        TaskSource::Data { entries: contents(choice, lang).map_err(unreadable)?, name: name.clone() }
    } else {
        return Err(Misuse::unknown_task(&name, files::closest(&name, built_in_tasks()), lang));
    };
    Task::open(source, options).map_err(|error| task_failed(&error, console))
}

pub(super) fn task_failed(error: &TaskError, console: &Console) -> Misuse {
    if let TaskFault::Program { diagnostics, sources } = &*error.fault {
        console.report(diagnostics.iter().filter(|diagnostic| diagnostic.is_error()), sources);
    }
    Misuse::of_task(error, console.lang)
}

/// `ours` are the task and what this call writes, which may lie among the submissions without being any.
pub(super) fn upload(path: &Path, ours: &[&Path], console: &Console) -> Result<Upload, Misuse> {
    let name = shown(path);
    if path.is_dir() {
        fs::read_dir(path).map_err(|error| files::unreadable(path, &error, console))?;
        return Ok(Upload::Folder { name, entries: walk(path, ours, console.lang) });
    }
    if path.is_file() {
        return Ok(Upload::File(entry(name, path.to_owned(), console.lang)));
    }
    let document = files::read_document(path, console)?;
    Ok(Upload::File(Entry::in_memory(document.name, document.bytes)))
}

/// The folder of a task file.
struct Folder<'f> {
    root: &'f Path,
    lang: Lang,
}

impl Shelf for Folder<'_> {
    fn file(&self, path: &str) -> Entry {
        let path = self.root.join(path.replace('\\', "/"));
        entry(shown(&path), path, self.lang)
    }

    fn folder(&self, path: &str) -> Result<Vec<Entry>, Unreadable> {
        contents(&self.root.join(path.replace('\\', "/")), self.lang)
    }
}

/// What is in a folder or a zip.
fn contents(path: &Path, lang: Lang) -> Result<Vec<Entry>, Unreadable> {
    if path.is_dir() { Ok(walk(path, &[], lang)) } else { unzip(&entry(shown(path), path.to_owned(), lang)) }
}

/// Links are not followed, since one in a student's folder could lead anywhere.
fn walk(root: &Path, ours: &[&Path], lang: Lang) -> Vec<Entry> {
    let is_ours = |path: &Path| ours.iter().any(|own| own.file_name() == path.file_name() && is_same(own, path));
    let is_wanted =
        |found: &walkdir::DirEntry| !is_litter(&shown(Path::new(found.file_name()))) && !is_ours(found.path());
    let below = |path: &Path| shown(path.strip_prefix(root).unwrap_or(path));
    let found = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_wanted);
    let entries = found.filter_map(|found| match found {
        Ok(found) if found.file_type().is_file() => Some(entry(below(found.path()), found.into_path(), lang)),
        Ok(found) if found.file_type().is_dir() => Some(Entry::in_memory(below(found.path()) + "/", Vec::new())),
        Ok(found) => Some(Entry::new(below(found.path()), |_| Err(Unreadable::NotAFile))),
        // A folder that cannot be listed is already an entry, so its student gets a row.
        Err(_) => None,
    });
    entries.collect()
}

fn entry(name: String, path: PathBuf, lang: Lang) -> Entry {
    Entry::new(name, move |limit| {
        let mut bytes = Vec::new();
        let read = File::open(&path).and_then(|file| file.take(limit).read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(|error| unreadable(&error, lang))
    })
}

fn unreadable(error: &io::Error, lang: Lang) -> Unreadable {
    Unreadable::Failed(cause(error, lang))
}

/// A zip from Windows that is unpacked on Unix leaves names in GBK.
fn shown(path: &Path) -> String {
    let parts = path.as_os_str().as_encoded_bytes().split(|byte| *byte == b'/');
    parts.map(decode_name).collect::<Vec<_>>().join("/")
}

pub(super) fn is_same(left: &Path, right: &Path) -> bool {
    left.canonicalize().is_ok_and(|left| right.canonicalize().is_ok_and(|right| left == right))
}

pub(super) fn check_folder_of(file: &Path) -> io::Result<()> {
    if file.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).map_or(Ok(()), |folder| folder.metadata().map(drop))
}

/// Writes beside the file and then renames, so that it is replaced whole or left as it was.
pub(super) fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.exists() && !path.is_file() {
        return fs::write(path, bytes);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = path.with_file_name(format!(".tiaoma-{}.tmp", std::process::id()));
    let written = File::create(&draft).and_then(|mut file| file.write_all(bytes));
    written.and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| drop(fs::remove_file(&draft)))
}
