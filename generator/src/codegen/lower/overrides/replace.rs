//! Puts the user's types in the place of generated ones.

use super::matching;
use crate::codegen::model::{Body, Model, TypeId, UserPath};
use crate::diagnostic::{Diagnostic, Report};
use crate::options::Overrides;

pub(crate) fn replace(model: &mut Model, replacements: &Overrides<String>, report: &mut Report) {
    for (glob, entry) in replacements {
        report.note(replace_matches(model, glob, &entry.value).map_err(|error| entry.blame(error)));
    }
    if !replacements.is_empty() {
        omit_unreachable(model);
    }
}

fn replace_matches(model: &mut Model, glob: &str, path: &str) -> Result<(), Diagnostic> {
    let Some(path) = UserPath::parse::<syn::Type>(path) else {
        return Err(Diagnostic::error(format!(
            "`replace` gives `{path}`, which is not a Rust type"
        ))
        .with_hint("write its full path, such as `k8s_openapi::api::core::v1::Affinity`"));
    };
    let mut ids = matching(model, "replace", glob)?;
    ids.retain(|&id| {
        !model[id]
            .body
            .as_struct()
            .is_some_and(|object| object.is_resource)
    });
    if ids.is_empty() {
        return Err(
            Diagnostic::error(format!("`replace` names `{glob}`, which is a resource"))
                .with_hint("replace a type inside it, or leave the kind out of the sources"),
        );
    }
    for id in ids {
        match &model[id].body {
            Body::Replaced(other) if *other != path => {
                let name = &model[id].name;
                let message = format!("`replace` gives both `{other}` and `{path}` for `{name}`");
                return Err(Diagnostic::error(message).with_hint("narrow one of the globs"));
            }
            _ => model[id].body = Body::Replaced(path.clone()),
        }
    }
    Ok(())
}

fn omit_unreachable(model: &mut Model) {
    let reachable = model.reachable((0..model.modules.len()).map(TypeId::root_of));
    for id in model.ids().filter(|id| !reachable.contains(id)) {
        // An alias needs no other type, and programs may name it.
        if model[id].body != Body::MapAlias {
            model[id].body = Body::Omitted;
        }
    }
}
