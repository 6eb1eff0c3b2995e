//! Comparison and arithmetic.

use std::cmp::Ordering;

use super::Function as F;
use crate::engine::cel::error::EvalError;
use crate::engine::cel::meter::Meter;
use crate::engine::cel::value::{EvalResult, Value};

pub fn call<'a>(function: F, arguments: &[Value<'a>], meter: &mut Meter) -> EvalResult<'a> {
    use Value::{Bool, Bytes, Double, Duration, Fields, Int, List, Map, String, Timestamp, Uint};
    Ok(match (function, arguments) {
        (F::Equals, [a, b]) => Bool(a.equals(b, meter)?),
        (F::NotEquals, [a, b]) => Bool(
            !a.equals(b, meter)
                .or_else(|error| error.recover_as(false))?,
        ),
        (F::Less, [a, b]) => Bool(order(a, b)?.is_lt()),
        (F::LessOrEqual, [a, b]) => Bool(order(a, b)?.is_le()),
        (F::Greater, [a, b]) => Bool(order(a, b)?.is_gt()),
        (F::GreaterOrEqual, [a, b]) => Bool(order(a, b)?.is_ge()),
        (F::CompareTo, [a, b]) => Int(rank(a, b)? as i64),
        (F::IsLessThan, [a, b]) => Bool(rank(a, b)?.is_lt()),
        (F::IsGreaterThan, [a, b]) => Bool(rank(a, b)?.is_gt()),
        (F::In, [item, List(list)]) => Bool(list.contains(item, meter)?),
        (F::In, [key, map @ (Fields(_) | Map(_))]) => Bool(map.get(key, meter)?.is_some()),
        (F::Size, [value]) => Value::count(value.size().ok_or_else(EvalError::no_overload)?),
        (F::Not, [Bool(flag)]) => Bool(!flag),
        (F::Negate, [Int(a)]) => Int(a.checked_neg().ok_or_else(EvalError::overflow)?),
        (F::Negate, [Duration(a)]) => Duration(a.checked_neg().ok_or_else(EvalError::overflow)?),
        (F::Negate, [Double(a)]) => Double(-a),

        (F::Plus, [String(a), String(b)]) => meter.text([&**a, &**b].concat())?,
        (F::Plus, [Bytes(a), Bytes(b)]) => meter.byte_string(&[&**a, &**b].concat())?,
        (F::Plus, [List(a), List(b)]) => a.concatenate(b, meter)?,
        // The server negates the duration first.
        (F::Minus, [Timestamp(_), Duration(i64::MIN)]) => return Err(EvalError::overflow()),
        (
            F::Plus,
            [Timestamp(time), Duration(duration)] | [Duration(duration), Timestamp(time)],
        )
        | (F::Minus, [Timestamp(time), Duration(duration)]) => {
            Timestamp(time.moved_to(integer(function, time.instant(), *duration)?)?)
        }
        (F::Minus, [Timestamp(a), Timestamp(b)]) => {
            Duration(integer(function, a.instant(), b.instant())?)
        }
        (F::Plus | F::Minus, [Duration(a), Duration(b)]) => Duration(integer(function, *a, *b)?),
        (F::Remainder, [Int(i64::MIN), Int(-1)]) => return Err(EvalError::overflow()),
        (_, [Int(a), Int(b)]) => Int(integer(function, *a, *b)?),
        (_, [Uint(a), Uint(b)]) => Uint(integer(function, *a, *b)?),
        (F::Plus, [Double(a), Double(b)]) => Double(a + b),
        (F::Minus, [Double(a), Double(b)]) => Double(a - b),
        (F::Times, [Double(a), Double(b)]) => Double(a * b),
        (F::Divide, [Double(a), Double(b)]) => Double(a / b),
        _ => return Err(EvalError::no_overload()),
    })
}

fn order(a: &Value, b: &Value) -> Result<Ordering, EvalError> {
    a.order(b).ok_or_else(EvalError::no_overload)
}

/// Quantities and versions have methods for their order, and no operators.
fn rank(a: &Value, b: &Value) -> Result<Ordering, EvalError> {
    match (a, b) {
        (Value::Quantity(a), Value::Quantity(b)) => Ok(a.compare(b)),
        (Value::Semver(a), Value::Semver(b)) => Ok(a.cmp_precedence(b)),
        _ => Err(EvalError::no_overload()),
    }
}

fn integer<T: TryFrom<i128>>(
    function: F,
    a: impl Into<i128>,
    b: impl Into<i128>,
) -> Result<T, EvalError> {
    let (a, b) = (a.into(), b.into());
    let result = match function {
        F::Divide | F::Remainder if b == 0 => return Err(EvalError::failed("division by zero")),
        F::Plus => a.checked_add(b),
        F::Minus => a.checked_sub(b),
        F::Times => a.checked_mul(b),
        F::Divide => a.checked_div(b),
        F::Remainder => a.checked_rem(b),
        _ => return Err(EvalError::no_overload()),
    };
    (result.and_then(|wide| wide.try_into().ok())).ok_or_else(EvalError::overflow)
}
