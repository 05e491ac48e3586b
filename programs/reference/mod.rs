//! 参考解法：直接用 Rust 求解跳马问题，不用解释器的任何部分，所以可以拿来检验 Pascal 程序。

mod board;
mod paths;
mod search;
mod tours;
mod warnsdorff;

pub(crate) use board::{Board, Square};
use num_bigint::BigUint;
use search::Pruning;
pub(crate) use search::{Search, Step};

/// 课件里的四个方向：马只向右跳。
pub(crate) const RIGHTWARD_MOVES: [Square; 4] = [[1, -2], [2, -1], [2, 1], [1, 2]];

/// 遍历棋盘时的八个方向，次序和论坛上的程序一样。
pub(crate) const KNIGHT_MOVES: [Square; 8] = [[1, 2], [2, 1], [2, -1], [1, -2], [-1, 2], [-2, 1], [-2, -1], [-1, -2]];

/// 一道题。方向可以任意给，按给出的次序尝试；一条路线不会两次经过同一个点。
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Puzzle {
    pub board: Board,
    pub moves: Vec<Square>,
    /// 起点不在棋盘上时无解。
    pub start: Square,
    pub goal: Goal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// 跳到这个点。
    Reach(Square),
    /// 跳遍每一个点。
    Cover,
}

/// 算得久的时候不时被调用，参数是到目前为止尝试的次数。不关心进度就传 `&mut |_| ()`。
pub(crate) type Watch<'a> = &'a mut dyn FnMut(u64);

impl Puzzle {
    /// 课件的题目：从左下角跳到右上角。
    pub fn path(board: Board) -> Self {
        Self { board, moves: RIGHTWARD_MOVES.to_vec(), start: board.low(), goal: Goal::Reach(board.high()) }
    }

    /// 课后的练习：从 `start` 出发，不重复地跳遍棋盘。
    pub fn tour(board: Board, start: Square) -> Self {
        Self { board, moves: KNIGHT_MOVES.to_vec(), start, goal: Goal::Cover }
    }

    /// 不剪枝的回溯，每一步都和课本上的程序一样。
    pub fn plain_search(&self) -> Search<'_> {
        Search::new(self, Pruning::None)
    }

    /// 剪枝的回溯。解和解的次序都不变，只是不走注定失败的分支。
    pub fn pruned_search(&self) -> Search<'_> {
        let pruning = match self.goal {
            Goal::Reach(goal) => Pruning::Path(paths::leading_to(goal, self)),
            Goal::Cover if tours::is_impossible(self) => Pruning::Everything,
            Goal::Cover => tours::DeadEnds::new(self).map_or(Pruning::None, Pruning::Tour),
        };
        Search::new(self, pruning)
    }

    /// 按方向的次序找到的第一个解，包括起点。
    pub fn first(&self, watch: Watch) -> Option<Vec<Square>> {
        self.pruned_search().next_solution(watch).map(<[Square]>::to_vec)
    }

    /// 解的准确个数。
    pub fn count(&self, watch: Watch) -> BigUint {
        if let Goal::Reach(goal) = self.goal
            && let Some(count) = paths::count(goal, self, watch)
        {
            return count;
        }
        let (mut search, mut count) = (self.pruned_search(), 0u64);
        while search.next_solution(watch).is_some() {
            count += 1;
        }
        count.into()
    }

    /// 从 `from` 跳一步能到的、还在棋盘上的点。
    fn neighbours(&self, from: Square) -> impl Iterator<Item = Square> {
        self.moves.iter().map(move |&step| board::shifted(from, step)).filter(|&to| self.board.contains(to))
    }
}

/// 用 Warnsdorff 规则找一条马的遍历。大棋盘也很快，但找到的不是按方向次序的第一条。
pub(crate) fn warnsdorff_tour(board: Board, start: Square, watch: Watch) -> Option<Vec<Square>> {
    let puzzle = Puzzle::tour(board, start);
    if tours::is_impossible(&puzzle) {
        return None;
    }
    // 贪心法说明不了无解，所以它找不到时由回溯来下结论。
    warnsdorff::tour(&puzzle, watch).or_else(|| puzzle.first(watch))
}
