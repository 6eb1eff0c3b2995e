//! A struct, and the impls that read and write it.

use super::code::Code;
use super::external::External;
use super::scope::Scope;
use super::{docs, lending};
use crate::codegen::model::{Delegated, Ident, Presence, Struct, TypeDef, TypeId};

pub(super) fn emit(scope: &Scope<'_>, id: TypeId, object: &Struct, docs: &[String]) -> String {
    let TypeDef { name, members, .. } = &scope.model[id];
    let calls = default(scope, name, object) + &impls(scope, name, members.delegated);
    [
        definition(scope, id, object, docs),
        node(scope, id, object),
        calls,
    ]
    .join("\n")
}

fn definition(scope: &Scope<'_>, id: TypeId, object: &Struct, docs: &[String]) -> String {
    let definition = &scope.model[id];
    let mut text = String::with_capacity(1024);
    docs::push_comment(&mut text, "", docs);
    let Delegated { debug, eq } = definition.members.delegated;
    text.push_str(if debug {
        "#[derive(Clone"
    } else {
        "#[derive(Clone, Debug"
    });
    text.push_str(if eq { "" } else { ", PartialEq" });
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
    if let Some(name) = &object.remembered {
        let docs = [
            "What these types cannot say of the object as it was read. Writing puts it back."
                .to_owned(),
        ];
        push_field(&docs, name, scope.get(External::Remembered));
    }
    text + "}\n"
}

fn node(scope: &Scope<'_>, id: TypeId, object: &Struct) -> String {
    let resource = scope
        .model
        .resource_of(id.module)
        .filter(|_| object.is_resource);
    let members = lending::of_struct(scope, resource, object, "Self::SHAPE");
    let (node, name) = (scope.get(External::Node), &scope.model[id].name);
    format!("impl {node} for {name} {{\n{members}}}\n")
}

fn default(scope: &Scope<'_>, name: &Ident, object: &Struct) -> String {
    let names = |is_unset: bool| {
        let fields = object.fields.iter();
        let fields = fields.filter(|one| (one.presence == Presence::Optional) == is_unset);
        let rest = object.rest.iter().map(|rest| &rest.name);
        let others = rest.chain(&object.remembered).filter(|_| !is_unset);
        Vec::from_iter(
            fields
                .map(|one| &one.name)
                .chain(others)
                .map(Ident::as_code),
        )
        .join(" ")
    };
    format!(
        "{}({name} [{}] [{}]);\n",
        scope.call("default"),
        names(true),
        names(false)
    )
}

/// The impls that only call the runtime.
pub(super) fn impls(scope: &Scope<'_>, name: &Ident, delegated: Delegated) -> String {
    let debug = if delegated.debug { "debug, " } else { "" };
    let eq = if delegated.eq { "eq, " } else { "" };
    format!("{}({name}: {debug}{eq}serde);\n", scope.call("impls"))
}
