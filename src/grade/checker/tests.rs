//! Outputs as classes write them, right and wrong.

use proptest::prelude::*;

use super::*;
use crate::grade::{Task, TaskOptions, TaskSource};

const PATH: &str = "(1,1)->(3,2)->(5,1)->(6,3)->(7,1)->(8,3)->(9,5)";
/// The two paths of `4 4`.
const LOW: &str = "(1,1)->(3,2)->(4,4)";
const HIGH: &str = "(1,1)->(2,3)->(4,4)";
/// A tour of `4 3 1 1`, with y = 1 at the bottom.
const BOARD: [[i64; 4]; 3] = [[3, 6, 11, 8], [12, 9, 2, 5], [1, 4, 7, 10]];

fn task(name: &str, input: &str) -> Task {
    let options = TaskOptions { inputs: vec![input.into()], ..TaskOptions::default() };
    Task::open(TaskSource::BuiltIn(name), options).unwrap()
}

fn mistake(name: &str, input: &str, text: &str) -> Option<Mistake> {
    task(name, input).cases[0].check(Output { text, prompt_length: 0 }).unwrap().map(|(mistake, _)| mistake)
}

#[track_caller]
fn assert_all(are_right: bool, name: &str, input: &str, outputs: &[&str]) {
    let outputs = outputs.iter().map(|text| text.replace("PATH", PATH).replace("LOW", LOW).replace("HIGH", HIGH));
    let judged = outputs.map(|text| (mistake(name, input, &text), text));
    let misjudged: Vec<_> = judged.filter(|(mistake, _)| mistake.is_none() != are_right).collect();
    assert!(misjudged.is_empty(), "{misjudged:#?}");
}

fn flaw(input: &str, text: &str) -> Option<Flaw> {
    match mistake("path", input, text)? {
        Mistake::BadChain { flaw, .. } => Some(flaw),
        other => panic!("{other:?}"),
    }
}

fn board(rows: impl IntoIterator<Item = impl IntoIterator<Item = i64>>) -> String {
    let line = |row: Vec<i64>| row.iter().map(|step| format!("{step:3}")).collect::<String>() + "\n";
    rows.into_iter().map(|row| line(row.into_iter().collect())).collect()
}

#[test]
fn the_spelling_of_a_path_does_not_matter() {
    assert_all(
        true,
        "path",
        "4 4",
        &[
            "( 1, 1) -> ( 3, 2) -> ( 4, 4)",
            "（１，１）→（３，２）→（４，４）",
            "(1,1)(3,2)(4,4)",
            "(1,1),(3,2),(4,4).",
            "(1 1)=>(3 2)=>(4 4)",
            "[1,1]--[3,2]--[4,4]",
            "<1,1>-><3,2>-><4,4>",
            "(1,1)->(3,2)->(4,4)->",
            "->(1,1)->(3,2)->(4,4)",
            "(1,1)->\r\n(3,2)->\r\n(4,4)\r\n",
            "(1,1) to (3,2) to (4,4)",
            "1,1-3,2-4,4",
            "1,1-->3,2-->4,4",
            "1,1 3,2 4,4",
            "1 1\n3 2\n4 4",
            "1 1 -> 3 2 -> 4 4",
            "1 1 3 2 4 4",
            "0: 1 1\n1: 3 2\n2: 4 4",
            "1 1 1\n2 3 2\n3 4 4",
            "x=1 y=1\nx=3 y=2\nx=4 y=4",
            "step 1: (1,1)\nstep 2: (3,2)\nstep 3: (4,4)",
            "1. (1,1)\n2. (3,2)\n3. (4,4)",
            "(1,1)->(3,2)\n(3,2)->(4,4)",
            "第1步：从(1,1)跳到(3,2)\n第2步：从(3,2)跳到(4,4)",
            "(4,4)<-(3,2)<-(1,1)",
            "(4,4)←(3,2)←(1,1)",
        ],
    );
}

