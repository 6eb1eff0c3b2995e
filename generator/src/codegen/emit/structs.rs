//! A struct, and the impls that read and write it.
//!
//! Without helpers this is nearly all of a crate, so it is written as text: as tokens, parsed
//! and printed, it took three quarters of the time of generation.

use super::code::Code;
use super::external::External;
use super::scope::Scope;
use super::{docs, lending};
use crate::codegen::model::{Ident, Struct, TypeId};

pub(super) fn emit(scope: &Scope<'_>, id: TypeId, object: &Struct, docs: &[String]) -> String {
    let name = &scope.model[id].name;
    [
        definition(scope, id, object, docs),
        node(scope, id, object),
        serde_impls(scope, name),
    ]
    .join("\n")
}

fn definition(scope: &Scope<'_>, id: TypeId, object: &Struct, docs: &[String]) -> String {
    let definition = &scope.model[id];
    let mut text = String::with_capacity(1024);
    docs::push_comment(&mut text, "", docs);
    text.push_str("#[derive(Clone, Debug, Default, PartialEq");
    text.extend(
        definition
            .derives
            .iter()
            .flat_map(|path| [", ", path.as_str()]),
    );
    text.push_str(")]\n");
    if scope.model.non_exhaustive {
        text.push_str("#[non_exhaustive]\n");
    }
    text.extend(["pub struct ", definition.name.as_str(), " {\n"]);
    let mut push_field = |docs: &[String], name: &Ident, ty: Code| {
        docs::push_comment(&mut text, "    ", docs);
        text.extend(["    pub ", &name.as_code(), ": ", &ty, ",\n"]);
    };
    for field in &object.fields {
        push_field(
            &docs::lines(&field.docs),
            &field.name,
            scope.field_type(field),
        );
    }
    if let Some(rest) = &object.rest {
        let docs = ["Every other field, by its wire name.".to_owned()];
        push_field(&docs, &rest.name, scope.map_of(&rest.values));
    }
    text + "}\n"
}

fn node(scope: &Scope<'_>, id: TypeId, object: &Struct) -> String {
    let header = match scope.model.resource_of(id.module) {
        Some((module, resource)) if object.is_resource => vec![
            ("apiVersion", &*resource.api_version),
            ("kind", &*module.subject),
        ],
        _ => Vec::new(),
    };
    let members = lending::of_struct(scope, &header, object, "Self::SHAPE");
    let (node, name) = (scope.get(External::Node), &scope.model[id].name);
    format!("impl {node} for {name} {{\n{members}}}\n")
}

/// The serde impls, which are the same for every type.
pub(super) fn serde_impls(scope: &Scope<'_>, name: &Ident) -> String {
    let [serialize_trait, serializer, serialize, result] = [
        External::Serialize,
        External::Serializer,
        External::serialize,
        External::Result,
    ]
    .map(|item| scope.get(item));
    let [deserialize_trait, deserializer, deserialize] = [
        External::Deserialize,
        External::Deserializer,
        External::deserialize,
    ]
    .map(|item| scope.get(item));
    format!(
        "\
impl {serialize_trait} for {name} {{
    fn serialize<S: {serializer}>(&self, to: S) -> {result}<S::Ok, S::Error> {{
        {serialize}(self, to)
    }}
}}

impl<'de> {deserialize_trait}<'de> for {name} {{
    fn deserialize<D: {deserializer}<'de>>(from: D) -> {result}<Self, D::Error> {{
        {deserialize}(from)
    }}
}}
"
    )
}
