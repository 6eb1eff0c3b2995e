//! Resource quantities, such as `1.5Gi`.
//!
//! The server stores a quantity either compactly, as a 64-bit integer and a power of ten, or as a big
//! decimal. `isInteger` depends on which, so that is tracked here too.

use std::cmp::Ordering;

use num_bigint::{BigInt, Sign};

use crate::engine::cel::error::EvalError;
use crate::syntax::quantity::{Parts, Suffix};

/// The limit on digits and on the exponent, beyond which arithmetic is slow.
const MAX_DIGITS: usize = 1000;

/// The server rounds to billionths.
const MIN_EXPONENT: i32 = -9;

#[derive(Clone)]
pub struct Quantity {
    digits: BigInt,
    exponent: i32,
    is_compact: bool,
    /// Whether it is the result of `add` or `sub`.
    is_computed: bool,
}

impl Quantity {
    fn compact(digits: BigInt, exponent: i32) -> Self {
        Self {
            digits,
            exponent,
            is_compact: true,
            is_computed: false,
        }
    }

    pub fn parse(text: &str) -> Result<Self, EvalError> {
        let parts = Parts::parse(text).ok_or_else(|| EvalError::not_a(text, "a quantity"))?;
        let (tens, twos) = match parts.suffix {
            Suffix::Decimal(tens) => (tens, 0),
            Suffix::Binary(twos) => (0, twos),
        };
        let digits = format!("0{}{}", parts.whole.trim_start_matches('0'), parts.fraction);
        if digits.len().max(tens.unsigned_abs() as usize) > MAX_DIGITS {
            return Err(EvalError::unsupported("a quantity of over 1,000 digits"));
        }
        let size = digits.parse::<BigInt>().unwrap_or_default() << twos;
        let mut quantity = Self::compact(size, tens - parts.fraction.len() as i32);
        if !parts.is_compact() || !quantity.fits(quantity.exponent) {
            quantity = quantity.widened(twos > 0);
        }
        if parts.is_negative {
            quantity.digits = -quantity.digits;
        }
        Ok(quantity)
    }

    /// Converts to a big decimal, rounding up to billionths. A binary quantity is capped at `i64::MAX`.
    fn widened(mut self, is_binary: bool) -> Self {
        if self.digits != BigInt::ZERO {
            let finest = self.exponent.min(MIN_EXPONENT);
            let unit = power_of_ten(MIN_EXPONENT - finest);
            self.digits = (self.digits_at(finest) + &unit - 1) / unit;
            self.exponent = MIN_EXPONENT;
        }
        let largest = Self::from(i64::MAX);
        if is_binary && self.compare(&largest).is_gt() {
            self = largest;
        }
        self.is_compact = false;
        self
    }

    fn digits_at(&self, exponent: i32) -> BigInt {
        &self.digits * power_of_ten(self.exponent - exponent)
    }

    fn fits(&self, exponent: i32) -> bool {
        i64::try_from(self.digits_at(exponent)).is_ok()
    }

    pub fn byte_size(&self) -> usize {
        self.digits.bits() as usize + 8 * self.exponent.unsigned_abs() as usize
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        let exponent = self.exponent.min(other.exponent);
        self.digits_at(exponent).cmp(&other.digits_at(exponent))
    }

    pub fn equals(&self, other: &Self) -> Result<bool, EvalError> {
        if other.is_computed {
            return Err(EvalError::failed(
                "the server cannot take the result of `add` or `sub` on the right of `==`",
            ));
        }
        Ok(self.compare(other).is_eq())
    }

    pub fn to_integer(&self) -> Option<i64> {
        let whole = (self.is_compact && self.exponent >= 0).then(|| self.digits_at(0));
        whole?.try_into().ok()
    }

    pub fn to_double(&self) -> f64 {
        let parse = |text: String| text.parse::<f64>().unwrap_or(f64::NAN);
        // Go puts a power of ten together from two tables, which rounds twice.
        let (coarse, fine) = (self.exponent / 32 * 32, (self.exponent % 32).abs());
        let [coarse, fine] = [coarse, fine].map(|exponent| parse(format!("1e{exponent}")));
        let scale = if self.exponent < 0 {
            coarse / fine
        } else {
            coarse * fine
        };
        parse(self.digits.to_string()) * scale
    }

    pub fn sign(&self) -> Ordering {
        self.digits.sign().cmp(&Sign::NoSign)
    }

    pub fn minus(&self, other: &Self) -> Result<Self, EvalError> {
        // The server negates it in 64 bits.
        if other.is_compact && other.digits == i64::MIN.into() {
            return Err(EvalError::unsupported(
                "subtracting the least integer from a quantity",
            ));
        }
        let digits = -&other.digits;
        Ok(self.plus(&Self { digits, ..*other }))
    }

    pub fn plus(&self, other: &Self) -> Self {
        let is_compact = self.is_compact && other.is_compact;
        let mut sum = if is_compact && other.digits == BigInt::ZERO {
            self.clone()
        } else if is_compact && self.digits == BigInt::ZERO {
            other.clone()
        } else {
            let exponent = self.exponent.min(other.exponent);
            let digits = self.digits_at(exponent) + other.digits_at(exponent);
            let mut sum = Self::compact(digits, exponent);
            sum.is_compact = is_compact
                && [self, other, &sum]
                    .iter()
                    .all(|quantity| quantity.fits(exponent));
            sum
        };
        sum.is_computed = true;
        sum
    }
}

impl From<i64> for Quantity {
    fn from(number: i64) -> Self {
        Self::compact(number.into(), 0)
    }
}

fn power_of_ten(exponent: i32) -> BigInt {
    BigInt::from(10).pow(exponent.unsigned_abs())
}
