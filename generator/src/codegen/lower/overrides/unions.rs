//! Gives structs the unions that the config names.

use std::collections::BTreeSet;

use crdsmith_runtime::codegen::spells;

use super::matching;
use crate::codegen::lower::schemas::Schemas;
use crate::codegen::lower::unions::fitted;
use crate::codegen::model::{Body, Field, Model, Struct, TypeId, Union, UnionMember};
use crate::diagnostic::{Diagnostic, Report, nearest};
use crate::options::{DeclaredUnion, DeclaredUnions, Overrides};
use crate::read::schema::{Form, Schema};

pub(crate) fn declare_unions(
    model: &mut Model,
    schemas: &Schemas<'_>,
    entries: &Overrides<DeclaredUnions>,
    report: &mut Report,
) {
    for (glob, entry) in entries {
        let blame = |error| entry.blame(error);
        let Some(ids) = report.note(matching(model, "unions", glob).map_err(blame)) else {
            continue;
        };
        for declared in &entry.value.0 {
            report.note(check_names(model, &ids, glob, declared).map_err(blame));
            for &id in &ids {
                let union = union_in(model, schemas, id, declared).map_err(blame);
                if let (Some(Some(union)), Body::Struct(object)) =
                    (report.note(union), &mut model[id].body)
                {
                    insert(object, union);
                }
            }
        }
    }
}

fn named<'a>(object: &'a Struct, name: &str) -> Option<&'a Field> {
    let by_wire = object
        .position(name)
        .map(|position| &object.fields[position]);
    by_wire.or_else(|| (object.fields.iter()).find(|field| field.name.as_str() == name))
}

/// A kind's versions differ, so it is enough that one of the types has a field.
fn check_names(
    model: &Model,
    ids: &[TypeId],
    glob: &str,
    declared: &DeclaredUnion,
) -> Result<(), Diagnostic> {
    let objects = Vec::from_iter(ids.iter().filter_map(|&id| model[id].body.as_struct()));
    if objects.is_empty() {
        let error = format!("`unions` names `{glob}`, which matches no generated struct");
        return Err(Diagnostic::error(error));
    }
    let mut names = declared.fields();
    if let Some(name) =
        names.find(|name| objects.iter().all(|object| named(object, name).is_none()))
    {
        let error = Diagnostic::error(format!(
            "`unions` names `{name}`, which is no field of `{glob}`"
        ));
        let fields = objects.iter().flat_map(|object| &object.fields);
        return Err(match nearest(name, fields.map(|field| &*field.wire)) {
            Some(meant) => error.with_hint(format!("did you mean `{meant}`?")),
            None => error,
        });
    }
    if declared.is_too_small() {
        let error = Diagnostic::error(format!("`unions` gives `{glob}` too few members"));
        return Err(error.with_hint("name at least two fields that exclude each other"));
    }
    Ok(())
}

/// None if the type has too few of the members.
fn union_in(
    model: &Model,
    schemas: &Schemas<'_>,
    id: TypeId,
    declared: &DeclaredUnion,
) -> Result<Option<Union>, Diagnostic> {
    let (name, path) = (&model[id].name, &model[id].path);
    let (Some(object), Some(schema)) = (model[id].body.as_struct(), schemas.at(id.module, path))
    else {
        return Ok(None);
    };
    let property = |field: &Field| schemas.resolve(schema).property(&field.wire);
    let tag = declared.tag.as_ref().and_then(|tag| named(object, tag));
    let mut members = Vec::new();
    for field in declared
        .members
        .iter()
        .filter_map(|member| named(object, member))
    {
        let refusal = |reason: &str| {
            let wire = &field.wire;
            Diagnostic::error(format!(
                "`unions` makes `{name}.{wire}` a member, but {reason}"
            ))
        };
        let is_nullable = |schema: &Schema| schema.nullable || schemas.resolve(schema).nullable;
        let is_required = property(field).is_some_and(|own| own.is_required);
        match property(field) {
            _ if !field.may_be_unset() => return Err(refusal("it is required")),
            _ if tag == Some(field) => return Err(refusal("it is the tag")),
            Some(own) if is_nullable(&own.schema) => {}
            _ if is_required => return Err(refusal("it is required")),
            _ if field.schema_default.is_some() => {
                return Err(refusal(
                    "it has a default, which the server would store beside any other member",
                ));
            }
            _ => {}
        }
        let tag_value = tag.map(|tag| {
            let values = match property(tag).map(|tag| &schemas.resolve(&tag.schema).form) {
                Some(Form::StringEnum(values)) => &values[..],
                _ => &[],
            };
            match Vec::from_iter(values.iter().filter(|value| spells(value, &field.wire)))[..] {
                [value] => Ok(value.clone()),
                _ => Err(refusal(&format!(
                    "`{}` is no enum with one value that spells its name",
                    tag.wire
                ))),
            }
        });
        members.push(UnionMember {
            wire: field.wire.clone(),
            tag_value: tag_value.transpose()?,
            is_unset_by_null: is_required || field.schema_default.is_some(),
        });
    }
    members.sort_by(|a, b| a.wire.cmp(&b.wire));
    members.dedup();
    let union = Union {
        members,
        tag: tag.map(|tag| tag.wire.clone()),
        is_needed: !declared.optional,
        fills_object: false,
        is_declared: true,
    };
    Ok(fitted(union, object))
}

/// The union takes the place of those that it contains, and keeps what is known of them.
fn insert(object: &mut Struct, mut union: Union) {
    let wires = BTreeSet::from_iter(union.members.iter().map(|member| member.wire.clone()));
    let is_contained = |other: &mut Union| other.wires().all(|wire| wires.contains(wire));
    for other in object.unions.extract_if(.., is_contained) {
        union.is_needed |= other.is_needed;
        union.fills_object |= other.fills_object;
        if union.tag.is_none() {
            for member in &mut union.members {
                member.tag_value = other
                    .member(&member.wire)
                    .and_then(|own| own.tag_value.clone());
            }
            union.tag = other.tag;
        }
    }
    let position = object.unions.partition_point(|other| other.is_declared);
    object.unions.insert(position, union);
}