#[test]
fn words_around_a_path_do_not_matter() {
    assert_all(
        true,
        "path",
        "9 5",
        &[
            "Input n,m: PATH",
            "9 5\nPATH",
            "n=9, m=5\nYES\nPATH\nsteps: 6",
            "(9,5)\nPATH",
            "The path from (1,1) to (9,5) is: PATH",
            "从(1,1)到(9,5)的路径：\nPATH\n共6步，到达(9,5)",
            "(1,1)->(9,5)的路径为：\nPATH",
            "start (1,1), goal (9,5)\nPATH",
            "No.1: PATH",
            "PATH\nNo. of steps: 6\nfailed tries: 33\ntime: 0.01 s",
            "PATH\nPress any key to continue, no hurry",
        ],
    );
}

#[test]
fn a_path_of_one_move_is_told_from_a_sentence_about_its_ends() {
    assert_all(
        true,
        "path",
        "2 3",
        &[
            "(1,1)->(2,3)",
            "Path: (1,1) (2,3)",
            "(1,1) to (2,3)",
            "从(1,1)跳到(2,3)",
            "step 0: (1,1)\nstep 1: (2,3)",
            "Path from (1,1) to (2,3):\n(1,1)->(2,3)",
            "(1,1)->(2,3)的路径：\n(1,1)->(2,3)",
            "从(1,1)到(2,3)的路径：\n第0步：(1,1)\n第1步：(2,3)",
            "2 3\n1 1\n2 3",
        ],
    );
    assert_all(
        false,
        "path",
        "2 3",
        &[
            "no path from (1,1) to (2,3)",
            "(1,1)->(2,3) 无解",
            "Path from (1,1) to (2,3):",
            "从(1,1)到(2,3)的路径",
            "start (1,1) goal (2,3)",
            "2 3",
        ],
    );
}

#[test]
fn any_claim_of_no_path_is_right_where_there_is_none() {
    assert_all(
        true,
        "path",
        "3 3",
        &[
            "",
            "NO",
            "-1",
            "0",
            "wu jie",
            "3 3\nImpossible",
            "3 3",
            "no path from (1,1) to (3,3)",
            "There isn't any way from (1,1) to (3,3).",
            "从(1,1)到(3,3)没有路径",
            "(1,1)->(3,3): NO",
            "can't reach (3,3)",
            "The path from (1,1) to (3,3):\nnone",
            "(1,1)\nNO",
        ],
    );
    assert_all(
        false,
        "path",
        "3 3",
        &[
            "(1,1)->(3,3)",
            "Path: (1,1)->(3,3)",
            "(1,1)->(3,3) steps: 1",
            "(1,1) to (3,3)",
            "(1,1)->(3,2)",
            "(1,1)->(3,2)\nNO",
            "(1,1)",
            "1 1\n3 3",
            "1 1\n2 3",
            "YES",
        ],
    );
}

#[test]
fn a_flaw_is_named() {
    assert_eq!(flaw("4 4", "(3,2)->(4,4)"), Some(Flaw::Start { found: [3, 2] }));
    assert_eq!(flaw("4 2", "(1,1)->(2,3)->(4,2)"), Some(Flaw::OffBoard { step: 1, square: [2, 3] }));
    assert_eq!(flaw("3 1", "(1,1)->(2,-1)->(3,1)"), Some(Flaw::OffBoard { step: 1, square: [2, -1] }));
    assert_eq!(flaw("4 4", "(1,1)->(3,2)->(3,2)->(4,4)"), Some(Flaw::NoMove { step: 2, from: [3, 2], to: [3, 2] }));
    assert_eq!(flaw("4 4", "(1,1)->(3,2)"), Some(Flaw::End { found: [3, 2] }));
    assert_eq!(flaw("4 4", "(4,4)->(3,2)->(1,1)"), Some(Flaw::Backwards));
}

#[test]
fn one_path_means_one() {
    assert_eq!(mistake("path", "4 4", &format!("{LOW} {HIGH}")), Some(Mistake::Several { count: 2 }));
    assert_eq!(mistake("path", "4 4", &format!("{LOW}\nNO")), Some(Mistake::Contradiction));
    assert_all(
        false,
        "path",
        "4 4",
        &[
            "",
            "LOW\nLOW",
            "LOWHIGH",
            "LOW无解",
            "LOW->(4,4)",
            "LOW(4,4)",
            "(1,1)->LOW",
            "(1,1)\n(1,1)\n(3,2)\n(4,4)",
            "(1,1)\n(3,2)\n(4,4)\n(4,4)",
            "step 1: (1,1)\nstep 2: (3,2)\nstep 3: (4,4)\nstep 4: (4,4)",
            "(1,1)->(2,3)\nLOW",
            "(1,1)<-(3,2)<-(4,4)",
            "(1,1)->(3,2)\n(2,3)->(4,4)",
            "(1,1)->(3,2)->(4,99999999999999999999999)",
        ],
    );
}

