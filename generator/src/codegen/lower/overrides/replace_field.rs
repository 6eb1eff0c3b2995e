//! Puts the user's type in one field, or in its items or values.

use super::site::Site;
use super::{conflict, field_hint, matching, names_field};
use crate::codegen::model::{Body, Model, Presence, Type, UserPath};
use crate::diagnostic::Diagnostic;
use crate::read::glob::Glob;
use crate::read::schema::{PathSegment, SchemaPath};

/// `field` is a glob over wire names and Rust names, followed by any number of `[]` and `{}`.
pub(super) fn replace(
    model: &mut Model,
    types: &str,
    field: &str,
    path: &UserPath,
) -> Result<Vec<Site>, Diagnostic> {
    let (glob, steps) = split_steps(field);
    let pattern = Glob::new(glob);
    let (mut sites, mut wires, mut obstacle) = (Vec::new(), Vec::new(), None);
    for owner in matching(model, "replace", types)? {
        let definition = &mut model[owner];
        let Body::Struct(object) = &mut definition.body else {
            continue;
        };
        wires.extend(object.fields.iter().map(|field| field.wire.clone()));
        for field in object
            .fields
            .iter_mut()
            .filter(|field| names_field(&pattern, field))
        {
            if field.presence == Presence::Implied {
                obstacle = Some("a resource's `metadata` must be k8s-openapi's `ObjectMeta`");
                continue;
            }
            let mut way = SchemaPath(vec![PathSegment::Property(field.wire.clone())]);
            way.0.extend(steps.iter().cloned());
            let name = format!("{}.{way}", definition.name);
            if let Type::Replaced(other) = field.ty.innermost()
                && other != path
            {
                return Err(conflict("replace", &name, other, path));
            }
            let Some(ty) = descend(&mut field.ty, &steps) else {
                obstacle = Some("`[]` stands for a list's items, and `{}` for a map's values");
                continue;
            };
            *ty = Type::Replaced(path.clone());
            let path = SchemaPath([&definition.path.0[..], &way.0].concat());
            sites.push(Site { owner, path, name });
        }
    }
    if !sites.is_empty() {
        return Ok(sites);
    }
    let message = format!("`replace` names `{types}.{field}`, which matches no field to replace");
    let wires = wires.iter().map(|wire| &**wire);
    let hint = obstacle.map_or_else(|| field_hint(glob, wires), str::to_owned);
    Err(Diagnostic::error(message).with_hint(hint))
}

fn split_steps(mut field: &str) -> (&str, Vec<PathSegment>) {
    let mut steps = Vec::new();
    loop {
        let items = field
            .strip_suffix("[]")
            .map(|rest| (rest, PathSegment::Items));
        let values = field
            .strip_suffix("{}")
            .map(|rest| (rest, PathSegment::Values));
        let Some((rest, step)) = items.or(values) else {
            return (field, steps);
        };
        steps.insert(0, step);
        field = rest;
    }
}

/// A value that may be null keeps its `Option`.
fn descend<'a>(ty: &'a mut Type, steps: &[PathSegment]) -> Option<&'a mut Type> {
    match (ty, steps) {
        (Type::OrNull(inner), _) => descend(inner, steps),
        (ty, []) => Some(ty),
        (Type::List(inner), [PathSegment::Items, rest @ ..])
        | (Type::Map(inner), [PathSegment::Values, rest @ ..]) => descend(inner, rest),
        _ => None,
    }
}
