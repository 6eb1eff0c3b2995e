//! The docs of types and modules, with a first line for those that the schema does not describe.

use super::docs;
use crate::codegen::markdown::{code, paragraphs};
use crate::codegen::model::{Model, Module, Role, TypeId};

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
        (Role::Shared { kinds }, None) => vec![format!(
            "A shape that these kinds have in common: {}.",
            Vec::from_iter(kinds.iter().map(|kind| code(kind))).join(", ")
        )],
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
    if id.index == 0 {
        docs::append(&mut lines, version_notes(module));
    }
    lines
}

pub(super) fn of_module(module: &Module) -> Vec<String> {
    let subject = code(&module.subject);
    let mut lines = vec![match &module.role {
        Role::Resource(resource) => {
            format!("The kind {subject} of {}.", code(&resource.api_version))
        }
        Role::Component => format!("The schema {subject}."),
        Role::Shared { kinds } => format!(
            "The shapes that these kinds have in common: {}.",
            kinds.join(", ")
        ),
        Role::Apply { .. } => {
            "Twins for server-side apply, which send only the fields that were set.".to_owned()
        }
        Role::BuiltInTwins { .. } => {
            "Twins of k8s-openapi's structs, for server-side apply.".to_owned()
        }
    }];
    if module.types.iter().any(|ty| ty.body.is_defined()) {
        let traits = "Each struct and enum implements `Clone`, `Debug`, `Default`, `PartialEq`, `Serialize` and `Deserialize`.";
        docs::append(&mut lines, [traits.to_owned()]);
    }
    docs::append(&mut lines, version_notes(module));
    lines
}

fn version_notes(module: &Module) -> Vec<String> {
    let mut lines = Vec::new();
    let Role::Resource(resource) = &module.role else {
        return lines;
    };
    if !resource.is_served {
        lines.push(
            "**This version is not served:** the API server answers no request for it.".to_owned(),
        );
    }
    if resource.is_deprecated {
        docs::append(&mut lines, ["**This version is deprecated.**".to_owned()]);
        docs::append(
            &mut lines,
            resource
                .deprecation_warning
                .iter()
                .flat_map(|text| paragraphs(text)),
        );
    }
    lines
}
