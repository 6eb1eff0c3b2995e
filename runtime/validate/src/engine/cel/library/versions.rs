//! Semantic versions.

use semver::Version;

use super::Function as F;
use crate::engine::cel::error::EvalError;
use crate::engine::cel::meter::Meter;
use crate::engine::cel::value::{EvalResult, Value};
use crate::engine::formats::is_digits;

pub fn call<'a>(function: F, arguments: &[Value<'a>], meter: &mut Meter) -> EvalResult<'a> {
    use Value::{Bool, Int, Semver, String};
    let (text, version) = match (function, arguments) {
        // The server lets these wrap.
        (F::Major, [Semver(version)]) => return Ok(Int(version.major as i64)),
        (F::Minor, [Semver(version)]) => return Ok(Int(version.minor as i64)),
        (F::Patch, [Semver(version)]) => return Ok(Int(version.patch as i64)),
        (_, [String(text)] | [String(text), Bool(false)]) => (text, parse(text)),
        (_, [String(text), Bool(true)]) => (text, parse(&normalize(text))),
        _ => return Err(EvalError::no_overload()),
    };
    meter.allocate(size_of::<Version>() + text.len())?;
    match (function, version) {
        (F::IsSemver, version) => Ok(Bool(version.is_some())),
        (F::Semver, Some(version)) => Ok(Semver(version.into())),
        _ => Err(EvalError::not_a(text, "a semantic version")),
    }
}

/// Unlike the semver crate, the server limits a number in a pre-release to 64 bits.
fn parse(text: &str) -> Option<Version> {
    let fits = |part: &str| !is_digits(part) || part.parse::<u64>().is_ok();
    (Version::parse(text).ok()).filter(|version| version.pre.split('.').all(fits))
}

/// Drops a `v` and leading zeros, and adds a missing minor or patch.
fn normalize(text: &str) -> String {
    let tidy = |part: &str| match part.trim_start_matches('0') {
        _ if part.len() <= 1 => part.to_owned(),
        rest if rest.starts_with(|c: char| c.is_ascii_digit()) => rest.to_owned(),
        rest => format!("0{rest}"),
    };
    let parts = text.strip_prefix('v').unwrap_or(text).splitn(3, '.');
    let mut parts: Vec<_> = parts.map(tidy).collect();
    parts.resize(3, "0".to_owned());
    parts.join(".")
}
