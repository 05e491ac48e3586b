//! Warnsdorff 规则：总是跳到出路最少的点，一样少时选离中心最远的。
//!
//! 只靠这条规则，在大棋盘和窄棋盘上会走进死路。这时不回溯，而是“翻转”（Pósa 的办法）：
//! 如果末端和路线中间的某个点相邻，就把那个点之后的一段倒过来。经过的点不变，末端却换了地方。

use super::{Board, Puzzle, Square, Watch};

/// 翻转也走不出死路时，最多从头再来几次。重来时，出路一样少的点随机选。
const ATTEMPTS: u64 = 1000;
const UNVISITED: usize = usize::MAX;

pub(super) fn tour(puzzle: &Puzzle, watch: Watch) -> Option<Vec<Square>> {
    let mut tries = 0;
    let mut report = || {
        tries += 1;
        if tries % 256 == 0 {
            watch(tries);
        }
    };
    (1..=ATTEMPTS).find_map(|attempt| {
        let mut walk = Walk { puzzle, route: vec![], place: vec![], open: vec![], attempt, random: attempt };
        walk.cover(&mut report).map(|()| walk.route)
    })
}

/// 棋盘分成依次走完的几片，这是一个点所在的那片，起点在第 0 片。
///
/// 只有四行的棋盘要分两片：马必须先走完外侧的一种颜色和中间的另一种颜色，才能去走另一半。
fn region(puzzle: &Puzzle, square: Square) -> usize {
    let board = puzzle.board;
    let Some(axis) = board.size().iter().position(|&side| side == 4) else { return 0 };
    let half = |square| board.is_dark(square) == matches!(board.offset(square)[axis], 0 | 3);
    usize::from(half(square) != half(puzzle.start))
}

struct Walk<'a> {
    puzzle: &'a Puzzle,
    route: Vec<Square>,
    /// 每个点在路线上排第几。
    place: Vec<usize>,
    /// 每个点是否在正在走的那一片里。
    open: Vec<bool>,
    attempt: u64,
    random: u64,
}

impl Walk<'_> {
    fn cover(&mut self, report: &mut impl FnMut()) -> Option<()> {
        let (puzzle, board) = (self.puzzle, self.puzzle.board);
        self.place = vec![UNVISITED; board.area()];
        self.step_to(puzzle.start);
        let mut wanted = 0;
        for current in 0..2 {
            self.open = board.squares().map(|square| region(puzzle, square) == current).collect();
            wanted += self.open.iter().filter(|&&open| open).count();
            while self.route.len() < wanted {
                report();
                match self.best_exit() {
                    Some(square) => self.step_to(square),
                    None => self.escape(report)?,
                }
            }
        }
        Some(())
    }

    fn best_exit(&mut self) -> Option<Square> {
        let (board, luck) = (self.puzzle.board, self.next_random());
        let tie_break = |square| match self.attempt {
            1 => u64::MAX - remoteness(board, square),
            _ => luck.wrapping_mul(board.index(square) as u64 + 1) % 251,
        };
        self.exits(self.end()).min_by_key(|&square| (self.exits(square).count(), tie_break(square)))
    }

    /// 不断翻转，把末端引向最近的空点，直到又有路可走。
    fn escape(&mut self, report: &mut impl FnMut()) -> Option<()> {
        let (board, end) = (self.puzzle.board, self.end());
        // 翻转不改变末端的颜色，所以下一个点一定是另一种颜色。
        let targets =
            board.squares().filter(|&square| self.is_free(square) && board.is_dark(square) != board.is_dark(end));
        let target = targets.min_by_key(|&square| distance(square, end))?;
        for _ in 0..200 + 100 * distance(end, target) {
            report();
            let pivot = self.choose_pivot(target)?;
            self.route[pivot + 1..].reverse();
            for (place, &square) in self.route.iter().enumerate().skip(pivot + 1) {
                self.place[board.index(square)] = place;
            }
            if self.exits(self.end()).next().is_some() {
                return Some(());
            }
        }
        None
    }

    /// 选在哪个点之后翻转。新的末端离目标越近越好，再加一点随机，免得原地打转。
    fn choose_pivot(&mut self, target: Square) -> Option<usize> {
        let (puzzle, board) = (self.puzzle, self.puzzle.board);
        let mut best = None;
        for index in puzzle.neighbours(self.end()).map(|square| board.index(square)) {
            let pivot = self.place[index];
            if self.open[index] && pivot + 2 < self.route.len() {
                let candidate = (distance(self.route[pivot + 1], target) + self.next_random() % 8, pivot);
                best = Some(best.map_or(candidate, |best| candidate.min(best)));
            }
        }
        best.map(|(_, pivot)| pivot)
    }

    fn step_to(&mut self, square: Square) {
        self.place[self.puzzle.board.index(square)] = self.route.len();
        self.route.push(square);
    }

    fn end(&self) -> Square {
        self.route[self.route.len() - 1]
    }

    fn exits(&self, from: Square) -> impl Iterator<Item = Square> {
        self.puzzle.neighbours(from).filter(|&to| self.is_free(to))
    }

    fn is_free(&self, square: Square) -> bool {
        let index = self.puzzle.board.index(square);
        self.open[index] && self.place[index] == UNVISITED
    }

    /// 线性同余法。种子固定，所以同一道题总是得到同一条路线。
    fn next_random(&mut self) -> u64 {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        self.random >> 33
    }
}

fn distance(from: Square, to: Square) -> u64 {
    from[0].abs_diff(to[0]) + from[1].abs_diff(to[1])
}

/// 到棋盘中心的距离的平方。坐标都乘了 2，这样中心总是整数。
fn remoteness(board: Board, square: Square) -> u64 {
    (0..2).map(|axis| (2 * board.offset(square)[axis] + 1).abs_diff(board.size()[axis] as u64).pow(2)).sum()
}
