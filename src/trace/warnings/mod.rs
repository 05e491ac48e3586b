//! Warnings about searches. A right program gets none, so each stays silent when it is unsure.

mod accountable;
mod bounds;
mod counters;
mod directions;
mod guard;
mod marking;
mod undo;
mod unset;

use std::collections::HashMap;

pub(super) use bounds::bound_mismatch;
pub(super) use undo::UndoWatch;
pub(super) use unset::ResultWatch;

use super::Square;
use super::inference::Inferred;
use super::roles;
use super::study::Study;
use super::tables::tables;
use crate::diagnostic::{Diagnostic, Problem, RuntimeProblem, SearchProblem, Span};
use crate::source::Sources;

/// Those that need no run.
pub(super) fn from_text(study: &Study<'_>, sources: &Sources) -> Vec<Diagnostic> {
    let mut warnings = unset::locals(study);
    for plan in &roles::plans(study) {
        warnings.extend(counters::shared_loop_variable(plan, study));
        warnings.extend(counters::choice_not_reset(plan, study));
        warnings.extend(bound_mismatch(plan, study, sources));
        warnings.extend(directions::in_tables(plan, study, None));
        warnings.extend(guard::index_before_guard(plan, study, sources, None));
    }
    warnings
}

/// Those that the probe, or the failure of the run, brings out.
pub(super) fn from_run<'p>(
    inferred: &Inferred<'p>,
    study: &Study<'p>,
    sources: &Sources,
    failure: Option<&Diagnostic>,
) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let is_out_of_range =
        failure.is_some_and(|it| matches!(it.problem, Problem::Runtime(RuntimeProblem::IndexOutOfRange { .. })));
    if let Some(board) = &inferred.search.board {
        let tried: Vec<_> = board.directions.iter().map(|it| it.0).collect();
        let tried = Some(&tried[..]).filter(|tried| inferred.knows_all_choices && !tried.is_empty());
        // A choice that ran off the end of its table took no step at all.
        let as_run = || {
            directions::as_run(&inferred.plan, study, &board.directions)
                .filter(|_| !is_out_of_range || tables(&inferred.plan, study).is_empty())
        };
        warnings.extend(directions::in_tables(&inferred.plan, study, tried).or_else(as_run));
    }
    if let Some(Diagnostic { span, .. }) = failure.filter(|_| is_out_of_range) {
        warnings.extend(guard::index_before_guard(&inferred.plan, study, sources, *span));
    }
    warnings
}

/// Drops what only repeats another warning, or follows from it.
pub(super) fn without_echoes(found: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut kept: Vec<Diagnostic> = Vec::new();
    for warning in found {
        let explains = |earlier: &Diagnostic| match (&earlier.problem, &warning.problem) {
            (
                Problem::Search(SearchProblem::SharedLoopVariable { .. }),
                Problem::Search(SearchProblem::MissingUndo { .. }),
            ) => true,
            (
                _,
                Problem::Search(
                    SearchProblem::ReadBeforeSet { .. }
                    | SearchProblem::ResultNotSet { .. }
                    | SearchProblem::SharedLoopVariable { .. },
                ),
            ) => false,
            _ => earlier.code() == warning.code(),
        };
        if !kept.iter().any(explains) {
            kept.push(warning);
        }
    }
    kept
}

/// For a run that failed with the same square on its path again and again.
pub(super) fn endless_revisit(
    path: impl Iterator<Item = Square>,
    step: Option<Span>,
    failure: &Diagnostic,
) -> Option<Diagnostic> {
    let mut visits: HashMap<Square, usize> = HashMap::new();
    // A walk of a set length may come back to a square, so only a failure that depth explains counts.
    let enough = match failure.problem {
        Problem::Runtime(RuntimeProblem::IndexOutOfRange { .. } | RuntimeProblem::OutOfRange { .. }) => 5,
        _ => 500,
    };
    let square = path.into_iter().find(|&square| {
        *visits.entry(square).or_default() += 1;
        visits[&square] >= enough
    })?;
    Some(Diagnostic::warning(SearchProblem::EndlessRevisit { square }, step))
}
