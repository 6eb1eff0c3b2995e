//! Decodes metadata as the server does, into its `ObjectMeta` type. The schema plays no part.

use serde_json::Value;

use crate::engine::errors::Reason;
use crate::engine::formats::time;
use crate::engine::keywords::type_name;
use crate::engine::numbers;
use crate::engine::path::Path;
use crate::engine::report::Report;

#[derive(Clone, Copy)]
enum GoType {
    Text,
    Integer,
    Boolean,
    Time,
    Any,
    List(&'static GoType),
    TextMap,
    Struct(&'static [(&'static str, GoType)]),
}

use GoType::{Any, Boolean, Integer, List, Struct, Text, TextMap, Time};

const OBJECT_META: GoType = Struct(&[
    ("name", Text),
    ("namespace", Text),
    ("labels", TextMap),
    ("annotations", TextMap),
    ("generateName", Text),
    ("selfLink", Text),
    ("uid", Text),
    ("resourceVersion", Text),
    ("generation", Integer),
    ("creationTimestamp", Time),
    ("deletionTimestamp", Time),
    ("deletionGracePeriodSeconds", Integer),
    ("ownerReferences", List(&OWNER_REFERENCE)),
    ("finalizers", List(&Text)),
    ("managedFields", List(&MANAGED_FIELDS_ENTRY)),
]);

const OWNER_REFERENCE: GoType = Struct(&[
    ("apiVersion", Text),
    ("kind", Text),
    ("name", Text),
    ("uid", Text),
    ("controller", Boolean),
    ("blockOwnerDeletion", Boolean),
]);

const MANAGED_FIELDS_ENTRY: GoType = Struct(&[
    ("manager", Text),
    ("operation", Text),
    ("apiVersion", Text),
    ("time", Time),
    ("fieldsType", Text),
    ("fieldsV1", Any),
    ("subresource", Text),
]);

/// Removes empty and unknown fields. The latter are noted in `unknown`, and values of the wrong type in `report`.
pub fn decode(metadata: &mut Value, path: &Path, report: &mut Report, unknown: &mut Report) {
    read(OBJECT_META, metadata, path, report, unknown);
    if let Value::Object(fields) = metadata {
        fields.retain(|name, field| match field {
            Value::String(text) => !text.is_empty(),
            Value::Array(items) => !items.is_empty(),
            Value::Object(entries) => !entries.is_empty(),
            _ => name != "generation" || *field != 0,
        });
    }
}

fn read(
    go_type: GoType,
    value: &mut Value,
    path: &Path,
    report: &mut Report,
    unknown: &mut Report,
) {
    match (go_type, &mut *value) {
        (Text, Value::Null) => *value = "".into(),
        (Struct(_), Value::Null) => *value = Value::Object(Default::default()),
        (Any, _) | (Text, Value::String(_)) | (Boolean, Value::Bool(_)) => {}
        (Integer, Value::Number(number)) if numbers::stored_integer(number).is_some() => {
            *value = numbers::stored_integer(number).into();
        }
        (Time, Value::String(text)) if time::is_date_time(text) => {}
        (List(go_type), Value::Array(items)) => {
            items.iter_mut().enumerate().for_each(|(index, item)| {
                read(*go_type, item, &path.index(index), report, unknown)
            });
        }
        (TextMap, Value::Object(entries)) => {
            entries
                .iter_mut()
                .for_each(|(key, entry)| read(Text, entry, &path.key(key), report, unknown));
        }
        (Struct(known), Value::Object(fields)) => fields.retain(|name, field| {
            match known.iter().find(|(known, _)| known == name) {
                Some(_) if field.is_null() => return false,
                Some((_, go_type)) => read(*go_type, field, &path.field(name), report, unknown),
                None => {
                    unknown.add(&path.field(name), Reason::UnknownField, "");
                    return false;
                }
            }
            true
        }),
        _ => {
            report.reject(
                path,
                Reason::TypeInvalid,
                value,
                format_args!(
                    "must be {}, not {}",
                    go_type.description(),
                    type_name(value)
                ),
            );
        }
    }
}

impl GoType {
    fn description(self) -> &'static str {
        match self {
            Text => "of type string",
            Integer => "of type integer",
            Boolean => "of type boolean",
            Time => "a time in RFC 3339",
            List(_) => "of type array",
            Any | TextMap | Struct(_) => "of type object",
        }
    }
}