#[test]
fn a_prompt_is_dropped_but_an_early_start_is_not() {
    let (task, prompt) = (task("path", "4 4"), "size, such as (9,5): ");
    let check = |before: &str, after: &str| {
        task.cases[0].check(Output { text: &format!("{before}{after}"), prompt_length: before.len() }).unwrap()
    };
    assert_eq!(check(prompt, LOW), None);
    assert_eq!(check("(1,1)", "->(3,2)->(4,4)"), None);
}

#[test]
fn the_count_is_found_among_other_numbers() {
    assert_all(false, "count", "9 5", &["37NO", "37 NO"]);
    assert_all(
        true,
        "count",
        "9 5",
        &[
            "37",
            "  ３７\n",
            "37.00",
            "total=37",
            "9 5\n37",
            "n=9 m=5 37",
            "9*5的棋盘共有37种走法",
            "There are 37 paths from (1,1) to (9,5).",
            "(1,1)->(9,5): 37",
            "37\ntime: 0.01 s",
            "1: PATH\n2: PATH\n37",
            "37 paths, 412 calls",
        ],
    );
    assert_all(
        false,
        "count",
        "9 5",
        &["", "NO", "36", "-37", "37.5", "3 7", "36\n37", "1\n2\n37", "total=36\n37", "9 5"],
    );
    assert_all(true, "count", "3 3", &["0", "NO", "3 3\n0", "no path from (1,1) to (3,3)", "0\nNO"]);
    assert_all(false, "count", "3 3", &["", "1", "3 3"]);
}

#[test]
fn all_paths_come_once_in_any_order() {
    assert_all(
        true,
        "all-paths",
        "4 4",
        &[
            "LOW\nHIGH",
            "HIGH LOW",
            "LOWHIGH",
            "LOW->\nHIGH->\n",
            "1: LOW\n2: HIGH\n2",
            "2\nLOW\nHIGH",
            "1\nLOW\n2\nHIGH",
            "LOW\n3\nHIGH\n3",
            "方案1：\nLOW\n共2步\n方案2：\nHIGH\n共2步\n共2条",
            "total=1 LOW\ntotal=2 HIGH",
            "4 4\nAll paths from (1,1) to (4,4):\nLOW\nHIGH\nno more paths",
            "(4,4)<-(3,2)<-(1,1)\n(4,4)<-(2,3)<-(1,1)",
            "1 1\n3 2\n4 4\n\n1 1\n2 3\n4 4\n2",
        ],
    );
    assert_all(
        false,
        "all-paths",
        "4 4",
        &[
            "LOW",
            "2",
            "LOW\nLOW",
            "LOW\nHIGH\nLOW",
            "LOW\nHIGH\n3",
            "3\nLOW\nHIGH",
            "3\nLOW\nHIGH\n2",
            "LOW\nHIGH3",
            "LOW\nHIGH\ntotal=1",
            "LOW\nHIGH\nNO",
            "LOW\nHIGH\n(1,1)",
        ],
    );
    assert_all(true, "all-paths", "3 3", &["", "0", "NO\n0", "total=0", "3 3\n0", "-1"]);
    assert_all(false, "all-paths", "3 3", &["1", "total=1", "(1,1)->(3,3)"]);
}

