//! The board of the SVG view: a lattice with the main path and the dead nodes on its points.

use std::collections::BTreeMap;

use super::canvas::{Canvas, GREY, INK, Pen, Point, RED};
use super::tree::{Role, Tree};
use crate::render::trace::board::region;
use crate::render::trace::scene::is_on;
use crate::trace::{Board, Square};

const SPACING: f64 = 66.0;
/// From the outermost points to the edge of the drawing, where the coordinates go.
const BORDER: f64 = 52.0;

pub(super) fn draw(board: &Board, tree: &Tree) -> Canvas {
    let path = tree.main_path();
    // A tour returns to every square so often that only its path is worth drawing.
    let shows_dead = board.goal.is_some();
    let dead: Vec<usize> =
        (0..tree.nodes.len()).filter(|&index| shows_dead && tree.nodes[index].role == Role::Dead).collect();
    let squares: Vec<Square> = dead.iter().chain(&path).filter_map(|&index| tree.nodes[index].square).collect();
    let [columns, rows] = region(board, &squares);
    let shown = |at: &Square| columns.contains(&at[0]) && rows.contains(&at[1]);
    let point = |at: Square| {
        [at[0].abs_diff(*columns.start()), at[1].abs_diff(*rows.end())].map(|steps| BORDER + steps as f64 * SPACING)
    };

    let mut canvas = Canvas::new(point([*columns.end(), *rows.start()]).map(|edge| edge + BORDER));
    let low = [board.low[0].max(*columns.start()), board.low[1].max(*rows.start())];
    let high = [board.high[0].min(*columns.end()), board.high[1].min(*rows.end())];
    lattice(&mut canvas, low, high, point);
    board
        .walls
        .iter()
        .filter(|at| shown(at))
        .for_each(|&at| canvas.block(point(at), [SPACING * 0.8; 2], 4.0, "#5c4a36", None));
    if let Some(goal) = board.goal.filter(shown) {
        canvas.node(point(goal), "B", Role::Plain);
    }

    let mut marks = BTreeMap::new();
    let orders = dead.iter().map(|&index| (index, None)).chain(path.iter().copied().zip((1..).map(Some)));
    for (index, order) in orders {
        let node = &tree.nodes[index];
        let Some(to) = node.square.filter(shown) else { continue };
        if let Some(from) = tree.nodes[node.parent].square.filter(|from| index > 0 && shown(from)) {
            canvas.arrow(point(from), point(to), Pen::of(node.role));
        }
        let number = order.filter(|_| !shows_dead).map(|order: usize| order.to_string());
        marks.insert(to, (number.unwrap_or_else(|| node.label.clone()), node.role));
    }
    for (at, (label, role)) in marks {
        let [x, y] = point(at);
        canvas.node([x, y], &label, role);
        if !is_on(board, at) {
            canvas.label([x - 30.0, y], "!", 30.0, RED);
        }
    }
    canvas
}

fn lattice(canvas: &mut Canvas, low: Square, high: Square, point: impl Fn(Square) -> Point) {
    let ([left, bottom], [right, top]) = (point(low), point(high));
    let (middle, rim) = ([(left + right) / 2.0, (top + bottom) / 2.0], SPACING * 0.85);
    canvas.block(middle, [right - left + rim, bottom - top + rim], 8.0, "#f7e7c3", Some(Pen::solid(INK, 1.2)));
    let pen = Pen::solid("#b8976a", 1.2);
    for x in low[0]..=high[0] {
        let [across, _] = point([x, low[1]]);
        canvas.line([across, top], [across, bottom], pen);
        canvas.label([across, canvas.size[1] - 9.0], &x.to_string(), 16.0, GREY);
    }
    for y in low[1]..=high[1] {
        let [_, down] = point([low[0], y]);
        canvas.line([left, down], [right, down], pen);
        canvas.label([9.0, down], &y.to_string(), 16.0, GREY);
    }
}
