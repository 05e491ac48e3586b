//! Picks the program to grade among a student's files.

use std::collections::{BTreeMap, BTreeSet};

use super::files::File;
use super::students::Student;
use super::{Absence, Guess, names};

/// The exercise that is being graded, as file names show it.
pub(super) struct Exercise {
    /// The key of its file name.
    name: Option<String>,
    is_given: bool,
    /// Names that several students have beside it, so that a file with one of them is some other exercise.
    others: BTreeSet<String>,
    pub guess: Option<Guess>,
}

impl Exercise {
    pub fn new(students: &[Student], wanted: Option<String>, usual_names: &[String]) -> Self {
        if wanted.is_some() {
            return Self { name: wanted, is_given: true, others: BTreeSet::new(), guess: None };
        }
        let exercises: Vec<BTreeSet<String>> = students.iter().map(exercise_names).collect();
        let counts = tally(exercises.iter());
        let most = counts.values().copied().max().unwrap_or(0);
        let mut commonest: Vec<String> =
            counts.into_iter().filter(|(_, count)| *count == most).map(|(name, _)| name).collect();
        let usual = usual_names.iter().find_map(|usual| commonest.iter().position(|name| *name == names::key(usual)));
        let name = usual.or((most > 1).then_some(0)).map(|at| commonest.remove(at));

        let beside = tally(exercises.iter().filter(|own| name.as_ref().is_some_and(|name| own.contains(name))));
        let others = beside.into_iter().filter(|(_, count)| *count > 1).map(|(other, _)| other).collect();
        let had_to_choose = exercises.iter().any(|own| own.len() > 1);
        let guess = name.clone().filter(|_| had_to_choose).map(|name| Guess { name, rivals: commonest });
        Self { name, is_given: false, others, guess }
    }

    pub fn choose<'s>(&self, student: &'s Student) -> Result<&'s File, Absence> {
        let sources = sources(student);
        let called = |name_of: fn(&File) -> Option<&String>| -> Vec<&File> {
            sources
                .iter()
                .copied()
                .filter(|file| name_of(file).map(|name| names::key(name)) == self.name && self.name.is_some())
                .collect()
        };
        let loose = sources.iter().copied().filter(|file| file.is_loose).collect();
        let is_free = |file: &&File| !self.is_given && !self.others.contains(&names::key(file.name()));
        let unclaimed = sources.iter().copied().filter(is_free).collect();
        let tiers = [called(|file| file.parts.last()), called(|file| file.folders().last()), loose, unclaimed];
        if let Some(candidates) = tiers.into_iter().find(|tier| !tier.is_empty()) {
            return clearest(&candidates);
        }
        let files = listed(student.files.iter().filter(|file| !file.is_folder()));
        match (&self.name, student.files.iter().find(|file| file.is_broken_zip())) {
            (_, Some(zip)) => Ok(zip),
            (Some(wanted), None) if !sources.is_empty() => Err(Absence::NotFound { wanted: wanted.clone(), files }),
            _ => Err(Absence::NoSource { files }),
        }
    }
}

/// A student's programs, without the copies of them.
fn sources(student: &Student) -> Vec<&File> {
    let is_source = |file: &&File| file.is_named || (!file.is_folder() && names::source_rank(file.name()).is_some());
    let keys: BTreeSet<String> = student.files.iter().filter(is_source).map(|file| names::key(file.name())).collect();
    let is_copy = |file: &File| names::original_of(file.name()).is_some_and(|original| keys.contains(&original));
    student.files.iter().filter(is_source).filter(|file| !is_copy(file)).collect()
}

/// Text files count only for a student who has nothing else, since they are as often notes or data.
fn exercise_names(student: &Student) -> BTreeSet<String> {
    let mut files = sources(student);
    if files.iter().any(|file| !names::is_text(file.name())) {
        files.retain(|file| !names::is_text(file.name()));
    }
    files.iter().filter(|file| !file.is_loose).map(|file| names::key(file.name())).collect()
}

fn tally<'n>(students: impl Iterator<Item = &'n BTreeSet<String>>) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for name in students.flatten() {
        *counts.entry(name.clone()).or_default() += 1;
    }
    counts
}

/// The one candidate with the likeliest extension, or the first of several that hold the same text.
fn clearest<'s>(candidates: &[&'s File]) -> Result<&'s File, Absence> {
    let same_name = candidates.iter().all(|file| names::key(file.name()) == names::key(candidates[0].name()));
    let rank = |file: &File| {
        if same_name { names::source_rank(file.name()) } else { Some(usize::from(names::is_text(file.name()))) }
    };
    let best = candidates.iter().map(|file| rank(file)).min().flatten();
    let rivals: Vec<&File> = candidates.iter().copied().filter(|file| rank(file) == best).collect();
    let text = |file: &File| file.document().map(|document| document.bytes);
    if rivals[1..].iter().all(|rival| text(rival) == text(rivals[0])) {
        Ok(rivals[0])
    } else {
        Err(Absence::Unclear { files: listed(rivals.into_iter()) })
    }
}

fn listed<'s>(files: impl Iterator<Item = &'s File>) -> Vec<String> {
    let mut paths: Vec<String> = files.map(|file| file.parts.join("/")).collect();
    paths.sort();
    paths
}
