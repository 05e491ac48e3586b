//! Edits of names: one for another, one that is off by one, and two that have changed places.

use std::collections::HashSet;

use super::candidates::{COMMON, Candidate, FAR_FETCHED, PLAUSIBLE, RARE};
use super::code::Code;
use super::scope::Alternatives;
use crate::source::Class;

/// Two names that change places are at most so many names apart.
const FARTHEST_SWAP: usize = 6;

pub(super) fn changes(code: &Code, alternatives: &Alternatives) -> Vec<Candidate> {
    let siblings = Siblings::of(code);
    let mut found = Vec::new();
    for (&index, others) in alternatives {
        let (word, before, after) = (&code.words[index], code.near(index, -1), code.near(index, 1));
        let replace = |text: &str| code.replace(index..index + 1, text);
        let cost = |other: &str| match word.class {
            Class::Number => FAR_FETCHED,
            _ if !siblings.are(&word.text, other) => RARE,
            // Storing into another variable often passes only because it drops the statement.
            _ if after == ":=" => PLAUSIBLE + 1,
            _ => COMMON,
        };
        found.extend(others.iter().map(|other| (cost(other), replace(other))));

        let is_operand = !matches!(after, ":=" | "[" | "." | "*") && !matches!(before, "-" | "*");
        if word.class == Class::Name && is_operand && !matches!(&*word.text, "true" | "false") {
            let cost = if matches!(after, "do" | "to" | "downto") { COMMON + 3 } else { PLAUSIBLE + 2 };
            found.extend(["+1", "-1"].map(|term| (cost, replace(&format!("{}{term}", code.written(index))))));
            found.extend(["0", "1"].map(|number| (FAR_FETCHED, replace(number))));
        }
    }
    found
}

/// `readln(m, n)` for `readln(n, m)`, and `can(x, y)` or `can(1, 1)` for `can(tx, ty)`.
pub(super) fn swaps(code: &Code, alternatives: &Alternatives) -> Vec<Candidate> {
    let siblings = Siblings::of(code);
    let mut found = Vec::new();
    for line in code.lines() {
        let names: Vec<_> = alternatives.range(line).collect();
        for (at, &(&left, for_left)) in names.iter().enumerate() {
            for (distance, &(&right, for_right)) in (0..).zip(names.iter().skip(at + 1).take(FARTHEST_SWAP)) {
                let both = |first, second| {
                    code.combine(&[code.replace(left..left + 1, first), code.replace(right..right + 1, second)])
                };
                let (first, second) = (code.written(left), code.written(right));
                if code.words[left].class == Class::Name
                    && for_left.iter().any(|name| name.eq_ignore_ascii_case(second))
                {
                    let cost = if siblings.are(first, second) { PLAUSIBLE + 2 + distance } else { FAR_FETCHED };
                    found.push((cost, both(second, first)));
                }
                if code.near(left, 1) == "," && right == left + 2 {
                    let pairs = for_left.iter().flat_map(|one| for_right.iter().map(move |other| (one, other)));
                    found.extend(
                        pairs
                            .filter(|(one, other)| siblings.are_listed(one, other))
                            .map(|(one, other)| (RARE, both(one, other))),
                    );
                }
            }
        }
    }
    found
}

/// The names that the program lists side by side, in lower case.
struct Siblings<'c>(HashSet<(&'c str, &'c str)>);

impl<'c> Siblings<'c> {
    fn of(code: &'c Code) -> Self {
        let lists = code.words.windows(3).filter(|words| words[1].text == ",");
        Self(lists.map(|words| (&*words[0].text, &*words[2].text)).collect())
    }

    /// Whether one is easily written for the other: `n` and `m` of `n, m`, `dx` and `dy`, `x` and `tx`.
    fn are(&self, one: &str, other: &str) -> bool {
        let look_alike =
            strsim::levenshtein(&one.to_lowercase(), &other.to_lowercase()) == 1 && one.len().max(other.len()) > 1;
        look_alike || self.are_listed(one, other) || self.are_listed(other, one)
    }

    /// Names of very different lengths are in one list by chance.
    fn are_listed(&self, first: &str, second: &str) -> bool {
        first.len().abs_diff(second.len()) <= 2 && self.0.contains(&(&*first.to_lowercase(), &*second.to_lowercase()))
    }
}
