//! Splits a line of output into numbers, squares, words, arrows and marks.

use crate::trace::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'t> {
    /// A whole number of any size, with its sign.
    Number(&'t str),
    /// A number with a fractional part, such as a running time.
    Fraction(&'t str),
    Square(Square),
    Word(&'t str),
    /// `->`, `=>`, `-`, `→` and the like.
    Arrow,
    /// `<-` or `←`.
    BackArrow,
    Mark(char),
}

pub(super) fn split(line: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(first) = line[at..].chars().next() {
        if first.is_whitespace() || first.is_control() || first == '\u{feff}' {
            at += first.len_utf8();
            continue;
        }
        let (token, length) = next_token(&line[..at], &line[at..], first);
        tokens.push(token);
        at += length;
    }
    join_squares(&tokens)
}

fn next_token<'t>(before: &str, rest: &'t str, first: char) -> (Token<'t>, usize) {
    // In `1,1-3,2` and `1,1--3,2` the dashes are arrows.
    let may_be_sign = !before.ends_with(|last: char| last.is_ascii_digit() || "-<)]".contains(last));
    if first.is_ascii_digit() || (first == '-' && may_be_sign && starts_with_digit(&rest[1..])) {
        return number(rest);
    }
    if first.is_alphabetic() {
        let length = run(rest, |next| (next.is_alphabetic() && next.is_ascii() == first.is_ascii()) || next == '\'');
        return (Token::Word(&rest[..length]), length);
    }
    if first == '←' || rest.starts_with("<-") || rest.starts_with("<=") {
        let length = first.len_utf8();
        return (Token::BackArrow, length + run(&rest[length..], |next| "-=".contains(next)));
    }
    let shaft = run(rest, |next| "-=~".contains(next));
    let head = run(&rest[shaft..], |next| ">→⇒⟶➜➔》".contains(next));
    if first == '-' || (head > 0 && (shaft > 0 || first != '>')) {
        return (Token::Arrow, shaft + head);
    }
    (Token::Mark(first), first.len_utf8())
}

fn number(text: &str) -> (Token<'_>, usize) {
    let digits = |from: usize| from + run(&text[from..], |next| next.is_ascii_digit());
    let whole = digits(1);
    if !text[whole..].strip_prefix('.').is_some_and(starts_with_digit) {
        return (Token::Number(&text[..whole]), whole);
    }
    let end = digits(whole + 1);
    let is_whole = text[whole + 1..end].bytes().all(|digit| digit == b'0');
    (if is_whole { Token::Number(&text[..whole]) } else { Token::Fraction(&text[..end]) }, end)
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}

/// How many bytes at the start belong.
fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|next| !belongs(next)).unwrap_or(text.len())
}

fn join_squares<'t>(tokens: &[Token<'t>]) -> Vec<Token<'t>> {
    let mut joined = Vec::with_capacity(tokens.len());
    let mut at = 0;
    while at < tokens.len() {
        let (token, length) = square(&tokens[..at], &tokens[at..]).unwrap_or((tokens[at], 1));
        joined.push(token);
        at += length;
    }
    joined
}

/// `(3,2)`, `[3 2]`, `x=3 y=2`, or a `3,2` that is no part of a longer list.
fn square<'t>(before: &[Token], rest: &[Token]) -> Option<(Token<'t>, usize)> {
    use Token::{Mark, Number, Word};
    let (x, y, length) = match rest {
        [Mark('(' | '[' | '{' | '<'), x, Mark(',' | ';' | ':'), y, Mark(')' | ']' | '}' | '>'), ..] => (x, y, 5),
        [Mark('(' | '[' | '{' | '<'), x, y, Mark(')' | ']' | '}' | '>'), ..] => (x, y, 4),
        [Word("x"), Mark('=' | ':'), x, Mark(','), Word("y"), Mark('=' | ':'), y, ..] => (x, y, 7),
        [Word("x"), Mark('=' | ':'), x, Word("y"), Mark('=' | ':'), y, ..] => (x, y, 6),
        [_, Mark(','), _, Mark(','), Number(_), ..] => return None,
        [x, Mark(','), y, ..] if !matches!(before, [.., Number(_), Mark(',')]) => (x, y, 3),
        _ => return None,
    };
    Some((Token::Square([x.value()?, y.value()?]), length))
}

impl<'t> Token<'t> {
    /// A number too large for 64 bits gives the largest, which is on no board.
    pub fn value(&self) -> Option<i64> {
        match self {
            Self::Number(digits) => Some(digits.parse().unwrap_or(i64::MAX)),
            _ => None,
        }
    }

    pub fn word(&self) -> Option<&'t str> {
        match self {
            Self::Word(word) => Some(word),
            _ => None,
        }
    }
}
