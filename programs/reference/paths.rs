//! 到终点的路线：哪些点到得了终点，以及不用枚举就数出路线的条数。

use std::collections::{HashMap, VecDeque};

use num_bigint::BigUint;

use super::board::{reversed, shifted};
use super::search::TRIES_BETWEEN_REPORTS;
use super::{Puzzle, Square, Watch};

/// 每个点能不能到达终点：从终点倒着跳，能到的就是。
pub(super) fn leading_to(goal: Square, puzzle: &Puzzle) -> Vec<bool> {
    let board = puzzle.board;
    let mut leads_to_goal = vec![false; board.area()];
    let mut waiting = vec![goal];
    while let Some(square) = waiting.pop() {
        if board.contains(square) && !std::mem::replace(&mut leads_to_goal[board.index(square)], true) {
            waiting.extend(puzzle.moves.iter().map(|&step| shifted(square, reversed(step))));
        }
    }
    leads_to_goal
}

/// 递推：到一个点的路线数，等于到它各个前驱的路线数之和。按拓扑序计算，只保留还没算完的点。
///
/// 方向能绕成圈时没有拓扑序，返回 `None`。
pub(super) fn count(goal: Square, puzzle: &Puzzle, watch: Watch) -> Option<BigUint> {
    let board = puzzle.board;
    let leads_to_goal = &leading_to(goal, puzzle);
    let is_useful = |square: &Square| leads_to_goal[board.index(*square)];
    let successors = |from: Square| puzzle.neighbours(from).filter(move |to| from != goal && is_useful(to));

    let mut predecessors = vec![0u32; board.area()];
    board.squares().filter(is_useful).flat_map(successors).for_each(|to| predecessors[board.index(to)] += 1);
    let mut ready: VecDeque<_> =
        board.squares().filter(|square| is_useful(square) && predecessors[board.index(*square)] == 0).collect();
    let mut counts = HashMap::from([(puzzle.start, BigUint::from(1u8))]);
    let mut tries = 0u64;
    while let Some(from) = ready.pop_front() {
        let count = counts.remove(&from).unwrap_or_default();
        if from == goal {
            return Some(count);
        }
        for to in successors(from) {
            *counts.entry(to).or_default() += &count;
            predecessors[board.index(to)] -= 1;
            if predecessors[board.index(to)] == 0 {
                ready.push_back(to);
            }
            tries += 1;
            if tries.is_multiple_of(TRIES_BETWEEN_REPORTS) {
                watch(tries);
            }
        }
    }
    None
}
