//! Evaluates the Common Expression Language, with the functions and the limits that Kubernetes gives it.
//!
//! There is no type checker, since the server has checked each rule of a CRD that it serves.

mod comprehensions;
mod cost;
mod error;
mod evaluate;
mod library;
mod meter;
mod types;
mod typing;
mod value;

use super::program::Compiled;
pub(super) use error::EvalError;
use evaluate::{Evaluator, Variables};
pub(super) use meter::Meter;
pub(super) use value::{EvalResult, Value};

pub(super) fn run<'a>(
    program: &'a Compiled,
    variables: Variables<'a>,
    meter: &mut Meter,
) -> EvalResult<'a> {
    meter.begin_expression();
    let mut evaluator = Evaluator {
        program,
        variables,
        meter,
    };
    let result = evaluator.evaluate(&program.parsed.root);
    meter.end_expression().and(result)
}
