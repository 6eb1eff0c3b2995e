//! Numbers as the API server sees them: a 64-bit signed integer where the text is one, else a float.

use std::cmp::Ordering;

use serde_json::Number;

#[derive(Default)]
pub(super) struct NumberLimits {
    /// Set only for a release that checks the range.
    pub format: Option<NumberFormat>,
    pub minimum: Option<Bound>,
    pub maximum: Option<Bound>,
    pub multiple_of: Option<f64>,
}

#[derive(Clone, Copy)]
pub(super) struct Bound {
    pub limit: f64,
    pub is_exclusive: bool,
}

/// The Go type that must hold a number.
#[derive(Clone, Copy)]
pub(super) enum NumberFormat {
    Int32,
    Int64,
    Float,
}

impl NumberFormat {
    fn holds(self, number: &Number) -> bool {
        match self {
            Self::Int32 => {
                stored_integer(number).is_some_and(|integer| i32::try_from(integer).is_ok())
            }
            Self::Int64 => stored_integer(number).is_some(),
            Self::Float => (float(number) as f32).is_finite(),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Int32 => "int32",
            Self::Int64 => "int64",
            Self::Float => "float",
        }
    }
}

impl NumberLimits {
    /// Says how `number` breaks each limit that it breaks.
    pub fn violations(&self, number: &Number) -> impl Iterator<Item = String> {
        let outside = |bound: Option<Bound>, side, [inclusive, exclusive]: [&str; 2]| {
            let Bound {
                limit,
                is_exclusive,
            } = bound?;
            let order = compare(number, limit);
            (order == side || (is_exclusive && order.is_eq())).then(|| {
                format!(
                    "must be {} {limit}",
                    if is_exclusive { exclusive } else { inclusive }
                )
            })
        };
        let low = outside(self.minimum, Ordering::Less, ["at least", "greater than"]);
        let high = outside(self.maximum, Ordering::Greater, ["at most", "less than"]);
        let not_a_multiple =
            self.multiple_of
                .and_then(|factor| match is_multiple(number, factor) {
                    Some(true) => None,
                    Some(false) => Some(format!("must be a multiple of {factor}")),
                    None => Some(format!(
                        "the API server cannot check this number against `multipleOf: {factor}`"
                    )),
                });
        let too_wide = self
            .format
            .and_then(|format| self.range_violation(format, number));
        [too_wide, low, high, not_a_multiple].into_iter().flatten()
    }

    /// The server also checks the schema's own limits against the format. If one does not fit, it refuses every value.
    fn range_violation(&self, format: NumberFormat, number: &Number) -> Option<String> {
        let name = format.name();
        if !format.holds(number) {
            return Some(format!("must fit in the format {name}"));
        }
        let bounds = [self.minimum, self.maximum].into_iter().flatten();
        let mut limits = bounds.map(|bound| bound.limit).chain(self.multiple_of);
        let too_large = limits
            .find(|limit| Number::from_f64(*limit).is_some_and(|limit| !format.holds(&limit)))?;
        Some(format!(
            "no value is accepted, as the schema's limit {too_large} does not fit in the format {name}"
        ))
    }
}

/// The server truncates a limit before it compares an integer with it.
fn compare(number: &Number, limit: f64) -> Ordering {
    match number.as_i64() {
        Some(integer) => integer.cmp(&(limit as i64)),
        None => float(number).partial_cmp(&limit).unwrap_or(Ordering::Equal),
    }
}

/// `None` if the factor is not positive. For an integer it is truncated first, so `0.5` counts as zero.
fn is_multiple(number: &Number, factor: f64) -> Option<bool> {
    match number.as_i64() {
        Some(integer) => (factor >= 1.0).then(|| integer % (factor as i64) == 0),
        None if factor < 1.0 => {
            (factor > 0.0).then(|| is_nearly_whole(factor.recip() * float(number)))
        }
        None => Some(is_nearly_whole(float(number) / factor)),
    }
}

pub(super) fn is_integer(number: &Number) -> bool {
    number.is_i64() || is_nearly_whole(float(number))
}

/// The server tolerates a tiny excess over a positive whole number, and accepts no float from 2^53 up.
fn is_nearly_whole(float: f64) -> bool {
    const MAX_EXACT: f64 = ((1_u64 << 53) - 1) as f64;
    let (whole, excess) = (float.trunc(), float.fract());
    float.abs() <= MAX_EXACT && (excess == 0.0 || (whole > 0.0 && excess / (float + whole) < 1e-9))
}

/// The server converts a number to the type of the enum's member before it compares them.
pub(super) fn matches_member(number: &Number, member: &Number) -> bool {
    match member.as_i64() {
        Some(member) => number.as_i64().unwrap_or(float(number) as i64) == member,
        None => float(number) == float(member),
    }
}

/// The integer that `number` reads back as once it is stored, if it is whole.
pub(super) fn stored_integer(number: &Number) -> Option<i64> {
    let float = float(number);
    let is_whole = float.fract() == 0.0 && float.abs() < i64::MAX as f64;
    number.as_i64().or(is_whole.then_some(float as i64))
}

/// Whether a number is unchanged. A stored `3.0` reads back as an integer, so sending `3.0` again is a change.
pub(super) fn is_as_stored(number: &Number, stored: &Number) -> bool {
    match stored_integer(stored) {
        Some(stored) => number.as_i64() == Some(stored),
        None => float(number) == float(stored),
    }
}

pub(super) fn float(number: &Number) -> f64 {
    number.as_f64().unwrap_or(f64::NAN)
}
