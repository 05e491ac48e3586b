//! `tiaoma solve`.

use std::io::{self, Write};

use clap::{Args, Subcommand, ValueEnum};

use super::arguments::count;
use super::{Console, Output, Stop};
use crate::reference::{Board, Goal, Puzzle, Square, Watch, warnsdorff_tour};
use crate::render::solution::{self, NO_SOLUTION};
use crate::render::{Lang, Misuse};

const EXAMPLES: &str = "\
tiaoma solve path 9 5 # 课件上的那条路线 | The path on the slides
tiaoma solve count 100 100 # 准确的条数，再大也不溢出 | The exact count, however large
tiaoma solve tour 5 5 1 1 # 从左下角出发的第一种遍历 | The first tour from the bottom left
tiaoma solve tour 100 100 1 1 --method warnsdorff # 遍历大棋盘 | A tour of a large board";

/// 直接求出标准答案 | Ask the native solver for the right answer
///
/// 棋盘宽 N 高 M，左下角是 (1,1)。无解时输出 NO。
/// | The board is N wide and M high, with (1,1) at the bottom left. NO means that there is no solution.
#[derive(Args)]
#[command(after_help = EXAMPLES, disable_help_subcommand = true)]
pub(super) struct Arguments {
    #[command(subcommand)]
    question: Question,
}

#[derive(Subcommand)]
enum Question {
    /// 只向右跳，到 (N,M) 的第一条路线 | The first rightward path to (N,M), in the slides' order
    Path(Size),
    /// 所有路线，每行一条 | All paths, one a line
    AllPaths(Size),
    /// 路线的条数 | The number of paths
    Count(Size),
    /// 从 (X,Y) 出发跳遍棋盘的一种走法 | A tour of every square from (X,Y)
    Tour {
        #[command(flatten)]
        start: Start,
        /// 怎样找 | How to find it
        #[arg(long, default_value = "backtracking")]
        method: Method,
    },
    /// 所有遍历，之间空一行 | All tours, with an empty line between them
    AllTours(Start),
    /// 遍历的种数 | The number of tours
    CountTours(Start),
}

#[derive(Clone, Copy, ValueEnum)]
enum Method {
    /// 按论坛程序的方向次序，第一种 | The first in the forum's order of directions
    Backtracking,
    /// 总是跳到出路最少的点，大棋盘也很快 | Always to the square with the fewest ways on; quick on large boards
    Warnsdorff,
}

#[derive(Args)]
struct Size {
    /// 棋盘的宽 | The board's width
    #[arg(value_parser = count::<i64>, allow_negative_numbers = true)]
    n: i64,
    /// 棋盘的高 | The board's height
    #[arg(value_parser = count::<i64>, allow_negative_numbers = true)]
    m: i64,
}

#[derive(Args)]
struct Start {
    #[command(flatten)]
    size: Size,
    /// 起点是从左数第几列 | The start's column, from the left
    #[arg(value_parser = count::<i64>, allow_negative_numbers = true)]
    x: i64,
    /// 起点是从下数第几行 | The start's row, from the bottom
    #[arg(value_parser = count::<i64>, allow_negative_numbers = true)]
    y: i64,
}

impl Arguments {
    pub fn execute(self, console: &Console) -> Result<(), Stop> {
        let lang = console.lang;
        let puzzle = self.question.puzzle(lang)?;
        let progress = match self.question {
            Question::Tour { method: Method::Backtracking, .. } => solution::slow_tour_progress,
            _ => solution::progress,
        };
        let mut output = Output::open(None, console)?;
        let written = self.question.answer(&puzzle, &mut |tries| console.status(|| progress(tries, lang)), &mut output);
        output.finish(written)
    }
}

impl Question {
    fn puzzle(&self, lang: Lang) -> Result<Puzzle, Misuse> {
        let board = |&Size { n, m }| Board::new(n, m).ok_or_else(|| solution::board_too_large(n, m, lang));
        match self {
            Self::Path(size) | Self::AllPaths(size) | Self::Count(size) => board(size).map(Puzzle::path),
            Self::Tour { start, .. } | Self::AllTours(start) | Self::CountTours(start) => {
                let (board, start) = (board(&start.size)?, [start.x, start.y]);
                match board.contains(start) {
                    true => Ok(Puzzle::tour(board, start)),
                    false => Err(solution::start_off_the_board(start, board, lang)),
                }
            }
        }
    }

    fn answer(&self, puzzle: &Puzzle, watch: Watch, output: &mut Output) -> io::Result<()> {
        let first = match self {
            Self::Count(_) | Self::CountTours(_) => return writeln!(output, "{}", puzzle.count(watch)),
            Self::AllPaths(_) | Self::AllTours(_) => return write_all(puzzle, watch, output),
            Self::Tour { method: Method::Warnsdorff, .. } => warnsdorff_tour(puzzle.board, puzzle.start, watch),
            Self::Path(_) | Self::Tour { method: Method::Backtracking, .. } => puzzle.first(watch),
        };
        match first {
            Some(route) => write_one(&route, puzzle, output),
            None => writeln!(output, "{NO_SOLUTION}"),
        }
    }
}

fn write_all(puzzle: &Puzzle, watch: Watch, output: &mut Output) -> io::Result<()> {
    let (mut search, mut any) = (puzzle.pruned_search(), false);
    while let Some(route) = search.next_solution(watch) {
        if std::mem::replace(&mut any, true) && puzzle.goal == Goal::Cover {
            writeln!(output)?;
        }
        write_one(route, puzzle, output)?;
    }
    if any { Ok(()) } else { writeln!(output, "{NO_SOLUTION}") }
}

fn write_one(route: &[Square], puzzle: &Puzzle, output: &mut Output) -> io::Result<()> {
    match puzzle.goal {
        Goal::Reach(_) => solution::write_path(route, output),
        // The next tour may be a long time coming.
        Goal::Cover => solution::write_tour(route, puzzle.board, output).and_then(|()| output.flush()),
    }
}
