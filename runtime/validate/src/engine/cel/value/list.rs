//! Lists, with what `x-kubernetes-list-type` does to `==` and `+`.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value as Json;

use super::{Key, Outcome, Value};
use crate::engine::cel::fault::Fault;
use crate::engine::cel::meter::Meter;
use crate::engine::schema::{ListType, Node, UNDECLARED};
use crate::syntax::cel;

#[derive(Clone)]
pub enum List<'a> {
    /// A list in the document, with its own schema.
    Stored(&'a [Json], &'a Node),
    Made(Rc<[Value<'a>]>, &'a ListType),
}

/// What tells an item of a set or a list-map from the others.
type Identity<'a> = Vec<Option<Key<'a>>>;

impl<'a> List<'a> {
    pub fn len(&self) -> usize {
        match self {
            Self::Stored(items, _) => items.len(),
            Self::Made(items, _) => items.len(),
        }
    }

    pub fn get(&self, index: usize) -> Option<Outcome<'a>> {
        Some(match self {
            Self::Stored(items, node) => {
                let item_node = node.items.as_deref().unwrap_or(&UNDECLARED);
                Value::read(items.get(index)?, item_node)
            }
            Self::Made(items, _) => Ok(items.get(index)?.clone()),
        })
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Outcome<'a>> {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    fn list_type(&self) -> &'a ListType {
        match self {
            Self::Stored(_, node) => &node.list_type,
            Self::Made(_, list_type) => list_type,
        }
    }

    /// Which side is asked matters, since a set equals its reordering but not the other way round.
    pub fn contains(&self, wanted: &Value<'a>, meter: &mut Meter) -> Result<bool, Fault> {
        let mut result = Ok(false);
        for item in self.iter() {
            let is_equal = match self {
                Self::Stored(..) => item.and_then(|item| item.equals(wanted, meter)),
                Self::Made(..) => (wanted.equals(&item?, meter)).or_else(|one| one.forgive(false)),
            };
            match is_equal {
                Ok(true) => return Ok(true),
                Ok(false) => {}
                Err(fault) => result = meter.work(1).map(|()| Err(fault))?,
            }
        }
        result
    }

    pub(super) fn equals(&self, other: &Self, meter: &mut Meter) -> Result<bool, Fault> {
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
            let forgives = matches!(self, Self::Made(..));
            if !is_equal.or_else(|fault| {
                if forgives {
                    fault.forgive(true)
                } else {
                    Err(fault)
                }
            })? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Adding to a set is a union, and adding to a list-map replaces the items whose keys it has already.
    pub fn concatenate(&self, other: &Self, meter: &mut Meter) -> Outcome<'a> {
        if matches!(self, Self::Made(items, ListType::Atomic) if items.is_empty()) {
            return Ok(Value::List(other.clone()));
        }
        let (list_type, mut positions) = (self.list_type(), self.positions(meter)?);
        meter.hold((self.len() + other.len()) * size_of::<Value>())?;
        let mut items = self.iter().collect::<Result<Vec<_>, _>>()?;
        for item in other.iter() {
            let item = item?;
            if let (Self::Stored(..), Value::Duration(_) | Value::Timestamp(_) | Value::Bytes(_)) =
                (self, &item)
            {
                // The server can count the result, but fails on reading the added items.
                return Err(Fault::unsupported("adding to a list of formatted strings"));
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
        Ok(Value::List(Self::Made(items.into(), list_type)))
    }

    /// Empty for an atomic list. The server indexes the JSON, where a double may be an integer and a date a string.
    fn positions(&self, meter: &mut Meter) -> Result<BTreeMap<Identity<'a>, usize>, Fault> {
        let (list_type, mut positions) = (self.list_type(), BTreeMap::new());
        let plain = match self {
            _ if *list_type == ListType::Atomic => return Ok(positions),
            Self::Stored(items, _) => Self::Stored(items, &UNDECLARED),
            Self::Made(..) => self.clone(),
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
) -> Result<Identity<'a>, Fault> {
    let mut key = |value: &Value<'a>| {
        meter.work(8)?;
        meter.scan(value.bulk())?;
        match value {
            Value::List(_) | Value::Fields(_) | Value::Map(_) | Value::Bytes(_) => Err(
                Fault::failed("the server cannot compare or join sets of lists, objects or bytes"),
            ),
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
