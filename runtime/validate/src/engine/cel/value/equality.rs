//! Equality and order.

use std::cmp::Ordering;

use serde_json::Value as Json;

use super::{Fields, Text, Value};
use crate::engine::cel::error::EvalError;
use crate::engine::cel::meter::Meter;
use crate::engine::schema::UNDECLARED;

impl<'a> Value<'a> {
    /// A standard CEL value is unequal to a value of another type. With the types that Kubernetes adds, that
    /// comparison is an error.
    pub fn equals(&self, other: &Self, meter: &mut Meter) -> Result<bool, EvalError> {
        meter.add_steps(1)?;
        meter.scan(self.byte_size())?;
        Ok(match (self, other) {
            (Self::Null, Self::Null) | (Self::Optional(None), Self::Optional(None)) => true,
            (Self::Null, _) | (_, Self::Null) => false,
            (Self::Optional(Some(a)), Self::Optional(Some(b))) => a.equals(b, meter)?,
            (Self::List(a), Self::List(b)) => a.equals(b, meter)?,
            (Self::Fields(a), Self::Fields(_) | Self::Map(_)) => a.equals(other, meter)?,
            (Self::Map(_), Self::Fields(_) | Self::Map(_)) => self.equals_map(other, meter)?,
            (Self::Type(a), Self::Type(b)) => a == b,
            (Self::Quantity(a), Self::Quantity(b)) => a.equals(b)?,
            (Self::Semver(a), Self::Semver(b)) => a.cmp_precedence(b).is_eq(),
            (Self::Ip(a), Self::Ip(b)) => a == b,
            (Self::Cidr(a), Self::Cidr(b)) => a == b,
            (Self::Url(a), Self::Url(b)) => a == b,
            (Self::Format(a), Self::Format(b)) => a.name == b.name,
            (
                Self::Fields(_)
                | Self::List(super::List::Stored(..))
                | Self::Quantity(_)
                | Self::Semver(_)
                | Self::Ip(_)
                | Self::Cidr(_)
                | Self::Url(_)
                | Self::Format(_),
                _,
            ) => return Err(EvalError::no_overload()),
            _ => self.order(other) == Some(Ordering::Equal),
        })
    }

    /// `None` for NaN, and for types that have no order together.
    pub fn order(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => Some(a.cmp(b)),
            (Self::String(a), Self::String(b)) => Some(a.cmp(b)),
            (Self::Bytes(a), Self::Bytes(b)) => Some(a.cmp(b)),
            (Self::Duration(a), Self::Duration(b)) => Some(a.cmp(b)),
            (Self::Timestamp(a), Self::Timestamp(b)) => Some(a.instant().cmp(&b.instant())),
            // An integer is rounded to a double first.
            (Self::Double(_), _) | (_, Self::Double(_)) => {
                self.as_double()?.partial_cmp(&other.as_double()?)
            }
            _ => Some(self.whole()?.cmp(&other.whole()?)),
        }
    }

    pub fn as_double(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Uint(number) => Some(number as f64),
            Self::Double(number) => Some(number),
            _ => None,
        }
    }

    fn equals_map(&self, other: &Self, meter: &mut Meter) -> Result<bool, EvalError> {
        if self.size() != other.size() {
            return Ok(false);
        }
        for (key, ours) in self.entries()? {
            let Some(theirs) = other.get(&key, meter)? else {
                return Ok(false);
            };
            if !(ours?.equals(&theirs, meter)).or_else(|error| error.recover_as(true))? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl<'a> Fields<'a> {
    fn equals(self, other: &Value<'a>, meter: &mut Meter) -> Result<bool, EvalError> {
        if Some(self.json.len()) != other.size() {
            return Ok(false);
        }
        for (name, json) in self.json {
            meter.add_steps(1)?;
            let is_equal = match (self.node_of(name), other) {
                (Some(_), _) => {
                    let key = Value::String(Text::Borrowed(name));
                    match (self.get(name).transpose()?, other.get(&key, meter)?) {
                        (Some(ours), Some(theirs)) => ours.equals(&theirs, meter)?,
                        (ours, theirs) => ours.is_some() == theirs.is_some(),
                    }
                }
                // A hidden field counts only if both sides have it.
                (None, Value::Fields(other)) => match other.json.get(name) {
                    Some(theirs) => is_same_json(json, theirs, meter)?,
                    None => true,
                },
                (None, _) => return Err(EvalError::no_overload()),
            };
            if !is_equal {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn is_same_json(a: &Json, b: &Json, meter: &mut Meter) -> Result<bool, EvalError> {
    let (a, b) = (Value::read(a, &UNDECLARED)?, Value::read(b, &UNDECLARED)?);
    a.equals(&b, meter).or_else(|error| error.recover_as(false))
}
