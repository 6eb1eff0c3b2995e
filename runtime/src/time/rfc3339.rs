//! Parses RFC 3339.
//!
//! `convert` needs this without jiff, whose parser also stops at nine digits of a fraction and before 9999
//! ends. The validator's two parsers differ from this one, since each must accept exactly what one Go
//! function does.

/// A point in time. Two are equal whatever offsets their texts had.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Instant<'a> {
    /// Since the Unix epoch.
    pub(super) seconds: i64,
    /// Every digit after the point, without trailing zeros.
    pub(super) fraction: &'a str,
}

impl<'a> Instant<'a> {
    /// As the API server does, this takes a lower-case `t` and `z`, a comma for the point, and any offset.
    pub(crate) fn parse(text: &'a str) -> Option<Self> {
        let (date, rest) = text.split_once(['T', 't'])?;
        let (time, offset) = rest.split_at(rest.find(['Z', 'z', '+', '-'])?);
        let (clock, fraction) = time.split_once(['.', ',']).unwrap_or((time, "0"));
        let seconds = epoch_day(date)? * 86_400 + second_of_day(clock)? - offset_seconds(offset)?;
        is_digits(fraction).then(|| Self {
            seconds,
            fraction: fraction.trim_end_matches('0'),
        })
    }
}

fn epoch_day(date: &str) -> Option<i64> {
    const DAYS_FROM_YEAR_ZERO_TO_EPOCH: i64 = 719_528;
    let [year, month, day] = numbers(date, '-', [4, 2, 2])?;
    let leap_days_before = |year: i64| (year + 3) / 4 - (year + 99) / 100 + (year + 399) / 400;
    let february = 28 + leap_days_before(year + 1) - leap_days_before(year);
    let lengths = [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let (length, earlier) = lengths.get(..month as usize)?.split_last()?;
    let new_year = year * 365 + leap_days_before(year) - DAYS_FROM_YEAR_ZERO_TO_EPOCH;
    (1..=*length)
        .contains(&day)
        .then(|| new_year + earlier.iter().sum::<i64>() + day - 1)
}

fn second_of_day(clock: &str) -> Option<i64> {
    let [hour, minute, second] = numbers(clock, ':', [2; 3])?;
    (hour < 24 && minute < 60 && second < 60).then_some(hour * 3600 + minute * 60 + second)
}

fn offset_seconds(offset: &str) -> Option<i64> {
    let (sign, clock) = match offset.split_at_checked(1)? {
        ("Z" | "z", "") => return Some(0),
        ("+", clock) => (1, clock),
        ("-", clock) => (-1, clock),
        _ => return None,
    };
    let [hours, minutes] = numbers(clock, ':', [2; 2])?;
    Some(sign * (hours * 3600 + minutes * 60))
}

fn numbers<const N: usize>(text: &str, separator: char, widths: [usize; N]) -> Option<[i64; N]> {
    let parts: [&str; N] = text.split(separator).collect::<Vec<_>>().try_into().ok()?;
    let mut numbers = [0; N];
    for ((number, part), width) in numbers.iter_mut().zip(parts).zip(widths) {
        if part.len() != width || !is_digits(part) {
            return None;
        }
        *number = part.parse().ok()?;
    }
    Some(numbers)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
