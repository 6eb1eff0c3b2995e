//! Reads structs and resources.

use std::borrow::Cow;

use serde_json::Value;

use super::input::{Entry, Event, Insert};
use super::shape::Seen;
use super::{
    Fact, FromInput, IfAbsent, Input, Outcome, Place, Read, Rejection, Shape, Step, Write,
};
use crate::remembered::{Difference, Remembered};

/// The places where a resource's typed value may say less than its document.
pub struct Differences(Vec<Difference>);

impl Differences {
    /// Keeps those where the resource, which has just been read, would write something else.
    #[inline]
    pub fn against(self, resource: &dyn Write) -> Remembered {
        if self.0.is_empty() {
            return Remembered::default();
        }
        Remembered::new(&self.0, resource)
    }
}

impl<'a> Input<'a> {
    /// Reads a resource by calling `read`, and gives what the resource has to remember.
    pub fn resource(
        self,
        read: &mut dyn FnMut(Input<'a>) -> Outcome,
    ) -> Result<Differences, Rejection> {
        let place = self.1;
        let Some(notes) = place.notes() else {
            return read(self).map(|()| Differences(Vec::new()));
        };
        let (open, first) = (notes.open_resources.get(), notes.differences.borrow().len());
        notes.open_resources.set(open + 1);
        read(self)?;
        notes.open_resources.set(open);
        let mut own = Vec::from_iter(notes.differences.borrow_mut().drain(first..));
        for difference in &mut own {
            difference.path.drain(..place.depth());
        }
        Ok(Differences(own))
    }

    /// Reads a struct that has no place for other fields.
    pub fn object(self, shape: &Shape, fields: &mut [&mut dyn Read]) -> Outcome {
        self.fill_object(shape, fields, None)
    }

    /// Reads a struct that keeps other fields in `rest`.
    pub fn open_object(
        self,
        shape: &Shape,
        fields: &mut [&mut dyn Read],
        rest: &mut dyn Insert,
    ) -> Outcome {
        self.fill_object(shape, fields, Some(rest))
    }

    fn fill_object(
        self,
        shape: &Shape,
        fields: &mut [&mut dyn Read],
        mut rest: Option<&mut dyn Insert>,
    ) -> Outcome {
        let Input(Event::Map(entries), place) = self else {
            return Err(self.mismatch("an object"));
        };
        let is_strict = place.is_strict();
        let mut seen = Seen::default();
        let mut expected = 0;
        let mut key = Cow::default();
        while entries.next_key(&mut key)? {
            let position = shape.position(&key, expected);
            if is_strict && is_undeclared(place, shape, &key, position, rest.is_some()) {
                place.note_undeclared(&key);
            }
            match (position, &mut rest) {
                (Some(position), _) => {
                    if !seen.insert(position) {
                        return Err(Rejection::at(place, &key, "duplicate"));
                    }
                    expected = position + 1;
                    entries.next_value(Step::Field(shape, position), fields[position])?;
                }
                (None, Some(map)) => entries.next_value(Step::Key(&key), &mut Entry(*map, &key))?,
                (None, None) if place.is_in_resource() => {
                    entries.next_value(Step::Key(&key), &mut Unknown)?;
                }
                (None, None) => entries.next_value(Step::Key(&key), &mut Skip)?,
            }
        }
        if let Some(&at) = shape.required.iter().find(|&&at| !seen.contains(at)) {
            return Err(Rejection::at(place, shape.names[at], "missing"));
        }
        let mut absent = shape.if_absent.iter().filter(|(at, _)| !seen.contains(*at));
        absent.try_for_each(|&(position, rule)| handle_absence(place, shape, position, rule))
    }
}

#[cold]
fn is_undeclared(
    place: &Place<'_>,
    shape: &Shape,
    key: &str,
    position: Option<usize>,
    has_rest: bool,
) -> bool {
    let is_elsewhere = |fact: &Fact| matches!(*fact, Fact::InOtherVersion(name) if name == key);
    if position.is_some() || shape.facts.iter().any(is_elsewhere) {
        return place.has_fact(shape, key, Fact::undeclared);
    }
    !has_rest || shape.has(Fact::KeepsUndeclared)
}

#[cold]
fn handle_absence(place: &Place<'_>, shape: &Shape, position: usize, rule: IfAbsent) -> Outcome {
    let name = shape.names[position];
    match rule {
        IfAbsent::Remember => place.child(Step::Field(shape, position)).remember(None),
        IfAbsent::FailWhereRequired if !place.has_fact(shape, name, Fact::required) => {}
        IfAbsent::FailIfStrict if !place.is_strict() => {}
        IfAbsent::Fail | IfAbsent::FailWhereRequired | IfAbsent::FailIfStrict => {
            return Err(Rejection::at(place, name, "missing"));
        }
    }
    Ok(())
}

/// Hands a field that the struct lacks to the resource.
struct Unknown;

impl Read for Unknown {
    fn read(&mut self, input: Input<'_>) -> Outcome {
        let place = input.1;
        place.remember(Some(Value::from_input(input)?));
        Ok(())
    }
}

/// Consumes a value that nothing keeps.
struct Skip;

impl Read for Skip {
    fn read(&mut self, input: Input<'_>) -> Outcome {
        match input.0 {
            Event::List(_) => input.items(self),
            Event::Map(_) => input.entries(self),
            _ => Ok(()),
        }
    }
}

impl Insert for Skip {
    fn insert_from(&mut self, _: &str, input: Input<'_>) -> Outcome {
        self.read(input)
    }
}
