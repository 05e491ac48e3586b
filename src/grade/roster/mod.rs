//! From the files, folders and zips that a teacher has to one submission a student.

mod archive;
mod choice;
mod files;
mod names;
mod students;

use std::sync::Arc;

pub(crate) use archive::{decode_name, unzip};
pub(crate) use names::{is_litter, is_zip, natural_order};

use crate::load::Document;
use crate::source::SOURCE_LIMIT;

/// Of a source, one byte more is read than `load` takes, so that it is `load` that names the limit.
const MAX_SOURCE_READ: u64 = SOURCE_LIMIT as u64 + 1;
/// The most that a class's chosen sources may add up to, in bytes.
const MAX_CLASS_SIZE: u64 = 128 << 20;

/// One thing that the teacher named or dropped.
pub(crate) enum Upload {
    /// A program, whatever its name, or a zip.
    File(Entry),
    /// The entries' paths start below the folder.
    Folder { name: String, entries: Vec<Entry> },
}

/// A file that is read only if it is needed. A path that ends in `/` is a folder, which may be empty.
#[derive(Clone)]
pub(crate) struct Entry {
    pub path: String,
    /// Gives at most so many bytes from the start of the file.
    read: Arc<dyn Fn(u64) -> Result<Vec<u8>, Unreadable> + Send + Sync>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Unreadable {
    Missing,
    /// A link, a pipe or a device.
    NotAFile,
    /// With the system's words for it.
    Failed(String),
    BadZip(String),
    TooLarge {
        limit: u64,
    },
    TooManyFiles {
        limit: usize,
    },
}

#[derive(Debug)]
pub(crate) struct Roster {
    /// In the order of the students' names.
    pub submissions: Vec<Submission>,
    pub doubts: Doubts,
}

/// What the teacher should check about how the files were sorted.
#[derive(Debug)]
pub(crate) struct Doubts {
    /// Present when students had several programs and the teacher named none.
    pub guess: Option<Guess>,
    /// Loose pictures and the like, whose authors have no row.
    pub passed_over: Vec<String>,
}

/// The file name that was taken for the exercise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Guess {
    pub name: String,
    /// Other names that are just as common.
    pub rivals: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct Submission {
    pub student: String,
    /// From the class's folder or zip. Empty when no file was chosen.
    pub file: String,
    /// Named by its whole path, with each zip as the folder that it unpacks to.
    pub source: Result<Document, Absence>,
}

/// Why a student has nothing to grade. The lists hold what they did hand in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Absence {
    NoSource {
        files: Vec<String>,
    },
    NotFound {
        wanted: String,
        files: Vec<String>,
    },
    Unclear {
        files: Vec<String>,
    },
    Unreadable {
        file: String,
        cause: Unreadable,
    },
    /// The grader itself failed on the program.
    GraderFailed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum RosterError {
    Unreadable { file: String, cause: Unreadable },
    Empty,
    TooLarge { limit: u64 },
}

/// Finds the students and the program of each. `wanted` is the exercise's file name, if the teacher gave it;
/// otherwise it is the commonest, and `usual_names` break a tie.
pub(crate) fn roster(
    uploads: Vec<Upload>,
    wanted: Option<&str>,
    usual_names: &[String],
) -> Result<Roster, RosterError> {
    let wanted = wanted.map(names::key);
    let students::Found { students, passed_over } = students::find(uploads, wanted.as_deref())?;
    if students.is_empty() {
        return Err(RosterError::Empty);
    }
    let exercise = choice::Exercise::new(&students, wanted, usual_names);
    let mut room = MAX_CLASS_SIZE;
    let mut submissions = Vec::new();
    for student in &students {
        let chosen = exercise.choose(student);
        let file = chosen.as_ref().map_or_else(|_| String::new(), |file| file.shown.clone());
        let source = chosen.and_then(files::File::document);
        let size = source.as_ref().map_or(0, |document| document.bytes.len() as u64);
        room = room.checked_sub(size).ok_or(RosterError::TooLarge { limit: MAX_CLASS_SIZE })?;
        submissions.push(Submission { student: student.name.clone(), file, source });
    }
    Ok(Roster { submissions, doubts: Doubts { guess: exercise.guess, passed_over } })
}

impl Entry {
    pub fn new(path: String, read: impl Fn(u64) -> Result<Vec<u8>, Unreadable> + Send + Sync + 'static) -> Self {
        Self { path: path.replace('\\', "/"), read: Arc::new(read) }
    }

    pub fn in_memory(path: String, bytes: Vec<u8>) -> Self {
        Self::new(path, move |limit| Ok(bytes[..bytes.len().min(limit as usize)].to_vec()))
    }

    /// The same file, by its path from outside the folder.
    pub(super) fn within(self, folder: &str) -> Self {
        Self { path: format!("{}/{}", folder.trim_end_matches('/'), self.path), ..self }
    }

    pub fn read_whole(&self, limit: u64) -> Result<Vec<u8>, Unreadable> {
        let bytes = (self.read)(limit + 1)?;
        if bytes.len() as u64 > limit { Err(Unreadable::TooLarge { limit }) } else { Ok(bytes) }
    }
}

#[cfg(test)]
mod tests;
