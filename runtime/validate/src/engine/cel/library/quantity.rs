//! Functions on resource quantities.

use super::Function as F;
use crate::engine::cel::error::EvalError;
use crate::engine::cel::meter::Meter;
use crate::engine::cel::types::Quantity;
use crate::engine::cel::value::{EvalResult, Value};
use crate::syntax::quantity::Parts;

pub fn call<'a>(function: F, arguments: &[Value<'a>], meter: &mut Meter) -> EvalResult<'a> {
    use Value::{Bool, Int, String};
    let made = match (function, arguments) {
        (F::IsQuantity, [String(text)]) => return Ok(Bool(Parts::parse(text).is_some())),
        (F::Quantity, [String(text)]) => Quantity::parse(text)?,
        (F::Add | F::Sub, [Value::Quantity(first), second]) => {
            let second = match second {
                Value::Quantity(quantity) => (**quantity).clone(),
                Int(number) => Quantity::from(*number),
                _ => return Err(EvalError::no_overload()),
            };
            if function == F::Sub {
                first.minus(&second)?
            } else {
                first.plus(&second)
            }
        }
        (_, [Value::Quantity(quantity)]) => return inspect(function, quantity),
        _ => return Err(EvalError::no_overload()),
    };
    meter.allocate(size_of::<Quantity>() + made.byte_size())?;
    Ok(Value::Quantity(made.into()))
}

fn inspect<'a>(function: F, quantity: &Quantity) -> EvalResult<'a> {
    Ok(match function {
        F::IsInteger => Value::Bool(quantity.to_integer().is_some()),
        F::AsInteger => Value::Int(
            (quantity.to_integer())
                .ok_or_else(|| EvalError::failed("the quantity is no integer"))?,
        ),
        F::AsApproximateFloat => Value::Double(quantity.to_double()),
        F::Sign => Value::Int(quantity.sign() as i64),
        _ => return Err(EvalError::no_overload()),
    })
}
