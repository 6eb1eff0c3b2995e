//! schemars schemas, cut from the schema that a generated crate embeds.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::Value;

use crate::{DateTime, Duration, IntOrString, MicroTime, Nullable, embed};

/// Where a type's schema is, from the root schema of its kind or component.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SchemaAt {
    /// It is the root, and describes a resource.
    Resource,
    /// It is the root, and describes no resource.
    Root,
    /// It is at this JSON pointer.
    Below(&'static str),
}

/// A type's schema, with all its constraints. `root` is a JSON pointer into the `embedded` document.
pub fn json_schema(embedded: &str, root: &str, position: SchemaAt) -> Schema {
    let pointer = match position {
        SchemaAt::Resource | SchemaAt::Root => root.to_owned(),
        SchemaAt::Below(rest) => format!("{root}{rest}"),
    };
    let mut document: Value = super::parse_embedded(embedded);
    let Some(Value::Object(mut schema)) = document.pointer_mut(&pointer).map(Value::take) else {
        return schemars::json_schema!({
            "type": "object",
            "x-kubernetes-preserve-unknown-fields": true,
        });
    };
    // These belong to the field which holds the type.
    schema.remove("default");
    schema.remove("nullable");
    if position == SchemaAt::Resource {
        schema.insert("x-kubernetes-embedded-resource".to_owned(), true.into());
    }
    let mut schema = schema.into();
    embed::prepare(&mut schema);
    schema
}

macro_rules! scalar {
    ($name:ident, $schema:tt) => {
        impl JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                schemars::json_schema!($schema)
            }
        }
    };
}

scalar!(DateTime, { "type": "string", "format": "date-time" });
scalar!(MicroTime, { "type": "string", "format": "date-time" });
scalar!(Duration, { "type": "string", "format": "duration" });
scalar!(IntOrString, { "x-kubernetes-int-or-string": true });

impl<T: JsonSchema> JsonSchema for Nullable<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        Option::<T>::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Option::<T>::json_schema(generator)
    }
}
