//! The small edits of a program, in the order in which a teacher would suspect them.
//!
//! Each has a cost: the commoner the slip that it undoes, the lower, and lower again on a line that is under suspicion.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use super::code::Code;
use super::names;
use crate::check::tree::{Program, StmtKind};
use crate::check::walk::Node;
use crate::diagnostic::{Diagnostic, FileId, Fix, Problem, RuntimeProblem, Span};
use crate::grade::sandbox::Runnable;
use crate::grade::{Departure, Failure};
use crate::source::Class;

type Cost = u32;
/// Named by a warning, or by the error that stopped the run.
const EVIDENT: Cost = 10;
const COMMON: Cost = 30;
const PLAUSIBLE: Cost = 40;
const RARE: Cost = 50;
const FAR_FETCHED: Cost = 60;
/// What an edit gains by being on a line with a warning, and on one that other signs point to.
const WARNED: Cost = 25;
const SUSPECTED: Cost = 5;

const RESPELLINGS: &[(&str, &[(&str, Cost)])] = &[
    ("<", &[("<=", COMMON), (">", PLAUSIBLE), (">=", PLAUSIBLE), ("=", RARE), ("<>", RARE)]),
    ("<=", &[("<", COMMON), (">=", PLAUSIBLE), (">", PLAUSIBLE), ("=", RARE)]),
    (">", &[(">=", COMMON), ("<", PLAUSIBLE), ("<=", PLAUSIBLE), ("=", PLAUSIBLE), ("<>", RARE)]),
    (">=", &[(">", COMMON), ("<=", PLAUSIBLE), ("<", PLAUSIBLE), ("=", PLAUSIBLE)]),
    ("=", &[("<>", PLAUSIBLE), (">", PLAUSIBLE), (">=", RARE), ("<=", RARE), ("<", RARE)]),
    ("<>", &[("=", PLAUSIBLE), ("<", RARE), (">", RARE)]),
    ("+", &[("-", COMMON), ("*", RARE)]),
    ("-", &[("+", COMMON)]),
    ("*", &[("+", RARE)]),
    ("+=", &[("-=", COMMON)]),
    ("-=", &[("+=", COMMON)]),
    ("and", &[("or", COMMON)]),
    ("or", &[("and", COMMON)]),
    ("div", &[("mod", PLAUSIBLE)]),
    ("mod", &[("div", PLAUSIBLE)]),
    ("not", &[("", PLAUSIBLE)]),
    ("to", &[("downto", PLAUSIBLE)]),
    ("downto", &[("to", PLAUSIBLE)]),
    ("if", &[("if not", FAR_FETCHED)]),
    ("true", &[("false", PLAUSIBLE + 1)]),
    ("false", &[("true", PLAUSIBLE + 1)]),
    ("inc", &[("dec", COMMON)]),
    ("dec", &[("inc", COMMON)]),
    ("halt", &[("exit", COMMON)]),
    ("exit", &[("halt", COMMON), ("continue", PLAUSIBLE), ("break", RARE)]),
    ("break", &[("continue", PLAUSIBLE), ("exit", PLAUSIBLE), ("halt", PLAUSIBLE)]),
    ("continue", &[("break", PLAUSIBLE), ("exit", RARE)]),
    ("write", &[("writeln", PLAUSIBLE)]),
    ("writeln", &[("write", PLAUSIBLE)]),
    ("readln", &[("read", PLAUSIBLE)]),
    ("read", &[("readln", RARE)]),
    ("min", &[("max", PLAUSIBLE)]),
    ("max", &[("min", PLAUSIBLE)]),
    ("byte", &[("longint", PLAUSIBLE)]),
    ("shortint", &[("longint", PLAUSIBLE)]),
    ("word", &[("longint", PLAUSIBLE)]),
    ("integer", &[("longint", RARE), ("int64", RARE)]),
    ("longint", &[("int64", RARE)]),
    ("string", &[("ansistring", RARE)]),
];

