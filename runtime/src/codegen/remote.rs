//! Reads and writes another crate's types in the same way as generated ones, as serde's `remote` does.
//!
//! Neither k8s-openapi's types nor these traits belong to a generated crate, so it names a marker
//! type of its own in each impl.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use super::input::Insert;
use super::output::{List, Map, View};
use super::{FieldTable, Input, Output, Read, ReadResult, Write};
use crate::Nullable;

/// What [`Node`](super::Node) is for a generated type. `M` is the marker.
pub trait RemoteNode<M>: Sized {
    /// The wire names of a struct's fields, in the order in which it passes them.
    const FIELDS: FieldTable = FieldTable::EMPTY;

    /// Whether null is one of the type's values.
    const HOLDS_NULL: bool = false;

    /// The value that reading starts from. A type that holds a time has no `Default`.
    fn empty() -> Self;

    /// Writes the value to `out`.
    fn write(&self, out: Output<'_>);

    /// Fills an empty value from `input`.
    fn read(&mut self, input: Input<'_>) -> ReadResult;
}

/// The adapter for a field whose type is a [`RemoteNode`]. It holds the marker and a reference to the field.
pub struct Remote<M, R>(pub M, pub R);

impl<M, T: RemoteNode<M>> Write for Remote<M, &T> {
    fn write(&self, out: Output<'_>) {
        self.1.write(out);
    }
}

impl<M, T: RemoteNode<M>> Read for Remote<M, &mut T> {
    fn read(&mut self, input: Input<'_>) -> ReadResult {
        self.1.read(input)
    }
}

impl<M: Default, T: RemoteNode<M>> Map for Remote<M, &BTreeMap<String, T>> {
    fn for_each(&self, visit: &mut dyn FnMut(&str, &dyn Write)) {
        for (key, value) in self.1 {
            visit(key, &Remote(M::default(), value));
        }
    }
}

impl<M, T: RemoteNode<M>> Insert for Remote<M, &mut BTreeMap<String, T>> {
    fn insert_from(&mut self, key: &str, input: Input<'_>) -> ReadResult {
        if input.is_null() && !T::HOLDS_NULL {
            input.remember();
            return Ok(());
        }
        let mut value = T::empty();
        value.read(input)?;
        self.1.insert(key.to_owned(), value);
        Ok(())
    }
}

impl<M, T: RemoteNode<M>> RemoteNode<M> for Option<T> {
    const HOLDS_NULL: bool = true;

    fn empty() -> Self {
        None
    }

    fn write(&self, out: Output<'_>) {
        if let Some(value) = self {
            value.write(out);
        }
    }

    fn read(&mut self, input: Input<'_>) -> ReadResult {
        if !input.is_unset() {
            *self = Some(T::empty());
        }
        match self {
            Some(value) => value.read(input),
            None => Ok(()),
        }
    }
}

impl<M, T: RemoteNode<M>> RemoteNode<M> for Nullable<T> {
    fn empty() -> Self {
        Self::Absent
    }

    fn write(&self, out: Output<'_>) {
        match self {
            Self::Absent => {}
            Self::Null => out.0.put(&View::Null),
            Self::Value(value) => value.write(out),
        }
    }

    fn read(&mut self, input: Input<'_>) -> ReadResult {
        if input.is_null() {
            *self = Self::Null;
            return Ok(());
        }
        self.get_or_insert_with(T::empty).read(input)
    }
}

impl<M, T: RemoteNode<M>> RemoteNode<M> for Box<T> {
    fn empty() -> Self {
        Self::new(T::empty())
    }

    fn write(&self, out: Output<'_>) {
        T::write(self, out);
    }

    fn read(&mut self, input: Input<'_>) -> ReadResult {
        T::read(self, input)
    }
}

impl<M, T: RemoteNode<M>> RemoteNode<M> for Vec<T> {
    fn empty() -> Self {
        Self::new()
    }

    fn write(&self, out: Output<'_>) {
        out.list(self.len(), &Items(PhantomData::<M>, self));
    }

    fn read(&mut self, input: Input<'_>) -> ReadResult {
        *self = Self::with_capacity(1);
        let outcome = input.items(&mut Items(PhantomData::<M>, &mut *self));
        self.shrink_to_fit();
        outcome
    }
}

/// The adapter for the items of a list.
struct Items<M, R>(PhantomData<M>, R);

impl<M, T: RemoteNode<M>> List for Items<M, &Vec<T>> {
    fn write_item(&self, index: usize, out: Output<'_>) {
        self.1.as_slice()[index].write(out);
    }
}

impl<M, T: RemoteNode<M>> Read for Items<M, &mut Vec<T>> {
    fn read(&mut self, input: Input<'_>) -> ReadResult {
        let mut item = T::empty();
        let outcome = item.read(input);
        self.1.push(item);
        outcome
    }
}

impl<M: Default, T: RemoteNode<M>> RemoteNode<M> for BTreeMap<String, T> {
    fn empty() -> Self {
        Self::new()
    }

    fn write(&self, out: Output<'_>) {
        out.0
            .put(&View::Map(self.len(), &Remote(M::default(), self)));
    }

    fn read(&mut self, input: Input<'_>) -> ReadResult {
        input.entries(&mut Remote(M::default(), self))
    }
}

/// The apply twin of one of k8s-openapi's structs, which has each of its fields.
///
/// # Panics
///
/// If the struct holds an infinite number or NaN, which JSON lacks.
pub fn twin_of<T: Read + Default>(full: &dyn Write) -> T {
    let twin = super::to_json(full).and_then(super::deserialize);
    twin.unwrap_or_else(|error| panic!("the value has no apply twin: {error}"))
}
