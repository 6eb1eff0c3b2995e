//! Chooses the getters that fall back on a schema's default.

use crate::codegen::model::{
    Body, BuiltIn, DefaultValue, Field, Method, Model, Presence, Struct, Type, TypeId,
};
use crate::codegen::naming::MethodNames;
use crate::read::json::{Data, Json};

pub(super) fn of(
    model: &Model,
    object: &Struct,
    names: &mut MethodNames,
) -> Vec<Method<DefaultValue>> {
    let method = |(position, field): (usize, &Field)| {
        let default = field
            .schema_default
            .as_ref()
            .filter(|_| field.may_be_unset())?;
        Some(Method {
            action: value(model, field.ty.unboxed(), default)?,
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

/// None if the type cannot hold the default, which makes a CRD one that the server refuses.
fn value(model: &Model, ty: &Type, default: &Json) -> Option<DefaultValue> {
    let json = || default.to_value().to_string().into();
    Some(match (fit(model, ty, default), ty, &default.data) {
        (Fit::No, ..) => return None,
        (Fit::Unknown, ..) => DefaultValue::UncheckedJson(json()),
        (_, Type::Bool, Data::Bool(flag)) => DefaultValue::Bool(*flag),
        (_, Type::I32 | Type::I64, _) => DefaultValue::Integer(integer(default)?),
        (_, Type::F64, Data::Number(number)) => DefaultValue::Float(number.as_f64()?),
        (_, Type::String, Data::Text(text)) => DefaultValue::Text(text.clone()),
        (_, Type::Named(id), Data::Text(text)) => {
            let Body::Enum(choice) = &model[model.resolve(*id)].body else {
                return None;
            };
            let variant = choice
                .variants
                .iter()
                .find(|variant| variant.wire == *text)?;
            DefaultValue::Variant(variant.name.clone())
        }
        _ => DefaultValue::Json(json()),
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

fn fit(model: &Model, ty: &Type, json: &Json) -> Fit {
    let is_narrow = || integer(json).is_some_and(|number| i32::try_from(number).is_ok());
    let fits = match (ty, &json.data) {
        (Type::Replaced(_), _) => return Fit::Unknown,
        (Type::Named(id), _) => return fit_named(model, *id, json),
        (Type::OrNull(_), Data::Null) | (Type::Json, _) => true,
        (Type::OrNull(inner) | Type::Boxed(inner), _) => return fit(model, inner, json),
        (Type::List(item), Data::List(items)) => {
            return worst(items.iter().map(|json| fit(model, item, json)));
        }
        (Type::Map(value), Data::Map(entries)) => {
            return worst(entries.iter().map(|(_, json)| fit(model, value, json)));
        }
        (Type::I32, _) | (&Type::BuiltIn(BuiltIn::INT_OR_STRING), Data::Number(_)) => is_narrow(),
        (Type::I64 | Type::IntOrString, Data::Number(_)) => integer(json).is_some(),
        (Type::Bool, Data::Bool(_)) | (Type::F64, Data::Number(_)) => true,
        (
            Type::String | Type::IntOrString | Type::DateTime | Type::MicroTime | Type::Duration,
            Data::Text(_),
        ) => true,
        (&Type::BuiltIn(BuiltIn::INT_OR_STRING), data) => matches!(data, Data::Text(_)),
        (&Type::BuiltIn(BuiltIn::QUANTITY), data) => {
            matches!(data, Data::Text(_) | Data::Number(_))
        }
        // k8s-openapi's structs are used only where they hold every value of the schema.
        (Type::BuiltIn(_) | Type::ObjectMeta, Data::Map(_)) => true,
        _ => false,
    };
    if fits { Fit::Yes } else { Fit::No }
}

fn fit_named(model: &Model, id: TypeId, json: &Json) -> Fit {
    match (&model[model.resolve(id)].body, &json.data) {
        (Body::Replaced(_), _) => Fit::Unknown,
        (Body::BuiltIn(ty), _) => fit(model, &Type::BuiltIn(*ty), json),
        (Body::Enum(_), Data::Text(_)) => Fit::Yes,
        (Body::Struct(object), Data::Map(entries)) => {
            let fields = object
                .fields
                .iter()
                .map(|field| match json.entry(&field.wire) {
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
fn integer(json: &Json) -> Option<i64> {
    const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    let Data::Number(number) = &json.data else {
        return None;
    };
    let whole = number
        .as_f64()
        .filter(|float| float.fract() == 0.0 && float.abs() <= EXACT);
    number.as_i64().or(whole.map(|float| float as i64))
}
