//! Gives fields the user's names. Their methods and twins are named later, and so follow.

use std::collections::BTreeMap;

use super::{conflict, field_hint, matching, names_field};
use crate::codegen::model::{Body, Ident, Model, Presence, Struct, TypeId};
use crate::codegen::naming;
use crate::diagnostic::{Diagnostic, Report};
use crate::options::{Override, Overrides};
use crate::read::glob::Glob;

/// A struct, and the position of one of its fields.
type FieldId = (TypeId, usize);

/// Applies the entries whose key is `Type.field`.
pub(super) fn rename(model: &mut Model, renames: &Overrides<String>, report: &mut Report) {
    let mut changes: BTreeMap<FieldId, (Ident, &Override<String>)> = BTreeMap::new();
    for (key, entry) in renames {
        let Some((types, field)) = key.split_once('.') else {
            continue;
        };
        let added = parse(&entry.value).and_then(|name| {
            for id in find(model, types, field)? {
                if let Some((other, _)) = changes.insert(id, (name.clone(), entry))
                    && other != name
                {
                    return Err(conflict("rename", &key_of(model, id), &other, &name));
                }
            }
            Ok(())
        });
        report.note(added.map_err(|error| entry.blame(error)));
    }
    for (&(owner, position), (name, _)) in &changes {
        if let Body::Struct(object) = &mut model[owner].body {
            object.fields[position].name = name.clone();
        }
    }
    // Only now, so that two fields can swap their names.
    for ((owner, _), (name, entry)) in changes {
        let taken = model[owner].body.as_struct().into_iter().flat_map(names);
        if taken.filter(|other| **other == name).count() > 1 {
            let error = Diagnostic::error(format!(
                "`rename` gives two fields of `{}` the name `{}`",
                model[owner].name, entry.value
            ));
            report.push(entry.blame(error.with_hint("choose another name, or narrow the glob")));
        }
    }
}

fn parse(text: &str) -> Result<Ident, Diagnostic> {
    let name = text.strip_prefix("r#").unwrap_or(text);
    if naming::is_field_name(name) {
        return Ok(Ident::new(name));
    }
    let error = Diagnostic::error(format!(
        "`rename` gives `{text}`, which is not a field's name"
    ));
    Err(error.with_hint(
        "use snake case, as in `pod_ips`; no field can be called `self`, `super`, `crate` or `_non_exhaustive`",
    ))
}

fn find(model: &Model, types: &str, glob: &str) -> Result<Vec<FieldId>, Diagnostic> {
    let pattern = Glob::new(glob);
    let (mut found, mut wires) = (Vec::new(), Vec::new());
    let (mut is_metadata, mut is_foreign) = (false, true);
    for owner in matching(model, "rename", types)? {
        let body = &model[owner].body;
        is_foreign &= matches!(body, Body::BuiltIn(_) | Body::Replaced(_) | Body::Omitted);
        let fields = body.as_struct().into_iter().flat_map(|body| &body.fields);
        for (position, field) in fields.enumerate() {
            wires.push(&*field.wire);
            match (names_field(&pattern, field), field.presence) {
                (true, Presence::Implied) => is_metadata = true,
                (true, _) => found.push((owner, position)),
                (false, _) => {}
            }
        }
    }
    if !found.is_empty() {
        return Ok(found);
    }
    let hint = if is_metadata {
        "a resource's `metadata` keeps its name, as in every type of k8s-openapi".to_owned()
    } else if glob.ends_with([']', '}']) {
        "leave out `[]` and `{}`, since items and values have no names".to_owned()
    } else if is_foreign {
        "a struct that `built-in-types` or `replace` supplies keeps the names of its fields"
            .to_owned()
    } else {
        field_hint(glob, wires)
    };
    let message = format!("`rename` names `{types}.{glob}`, which matches no field to rename");
    Err(Diagnostic::error(message).with_hint(hint))
}

/// As the user would write it.
fn key_of(model: &Model, (owner, position): FieldId) -> String {
    let object = model[owner].body.as_struct();
    let wire = object.map_or("", |object| &object.fields[position].wire);
    format!("{}.{wire}", model[owner].name)
}

/// The name of each Rust field, also of those that stand for no property.
fn names(object: &Struct) -> impl Iterator<Item = &Ident> {
    let declared = object.fields.iter().map(|field| &field.name);
    let rest = object.rest.iter().map(|rest| &rest.name);
    declared.chain(rest).chain(&object.remembered)
}
