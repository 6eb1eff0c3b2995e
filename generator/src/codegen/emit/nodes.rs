//! The calls of the runtime's macros that make a type readable and writable.

use std::sync::Arc;

use quote::quote;
use syn::parse::Parser;
use syn::{Attribute, Expr, FieldValue};

use super::scope::Scope;
use super::unions;
use crate::codegen::model::{
    BuiltIn, Enum, Fact, Field, Ident, IfAbsent, ModulePath, Presence, Struct, Tables, Type, TypeId,
};
use crate::codegen::render::syntax::{self, attribute, literal};
use crate::codegen::render::{Block, print_macro_call};

pub(super) fn of_struct(scope: &Scope<'_>, id: TypeId, object: &Struct) -> String {
    let model = scope.model;
    let (mut name, mut attributes) = ("impl_struct", Vec::new());
    let resource = model.resource_of(id.module).filter(|_| object.is_resource);
    if let Some((module, resource)) = resource {
        let (api_version, kind) = (literal(&resource.api_version), literal(&module.subject));
        let remembered = &object.remembered;
        name = "impl_resource";
        attributes.push(attribute(
            "resource",
            quote!(api_version = #api_version, kind = #kind),
        ));
        attributes.push(attribute("remembered_in", quote!(#remembered)));
    }
    let delegated = model[id].members.delegated;
    attributes.extend(match (delegated.debug, delegated.eq) {
        (true, true) => Some(attribute("traits", quote!(Debug, PartialEq))),
        (true, false) => Some(attribute("traits", quote!(Debug))),
        (false, true) => Some(attribute("traits", quote!(PartialEq))),
        (false, false) => None,
    });
    attributes.extend(facts(object));
    if resource.is_some_and(|(_, resource)| resource.is_converted_by_server) {
        attributes.push(attribute("fact", quote!(ConvertedByServer)));
    }
    if let Some(rest) = &object.rest {
        let adapter = adapter(scope, &model.tables, &rest.values, Presence::Required).into_iter();
        let name = &rest.name;
        attributes.push(attribute("rest", quote!(#name #(, #adapter)*)));
    }
    let hidden = model.hidden_field.iter();
    attributes.extend(hidden.map(|name| attribute("hidden", quote!(#name))));
    let fields = object
        .fields
        .iter()
        .map(|entry| field(scope, &model.tables, entry));
    let body = syntax::struct_literal(attributes, syntax::ident(model[id].name.as_str()), fields);
    print_macro_call(name, vec![body])
}

/// One of k8s-openapi's structs, which is among `tables`.
pub(super) fn of_remote(
    scope: &Scope<'_>,
    tables: &Tables,
    ty: BuiltIn,
    object: &Struct,
) -> String {
    let marker = scope.marker(tables);
    let attributes = [attribute("marker", quote!(#marker))]
        .into_iter()
        .chain(facts(object));
    let path = syntax::path(&ModulePath::parse(&ty.to_string()));
    let fields = object
        .fields
        .iter()
        .map(|entry| field(scope, tables, entry));
    print_macro_call(
        "impl_remote",
        vec![syntax::struct_literal(attributes.collect(), path, fields)],
    )
}

pub(super) fn of_enum(name: &Ident, choice: &Enum) -> Block {
    let default = (!choice.lists_its_default()).then(|| {
        let text = literal(&choice.default);
        quote!(#[unrecognized_default(#text)])
    });
    let names = choice.variants.iter().map(|variant| &variant.name);
    let wires = choice.variants.iter().map(|variant| literal(&variant.wire));
    let body =
        syn::Block::parse_within.parse2(quote!(#default enum #name { #(#names = #wires),* }))?;
    Ok(print_macro_call("impl_enum", body))
}

fn field(scope: &Scope<'_>, tables: &Tables, field: &Field) -> FieldValue {
    // These are the variants of the runtime's `Presence`.
    let presence = match (field.if_absent, field.presence) {
        (Some(IfAbsent::Fail), _) => "RequiredByCrd",
        (Some(IfAbsent::FailIfStrict), _) => "RequiredIfStrict",
        (Some(IfAbsent::FailWhereStated), Presence::Optional) => "OptionalUnlessStated",
        (Some(IfAbsent::FailWhereStated), _) => "DefaultedUnlessStated",
        (None, Presence::Required) => "Required",
        (None, Presence::Implied) => "Defaulted",
        (None, Presence::Optional) => "Optional",
        (None, Presence::Nullable) => "Nullable",
    };
    let adapter = adapter(scope, tables, &field.ty, field.presence);
    let arguments = [syntax::string(&field.wire)].into_iter().chain(adapter);
    syntax::field_value(Vec::new(), &field.name, syntax::call(presence, arguments))
}

/// How the runtime is to read and write a field that holds another crate's type.
fn adapter(scope: &Scope<'_>, tables: &Tables, ty: &Type, presence: Presence) -> Option<Expr> {
    let remote = |tables| syntax::call("Remote", [syntax::value(scope.marker(tables))]);
    match ty.innermost() {
        Type::BuiltIn(_) => Some(remote(tables)),
        Type::ObjectMeta => Some(remote(&scope.model.metadata_tables)),
        leaf if !scope.model.is_user_supplied(leaf) => None,
        _ if presence == Presence::Nullable => Some(syntax::name("NullableBySerde")),
        _ => Some(syntax::name("BySerde")),
    }
}

fn facts(object: &Struct) -> impl Iterator<Item = Attribute> {
    let mut facts = Vec::new();
    for field in &object.fields {
        let keys = field.item_keys();
        if !keys.is_empty() {
            let (wire, keys) = (literal(&field.wire), keys.into_iter().map(literal));
            facts.push(quote!(ListKeys(#wire, &[#(#keys),*])));
        }
        if field.takes_null_for_empty {
            let wire = literal(&field.wire);
            facts.push(quote!(NullIsEmpty(#wire)));
        }
    }
    let path = |names: &[Arc<str>]| Vec::from_iter(names.iter().map(|name| literal(name)));
    facts.extend(object.facts.iter().map(|fact| match fact {
        Fact::Required(names) => {
            let path = path(names);
            quote!(Required(&[#(#path),*]))
        }
        Fact::Undeclared(names) => {
            let path = path(names);
            quote!(Undeclared(&[#(#path),*]))
        }
        Fact::Declared(names) => {
            let path = path(names);
            quote!(Declared(&[#(#path),*]))
        }
        Fact::InOtherVersion(wire) => quote!(InOtherVersion(#wire)),
    }));
    facts.extend(object.unions.iter().flat_map(unions::facts));
    if object.rest.as_ref().is_some_and(|rest| !rest.is_declared) {
        facts.push(quote!(KeepsUndeclared));
    }
    facts.into_iter().map(|fact| attribute("fact", fact))
}
