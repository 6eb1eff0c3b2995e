//! The getters that fall back on a schema's default.

use proc_macro2::Literal;
use syn::{Attribute, Expr, parse_quote};

use super::scope::Scope;
use super::{fields, summary};
use crate::codegen::model::{DefaultValue, Fallback, Method, Type, TypeId};
use crate::codegen::render::{print_macro_call, syntax};

pub(super) fn getters(scope: &Scope<'_>, owner: TypeId) -> impl Iterator<Item = String> {
    let methods = scope.model[owner].members.defaults.iter();
    let (dropped, current): (Vec<_>, Vec<_>) = methods.partition(|own| own.action.is_deprecated);
    let deprecated = parse_quote!(#[deprecated = "the schema no longer has this default"]);
    [(current, Vec::new()), (dropped, vec![deprecated])]
        .into_iter()
        .filter_map(move |(methods, attributes)| macro_call(scope, owner, &methods, attributes))
}

fn macro_call(
    scope: &Scope<'_>,
    owner: TypeId,
    methods: &[&Method<Fallback>],
    attributes: Vec<Attribute>,
) -> Option<String> {
    let definition = &scope.model[owner];
    let object = definition
        .body
        .as_struct()
        .filter(|_| !methods.is_empty())?;
    let entries = methods.iter().map(|method| {
        let field = &object.fields[method.field];
        let (form, ty, default) = call(scope, field.ty.unboxed(), &method.action);
        let arguments = vec![syntax::name(method.name.as_str()), default];
        let summary = summary::of_field(scope.model, owner, method.field);
        fields::macro_entry(&summary, field, None, |start| {
            syntax::method_call(start, form, vec![ty], arguments)
        })
    });
    let body = syntax::struct_literal(attributes, syntax::ident(definition.name.as_str()), entries);
    Some(print_macro_call("defaults", vec![body]))
}

/// A form of the runtime's `defaults!`, its type, and the default.
fn call(scope: &Scope<'_>, ty: &Type, default: &Fallback) -> (&'static str, syn::Type, Expr) {
    let borrowed = match ty {
        Type::String => parse_quote!(str),
        Type::List(item) => {
            let item = scope.ty(item);
            parse_quote!([#item])
        }
        _ => scope.ty(ty),
    };
    let number = |literal: Literal| parse_quote!(#literal);
    let (form, default) = match &default.value {
        DefaultValue::Bool(flag) => ("copy", parse_quote!(#flag)),
        DefaultValue::Integer(integer) => ("copy", number(Literal::i64_unsuffixed(*integer))),
        DefaultValue::Float(float) => ("copy", number(Literal::f64_unsuffixed(*float))),
        DefaultValue::Text(text) => ("borrow", syntax::string(text)),
        DefaultValue::Variant(name) => ("borrow", parse_quote!(&#borrowed::#name)),
        DefaultValue::Json => ("parse", syntax::string(&default.json)),
        DefaultValue::UncheckedJson => ("try_parse", syntax::string(&default.json)),
    };
    (form, borrowed, default)
}
