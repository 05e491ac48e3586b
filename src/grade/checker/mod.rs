//! Decides whether an output is right, and if not, why not.

mod knight;
mod program;
mod text;

use std::sync::Arc;

pub(crate) use knight::Solved;
pub(crate) use text::Comparison;

use super::sandbox::Runnable;
use super::{Case, TaskError};
use crate::trace::Square;

/// What a case's output is judged by.
#[derive(Debug)]
pub(crate) enum Expected {
    Solution(Box<Solved>),
    Text {
        answer: String,
        comparison: Comparison,
    },
    /// The teacher's checker, which is given the answer if there is one.
    Approval {
        answer: Option<String>,
        checker: Arc<Runnable>,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Output<'t> {
    pub text: &'t str,
    /// How much of it came before the program read its input.
    pub prompt_length: usize,
}

/// Why an output is wrong.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mistake {
    /// There is a solution, and none was printed.
    NoSolution {
        denied: bool,
    },
    /// There is none, and the output says yes.
    FalseClaim,
    /// A solution, and also a claim that there is none.
    Contradiction,
    Several {
        count: usize,
    },
    /// `number` says which of several chains, from 1.
    BadChain {
        number: Option<usize>,
        flaw: Flaw,
    },
    /// A full board that is no numbering of the squares, since it lacks this step.
    MissingStep(i64),
    RepeatedPath {
        first: usize,
        again: usize,
    },
    MissingPath {
        printed: usize,
        example: Vec<Square>,
    },
    /// Right, but not what the task's order of directions gives.
    OtherOrder,
    WrongTotal {
        printed: String,
    },
    WrongCount {
        printed: String,
    },
    NoCount,
    SeveralCounts,
    /// The first line that differs, counted in the output. A side that has ended has none.
    Line {
        number: usize,
        printed: Option<String>,
        wanted: Option<String>,
    },
    /// The words of the teacher's checker.
    Refused(String),
    /// The teacher's checker could not read the output.
    Malformed,
}

/// What is wrong with a chain of squares. Step 1 is the first move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    Start {
        found: Square,
    },
    OffBoard {
        step: usize,
        square: Square,
    },
    NoMove {
        step: usize,
        from: Square,
        to: Square,
    },
    Revisit {
        step: usize,
        square: Square,
    },
    End {
        found: Square,
    },
    Short {
        visited: usize,
    },
    /// It would be right if read from its end.
    Backwards,
}

/// What the checker made of an output.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reading {
    /// The chain at fault or else the first, which may be cut short, and how many there were.
    Chains {
        shown: Vec<Square>,
        count: usize,
    },
    /// A board of step numbers, as the squares in their order.
    Board(Vec<Square>),
    Numbers(Vec<String>),
    Nothing,
    /// The text as it is.
    Verbatim,
}

impl Case {
    /// `None` if the output is right.
    pub(super) fn check(&self, output: Output) -> Result<Option<(Mistake, Reading)>, TaskError> {
        let mistake = match &self.expected {
            Expected::Solution(solved) => return Ok(solved.check(output.without_prompt())),
            Expected::Text { answer, comparison } => {
                let is_only_prompted = || {
                    !matches!(comparison, text::Comparison::Exact)
                        && comparison.compare(output.without_prompt(), answer).is_none()
                };
                comparison.compare(output.text, answer).filter(|_| !is_only_prompted())
            }
            Expected::Approval { answer, checker } => program::consult(checker, self, output.text, answer.as_deref())?,
        };
        Ok(mistake.map(|mistake| (mistake, Reading::Verbatim)))
    }
}

impl<'t> Output<'t> {
    /// A prompt has words. Without them it may be the start of the answer, printed early.
    fn without_prompt(self) -> &'t str {
        match self.text.split_at_checked(self.prompt_length) {
            Some((prompt, rest)) if prompt.contains(char::is_alphabetic) => rest,
            _ => self.text,
        }
    }
}

#[cfg(test)]
mod tests;
