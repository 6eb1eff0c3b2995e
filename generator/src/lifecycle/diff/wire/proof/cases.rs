//! Runs a test once for each way of answering the questions that it asks.

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::RangeInclusive;

use crate::lifecycle::diff::wire::strings::Patterns;

/// In one proof. Past it, the answer is "may".
const MAX_CASES: usize = 20_000;

/// The steps that all the proofs at one node may take, and what each proof adds to that. Each may
/// have to go through all the old constraints, and would so take time that grows with the square.
const FIRST_STEPS: isize = 1_000_000;
const STEPS_FOR_A_PROOF: isize = 100;

/// What the proofs at one node share.
pub(super) struct Search {
    cases_left: Cell<usize>,
    /// A case runs to its end, so this can fall below zero.
    steps_left: Cell<isize>,
    patterns: Patterns,
}

impl Search {
    pub fn new() -> Self {
        Self {
            cases_left: Cell::new(MAX_CASES),
            steps_left: Cell::new(FIRST_STEPS),
            patterns: Patterns::default(),
        }
    }

    /// The first case of another proof, in which nothing is decided.
    pub fn start(&self) -> Case<'_> {
        self.cases_left.set(MAX_CASES);
        self.steps_left.update(|left| left + STEPS_FOR_A_PROOF);
        Case::new(self)
    }

    pub fn is_exhausted(&self) -> bool {
        self.cases_left.get() == 0 || self.steps_left.get() <= 0
    }
}

/// The answers so far. A question that is asked again gets the same answer.
#[derive(Clone)]
pub(super) struct Case<'s> {
    search: &'s Search,
    answers: HashMap<String, usize>,
    ranges: HashMap<String, RangeInclusive<i128>>,
    /// The way to this case, and how much of it lies behind.
    forks: Vec<Fork>,
    passed: usize,
    /// It rests on a guess, so there may be no such value.
    pub is_doubtful: bool,
}

#[derive(Clone, Copy)]
struct Fork {
    taken: usize,
    ways: usize,
}

impl<'s> Case<'s> {
    fn new(search: &'s Search) -> Self {
        Self {
            search,
            answers: HashMap::new(),
            ranges: HashMap::new(),
            forks: Vec::new(),
            passed: 0,
            is_doubtful: false,
        }
    }

    /// Whether the test passes however the questions that are still open are answered.
    pub fn always(&self, mut test: impl FnMut(&mut Self) -> bool) -> bool {
        let mut forks = Vec::new();
        while !self.search.is_exhausted() {
            self.search.cases_left.update(|left| left - 1);
            self.spend(1);
            let mut case = Self {
                forks,
                passed: 0,
                ..self.clone()
            };
            if !test(&mut case) {
                return false;
            }
            forks = case.forks;
            while forks.pop_if(|fork| fork.taken + 1 == fork.ways).is_some() {}
            match forks.last_mut() {
                Some(fork) => fork.taken += 1,
                None => return true,
            }
        }
        false
    }

    pub fn spend(&self, steps: usize) {
        let left = &self.search.steps_left;
        left.update(|left| left.saturating_sub_unsigned(steps));
    }

    pub fn choose<T: Copy>(&mut self, question: String, options: &[T]) -> T {
        options[self.position(question, options.len())]
    }

    pub fn position(&mut self, question: String, ways: usize) -> usize {
        if let Some(&answer) = self.answers.get(&question) {
            return answer;
        }
        let answer = self.fork(ways);
        self.answers.insert(question, answer);
        answer
    }

    /// For a question to which both answers are possible.
    pub fn either(&mut self, question: String) -> bool {
        self.choose(question, &[false, true])
    }

    /// For a question that we cannot answer.
    pub fn guess(&mut self, question: String) -> bool {
        self.is_doubtful = true;
        self.either(question)
    }

    /// Narrows the range of a quantity to one side of the limit.
    pub fn is_at_most(
        &mut self,
        quantity: String,
        whole: RangeInclusive<i128>,
        limit: i128,
    ) -> bool {
        let (low, high) = self
            .ranges
            .get(&quantity)
            .cloned()
            .unwrap_or(whole)
            .into_inner();
        if high <= limit || low > limit {
            return high <= limit;
        }
        let is_below = self.fork(2) == 1;
        let part = if is_below {
            low..=limit
        } else {
            limit + 1..=high
        };
        self.ranges.insert(quantity, part);
        is_below
    }

    pub fn patterns(&self) -> &'s Patterns {
        &self.search.patterns
    }

    fn fork(&mut self, ways: usize) -> usize {
        if self.passed == self.forks.len() {
            self.forks.push(Fork { taken: 0, ways });
        }
        self.passed += 1;
        self.forks[self.passed - 1].taken
    }
}
