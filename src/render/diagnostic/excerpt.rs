//! The part of a line that a report shows. A whole slide can be one line, so long lines are cropped.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use crate::render::plain::visible_char;

/// Columns of code in a report: with its margin, it fits an 80-column console.
const WIDTH: usize = 70;
const ELLIPSIS: &str = "...";

/// A stretch of one line.
pub(super) struct Excerpt<'a> {
    line: &'a str,
    shown: Range<usize>,
}

impl<'a> Excerpt<'a> {
    /// As much of the line as fits around `focus`, a range of its bytes.
    pub fn around(line: &'a str, focus: Range<usize>) -> Self {
        let focus_end = focus.start + fitting(line[focus.clone()].chars(), WIDTH);
        let room = WIDTH - columns(&line[focus.start..focus_end]);
        let (before, after) = (&line[..focus.start], &line[focus_end..]);
        let share_after = columns(&after[..fitting(after.chars(), room / 2)]);
        let start = focus.start - fitting(before.chars().rev(), room - share_after);
        let end = focus_end + fitting(after.chars(), room - columns(&line[start..focus.start]));
        Self { line, shown: start..end }
    }

    pub fn shows(&self, range: &Range<usize>) -> bool {
        self.shown.start <= range.start && range.end <= self.shown.end
    }

    /// It ends in a space, so that a mark can stand after the last character.
    pub fn text(&self) -> String {
        let code: String = self.line[self.shown.clone()].chars().map(visible_char).collect();
        let tail = if self.shown.end < self.line.len() { ELLIPSIS } else { "" };
        format!("{}{code}{tail} ", self.head())
    }

    /// Which characters of `text` stand for a range of the line's bytes. It is never empty.
    pub fn characters(&self, range: &Range<usize>) -> Range<usize> {
        let count = |to: usize| self.head().len() + self.line[self.shown.start..to.min(self.shown.end)].chars().count();
        let start = count(range.start);
        start..count(range.end).max(start + 1)
    }

    fn head(&self) -> &'static str {
        if self.shown.start > 0 { ELLIPSIS } else { "" }
    }
}

/// The start of a text, short enough to quote in a sentence.
pub(super) fn shortened(text: &str) -> String {
    let end = fitting(text.chars(), WIDTH / 2);
    format!("{}{}", &text[..end], if end < text.len() { ELLIPSIS } else { "" })
}

/// How many bytes of these characters fit in so many columns.
fn fitting(characters: impl Iterator<Item = char>, mut room: usize) -> usize {
    let fits = |&character: &char| room.checked_sub(width(character)).map(|left| room = left).is_some();
    characters.take_while(fits).map(char::len_utf8).sum()
}

fn columns(text: &str) -> usize {
    text.chars().map(width).sum()
}

/// At least 1, so that a run of invisible characters is cropped too.
fn width(character: char) -> usize {
    character.width().unwrap_or(1).max(1)
}
