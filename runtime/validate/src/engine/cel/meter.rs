//! Bounds what the rules of one object may use.
//!
//! The server's cost decides its verdict, but does not bound our time or memory: it charges one unit for joining
//! two lists of any length. So steps and bytes are counted besides.

use std::ops::Add;
use std::rc::Rc;

use super::fault::Fault;
use crate::engine::pattern::Pattern;

const MOST_COST_OF_EXPRESSION: usize = 1_000_000;
const MOST_COST_OF_OBJECT: usize = 10_000_000;
const MOST_STEPS: usize = 50_000_000;
const MOST_BYTES: usize = 64 << 20;

/// Reading or writing this many bytes takes about as long as evaluating a node.
const BYTES_IN_A_STEP: usize = 16;

/// The bounds of a cost. They differ where it depends on the server's type checker or planner.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub least: usize,
    pub most: usize,
}

impl Cost {
    pub fn between(least: usize, most: usize) -> Self {
        Self { least, most }
    }

    pub fn up_to(most: usize) -> Self {
        Self::between(0, most)
    }
}

impl From<usize> for Cost {
    fn from(exact: usize) -> Self {
        Self::between(exact, exact)
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            least: self.least.saturating_add(other.least),
            most: self.most.saturating_add(other.most),
        }
    }
}

#[derive(Default)]
pub struct Meter {
    cost: Cost,
    earlier_cost: Cost,
    steps: usize,
    /// What the values that the expression has made may still hold.
    pub(super) bytes: usize,
    /// It stays, so that neither `||` nor a later rule goes on past a limit.
    stop: Option<Fault>,
    /// The latest patterns that an expression computed.
    patterns: Vec<Rc<Pattern>>,
}

impl Meter {
    pub fn is_exhausted(&self) -> bool {
        self.stop.is_some()
    }

    pub(super) fn begin_expression(&mut self) {
        self.earlier_cost = self.earlier_cost + std::mem::take(&mut self.cost);
        self.bytes = 0;
    }

    pub(super) fn check(&self) -> Result<(), Fault> {
        self.stop.clone().map_or(Ok(()), Err)
    }

    /// Adds to the server's cost.
    pub(super) fn charge(&mut self, cost: impl Into<Cost>) -> Result<(), Fault> {
        self.cost = self.cost + cost.into();
        if self.cost.least > MOST_COST_OF_EXPRESSION {
            self.halt(Fault::Failed, "the API server's cost limit for a rule");
        } else if self.earlier_cost.least + self.cost.least > MOST_COST_OF_OBJECT {
            self.halt(Fault::Failed, "the API server's cost limit for an object");
        }
        self.check()
    }

    /// The expression's cost so far.
    pub(super) fn cost(&self) -> Cost {
        self.cost
    }

    /// The server may not charge what has been added since the least cost was `before`.
    pub(super) fn doubt_since(&mut self, before: usize) {
        self.cost.least = self.cost.least.min(before);
    }

    pub(super) fn refund(&mut self, cost: usize) {
        self.cost.least = self.cost.least.saturating_sub(cost);
        self.cost.most = self.cost.most.saturating_sub(cost);
    }

    /// An expression that may have passed a limit on the server has no result here.
    pub(super) fn end_expression(&mut self) -> Result<(), Fault> {
        if self.cost.most > MOST_COST_OF_EXPRESSION
            || (self.earlier_cost + self.cost).most > MOST_COST_OF_OBJECT
        {
            self.halt(
                Fault::Unsupported,
                "a cost that may exceed the API server's limit",
            );
        }
        self.check()
    }

    pub(super) fn work(&mut self, steps: usize) -> Result<(), Fault> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MOST_STEPS {
            self.halt(Fault::Unsupported, "the limit of 50 million steps");
        }
        self.check()
    }

    pub(super) fn scan(&mut self, bytes: usize) -> Result<(), Fault> {
        self.work(bytes / BYTES_IN_A_STEP)
    }

    /// Fails if this many bytes would not fit. Call it before making something far larger than its input.
    pub(super) fn foresee(&mut self, bytes: usize) -> Result<(), Fault> {
        if self.bytes.saturating_add(bytes) > MOST_BYTES {
            self.halt(Fault::Unsupported, "the limit of 64 MiB");
        }
        self.check()
    }

    pub(super) fn hold(&mut self, bytes: usize) -> Result<(), Fault> {
        self.foresee(bytes)?;
        self.bytes += bytes;
        self.scan(bytes)
    }

    /// Compiling takes the time of many steps, so a loop over one pattern must not repeat it.
    pub(super) fn pattern(&mut self, source: &str) -> Result<Rc<Pattern>, Fault> {
        const MOST_KEPT: usize = 32;
        if let Some(known) = self.patterns.iter().find(|known| known.source == source) {
            return Ok(known.clone());
        }
        // Only a count or a Unicode class makes a pattern much larger than its text.
        let can_grow = source.contains('{') || source.contains("\\p") || source.contains("\\P");
        self.work(if can_grow { 100_000 } else { 2000 } + 50 * source.len())?;
        let pattern = Pattern::computed(source).ok_or_else(|| Fault::not_a(source, "a pattern"));
        let pattern = Rc::new(pattern?);
        self.patterns.truncate(MOST_KEPT - 1);
        self.patterns.insert(0, pattern.clone());
        Ok(pattern)
    }

    #[cold]
    fn halt(&mut self, fault: fn(String) -> Fault, limit: &str) {
        self.stop
            .get_or_insert_with(|| fault(format!("no further rule is run past {limit}")));
    }
}
