//! What a resource's types cannot say of the document that it was read from.

mod items;
mod newer_member;
mod tree;
mod written;

use std::fmt;
use std::sync::Arc;

use serde_json::Value;

use crate::codegen::{Place, Write, to_json};
use tree::Tree;
pub(crate) use tree::{Difference, OwnedSegment};
pub(crate) use written::Written;

/// What a resource's types cannot say of the document that it was read from, such as a field of a newer CRD.
///
/// Writing the resource puts each remembered value back, unless the program has changed that value or removed what
/// holds it. What is remembered inside a list follows its item. Where an unknown field's item cannot be found for
/// certain, writing fails and names the list.
///
/// A path looks like `spec.rules[0].auth`, with the indices that the document had.
#[derive(Clone, Default)]
pub struct Remembered(Option<Arc<Memory>>);

struct Memory {
    tree: Option<Tree>,
    /// The program has dropped something on purpose, so a patch may remove it.
    #[cfg_attr(not(feature = "patch"), allow(dead_code))]
    has_forgotten: bool,
}

impl Remembered {
    /// Whether the typed value alone is what gets written.
    pub fn is_empty(&self) -> bool {
        self.tree().is_none()
    }

    /// Each path, with what the document had there. That is `None` for a field which only the types have.
    pub fn entries(&self) -> Vec<(String, Option<&Value>)> {
        let mut entries = Vec::new();
        if let Some(tree) = self.tree() {
            tree.list(&Place::default(), &mut entries);
        }
        entries
    }

    /// What the document had at one of the paths.
    pub fn get(&self, path: &str) -> Option<&Value> {
        let mut entries = self.entries().into_iter();
        entries.find(|(own, _)| own == path)?.1
    }

    /// Drops what is remembered at or below a path, so that the next write removes it from the cluster.
    ///
    /// Returns whether there was anything to drop.
    pub fn forget(&mut self, path: &str) -> bool {
        let count = self.entries().len();
        let tree = (self.tree()).and_then(|tree| tree.without(path, &Place::default()));
        let rest = Self::after_forgetting(tree);
        let is_changed = rest.entries().len() < count;
        if is_changed {
            *self = rest;
        }
        is_changed
    }

    /// Drops everything, so that the next write removes the unknown fields from the cluster.
    pub fn clear(&mut self) {
        *self = Self::after_forgetting(None);
    }

    /// Keeps a twin's `metadata.generation` from being written, since it is there only for `set_condition`.
    #[doc(hidden)]
    pub fn leave_out_generation(&mut self, generation: Option<i64>) {
        if let Some(generation) = generation {
            let mut tree = self.tree().cloned().unwrap_or(Tree::Fields(Vec::new()));
            tree.leave_out(&["metadata", "generation"], generation.into());
            *self = Self::of(tree);
        }
    }

    /// `typed` is the resource, which remembers nothing yet.
    #[cold]
    pub(crate) fn new(differences: &[Difference], typed: &dyn Write) -> Self {
        // A value that cannot be written has nothing to put back.
        let typed = to_json(typed).ok();
        let tree = typed.and_then(|typed| Tree::build(differences, 0, Some(&typed)));
        tree.map(Self::of).unwrap_or_default()
    }

    pub(crate) fn has_no_part_in_writing(&self) -> bool {
        self.is_empty() && !written::is_listening()
    }

    /// The JSON of a resource, with these remembered values put back.
    pub(crate) fn write(&self, typed: &dyn Write) -> serde_json::Result<Value> {
        written::record(self, typed)
    }

    /// Whether this is a copy of `old`, or has dropped something on purpose.
    #[cfg(feature = "patch")]
    fn supersedes(&self, old: &Self) -> bool {
        let is_copy = |own| old.0.as_ref().is_some_and(|old| Arc::ptr_eq(own, old));
        self.0
            .as_ref()
            .is_some_and(|own| own.has_forgotten || is_copy(own))
    }

    fn restore(&self, mut typed: Value) -> serde_json::Result<Value> {
        if let Some(tree) = self.tree() {
            tree.restore(&mut typed, &Place::default())?;
        }
        Ok(typed)
    }

    fn of(tree: Tree) -> Self {
        Self(Some(Arc::new(Memory {
            tree: Some(tree),
            has_forgotten: false,
        })))
    }

    fn after_forgetting(tree: Option<Tree>) -> Self {
        Self(Some(Arc::new(Memory {
            tree,
            has_forgotten: true,
        })))
    }

    fn tree(&self) -> Option<&Tree> {
        self.0.as_ref()?.tree.as_ref()
    }
}

/// Two are equal if they have the same [`entries`](Self::entries).
impl PartialEq for Remembered {
    fn eq(&self, other: &Self) -> bool {
        self.entries() == other.entries()
    }
}

impl Eq for Remembered {}

/// It shows the paths alone, since a value may be one that a type hides from `Debug`.
impl fmt::Debug for Remembered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Remembered ")?;
        let paths = self.entries().into_iter().map(|(path, _)| path);
        f.debug_list().entries(paths).finish()
    }
}
