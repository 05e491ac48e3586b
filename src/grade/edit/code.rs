//! The student's text as a list of words, with the stretches that count as one line.

use std::ops::Range;

use crate::diagnostic::{FileId, Fix, Span};
use crate::source::{Class, Sources};

/// A longer line is a flattened listing, which is cut at its statements instead.
const LONGEST_LINE: usize = 200;

pub(super) struct Code<'s> {
    pub text: &'s str,
    pub words: Vec<Word>,
}

pub(super) struct Word {
    pub span: Span,
    pub class: Class,
    /// Repaired, and in lower case.
    pub text: String,
    /// Words with the same number are on one line.
    pub line: usize,
}

impl<'s> Code<'s> {
    pub fn new(sources: &'s Sources) -> Self {
        let file = sources.file(FileId::USER);
        let mut words: Vec<Word> = Vec::new();
        let mut previous_row = 0;
        for lexeme in file.lexemes.iter().filter(|lexeme| lexeme.class.is_code()) {
            let row = file.line_of(lexeme.span.start as usize);
            let ends_statement = |word: &Word| matches!(&*word.text, ";" | "then" | "do" | "else" | "begin");
            let line = words.last().map_or(0, |last| {
                last.line
                    + usize::from(
                        row != previous_row || (ends_statement(last) && file.line_range(row).len() > LONGEST_LINE),
                    )
            });
            words.push(Word { span: lexeme.span, class: lexeme.class, text: lexeme.text.to_lowercase(), line });
            previous_row = row;
        }
        Self { text: &file.text, words }
    }

    /// The word that is `offset` after another, or nothing.
    pub fn near(&self, index: usize, offset: isize) -> &str {
        index.checked_add_signed(offset).and_then(|at| self.words.get(at)).map_or("", |word| &word.text)
    }

    /// Whether nothing stands before the word that a minus there could subtract from.
    pub fn starts_a_value(&self, index: usize) -> bool {
        let before = index.checked_sub(1).map(|before| &self.words[before]);
        before.is_some_and(|word| {
            matches!(word.class, Class::Operator | Class::Keyword) && !matches!(&*word.text, ")" | "]")
        })
    }

    /// The line on which a span starts.
    pub fn line_of(&self, span: Span) -> Option<usize> {
        self.within(span).next().map(|first| self.words[first].line)
    }

    /// The indices of the words that a span touches.
    pub fn within(&self, span: Span) -> Range<usize> {
        if span.file != FileId::USER {
            return 0..0;
        }
        let first = self.words.partition_point(|word| word.span.end <= span.start);
        first..self.words.partition_point(|word| word.span.start < span.end).max(first)
    }

    pub fn lines(&self) -> impl Iterator<Item = Range<usize>> {
        self.words.chunk_by(|left, right| left.line == right.line).scan(0, |end, line| {
            *end += line.len();
            Some(*end - line.len()..*end)
        })
    }

    pub fn written(&self, index: usize) -> &'s str {
        &self.text[self.words[index].span.range()]
    }

    /// Replaces a word with a keyword or a standard name, in capitals if the student writes so.
    pub fn respell(&self, index: usize, lower: &str) -> Fix {
        let written = self.written(index);
        let is_upper = written.contains(char::is_uppercase) && !written.contains(char::is_lowercase);
        self.replace(index..index + 1, if is_upper { lower.to_uppercase() } else { lower.to_owned() })
    }

    pub fn replace(&self, words: Range<usize>, replacement: impl Into<String>) -> Fix {
        Fix { span: self.words[words.start].span.to(self.words[words.end - 1].span), replacement: replacement.into() }
    }

    /// One edit that makes several, which are in order and apart, and keeps the text between them.
    pub fn combine(&self, edits: &[Fix]) -> Fix {
        let span = edits.iter().fold(edits[0].span, |span, edit| span.to(edit.span));
        let mut replacement = self.text[span.range()].to_owned();
        for edit in edits.iter().rev() {
            replacement.replace_range(
                (edit.span.start - span.start) as usize..(edit.span.end - span.start) as usize,
                &edit.replacement,
            );
        }
        Fix { span, replacement }
    }
}
