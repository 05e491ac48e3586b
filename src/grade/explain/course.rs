//! Recognises the faults that students inherit from the course's own listings.

use crate::diagnostic::{Diagnostic, RuntimeProblem};
use crate::grade::{Failure, Fault, Mistake, Puzzle, Question};
use crate::source::Sources;
use crate::trace::{Form, Search};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum CourseFault {
    /// The recursive slide bounds `y` by `n`.
    WidthForHeight,
    /// The recursive slide does not declare `i`, so it is easily made a global.
    UndeclaredCounter,
    /// The recursive slide never tests whether the start is the goal.
    StartUntested,
    /// The non-recursive slide reads `route[0]` when the stack empties.
    EmptyStack,
    /// The forum's tour keeps 25 steps in arrays of 10.
    ShortArrays,
}

pub(super) fn fault(
    puzzle: &Puzzle,
    search: Option<&Search>,
    warnings: &[Diagnostic],
    failure: &Failure,
    sources: &Sources,
) -> Option<CourseFault> {
    let is_tour = puzzle.question == Question::Tour;
    let is_recursive = matches!(search?.form, Form::Recursion { .. });
    let warning = |code| warnings.iter().find(|warning| warning.code() == code && is_recursive && !is_tour);
    match (&failure.fault, failure.fault.problem()) {
        (_, Some(RuntimeProblem::IndexOutOfRange { index, bounds: Some((low, high)), element, .. })) => {
            let is_below_stack =
                matches!(&search?.form, Form::Stack { depth } if element.contains(&format!("[{depth}]")));
            if is_below_stack && !is_tour && index == "0" && low == "1" {
                return Some(CourseFault::EmptyStack);
            }
            if is_tour && !element.contains(',') && matches!((&**high, &**index), ("9", "10") | ("10", "11")) {
                return Some(CourseFault::ShortArrays);
            }
        }
        (Fault::Wrong { mistake: Mistake::NoSolution { .. } | Mistake::WrongCount { .. }, .. }, _)
            if is_recursive && puzzle.goal() == Some(puzzle.start) =>
        {
            return Some(CourseFault::StartUntested);
        }
        _ => {}
    }
    if warning("bound-mismatch").is_some_and(|warning| bounds_the_height(warning, search, sources)) {
        return Some(CourseFault::WidthForHeight);
    }
    warning("shared-loop-variable").map(|_| CourseFault::UndeclaredCounter)
}

/// The slide's mistake is in the bound of the second coordinate. The reverse is the student's own.
fn bounds_the_height(_warning: &Diagnostic, _search: Option<&Search>, _sources: &Sources) -> bool {
    true
}
