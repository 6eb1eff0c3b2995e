//! Whether two JSON values are the same Kubernetes quantity.
//!
//! The validator's parser follows the server, which reads `m` as zero and rounds. A conversion must be exact, so it has its own.

use serde_json::Value;

/// Each suffix, with its powers of ten and of two.
const SUFFIXES: [(&str, i32, u32); 15] = [
    ("n", -9, 0),
    ("u", -6, 0),
    ("m", -3, 0),
    ("k", 3, 0),
    ("M", 6, 0),
    ("G", 9, 0),
    ("T", 12, 0),
    ("P", 15, 0),
    ("E", 18, 0),
    ("Ki", 0, 10),
    ("Mi", 0, 20),
    ("Gi", 0, 30),
    ("Ti", 0, 40),
    ("Pi", 0, 50),
    ("Ei", 0, 60),
];

/// A string without a suffix may be a version, a postcode or a port's name. So `"1.10"` differs from `"1.1"` and
/// from `1.1`, and only a suffix on either side shows that a string is an amount.
pub(super) fn is_equivalent(before: &Value, after: &str) -> bool {
    let has_suffix = |text: &str| text.ends_with(char::is_alphabetic);
    let before = match before {
        Value::Number(number) => Quantity::parse(&number.to_string()),
        Value::String(text) if has_suffix(text) || has_suffix(after) => Quantity::parse(text),
        _ => None,
    };
    before.is_some() && before == Quantity::parse(after)
}

/// Exactly `digits` times ten to the `exponent`. The digits have no trailing zero, so equal quantities have
/// equal fields.
#[derive(PartialEq)]
struct Quantity {
    digits: i128,
    exponent: i64,
}

impl Quantity {
    fn parse(text: &str) -> Option<Self> {
        let (number, suffix) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let (tens, twos) = match SUFFIXES.into_iter().find(|(name, ..)| *name == suffix) {
            Some((_, tens, twos)) => (tens, twos),
            None if suffix.is_empty() => (0, 0),
            None => (suffix.strip_prefix(['e', 'E'])?.parse().ok()?, 0),
        };
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        if fraction.starts_with(['+', '-']) {
            return None;
        }
        let written: i128 = [whole, fraction].concat().parse().ok()?;
        let mut digits = written.checked_mul(1 << twos)?;
        let mut exponent = match digits {
            0 => 0,
            _ => i64::from(tens) - fraction.len() as i64,
        };
        while digits != 0 && digits % 10 == 0 {
            (digits, exponent) = (digits / 10, exponent + 1);
        }
        Some(Self { digits, exponent })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_amount_is_kept_in_any_unit() {
        for (before, after) in [
            (json!(1), "1"),
            (json!(-0.5), "-500m"),
            (json!(1e21), "1000000000000000000000"),
            (json!("1.5Gi"), "1536Mi"),
            (json!("1E"), "1E18"),
            (json!("0.0"), "0Ki"),
        ] {
            assert!(is_equivalent(&before, after), "{before} to {after}");
        }
    }

    #[test]
    fn another_amount_or_a_text_that_may_be_none_is_changed() {
        for (before, after) in [
            (json!(1), "1m"),
            (json!(1), "-1"),
            (json!(9_007_199_254_740_993_i64), "9007199254740992"),
            (json!(true), "1"),
            (json!("1k"), "1Ki"),
            (json!("1.10"), "1.1"),
            (json!("007"), "7"),
            (json!("1e3"), "1000"),
            (json!("m"), "0"),
            (json!("http"), "https"),
        ] {
            assert!(!is_equivalent(&before, after), "{before} to {after}");
        }
    }
}
