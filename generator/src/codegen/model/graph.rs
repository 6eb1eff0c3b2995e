//! Questions about all the types at once, each answered in one pass over them.

use std::collections::{HashMap, HashSet};

use super::{Model, TypeId};

/// Some relation between a model's types, such as holding one another.
pub(crate) struct Graph {
    ids: Vec<TypeId>,
    successors: HashMap<TypeId, Vec<TypeId>>,
    predecessors: HashMap<TypeId, Vec<TypeId>>,
}

impl Graph {
    pub fn new<I: Iterator<Item = TypeId>>(model: &Model, edges: impl Fn(TypeId) -> I) -> Self {
        let mut graph = Self {
            ids: model.ids().collect(),
            successors: HashMap::new(),
            predecessors: HashMap::new(),
        };
        for &from in &graph.ids {
            for to in edges(from) {
                graph.successors.entry(from).or_default().push(to);
                graph.predecessors.entry(to).or_default().push(from);
            }
        }
        graph
    }

    /// The targets, with every type that leads to one of them.
    pub fn leading_to(&self, targets: impl IntoIterator<Item = TypeId>) -> HashSet<TypeId> {
        let mut found = HashSet::new();
        self.walk_back(targets, |id| found.insert(id));
        found
    }

    /// A label for each type, which two share if each leads to the other. This is Kosaraju's algorithm.
    pub fn components(&self) -> HashMap<TypeId, TypeId> {
        let mut labels = HashMap::new();
        for label in self.postorder().into_iter().rev() {
            self.walk_back([label], |id| {
                !labels.contains_key(&id) && labels.insert(id, label).is_none()
            });
        }
        labels
    }

    /// Goes on from each type that `enter` accepts.
    fn walk_back(
        &self,
        from: impl IntoIterator<Item = TypeId>,
        mut enter: impl FnMut(TypeId) -> bool,
    ) {
        let mut pending = Vec::from_iter(from);
        while let Some(id) = pending.pop() {
            if enter(id) {
                pending.extend(self.predecessors.get(&id).into_iter().flatten());
            }
        }
    }

    /// With a stack of its own, since a chain of `$ref`s can be longer than a thread's allows.
    fn postorder(&self) -> Vec<TypeId> {
        enum Visit {
            Enter(TypeId),
            Leave(TypeId),
        }
        let (mut order, mut seen) = (Vec::new(), HashSet::new());
        let mut pending = Vec::from_iter(self.ids.iter().copied().map(Visit::Enter));
        while let Some(visit) = pending.pop() {
            match visit {
                Visit::Enter(id) if seen.insert(id) => {
                    pending.push(Visit::Leave(id));
                    let next = self.successors.get(&id).into_iter().flatten();
                    pending.extend(next.copied().map(Visit::Enter));
                }
                Visit::Enter(_) => {}
                Visit::Leave(id) => order.push(id),
            }
        }
        order
    }
}
