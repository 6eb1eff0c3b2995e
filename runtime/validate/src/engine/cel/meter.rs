//! Bounds what the rules of one object may use.
//!
//! The server's cost decides its verdict, but does not bound our time or memory: it charges one unit for joining
//! two lists of any length. So steps and bytes are counted besides.

use std::ops::Add;
use std::rc::Rc;

use super::error::EvalError;
use crate::engine::pattern::Pattern;

const MAX_EXPRESSION_COST: usize = 1_000_000;
const MAX_OBJECT_COST: usize = 10_000_000;
const MAX_STEPS: usize = 50_000_000;
const MAX_BYTES: usize = 64 << 20;

/// Reading or writing this many bytes takes about as long as evaluating a node.
const BYTES_PER_STEP: usize = 16;

/// The bounds of a cost. They differ where it depends on the server's type checker or planner.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub min: usize,
    pub max: usize,
}

impl Cost {
    pub fn between(min: usize, max: usize) -> Self {
        Self { min, max }
    }

    pub fn up_to(max: usize) -> Self {
        Self::between(0, max)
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
            min: self.min.saturating_add(other.min),
            max: self.max.saturating_add(other.max),
        }
    }
}

#[derive(Default)]
pub struct Meter {
    cost: Cost,
    earlier_cost: Cost,
    steps: usize,
    /// The memory that the expression's values may still occupy.
    pub(super) bytes: usize,
    /// The error for a limit that was passed. It is kept, so that neither `||` nor a later rule continues.
    stop: Option<EvalError>,
    /// A cache of the patterns that expressions computed most recently.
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

    pub(super) fn check(&self) -> Result<(), EvalError> {
        self.stop.clone().map_or(Ok(()), Err)
    }

    /// Adds to the server's cost.
    pub(super) fn charge(&mut self, cost: impl Into<Cost>) -> Result<(), EvalError> {
        self.cost = self.cost + cost.into();
        if self.cost.min > MAX_EXPRESSION_COST {
            self.stop_with(EvalError::Failed, "the API server's cost limit for a rule");
        } else if self.earlier_cost.min + self.cost.min > MAX_OBJECT_COST {
            self.stop_with(
                EvalError::Failed,
                "the API server's cost limit for an object",
            );
        }
        self.check()
    }

    /// The expression's cost so far.
    pub(super) fn cost(&self) -> Cost {
        self.cost
    }

    /// Resets the lower bound to `before`, because the server may not charge for what was evaluated since.
    pub(super) fn mark_uncertain_since(&mut self, before: usize) {
        self.cost.min = self.cost.min.min(before);
    }

    pub(super) fn refund(&mut self, cost: usize) {
        self.cost.min = self.cost.min.saturating_sub(cost);
        self.cost.max = self.cost.max.saturating_sub(cost);
    }

    /// An expression that may have passed a limit on the server has no result here.
    pub(super) fn end_expression(&mut self) -> Result<(), EvalError> {
        if self.cost.max > MAX_EXPRESSION_COST
            || (self.earlier_cost + self.cost).max > MAX_OBJECT_COST
        {
            self.stop_with(
                EvalError::Unsupported,
                "a cost that may exceed the API server's limit",
            );
        }
        self.check()
    }

    pub(super) fn add_steps(&mut self, steps: usize) -> Result<(), EvalError> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MAX_STEPS {
            self.stop_with(EvalError::Unsupported, "the limit of 50 million steps");
        }
        self.check()
    }

    pub(super) fn scan(&mut self, bytes: usize) -> Result<(), EvalError> {
        self.add_steps(bytes / BYTES_PER_STEP)
    }

    /// Fails if this many bytes would not fit. Call it before making something far larger than its input.
    pub(super) fn ensure_room(&mut self, bytes: usize) -> Result<(), EvalError> {
        if self.bytes.saturating_add(bytes) > MAX_BYTES {
            self.stop_with(EvalError::Unsupported, "the limit of 64 MiB");
        }
        self.check()
    }

    pub(super) fn allocate(&mut self, bytes: usize) -> Result<(), EvalError> {
        self.ensure_room(bytes)?;
        self.bytes += bytes;
        self.scan(bytes)
    }

    /// Compiles a computed pattern. That is slow, so it is cached for loops that use one pattern many times.
    pub(super) fn pattern(&mut self, source: &str) -> Result<Rc<Pattern>, EvalError> {
        const MAX_CACHED: usize = 32;
        if let Some(known) = self.patterns.iter().find(|known| known.source == source) {
            return Ok(known.clone());
        }
        // Only a count or a Unicode class makes a pattern much larger than its text.
        let can_grow = source.contains('{') || source.contains("\\p") || source.contains("\\P");
        self.add_steps(if can_grow { 100_000 } else { 2000 } + 50 * source.len())?;
        let pattern =
            Pattern::computed(source).ok_or_else(|| EvalError::not_a(source, "a pattern"));
        let pattern = Rc::new(pattern?);
        self.patterns.truncate(MAX_CACHED - 1);
        self.patterns.insert(0, pattern.clone());
        Ok(pattern)
    }

    #[cold]
    fn stop_with(&mut self, error: fn(String) -> EvalError, limit: &str) {
        self.stop
            .get_or_insert_with(|| error(format!("no further rule is run past {limit}")));
    }
}
