//! Finds the number that an output gives as its count, among echoes, numbering and statistics.

use super::Line;
use super::tokens::Token;
use crate::grade::puzzle::Puzzle;

const TOTALS: &[&str] = &[
    "total",
    "tot",
    "count",
    "cnt",
    "sum",
    "ans",
    "answer",
    "paths",
    "ways",
    "routes",
    "solutions",
    "共",
    "总",
    "答案",
    "方案数",
    "路径数",
    "种",
    "条",
];
const STATISTICS: &[&str] = &[
    "step",
    "steps",
    "move",
    "moves",
    "length",
    "len",
    "time",
    "ms",
    "seconds",
    "tries",
    "calls",
    "nodes",
    "shortest",
    "longest",
    "backtracks",
    "步",
    "长",
    "短",
    "时",
    "秒",
    "次",
    "第",
];

/// The different numbers that could be the answer to "how many?". A clear output has one.
pub(in crate::grade) fn counts<'t>(lines: &[Line<'t>], puzzle: &Puzzle) -> Vec<&'t str> {
    let mut found: Vec<(&str, bool)> = Vec::new();
    for line in lines.iter().filter(|line| !shows_a_walk(line) && !is_statistic(line)) {
        found.extend(stated_numbers(line).into_iter().map(|number| (number, line.mentions(TOTALS))));
    }
    if found.len() > puzzle.input.len() || lines.iter().any(Line::denies) {
        drop_echo(&mut found, &puzzle.input);
    }
    let any_labelled = found.iter().any(|&(_, labelled)| labelled);
    let mut numbers: Vec<_> =
        found.iter().filter(|(_, labelled)| *labelled || !any_labelled).map(|found| found.0).collect();
    numbers.dedup();
    numbers
}

/// The totals that are printed before and after a list of paths.
pub(in crate::grade) fn totals<'t>(lines: &[Line<'t>], puzzle: &Puzzle) -> Vec<&'t str> {
    let first = lines.iter().position(shows_a_step).unwrap_or(0);
    let end = lines.iter().rposition(shows_a_step).map_or(0, |last| last + 1);
    let totals =
        |lines: &[Line<'t>]| -> Vec<&'t str> { lines.iter().filter_map(|line| as_total(line, puzzle)).collect() };
    let (before, between, after) = (totals(&lines[..first]), totals(&lines[first..end]), totals(&lines[end..]));
    if between.is_empty() {
        return before
            .first()
            .into_iter()
            .chain(after.last())
            .copied()
            .chain(trailing_total(&lines[first..end], puzzle))
            .collect();
    }
    // Each path has a number of its own, above it or below. Only a spare one can be the total.
    match (&before[..], &after[..]) {
        (_, [_, .., total]) | ([total, _, ..], _) => vec![total],
        (["1"], [total]) if between[0] == "2" => vec![total],
        _ => Vec::new(),
    }
}

/// A number right after the last of several paths, when it follows no other.
fn trailing_total<'t>(lines: &[Line<'t>], puzzle: &Puzzle) -> Option<&'t str> {
    let tokens = || lines.iter().flat_map(|line| &line.tokens);
    let followed = lines
        .iter()
        .flat_map(|line| line.tokens.windows(2))
        .filter(|pair| matches!(pair, [Token::Square(_), Token::Number(_)]));
    let paths = tokens().filter(|token| **token == Token::Square(puzzle.start)).count();
    match lines.last()?.tokens[..] {
        [.., Token::Square(_), Token::Number(number)] if paths > 1 && followed.count() == 1 => Some(plain(number)),
        _ => None,
    }
}

fn as_total<'t>(line: &Line<'t>, puzzle: &Puzzle) -> Option<&'t str> {
    if let [Token::Number(number)] = line.tokens[..] {
        return Some(plain(number));
    }
    if !line.mentions(TOTALS) || line.mentions(STATISTICS) {
        return None;
    }
    let mut numbers: Vec<_> = stated_numbers(line).into_iter().map(|number| (number, ())).collect();
    drop_echo(&mut numbers, &puzzle.input);
    (numbers.len() == 1).then(|| numbers[0].0)
}

/// Leaves out sizes and statistics, such as `n=9`, `9*5` and `6 steps`.
fn stated_numbers<'t>(line: &Line<'t>) -> Vec<&'t str> {
    use Token::{Fraction, Mark, Number, Word};
    let mut numbers = Vec::new();
    let mut rest = &line.tokens[..];
    while let [first, after @ ..] = rest {
        rest = match rest {
            [Word("n" | "m"), Mark('='), Number(_), after @ ..]
            | [Number(_), Mark('*') | Word("x" | "by"), Number(_), after @ ..] => after,
            [Number(_) | Fraction(_), Word(unit), after @ ..] if is_unit(unit) => after,
            [Word(name), Mark('=' | ':'), Number(_) | Fraction(_), after @ ..] if STATISTICS.contains(name) => after,
            _ => {
                if let Number(number) | Fraction(number) = first {
                    numbers.push(plain(number));
                }
                after
            }
        };
    }
    numbers
}

fn is_unit(word: &str) -> bool {
    STATISTICS.contains(&word) || word.starts_with(['步', '次', '秒', '行', '列'])
}

fn drop_echo<T>(numbers: &mut Vec<(&str, T)>, input: &[i64]) {
    let is_echo = |run: &[(&str, T)]| run.iter().zip(input).all(|(number, given)| number.0.parse() == Ok(*given));
    if !input.is_empty()
        && let Some(at) = numbers.windows(input.len()).position(is_echo)
    {
        numbers.drain(at..at + input.len());
    }
}

/// Without leading zeros.
fn plain(number: &str) -> &str {
    match number.trim_start_matches('0') {
        "" => "0",
        rest if rest.starts_with('.') => number,
        rest => rest,
    }
}

fn is_statistic(line: &Line) -> bool {
    line.mentions(STATISTICS) && !line.mentions(TOTALS)
}

/// Whether the line lists a path, so that its numbers only number or measure it.
fn shows_a_walk(line: &Line) -> bool {
    let has_arrow = line.tokens.windows(3).any(|run| matches!(run, [Token::Square(_), Token::Arrow, Token::Square(_)]));
    let numbered =
        line.tokens.iter().take_while(|token| !matches!(token, Token::Square(_))).any(|token| token.value().is_some());
    has_arrow && numbered || line.tokens.iter().filter(|token| matches!(token, Token::Square(_))).count() > 2
}

/// Whether the line holds a path or a part of one, in any spelling.
fn shows_a_step(line: &Line) -> bool {
    let is_bare = line.words().next().is_none() && line.numbers().count() > 1;
    is_bare || shows_a_walk(line) || (line.has_squares() && !line.mentions(TOTALS))
}
