//! Finds the chains of squares in an output, and tells them from sentences that only name the start and the goal.

use super::Line;
use super::tokens::Token;
use crate::grade::puzzle::Puzzle;
use crate::trace::Square;

/// Words that stand for an arrow.
const CONNECTIVES: &[&str] = &["to", "then", "到", "至", "跳到", "走到", "跳至"];

/// Every chain that the output offers as an answer, each from its start to its end.
pub(in crate::grade) fn chains(lines: &[Line], puzzle: &Puzzle) -> Vec<Vec<Square>> {
    let written = read(lines, puzzle);
    if written.iter().any(|chain| chain.len() > 1) {
        return written;
    }
    // With no brackets or commas to go by, numbers are squares only if they look like a knight's.
    let bare = read(&pair_up(lines, puzzle), puzzle);
    let is_walk =
        |chain: &Vec<Square>| chain.windows(2).any(|step| step[0] == puzzle.start || puzzle.allows(step[0], step[1]));
    if bare.iter().any(is_walk) || (written.is_empty() && puzzle.is_solved_by(&[puzzle.start])) {
        bare
    } else {
        written
    }
}

/// A square where it was printed.
#[derive(Clone, Copy)]
struct Sighting {
    square: Square,
    /// What stands between the square before and this one.
    link: Link,
    line: usize,
    /// Whether the square ends a heading, as in `from (1,1) to (9,5):`.
    heads: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Link {
    Arrow,
    BackArrow,
    Connective,
    /// Spaces or punctuation.
    Adjacent,
    /// Other words, or a line end.
    Apart,
}

impl Link {
    fn points(self) -> bool {
        matches!(self, Self::Arrow | Self::BackArrow | Self::Connective)
    }
}

/// What a line says beside its squares.
#[derive(Clone, Copy)]
struct Prose {
    has_words: bool,
    denies: bool,
    /// As in `the path from … to …`.
    names_a_route: bool,
}

fn read(lines: &[Line], puzzle: &Puzzle) -> Vec<Vec<Square>> {
    let prose: Vec<Prose> = lines.iter().map(Prose::of).collect();
    let denied = prose.iter().any(|line| line.denies);
    let runs = split_into_runs(&sightings(lines), &prose, puzzle);
    let first_walk = runs.iter().position(|run| !names_only_ends(run, puzzle));

    // A list with a square a line that has its first or its last one twice.
    let is_doubled = |index: usize, only: &Sighting| {
        let neighbours =
            [index.checked_sub(1).and_then(|before| runs[before].last()), runs.get(index + 1).map(|run| &run[0])];
        let is_twin =
            |other: &Sighting| other.square == only.square && lines[other.line].words().eq(lines[only.line].words());
        first_walk.is_some() && neighbours.into_iter().flatten().any(|other| other.line != only.line && is_twin(other))
    };
    let is_mention = |index: usize, run: &[Sighting]| match run {
        _ if !names_only_ends(run, puzzle) => false,
        [only] if is_doubled(index, only) => false,
        [only] => prose[only.line].has_words || denied || (index == 0 && runs.len() > 1 && only.square != puzzle.start),
        [_, last] if matches!(last.link, Link::Connective | Link::Apart) => prose[last.line].has_words,
        [.., last] => {
            let line = prose[last.line];
            line.denies
                || (line.has_words && (last.heads || (first_walk.is_some() && !puzzle.is_solved_by(&squares(run)))))
        }
        [] => true,
    };
    let offered = runs.iter().enumerate().filter(|(index, run)| !is_mention(*index, run));
    let offered: Vec<_> = offered.map(|(_, run)| squares(run)).collect();
    if !offered.is_empty() || denied {
        return offered;
    }
    // A path of one move names only the start and the goal too.
    let told = runs.iter().rev().filter(|run| tells_a_move(run, &prose)).map(|run| squares(run));
    told.filter(|chain| puzzle.is_solved_by(chain)).take(1).collect()
}

impl Prose {
    fn of(line: &Line) -> Self {
        Self {
            has_words: line.words().any(|word| !CONNECTIVES.contains(&word)),
            denies: line.denies(),
            names_a_route: line.mentions(&["from", "between", "从"])
                && line.mentions(&[
                    "path",
                    "paths",
                    "route",
                    "routes",
                    "way",
                    "ways",
                    "searching",
                    "路",
                    "方案",
                    "走法",
                ]),
        }
    }
}

fn sightings(lines: &[Line]) -> Vec<Sighting> {
    let mut seen = Vec::new();
    let mut arrow_at_line_end = None;
    for (index, line) in lines.iter().enumerate() {
        let mut gaps = line.tokens.split(|token| matches!(token, Token::Square(_)));
        let mut before = gaps.next().unwrap_or_default();
        let mut link = only_arrow(before).or(arrow_at_line_end.filter(|_| before.is_empty())).unwrap_or(Link::Apart);
        for token in &line.tokens {
            let Token::Square(square) = *token else { continue };
            before = gaps.next().unwrap_or_default();
            seen.push(Sighting { square, link, line: index, heads: before.last() == Some(&Token::Mark(':')) });
            link = link_across(before);
        }
        arrow_at_line_end = only_arrow(before).filter(|_| line.has_squares());
    }
    seen
}

fn only_arrow(gap: &[Token]) -> Option<Link> {
    Some(link_across(gap)).filter(|link| matches!(link, Link::Arrow | Link::BackArrow))
}

fn link_across(gap: &[Token]) -> Link {
    let words = || gap.iter().filter_map(Token::word);
    if words().any(|word| !CONNECTIVES.contains(&word)) {
        Link::Apart
    } else if words().next().is_some() {
        Link::Connective
    } else if gap.contains(&Token::BackArrow) {
        Link::BackArrow
    } else if gap.contains(&Token::Arrow) || gap.contains(&Token::Mark('>')) {
        Link::Arrow
    } else {
        Link::Adjacent
    }
}

fn split_into_runs(seen: &[Sighting], prose: &[Prose], puzzle: &Puzzle) -> Vec<Vec<Sighting>> {
    let mut runs: Vec<Vec<Sighting>> = Vec::new();
    for (index, &here) in seen.iter().enumerate() {
        let onward = seen.get(index + 1).map_or(Link::Apart, |next| next.link);
        let Some(run) = runs.last_mut() else {
            runs.push(vec![here]);
            continue;
        };
        let last = run[run.len() - 1];
        let (begins, ends) = (here.square == puzzle.start, is_complete(run, prose, puzzle));
        let starts_anew = match here.link {
            Link::Arrow | Link::Connective => begins && ends,
            Link::BackArrow => false,
            Link::Adjacent => ends || (begins && onward.points()),
            Link::Apart => ends || begins || onward == Link::BackArrow && last.link != Link::BackArrow,
        };
        // One move a line prints every inner square twice.
        let repeats = here.square == last.square && !here.link.points() && last.link.points() && onward.points();
        if starts_anew {
            runs.push(vec![here]);
        } else if !repeats {
            run.push(here);
        }
    }
    runs
}

fn is_complete(run: &[Sighting], prose: &[Prose], puzzle: &Puzzle) -> bool {
    let last = run[run.len() - 1];
    match puzzle.goal() {
        _ if last.link == Link::BackArrow => last.square == puzzle.start,
        Some(goal) => last.square == goal && (run.len() > 1 || prose[last.line].has_words),
        None => run.len() >= puzzle.board.area(),
    }
}

fn names_only_ends(run: &[Sighting], puzzle: &Puzzle) -> bool {
    run.len() <= 2 && run.iter().all(|seen| seen.square == puzzle.start || seen.square == puzzle.board.high())
}

/// `jump from (1,1) to (2,3)` tells a move, and so do two numbered lines. A heading does not.
fn tells_a_move(run: &[Sighting], prose: &[Prose]) -> bool {
    let (first, last) = (run[0], run[run.len() - 1]);
    let joined = run.len() == 1 || last.link == Link::Connective || first.line != last.line;
    joined && !last.heads && !prose[last.line].names_a_route
}

fn squares(run: &[Sighting]) -> Vec<Square> {
    let mut chain: Vec<_> = run.iter().map(|seen| seen.square).collect();
    if run.len() > 1 && run[1..].iter().all(|seen| seen.link == Link::BackArrow) {
        chain.reverse();
    }
    chain
}

/// Rewrites lines such as `3 2`, `step 1: 3 2` and `1 1 -> 3 2` with squares.
fn pair_up<'t>(lines: &[Line<'t>], puzzle: &Puzzle) -> Vec<Line<'t>> {
    let echo = usize::from(lines.first().is_some_and(|line| line.echoes(&puzzle.input)));
    let paired = lines[echo..].iter().map(|line| {
        let is_label = |token: &Token| matches!(token, Token::Mark(':' | '=') | Token::Word(_));
        let (label, body) = line.tokens.split_at(line.tokens.iter().rposition(is_label).map_or(0, |at| at + 1));
        let mut unpaired = body.iter().filter_map(Token::value).count() % 2 == 1;
        let mut tokens = label.to_vec();
        let mut x = None;
        for &token in body {
            match (token.value(), x) {
                // An odd number out, at the front, numbers the line.
                (Some(_), _) if unpaired => {
                    unpaired = false;
                    tokens.push(token);
                }
                (Some(value), None) => x = Some(value),
                (Some(y), Some(_)) => tokens.extend(x.take().map(|x| Token::Square([x, y]))),
                (None, None) => tokens.push(token),
                (None, Some(_)) => {}
            }
        }
        Line { text: line.text, tokens }
    });
    paired.collect()
}
