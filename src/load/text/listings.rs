//! Finds the listings on a page of prose, slides or Markdown.

use std::collections::HashSet;
use std::ops::Range;

use super::foreign::foreign_language;
use crate::check::is_predeclared;
use crate::syntax::{Kind, Kinds, Word, is_line_break, kinds, skim};

const OPENING: Kinds = Kinds::STATEMENT.or(Kinds::DECLARATION).or(kinds![Program, Uses]);

/// The code on a page.
#[derive(Default)]
pub(super) struct Page {
    /// Each has a statement, and no two are the same.
    pub listings: Vec<Range<usize>>,
    /// Declarations and tables that stand apart, such as those of an earlier slide.
    pub declarations: Vec<Range<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Line {
    Code,
    Comment,
    Prose,
    Fence,
    /// Code if there is code on both sides of it.
    Unclear,
}

pub(super) fn find_listings(text: &str) -> Page {
    let (mut page, mut seen) = (Page::default(), HashSet::new());
    let fenced = fenced_blocks(text);
    let has_fenced_code = fenced.iter().any(|block| has_statement(&text[block.clone()]));
    let regions = if has_fenced_code { fenced } else { std::iter::once(0..text.len()).collect() };
    for stretch in regions.into_iter().flat_map(|region| Splitter::split(text, region)) {
        let code = &text[stretch.clone()];
        if foreign_language(code).is_some() || !seen.insert(code.split_whitespace().collect::<String>()) {
            continue;
        }
        if has_statement(code) { page.listings.push(stretch) } else { page.declarations.push(stretch) }
    }
    page
}

/// Without their line breaks.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let start = text.as_ptr().addr();
    text.split(is_line_break).map(move |line| line.as_ptr().addr() - start..line.as_ptr().addr() - start + line.len())
}

fn fenced_blocks(text: &str) -> Vec<Range<usize>> {
    let fences: Vec<_> = lines(text).filter(|line| is_fence(&text[line.clone()])).collect();
    fences.chunks(2).map(|pair| pair[0].end..pair.get(1).map_or(text.len(), |closing| closing.start)).collect()
}

fn is_fence(line: &str) -> bool {
    let line = line.trim();
    (line.starts_with("```") || line.starts_with("~~~")) && !line.contains(';')
}

fn has_statement(code: &str) -> bool {
    let mut starts = true;
    let mut words = skim(code).filter(|word| word.kind != Kind::Comment).peekable();
    while let Some(word) = words.next() {
        let is_call = starts && word.kind == Kind::Name && words.peek().is_some_and(|next| next.kind == Kind::Open);
        if is_call || kinds![Assign, Begin, Then, Do, Repeat].has(word.kind) {
            return true;
        }
        starts = word.kind == Kind::Semicolon;
    }
    false
}

impl Line {
    pub fn of(line: &str) -> Self {
        let words: Vec<Word> = skim(line)
            .take_while(|word| word.kind != Kind::LineComment)
            .filter(|word| word.kind != Kind::Comment)
            .collect();
        let kinds: Vec<Kind> = words.iter().map(|word| word.kind).collect();
        let opens = |marks: [&str; 2]| marks.iter().any(|mark| line.trim_start().starts_with(mark));
        // Words in a row, which code never has.
        let run_on =
            words.windows(2).filter(|pair| pair[1].spaced && pair.iter().all(|word| word.kind == Kind::Name)).count();
        let has_semicolon = words
            .windows(2)
            .any(|pair| pair[1].kind == Kind::Semicolon && (pair[1].text == ";" || !pair[0].is_chinese()));
        let has_chinese = words.iter().any(Word::is_chinese);
        let is_assignment =
            kinds.iter().position(|&kind| kind != Kind::Name && kind != Kind::Integer).is_some_and(|at| {
                let is_one_name = words[1..at.max(1)].iter().all(|word| !word.spaced);
                is_one_name
                    && (kinds[at] == Kind::Assign || (kinds[at] == Kind::OpenSquare && kinds.contains(&Kind::Assign)))
            });
        match kinds[..] {
            _ if is_fence(line) => Self::Fence,
            [] => Self::Comment,
            _ if opens(["{", "(*"]) && kinds![Unknown].has(kinds[0]) => Self::Comment,
            [first, ..]
                if first.is_keyword()
                    && (has_semicolon || kinds.contains(&Kind::Assign) || !is_sentence(&words, run_on)) =>
            {
                Self::Code
            }
            _ if is_assignment && (has_semicolon || run_on == 0) => Self::Code,
            [Kind::Name, Kind::Equal, Kind::Open, ..] if !has_chinese && kinds.last() != Some(&Kind::Name) => {
                Self::Code
            }
            [Kind::Name, ..] if has_semicolon && (run_on == 0 || !has_chinese) && is_tidy_start(&words) => Self::Code,
            [Kind::Name, Kind::Open, .., Kind::Close] if !has_chinese && !words[1].spaced => Self::Code,
            _ if has_chinese || run_on > 0 || opens(["#", ">"]) => Self::Prose,
            _ => Self::Unclear,
        }
    }
}

