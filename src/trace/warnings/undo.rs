//! `missing-undo`: state that a move changed and that is still changed when the search goes on without it.
//!
//! Flood fills and memoised dead ends leave marks on purpose. So only this state is held to account:
//! the position, totals that the search tests, and marks that the program clears somewhere,
//! or that would leave a search for a full arrangement, or for a count, with nothing to choose.

use std::collections::HashSet;

use crate::check::tree::{Expr, NodeId, StmtKind};
use crate::check::walk::Node;
use crate::diagnostic::{Diagnostic, SearchProblem, Span};
use crate::interp::{Address, Inspector, Store};
use crate::trace::roles::{Marks, Plan};
use crate::trace::study::{Path, Study, expressions, statements};

/// A missing undo shows at once, so a long search need not pay for the watch all the way.
const MOST_TRIES: u64 = 200_000;

pub(in crate::trace) struct UndoWatch {
    /// The scalars that must be the same at every try of a level, each with the statement that moves it.
    scalars: Vec<(Path, String, Span)>,
    /// By depth, their values at the level's first try.
    first_values: Vec<Vec<Option<i64>>>,
    /// The places in the text that set marks.
    marking: HashSet<NodeId>,
    /// The marks that stand, oldest first, and their addresses.
    marks: Vec<Mark>,
    marked: HashSet<Address>,
    /// A stack's pushes belong to the level above the try that made them.
    slack: usize,
    tries: u64,
    /// Found while the search may only be unwinding, and then known to matter.
    suspected: Option<Diagnostic>,
    pub warning: Option<Diagnostic>,
    names: Vec<String>,
}

struct Mark {
    depth: usize,
    address: Address,
    ty: crate::check::types::TypeId,
    old: String,
    span: Span,
}

impl UndoWatch {
    pub fn new<'p>(plan: &Plan<'p>, study: &Study<'p>, position: Option<&[Path; 2]>) -> Self {
        let tested: Vec<_> =
            plan.tests(study).into_iter().flat_map(|test| study.direct_effects(Node::Expr(test)).reads).collect();
        let stores = stores(plan, study);
        let moved = moved_scalars(plan, study, position, &tested, &stores);
        let marking = marking_places(plan, study, &tested, &stores, &moved);
        Self {
            scalars: moved
                .into_iter()
                .map(|(path, place)| (path.name(study.program), path, place.span))
                .map(|(name, path, span)| (path, name, span))
                .collect(),
            first_values: Vec::new(),
            marking,
            marks: Vec::new(),
            marked: HashSet::new(),
            slack: usize::from(plan.is_stack()),
            tries: 0,
            suspected: None,
            warning: None,
            names: study.program.variables.iter().map(|variable| variable.name.clone()).collect(),
        }
    }

    fn is_watching(&self) -> bool {
        !self.has_seen_enough() && self.warning.is_none()
    }

    pub fn has_seen_enough(&self) -> bool {
        self.tries >= MOST_TRIES
    }

    pub fn arrived(&mut self, depth: usize) {
        self.first_values.truncate(depth);
    }

    /// Between written-out calls a program may step straight from one square to the next.
    pub fn opened(&mut self, run: &dyn Inspector<'_>, depth: usize, is_written: bool) {
        self.tries += 1;
        if !self.is_watching() || is_written || self.scalars.is_empty() {
            return;
        }
        let now: Vec<_> = self.scalars.iter().map(|it| it.0.read(run)).collect();
        let Some(first) = self.first_values.get(depth - 1) else {
            self.first_values.resize(depth - 1, Vec::new());
            return self.first_values.push(now);
        };
        let differing = self
            .scalars
            .iter()
            .zip(first.iter().zip(now))
            .find_map(|(scalar, (old, new))| Some((scalar, (*old)?, new?)).filter(|it| it.1 != it.2));
        if let Some(((_, name, span), old, new)) = differing {
            let problem = SearchProblem::MissingUndo { place: name.clone(), was: old.to_string(), is: new.to_string() };
            self.suspected.get_or_insert(Diagnostic::warning(problem, *span));
        }
    }

    #[inline]
    pub fn stored(&mut self, run: &dyn Inspector<'_>, Store { place, address, .. }: Store<'_>, depth: usize) {
        if self.is_watching()
            && !self.marking.is_empty()
            && self.marking.contains(&place.id)
            && self.marked.insert(address)
        {
            self.marks.push(Mark { depth, address, ty: place.ty, old: run.show(address, place.ty), span: place.span });
        }
    }

    /// When a try ends, all that deeper levels marked must be as it was.
    pub fn closed(&mut self, run: &dyn Inspector<'_>, depth: usize) {
        let floor = if self.is_watching() { depth + self.slack } else { usize::MAX };
        while let Some(Mark { address, ty, old, span, .. }) = self.marks.pop_if(|mark| mark.depth > floor) {
            self.marked.remove(&address);
            let now = run.show(address, ty);
            if let Some(location) = (now != old).then(|| run.locate(address, ty)).flatten() {
                let place = format!("{}{}", self.names[location.variable.0 as usize], location.part);
                self.suspected
                    .get_or_insert(Diagnostic::warning(SearchProblem::MissingUndo { place, was: old, is: now }, span));
            }
        }
    }

    /// The search has gone on, so what was left changed does matter.
    pub fn confirm(&mut self) {
        if self.warning.is_none() {
            self.warning = self.suspected.take();
        }
    }

    pub fn ended(&mut self, cut: bool) {
        self.suspected.take_if(|_| cut);
        self.confirm();
        self.marks.clear();
        self.marked.clear();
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
            && crate::trace::study::tests(goal).len() == 2
            && matches!(goal.kind, crate::check::tree::ExprKind::And(_))
    };
    let mut reports = plan
        .code(study)
        .into_iter()
        .flat_map(statements)
        .filter(|stmt| plan.goals.get(&stmt.id).is_some_and(|goal| is_one_square(goal)));
    reports.any(|stmt| study.update(stmt).is_some_and(|update| update.constant() == Some(1)))
}
