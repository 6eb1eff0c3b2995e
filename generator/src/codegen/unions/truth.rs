//! What is known of a test's result.

use super::diagram::{Diagram, Set};

/// The objects for which a test may pass, and those for which it may fail.
///
/// An object is in both where the test is not understood, which can hide a union but never invent one. It is in
/// neither where the test gives an error.
#[derive(Clone, Copy)]
pub(super) struct Truth {
    pub passes: Set,
    pub fails: Set,
}

impl Truth {
    pub const TRUE: Self = Self {
        passes: Set::ALL,
        fails: Set::EMPTY,
    };
    pub const UNKNOWN: Self = Self {
        passes: Set::ALL,
        fails: Set::ALL,
    };

    pub fn exactly(diagram: &Diagram, passes: Set) -> Self {
        let fails = diagram.not(passes);
        Self { passes, fails }
    }

    pub fn negated(self) -> Self {
        Self {
            passes: self.fails,
            fails: self.passes,
        }
    }

    /// As in CEL, one test that fails decides it, even if another gives an error.
    pub fn all(diagram: &Diagram, tests: impl IntoIterator<Item = Self>) -> Self {
        let tests = Vec::from_iter(tests);
        Self {
            passes: diagram.all(tests.iter().map(|test| test.passes)),
            fails: diagram.any(tests.iter().map(|test| test.fails)),
        }
    }

    pub fn any(diagram: &Diagram, tests: impl IntoIterator<Item = Self>) -> Self {
        Self::all(diagram, tests.into_iter().map(Self::negated)).negated()
    }

    /// For each number up to `limit`, the objects for which so many tests may pass. A last set is for any more.
    pub fn counts(diagram: &Diagram, tests: &[Self], limit: usize) -> Vec<Set> {
        let last = limit.min(tests.len()) + 1;
        let mut counts = vec![Set::EMPTY; last + 1];
        counts[0] = Set::ALL;
        for test in tests.iter().take_while(|_| diagram.spend(1)) {
            let mut next = vec![Set::EMPTY; last + 1];
            for (count, &before) in counts.iter().enumerate() {
                for (after, result) in [(count, test.fails), (last.min(count + 1), test.passes)] {
                    next[after] = diagram.or(next[after], diagram.and(result, before));
                }
            }
            counts = next;
        }
        counts
    }

    pub fn at_most(diagram: &Diagram, tests: &[Self], limit: usize) -> Self {
        if limit >= tests.len() {
            return Self::TRUE;
        }
        let counts = Self::counts(diagram, tests, limit);
        Self {
            passes: diagram.any(counts[..=limit].iter().copied()),
            fails: counts[limit + 1],
        }
    }

    pub fn exactly_one(diagram: &Diagram, tests: &[Self]) -> Self {
        let counts = Self::counts(diagram, tests, 1);
        Self {
            passes: counts[1],
            fails: diagram.or(counts[0], counts.get(2).copied().unwrap_or(Set::EMPTY)),
        }
    }
}
