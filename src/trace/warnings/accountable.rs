//! Which state a search must restore when it backtracks.
//!
//! Flood fills and memoised dead ends leave marks on purpose. So only this state is held to account:
//! the position, totals that the search tests, and marks that the program clears somewhere,
//! or that would leave a search for a full arrangement, or for a count, with nothing to choose.

use std::collections::HashSet;

use crate::check::tree::{Expr, ExprKind, NodeId, StmtKind};
use crate::check::walk::Node;
use crate::trace::roles::{Choice, Marks, Plan};
use crate::trace::study::{Path, Study, expressions, statements, tests};

pub(super) struct Accountable<'p> {
    /// The scalars that a move changes, each with the place that does it.
    pub moved: Vec<(Path, &'p Expr)>,
    /// The places in the text that set marks.
    pub marking: HashSet<NodeId>,
    /// Whether the scalars are at rest when a try opens. Between written-out calls a program may be in mid-step.
    pub rests_between_tries: bool,
}

impl<'p> Accountable<'p> {
    pub fn of(plan: &Plan<'p>, study: &Study<'p>, position: Option<&[Path; 2]>) -> Self {
        let tested: Vec<_> =
            plan.tests(study).into_iter().flat_map(|test| study.direct_effects(Node::Expr(test)).reads).collect();
        let stores = stores(plan, study);
        let moved = moved_scalars(plan, study, position, &tested, &stores);
        let marking = marking_places(plan, study, &tested, &stores, &moved);
        let is_in_try = |store: &Stored<'p>| {
            plan.sites.iter().flat_map(|site| &site.scope).any(|&scope| study.contains(scope, store.stmt))
        };
        let mut steps = stores.iter().filter(|store| moved.iter().any(|it| it.0 == store.path));
        let is_written = plan.sites.iter().any(|site| matches!(site.choice, Choice::Written(_)));
        Self { rests_between_tries: !is_written || steps.all(is_in_try), moved, marking }
    }
}

/// A store in the search to something that outlives the call.
struct Stored<'p> {
    path: Path,
    place: &'p Expr,
    stmt: Node<'p>,
    /// Whether it runs after the step deeper, or in a helper that does.
    is_late: bool,
}

fn stores<'p>(plan: &Plan<'p>, study: &Study<'p>) -> Vec<Stored<'p>> {
    let all = || plan.roots.iter().flat_map(|root| root.descendants());
    let first_advance =
        all().find(|&node| plan.has(node, Marks::ADVANCES) || node.expr().is_some() && plan.leads(node));
    let is_late = |node: Node<'p>| first_advance.is_some_and(|advance| study.precedes(advance, node));
    let mut found = Vec::new();
    for outer in all().filter(|&node| !plan.is_in_goal(node, study)) {
        let helpers = outer
            .expr()
            .filter(|expr| expr.called_routine().is_some())
            .map_or_else(Vec::new, |_| study.reachable(outer, plan.routines()));
        let inner = helpers.into_iter().flat_map(|helper| statements(study.body(helper))).map(Node::Stmt);
        for stmt in inner.chain(outer.stmt().map(Node::Stmt)) {
            let places = study.written_places(stmt).into_iter().filter_map(|place| Some((study.path(place)?, place)));
            let lasting = places.filter(|(path, _)| plan.is_shared(path, study) && !plan.counters.contains(path));
            found.extend(lasting.map(|(path, place)| Stored { path, place, stmt, is_late: is_late(outer) }));
        }
    }
    found
}

/// The coordinates that are no parameters, and the totals that a try adds to and the search tests.
fn moved_scalars<'p>(
    plan: &Plan<'p>,
    study: &Study<'p>,
    position: Option<&[Path; 2]>,
    tested: &[Path],
    stores: &[Stored<'p>],
) -> Vec<(Path, &'p Expr)> {
    let update = |store: &Stored<'p>| store.stmt.stmt().and_then(|stmt| study.update(stmt));
    let is_total = |store: &Stored<'p>| {
        let is_in_try = plan.sites.iter().any(|site| site.scope.iter().any(|&scope| study.contains(scope, store.stmt)));
        let Some(own) = update(store).filter(|_| tested.contains(&store.path) && !plan.is_stack()) else {
            return false;
        };
        let is_inverse = |other: &Stored<'p>| {
            other.path == store.path && other.is_late && update(other).is_some_and(|it| it.downward != own.downward)
        };
        stores.iter().any(is_inverse)
            || is_in_try && own.constant().is_none() && !plan.goals.is_empty() && position.is_none()
    };
    let mut moved: Vec<(Path, &Expr)> = Vec::new();
    let early = stores
        .iter()
        .filter(|store| store.path.is_fixed() && store.path.cell.is_ordinal() && (!store.is_late || plan.is_stack()));
    for store in early.filter(|store| position.is_some_and(|it| it.contains(&store.path)) || is_total(store)) {
        // Of a stack's stores, the step is the one inside the try.
        let is_step = !plan.is_stack() || !study.precedes(store.stmt, plan.sites[0].opening);
        if is_step && moved.iter().all(|known| known.0 != store.path) {
            moved.push((store.path.clone(), store.place));
        }
    }
    moved
}

