//! Reads values as a server with Go types does, which takes both more and less than its schemas say.

use crdsmith_runtime::validate;
use serde_json::Value;

use crate::read::catalog::{self, Catalog};
use crate::read::json::{Data, Json};
use crate::read::schema::{Form, Schema};

/// A value that its schema allows and Go cannot read.
pub(super) struct Unreadable<'j> {
    pub field: String,
    pub value: &'j Json,
    pub demand: &'static str,
}

/// The first few, since the server stops at one.
pub(super) fn unreadable<'j>(
    catalog: &Catalog,
    declared: &Schema,
    value: &'j Json,
) -> Vec<Unreadable<'j>> {
    const MAX_LISTED: usize = 100;
    let schema = catalog.resolved(declared);
    let is_32_bits = matches!(
        schema.form,
        Form::Integer { is_32_bits: true } | Form::IntOrString
    );
    let demand = match &value.data {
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
    let mut found = Vec::from_iter(demand.map(|demand| Unreadable {
        field,
        value,
        demand,
    }));
    let mut descend = |step: &dyn Fn() -> String, member: Option<&Schema>, inner| {
        if let Some(member) = member.filter(|_| found.len() < MAX_LISTED) {
            for mut below in unreadable(catalog, member, inner) {
                below.field.insert_str(0, &step());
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

/// Rewrites each value that Go reads and the schema does not allow, as one that the schema does.
pub(super) fn decode(catalog: &Catalog, declared: &Schema, value: &mut Value) {
    let schema = catalog.resolved(declared);
    match (&mut *value, schema.element()) {
        (Value::Number(number), _) if is_quantity(declared) => *value = number.to_string().into(),
        (Value::String(text), _) if schema.keywords.format.as_deref() == Some("byte") => {
            text.retain(|c| !matches!(c, '\r' | '\n'));
            if text.is_empty() {
                text.push_str(SOME_BYTES);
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
            let Some(member) = property.map(|one| &one.schema).or(element) else {
                return true;
            };
            let is_required = property.is_some_and(|one| one.is_required);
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

/// Stands for none, which the format `byte` refuses.
const SOME_BYTES: &str = "AA==";

fn is_quantity(schema: &Schema) -> bool {
    matches!(&schema.form, Form::Reference(key) if catalog::is_quantity(key))
}

/// What Go reads null as.
fn zero(catalog: &Catalog, field: &Schema) -> Value {
    let target = catalog.resolved(field);
    let has_other_meaning = |one: &Schema| one.nullable || one.default().is_some();
    match target.form {
        _ if has_other_meaning(field) || has_other_meaning(target) => Value::Null,
        Form::Array(_) => Value::Array(Vec::new()),
        Form::Object(_) => Value::Object(Default::default()),
        Form::String => "".into(),
        Form::Integer { .. } | Form::Number => 0.into(),
        _ => Value::Null,
    }
}
