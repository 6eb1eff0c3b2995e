//! Runs a test once for each way of answering the questions that it asks.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ops::RangeInclusive;

use crate::lifecycle::diff::wire::strings::Patterns;

/// A proof that needs more cases gives up, and the change "may break".
const MAX_CASES: usize = 20_000;

/// The proofs at one node share a budget of steps, to which each adds a little. Every proof may go through
/// all the old constraints, so with separate budgets the time would be quadratic.
const INITIAL_STEPS: isize = 1_000_000;
const STEPS_PER_PROOF: isize = 100;
const LABEL_BYTES_PER_STEP: usize = 64;

/// The budget and the compiled patterns that the proofs at one node share.
pub(super) struct Search {
    cases_left: Cell<usize>,
    /// Steps are spent without a check, so this can fall below zero.
    steps_left: Cell<isize>,
    patterns: Patterns,
    labels: RefCell<HashMap<String, usize>>,
}

impl Search {
    pub fn new() -> Self {
        Self {
            cases_left: Cell::new(MAX_CASES),
            steps_left: Cell::new(INITIAL_STEPS),
            patterns: Patterns::default(),
            labels: RefCell::default(),
        }
    }

    /// Starts a proof, with a case in which nothing is decided.
    pub fn start(&self) -> Case<'_> {
        self.cases_left.set(MAX_CASES);
        self.steps_left.update(|left| left + STEPS_PER_PROOF);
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
    /// The choices that lead to this case. `passed` counts those that have been replayed.
    forks: Vec<Fork>,
    passed: usize,
    /// Whether the case rests on a guess, so that no real value may match it.
    pub is_speculative: bool,
}

#[derive(Clone, Copy)]
struct Fork {
    taken: usize,
    count: usize,
}

impl<'s> Case<'s> {
    fn new(search: &'s Search) -> Self {
        Self {
            search,
            answers: HashMap::new(),
            ranges: HashMap::new(),
            forks: Vec::new(),
            passed: 0,
            is_speculative: false,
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
            if !test(&mut case) || self.is_out_of_steps() {
                return false;
            }
            forks = case.forks;
            while forks.pop_if(|fork| fork.taken + 1 == fork.count).is_some() {}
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

    /// Once this is true, a test may return anything to finish early, because [`Self::always`] then fails.
    pub fn is_out_of_steps(&self) -> bool {
        self.search.steps_left.get() <= 0
    }

    /// A short name for the text. Labels contain other labels, and would otherwise double in size at each level.
    pub fn intern(&self, text: String) -> usize {
        self.spend(text.len() / LABEL_BYTES_PER_STEP);
        let mut labels = self.search.labels.borrow_mut();
        let next = labels.len();
        *labels.entry(text).or_insert(next)
    }

    pub fn choose<T: Copy>(&mut self, question: String, options: &[T]) -> T {
        options[self.position(question, options.len())]
    }

    pub fn position(&mut self, question: String, count: usize) -> usize {
        if let Some(&answer) = self.answers.get(&question) {
            return answer;
        }
        let answer = self.fork(count);
        self.answers.insert(question, answer);
        answer
    }

    /// Answers a question for which both answers are known to be possible.
    pub fn either(&mut self, question: String) -> bool {
        self.choose(question, &[false, true])
    }

    /// Answers a question that we cannot decide, which makes the case speculative.
    pub fn guess(&mut self, question: String) -> bool {
        self.is_speculative = true;
        self.either(question)
    }

    /// Chooses a side of the limit for a named number, and narrows its range to that side.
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

    fn fork(&mut self, count: usize) -> usize {
        // A test that is finishing early no longer asks the questions that were recorded.
        if self.is_out_of_steps() {
            return 0;
        }
        if self.passed == self.forks.len() {
            self.forks.push(Fork { taken: 0, count });
        }
        self.passed += 1;
        self.forks[self.passed - 1].taken
    }
}
