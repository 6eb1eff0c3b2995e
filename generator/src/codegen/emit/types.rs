//! The module that defines a kind's structs, enums and aliases.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse_quote;

use super::external::External;
use super::re_exports::{self, ReExport};
use super::scope::{Context, Scope};
use super::tokens::only_in;
use super::{docs, headings, unions};
use crate::codegen::markdown::code;
use crate::codegen::model::{
    Body, BuiltIn, Enum, Ident, Model, Role, Struct, Type, TypeId, Versions,
};
use crate::codegen::render::{
    Block, Declaration, Source, doc_attributes, print, print_item, syntax,
};

pub(super) fn emit(context: Context<'_>, position: usize) -> Option<Source> {
    let (model, module) = (context.model, &context.model.modules[position]);
    let choices = module.types.iter().flat_map(|ty| &ty.members.choices);
    let names = (model.type_names(position)).chain(choices.map(|choice| choice.name.as_str()));
    let scope = Scope::new(context, module.path.clone(), names);
    let mut blocks = Vec::new();
    let (mut maps, mut aliases, mut built_ins) = (Vec::new(), Vec::new(), Vec::new());
    for id in model.ids_in(position) {
        let (definition, name) = (&model[id], &model[id].name);
        match &definition.body {
            Body::Struct(object) => blocks.push(Ok(print_item(structure(&scope, id, object)))),
            Body::Enum(choice) => blocks.push(print(enumeration(&scope, id, choice))),
            Body::Replaced(path) => {
                let docs = doc_attributes(&docs::lines(&definition.docs));
                blocks.push(print(quote!(#docs pub type #name = #path;)));
            }
            Body::MapAlias => {
                let docs = doc_attributes(&["An object whose schema declares no fields."]);
                let map = scope.map_of(&Type::Json);
                maps.push(print(quote!(#docs pub type #name = #map;)));
            }
            Body::Alias(target) => aliases.push(ReExport {
                module: scope.module(&model.modules[target.module].path),
                there: model[*target].name.clone(),
                here: name,
            }),
            Body::BuiltIn(ty) => built_ins.push((*ty, name)),
            Body::Omitted => {}
        }
    }
    aliases.extend(model.kind_aliases.get(&position).map(|here| ReExport {
        module: scope.module(&module.path),
        there: module.root_name().clone(),
        here,
    }));
    blocks.extend(maps);
    blocks.extend(built_in_aliases(model, &built_ins));
    blocks.extend(re_exports::statements(aliases).map(print));
    blocks.extend(unions::exports(&scope, position));
    let gate = module.gate.clone();
    let declaration = match module.role {
        Role::Shared { .. } => Declaration {
            gate,
            ..Declaration::default()
        },
        _ => Declaration::public(gate),
    };
    Some(scope.finish(headings::of_module(module), declaration, blocks))
}

fn structure(scope: &Scope<'_>, id: TypeId, object: &Struct) -> syn::Item {
    let definition = &scope.model[id];
    let (delegated, derives) = (definition.members.delegated, &definition.derives);
    let debug = (!delegated.debug).then(|| quote!(, Debug));
    let eq = (!delegated.eq).then(|| quote!(, PartialEq));
    let mut attributes = syntax::docs(&headings::of_type(scope.model, id));
    if let Some(note) = headings::deprecation(scope.model, id) {
        attributes.push(syntax::attribute("deprecated", quote!(note = #note)));
    }
    attributes.push(syntax::attribute(
        "derive",
        quote!(Clone #debug #eq #(, #derives)*),
    ));

    let fields = object.fields.iter().map(|field| {
        let docs = syntax::docs(&docs::lines(&field.docs));
        syntax::public_field(docs, &field.name, scope.field_type(field))
    });
    let rest = object.rest.as_ref().map(|rest| {
        syntax::public_field(
            syntax::docs(&[docs::REST]),
            &rest.name,
            scope.map_of(&rest.values),
        )
    });
    let remembered = object.remembered.as_ref().map(|name| {
        let docs = syntax::docs(&[
            "What the stored object had that these types cannot hold. Writing puts it back.",
        ]);
        syntax::public_field(
            docs,
            name,
            syntax::plain_type(scope.get(External::Remembered)),
        )
    });
    let hidden = scope.model.hidden_field.as_ref().map(|name| {
        let attribute = syntax::attribute("doc", quote!(hidden));
        syntax::public_field(vec![attribute], name, parse_quote!(()))
    });
    syntax::public_struct(
        attributes,
        &definition.name,
        fields.chain(rest).chain(remembered).chain(hidden),
    )
}

fn enumeration(scope: &Scope<'_>, id: TypeId, choice: &Enum) -> TokenStream {
    let definition = &scope.model[id];
    let (docs, name) = (
        doc_attributes(&headings::of_type(scope.model, id)),
        &definition.name,
    );
    let default = choice.lists_its_default().then(|| quote!(Default,));
    let derives = definition.derives.iter();
    let derives = derives.filter(|path| !matches!(path.as_str(), "Eq" | "Hash"));
    let variants = choice.variants.iter().map(|variant| {
        let docs = doc_attributes(&[code(&format!("{:?}", variant.wire))]);
        let default = (variant.wire == choice.default).then(|| quote!(#[default]));
        let deprecated = (variant.is_deprecated)
            .then(|| quote!(#[deprecated = "the schema no longer allows this value"]));
        let name = &variant.name;
        quote!(#docs #deprecated #default #name,)
    });
    let other_docs = doc_attributes(&["A value that the schema did not list, kept as it came."]);
    let string = scope.get(External::String);
    quote! {
        #docs
        #[derive(Clone, Debug, #default PartialEq, Eq, Hash #(, #derives)*)]
        #[non_exhaustive]
        pub enum #name { #(#variants)* #other_docs Unrecognized(#string) }
    }
}

/// One `pub use` for each of k8s-openapi's modules.
fn built_in_aliases(model: &Model, aliases: &[(BuiltIn, &Ident)]) -> Vec<Block> {
    let mut by_versions: BTreeMap<Versions, Vec<ReExport<'_>>> = BTreeMap::new();
    for &(ty, here) in aliases {
        let versions = model.tables.versions(ty).unwrap_or_default();
        by_versions.entry(versions).or_default().push(ReExport {
            module: ty.module_path(),
            there: Ident::new(ty.name()),
            here,
        });
    }
    let statements = by_versions.into_iter().flat_map(|(versions, items)| {
        re_exports::statements(items).map(move |statement| only_in(versions, print(statement)))
    });
    statements.collect()
}
