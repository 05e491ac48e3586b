//! Compares an output with the expected text.

use super::Mistake;

/// How much of a differing line is kept, in bytes.
const KEPT_LINE: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Comparison {
    /// Line by line, ignoring blank lines and the amount of space between words.
    Words,
    /// Character by character, but for the kind of line end and the last one.
    Exact,
    /// Like `Words`, but numbers may differ by this much, or by this share of a number above 1.
    Reals { tolerance: f64 },
}

impl Comparison {
    pub(super) fn compare(self, output: &str, answer: &str) -> Option<Mistake> {
        let (mut printed, mut wanted) = (self.lines(output), self.lines(answer));
        loop {
            match (printed.next(), wanted.next()) {
                (None, None) => return None,
                (Some((_, line)), Some((_, answer))) if self.agree(line, answer) => {}
                (line, answer) => {
                    let number = line.map_or_else(|| output.lines().count(), |(index, _)| index) + 1;
                    let (line, answer) = (line.map(|line| line.1), answer.map(|line| line.1));
                    let shared = line.zip(answer).map_or(0, |(line, answer)| shared_start(line, answer));
                    let kept = |line| around(line, shared);
                    return Some(Mistake::Line { number, printed: line.map(kept), wanted: answer.map(kept) });
                }
            }
        }
    }

    fn lines(self, text: &str) -> impl Iterator<Item = (usize, &str)> {
        text.lines().enumerate().filter(move |(_, line)| self == Self::Exact || !line.trim().is_empty())
    }

    fn agree(self, line: &str, answer: &str) -> bool {
        let (words, wanted) = (line.split_whitespace(), answer.split_whitespace());
        match self {
            Self::Exact => line == answer,
            Self::Words => words.eq(wanted),
            Self::Reals { tolerance } => {
                words.clone().count() == wanted.clone().count()
                    && words.zip(wanted).all(|(word, wanted)| word == wanted || are_close(word, wanted, tolerance))
            }
        }
    }
}

fn are_close(word: &str, wanted: &str, tolerance: f64) -> bool {
    let (Ok(number), Ok(wanted)) = (word.parse::<f64>(), wanted.parse::<f64>()) else { return false };
    // The slack lets 0.11 pass for 0.10 at a tolerance of 0.01, although neither is exact in binary.
    wanted.is_finite() && (number - wanted).abs() <= tolerance * wanted.abs().max(1.0) * (1.0 + 1e-9)
}

fn shared_start(left: &str, right: &str) -> usize {
    left.bytes().zip(right.bytes()).take_while(|(left, right)| left == right).count()
}

/// The part of a long line around the place where it differs.
fn around(line: &str, at: usize) -> String {
    let start = line.floor_char_boundary(at.saturating_sub(KEPT_LINE / 2));
    let end = line.floor_char_boundary(start + KEPT_LINE);
    let dots = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{}{}", dots(start > 0), &line[start..end], dots(end < line.len()))
}
