//! Dates, times and durations.

use super::{is_digits, is_space};

pub const SECOND: i64 = 1_000_000_000;
pub const HOUR: i64 = 3600 * SECOND;

/// Splits `text` into three numbers of exactly these widths.
pub fn fixed_numbers(text: &str, separator: char, widths: [usize; 3]) -> Option<[u32; 3]> {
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
        let is_clock =
            fixed_numbers(clock, ':', [2; 3]).is_some_and(|[h, m, s]| h < 24 && m < 60 && s < 60);
        let is_fraction =
            |text: &str| text.is_empty() || text.strip_prefix(|c| c != '\n').is_some_and(is_digits);
        is_clock && strip_offset(rest).is_some_and(is_fraction)
    })
}

fn strip_offset(text: &str) -> Option<&str> {
    text.strip_suffix(['Z', 'z']).or_else(|| {
        let (before, offset) = text.rsplit_once(['+', '-'])?;
        let (hours, minutes) = offset.split_once(':')?;
        [hours, minutes]
            .iter()
            .all(|part| part.len() == 2 && is_digits(part))
            .then_some(before)
    })
}

fn split_while(text: &str, keep: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !keep(c)).unwrap_or(text.len()))
}

/// Nanoseconds in a duration as Go writes them, such as `-1h2.5m`.
pub fn go_duration(text: &str) -> Option<i64> {
    let mut rest = text.strip_prefix(['+', '-']).unwrap_or(text);
    if rest == "0" {
        return Some(0);
    }
    let mut total = 0_i128;
    loop {
        let (number, after) = split_while(rest, |c| c.is_ascii_digit() || c == '.');
        let (unit, after) = split_while(after, |c| !c.is_ascii_digit() && c != '.');
        let scale = match unit {
            "ns" => 1,
            "us" | "\u{b5}s" | "\u{3bc}s" => 1000,
            "ms" => 1_000_000,
            "s" => SECOND,
            "m" => 60 * SECOND,
            "h" => HOUR,
            _ => return None,
        };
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

/// Nanoseconds in a Go duration, or else the sum of every count followed by a unit, as in `about 3 days`.
pub fn lenient_duration(text: &str) -> Option<i64> {
    if let Some(nanoseconds) = go_duration(text) {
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
