//! What generated code calls. A crate is generated for one release of the runtime, so all of this may change with the next.
//!
//! A generated type passes its fields to the runtime as trait objects, and the logic here is compiled once,
//! whatever the number of types. Only `de` and `ser` are instantiated for each serde format.

mod adapters;
mod arbitrary_precision;
mod de;
mod debug;
mod document;
mod draft;
mod equal;
#[cfg(feature = "patch")]
mod extractor;
mod field_table;
mod input;
mod json;
#[cfg(feature = "schemars")]
mod json_schema;
mod macros;
mod object;
mod output;
mod place;
mod position_set;
pub mod prebuilt;
mod read;
mod remote;
mod remote_by_serde;
#[cfg(feature = "jiff")]
mod scalars;
mod ser;
mod unions;
mod write;

pub use adapters::{BySerde, Constant, NullableBySerde};
pub use de::{deserialize, deserialize_with};
pub use debug::debug;
pub use document::{Document, parse_default, parse_embedded};
pub use draft::{Draft, Scope, keep_entries};
pub use equal::equal;
#[cfg(feature = "patch")]
pub use extractor::Extractor;
pub use field_table::{Fact, FieldTable, Presence};
pub use input::{FromInput, Input, ReadError, ReadResult};
#[cfg(feature = "schemars")]
pub use json_schema::{SchemaAt, json_schema};
pub use object::Differences;
pub use output::Output;
pub use read::Read;
pub use remote::{Remote, RemoteNode, twin_of};
pub use ser::serialize;
pub use unions::{Unions, only_member, parse_tag, spells};
pub use write::Write;

pub(crate) use de::fill;
pub(crate) use input::Capture;
pub(crate) use output::has_fact;
pub(crate) use place::{Notes, PathSegment, Place};
pub(crate) use ser::to_json;

/// A generated struct or enum.
pub trait Node {
    /// The wire names of a struct's fields, in the order in which it passes them.
    const FIELDS: FieldTable = FieldTable::EMPTY;

    /// Writes the value to `out`.
    fn write(&self, out: Output<'_>);

    /// Fills a default value from `input`.
    fn read(&mut self, input: Input<'_>) -> ReadResult;
}

/// A recursive schema needs a box, and `compact` asks for many.
impl<T: Node> Node for Box<T> {
    fn write(&self, out: Output<'_>) {
        T::write(self, out);
    }

    fn read(&mut self, input: Input<'_>) -> ReadResult {
        T::read(self, input)
    }
}
