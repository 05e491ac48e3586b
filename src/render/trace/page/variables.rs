//! Gathers the changes to the variables between two steps, however many events were left out between them.

use std::collections::{BTreeMap, HashMap};

use crate::trace::{Snapshot, VariableValue};

/// A frame's changes are not searched for repeats until there are this many.
const FEW_CHANGES: usize = 64;

#[derive(Default)]
pub(super) struct Pending {
    /// How many frames the last step had, and how many of them still stand.
    frames: usize,
    kept: usize,
    entered: Vec<String>,
    changes: BTreeMap<usize, Changes>,
}

#[derive(Default)]
struct Changes {
    values: Vec<VariableValue>,
    /// How many there were when repeats were last removed.
    distinct: usize,
}

/// What turns the variables of one step into those of the next.
#[derive(Debug, PartialEq)]
pub(super) struct Update {
    pub left: usize,
    pub entered: Vec<String>,
    /// Frame 0 is the main program's, 1 the innermost, 2 its caller's. So an update is the same at any depth.
    pub stores: Vec<VariableValue>,
}

impl Pending {
    pub fn merge(&mut self, snapshot: &Snapshot) {
        self.kept = self.kept.min(snapshot.kept_frames);
        self.entered.truncate(snapshot.kept_frames - self.kept);
        self.entered.extend_from_slice(&snapshot.new_frames);
        self.changes.split_off(&snapshot.kept_frames);
        for value in &snapshot.values {
            let changes = self.changes.entry(value.frame).or_default();
            changes.values.push(value.clone());
            if changes.values.len() > 2 * changes.distinct + FEW_CHANGES {
                changes.remove_repeats();
            }
        }
    }

    pub fn take(&mut self) -> Update {
        let (left, entered) = (self.frames - self.kept, std::mem::take(&mut self.entered));
        let frames = self.kept + entered.len();
        (self.frames, self.kept) = (frames, frames);
        let from_top = |value: VariableValue| match value.frame {
            0 => value,
            frame => VariableValue { frame: frames.saturating_sub(frame), ..value },
        };
        let stores = std::mem::take(&mut self.changes).into_values().flat_map(|changes| changes.values).map(from_top);
        Update { left, entered, stores: stores.collect() }
    }
}

impl Changes {
    /// Keeps each place where it first came, with its last value.
    fn remove_repeats(&mut self) {
        let mut seen = HashMap::new();
        for value in std::mem::take(&mut self.values) {
            let index = *seen.entry((value.variable.clone(), value.part.clone())).or_insert(self.values.len());
            match self.values.get_mut(index) {
                Some(earlier) => *earlier = value,
                None => self.values.push(value),
            }
        }
        self.distinct = self.values.len();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(frame: usize, variable: &str, value: usize) -> VariableValue {
        VariableValue { frame, variable: variable.into(), part: String::new(), value: value.to_string() }
    }

    fn snapshot(kept_frames: usize, new_frames: &[&str], values: Vec<VariableValue>) -> Snapshot {
        Snapshot { kept_frames, new_frames: new_frames.iter().map(ToString::to_string).collect(), values }
    }

    #[test]
    fn frames_that_came_and_went_leave_nothing() {
        let mut pending = Pending::default();
        pending.merge(&snapshot(0, &["main", "a", "b"], vec![]));
        pending.take();
        pending.merge(&snapshot(2, &["c", "d"], vec![value(0, "x", 1), value(2, "k", 2), value(3, "k", 3)]));
        pending.merge(&snapshot(3, &[], vec![value(1, "i", 4)]));
        let stores = vec![value(0, "x", 1), value(2, "i", 4), value(1, "k", 2)];
        assert_eq!(pending.take(), Update { left: 1, entered: vec!["c".into()], stores });
    }

    #[test]
    fn a_long_skip_keeps_little_and_ends_on_the_last_value() {
        let mut pending = Pending::default();
        pending.merge(&snapshot(0, &["main"], vec![]));
        (0..10_000).for_each(|count| pending.merge(&snapshot(1, &[], vec![value(0, "x", count)])));
        let stores = pending.take().stores;
        assert!(stores.len() < 100);
        assert_eq!(stores.last(), Some(&value(0, "x", 9999)));
    }
}
