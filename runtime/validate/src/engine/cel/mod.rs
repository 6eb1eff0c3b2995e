//! The Common Expression Language, with the functions and the limits that Kubernetes gives it.
//!
//! There is no type checker, since the server has checked each rule of a CRD that it serves.

mod cost;
mod evaluate;
mod fault;
mod library;
mod loops;
mod meter;
mod syntax;
mod typing;
mod value;

use std::sync::OnceLock;

use evaluate::{Evaluator, Variables};
pub(super) use fault::{Fault, Outcome};
pub(super) use meter::Meter;
use syntax::Parsed;
pub(super) use value::Value;

/// An expression that is parsed when first needed: most objects reach few of their schema's.
pub(super) struct Program {
    pub source: String,
    parsed: OnceLock<Result<Parsed, String>>,
}

impl Program {
    pub fn new(source: &str) -> Self {
        Self {
            source: source.to_owned(),
            parsed: OnceLock::new(),
        }
    }

    pub fn uses_old_self(&self) -> Result<bool, Fault> {
        Ok(self.parsed()?.uses_old_self)
    }

    pub fn run<'a>(&'a self, variables: Variables<'a>, meter: &mut Meter) -> Outcome<'a> {
        let root = &self.parsed()?.root;
        meter.begin_expression();
        let outcome = Evaluator { variables, meter }.evaluate(root);
        meter.end_expression().and(outcome)
    }

    fn parsed(&self) -> Result<&Parsed, Fault> {
        let parsed = self.parsed.get_or_init(|| syntax::parse(&self.source));
        parsed
            .as_ref()
            .map_err(|cause| Fault::Unsupported(format!("it does not parse ({cause})")))
    }
}
