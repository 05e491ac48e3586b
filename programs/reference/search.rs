//! 回溯本身。栈是自己管理的，所以路线再长也不会栈溢出，而且随时可以停下、接着再找。

use super::board::shifted;
use super::tours::DeadEnds;
use super::{Goal, Puzzle, Square, Watch};

/// 每尝试这么多次报告一次进度。
pub(super) const TRIES_BETWEEN_REPORTS: u64 = 1 << 14;

/// 搜索的一步。每次尝试不是 `Move` 就是 `Reject`；`choice` 是方向的序号，从 1 起。
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Move {
        choice: usize,
        from: Square,
        to: Square,
    },
    Reject {
        choice: usize,
        from: Square,
        to: Square,
    },
    /// 放弃 `from`，退回 `to`。
    Backtrack {
        choice: usize,
        from: Square,
        to: Square,
    },
    /// 当前的路线是一个解。
    Solution,
}

/// 一次搜索。作为迭代器，它依次给出每一步，直到找完所有的解。
pub(crate) struct Search<'a> {
    puzzle: &'a Puzzle,
    pruning: Pruning<'a>,
    /// 从起点到当前点的路线。
    route: Vec<Square>,
    /// 路线上的每个点已经试过几个方向。
    tried: Vec<usize>,
    visited: Vec<bool>,
    /// 刚走到一个解，还没有报告。
    arrived: bool,
    tries: u64,
}

pub(super) enum Pruning<'a> {
    None,
    /// 已经知道无解。
    Everything,
    /// 只走到得了终点的点。
    Path(Vec<bool>),
    Tour(DeadEnds<'a>),
}

impl<'a> Search<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, pruning: Pruning<'a>) -> Self {
        let visited = vec![false; puzzle.board.area()];
        let mut search = Self { puzzle, pruning, route: vec![], tried: vec![], visited, arrived: false, tries: 0 };
        if puzzle.board.contains(puzzle.start) && !matches!(search.pruning, Pruning::Everything) {
            search.enter(puzzle.start);
        }
        search
    }

    /// 下一个解，包括起点。
    pub fn next_solution(&mut self, watch: Watch) -> Option<&[Square]> {
        loop {
            match self.next()? {
                Step::Solution => return Some(&self.route),
                Step::Move { .. } | Step::Reject { .. } if self.tries.is_multiple_of(TRIES_BETWEEN_REPORTS) => {
                    watch(self.tries);
                }
                _ => {}
            }
        }
    }

    fn attempt(&mut self, choice: usize, from: Square) -> Step {
        self.tries += 1;
        let to = shifted(from, self.puzzle.moves[choice - 1]);
        let board = self.puzzle.board;
        if board.contains(to) && !self.visited[board.index(to)] && self.is_promising(from, to) {
            self.enter(to);
            Step::Move { choice, from, to }
        } else {
            Step::Reject { choice, from, to }
        }
    }

    fn is_promising(&mut self, from: Square, to: Square) -> bool {
        match &mut self.pruning {
            Pruning::None => true,
            Pruning::Everything => false,
            Pruning::Path(leads_to_goal) => leads_to_goal[self.puzzle.board.index(to)],
            Pruning::Tour(dead_ends) => dead_ends.try_move(from, to, &self.visited),
        }
    }

    fn enter(&mut self, square: Square) {
        self.visited[self.puzzle.board.index(square)] = true;
        self.route.push(square);
        self.arrived = match self.puzzle.goal {
            Goal::Reach(goal) => square == goal,
            Goal::Cover => self.route.len() == self.visited.len(),
        };
        // 到了解就不再往前试。
        self.tried.push(if self.arrived { self.puzzle.moves.len() } else { 0 });
    }

    /// 连起点也放弃时，搜索就结束了。
    fn backtrack(&mut self) -> Option<Step> {
        let from = self.route.pop()?;
        self.tried.pop();
        self.visited[self.puzzle.board.index(from)] = false;
        let (&to, &choice) = self.route.last().zip(self.tried.last())?;
        if let Pruning::Tour(dead_ends) = &mut self.pruning {
            dead_ends.undo_move(to, from, &self.visited);
        }
        Some(Step::Backtrack { choice, from, to })
    }
}

impl Iterator for Search<'_> {
    type Item = Step;

    #[inline]
    fn next(&mut self) -> Option<Step> {
        if std::mem::take(&mut self.arrived) {
            return Some(Step::Solution);
        }
        let (&from, tried) = self.route.last().zip(self.tried.last_mut())?;
        if *tried == self.puzzle.moves.len() {
            return self.backtrack();
        }
        *tried += 1;
        let choice = *tried;
        Some(self.attempt(choice, from))
    }
}
