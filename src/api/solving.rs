//! The native solver.

use super::Error;
use crate::reference::{Board, Puzzle};
use crate::render::{Lang, solution};

/// The answer to the course's problem on one board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solutions {
    /// The first path in the slides' order of directions, from its start to its goal.
    pub first: Option<Vec<[i64; 2]>>,
    /// How many paths there are, in decimal, since it can have hundreds of digits.
    pub count: String,
}

/// Solves the rightward knight's paths from (1,1) to (n,m). It fails for an empty or an enormous board.
///
/// ```
/// let solutions = tiaoma::solve(9, 5)?;
/// assert_eq!(solutions.count, "37");
/// assert_eq!(solutions.first.unwrap()[..3], [[1, 1], [3, 2], [5, 1]]);
/// # Ok::<(), tiaoma::Error>(())
/// ```
pub fn solve(n: u32, m: u32) -> Result<Solutions, Error> {
    let (n, m) = (n.into(), m.into());
    let board = Board::new(n, m).ok_or_else(|| Error::of_call(solution::board_too_large(n, m, Lang::En)))?;
    let puzzle = Puzzle::path(board);
    Ok(Solutions { first: puzzle.first(&mut |_| ()), count: puzzle.count(&mut |_| ()).to_string() })
}
