//! The getters that fall back on a schema's default.

use proc_macro2::Literal;
use syn::{Expr, parse_quote};

use super::scope::Scope;
use super::{fields, summary};
use crate::codegen::model::{DefaultValue, Type, TypeId};
use crate::codegen::render::{print_macro_call, syntax};

pub(super) fn getters(scope: &Scope<'_>, owner: TypeId) -> Option<String> {
    let definition = &scope.model[owner];
    let methods = &definition.members.defaults;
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
    let body = syntax::struct_literal(Vec::new(), syntax::ident(definition.name.as_str()), entries);
    Some(print_macro_call("defaults", vec![body]))
}

/// A form of the runtime's `defaults!`, its type, and the default.
fn call(scope: &Scope<'_>, ty: &Type, default: &DefaultValue) -> (&'static str, syn::Type, Expr) {
    let borrowed = match ty {
        Type::String => parse_quote!(str),
        Type::List(item) => {
            let item = scope.ty(item);
            parse_quote!([#item])
        }
        _ => scope.ty(ty),
    };
    let number = |literal: Literal| parse_quote!(#literal);
    let (form, default) = match default {
        DefaultValue::Bool(flag) => ("copy", parse_quote!(#flag)),
        DefaultValue::Integer(integer) => ("copy", number(Literal::i64_unsuffixed(*integer))),
        DefaultValue::Float(float) => ("copy", number(Literal::f64_unsuffixed(*float))),
        DefaultValue::Text(text) => ("borrow", syntax::string(text)),
        DefaultValue::Variant(name) => ("borrow", parse_quote!(&#borrowed::#name)),
        DefaultValue::Json(json) => ("parse", syntax::string(json)),
        DefaultValue::UncheckedJson(json) => ("try_parse", syntax::string(json)),
    };
    (form, borrowed, default)
}
