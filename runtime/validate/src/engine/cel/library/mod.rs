//! Implements the operators and functions, with a module for each [`Library`].

mod conversions;
mod formats;
mod go_numbers;
mod interpolation;
mod lists;
mod network;
mod operators;
mod optionals;
mod quantity;
mod strings;
mod time;
mod urls;
mod versions;

use super::meter::Meter;
use super::value::{EvalResult, Value};
use crate::syntax::cel::{Function, Library};
pub use lists::sort_by;
pub use strings::search;

/// A method's receiver is its first argument.
pub fn call<'a>(function: Function, arguments: &[Value<'a>], meter: &mut Meter) -> EvalResult<'a> {
    let call = match function.library() {
        Library::Operators => operators::call,
        Library::Conversions => conversions::call,
        Library::Strings => strings::call,
        Library::Interpolation => interpolation::call,
        Library::Lists => lists::call,
        Library::Optionals => optionals::call,
        Library::Time => time::call,
        Library::Quantity => quantity::call,
        Library::Versions => versions::call,
        Library::Network => network::call,
        Library::Urls => urls::call,
        Library::Formats => formats::call,
    };
    call(function, arguments, meter)
}
