//! Finds boards of step numbers in an output.

use super::Line;
use super::tokens::Token;
use crate::grade::puzzle::Puzzle;

/// Rows as they were printed.
pub(in crate::grade) type Grid = Vec<Vec<i64>>;

/// Every block with one number for each square of the board.
pub(in crate::grade) fn grids(lines: &[Line], puzzle: &Puzzle) -> Vec<Grid> {
    let [width, height] = puzzle.board.size();
    let rows: Vec<Vec<i64>> = lines.iter().filter(|line| !line.echoes(&puzzle.input)).filter_map(row).collect();
    let unbroken = || rows.iter().filter(|row| row.len() == width * height).map(|row| vec![row.clone()]).collect();
    let shapes = [(width, height), (height, width)].into_iter();
    let plain = shapes.clone().map(|(columns, count)| blocks(&rows, columns, count, 0));
    let labelled = shapes.clone().map(|(columns, count)| blocks(&rows, columns, count, 1));
    let narrow = std::iter::once_with(|| lines.iter().filter_map(narrow_row).collect::<Vec<_>>());
    let narrow = narrow.flat_map(|rows| shapes.clone().map(move |(columns, count)| blocks(&rows, columns, count, 0)));
    plain.chain(labelled).chain(narrow).find(|found| !found.is_empty()).unwrap_or_else(unbroken)
}

/// The numbers after the last word, since a heading may share the first row's line.
fn row(line: &Line) -> Option<Vec<i64>> {
    let start = line.tokens.iter().rposition(|token| token.word().is_some()).map_or(0, |at| at + 1);
    let numbers = line.tokens[start..].iter().flat_map(|token| match token {
        Token::Square(pair) => pair.to_vec(),
        _ => token.value().into_iter().collect(),
    });
    let is_chain = line.tokens[start..].iter().filter(|token| matches!(token, Token::Square(_))).count() > 1;
    Some(numbers.collect::<Vec<_>>()).filter(|numbers| !numbers.is_empty() && !is_chain)
}

/// A row that `write(step:2)` printed, so that its numbers run together.
fn narrow_row(line: &Line) -> Option<Vec<i64>> {
    let (cells, []) = line.text.trim_end().as_bytes().as_chunks::<2>() else { return None };
    let number = |cell: &[u8; 2]| match *cell {
        [b' ', units @ b'0'..=b'9'] => Some(i64::from(units - b'0')),
        [tens @ b'1'..=b'9', units @ b'0'..=b'9'] => Some(i64::from((tens - b'0') * 10 + units - b'0')),
        _ => None,
    };
    cells.iter().map(number).collect()
}

/// Runs of `count` rows, each of `columns` numbers after `labels` that number the row.
fn blocks(rows: &[Vec<i64>], columns: usize, count: usize, labels: usize) -> Vec<Grid> {
    let runs = rows.split(|row| row.len() != columns + labels).map(|run| match run {
        [heading, rest @ ..] if rest.len() % count == 0 && counts_up(heading) => rest,
        [rest @ .., footing] if rest.len() % count == 0 && counts_up(footing) => rest,
        _ => run,
    });
    let is_numbered =
        |block: &&[Vec<i64>]| labels == 0 || block.windows(2).all(|pair| pair[0][0].abs_diff(pair[1][0]) == 1);
    let found = runs.flat_map(|run| run.chunks_exact(count)).filter(is_numbered);
    found.map(|block| block.iter().map(|row| row[labels..].to_vec()).collect()).collect()
}

/// Column numbers. No row of a tour looks like them, since a knight never moves to the next square.
fn counts_up(row: &[i64]) -> bool {
    row.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
}
