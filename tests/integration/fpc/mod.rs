//! Asks Free Pascal itself: about the stored cases, and about random programs.

mod expressions;
mod generator;

use std::fs;
use std::process::Command;

use rayon::prelude::*;

use crate::language::{Behaviour, behaviour, cases, rules};

const QUICK_SAMPLE: u64 = 40;

/// The seeds below 2,000 that meet a difference listed in `docs/language.md`:
/// a cast of a subrange that is out of its range, and an exact half after the last digit of a real.
const KNOWN_TO_DIFFER: [u64; 2] = [1506, 1645];

/// `TIAOMA_RANDOM_PROGRAMS` sets how many, and `TIAOMA_RANDOM_SEED` the seed of the first.
#[test]
#[ignore = "needs fpc"]
fn random_programs_agree_with_fpc() {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse().expect("a number"));
    let (first, count) = (setting("TIAOMA_RANDOM_SEED", 0), setting("TIAOMA_RANDOM_PROGRAMS", QUICK_SAMPLE));
    let results: Vec<_> = (first..first + count).into_par_iter().map(compare_random_program).collect();
    let is_news = |(seed, _): &(u64, _)| !KNOWN_TO_DIFFER.contains(seed);
    let differences: Vec<_> =
        (first..).zip(&results).filter(is_news).filter_map(|(_, result)| result.clone().err()).collect();
    let finished = results.iter().filter(|result| **result == Ok(true)).count();
    println!("{} of {count} agree; {finished} of those run to their end", results.iter().flatten().count());
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

/// Whether the program ran to its end in both, or how the two differ. Odd seeds run with checks on.
fn compare_random_program(seed: u64) -> Result<bool, String> {
    let (source, strict) = (generator::program(seed), seed % 2 == 1);
    let (theirs, ours) = (in_fpc(source.as_bytes(), b"", strict), behaviour(source.as_bytes(), b"", strict));
    let kept = format!("{}/random-{seed}.pas", env!("CARGO_TARGET_TMPDIR"));
    let difference = match (&theirs, &ours) {
        (Behaviour::Ran { error, .. }, _) if theirs == ours => return Ok(error.is_none()),
        (Behaviour::Ran { output: a, error: a_error }, Behaviour::Ran { output: b, error: b_error }) => {
            let lines = a.lines().zip(b.lines()).find(|(a, b)| a != b);
            format!(
                "lines {lines:?}, errors {a_error:?} and {b_error:?} after {:?}",
                [a, b].map(|text| text.lines().count())
            )
        }
        (Behaviour::Rejected(reason), _) | (_, Behaviour::Rejected(reason)) => format!("rejected: {reason}"),
    };
    fs::write(&kept, source).expect("the program is kept");
    Err(format!("{kept}: {difference}"))
}

#[test]
#[ignore = "needs fpc"]
fn fpc_gives_the_answers_of_the_cases() {
    cases().par_iter().for_each(|case| {
        assert_eq!(in_fpc(&case.source, &case.input, case.is_strict()), case.expected(), "{}", case.name);
    });
}

#[test]
#[ignore = "needs fpc"]
fn fpc_judges_the_rules_alike() {
    rules().par_iter().for_each(|rule| match (in_fpc(rule.source.as_bytes(), b"", false), rule.outcome) {
        (Behaviour::Ran { output, error: None }, Ok(expected)) => assert_eq!(output, expected, "{}", rule.source),
        (Behaviour::Rejected(_), Err(_)) => {}
        (other, _) => panic!("{}: {other:?}", rule.source),
    });
}

fn in_fpc(source: &[u8], input: &[u8], strict: bool) -> Behaviour {
    let folder = tempfile::tempdir().expect("a folder");
    fs::write(folder.path().join("sample.pas"), source).expect("the source is written");
    let checks: &[&str] = if strict { &["-Cr", "-Co"] } else { &[] };
    let build = Command::new("fpc").args(checks).arg("sample.pas").current_dir(&folder).output().expect("fpc starts");
    if !build.status.success() {
        let log = String::from_utf8_lossy(&build.stdout);
        return Behaviour::Rejected(log.lines().find(|line| line.contains("Error")).unwrap_or(&log).to_owned());
    }
    let mut program = assert_cmd::Command::new(folder.path().join("sample"));
    let run = program.current_dir(&folder).write_stdin(input).output().expect("the program starts");
    let error = run.status.code().filter(|&code| code != 0).map(i64::from);
    Behaviour::Ran { output: String::from_utf8_lossy(&run.stdout).into_owned(), error }
}