#[test]
fn a_board_may_be_held_four_ways() {
    let columns = || (0..4).map(|x| BOARD.map(|row| row[x]).into_iter().rev());
    let labelled = BOARD.iter().zip([3, 2, 1]).map(|(row, y)| [y].into_iter().chain(*row));
    assert_all(
        true,
        "tour",
        "4 3 1 1",
        &[
            &board(BOARD),
            &board(BOARD.into_iter().rev()),
            &board(columns()),
            &board(columns().rev()),
            &board(BOARD.map(|row| row.map(|step| step - 1))),
            &format!("4 3 1 1\nA tour from (1,1), found in 25 tries:\n{}", board(BOARD)),
            &format!("{}   1  2  3  4", board(labelled)),
            "3,6,11,8\n12,9,2,5\n1,4,7,10",
            "|3|6|11|8|\n+-+-+--+-+\n|12|9|2|5|\n+-+-+--+-+\n|1|4|7|10|",
            "(1,1)->(3,2)->(1,3)->(2,1)->(4,2)->(2,3)->(3,1)->(4,3)->(2,2)->(4,1)->(3,3)->(1,2)",
            "1 1\n3 2\n1 3\n2 1\n4 2\n2 3\n3 1\n4 3\n2 2\n4 1\n3 3\n1 2",
        ],
    );
    assert_all(
        false,
        "tour",
        "4 3 1 1",
        &[
            "NO",
            &board(BOARD.map(|row| row.into_iter().rev())),
            &board(BOARD.map(|row| row.map(|step| step % 12))),
            &board(BOARD.map(|row| row.map(|step| if step > 10 { 23 - step } else { step }))),
            &board(BOARD).repeat(2),
            &(board(BOARD) + "NO"),
            &board(BOARD.into_iter().skip(1)),
            "(1,1)->(3,2)->(1,3)->(2,1)",
        ],
    );
}

#[test]
fn a_board_may_be_two_characters_a_square() {
    assert_all(true, "tour", "4 3 1 1", &[" 1 4 710\n12 9 2 5\n 3 611 8"]);
    assert_all(false, "tour", "4 3 1 1", &[" 1 4 710\n12 9 2 5\n 3 811 6"]);
}

#[test]
fn with_no_tour_any_full_board_is_wrong() {
    assert_all(true, "tour", "3 3 1 1", &["", "NO", "3 3 1 1\n无解", "no tour from (1,1)", "total=0"]);
    assert_all(false, "tour", "3 3 1 1", &["0 0 0\n0 0 0\n0 0 0", "1 4 7\n6 0 2\n3 8 5\nNO", "(1,1)->(2,3)"]);
}

#[test]
fn text_is_compared_as_the_task_says() {
    let reals = Comparison::Reals { tolerance: 0.01 };
    assert_eq!(Comparison::Words.compare("  1   2 \r\n\n3", "1 2\n3\n"), None);
    assert_eq!(Comparison::Exact.compare("1 2\r\n3", "1 2\n3\n"), None);
    assert_eq!(reals.compare("x 0.11 1.005E+003", "x 0.10 1000"), None);
    let line = |number, printed: &str, wanted: &str| {
        let [printed, wanted] = [printed, wanted].map(|line| (!line.is_empty()).then(|| line.to_owned()));
        Some(Mistake::Line { number, printed, wanted })
    };
    assert_eq!(Comparison::Words.compare("12", "1 2"), line(1, "12", "1 2"));
    assert_eq!(Comparison::Words.compare("1\n", "1\n2"), line(2, "", "2"));
    assert_eq!(Comparison::Exact.compare("1 \n", "1\n"), line(1, "1 ", "1"));
    assert!(["0.12", "nan", "inf", "0.1 0.1"].iter().all(|output| reals.compare(output, "0.10").is_some()));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::with_cases(2000) })]

    /// Both paths of `4 4` and every tour hold a 2, and their count is 2.
    #[test]
    fn no_output_without_a_two_passes(
        name in prop::sample::select(vec!["path", "count", "all-paths", "tour"]),
        pieces in prop::collection::vec(prop::sample::select(vec![
            "(1,1)", "(4,4)", "(3,3)", "->", "<-", "-", "\n", " ", ",", ":", "(", ")", "1", "3", "4", "0.", "9999999999999999999",
            "to", "from", "path", "no", "共", "步", "x=", "\u{1b}", "→",
        ]), 0..30),
    ) {
        let input = if name == "tour" { "4 3 1 1" } else { "4 4" };
        prop_assert!(mistake(name, input, &pieces.concat()).is_some());
    }
}
