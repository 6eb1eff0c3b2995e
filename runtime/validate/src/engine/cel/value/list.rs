//! Lists, whose `==` and `+` depend on `x-kubernetes-list-type`.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value as Json;

use super::{EvalResult, Key, Value};
use crate::engine::cel::error::EvalError;
use crate::engine::cel::meter::Meter;
use crate::engine::schema::{ListType, Node, UNDECLARED};
use crate::syntax::cel;

#[derive(Clone)]
pub enum List<'a> {
    /// A list in the document, with its own schema.
    Stored(&'a [Json], &'a Node),
    Owned(Rc<[Value<'a>]>, &'a ListType),
}

/// The key of an item of a set or a list-map.
type Identity<'a> = Vec<Option<Key<'a>>>;

impl<'a> List<'a> {
    pub fn len(&self) -> usize {
        match self {
            Self::Stored(items, _) => items.len(),
            Self::Owned(items, _) => items.len(),
        }
    }

    pub fn get(&self, index: usize) -> Option<EvalResult<'a>> {
        Some(match self {
            Self::Stored(items, node) => {
                let item_node = node.items.as_deref().unwrap_or(&UNDECLARED);
                Value::read(items.get(index)?, item_node)
            }
            Self::Owned(items, _) => Ok(items.get(index)?.clone()),
        })
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = EvalResult<'a>> {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    fn list_type(&self) -> &'a ListType {
        match self {
            Self::Stored(_, node) => &node.list_type,
            Self::Owned(_, list_type) => list_type,
        }
    }

    /// The order of the operands matters, because `==` ignores the order of items only if the set is on its left.
    pub fn contains(&self, wanted: &Value<'a>, meter: &mut Meter) -> Result<bool, EvalError> {
        let mut result = Ok(false);
        for item in self.iter() {
            let is_equal = match self {
                Self::Stored(..) => item.and_then(|item| item.equals(wanted, meter)),
                Self::Owned(..) => {
                    (wanted.equals(&item?, meter)).or_else(|error| error.recover_as(false))
                }
            };
            match is_equal {
                Ok(true) => return Ok(true),
                Ok(false) => {}
                Err(error) => result = meter.add_steps(1).map(|()| Err(error))?,
            }
        }
        result
    }

    pub(super) fn equals(&self, other: &Self, meter: &mut Meter) -> Result<bool, EvalError> {
        if self.len() != other.len() {
            return Ok(false);
        }
        let (list_type, positions) = (self.list_type(), self.positions(meter)?);
        for (index, theirs) in other.iter().enumerate() {
            let theirs = theirs?;
            let position = match list_type {
                ListType::Atomic => Some(&index),
                _ => positions.get(&identity(list_type, &theirs, meter)?),
            };
            let is_equal = match position.and_then(|position| self.get(*position)) {
                Some(ours) => ours?.equals(&theirs, meter),
                None => Ok(false),
            };
            let ignores_errors = matches!(self, Self::Owned(..));
            if !is_equal.or_else(|error| {
                if ignores_errors {
                    error.recover_as(true)
                } else {
                    Err(error)
                }
            })? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Adding to a set is a union, and adding to a list-map replaces the items whose keys it has already.
    pub fn concatenate(&self, other: &Self, meter: &mut Meter) -> EvalResult<'a> {
        if matches!(self, Self::Owned(items, ListType::Atomic) if items.is_empty()) {
            return Ok(Value::List(other.clone()));
        }
        let (list_type, mut positions) = (self.list_type(), self.positions(meter)?);
        meter.allocate((self.len() + other.len()) * size_of::<Value>())?;
        let mut items = self.iter().collect::<Result<Vec<_>, _>>()?;
        for item in other.iter() {
            let item = item?;
            if let (Self::Stored(..), Value::Duration(_) | Value::Timestamp(_) | Value::Bytes(_)) =
                (self, &item)
            {
                // The server can count the result, but fails on reading the added items.
                return Err(EvalError::unsupported(
                    "adding to a list of formatted strings",
                ));
            }
            let taken = match list_type {
                ListType::Atomic => None,
                ListType::Set => {
                    let identity = identity(list_type, &item, meter)?;
                    Some(*positions.entry(identity).or_insert(items.len()))
                }
                ListType::Map(_) => positions.get(&identity(list_type, &item, meter)?).copied(),
            };
            match taken.and_then(|position| items.get_mut(position)) {
                Some(slot) => *slot = item,
                None => items.push(item),
            }
        }
        Ok(Value::List(Self::Owned(items.into(), list_type)))
    }

    /// Empty for an atomic list. The server indexes the JSON, where a double may be an integer and a date a string.
    fn positions(&self, meter: &mut Meter) -> Result<BTreeMap<Identity<'a>, usize>, EvalError> {
        let (list_type, mut positions) = (self.list_type(), BTreeMap::new());
        let plain = match self {
            _ if *list_type == ListType::Atomic => return Ok(positions),
            Self::Stored(items, _) => Self::Stored(items, &UNDECLARED),
            Self::Owned(..) => self.clone(),
        };
        for (index, item) in plain.iter().enumerate() {
            positions.insert(identity(list_type, &item?, meter)?, index);
        }
        Ok(positions)
    }
}

fn identity<'a>(
    list_type: &ListType,
    item: &Value<'a>,
    meter: &mut Meter,
) -> Result<Identity<'a>, EvalError> {
    let mut key = |value: &Value<'a>| {
        meter.add_steps(8)?;
        meter.scan(value.byte_size())?;
        match value {
            Value::List(_) | Value::Fields(_) | Value::Map(_) | Value::Bytes(_) => {
                Err(EvalError::failed(
                    "the server cannot compare or join sets of lists, objects or bytes",
                ))
            }
            _ => Ok(value.to_key().ok()),
        }
    };
    match (list_type, item) {
        (ListType::Map(names), Value::Fields(fields)) => {
            // The server looks a key up by its escaped name, and so misses one such as `namespace`.
            let part = |name: &String| match fields.json.get(&cel::escape(name)) {
                Some(json) => key(&Value::read(json, &UNDECLARED)?),
                None => Ok(None),
            };
            names.iter().map(part).collect()
        }
        _ => Ok(vec![key(item)?]),
    }
}
