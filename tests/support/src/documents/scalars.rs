//! Strings and numbers that fit a schema, with a taste for the edges.

use fastrand::Rng;
use serde_json::{Value, json};

use super::patterns;
use super::shape::Shape;

#[rustfmt::skip]
const TEXTS: &[&str] = &[
    "", " ", "a", "web", "default", "example.com", "*", "/", "/a/b", "0", "007", "1.0", "true", "null", "~", "5s", "1h30m",
    "10%", "10.0.0.1", "https://example.com/a", "Größe", "日本語", "🦀", "e\u{301}", "line\nbreak\ttab", "\"quoted\" \\",
    "<a>&amp;", "\u{2028}", "\0",
];

#[rustfmt::skip]
const INTEGERS: &[i64] = &[
    0, 1, 1, 2, 3, -1, 80, 443, 65_535, i32::MAX as i64, i32::MIN as i64, 1 << 31, 1 << 32, (1 << 53) + 1, i64::MAX, i64::MIN,
];

const FLOATS: &[f64] = &[
    0.0,
    1.0,
    -3.0,
    0.5,
    0.1,
    -2.75,
    0.300_000_000_000_000_04,
    1e-7,
    1e21,
    5e-324,
    f64::MAX,
];

pub(super) fn pick<T: Copy>(choices: &[T], rng: &mut Rng) -> T {
    choices[rng.usize(..choices.len())]
}

pub(super) fn any_text(rng: &mut Rng) -> &'static str {
    pick(TEXTS, rng)
}

pub(super) fn string(shape: &Shape, rng: &mut Rng) -> String {
    let lengths =
        shape.count("minLength").unwrap_or(0)..=shape.count("maxLength").unwrap_or(usize::MAX);
    let formatted = shape.get("format").as_str().and_then(well_formed);
    let pattern = shape.get("pattern").as_str();
    let mut candidate = || match formatted {
        Some(samples) => pick(samples, rng).to_owned(),
        None => pattern
            .and_then(|pattern| patterns::sample(pattern, rng))
            .unwrap_or_else(|| any_text(rng).to_owned()),
    };
    let fitting = (0..20)
        .map(|_| candidate())
        .find(|text| lengths.contains(&text.chars().count()));
    fitting.unwrap_or_else(|| "a".repeat(*lengths.start()))
}

/// Samples of the formats that real CRDs use.
fn well_formed(format: &str) -> Option<&'static [&'static str]> {
    Some(match format {
        "date-time" | "datetime" => &[
            "2024-02-29T12:00:00Z",
            "1970-01-01T00:00:00.000000001Z",
            "2031-12-31T23:59:59.50+05:30",
            "0001-01-01T00:00:00Z",
            "2024-01-01t00:00:00z",
        ],
        "date" => &["2024-02-29", "0001-01-01"],
        "duration" => &["1h30m", "0", "1.5s", "-5m", "22 ns", "3 days"],
        "byte" => &["AA==", "aGVsbG8=", "+/+/"],
        "uri" => &["https://example.com/a?b=c#d", "/path", "urn:a:b"],
        "email" => &["a@example.com", "A B <a@example.com>"],
        "hostname" => &["example.com", "a", "bücher.example"],
        "ipv4" => &["10.0.0.1", "255.255.255.255"],
        "ipv6" => &["::1", "2001:DB8::8:800:200c:417a"],
        "cidr" => &["10.0.0.1/8", "2001:db8::/32"],
        "mac" => &["00:00:5e:00:53:01"],
        "uuid" | "uuid4" => &[
            "123e4567-e89b-42d3-a456-426614174000",
            "123E4567E89B42D3A456426614174000",
        ],
        _ => return None,
    })
}

/// Stays within a declared `int32`, although the server does not insist on it.
pub(super) fn integer(shape: &Shape, rng: &mut Rng) -> Value {
    let (floor, ceiling) = if shape.get("format") == "int32" {
        (i32::MIN.into(), i32::MAX.into())
    } else {
        (i64::MIN, i64::MAX)
    };
    let bound = |keyword, round: fn(f64) -> f64| {
        shape.get(keyword).as_f64().map(|bound| round(bound) as i64)
    };
    let low = bound("minimum", f64::ceil)
        .unwrap_or(floor)
        .saturating_add(shape.is("exclusiveMinimum").into());
    let high = bound("maximum", f64::floor)
        .unwrap_or(ceiling)
        .saturating_sub(shape.is("exclusiveMaximum").into());
    let mut value = pick(INTEGERS, rng)
        .max(low.max(floor))
        .min(high.min(ceiling));
    if let Some(factor) = shape
        .get("multipleOf")
        .as_i64()
        .filter(|factor| *factor > 0)
    {
        value -= value % factor;
    }
    let is_exact_as_float = value.unsigned_abs() < 1 << 53;
    if is_exact_as_float && rng.u8(..25) == 0 {
        json!(value as f64)
    } else {
        json!(value)
    }
}

pub(super) fn number(shape: &Shape, rng: &mut Rng) -> Value {
    if rng.u8(..4) == 0 {
        // Only integers that a float holds exactly, since a `number` is a float to its readers.
        return json!(
            integer(shape, rng)
                .as_i64()
                .unwrap_or(0)
                .clamp(-(1 << 53), 1 << 53)
        );
    }
    let low = shape.get("minimum").as_f64().unwrap_or(f64::MIN);
    let high = shape.get("maximum").as_f64().unwrap_or(f64::MAX);
    json!(pick(FLOATS, rng).max(low).min(high))
}

pub(super) fn any(rng: &mut Rng) -> Value {
    match rng.u8(..5) {
        0 => json!(rng.bool()),
        1 => json!(pick(INTEGERS, rng)),
        2 => json!(pick(FLOATS, rng)),
        _ => json!(any_text(rng)),
    }
}
