//! Resolves the keys of each list that is a map to its items' Rust fields.

use crate::codegen::model::{
    BuiltIn, Field, Key, KeyType, KeyedList, ListKey, Model, Presence, Scalar, Struct, Type,
};
use crate::codegen::naming::{self, MethodNames};

pub(super) fn of(model: &Model, object: &Struct, names: &mut MethodNames) -> Vec<KeyedList> {
    let keyed = |(position, field): (usize, &Field)| {
        let keys = keys(model, field)?;
        let [get, entry, remove, find] = names.keyed(&field.name);
        Some(KeyedList {
            field: position,
            keys,
            get,
            entry,
            remove,
            find,
        })
    };
    object.fields.iter().enumerate().filter_map(keyed).collect()
}

/// None unless each key is a scalar field of a struct whose fields are known.
fn keys(model: &Model, list: &Field) -> Option<Vec<Key>> {
    let wanted = &list
        .list
        .as_ref()
        .filter(|facts| !facts.keys.is_empty())?
        .keys;
    let Type::List(item) = list.ty.non_null() else {
        return None;
    };
    // A struct of k8s-openapi can differ between versions of Kubernetes.
    let forms: Vec<&Struct> = match **item {
        Type::Named(id) => vec![model[model.resolve(id)].body.as_struct()?],
        Type::BuiltIn(ty) => model.tables.structs(ty).collect(),
        _ => return None,
    };
    let mut parameters = naming::key_parameters();
    let key = |key: &ListKey| {
        let mut fields = (forms.iter()).map(|item| Some(&item.fields[item.position(&key.wire)?]));
        let field = fields
            .next()?
            .filter(|&first| fields.all(|field| field == Some(first)))?;
        let ty = key_type(model, field.ty.non_null())?;
        Some(Key {
            wire: key.wire.clone(),
            field: field.name.clone(),
            parameter: parameters(&field.name),
            presence: match field.ty {
                Type::OrNull(_) => Presence::Optional,
                _ => field.presence,
            },
            ty,
            default: key.default.as_ref().and_then(|value| fitted(value, ty)),
        })
    };
    wanted.iter().map(key).collect()
}

fn key_type(model: &Model, ty: &Type) -> Option<KeyType> {
    match ty {
        Type::Bool => Some(KeyType::Bool),
        Type::I32 => Some(KeyType::I32),
        Type::I64 => Some(KeyType::I64),
        Type::F64 => Some(KeyType::F64),
        Type::String | Type::DateTime | Type::MicroTime | Type::Duration => Some(KeyType::Text),
        Type::BuiltIn(BuiltIn::INT_OR_STRING) => Some(KeyType::NarrowIntOrString),
        Type::IntOrString => Some(KeyType::IntOrString),
        Type::Named(id) if model.is_enum(*id) => Some(KeyType::Text),
        _ => None,
    }
}

/// The default as a value of the key's type. The server refuses a CRD whose default has another type.
fn fitted(default: &Scalar, ty: KeyType) -> Option<Scalar> {
    let number = match (default, ty) {
        (Scalar::Bool(_), KeyType::Bool)
        | (Scalar::Text(_), KeyType::Text | KeyType::IntOrString | KeyType::NarrowIntOrString) => {
            return Some(default.clone());
        }
        (Scalar::Number(number), _) => number,
        _ => return None,
    };
    let float = number.as_f64()?;
    let whole = number
        .as_i64()
        .or_else(|| (float.fract() == 0.0).then_some(float as i64));
    let number = match ty {
        KeyType::I32 | KeyType::NarrowIntOrString => i32::try_from(whole?).ok()?.into(),
        KeyType::I64 | KeyType::IntOrString => whole?.into(),
        KeyType::F64 => serde_json::Number::from_f64(float)?,
        KeyType::Bool | KeyType::Text => return None,
    };
    Some(Scalar::Number(number))
}
