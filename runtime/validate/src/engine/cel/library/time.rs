//! Functions that give the parts of timestamps and durations.

use super::Function as F;
use crate::engine::cel::error::EvalError;
use crate::engine::cel::meter::Meter;
use crate::engine::cel::types::Timestamp;
use crate::engine::cel::value::{EvalResult, Value};
use crate::syntax::duration::{HOUR, SECOND};

pub fn call<'a>(function: F, arguments: &[Value<'a>], meter: &mut Meter) -> EvalResult<'a> {
    use Value::{Duration, Int};
    Ok(match (function, arguments) {
        (_, [Value::Timestamp(time)]) => part(*time, function, 0),
        (_, [Value::Timestamp(time), Value::String(zone)]) => {
            part(*time, function, time.offset_in(zone, meter)?)
        }
        (F::Hours, [Duration(duration)]) => Int(count(*duration, HOUR) as i64),
        (F::Minutes, [Duration(duration)]) => Int(count(*duration, 60 * SECOND) as i64),
        (F::Seconds, [Duration(duration)]) => Int(count(*duration, SECOND) as i64),
        (F::Milliseconds, [Duration(duration)]) => Int(duration / 1_000_000),
        _ => return Err(EvalError::no_overload()),
    })
}

fn part<'a>(time: Timestamp, function: F, offset: i64) -> Value<'a> {
    let (year, civil) = time.civil(offset);
    Value::Int(match function {
        F::FullYear => year,
        F::Month => i64::from(civil.month()) - 1,
        F::Date => civil.day().into(),
        F::DayOfMonth => i64::from(civil.day()) - 1,
        F::DayOfWeek => civil.weekday().to_sunday_zero_offset().into(),
        F::DayOfYear => i64::from(civil.day_of_year()) - 1,
        F::Hours => civil.hour().into(),
        F::Minutes => civil.minute().into(),
        F::Seconds => civil.second().into(),
        _ => (time.nanoseconds / 1_000_000).into(),
    })
}

/// How many units a duration has, rounded as in Go.
pub fn count(nanoseconds: i64, unit: i64) -> f64 {
    (nanoseconds / unit) as f64 + (nanoseconds % unit) as f64 / unit as f64
}