pub(super) fn likeliest_first(runnable: &Runnable, failure: &Failure, warnings: &[Diagnostic]) -> Vec<Fix> {
    let code = Code::new(&runnable.sources);
    let alternatives = names::alternatives(&runnable.program, &code);
    let mut edits = Edits { code: &code, alternatives: &alternatives, found: Vec::new() };
    edits.found.extend(warnings.iter().filter_map(|warning| warning.fix.clone()).map(|fix| (EVIDENT, fix)));
    edits.resize_arrays(failure);
    for index in 0..code.words.len() {
        edits.respell(index, warnings);
        edits.change_number(index);
    }
    edits.change_names();
    edits.delete_statements(&runnable.program);
    edits.repeat_along_lines();
    code.lines().for_each(|line| edits.swap_names(line));

    let gains = suspicion(&runnable.program, &code, failure, warnings);
    let gain = |edit: &Fix| code.within(edit.span).next().and_then(|word| gains.get(&code.words[word].line)).copied();
    let mut found = edits.found;
    found.retain(|(_, edit)| edit.span.file == FileId::USER);
    found.sort_by_cached_key(|(cost, edit)| (cost.saturating_sub(gain(edit).unwrap_or(0)), edit.span));
    let mut seen = HashSet::new();
    found.into_iter().map(|(_, edit)| edit).filter(|edit| seen.insert((edit.span, edit.replacement.clone()))).collect()
}

/// What the edits on each line gain.
fn suspicion(program: &Program, code: &Code, failure: &Failure, warnings: &[Diagnostic]) -> HashMap<usize, Cost> {
    let mut suspects: Vec<Span> = failure.fault.places().into_iter().take(1).collect();
    match &failure.parting {
        Some(parting) if parting.departure == Departure::Never => {
            let statements =
                names::bodies(program).flat_map(|(_, body)| Node::Stmt(body).descendants()).filter_map(Node::stmt);
            suspects.extend(statements.filter(|stmt| matches!(stmt.kind, StmtKind::Write(_))).map(|stmt| stmt.span));
        }
        Some(parting) => suspects.extend(parting.span),
        None => {}
    }
    let warned = warnings
        .iter()
        .filter(|warning| matches!(warning.problem, Problem::Search(_)))
        .filter_map(|warning| warning.span);
    let gains = suspects.into_iter().map(|span| (span, SUSPECTED)).chain(warned.map(|span| (span, WARNED)));
    gains.filter_map(|(span, gain)| Some((code.words[code.within(span).next()?].line, gain))).collect()
}

struct Edits<'c> {
    code: &'c Code<'c>,
    /// By word. Only words in statements have any.
    alternatives: &'c BTreeMap<usize, Vec<String>>,
    found: Vec<(Cost, Fix)>,
}

