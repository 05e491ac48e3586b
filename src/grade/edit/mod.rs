//! Looks for one small edit that makes a program pass every case, by trying the likeliest first.
//!
//! The budget counts steps and bytes loaded, never time, so every machine finds the same edit.

mod candidates;
mod code;
mod names;
mod numbers;
mod scope;
mod words;

use super::sandbox::{self, Runnable, Sandbox};
use super::{Case, Failure, Recursion, Task, explain, judge};
use crate::diagnostic::{Diagnostic, FileId, Fix};
use crate::interp::RunOptions;
use crate::load::{Document, LoadOptions};
use crate::source::Sources;

/// All the work for one program, in steps.
const BUDGET: u64 = 80_000_000;
/// What loading a byte of source and starting a run cost, in steps that take as long.
const STEPS_A_BYTE: u64 = 30;
const STEPS_A_RUN: u64 = 500;
/// An edited program may take this many times the steps that a right one is known to need, and a few more.
const SLACK: u64 = 8;
const SPARE_STEPS: u64 = 500;
/// What a program is taken to spend on any case, when none of its runs has ended to show it.
const UNKNOWN_OVERHEAD: u64 = 2_500;
/// Beyond so many tries of plain backtracking, a case gets the task's whole limit.
const MOST_COUNTED_TRIES: u64 = 250_000;
/// A longer text would use up the budget in a few edits.
const LONGEST_SOURCE: usize = 64 << 10;

/// `own_steps` are those that the unedited program took on each case where it ended by itself.
pub(super) fn search(
    task: &Task,
    runnable: &Runnable,
    failure: &Failure,
    warnings: &[Diagnostic],
    own_steps: &[Option<u64>],
) -> Option<Fix> {
    if failure.fault.breaks_a_rule() || runnable.sources.file(FileId::USER).text.len() > LONGEST_SOURCE {
        return None;
    }
    let mut trial = Trial::new(task, &runnable.sources, own_steps);
    trial.order[..=failure.case].rotate_right(1);
    for edit in candidates::likeliest_first(runnable, failure, warnings) {
        if trial.spent >= BUDGET {
            break;
        }
        if trial.passes(&edit) {
            return Some(edit);
        }
    }
    None
}

/// The fix that comes with the first compile error, if it is all that the program needs.
pub(super) fn mend_compile_error(task: &Task, sources: &Sources, diagnostics: &[Diagnostic]) -> Option<Fix> {
    let fix = diagnostics.iter().find(|diagnostic| diagnostic.is_error())?.fix.clone()?;
    (fix.span.file == FileId::USER && Trial::new(task, sources, &[]).passes(&fix)).then_some(fix)
}

struct Trial<'t> {
    task: &'t Task,
    sources: &'t Sources,
    own_steps: &'t [Option<u64>],
    loading: LoadOptions,
    /// Each case with its index, and those that failed an edit most recently first.
    order: Vec<(usize, &'t Case)>,
    spent: u64,
}

impl<'t> Trial<'t> {
    fn new(task: &'t Task, sources: &'t Sources, own_steps: &'t [Option<u64>]) -> Self {
        let loading = LoadOptions { encoding: Some(encoding_rs::UTF_8), ..task.loading.clone() };
        let order = task.cases.iter().chain(&task.left_out).enumerate().collect();
        Self { task, sources, own_steps, loading, order, spent: 0 }
    }

    fn passes(&mut self, edit: &Fix) -> bool {
        let original = self.sources.file(FileId::USER);
        let mut text = original.text.clone();
        text.replace_range(edit.span.range(), &edit.replacement);
        self.spent += self.sources.files().iter().map(|file| file.text.len() as u64 * STEPS_A_BYTE).sum::<u64>();
        let document = Document { name: original.name.clone(), bytes: text.into_bytes() };
        let (Ok(runnable), _) = sandbox::load(&document, &self.loading) else { return false };

        let sandbox = Sandbox::new(&runnable);
        for place in 0..self.order.len() {
            if !self.passes_case(&sandbox, place) {
                // The case that the program failed stays first, since most edits change nothing about it.
                let keep = place.min(1);
                self.order[keep..=place].rotate_right(1);
                return false;
            }
        }
        Recursion::broken(self.task.recursion, explain::recursive_call(&runnable.program)).is_none()
    }

    fn passes_case(&mut self, sandbox: &Sandbox, place: usize) -> bool {
        let limit = self.task.limits.max_steps.unwrap_or(u64::MAX);
        let limits = RunOptions { max_steps: Some(self.step_bound(place, limit).min(limit)), ..self.task.limits };
        let Ok(attempt) = judge::attempt(self.task, sandbox, self.order[place].1, limits) else { return false };
        self.spent += attempt.steps + attempt.output.len() as u64 + STEPS_A_RUN;
        attempt.fault.is_none()
    }

    /// Most edits that loop for ever are dropped long before the task's own limit.
    fn step_bound(&self, place: usize, limit: u64) -> u64 {
        let (index, case) = self.order[place];
        let own = self.own_steps.get(index).copied().flatten();
        // What the program spends whatever the case, as on clearing its tables.
        let overhead = self.own_steps.iter().flatten().copied().min().unwrap_or(UNKNOWN_OVERHEAD);
        let needed = match (case.solved(), case.model_steps) {
            (Some(_), _) => worst_tries(case),
            (None, Some(steps)) => Some(steps),
            (None, None) if place == 0 => Some(limit / 100 / SLACK),
            (None, None) => None,
        };
        needed.map_or(limit, |needed| SLACK * (needed.max(own.unwrap_or(0)) + overhead) + SPARE_STEPS)
    }
}

fn worst_tries(case: &Case) -> Option<u64> {
    *case.worst_tries.get_or_init(|| case.solved()?.puzzle.worst_tries(MOST_COUNTED_TRIES))
}
