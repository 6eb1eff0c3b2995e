//! Refuses a replacement that would leave a struct without `Default`.

use crate::codegen::built_in::{Build, WireType};
use crate::codegen::model::{Body, Field, Model, Presence, Type, UserPath};
use crate::diagnostic::{Diagnostic, Report};
use crate::options::Options;

/// This checks only k8s-openapi's types, since we cannot see into other crates.
pub(crate) fn check_defaults(model: &Model, options: &Options, report: &mut Report) {
    let builds = Build::all_of(options.k8s_openapi);
    for entry in options.replacements.values() {
        let Ok(Ok(WireType::Named(ty))) = syn::parse_str(&entry.value).map(|ty| WireType::of(&ty))
        else {
            continue;
        };
        if builds.iter().all(|build| build.has_default(ty)) {
            continue;
        }
        let holder = model.ids().find_map(|id| {
            let mut fields = model[id].body.as_struct()?.fields.iter();
            let holds_it = |field: &&Field| {
                always_held(model, field).is_some_and(|path| path.as_str() == entry.value)
            };
            Some(format!(
                "{}.{}",
                model[id].name,
                fields.find(holds_it)?.wire
            ))
        });
        if let Some(field) = holder {
            let error = Diagnostic::error(format!(
                "`replace` gives `{}` for the required field `{field}`, but it has no `Default`",
                entry.value
            ));
            let hint =
                "choose a type that has one; for a time, that is `crdsmith_runtime::DateTime`";
            report.push(entry.blame(error.with_hint(hint)));
        }
    }
}

/// The user's type, if the field has it with no `Option` or collection around it.
fn always_held<'a>(model: &'a Model, field: &'a Field) -> Option<&'a UserPath> {
    match (field.presence, field.ty.unboxed()) {
        (Presence::Required, Type::Replaced(path)) => Some(path),
        (Presence::Required, Type::Named(id)) => match &model[*id].body {
            Body::Replaced(path) => Some(path),
            _ => None,
        },
        _ => None,
    }
}
