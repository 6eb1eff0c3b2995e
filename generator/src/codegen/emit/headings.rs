//! The docs of types and modules, with a first line for those that the schema does not describe.

use std::collections::{BTreeMap, BTreeSet};

use super::docs;
use crate::codegen::markdown::{code, paragraphs};
use crate::codegen::model::{Model, Module, Role, TypeId};

pub(super) const OF_BUILDERS: &str = "The builders that `builder()` gives.";
pub(super) const OF_SHARED: &str = "The shapes that several places have. Each kind's module has them too, under the name of each place.";
pub(super) const OF_TWINS: &str =
    "Twins for server-side apply, which send only the fields that were set.";

/// How many of a shared type's places its docs name.
const MAX_PLACES: usize = 8;

pub(super) fn of_type(model: &Model, id: TypeId) -> Vec<String> {
    let (module, definition) = (&model.modules[id.module], &model[id]);
    let mut lines = match (&module.role, &definition.docs.description) {
        (Role::Apply { .. }, _) => vec![format!(
            "[`super::{}`] with every field optional.",
            definition.name
        )],
        (Role::BuiltInTwins { of }, _) => {
            vec![format!("`{}` with every field optional.", of[id.index])]
        }
        (Role::Shared { .. }, None) => vec![fields_that_hold(model, id)],
        (_, Some(_)) => Vec::new(),
        (_, None) if definition.path.0.is_empty() => {
            vec![format!("The {} type.", code(&module.subject))]
        }
        (_, None) => vec![format!(
            "The value of {}.",
            code(&definition.path.to_string())
        )],
    };
    docs::append(&mut lines, docs::lines(&definition.docs));
    docs::append(&mut lines, places(model, id));
    if id.index == 0 {
        docs::append(&mut lines, unserved(module));
    }
    lines
}

fn fields_that_hold(model: &Model, shared: TypeId) -> String {
    let places = model.places(shared).iter();
    let fields = BTreeSet::from_iter(places.filter_map(|&id| model[id].path.properties().last()));
    let fields = Vec::from_iter(fields.into_iter().map(|field| code(field)));
    match &fields[..] {
        [first, second, _, _, ..] => {
            format!(
                "The shape of {first}, {second} and {} more fields.",
                fields.len() - 2
            )
        }
        [others @ .., last] if !others.is_empty() => {
            format!("The shape of {} and {last}.", others.join(", "))
        }
        _ => format!("The shape of {}.", fields.concat()),
    }
}

/// Lists where a shared type is used.
fn places(model: &Model, id: TypeId) -> Vec<String> {
    let mut versions: BTreeMap<_, Vec<String>> = BTreeMap::new();
    for &place in model.places(id) {
        let module = &model.modules[place.module];
        let known = versions.entry((
            &module.subject,
            &model[place].path,
            &model[place].undeclared,
        ));
        known.or_default().push(code(&module.version));
    }
    let listed = versions.iter().take(MAX_PLACES);
    let listed = listed.map(|((kind, path, undeclared), versions)| {
        let (kind, path) = (code(kind), code(&path.to_string()));
        let lacks = String::from_iter(
            undeclared
                .iter()
                .map(|wire| format!(", without {}", code(wire))),
        );
        format!("* {path} of {kind} in {}{lacks}", versions.join(", "))
    });
    let more = (versions.len() > MAX_PLACES)
        .then(|| format!("* {} more places", versions.len() - MAX_PLACES));
    let title = (!versions.is_empty()).then(|| ["It is used at:".to_owned(), String::new()]);
    title
        .into_iter()
        .flatten()
        .chain(listed)
        .chain(more)
        .collect()
}

pub(super) fn of_module(module: &Module) -> Vec<String> {
    let subject = code(&module.subject);
    let mut lines = vec![match &module.role {
        Role::Resource(resource) => {
            format!("The kind {subject} of {}.", code(&resource.api_version))
        }
        Role::Component => format!("The schema {subject}."),
        Role::Shared { .. } => "The shapes that the same kinds have in common.".to_owned(),
        Role::Apply { .. } => OF_TWINS.to_owned(),
        Role::BuiltInTwins { .. } => {
            "Twins of k8s-openapi's structs, for server-side apply.".to_owned()
        }
    }];
    if module.types.iter().any(|ty| ty.body.is_defined()) {
        let traits = "Each struct and enum implements `Clone`, `Debug`, `Default`, `PartialEq`, `Serialize` and `Deserialize`.";
        docs::append(&mut lines, [traits.to_owned()]);
    }
    docs::append(&mut lines, unserved(module));
    if let Role::Resource(resource) = &module.role
        && resource.is_deprecated
    {
        let warning = resource.deprecation_warning.as_deref().unwrap_or_default();
        docs::append(&mut lines, ["**This version is deprecated.**".to_owned()]);
        docs::append(&mut lines, paragraphs(warning));
    }
    lines
}

fn unserved(module: &Module) -> Option<String> {
    matches!(&module.role, Role::Resource(resource) if !resource.is_served).then(|| {
        "**This version is not served:** the API server answers no request for it.".to_owned()
    })
}

/// The note of `#[deprecated]`, for a resource or its twin. It is one line of Markdown, as rustdoc renders it.
pub(super) fn deprecation(model: &Model, id: TypeId) -> Option<String> {
    let (module, resource) = model.resource_of(id.module)?;
    (id.index == 0 && resource.is_deprecated).then(|| {
        let warning = resource.deprecation_warning.as_deref().unwrap_or_default();
        let line = Vec::from_iter(warning.split_whitespace()).join(" ");
        let own = || format!("{} {} is deprecated", resource.api_version, module.subject);
        paragraphs(&line).pop().unwrap_or_else(own)
    })
}
