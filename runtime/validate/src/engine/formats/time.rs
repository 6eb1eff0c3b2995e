//! The formats `date`, `date-time` and `duration`.
//!
//! The server checks these with kube-openapi's `strfmt`, which takes other texts than the parsers of Go's `time` that CEL uses.

use super::{is_digits, is_space};
use crate::syntax::duration::{self, HOUR, SECOND};
use crate::syntax::split_while;

/// Splits `text` into three numbers of exactly these widths.
fn fixed_numbers(text: &str, separator: char, widths: [usize; 3]) -> Option<[u32; 3]> {
    let mut parts = text.split(separator);
    let [a, b, c] = widths.map(|width| {
        parts
            .next()
            .filter(|part| part.len() == width && is_digits(part))?
            .parse()
            .ok()
    });
    parts.next().is_none().then_some([a?, b?, c?])
}

/// Year, month and day.
pub fn date(text: &str) -> Option<[u32; 3]> {
    let [year, month, day] = fixed_numbers(text, '-', [4, 2, 2])?;
    let days = match month {
        2 if year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => return None,
    };
    (1..=days).contains(&day).then_some([year, month, day])
}

/// The seconds since midnight at `hh:mm:ss`.
pub fn second_of_day(text: &str) -> Option<u32> {
    let [hour, minute, second] = fixed_numbers(text, ':', [2; 3])?;
    (hour < 24 && minute < 60 && second < 60).then_some(hour * 3600 + minute * 60 + second)
}

/// The hours and minutes of an offset such as `02:30`, whatever their range.
pub fn offset(text: &str) -> Option<[u32; 2]> {
    let [hours, minutes, _] = fixed_numbers(&format!("{text}:00"), ':', [2; 3])?;
    Some([hours, minutes])
}

/// RFC 3339 in either case, except that the offset may be any digits, any character may start the fraction,
/// and whatever follows a second `T` is ignored.
pub fn is_date_time(text: &str) -> bool {
    let mut parts = text.split(['T', 't']);
    let clock_and_rest = parts
        .next()
        .and_then(date)
        .and(parts.next())
        .and_then(|time| time.split_at_checked(8));
    clock_and_rest.is_some_and(|(clock, rest)| {
        let is_fraction =
            |text: &str| text.is_empty() || text.strip_prefix(|c| c != '\n').is_some_and(is_digits);
        second_of_day(clock).is_some() && strip_offset(rest).is_some_and(is_fraction)
    })
}

fn strip_offset(text: &str) -> Option<&str> {
    text.strip_suffix(['Z', 'z']).or_else(|| {
        let (before, size) = text.rsplit_once(['+', '-'])?;
        offset(size).map(|_| before)
    })
}

/// Nanoseconds in a Go duration, or else the sum of every count followed by a unit, as in `about 3 days`.
pub fn lenient_duration(text: &str) -> Option<i64> {
    if let Some(nanoseconds) = duration::parse(text) {
        return Some(nanoseconds);
    }
    let (mut rest, mut total) = (text, None);
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let (count, after) = split_while(&rest[start..], |c| c.is_ascii_digit());
        let (unit, after) = split_while(after.trim_start_matches(is_space), |c| {
            c.is_ascii_alphabetic() || c == 'µ'
        });
        rest = after;
        if unit.is_empty() {
            continue;
        }
        let count: i64 = count.parse().ok()?;
        if let Some(scale) = worded_unit(&unit.to_lowercase()) {
            total = Some(count.wrapping_mul(scale).wrapping_add(total.unwrap_or(0)));
        }
    }
    total
}

fn worded_unit(unit: &str) -> Option<i64> {
    const UNITS: [(&[&str], &str, i64); 8] = [
        (&["ns"], "nano", 1),
        (&["us", "µs"], "micro", 1000),
        (&["ms"], "milli", 1_000_000),
        (&["s"], "sec", SECOND),
        (&["m"], "min", 60 * SECOND),
        (&["h", "hr"], "hour", HOUR),
        (&["d"], "day", 24 * HOUR),
        (&["w", "wk"], "week", 7 * 24 * HOUR),
    ];
    UNITS
        .iter()
        .find(|(symbols, stem, _)| symbols.contains(&unit) || unit.starts_with(stem))
        .map(|unit| unit.2)
}
