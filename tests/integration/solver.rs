//! The native solver's quick methods, against known answers and its own plain search.

use std::collections::HashSet;

use crate::reference::*;

fn board(n: i64, m: i64) -> Board {
    Board::new(n, m).unwrap()
}

fn solutions(mut search: Search) -> Vec<Vec<Square>> {
    std::iter::from_fn(|| search.next_solution(&mut |_| ()).map(<[Square]>::to_vec)).collect()
}

/// The tries, moves and backtracks up to the first solution.
fn effort(puzzle: &Puzzle) -> [usize; 3] {
    let steps: Vec<_> = puzzle.plain_search().take_while(|&step| step != Step::Solution).collect();
    let moves = steps.iter().filter(|step| matches!(step, Step::Move { .. })).count();
    let backtracks = steps.iter().filter(|step| matches!(step, Step::Backtrack { .. })).count();
    [steps.len() - backtracks, moves, backtracks]
}

fn assert_is_tour(route: &[Square], board: Board, start: Square) {
    assert_eq!((route[0], route.len()), (start, board.area()));
    assert_eq!(route.iter().filter(|&&square| board.contains(square)).collect::<HashSet<_>>().len(), board.area());
    assert!(route.windows(2).all(|pair| KNIGHT_MOVES.contains(&[pair[1][0] - pair[0][0], pair[1][1] - pair[0][1]])));
}

#[test]
fn the_plain_search_takes_the_courses_steps() {
    assert_eq!(effort(&Puzzle::path(board(9, 5))), [46, 13, 7]);
    assert_eq!(effort(&Puzzle::tour(board(5, 5), [1, 1]))[0], 410_528);
}

#[test]
fn counts_are_the_known_ones() {
    for (n, m, count) in [(1, 1, "1"), (3, 3, "0"), (9, 5, "37"), (100, 100, "372103419153765796959045724030238")] {
        assert_eq!(Puzzle::path(board(n, m)).count(&mut |_| ()).to_string(), count);
    }
    for (n, m, start, count) in [(5, 5, [1, 1], 304u32), (5, 5, [3, 3], 64), (3, 4, [1, 1], 2), (4, 4, [1, 1], 0)] {
        assert_eq!(Puzzle::tour(board(n, m), start).count(&mut |_| ()), count.into());
    }
}

#[test]
fn pruning_keeps_every_solution_and_their_order() {
    let rook = vec![[0, 1], [1, 0], [0, -1], [-1, 0]];
    let lopsided = vec![[1, 1], [-1, 0], [0, -1], [2, 0], [0, 0]];
    let bishop_and_rook = vec![[1, 1], [-1, -1], [1, 0], [-1, 0]];
    for moves in [RIGHTWARD_MOVES.to_vec(), KNIGHT_MOVES.to_vec(), rook, lopsided, bishop_and_rook] {
        for high in [[0, 0], [4, 0], [1, 3], [2, 2], [2, 3], [3, 3], [4, 2], [4, 3]] {
            let board = Board::between([0, 0], high).unwrap();
            for (start, goal) in board.squares().flat_map(|start| [(start, Goal::Cover), (start, Goal::Reach(high))]) {
                let puzzle = Puzzle { board, moves: moves.clone(), start, goal };
                let all = solutions(puzzle.plain_search());
                assert!(solutions(puzzle.pruned_search()) == all, "{puzzle:?}");
                assert_eq!(puzzle.count(&mut |_| ()), all.len().into(), "{puzzle:?}");
            }
        }
    }
}

#[test]
fn hopeless_boards_need_no_search() {
    let tours = [(99, 99, [1, 2]), (4, 500, [2, 7]), (500, 4, [7, 3]), (2, 500, [1, 1]), (5, 5, [6, 1])];
    for (n, m, start) in tours {
        assert_eq!(Puzzle::tour(board(n, m), start).pruned_search().next(), None);
    }
    assert_eq!(Puzzle::path(board(200, 400)).pruned_search().count(), RIGHTWARD_MOVES.len());
}

#[test]
fn long_paths_need_no_backtracking() {
    for (n, m) in [(200, 200), (100_000, 5)] {
        let puzzle = Puzzle::path(board(n, m));
        let first_setback = puzzle.pruned_search().find(|step| matches!(step, Step::Solution | Step::Backtrack { .. }));
        assert_eq!(first_setback, Some(Step::Solution));
    }
}

#[test]
fn warnsdorff_agrees_with_the_search_on_small_boards() {
    for board in (1..=5).flat_map(|n| (1..=9).map(move |m| board(n, m))).filter(|board| board.area() < 30) {
        for start in board.squares() {
            let route = warnsdorff_tour(board, start, &mut |_| ());
            assert_eq!(route.is_some(), Puzzle::tour(board, start).first(&mut |_| ()).is_some(), "{board:?} {start:?}");
            route.inspect(|route| assert_is_tour(route, board, start));
        }
    }
}

#[test]
fn warnsdorff_covers_large_and_narrow_boards() {
    for (n, m) in [(8, 8), (9, 11), (3, 40), (41, 3), (4, 50), (51, 4), (5, 61), (60, 6), (31, 31), (100, 100)] {
        let board = board(n, m);
        for start in board.squares().step_by(board.area() / 40 + 1) {
            let puzzle = Puzzle::tour(board, start);
            if puzzle.pruned_search().next().is_some() {
                let route =
                    warnsdorff_tour(board, start, &mut |tries| assert!(tries < 5_000_000, "{puzzle:?}")).unwrap();
                assert_is_tour(&route, board, start);
            }
        }
    }
}

#[test]
fn boards_are_neither_empty_nor_huge() {
    assert!(
        [(0, 5), (5, -1), (2001, 2000), (i64::MAX, i64::MAX), (i64::MIN, 1)]
            .iter()
            .all(|&(n, m)| Board::new(n, m).is_none())
    );
    assert_eq!(board(2000, 2000).high(), [2000, 2000]);
}
