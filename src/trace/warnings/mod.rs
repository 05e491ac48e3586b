//! Warnings about searches. A right program gets none, so each stays silent when it is unsure.

mod accountable;
mod bounds;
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
use super::roles::{self, Marks, Plan};
use super::study::{Study, condition, is_loop, statements};
use crate::check::tree::{Stmt, StmtKind};
use crate::check::walk::Node;
use crate::diagnostic::{Diagnostic, Problem, RuntimeProblem, SearchProblem, Span};
use crate::source::Sources;

/// Those that need no run.
pub(super) fn from_text(study: &Study<'_>, sources: &Sources) -> Vec<Diagnostic> {
    let mut warnings = unset::locals(study);
    for plan in &roles::plans(study) {
        warnings.extend(shared_loop_variable(plan, study));
        warnings.extend(choice_not_reset(plan, study));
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
    if let Some(board) = &inferred.search.board {
        let tried: Vec<_> = board.directions.iter().map(|it| it.0).collect();
        let tried = Some(&tried[..]).filter(|tried| inferred.knows_all_choices && !tried.is_empty());
        warnings.extend(
            directions::in_tables(&inferred.plan, study, tried)
                .or_else(|| directions::as_run(&inferred.plan, study, &board.directions)),
        );
    }
    if let Some(Diagnostic { problem: Problem::Runtime(RuntimeProblem::IndexOutOfRange { .. }), span, .. }) = failure {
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

fn shared_loop_variable<'p>(plan: &Plan<'p>, study: &Study<'p>) -> Option<Diagnostic> {
    let head = plan.owner().filter(|_| !plan.is_stack())?;
    let body = study.body(head);
    let assignments = |counter| {
        statements(body).filter_map(move |stmt| match &stmt.kind {
            StmtKind::Assign { target, value }
                if study.path(target).as_ref() == Some(counter) && study.update(stmt).is_none() =>
            {
                Some((Node::Stmt(stmt), value))
            }
            _ => None,
        })
    };
    let counted_here = |repeated: &'p Stmt, counter| match &repeated.kind {
        StmtKind::For(each) => Some(each.counter.span).filter(|_| study.path(&each.counter).as_ref() == Some(counter)),
        // A cursor that is never reset, or one that is saved and put back, is shared on purpose.
        _ => {
            let node = Node::Stmt(repeated);
            let is_reset =
                assignments(counter).any(|(stmt, value)| study.precedes(stmt, node) && value.constant().is_some());
            let is_restored = assignments(counter).any(|(stmt, _)| study.contains(node, stmt));
            condition(repeated).map(|it| it.span).filter(|_| is_reset && !is_restored)
        }
    };
    let mut loops =
        statements(body).filter(|&stmt| is_loop(Node::Stmt(stmt)) && plan.has(Node::Stmt(stmt), Marks::ARRIVES));
    loops.find_map(|repeated| {
        let mut shared = plan.counters.iter().filter(|counter| counter.is_fixed() && plan.is_shared(counter, study));
        let (counter, span) = shared.find_map(|counter| Some((counter, counted_here(repeated, counter)?)))?;
        let variable = study.program.variable(counter.variable);
        let routine = study.program.routine(head).name.clone();
        Some(Diagnostic::warning(
            SearchProblem::SharedLoopVariable {
                variable: counter.name(study.program),
                routine,
                declared: variable.span,
            },
            span,
        ))
    })
}

/// A stack whose entries are only counted up finds them used up on its second visit to a level.
fn choice_not_reset<'p>(plan: &Plan<'p>, study: &Study<'p>) -> Option<Diagnostic> {
    let [counter] = &plan.counters[..] else { return None };
    let code = || plan.code(study).into_iter().flat_map(|code| code.descendants());
    let may_reset = |node: Node<'p>| {
        let mut places = study.written_places(node).into_iter().map(|place| study.path(place));
        let counts_up = node.stmt().and_then(|stmt| study.update(stmt)).is_some_and(|it| it.constant() == Some(1));
        !counts_up && places.any(|path| path.is_none_or(|path| path.overlaps(counter)))
    };
    let push = code().find(|&node| plan.has(node, Marks::ADVANCES)).filter(|_| plan.is_stack())?;
    let is_per_level = plan.depth.as_ref().is_some_and(|depth| counter.is_indexed_by(depth));
    (is_per_level && !code().any(may_reset)).then(|| {
        Diagnostic::warning(SearchProblem::ChoiceNotReset { counter: counter.name(study.program) }, push.span())
    })
}
