//! Applies the user's renames, replacements and derives. All match the names before any rename.

use std::collections::BTreeSet;

use wildmatch::WildMatch;

use crate::codegen::model::{Body, Model, Type, TypeId};
use crate::codegen::naming;
use crate::diagnostic::{Diagnostic, Report, nearest};
use crate::options::{Options, Overrides};

pub(crate) fn apply(model: &mut Model, options: &Options, report: &mut Report) {
    for (glob, path) in &options.replacements {
        report.note(replace(model, glob, &path.value).map_err(|error| path.blame(error)));
    }
    if !options.replacements.is_empty() {
        omit_unreachable(model);
    }
    for (glob, paths) in &options.derives {
        for path in &paths.value {
            report.note(derive(model, glob, path).map_err(|error| paths.blame(error)));
        }
    }
    rename(model, &options.renames, report);
}

fn matching(model: &Model, key: &str, glob: &str) -> Result<Vec<TypeId>, Diagnostic> {
    let pattern = WildMatch::new(glob);
    let ids: Vec<TypeId> = model
        .ids()
        .filter(|&id| pattern.matches(&model[id].name))
        .collect();
    if !ids.is_empty() {
        return Ok(ids);
    }
    let error = Diagnostic::error(format!("`{key}` names `{glob}`, which matches no type"));
    let names = model.ids().map(|id| model[id].name.as_str());
    Err(match nearest(&glob.replace('*', ""), names) {
        Some(name) => error.with_hint(format!("did you mean `{name}`?")),
        None => error,
    })
}

fn replace(model: &mut Model, glob: &str, path: &str) -> Result<(), Diagnostic> {
    if syn::parse_str::<syn::Type>(path).is_err() {
        return Err(Diagnostic::error(format!(
            "`replace` gives `{path}`, which is not a Rust type"
        ))
        .with_hint("write its full path, such as `k8s_openapi::api::core::v1::Affinity`"));
    }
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
            Body::Replaced(other) if other != path => {
                let name = &model[id].name;
                let message = format!("`replace` gives both `{other}` and `{path}` for `{name}`");
                return Err(Diagnostic::error(message).with_hint("narrow one of the globs"));
            }
            _ => model[id].body = Body::Replaced(path.to_owned()),
        }
    }
    Ok(())
}

fn omit_unreachable(model: &mut Model) {
    let reachable = model.reachable((0..model.modules.len()).map(TypeId::root_of));
    for id in model.ids().filter(|id| !reachable.contains(id)) {
        model[id].body = Body::Omitted;
    }
}

/// The standard derives, which hold only if they hold for every field.
#[derive(Clone, Copy, PartialEq)]
enum Standard {
    Eq,
    Hash,
    PartialOrd,
    Ord,
}

impl Standard {
    fn with_supertraits(self) -> &'static [&'static str] {
        match self {
            Self::Eq => &["Eq"],
            Self::Hash => &["Hash"],
            Self::PartialOrd => &["PartialOrd"],
            Self::Ord => &["Eq", "Ord", "PartialOrd"],
        }
    }

    /// What keeps a type from having this derive.
    fn obstacle(self, model: &Model, id: TypeId) -> Option<String> {
        model.reachable([id]).into_iter().find_map(|below| {
            let (name, body) = (&model[below].name, &model[below].body);
            if !body.is_defined() {
                return Some(format!("`{name}` is replaced, so its traits are unknown"));
            }
            let mut leaves = body.field_types().map(Type::innermost);
            let held = match leaves.find(|leaf| !self.holds_for(leaf))? {
                Type::F64 => "a float",
                Type::Json => "a JSON value",
                _ => "metadata",
            };
            Some(format!("`{name}` holds {held}"))
        })
    }

    fn holds_for(self, leaf: &Type) -> bool {
        match leaf {
            Type::F64 => self == Self::PartialOrd,
            Type::Json => matches!(self, Self::Eq | Self::Hash),
            Type::ObjectMeta => false,
            _ => true,
        }
    }
}

fn derive(model: &mut Model, glob: &str, path: &str) -> Result<(), Diagnostic> {
    let Ok(parsed) = syn::parse_str::<syn::Path>(path) else {
        return Err(Diagnostic::error(format!(
            "`derives` gives `{path}`, which is not a Rust path"
        ))
        .with_hint("write one derive in each string, such as `Eq`"));
    };
    let ids = matching(model, "derives", glob)?;
    let last = parsed
        .segments
        .last()
        .map(|segment| segment.ident.to_string());
    let standard = match last.as_deref().unwrap_or_default() {
        "Clone" | "Debug" | "Default" | "PartialEq" | "Serialize" | "Deserialize" => return Ok(()),
        "JsonSchema" => {
            return Err(Diagnostic::error("`derives` cannot add `JsonSchema`")
                .with_hint("the crate's `schemars` feature implements it, with the constraints"));
        }
        "Copy" => {
            return Err(Diagnostic::error("`derives` cannot add `Copy`").with_hint(
                "strings stand in the way, and each enum has one for unrecognized values",
            ));
        }
        "Eq" => Standard::Eq,
        "Hash" => Standard::Hash,
        "PartialOrd" => Standard::PartialOrd,
        "Ord" => Standard::Ord,
        _ => {
            for id in ids {
                model[id].derives.insert(path.to_owned());
            }
            return Ok(());
        }
    };
    let obstacle = |id: &TypeId| standard.obstacle(model, *id);
    let able = model.reachable(ids.iter().copied().filter(|id| obstacle(id).is_none()));
    if able.is_empty() {
        let error = Diagnostic::error(format!("no type that `{glob}` matches can derive `{path}`"));
        return Err(ids
            .iter()
            .find_map(obstacle)
            .into_iter()
            .fold(error, Diagnostic::with_hint));
    }
    for id in able {
        let names = standard.with_supertraits().iter();
        model[id].derives.extend(names.map(|&name| name.to_owned()));
    }
    Ok(())
}

fn rename(model: &mut Model, renames: &Overrides<String>, report: &mut Report) {
    let mut changes = Vec::new();
    for (from, entry) in renames {
        let to = &entry.value;
        if !naming::is_type_name(to) {
            let error =
                Diagnostic::error(format!("`rename` gives `{to}`, which is not a type's name"));
            report.push(
                entry
                    .blame(error)
                    .with_hint("use letters and digits, and begin with a capital"),
            );
        } else if let Some(ids) =
            report.note(matching(model, "rename", from).map_err(|error| entry.blame(error)))
        {
            changes.extend(ids.into_iter().map(|id| (id, entry)));
        }
    }
    for &(id, entry) in &changes {
        model[id].name.clone_from(&entry.value);
    }
    for (id, entry) in changes {
        let to = &entry.value;
        let version = &model.modules[id.module].path[..2];
        // A version's module re-exports the first type of each of its modules.
        let is_neighbour = |other: &TypeId| {
            other.module == id.module
                || (
                    id.index,
                    other.index,
                    &model.modules[other.module].path[..2],
                ) == (0, 0, version)
        };
        let namesakes: BTreeSet<TypeId> = model
            .ids()
            .filter(is_neighbour)
            .filter(|&other| model[other].name == *to)
            .collect();
        if namesakes.len() > 1 {
            let error = Diagnostic::error(format!("`rename` gives two types the name `{to}`"));
            report.push(
                entry
                    .blame(error)
                    .with_hint("choose another name; `layout = \"shared\"` merges identical types"),
            );
        }
    }
}
