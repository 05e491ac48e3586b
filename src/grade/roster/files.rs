//! The files that were handed in, with zips unpacked and litter left out.

use super::{Absence, Entry, MAX_CLASS_SIZE, MAX_SOURCE_READ, RosterError, Unreadable, names, unzip};
use crate::load::Document;

/// How deep zips inside the class's folder or zip may lie in each other.
const MAX_ZIP_NESTING: usize = 2;
/// The most that the sources in a student's own zip may add up to, in bytes.
const MAX_STUDENT_ZIP_SOURCES: u64 = 16 << 20;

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
pub(super) enum Content {
    Folder,
    File(Entry),
    BrokenZip(Unreadable),
}

/// The entries of a folder or zip, with the zips among them unpacked. Their sources take up `room`.
pub(super) fn unpacked(root: &str, entries: Vec<Entry>, room: &mut u64) -> Result<Vec<File>, RosterError> {
    let mut files = Vec::new();
    for entry in entries {
        expand(root, entry, MAX_ZIP_NESTING, &mut files, room)?;
    }
    Ok(files)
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

pub(super) fn parts_of(path: &str) -> Vec<String> {
    path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).map(str::to_owned).collect()
}

impl File {
    pub fn new(root: &str, path: &str, content: Content) -> Self {
        let location = match root.trim_end_matches(['/', '\\']) {
            "" => path.to_owned(),
            root => format!("{root}/{path}"),
        };
        Self { parts: parts_of(path), is_loose: false, is_named: false, shown: path.to_owned(), location, content }
    }

    pub fn name(&self) -> &str {
        self.parts.last().map_or("", String::as_str)
    }

    /// The same file, as one that the teacher named.
    pub fn named(self) -> Self {
        Self { is_loose: true, is_named: true, ..self }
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
