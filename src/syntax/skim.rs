//! A quick reading of text in which prose and code are mixed, for finding where the code is.

use super::lexer::first_token;
use super::{Kind, literals};

/// How far the end of a string or a comment is looked for. Prose has quotes and brackets that never close.
const REACH: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Word<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
    /// Whether a blank comes before it.
    pub spaced: bool,
}

impl Word<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Whether it is a word in Chinese, or in another script that is not Pascal's own.
    pub fn is_chinese(&self) -> bool {
        self.kind == Kind::Name && self.text.starts_with(|c| !literals::narrow(c).is_ascii())
    }
}

/// Unlike the lexer, it reads on after `//` and `end.`, and parts Chinese from the letters that touch it.
pub(crate) fn skim(text: &str) -> impl Iterator<Item = Word<'_>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let previous_end = at;
        while at < text.len() {
            let (start, (kind, length)) = (at, next_word(&text[..at], &text[at..]));
            at += length;
            if !matches!(kind, Kind::Space | Kind::OddSpace | Kind::LineBreak) {
                return Some(Word { kind, text: &text[start..at], start, spaced: start > previous_end });
            }
        }
        None
    })
}

fn next_word(before: &str, rest: &str) -> (Kind, usize) {
    let near = &rest[..rest.floor_char_boundary(REACH)];
    let (kind, written) = first_token(near);
    let literal = match kind {
        Kind::Name => return name(written),
        // The apostrophe of "don't" opens no string.
        Kind::String | Kind::DoubleQuoted if before.ends_with(char::is_alphabetic) => {
            return (Kind::Unknown, written.len());
        }
        Kind::String | Kind::DoubleQuoted => literals::string(near),
        Kind::Comment => literals::block_comment(near, written, true),
        _ => return (kind, written.len()),
    };
    if literal.closed { (kind, literal.length) } else { (Kind::Unknown, written.len()) }
}

fn name(written: &str) -> (Kind, usize) {
    let is_latin = |c: char| literals::narrow(c).is_ascii() || !c.is_alphabetic();
    let starts_latin = written.starts_with(is_latin);
    let length = written.find(|c| is_latin(c) != starts_latin).unwrap_or(written.len());
    let plain: String =
        written[..length].chars().map(|c| literals::narrow(c).to_ascii_lowercase()).filter(char::is_ascii).collect();
    (Kind::spelled(&plain).unwrap_or(Kind::Name), length)
}
