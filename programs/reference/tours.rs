//! 遍历棋盘：不用搜索就能断定无解的情形，以及搜索时的剪枝。

use super::board::reversed;
use super::{Board, KNIGHT_MOVES, Puzzle, Square};

/// 能否不经搜索就断定无解。返回 `false` 并不保证有解。
pub(super) fn is_impossible(puzzle: &Puzzle) -> bool {
    let Puzzle { board, start, .. } = *puzzle;
    if !board.contains(start) {
        return true;
    }
    // 每步都换颜色，而点数是奇数时黑点多一个，所以必须从黑点出发。
    if changes_colour(puzzle) && board.area() % 2 == 1 && !board.is_dark(start) {
        return true;
    }
    let is_knight = puzzle.moves.iter().all(|step| KNIGHT_MOVES.contains(step));
    // 不足三行时马总有到不了的点。
    let is_too_narrow = board.area() > 1 && board.size().iter().any(|&side| side < 3);
    is_knight && (is_too_narrow || is_inner_of_four(board, start))
}

/// 棋盘是否正好四行（或四列），而这个点在中间两行。
///
/// 外侧两行的点互不相邻，又占了一半。从中间出发就只能里外交替地跳，
/// 而颜色也在交替，于是外侧的点只能跳到一种颜色，不可能跳遍。
fn is_inner_of_four(board: Board, square: Square) -> bool {
    (0..2).any(|axis| board.size()[axis] == 4 && matches!(board.offset(square)[axis], 1 | 2))
}

fn changes_colour(puzzle: &Puzzle) -> bool {
    puzzle.moves.iter().all(|step| (step[0] ^ step[1]) & 1 == 1)
}

/// 剪枝：没到过的点如果只剩一条通路，进去就出不来，只能做最后一个点。这样的点不能有两个。
pub(super) struct DeadEnds<'a> {
    puzzle: &'a Puzzle,
    /// 每个没到过的点还剩几条通路，通向没到过的点或者当前点。
    links: Vec<usize>,
    /// 最后一个点是不是黑的，如果事先能知道。
    ends_on_dark: Option<bool>,
    /// 没到过的点的 `trouble` 之和。
    total_trouble: usize,
}

impl<'a> DeadEnds<'a> {
    /// 只适用于每一步都能原路跳回的方向表。
    pub fn new(puzzle: &'a Puzzle) -> Option<Self> {
        let Puzzle { board, start, ref moves, .. } = *puzzle;
        if !moves.iter().all(|&step| step != [0, 0] && moves.contains(&reversed(step))) {
            return None;
        }
        let links = board.squares().map(|square| puzzle.neighbours(square).count()).collect();
        let ends_on_dark = changes_colour(puzzle).then(|| board.is_dark(start) == (board.area() % 2 == 1));
        let mut dead_ends = Self { puzzle, links, ends_on_dark, total_trouble: 0 };
        let others = board.squares().filter(|&square| square != start);
        dead_ends.total_trouble = others.map(|square| dead_ends.trouble(square)).sum();
        Some(dead_ends)
    }

    /// 这一步之后还有希望，就记下它并返回 `true`。
    pub fn try_move(&mut self, from: Square, to: Square, visited: &[bool]) -> bool {
        self.total_trouble -= self.trouble(to);
        self.change_links(from, to, visited, -1);
        let hopeful = self.total_trouble <= 1;
        if !hopeful {
            self.undo_move(from, to, visited);
        }
        hopeful
    }

    pub fn undo_move(&mut self, from: Square, to: Square, visited: &[bool]) {
        self.change_links(from, to, visited, 1);
        self.total_trouble += self.trouble(to);
    }

    /// 离开 `from` 以后，它周围其余的点各少一条通路。
    fn change_links(&mut self, from: Square, to: Square, visited: &[bool], change: isize) {
        let puzzle = self.puzzle;
        for square in puzzle.neighbours(from) {
            let index = puzzle.board.index(square);
            if square != to && !visited[index] {
                self.total_trouble -= self.trouble(square);
                self.links[index] = self.links[index].wrapping_add_signed(change);
                self.total_trouble += self.trouble(square);
            }
        }
    }

    /// 0：能进能出。1：只能做最后一个点。2：连最后一个点也做不了。
    fn trouble(&self, square: Square) -> usize {
        let board = self.puzzle.board;
        match self.links[board.index(square)] {
            2.. => 0,
            1 if self.ends_on_dark.is_none_or(|dark| dark == board.is_dark(square)) => 1,
            _ => 2,
        }
    }
}
