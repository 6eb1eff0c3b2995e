//! Decodes values as the server does for built-in kinds. Go's types accept some values that the schemas
//! refuse, and refuse some that they accept.

use crdsmith_runtime::validate;
use serde_json::Value;

use crate::read::catalog::{self, Catalog};
use crate::read::json::{Data, Json};
use crate::read::schema::{Form, Schema};

/// A value that its schema allows and Go cannot read.
pub(super) struct DecodeError<'j> {
    pub field: String,
    pub value: &'j Json,
    pub requirement: &'static str,
}

/// Finds the values that Go cannot decode. Only the first few are listed, since the server stops at one.
pub(super) fn decode_errors<'j>(
    catalog: &Catalog,
    declared: &Schema,
    value: &'j Json,
) -> Vec<DecodeError<'j>> {
    const MAX_LISTED: usize = 100;
    let schema = catalog.resolved(declared);
    let is_32_bits = matches!(
        schema.form,
        Form::Integer { is_32_bits: true } | Form::IntOrString
    );
    let requirement = match &value.data {
        Data::Text(text) if is_quantity(declared) && !validate::is_quantity(text) => {
            Some("must be a quantity, such as 500m, 2G or 2Gi")
        }
        Data::Number(number) if is_32_bits && !is_quantity(declared) => {
            let is_wide = number
                .as_i64()
                .is_some_and(|number| i32::try_from(number).is_err());
            is_wide.then_some("must fit in 32 bits")
        }
        _ => None,
    };
    let field = String::new();
    let mut found = Vec::from_iter(requirement.map(|requirement| DecodeError {
        field,
        value,
        requirement,
    }));
    let mut descend = |segment: &dyn Fn() -> String, member: Option<&Schema>, inner| {
        if let Some(member) = member.filter(|_| found.len() < MAX_LISTED) {
            for mut below in decode_errors(catalog, member, inner) {
                below.field.insert_str(0, &segment());
                found.push(below);
            }
        }
    };
    for (index, item) in value.items().iter().enumerate() {
        descend(&|| format!("[{index}]"), schema.element(), item);
    }
    for (name, inner) in value.entries() {
        let member = schema.property(name).map(|property| &property.schema);
        descend(
            &|| format!(".{name:.253}"),
            member.or(schema.element()),
            inner,
        );
    }
    found
}

/// Replaces each value that Go accepts but the schema refuses with an equivalent that the schema accepts.
pub(super) fn decode(catalog: &Catalog, declared: &Schema, value: &mut Value) {
    let schema = catalog.resolved(declared);
    match (&mut *value, schema.element()) {
        (Value::Number(number), _) if is_quantity(declared) => *value = number.to_string().into(),
        (Value::String(text), _) if schema.keywords.format.as_deref() == Some("byte") => {
            text.retain(|c| !matches!(c, '\r' | '\n'));
            if text.is_empty() {
                text.push_str(PLACEHOLDER_BASE64);
            }
        }
        (Value::Array(items), Some(element)) => {
            for item in items {
                if item.is_null() {
                    *item = zero(catalog, element);
                }
                decode(catalog, element, item);
            }
        }
        (Value::Object(fields), element) => fields.retain(|name, field| {
            let property = schema.property(name);
            let Some(member) = property.map(|property| &property.schema).or(element) else {
                return true;
            };
            let is_required = property.is_some_and(|property| property.is_required);
            if field.is_null() && is_required && catalog.resolved(member).is_nil_in_go() {
                *field = zero(catalog, member);
            }
            decode(catalog, member, field);
            // Go cannot tell an empty string from none, so the server gives it the default.
            let is_enum = matches!(catalog.resolved(member).form, Form::StringEnum(_));
            !(is_enum && property.is_some() && !is_required && *field == "")
        }),
        _ => {}
    }
}

/// Replaces an empty string, which Go accepts and the format `byte` refuses.
const PLACEHOLDER_BASE64: &str = "AA==";

fn is_quantity(schema: &Schema) -> bool {
    matches!(&schema.form, Form::Reference(key) if catalog::is_quantity(key))
}

/// The zero value that Go decodes a null to.
fn zero(catalog: &Catalog, field: &Schema) -> Value {
    let target = catalog.resolved(field);
    let has_other_meaning = |schema: &Schema| schema.nullable || schema.default().is_some();
    match target.form {
        _ if has_other_meaning(field) || has_other_meaning(target) => Value::Null,
        Form::Array(_) => Value::Array(Vec::new()),
        Form::Object(_) => Value::Object(Default::default()),
        Form::String => "".into(),
        Form::Integer { .. } | Form::Number => 0.into(),
        _ => Value::Null,
    }
}
