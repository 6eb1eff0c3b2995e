//! Reads structs and resources.

use std::borrow::Cow;

use serde_json::Value;

use super::input::{Entries, Entry, Event, Insert};
use super::position_set::PositionSet;
use super::{
    Fact, FieldTable, FromInput, Input, PathSegment, Place, Presence, Read, ReadError, ReadResult,
    Write,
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
        read: &mut dyn FnMut(Input<'a>) -> ReadResult,
    ) -> Result<Differences, ReadError> {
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
    pub fn object(self, table: &FieldTable, fields: &mut [&mut dyn Read]) -> ReadResult {
        self.fill_object(table, fields, None)
    }

    /// Adds the map of a struct's other fields.
    pub fn with_rest<'r>(self, rest: &'r mut dyn Insert) -> InputWithRest<'a, 'r> {
        InputWithRest(self, rest)
    }

    #[inline]
    fn fill_object(
        self,
        table: &FieldTable,
        fields: &mut [&mut dyn Read],
        rest: Option<&mut dyn Insert>,
    ) -> ReadResult {
        match self.0 {
            Event::Map(entries) => entries.fill_struct(self.1, table, fields, rest),
            _ => Err(self.mismatch("an object")),
        }
    }
}

/// The body of [`Entries::fill_struct`].
pub(super) fn fill_struct<'a>(
    entries: &mut (impl Entries<'a> + ?Sized),
    place: &Place<'_>,
    table: &FieldTable,
    fields: &mut [&mut dyn Read],
    mut rest: Option<&mut dyn Insert>,
) -> ReadResult {
    let is_strict = place.is_strict();
    let mut seen = PositionSet::default();
    let mut expected = 0;
    let mut key = Cow::default();
    while entries.next_key(&mut key)? {
        let position = table.position(&key, expected);
        if is_strict && is_undeclared(place, table, &key, position, rest.is_some()) {
            place.note_undeclared(&key);
        }
        let (segment, target): (_, &mut dyn Read) = match (position, &mut rest) {
            (Some(position), _) => {
                if !seen.insert(position) {
                    return Err(ReadError::at(place, &key, "duplicate"));
                }
                expected = position + 1;
                (PathSegment::Field(table, position), fields[position])
            }
            (None, Some(map)) => (PathSegment::Key(&key), &mut Entry(*map, &key)),
            (None, None) if place.is_in_resource() => {
                (PathSegment::Key(&key), &mut Unknown(table.facts))
            }
            (None, None) => (PathSegment::Key(&key), &mut Skip),
        };
        entries.next_value(segment, target)?;
    }
    for (position, presence) in table.presence.iter().enumerate() {
        if !presence.may_be_absent() && !seen.contains(position) {
            handle_absence(place, table, position)?;
        }
    }
    Ok(())
}

/// An [`Input`] for a struct that keeps other fields.
pub struct InputWithRest<'a, 'r>(Input<'a>, &'r mut dyn Insert);

impl InputWithRest<'_, '_> {
    /// Reads the struct, and puts its other fields in the map.
    pub fn object(self, table: &FieldTable, fields: &mut [&mut dyn Read]) -> ReadResult {
        self.0.fill_object(table, fields, Some(self.1))
    }
}

#[cold]
fn is_undeclared(
    place: &Place<'_>,
    table: &FieldTable,
    key: &str,
    position: Option<usize>,
    has_rest: bool,
) -> bool {
    let is_elsewhere = |fact: &Fact| matches!(*fact, Fact::InOtherVersion(name) if name == key);
    if position.is_some() || table.facts.iter().any(is_elsewhere) {
        return place.has_fact(table, key, Fact::undeclared);
    }
    (!has_rest || table.has(Fact::KeepsUndeclared)) && !place.has_fact(table, key, Fact::declared)
}

#[cold]
fn handle_absence(place: &Place<'_>, table: &FieldTable, position: usize) -> ReadResult {
    let (name, presence) = (table.names[position], table.presence[position]);
    let is_required = match presence {
        Presence::Optional | Presence::Nullable | Presence::Defaulted => false,
        Presence::Required | Presence::RequiredByCrd => true,
        Presence::RequiredIfStrict => place.is_strict(),
        Presence::OptionalUnlessStated | Presence::DefaultedUnlessStated => {
            place.has_fact(table, name, Fact::required)
        }
    };
    if is_required {
        return Err(ReadError::at(place, name, "missing"));
    }
    if presence != Presence::OptionalUnlessStated {
        place
            .child(PathSegment::Field(table, position))
            .remember(None);
    }
    Ok(())
}

/// Hands a field that the struct lacks to the resource, with the struct's facts.
struct Unknown(&'static [Fact]);

impl Read for Unknown {
    fn read(&mut self, input: Input<'_>) -> ReadResult {
        let place = input.1;
        place.remember_with(Some(Value::from_input(input)?), self.0);
        Ok(())
    }
}

/// Consumes a value that nothing keeps.
struct Skip;

impl Read for Skip {
    fn read(&mut self, input: Input<'_>) -> ReadResult {
        match input.0 {
            Event::List(_) => input.items(self),
            Event::Map(_) => input.entries(self),
            _ => Ok(()),
        }
    }
}

impl Insert for Skip {
    fn insert_from(&mut self, _: &str, input: Input<'_>) -> ReadResult {
        self.read(input)
    }
}
