//! Evaluates the Common Expression Language, with the functions and the limits that Kubernetes gives it.
//!
//! There is no type checker, since the server has checked each rule of a CRD that it serves.

mod cost;
mod evaluate;
mod fault;
mod library;
mod loops;
mod meter;
mod types;
mod typing;
mod value;

use super::program::Compiled;
use evaluate::{Evaluator, Variables};
pub(super) use fault::Fault;
pub(super) use meter::Meter;
pub(super) use value::{Outcome, Value};

pub(super) fn run<'a>(
    program: &'a Compiled,
    variables: Variables<'a>,
    meter: &mut Meter,
) -> Outcome<'a> {
    meter.begin_expression();
    let mut evaluator = Evaluator {
        program,
        variables,
        meter,
    };
    let result = evaluator.evaluate(&program.parsed.root);
    meter.end_expression().and(result)
}
