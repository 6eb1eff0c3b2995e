//! The private module of macros, which holds the bodies that all types and helpers have in common.

use super::code::literal;
use crate::codegen::model::{Field, Model, Presence, Type};
use crate::codegen::render::{Declaration, Source};
use crate::options::Helper;

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("../../../templates/macros/", $name, ".rs"))
    };
}

pub(super) fn emit(model: &Model) -> Source {
    let [accessors, builders] = [Helper::Accessors, Helper::Builders].map(|one| model.has(one));
    let templates = [
        (true, template!("types")),
        (accessors || builders, template!("fields")),
        (accessors, template!("accessors")),
        (builders, template!("builders")),
        (model.has(Helper::Schemars), template!("schemars")),
    ];
    let needed = templates.into_iter().filter(|(is_needed, _)| *is_needed);
    Source {
        path: model.macros.clone(),
        docs: vec![
            "The code that is the same for every type. Callers import this module as `macros`."
                .to_owned(),
        ],
        declaration: Declaration::private_allowing("unused_imports, unused_macros"),
        blocks: needed.map(|(_, text)| Ok(text.to_owned())).collect(),
    }
}

/// How a macro's line names a field: by what holds its value, by its Rust name and by its wire name.
pub(super) fn field(field: &Field) -> String {
    let holder = match (field.presence, &field.ty) {
        (Presence::Nullable, _) => "nullable",
        (Presence::Optional, _) | (_, Type::OrNull(_)) => "option",
        _ => "plain",
    };
    [
        holder,
        " ",
        &field.name.as_code(),
        " ",
        &literal(&field.wire),
    ]
    .concat()
}
