//! Durations as Go's `time.ParseDuration` reads them.
//!
//! The runtime has its own parser, since it must build without this crate. A test there keeps the two in agreement.

use super::split_while;

pub const SECOND: i64 = 1_000_000_000;
pub const HOUR: i64 = 3600 * SECOND;

/// The nanoseconds in one of Go's units.
pub fn unit_length(unit: &str) -> Option<i64> {
    Some(match unit {
        "ns" => 1,
        // Go takes both the micro sign and the Greek letter that looks like it.
        "us" | "\u{b5}s" | "\u{3bc}s" => 1000,
        "ms" => 1_000_000,
        "s" => SECOND,
        "m" => 60 * SECOND,
        "h" => HOUR,
        _ => return None,
    })
}

/// The nanoseconds in a duration such as `-1h2.5m`.
pub fn parse(text: &str) -> Option<i64> {
    let mut rest = text.strip_prefix(['+', '-']).unwrap_or(text);
    if rest == "0" {
        return Some(0);
    }
    let mut total = 0_i128;
    loop {
        let (number, after) = split_while(rest, |c| c.is_ascii_digit() || c == '.');
        let (unit, after) = split_while(after, |c| !c.is_ascii_digit() && c != '.');
        let scale = unit_length(unit)?;
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        if number.is_empty() || number == "." || fraction.contains('.') {
            return None;
        }
        let whole: u64 = format!("0{whole}").parse().ok()?;
        total = total
            .checked_add(i128::from(whole) * i128::from(scale) + fraction_of(scale, fraction))?;
        rest = after;
        if rest.is_empty() {
            return i64::try_from(if text.starts_with('-') { -total } else { total }).ok();
        }
    }
}

/// Go takes the digits that fit in 63 bits, and its order of operations decides the last nanosecond.
fn fraction_of(unit: i64, digits: &str) -> i128 {
    let (mut numerator, mut denominator) = (0_i64, 1.0);
    for digit in digits.bytes().map(|digit| i64::from(digit - b'0')) {
        let Some(next) = numerator.checked_mul(10).and_then(|n| n.checked_add(digit)) else {
            break;
        };
        (numerator, denominator) = (next, denominator * 10.0);
    }
    (numerator as f64 * (unit as f64 / denominator)) as i128
}
