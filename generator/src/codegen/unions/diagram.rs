//! Sets of objects, as a binary decision diagram.
//!
//! "Exactly one of 50" has 2⁵⁰ cases to try, and a diagram of 100 nodes.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

/// What the work on one object may take in all, and for one rule or question.
const MAX_STEPS: usize = 4_000_000;
const MAX_STEPS_PER_ATTEMPT: usize = 500_000;

/// The operations recurse once for each variable.
const MAX_VARIABLES: u32 = 1000;

/// Two sets of one diagram have the same objects only if they are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Set(u32);

impl Set {
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self(1);
}

/// A diagram stays small if it asks first what decides the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Asked {
    Last,
    First,
}

/// The greatest is nearest to the root.
type Variable = (Asked, u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    variable: Variable,
    if_false: Set,
    if_true: Set,
}

pub(super) struct Diagram {
    nodes: RefCell<Vec<Node>>,
    sets: RefCell<HashMap<Node, Set>>,
    selections: RefCell<HashMap<[Set; 3], Set>>,
    variables: Cell<u32>,
    steps: Cell<usize>,
    /// The step at which the current attempt fails.
    limit: Cell<usize>,
}

impl Diagram {
    pub fn new() -> Self {
        let leaf = |set| Node {
            variable: (Asked::Last, 0),
            if_false: set,
            if_true: set,
        };
        Self {
            nodes: RefCell::new(vec![leaf(Set::EMPTY), leaf(Set::ALL)]),
            sets: RefCell::default(),
            selections: RefCell::default(),
            variables: Cell::new(0),
            steps: Cell::new(0),
            limit: Cell::new(0),
        }
    }

    /// Gives the result of some work, unless it took too long. No operation is right outside an attempt.
    pub fn attempt<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        self.limit
            .set(MAX_STEPS.min(self.steps.get() + MAX_STEPS_PER_ATTEMPT));
        let result = self.spend(1).then(work)?;
        self.spend(0).then_some(result)
    }

    /// Once this is false, the work may give anything to finish early, because the attempt fails.
    pub fn spend(&self, steps: usize) -> bool {
        self.steps.update(|spent| spent + steps);
        self.steps.get() < self.limit.get()
    }

    /// The objects for which a new question has the answer yes. With too many questions, the attempt fails.
    pub fn variable(&self, asked: Asked) -> Option<Set> {
        if self.variables.get() == MAX_VARIABLES {
            self.limit.set(0);
            return None;
        }
        self.variables.update(|count| count + 1);
        // A new member is added to a sum without a pass over it. A tag's texts are tried in turn.
        let rank = match asked {
            Asked::Last => self.variables.get(),
            Asked::First => MAX_VARIABLES - self.variables.get(),
        };
        Some(self.set_of(Node {
            variable: (asked, rank),
            if_false: Set::EMPTY,
            if_true: Set::ALL,
        }))
    }

    pub fn not(&self, set: Set) -> Set {
        self.select(set, Set::EMPTY, Set::ALL)
    }

    pub fn and(&self, left: Set, right: Set) -> Set {
        self.select(left, right, Set::EMPTY)
    }

    pub fn or(&self, left: Set, right: Set) -> Set {
        self.select(left, Set::ALL, right)
    }

    pub fn without(&self, set: Set, removed: Set) -> Set {
        self.select(removed, Set::EMPTY, set)
    }

    pub fn all(&self, sets: impl IntoIterator<Item = Set>) -> Set {
        let sets = self.in_order(sets).into_iter();
        sets.fold(Set::ALL, |all, set| self.and(all, set))
    }

    pub fn any(&self, sets: impl IntoIterator<Item = Set>) -> Set {
        let sets = self.in_order(sets).into_iter();
        sets.fold(Set::EMPTY, |any, set| self.or(any, set))
    }

    /// The order in which to combine sets. In any other, half of the rules that exclude pairs could give a huge diagram.
    pub fn in_order(&self, sets: impl IntoIterator<Item = Set>) -> Vec<Set> {
        let mut sets = Vec::from_iter(sets);
        sets.sort_by_key(|&set| self.node(set).variable);
        sets
    }

    /// The objects of `inside` that are in `condition`, and those of `outside` that are not.
    fn select(&self, condition: Set, inside: Set, outside: Set) -> Set {
        let key = [condition, inside, outside];
        match key {
            _ if !self.spend(1) => return Set::EMPTY,
            [Set::ALL, ..] => return inside,
            [Set::EMPTY, ..] => return outside,
            [_, Set::ALL, Set::EMPTY] => return condition,
            _ if inside == outside => return inside,
            _ => {}
        }
        if let Some(&known) = self.selections.borrow().get(&key) {
            return known;
        }
        let [a, b, c] = key.map(|set| self.node(set).variable);
        let variable = a.max(b).max(c);
        let [if_false, if_true] = [false, true].map(|answer| {
            let [a, b, c] = key.map(|set| self.given(set, variable, answer));
            self.select(a, b, c)
        });
        if !self.spend(0) {
            return Set::EMPTY;
        }
        let set = self.set_of(Node {
            variable,
            if_false,
            if_true,
        });
        self.selections.borrow_mut().insert(key, set);
        set
    }

    /// No variable of the set may come before `variable`.
    fn given(&self, set: Set, variable: Variable, answer: bool) -> Set {
        match self.node(set) {
            node if node.variable != variable => set,
            node if answer => node.if_true,
            node => node.if_false,
        }
    }

    fn node(&self, set: Set) -> Node {
        self.nodes.borrow()[set.0 as usize]
    }

    fn set_of(&self, node: Node) -> Set {
        if node.if_false == node.if_true {
            return node.if_true;
        }
        *self.sets.borrow_mut().entry(node).or_insert_with(|| {
            let mut nodes = self.nodes.borrow_mut();
            nodes.push(node);
            Set(nodes.len() as u32 - 1)
        })
    }
}
