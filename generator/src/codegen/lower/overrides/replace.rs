//! Puts the user's types in the place of generated ones.

use super::site::Site;
use super::{conflict, matching, replace_field};
use crate::codegen::model::{Body, Model, TypeId, UserPath};
use crate::diagnostic::{Diagnostic, Report};
use crate::options::{Override, Overrides};

/// What one entry of `replace` took the place of.
pub(crate) struct Replaced<'a> {
    pub entry: &'a Override<String>,
    pub sites: Vec<Site>,
}

pub(crate) fn replace<'a>(
    model: &mut Model,
    replacements: &'a Overrides<String>,
    report: &mut Report,
) -> Vec<Replaced<'a>> {
    // Fields go first, while every struct still has them.
    let mut entries = Vec::from_iter(replacements);
    entries.sort_by_key(|(key, _)| !key.contains('.'));
    let mut all = Vec::new();
    for (key, entry) in entries {
        let sites = parse(&entry.value).and_then(|path| match key.split_once('.') {
            Some((types, field)) => replace_field::replace(model, types, field, &path),
            None => replace_types(model, key, &path),
        });
        let sites = report.note(sites.map_err(|error| entry.blame(error)));
        all.extend(sites.map(|sites| Replaced { entry, sites }));
    }
    if !replacements.is_empty() {
        omit_unreachable(model);
    }
    for replaced in &mut all {
        replaced
            .sites
            .retain(|site| model[site.owner].body != Body::Omitted);
    }
    all
}

fn parse(path: &str) -> Result<UserPath, Diagnostic> {
    UserPath::parse::<syn::Type>(path).ok_or_else(|| {
        Diagnostic::error(format!(
            "`replace` gives `{path}`, which is not a Rust type"
        ))
        .with_hint("write its full path, such as `k8s_openapi::api::core::v1::Affinity`")
    })
}

fn replace_types(model: &mut Model, glob: &str, path: &UserPath) -> Result<Vec<Site>, Diagnostic> {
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
    let site = |owner: TypeId| {
        let name = model[owner].name.to_string();
        match &model[owner].body {
            Body::Replaced(other) if other != path => {
                return Err(conflict("replace", &name, other, path));
            }
            _ => model[owner].body = Body::Replaced(path.clone()),
        }
        let path = model[owner].path.clone();
        Ok(Site { owner, path, name })
    };
    ids.into_iter().map(site).collect()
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
