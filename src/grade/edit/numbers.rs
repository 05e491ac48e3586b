//! Edits of whole numbers: off by one, the wrong sign, and arrays of the wrong size.

use std::ops::Range;

use super::candidates::{COMMON, Candidate, Cost, EVIDENT, FAR_FETCHED, PLAUSIBLE, RARE};
use super::code::Code;
use super::scope::Alternatives;
use crate::diagnostic::RuntimeProblem;
use crate::grade::Fault;

const OFF_BY_ONE: Cost = COMMON + 2;

/// A whole number in the text.
struct Number {
    /// With its sign.
    words: Range<usize>,
    value: i64,
}

fn numbers<'c>(code: &'c Code) -> impl Iterator<Item = Number> + 'c {
    code.words.iter().enumerate().filter_map(|(index, word)| {
        let size = i64::from(word.text.parse::<i32>().ok()?);
        let is_negative = code.near(index, -1) == "-" && code.starts_a_value(index - 1);
        Some(Number {
            words: index - usize::from(is_negative)..index + 1,
            value: if is_negative { -size } else { size },
        })
    })
}

pub(super) fn changes(code: &Code, alternatives: &Alternatives) -> Vec<Candidate> {
    let mut found = Vec::new();
    for number in numbers(code) {
        let Range { start, end } = number.words;
        let others = other_values(code, &number, alternatives.contains_key(&(end - 1)));
        let others = others.into_iter().filter(|(other, _)| *other != number.value);
        found.extend(others.map(|(other, cost)| (cost, code.replace(start..end, other.to_string()))));
        match code.near(start, -1) {
            "+" | "-" => found.push((COMMON + 1, code.replace(start - 1..end, ""))),
            // `total := 1` for `total := total + 1`.
            ":=" if number.value == 1 => {
                let is_target = |index: &usize| {
                    !matches!(&*code.words[*index].text, ";" | "begin" | "then" | "else" | "do" | "repeat" | "for")
                };
                let target: String = (0..start - 1)
                    .rev()
                    .take_while(is_target)
                    .collect::<Vec<_>>()
                    .iter()
                    .rev()
                    .map(|index| code.written(*index))
                    .collect();
                found.push((RARE, code.replace(start..end, format!("{target}+1"))));
            }
            _ => {}
        }
    }
    found
}

fn other_values(code: &Code, number: &Number, is_in_statement: bool) -> Vec<(i64, Cost)> {
    let (value, start) = (number.value, number.words.start);
    let neighbours = [(value + 1, OFF_BY_ONE), (value - 1, OFF_BY_ONE)];
    match (code.near(start, -1), code.near(number.words.end, 0)) {
        // The bounds of arrays change only when a run has gone past them.
        ("..", _) | (_, "..") if !is_in_statement => Vec::new(),
        // The width in a `write`.
        (":", _) if is_in_statement => vec![(value + 2, PLAUSIBLE)],
        ("+" | "-", _) => neighbours.into_iter().filter(|(other, _)| *other > 0).collect(),
        (before, _) => {
            let is_table_entry =
                if is_in_statement { before == ":=" && code.near(start, -2) == "]" } else { before != "=" };
            let cost = if is_table_entry { COMMON } else { RARE };
            // A knight's 1 for its -2, or 4 directions for 8.
            let counterpart = if value.abs() <= 2 { value - 3 * value.signum() } else { value * 2 };
            let usual = [(0, RARE), (1, RARE), (4, FAR_FETCHED)];
            [(-value, cost), (counterpart, cost + 10)].into_iter().chain(neighbours).chain(usual).collect()
        }
    }
}

/// Makes room for the index that was out of range, or shrinks what took too much memory.
pub(super) fn resizings(code: &Code, fault: &Fault) -> Vec<Candidate> {
    let declared = match fault.problem() {
        Some(RuntimeProblem::IndexOutOfRange { declared, .. }) => declared.and_then(|span| code.line_of(span)),
        _ => None,
    };
    let resize = |Number { words, value }| {
        let (before, after) = (code.near(words.start, -1), code.near(words.end, 0));
        let (is_lower, is_upper) = (after == "..", before == ".." || (before == "=" && after == ";"));
        let sizes = if is_lower || is_upper { sizes(fault, value, is_lower).unwrap_or_default() } else { Vec::new() };
        // Growing an array downwards more often hides a wrong index than mends it.
        let cost = if is_lower { OFF_BY_ONE + 1 } else { EVIDENT }
            + Cost::from(declared != Some(code.words[words.start].line));
        sizes.into_iter().map(move |size| (cost, code.replace(words.clone(), size.to_string())))
    };
    numbers(code).flat_map(resize).collect()
}

/// What to try for a bound, if it is one that the fault concerns.
fn sizes(fault: &Fault, bound: i64, is_lower: bool) -> Option<Vec<i64>> {
    match fault.problem()? {
        RuntimeProblem::IndexOutOfRange { index, bounds: Some(bounds), .. } => {
            let (low, high) = &**bounds;
            let (index, limit) = (i64::from(index.parse::<i32>().ok()?), if is_lower { low } else { high });
            match (limit.parse() == Ok(bound), is_lower) {
                (true, true) if index < bound => Some(vec![index, index - 1, index * 2 - 20]),
                (true, false) if index > bound => Some([1, 10, 1000].map(|factor| round_above(index * factor)).into()),
                _ => None,
            }
        }
        RuntimeProblem::MemoryLimit { .. } if bound > 1000 => Some(vec![1000, 100]),
        _ => None,
    }
}

/// A power of ten with room to spare above the number.
fn round_above(number: i64) -> i64 {
    10_i64.pow((number * 2).max(1).ilog10() + 1)
}
