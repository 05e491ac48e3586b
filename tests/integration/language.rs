//! Programs whose answers come from Free Pascal: whole ones in `cases/pascal`, and one-liners in `cases/rules.txt`.

use std::fs;

use rayon::prelude::*;

use crate::support::{Finished, command, finish, repository, tiaoma};

#[test]
fn cases_run_as_in_free_pascal() {
    let cases = cases();
    assert!(!cases.is_empty());
    cases.par_iter().for_each(|case| {
        let finished = run(&case.source, &case.input, case.is_strict());
        assert_eq!(Behaviour::of(&finished), case.expected(), "{}", case.name);
        let error = finished.diagnostics().into_iter().find(|diagnostic| diagnostic["severity"] == "error");
        assert_eq!(error.and_then(|error| error["line"].as_i64()), case.fault.map(|(_, line)| line), "{}", case.name);
    });
}

#[test]
fn rules_accept_and_reject() {
    rules().par_iter().for_each(|rule| {
        let expected = match rule.outcome {
            Ok(output) => Behaviour::Ran { output: output.to_owned(), error: None },
            Err(code) => Behaviour::Rejected(code.to_owned()),
        };
        assert_eq!(behaviour(rule.source.as_bytes(), b"", false), expected, "{}", rule.source);
    });
}

#[test]
fn mistakes_are_explained_in_both_languages() {
    for name in ["names", "types", "routines", "declarations"] {
        let path = format!("tests/cases/mistakes/{name}.pas");
        let reports = ["en", "zh"].map(|lang| tiaoma(&["check", &path, "--lang", lang]).stderr);
        insta::assert_snapshot!(name, reports.join("\n"));
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// With the codes of all the errors, or Free Pascal's first.
    Rejected(String),
    /// With the number of the run-time error, if there was one.
    Ran { output: String, error: Option<i64> },
}

impl Behaviour {
    fn of(finished: &Finished) -> Self {
        let errors: Vec<_> = finished.diagnostics().into_iter().filter(|it| it["severity"] == "error").collect();
        match errors.first().map(|error| error["runtime_error"].as_i64()) {
            Some(None) => {
                Self::Rejected(errors.iter().filter_map(|error| error["code"].as_str()).collect::<Vec<_>>().join(" "))
            }
            error => Self::Ran { output: finished.stdout.clone(), error: error.flatten() },
        }
    }
}

pub fn behaviour(source: &[u8], input: &[u8], strict: bool) -> Behaviour {
    Behaviour::of(&run(source, input, strict))
}

fn run(source: &[u8], input: &[u8], strict: bool) -> Finished {
    let folder = tempfile::tempdir().expect("a folder");
    fs::write(folder.path().join("sample.pas"), source).expect("the source is written");
    let mut call = command(&["run", "sample.pas", "--message-format", "json"]);
    finish(call.args(strict.then_some("--strict")).current_dir(&folder).write_stdin(input))
}

/// `NAME.pas`, with its `.in` and `.out`. A `.err` holds the number and line of its error under `--strict`.
pub struct Case {
    pub name: String,
    pub source: Vec<u8>,
    pub input: Vec<u8>,
    output: String,
    fault: Option<(i64, i64)>,
}

impl Case {
    pub fn is_strict(&self) -> bool {
        self.fault.is_some()
    }

    pub fn expected(&self) -> Behaviour {
        Behaviour::Ran { output: self.output.clone(), error: self.fault.map(|(number, _)| number) }
    }
}

pub fn cases() -> Vec<Case> {
    let paths =
        fs::read_dir(repository("tests/cases/pascal")).expect("the cases").map(|entry| entry.expect("a case").path());
    let case = |path: std::path::PathBuf| {
        let beside = |extension| fs::read(path.with_extension(extension)).unwrap_or_default();
        let text = |extension| String::from_utf8_lossy(&beside(extension)).into_owned();
        let numbers: Vec<i64> =
            text("err").split_whitespace().map(|number| number.parse().expect("a number")).collect();
        let fault = numbers.first().copied().zip(numbers.get(1).copied());
        Case {
            name: path.display().to_string(),
            source: beside("pas"),
            input: beside("in"),
            output: text("out"),
            fault,
        }
    };
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "pas")).map(case).collect()
}

pub struct Rule {
    pub source: String,
    /// What it prints, or the code of its one error.
    pub outcome: Result<&'static str, &'static str>,
}

pub fn rules() -> Vec<Rule> {
    let lines = include_str!("../cases/rules.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let rule = |line: &'static str| {
        let accepted = line.split_once(" => ").map(|(source, output)| (source, Ok(output)));
        let rejected = line.split_once(" =/ ").map(|(source, code)| (source, Err(code)));
        let (source, outcome) = accepted.or(rejected).expect("a rule has an outcome");
        Rule { source: format!("program sample; {source}"), outcome }
    };
    lines.map(rule).collect()
}
