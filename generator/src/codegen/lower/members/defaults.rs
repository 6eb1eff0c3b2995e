//! Chooses the getters that fall back on a schema's default.

use serde_json::Value;

use crate::codegen::model::{
    Body, BuiltIn, DefaultValue, Fallback, Field, Method, Model, Presence, Struct, Type, TypeId,
};
use crate::codegen::naming::MethodNames;
use crate::read::json::Json;

pub(super) fn of(
    model: &Model,
    id: TypeId,
    object: &Struct,
    names: &mut MethodNames,
) -> Vec<Method<Fallback>> {
    let method = |(position, field): (usize, &Field)| {
        let current = field.schema_default.as_ref().map(Json::to_value);
        let is_deprecated = current.is_none();
        let default = current.or_else(|| kept(model, id, field));
        let default = default.filter(|_| field.may_be_unset())?;
        Some(Method {
            action: Fallback {
                value: value(model, field.ty.unboxed(), &default)?,
                json: default.to_string().into(),
                is_deprecated,
            },
            name: names.or_default(&field.name),
            field: position,
        })
    };
    object
        .fields
        .iter()
        .enumerate()
        .filter_map(method)
        .collect()
}

/// The default that the field had in an earlier release.
fn kept(model: &Model, id: TypeId, field: &Field) -> Option<Value> {
    let full = model.full_type(id);
    let mut places = model.places(full).iter().copied().chain([full]);
    let json = places.find_map(|place| {
        let kept = &model.modules[place.module].kept;
        kept.at_field(&model[place].path, &field.wire)
            .default_json()
    });
    serde_json::from_str(json?).ok()
}

/// None if the type cannot hold the default, which makes a CRD one that the server refuses.
fn value(model: &Model, ty: &Type, default: &Value) -> Option<DefaultValue> {
    Some(match (fit(model, ty, default), ty, default) {
        (Fit::No, ..) => return None,
        (Fit::Unknown, ..) => DefaultValue::UncheckedJson,
        (_, Type::Bool, Value::Bool(flag)) => DefaultValue::Bool(*flag),
        (_, Type::I32 | Type::I64, _) => DefaultValue::Integer(integer(default)?),
        (_, Type::F64, Value::Number(number)) => DefaultValue::Float(number.as_f64()?),
        (_, Type::String, Value::String(text)) => DefaultValue::Text(text.as_str().into()),
        (_, Type::Named(id), Value::String(text)) => {
            let Body::Enum(choice) = &model[model.resolve(*id)].body else {
                return None;
            };
            let variant = choice
                .variants
                .iter()
                .find(|variant| *variant.wire == **text)?;
            DefaultValue::Variant(variant.name.clone())
        }
        _ => DefaultValue::Json,
    })
}

/// Whether a type can hold a value. The worst of the parts decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Yes,
    /// A part goes into a type of the user's.
    Unknown,
    No,
}

fn worst(parts: impl Iterator<Item = Fit>) -> Fit {
    parts.max().unwrap_or(Fit::Yes)
}

fn fit(model: &Model, ty: &Type, json: &Value) -> Fit {
    let is_narrow = || integer(json).is_some_and(|number| i32::try_from(number).is_ok());
    let fits = match (ty, json) {
        (Type::Replaced(_), _) => return Fit::Unknown,
        (Type::Named(id), _) => return fit_named(model, *id, json),
        (Type::OrNull(_), Value::Null) | (Type::Json, _) => true,
        (Type::OrNull(inner) | Type::Boxed(inner), _) => return fit(model, inner, json),
        (Type::List(item), Value::Array(items)) => {
            return worst(items.iter().map(|json| fit(model, item, json)));
        }
        (Type::Map(value), Value::Object(entries)) => {
            return worst(entries.values().map(|json| fit(model, value, json)));
        }
        (Type::I32, _) | (&Type::BuiltIn(BuiltIn::INT_OR_STRING), Value::Number(_)) => is_narrow(),
        (Type::I64 | Type::IntOrString, Value::Number(_)) => integer(json).is_some(),
        (Type::Bool, Value::Bool(_)) | (Type::F64, Value::Number(_)) => true,
        (
            Type::String | Type::IntOrString | Type::DateTime | Type::MicroTime | Type::Duration,
            Value::String(_),
        ) => true,
        (&Type::BuiltIn(BuiltIn::INT_OR_STRING), data) => matches!(data, Value::String(_)),
        (&Type::BuiltIn(BuiltIn::QUANTITY), data) => {
            matches!(data, Value::String(_) | Value::Number(_))
        }
        // k8s-openapi's structs are used only where they hold every value of the schema.
        (Type::BuiltIn(_) | Type::ObjectMeta, Value::Object(_)) => true,
        _ => false,
    };
    if fits { Fit::Yes } else { Fit::No }
}

fn fit_named(model: &Model, id: TypeId, json: &Value) -> Fit {
    match (&model[model.resolve(id)].body, json) {
        (Body::Replaced(_), _) => Fit::Unknown,
        (Body::BuiltIn(ty), _) => fit(model, &Type::BuiltIn(*ty), json),
        (Body::Enum(_), Value::String(_)) => Fit::Yes,
        (Body::Struct(object), Value::Object(entries)) => {
            let fields = object
                .fields
                .iter()
                .map(|field| match entries.get(&*field.wire) {
                    None if field.presence == Presence::Required => Fit::No,
                    Some(json) if !(json.is_null() && field.may_be_unset()) => {
                        fit(model, &field.ty, json)
                    }
                    _ => Fit::Yes,
                });
            let others = entries
                .iter()
                .filter(|(key, _)| object.position(key).is_none());
            let others = others
                .filter_map(|(_, json)| Some(fit(model, &object.rest.as_ref()?.values, json)));
            worst(fields.chain(others))
        }
        _ => Fit::No,
    }
}

/// `3.0` is an integer too.
fn integer(json: &Value) -> Option<i64> {
    const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    let Value::Number(number) = json else {
        return None;
    };
    let whole = number
        .as_f64()
        .filter(|float| float.fract() == 0.0 && float.abs() <= EXACT);
    number.as_i64().or(whole.map(|float| float as i64))
}