fn marking_places<'p>(
    plan: &Plan<'p>,
    study: &Study<'p>,
    tested: &[Path],
    stores: &[Stored<'p>],
    moved: &[(Path, &Expr)],
) -> HashSet<NodeId> {
    let depth = plan.depth.as_ref();
    let is_per_level = |path: &Path| depth.is_some_and(|depth| path.is_indexed_by(depth));
    let is_mark =
        |path: &Path| !path.is_fixed() && path.cell.is_ordinal() && !is_per_level(path) && path.overlaps_any(tested);
    let constant = |store: &Stored<'p>| match store.stmt.stmt().map(|stmt| &stmt.kind) {
        Some(StmtKind::Assign { value, .. }) => value.constant(),
        _ => None,
    };
    let is_blocking = |store: &Stored<'p>| {
        let is_depth = |stmt: Node<'p>| matches!(stmt.stmt().map(|it| &it.kind), Some(StmtKind::Assign { value, .. }) if depth.is_some_and(|depth| study.direct_effects(Node::Expr(value)).reads == [depth.clone()]));
        constant(store).is_some() || is_depth(store.stmt)
    };
    let needs_every_way = seeks_arrangements(plan, study) || counts_arrivals(plan, study);
    let is_held = |store: &Stored<'p>| {
        let same_array =
            || stores.iter().filter(|other| other.path.overlaps(&store.path) && other.place.id != store.place.id);
        // A mark that is given a third value on the way back is a colour, not a mark to clear.
        let clears = |other: &Stored<'p>| {
            (other.is_late || plan.is_stack())
                && constant(other)
                    .is_some_and(|value| Some(value) != constant(store) && (value == 0 || constant(store) == Some(0)))
        };
        same_array().any(clears) || needs_every_way && is_blocking(store) && same_array().next().is_none()
    };
    let marks = stores.iter().filter(|store| !store.is_late && is_mark(&store.path) && is_held(store));
    let scalars = moved
        .iter()
        .filter(|_| plan.is_written_out())
        .flat_map(|(path, _)| stores.iter().filter(move |store| store.path == *path));
    marks.chain(scalars).map(|store| store.place.id).collect()
}

/// Whether a solution is a certain number of moves, as a tour or a permutation is.
fn seeks_arrangements<'p>(plan: &Plan<'p>, study: &Study<'p>) -> bool {
    let reads_depth = |goal: &&'p Expr| {
        plan.depth
            .as_ref()
            .is_some_and(|depth| expressions(Node::Expr(goal)).any(|it| study.path(it).as_ref() == Some(depth)))
    };
    !plan.goals.is_empty() && plan.goals.values().all(reads_depth)
}

/// Whether the search counts the times that it reaches one square.
fn counts_arrivals<'p>(plan: &Plan<'p>, study: &Study<'p>) -> bool {
    let is_one_square = |goal: &'p Expr| {
        study.direct_effects(Node::Expr(goal)).reads.iter().all(Path::is_fixed)
            && tests(goal).len() == 2
            && matches!(goal.kind, ExprKind::And(_))
    };
    let mut reports = plan
        .code(study)
        .into_iter()
        .flat_map(statements)
        .filter(|stmt| plan.goals.get(&stmt.id).is_some_and(|goal| is_one_square(goal)));
    // A count that is only tested is a flag.
    let is_printed = |count: &Path| {
        let mut all = study.bodies().flat_map(|(_, body)| statements(Node::Stmt(body)));
        all.any(|stmt| {
            matches!(stmt.kind, StmtKind::Write(_)) && study.direct_effects(Node::Stmt(stmt)).reads.contains(count)
        })
    };
    reports
        .any(|stmt| study.update(stmt).is_some_and(|update| update.constant() == Some(1) && is_printed(&update.path)))
}
