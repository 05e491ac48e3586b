//! Reads a program's output as a teacher would: for its squares, numbers and claims, whatever their spelling.

mod chains;
mod claims;
mod grids;
mod numbers;
mod tokens;

pub(super) use chains::chains;
pub(super) use grids::{Grid, grids};
pub(super) use numbers::{counts, totals};

use tokens::Token;

/// An output in lower case and half-width characters, which is what `Line`s borrow from.
pub(super) struct Printed(String);

/// A line that is not blank.
#[derive(Clone, Debug)]
pub(super) struct Line<'t> {
    text: &'t str,
    tokens: Vec<Token<'t>>,
}

/// Whether an answer is empty, or one short line that says there is no solution.
pub(super) fn is_denial(answer: &str) -> bool {
    let answer = answer.trim();
    answer.len() <= 40
        && matches!(&Printed::new(answer).lines()[..], lines if lines.len() <= 1 && lines.iter().all(Line::denies))
}

impl Printed {
    pub fn new(output: &str) -> Self {
        Self(output.chars().map(half_width).map(|letter| letter.to_ascii_lowercase()).collect())
    }

    pub fn lines(&self) -> Vec<Line<'_>> {
        let lines = self.0.split(['\n', '\r']).map(|text| Line { text, tokens: tokens::split(text) });
        lines.filter(|line| !line.tokens.is_empty()).collect()
    }
}

impl<'t> Line<'t> {
    fn words(&self) -> impl Iterator<Item = &'t str> {
        self.tokens.iter().filter_map(Token::word)
    }

    fn numbers(&self) -> impl Iterator<Item = i64> {
        self.tokens.iter().filter_map(Token::value)
    }

    fn has_squares(&self) -> bool {
        self.tokens.iter().any(|token| matches!(token, Token::Square(_)))
    }

    /// Whether one of these is an English word of the line, or a part of its Chinese.
    fn mentions(&self, phrases: &[&str]) -> bool {
        let matches = |word: &str, phrase: &str| if phrase.is_ascii() { word == phrase } else { word.contains(phrase) };
        self.words().any(|word| phrases.iter().any(|phrase| matches(word, phrase)))
    }

    /// Whether its numbers are just those of the input.
    fn echoes(&self, input: &[i64]) -> bool {
        !input.is_empty() && !self.has_squares() && self.numbers().eq(input.iter().copied())
    }
}

fn half_width(letter: char) -> char {
    match letter {
        '！'..='～' => char::from((u32::from(letter) - 0xFEE0) as u8),
        '【' | '〔' => '[',
        '】' | '〕' => ']',
        '、' => ',',
        '。' => '.',
        '−' | '–' | '—' | '―' | '─' => '-',
        '’' => '\'',
        '×' => '*',
        _ => letter,
    }
}