/// Whether a line that starts with a keyword is English after all, as "For example" and "Program 3:" are.
fn is_sentence(words: &[Word], run_on: usize) -> bool {
    let ends_code = words.last().is_some_and(|last| kinds![Then, Do, Of, Begin].has(last.kind));
    let is_heading = kinds![Program, Procedure, Function, For].has(words[0].kind)
        && words
            .get(1)
            .is_some_and(|second| second.kind != Kind::Name || words.len() == 3 && words[2].kind == Kind::Colon);
    !ends_code && (run_on > 0 || is_heading)
}

/// `总数 := 0;` and `总数: integer;` are code, while `程序如下：program horse;` has code after a sentence.
fn is_tidy_start(words: &[Word]) -> bool {
    let after_name = words.iter().position(|word| !kinds![Name, Integer].has(word.kind)).unwrap_or(0);
    let continues = |word: &Word| {
        OPENING.has(word.kind)
            || word.kind == Kind::Assign
            || word.kind == Kind::Equal
                && words[after_name].kind == Kind::Colon
                && words[after_name + 2].start == word.start
                && !is_predeclared(words[after_name + 1].text, &[])
    };
    !words[0].is_chinese() || !words[after_name..].iter().take(3).any(continues)
}

/// Where code starts in the middle of a line of prose.
fn code_after_prose(line: &str) -> Option<usize> {
    use Kind::*;
    let words: Vec<Word> = skim(line).collect();
    let kinds: Vec<Kind> = words.iter().map(|word| word.kind).collect();
    let last_semicolon = kinds.iter().rposition(|&kind| kind == Semicolon).unwrap_or(0);
    let starts = |&at: &usize| match kinds[at..] {
        [Name, Equal, Open, Integer | Minus, ..] => !words[at].is_chinese(),
        [
            Program | Uses | Procedure | Function | Var | Const | Type,
            Name,
            Semicolon | Open | Comma | Colon | Equal,
            ..,
        ]
        | [For, Name, Assign, ..] => at < last_semicolon,
        [Name, Assign, ..] | [Begin | While | Repeat, ..] => {
            !words[at].is_chinese() && kinds[at..].iter().filter(|&&kind| kind == Semicolon).nth(1).is_some()
        }
        _ => false,
    };
    (0..words.len().min(400)).find(starts).map(|at| words[at].start)
}

/// Goes through the lines of a page. Prose ends a stretch of code, unless it stands inside a block.
struct Splitter<'a> {
    text: &'a str,
    stretches: Vec<Range<usize>>,
    open: Option<Range<usize>>,
    /// Where the comments just before the next code start.
    comments: Option<usize>,
    depth: usize,
    /// A header has been seen, and its body has not ended.
    awaits_body: bool,
    in_program: bool,
}

impl<'a> Splitter<'a> {
    fn split(text: &'a str, region: Range<usize>) -> Vec<Range<usize>> {
        let mut splitter = Self {
            text,
            stretches: Vec::new(),
            open: None,
            comments: None,
            depth: 0,
            awaits_body: false,
            in_program: false,
        };
        let mut at = region.start;
        while at < region.end {
            let end = logical_line_end(&text[..region.end], at);
            splitter.take(at..end);
            at = text.ceil_char_boundary(end + 1);
        }
        splitter.close();
        splitter.stretches
    }