impl Edits<'_> {
    fn respell(&mut self, index: usize, warnings: &[Diagnostic]) {
        let code = self.code;
        let word = &code.words[index];
        if word.text == ";" && matches!(code.near(index, -1), "do" | "then" | "else") {
            self.found.push((EVIDENT, code.replace(index..index + 1, "")));
        }
        let is_sign = word.text == "-" && self.starts_a_value(index);
        let is_definition =
            word.text == "=" && matches!(code.near(index, 1), "(" | "array" | "record") && code.near(index, -2) == "of";
        let Some((_, others)) = RESPELLINGS.iter().find(|(text, _)| *text == word.text && !is_sign && !is_definition)
        else {
            return;
        };
        let overflows = warnings.iter().any(|warning| warning.code() == "overflow");
        for &(other, cost) in *others {
            let widens = overflows && matches!(other, "longint" | "int64");
            self.found.push((if widens { COMMON } else { cost }, code.respell(index, other)));
        }
    }

    /// Whether nothing stands before the word that a minus there could subtract from.
    fn starts_a_value(&self, index: usize) -> bool {
        let before = index.checked_sub(1).map(|before| &self.code.words[before]);
        before.is_some_and(|word| {
            matches!(word.class, Class::Operator | Class::Keyword) && !matches!(&*word.text, ")" | "]")
        })
    }

    /// The words of the whole number at `index`, with its sign, and its value.
    fn number(&self, index: usize) -> Option<(Range<usize>, i64)> {
        let size = i64::from(self.code.words[index].text.parse::<i32>().ok()?);
        let is_negative = self.code.near(index, -1) == "-" && self.starts_a_value(index - 1);
        Some(if is_negative { (index - 1..index + 1, -size) } else { (index..index + 1, size) })
    }

    fn change_number(&mut self, index: usize) {
        let code = self.code;
        let Some((words, value)) = self.number(index) else { return };
        let (before, after) = (code.near(words.start, -1), code.near(index, 1));
        let is_term = matches!(before, "+" | "-");
        let is_bound = before == ".." || after == "..";
        let is_width = before == ":" && self.alternatives.contains_key(&index);
        let mut values = vec![(value + 1, COMMON + 2), (value - 1, COMMON + 2)];
        if is_bound {
            values = vec![(value + if after == ".." { -1 } else { 1 }, RARE)];
        } else if is_width {
            values = vec![(value + 2, PLAUSIBLE)];
        } else if !is_term {
            let is_entry = matches!(before, "(" | "," | ":" | ":=") && !self.alternatives.contains_key(&index)
                || code.near(words.start, -2) == "]";
            let cost = if is_entry { COMMON } else { RARE };
            values.extend([
                (-value, cost),
                (if value.abs() <= 2 { value - 3 * value.signum() } else { value * 2 }, cost + 10),
            ]);
            values.extend(
                [(0, RARE), (1, RARE), (4, FAR_FETCHED), (8, FAR_FETCHED)]
                    .into_iter()
                    .filter(|_| value != 0 || is_entry),
            );
        } else if code.near(words.start, -2) != "(" {
            self.found.push((COMMON + 1, code.replace(index - 1..index + 1, "")));
            values.retain(|(other, _)| *other > 0);
        }
        let others = values.into_iter().filter(|(other, _)| *other != value);
        self.found.extend(others.map(|(other, cost)| (cost, code.replace(words.clone(), other.to_string()))));
    }

    /// Makes room for the index that was out of range, or shrinks what took too much memory.
    fn resize_arrays(&mut self, failure: &Failure) {
        let numbers: Vec<_> = (0..self.code.words.len()).filter_map(|index| self.number(index)).collect();
        for (words, value) in numbers {
            let (before, after) = (self.code.near(words.start, -1), self.code.near(words.end, 0));
            let is_constant = before == "=" && after == ";" && !self.alternatives.contains_key(&(words.end - 1));
            let (sizes, is_declared_here) = match failure.fault.problem() {
                Some(RuntimeProblem::IndexOutOfRange { index, bounds: Some((low, high)), declared, .. }) => {
                    let (Ok(index), Ok(low), Ok(high)) = (index.parse::<i32>(), low.parse(), high.parse()) else {
                        return;
                    };
                    let sizes = match i64::from(index) {
                        index if index > high && value == high && (before == ".." || is_constant) => {
                            vec![round_above(index), round_above(index * 10), round_above(index * 1000)]
                        }
                        index if index < low && value == low && after == ".." => vec![index, index - 1, index * 2 - 20],
                        _ => continue,
                    };
                    (sizes, declared.is_some_and(|span| self.is_on_line_of(span, words.start)))
                }
                Some(RuntimeProblem::MemoryLimit { .. }) if value > 1000 && (before == ".." || is_constant) => {
                    (vec![1000, 100], true)
                }
                _ => continue,
            };
            // Growing an array downwards more often hides a wrong index than mends it.
            let cost = if after == ".." { COMMON + 3 } else { EVIDENT } + Cost::from(!is_declared_here);
            self.found.extend(sizes.into_iter().map(|size| (cost, self.code.replace(words.clone(), size.to_string()))));
        }
    }

    fn is_on_line_of(&self, span: Span, word: usize) -> bool {
        self.code.within(span).any(|index| self.code.words[index].line == self.code.words[word].line)
    }

    fn change_names(&mut self) {
        let code = self.code;
        let mut siblings = HashMap::new();
        for (&index, others) in self.alternatives {
            let word = &code.words[index];
            let replace = |text: &str| code.replace(index..index + 1, text);
            for other in others {
                let is_sibling = *siblings
                    .entry((&word.text, other))
                    .or_insert_with(|| names::are_siblings(code, &word.text, other));
                let cost = if word.class == Class::Number {
                    FAR_FETCHED
                } else if is_sibling {
                    COMMON
                } else {
                    RARE
                };
                self.found.push((cost, replace(other)));
            }
            let is_operand = !matches!(code.near(index, 1), ":=" | "[" | "." | "*")
                && !matches!(code.near(index, -1), "-" | "*" | "for");
            if word.class == Class::Name && is_operand && !matches!(&*word.text, "true" | "false") {
                self.found.extend(
                    ["+1", "-1"].map(|term| (PLAUSIBLE + 2, replace(&format!("{}{term}", code.written(index))))),
                );
                self.found.extend(["0", "1"].map(|number| (FAR_FETCHED, replace(number))));
            }
        }
    }

    fn delete_statements(&mut self, program: &Program) {
        use StmtKind::{Assign, Break, Continue, Evaluate, Exit, Increment, Write};
        let statements =
            names::bodies(program).flat_map(|(_, body)| Node::Stmt(body).descendants()).filter_map(Node::stmt);
        for stmt in statements {
            let words = self.code.within(stmt.span);
            let is_simple = matches!(
                stmt.kind,
                Assign { .. } | Increment { .. } | Evaluate(_) | Write(_) | Break | Continue | Exit
            );
            if is_simple && !words.is_empty() && matches!(self.code.near(words.end, 0), ";" | "end" | "else" | "until")
            {
                self.found.push((PLAUSIBLE, self.code.replace(words, "")));
            }
        }
    }

    /// The same slip made twice on a line, as in `x := 0; y := 0`.
    fn repeat_along_lines(&mut self) {
        let code = self.code;
        let mut alike: BTreeMap<(usize, String, &str), Vec<(Cost, Fix)>> = BTreeMap::new();
        for (cost, edit) in self.found.iter().filter(|(cost, _)| *cost < PLAUSIBLE) {
            let Some(first) = code.within(edit.span).next() else { continue };
            let key = (code.words[first].line, code.text[edit.span.range()].to_lowercase(), &*edit.replacement);
            let edits = alike.entry(key).or_default();
            if edits.last().is_none_or(|(_, last)| last.span.end <= edit.span.start) {
                edits.push((*cost, edit.clone()));
            }
        }
        let mut repeated = Vec::new();
        for edits in alike.into_values().filter(|edits| edits.len() > 1) {
            let (costs, edits): (Vec<Cost>, Vec<Fix>) = edits.into_iter().unzip();
            let runs = edits.windows(2).chain([&edits[..]]);
            repeated.extend(runs.map(|run| (costs[0] + 15, code.combine(run))));
        }
        self.found.append(&mut repeated);
    }

    /// Two names that have changed places, as in `readln(m, n)`, or that both stand for their siblings.
    fn swap_names(&mut self, line: Range<usize>) {
        let code = self.code;
        let names: Vec<_> =
            self.alternatives.range(line).filter(|(index, _)| code.words[**index].class == Class::Name).collect();
        for (at, &(&left, for_left)) in names.iter().enumerate() {
            for &(&right, for_right) in names.iter().skip(at + 1).take(6) {
                let both = |first: &str, second: &str| {
                    code.combine(&[code.replace(left..left + 1, first), code.replace(right..right + 1, second)])
                };
                let (first, second) = (code.written(left), code.written(right));
                if for_left.iter().any(|name| name.eq_ignore_ascii_case(second))
                    && names::are_siblings(code, first, second)
                {
                    self.found.push((PLAUSIBLE, both(second, first)));
                    // From `x, y` to `tx, ty`, and back.
                    let pairs = for_left.iter().flat_map(|one| for_right.iter().map(move |other| (one, other)));
                    let parallel =
                        pairs.filter(|(one, other)| right == left + 2 && are_parallel((first, second), (one, other)));
                    self.found.extend(parallel.map(|(one, other)| (RARE, both(one, other))));
                }
            }
        }
    }
}

/// Whether each pair differs only in how `x` and `y` are spelt, as `x, y` and `tx, ty` do.
fn are_parallel(old: (&str, &str), new: (&str, &str)) -> bool {
    let difference = |(one, other): (&str, &str)| {
        one.chars().zip(other.chars()).filter(|(one, other)| one != other).collect::<Vec<_>>()
    };
    new.0.len() == new.1.len() && difference(old).len() == 1 && difference(old) == difference(new)
}

/// A power of ten with room to spare above the number.
fn round_above(number: i64) -> i64 {
    10_i64.pow((number * 2).max(1).ilog10() + 1)
}
