//! `tiaoma solve`.

use std::collections::HashSet;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::support::{Finished, tiaoma};

fn solve(question: &str) -> Finished {
    tiaoma(&format!("solve {question}").split(' ').collect::<Vec<_>>())
}

#[test]
fn answers_are_the_known_ones() {
    let answers = [
        ("path 9 5", "(1,1)->(3,2)->(5,1)->(6,3)->(7,1)->(8,3)->(9,5)\n"),
        ("path 1 1", "(1,1)\n"),
        ("path 3 3", "NO\n"),
        ("all-paths 4 4", "(1,1)->(3,2)->(4,4)\n(1,1)->(2,3)->(4,4)\n"),
        ("all-paths 200 400", "NO\n"),
        ("count 19 9", "283827\n"),
        ("count 3 3", "0\n"),
        ("tour 4 3 1 1", "  3  6 11  8\n 12  9  2  5\n  1  4  7 10\n"),
        ("tour 99 99 1 2", "NO\n"),
        ("tour 4 4 1 1 --method warnsdorff", "NO\n"),
        ("count-tours 5 5 3 3", "64\n"),
    ];
    for (question, answer) in answers {
        assert_eq!(solve(question).success(), answer, "{question}");
    }
}

#[test]
fn all_tours_are_listed_once_each() {
    assert_eq!(solve("all-tours 5 5 1 1").success().trim_end().split("\n\n").collect::<HashSet<_>>().len(), 304);
}

#[test]
fn a_large_tour_keeps_its_numbers_apart() {
    let board = solve("tour 100 100 37 58 --method warnsdorff").success();
    let numbers: HashSet<u32> = board.split_whitespace().map(|number| number.parse().unwrap()).collect();
    assert_eq!(numbers, (1..=10_000).collect());
    assert_eq!(board.lines().nth(100 - 58).unwrap().split_whitespace().nth(37 - 1), Some("1"));
}

#[test]
fn bad_boards_and_starts_are_named() {
    let faults =
        [("path 0 5", "`0`"), ("count 5 -2", "`-2`"), ("path 9999 9999", "too large"), ("tour 5 5 6 1", "(6,1)")];
    for (question, cause) in faults {
        let call = solve(question);
        assert!(call.status == 2 && call.stderr.contains(cause), "{call:?}");
    }
}

#[test]
fn paths_stream_until_the_reader_leaves() {
    let mut solver = Command::new(env!("CARGO_BIN_EXE_tiaoma"));
    solver.args(["solve", "all-paths", "100", "100"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut solver = solver.spawn().unwrap();
    let first = BufReader::new(solver.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(first.ends_with("(100,100)"));
    let ended = solver.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), vec![]));
}