    fn take(&mut self, line: Range<usize>) {
        let content = &self.text[line.clone()];
        if content.trim().is_empty() {
            return;
        }
        let is_inside = self.depth > 0 || self.awaits_body || self.in_program;
        match (Line::of(content), &mut self.open) {
            (Line::Code, _) => self.code(line),
            (Line::Comment, Some(open)) => open.end = line.end,
            (Line::Comment, None)
                if content.contains(';') && has_statement(content) && content.trim_start().starts_with("//") =>
            {
                self.code(line)
            }
            (Line::Comment, None) => drop(self.comments.get_or_insert(line.start)),
            (Line::Unclear, Some(open))
                if is_inside || is_known_call(content.trim(), &self.text[open.clone()]) || content.contains(';') =>
            {
                self.code(line)
            }
            (Line::Unclear, None) if content.contains(';') => self.code(line),
            (Line::Unclear, _) => {}
            (Line::Prose, _) if is_inside && !content.contains(';') => {}
            (Line::Prose, _) if is_inside => self.code(line),
            (Line::Prose | Line::Fence, _) => {
                self.close();
                code_after_prose(content).into_iter().for_each(|start| self.code(line.start + start..line.end));
            }
        }
    }

    fn code(&mut self, line: Range<usize>) {
        let words: Vec<Word> = skim(&self.text[line.clone()]).collect();
        if words.first().is_some_and(|word| word.kind == Kind::Program) && self.open.is_some() {
            self.close();
        }
        let start = self.open.as_ref().map(|open| open.start).or(self.comments).unwrap_or(line.start);
        self.open = Some(start..line.end);
        // What follows `//` is code only on a flattened line.
        let comment = words.iter().position(|word| word.kind == Kind::LineComment).unwrap_or(words.len());
        let is_flattened = words[comment..].iter().filter(|word| word.kind == Kind::Semicolon).nth(1).is_some()
            || matches!(
                words[comment..],
                [.., Word { kind: Kind::End, .. }, Word { kind: Kind::Dot | Kind::Semicolon, .. }]
            );
        let words = if is_flattened { &words } else { &words[..comment] };
        for (at, word) in words.iter().enumerate() {
            self.nest(word.kind);
            if at > 0 && words[at - 1].kind == Kind::End && self.ends_listing(word, &words[at + 1..]) {
                self.open = Some(start..line.start + word.end());
                return self.close();
            }
        }
    }

    /// After an `end`: the final dot, or a last `;` that only a sentence follows.
    fn ends_listing(&self, mark: &Word, rest: &[Word]) -> bool {
        let is_sentence = || {
            rest.first().is_some_and(Word::is_chinese)
                && rest.iter().all(|word| !kinds![Semicolon, Assign, End].has(word.kind))
        };
        mark.kind == Kind::Dot || (mark.kind == Kind::Semicolon && self.depth == 0 && is_sentence())
    }

    fn nest(&mut self, kind: Kind) {
        match kind {
            Kind::Program => self.in_program = true,
            Kind::Procedure | Kind::Function => self.awaits_body = true,
            Kind::Begin | Kind::Case | Kind::Record | Kind::Repeat => self.depth += 1,
            Kind::End | Kind::Until => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.awaits_body =
            kinds![Then, Do, Else].has(kind) || (self.awaits_body && !kinds![Begin, Semicolon].has(kind));
    }

    fn close(&mut self) {
        self.stretches.extend(self.open.take());
        (self.comments, self.depth, self.awaits_body, self.in_program) = (None, 0, false, false);
    }
}

/// A last statement such as `halt` needs no `;`.
fn is_known_call(line: &str, before: &str) -> bool {
    line.starts_with(char::is_alphabetic) && (is_predeclared(&line.to_ascii_lowercase(), &[]) || before.contains(line))
}

/// The end of a line, or of a later one if a comment goes on to it.
fn logical_line_end(text: &str, start: usize) -> usize {
    let line_end = |from: usize| text[from..].find(is_line_break).map_or(text.len(), |at| from + at);
    let end = line_end(start);
    let mut words = skim(&text[start..end]).take_while(|word| word.kind != Kind::LineComment);
    let Some(opener) = words.find(|word| word.kind == Kind::Unknown && matches!(word.text, "{" | "(*")) else {
        return end;
    };
    let from = start + opener.start;
    let near = &text[from..text.floor_char_boundary(from + 20_000)];
    near.find(if opener.text == "{" { "}" } else { "*)" }).map_or(end, |closer| line_end(from + closer))
}
