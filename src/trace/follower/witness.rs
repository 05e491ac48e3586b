//! What a follower tells of a search.

use crate::diagnostic::Span;
use crate::interp::{Inspector, Store, Test};

/// Depths count moves: the start is at 0, and the tries made there are at depth 1.
pub(in crate::trace) trait Witness<'p> {
    /// What is kept of a test, in case it turns out to be the reason for a reject.
    type Evidence: Clone;

    fn tested(&mut self, run: &mut dyn Inspector<'p>, test: Test<'p>) -> Self::Evidence;

    fn stored(&mut self, _run: &mut dyn Inspector<'p>, _store: Store<'p>, _depth: usize) {}

    /// The state after `depth` moves can be read. It comes before the last of them is reported.
    fn arrived(&mut self, run: &mut dyn Inspector<'p>, depth: usize);

    fn opened(&mut self, run: &mut dyn Inspector<'p>, depth: usize, site: usize, choice: i64);

    /// A tentative try found that the choices had run out, and is no try.
    fn withdrawn(&mut self, _depth: usize) {}

    fn rejected(&mut self, run: &mut dyn Inspector<'p>, depth: usize, reason: Option<Self::Evidence>);

    fn moved(&mut self, run: &mut dyn Inspector<'p>, depth: usize, advance: Option<Span>, solves: bool);

    fn backtracked(&mut self, _run: &mut dyn Inspector<'p>, _depth: usize, _dead: bool) {}

    fn solved(&mut self, _run: &mut dyn Inspector<'p>, _depth: usize, _goal: Span) {}

    /// When the search was `cut` short, all that came after its last solution was only unwinding.
    fn ended(&mut self, _run: &mut dyn Inspector<'p>, _cut: bool) {}
}
