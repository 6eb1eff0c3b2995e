//! Finds typos in a manifest's `apiVersion` and `kind`. Such a manifest must fail, while an unrelated
//! document is skipped.

use std::path::Path;

use super::{built_in, objects};
use crate::diagnostic::{is_within_edits, misspelling_of};
use crate::read::catalog::{Catalog, Kind};
use crate::read::input::Input;
use crate::read::json::Json;

/// An error in a document's type, because of which no schema can be chosen.
#[derive(Clone)]
pub(super) struct TypeMismatch {
    pub field: &'static str,
    pub message: String,
}

/// Checks a document that lacks `apiVersion` or `kind`. It may be other YAML, such as a chart's values.
pub(super) fn in_keys(object: &Json, input: &Input, catalog: &Catalog) -> Option<TypeMismatch> {
    let [api_version, kind, metadata] =
        ["apiVersion", "kind", "metadata"].map(|key| object.entry_like(key));
    let is_known = |known: &Kind| {
        let [api_version, kind] = [api_version, kind].map(|entry| entry?.1.as_str());
        kind == Some(&known.name)
            || (!known.group.is_empty() && api_version.map(objects::group_of) == Some(&known.group))
    };
    let known_keys = [api_version, kind, metadata].iter().flatten().count();
    let (field, entry) = match object.text("kind") {
        Some(_) => ("apiVersion", api_version),
        None => ("kind", kind),
    };
    let misspelt = entry.map(|(key, _)| &**key).filter(|key| *key != field);
    // Kustomize lets its own file leave the type out.
    let is_kustomization =
        Path::new(input.file.name()).file_stem() == Some("kustomization".as_ref());
    if is_kustomization && misspelt.is_none() {
        return None;
    }
    let is_manifest =
        input.is_named || known_keys > 1 || (known_keys == 1 && catalog.kinds.iter().any(is_known));
    let message = match misspelt {
        Some(key) => format!("Required value: is `{key}` a misspelling of it?"),
        None => "Required value: a manifest is a map with an apiVersion and a kind".to_owned(),
    };
    is_manifest.then_some(TypeMismatch { field, message })
}

/// Checks a group and kind that no schema defines.
pub(super) fn in_type(api_version: &str, name: &str, catalog: &Catalog) -> Option<TypeMismatch> {
    let group = objects::group_of(api_version);
    if built_in::is_kind(group, name) {
        return None;
    }
    // A name with other characters is invalid on any server, even if it resembles no known kind.
    let is_name = |text: &str| {
        text.chars()
            .all(|c| c.is_ascii_alphanumeric() || "-./".contains(c))
    };
    let texts = [("apiVersion", api_version), ("kind", name)];
    if let Some((field, _)) = texts
        .into_iter()
        .find(|(_, text)| text.is_empty() || !is_name(text))
    {
        let message = "Invalid value: must be a name of ASCII letters and digits".to_owned();
        return Some(TypeMismatch { field, message });
    }
    let is_item =
        |item: &str| item.is_empty() || catalog.kinds.iter().any(|kind| kind.name == item);
    if name.strip_suffix("List").is_some_and(is_item) {
        let message = "Required value: a list has a list of items".to_owned();
        return Some(TypeMismatch {
            field: "items",
            message,
        });
    }
    let among = |is_in_group: &dyn Fn(&str) -> bool| {
        let kinds = Vec::from_iter(catalog.kinds.iter().filter(|kind| is_in_group(&kind.group)));
        let suggestion = misspelling_of(name, kinds.iter().map(|kind| &*kind.name))?;
        kinds.into_iter().find(|kind| kind.name == suggestion)
    };
    let has_same_name = |kind: &&Kind| kind.name == name && could_mean(group, &kind.group);
    let suggestion = (catalog.kinds.iter().find(has_same_name))
        .or_else(|| among(&|known| known == group || known == api_version))
        .or_else(|| among(&|known| known.contains('.') && is_within_edits(2, group, known)))?;
    let (field, value, suggestion) = if suggestion.name == name {
        let version = suggestion.versions.iter().find(|version| version.is_served);
        let served = version.map(|version| suggestion.api_version(version));
        (
            "apiVersion",
            api_version,
            served.unwrap_or(suggestion.group.clone()),
        )
    } else {
        ("kind", name, suggestion.name.clone())
    };
    let message = format!(
        "Unsupported value: \"{value:.253}\": no schema defines it; did you mean `{suggestion}`? \
         If not, pass its CRD or use `--skip-kind`"
    );
    Some(TypeMismatch { field, message })
}

/// Projects share kinds such as `Kustomization` and `Gateway`, so only a similar group counts as a typo.
fn could_mean(group: &str, known: &str) -> bool {
    let is_below = |inner: &str, outer: &str| {
        inner
            .strip_suffix(outer)
            .is_some_and(|rest| rest.ends_with('.'))
    };
    !group.contains('.')
        || misspelling_of(group, [known]).is_some()
        || is_below(group, known)
        || is_below(known, group)
}
