//! What a struct with unions has: the means to switch members, and an enum for each union.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Expr, Stmt, parse_quote};

use super::re_exports::{self, ReExport};
use super::scope::{Context, Scope};
use super::{fields, summary};
use crate::codegen::model::{
    ChoiceEnum, Field, Ident, Presence, Struct, TypeId, Union, UnionMember,
};
use crate::codegen::naming;
use crate::codegen::render::syntax::{self, literal};
use crate::codegen::render::{Block, Declaration, Source, print, print_macro_call};
use crate::options::Helper;

/// The private module that accessors and builders share.
pub(super) fn emit(context: Context<'_>, module: usize) -> Option<Source> {
    let model = context.model;
    let gate = model.gate_of_any([Helper::Accessors, Helper::Builders])?;
    let blocks = Vec::from_iter(model.ids_in(module).filter_map(|id| {
        let object = model[id].body.as_struct()?;
        (!object.unions.is_empty()).then(|| Ok(switches(&model[id].name, object)))
    }));
    let path = model.modules[module].path.child(Ident::new(naming::UNIONS));
    let docs = "The fields that exclude each other. An accessor or a setter that sets one unsets the others.";
    let declaration = Declaration {
        gate,
        ..Declaration::default()
    };
    (!blocks.is_empty())
        .then(|| Scope::new(context, path, []).finish(vec![docs.to_owned()], declaration, blocks))
}

fn switches(owner: &Ident, object: &Struct) -> String {
    let field = |wire: &str| Some(&object.fields[object.position(wire)?]);
    let statement = |union: &Union| {
        let tag = union.tag.as_deref().and_then(field);
        let entries = union.members.iter().filter_map(|member| {
            let own = field(&member.wire)?;
            let mut chain = holder_of_member(own, member);
            if let Some((tag, value)) = tag.zip(member.tag_value.as_deref()) {
                let name = syntax::name(tag.name.as_str());
                let arguments = vec![name, fields::holder(tag, None), syntax::string(value)];
                chain = syntax::method_call(chain, "tag", Vec::new(), arguments);
            }
            Some(syntax::field_value(Vec::new(), &own.name, chain))
        });
        match syntax::struct_literal(Vec::new(), syntax::ident("Union"), entries) {
            Stmt::Expr(literal, _) => Stmt::Expr(literal, Some(Default::default())),
            other => other,
        }
    };
    let body = [parse_quote!(type Owner = #owner;)].into_iter();
    print_macro_call(
        "unions",
        body.chain(object.unions.iter().map(statement)).collect(),
    )
}

fn holder_of_member(field: &Field, member: &UnionMember) -> Expr {
    if field.presence == Presence::Nullable && member.is_unset_by_null {
        return syntax::call("NeverAbsent", [syntax::string(&field.wire)]);
    }
    fields::holder(field, None)
}

/// A struct's enums and their methods, for the module of accessors.
pub(super) fn enums(scope: &Scope<'_>, owner: TypeId) -> Vec<String> {
    let definition = &scope.model[owner];
    let Some(object) = definition.body.as_struct() else {
        return Vec::new();
    };
    let call = |ChoiceEnum {
                    name,
                    method,
                    variants,
                }: &ChoiceEnum| {
        let entries = variants.iter().map(|(position, variant)| {
            let field = &object.fields[*position];
            let ty = scope.ty(field.ty.non_null().unboxed());
            let summary = summary::of_field(scope.model, owner, *position);
            fields::macro_entry(&summary, field, None, |start| {
                syntax::method_call(
                    start,
                    "variant",
                    vec![ty],
                    vec![syntax::name(variant.as_str())],
                )
            })
        });
        let attributes = vec![syntax::attribute("choice", quote!(#name, #method))];
        let body =
            syntax::struct_literal(attributes, syntax::ident(definition.name.as_str()), entries);
        print_macro_call("choice", vec![body])
    };
    definition.members.choices.iter().map(call).collect()
}

/// Puts the enums beside the structs of a module.
pub(super) fn exports(scope: &Scope<'_>, module: usize) -> Vec<Block> {
    let model = scope.model;
    let (mut own, mut aliases) = (Vec::new(), Vec::new());
    for id in model.ids_in(module) {
        let (choices, defined) = (&model[id].members.choices, model.resolve(id));
        if defined == id {
            own.extend(choices.iter().map(|choice| &choice.name));
            continue;
        }
        let pairs = choices.iter().zip(&model[defined].members.choices);
        aliases.extend(pairs.map(|(choice, original)| ReExport {
            module: scope.module(&model.modules[defined.module].path),
            there: original.name.clone(),
            here: &choice.name,
        }));
    }
    let accessors = scope.module(&model.modules[module].path_of(Helper::Accessors));
    let own = match &own[..] {
        [] => None,
        [only] => Some(quote!(pub use #accessors::#only;)),
        _ => Some(quote!(pub use #accessors::{#(#own),*};)),
    };
    let gate = model.gate_of(Helper::Accessors);
    let statements = own.into_iter().chain(re_exports::statements(aliases));
    statements
        .map(|statement| print(quote!(#gate #statement)))
        .collect()
}

/// What builders and remembered values need to know of a union.
pub(super) fn facts(union: &Union) -> impl Iterator<Item = TokenStream> {
    let wires = union.wires().map(literal);
    let members = quote!(&[#(#wires),*]);
    let count = match (union.is_needed, union.fills_object) {
        (true, _) => Some(quote!(OneOf(#members))),
        (false, true) => Some(quote!(NoRoomBeside(#members))),
        (false, false) => None,
    };
    let tag = union.tag.as_deref().map(literal);
    count
        .into_iter()
        .chain(tag.map(|tag| quote!(Tagged(#tag, #members))))
}
