//! Makes syn's nodes directly, for the code that every field has.
//!
//! All other code comes from `quote!`. For this code, making and parsing tokens would take most of a run.

use proc_macro2::{Literal, Span, TokenStream};
use syn::punctuated::Punctuated;
use syn::{
    AngleBracketedGenericArguments, AttrStyle, Attribute, Expr, FieldValue, GenericArgument, Lit,
    LitStr, Meta, Path, PathArguments, PathSegment, Type,
};

use crate::codegen::model::{Ident, ModulePath, is_keyword};

/// A keyword becomes a raw identifier.
pub fn ident(name: &str) -> syn::Ident {
    if is_keyword(name) {
        return syn::Ident::new_raw(name, Span::call_site());
    }
    syn::Ident::new(name, Span::call_site())
}

pub fn path(path: &ModulePath) -> Path {
    let segment = |name: &Ident| PathSegment::from(ident(name.as_str()));
    Path {
        leading_colon: None,
        segments: path.segments().iter().map(segment).collect(),
    }
}

/// A string literal. It is in ASCII, so that it does not depend on the compiler's Unicode tables.
pub fn literal(text: &str) -> Lit {
    if text.is_ascii() {
        return Lit::Str(LitStr::new(text, Span::call_site()));
    }
    let escaped = format!("\"{}\"", text.escape_default()).parse::<Literal>();
    Lit::new(escaped.expect("an escaped string is a literal"))
}

/// The `///` comment of some lines of Markdown.
pub fn docs(lines: &[impl AsRef<str>]) -> Vec<Attribute> {
    let line = |line: &str| {
        let text = LitStr::new(&[" ", line].concat(), Span::call_site());
        outer(Meta::NameValue(syn::MetaNameValue {
            path: ident("doc").into(),
            eq_token: Default::default(),
            value: constant(Lit::Str(text)),
        }))
    };
    lines.iter().map(|text| line(text.as_ref())).collect()
}

/// `#[name(arguments)]`
pub fn attribute(name: &str, arguments: TokenStream) -> Attribute {
    outer(Meta::List(syn::MetaList {
        path: ident(name).into(),
        delimiter: syn::MacroDelimiter::Paren(Default::default()),
        tokens: arguments,
    }))
}

fn outer(meta: Meta) -> Attribute {
    Attribute {
        pound_token: Default::default(),
        style: AttrStyle::Outer,
        bracket_token: Default::default(),
        meta,
    }
}

pub fn plain_type(path: impl Into<Path>) -> Type {
    Type::Path(syn::TypePath {
        attrs: Vec::new(),
        qself: None,
        path: path.into(),
    })
}

/// `path<arguments>`
pub fn with_arguments(mut path: Path, arguments: impl IntoIterator<Item = Type>) -> Path {
    if let Some(last) = path.segments.last_mut() {
        last.arguments = PathArguments::AngleBracketed(angle_bracketed(arguments));
    }
    path
}

fn angle_bracketed(types: impl IntoIterator<Item = Type>) -> AngleBracketedGenericArguments {
    AngleBracketedGenericArguments {
        colon2_token: None,
        lt_token: Default::default(),
        args: types.into_iter().map(GenericArgument::Type).collect(),
        gt_token: Default::default(),
    }
}

/// `impl bound`
pub fn impl_trait(bound: Path) -> Type {
    let bound = syn::TraitBound {
        paren_token: None,
        lifetimes: None,
        modifiers: Default::default(),
        maybe: None,
        path: bound,
    };
    Type::ImplTrait(syn::TypeImplTrait {
        attrs: Vec::new(),
        impl_token: Default::default(),
        bounds: Punctuated::from_iter([syn::TypeParamBound::Trait(bound)]),
    })
}

/// `pub name: ty`
pub fn public_field(attrs: Vec<Attribute>, name: &Ident, ty: Type) -> syn::Field {
    syn::Field {
        attrs,
        vis: syn::Visibility::Public(Default::default()),
        modifiers: Default::default(),
        ident: Some(ident(name.as_str())),
        colon_token: Some(Default::default()),
        ty,
        default: None,
    }
}

pub fn public_struct(
    attrs: Vec<Attribute>,
    name: &Ident,
    fields: impl Iterator<Item = syn::Field>,
) -> syn::Item {
    syn::Item::Struct(syn::ItemStruct {
        attrs,
        vis: syn::Visibility::Public(Default::default()),
        struct_token: Default::default(),
        ident: ident(name.as_str()),
        generics: Default::default(),
        fields: syn::Fields::Named(syn::FieldsNamed {
            brace_token: Default::default(),
            named: fields.collect(),
        }),
        semi_token: None,
    })
}

/// An expression that is one name.
pub fn name(name: &str) -> Expr {
    value(ident(name).into())
}

pub fn value(path: Path) -> Expr {
    Expr::Path(syn::ExprPath {
        attrs: Vec::new(),
        qself: None,
        path,
    })
}

pub fn string(text: &str) -> Expr {
    constant(literal(text))
}

fn constant(lit: Lit) -> Expr {
    Expr::Lit(syn::ExprLit {
        attrs: Vec::new(),
        lit,
    })
}

/// `key = value`
pub fn assignment(key: &str, value: Expr) -> Expr {
    Expr::Assign(syn::ExprAssign {
        attrs: Vec::new(),
        left: Box::new(name(key)),
        eq_token: Default::default(),
        right: Box::new(value),
    })
}

/// `function(arguments)`
pub fn call(function: &str, arguments: impl IntoIterator<Item = Expr>) -> Expr {
    Expr::Call(syn::ExprCall {
        attrs: Vec::new(),
        func: Box::new(name(function)),
        paren_token: Default::default(),
        args: arguments.into_iter().collect(),
    })
}

/// `receiver.method::<types>(arguments)`
pub fn method_call(receiver: Expr, method: &str, types: Vec<Type>, arguments: Vec<Expr>) -> Expr {
    Expr::MethodCall(syn::ExprMethodCall {
        attrs: Vec::new(),
        receiver: Box::new(receiver),
        dot_token: Default::default(),
        method: ident(method),
        turbofish: (!types.is_empty()).then(|| angle_bracketed(types)),
        paren_token: Default::default(),
        args: arguments.into_iter().collect(),
    })
}

/// `name: expr`, in a struct literal.
pub fn field_value(attrs: Vec<Attribute>, name: &Ident, expr: Expr) -> FieldValue {
    FieldValue {
        attrs,
        member: ident(name.as_str()).into(),
        colon_token: Some(Default::default()),
        expr,
    }
}

/// `path { fields }`, as the value of a block.
pub fn struct_literal(
    attrs: Vec<Attribute>,
    path: impl Into<Path>,
    fields: impl Iterator<Item = FieldValue>,
) -> syn::Stmt {
    let literal = syn::ExprStruct {
        attrs,
        qself: None,
        path: path.into(),
        brace_token: Default::default(),
        fields: fields.collect(),
        dot2_token: None,
        rest: None,
    };
    syn::Stmt::Expr(Expr::Struct(literal), None)
}
