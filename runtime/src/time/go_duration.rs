//! The text of a Go duration, which counts nanoseconds in 64 bits.
//!
//! jiff's parser wants the units in order, has a fraction only in the last, and takes spellings that Go
//! refuses. The validator parses the same syntax, but depending on it would add a crate to every build with
//! times, and raise the oldest Rust that works.

const UNITS: [(&str, u64); 6] = [
    ("h", 3_600_000_000_000),
    ("m", 60_000_000_000),
    ("s", 1_000_000_000),
    ("ms", 1_000_000),
    ("us", 1000),
    ("ns", 1),
];

/// The nanoseconds that Go's `time.ParseDuration` reads.
pub(super) fn parse(text: &str) -> Option<i64> {
    let sign = if text.starts_with('-') { -1 } else { 1 };
    let mut rest = text.strip_prefix(['-', '+']).unwrap_or(text);
    if rest == "0" {
        return Some(0);
    }
    let is_numeric = |c: char| c == '.' || c.is_ascii_digit();
    let mut length = 0_u64;
    loop {
        let (number, after) = rest.split_at(rest.find(|c| !is_numeric(c))?);
        let (symbol, after) = after.split_at(after.find(is_numeric).unwrap_or(after.len()));
        length = length.checked_add(term(number, symbol)?)?;
        if after.is_empty() {
            return (sign * i128::from(length)).try_into().ok();
        }
        rest = after;
    }
}

fn term(number: &str, symbol: &str) -> Option<u64> {
    let symbol = match symbol {
        // The micro sign, and the Greek letter that looks like it.
        "\u{b5}s" | "\u{3bc}s" => "us",
        other => other,
    };
    let (_, unit) = UNITS.into_iter().find(|(name, _)| *name == symbol)?;
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    if matches!(number, "" | ".") || fraction.contains('.') {
        return None;
    }
    let whole: u64 = format!("0{whole}").parse().ok()?;
    whole
        .checked_mul(unit)?
        .checked_add(fraction_of(unit, fraction))
}

/// Go keeps the digits that fit in 63 bits and scales them as floats, which decides the last nanosecond.
fn fraction_of(unit: u64, fraction: &str) -> u64 {
    let (mut numerator, mut denominator) = (0_i64, 1.0);
    for digit in fraction.bytes().map(|byte| i64::from(byte - b'0')) {
        match numerator.checked_mul(10).and_then(|n| n.checked_add(digit)) {
            Some(longer) => (numerator, denominator) = (longer, denominator * 10.0),
            None => break,
        }
    }
    (numerator as f64 * (unit as f64 / denominator)) as u64
}

/// Writes whole units only, since the patterns of many CRDs allow no fraction.
pub(super) fn format(nanoseconds: i64) -> String {
    if nanoseconds == 0 {
        return "0s".to_owned();
    }
    let mut text = String::from(if nanoseconds < 0 { "-" } else { "" });
    let mut rest = nanoseconds.unsigned_abs();
    for (symbol, unit) in UNITS {
        if rest >= unit {
            text += &format!("{}{symbol}", rest / unit);
            rest %= unit;
        }
    }
    text
}
