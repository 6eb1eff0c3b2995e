//! A builder for each struct.

use proc_macro2::TokenStream;
use quote::quote;

use super::code::{Code, ident};
use super::scope::Scope;
use super::types::re_exports;
use super::{Context, Source, docs};
use crate::codegen::markdown::code;
use crate::codegen::model::{Field, Presence, Rest, Struct, Type, TypeDef, TypeId};
use crate::codegen::naming::Methods;
use crate::options::Helper;

pub(super) fn emit(cx: &Context<'_>, module: usize) -> Source {
    let types = &cx.model.modules[module].types;
    let path = cx.helper_path(module, Helper::Builders);
    let scope = Scope::new(cx, path, types.iter().map(builder_name)).below(module);
    let mut items = Vec::new();
    let mut aliases = Vec::new();
    for (index, definition) in types.iter().enumerate() {
        let id = TypeId { module, index };
        let target = cx.model.resolve(id);
        match cx.model[target].body.as_struct() {
            Some(object) if target == id => items.extend(builder(&scope, id, object).map(cx.print)),
            Some(_) => {
                let from = cx.helper_path(target.module, Helper::Builders);
                aliases.push((
                    from,
                    builder_name(&cx.model[target]),
                    builder_name(definition),
                ));
            }
            None => {}
        }
    }
    items.extend(re_exports(&scope, aliases).into_iter().map(cx.print));
    let blocks = scope.finish(items);
    Source {
        is_public: true,
        ..cx.helper_source(
            module,
            Helper::Builders,
            "The builders that `builder()` gives.",
            blocks,
        )
    }
}

/// Trailing underscores stay at the end, as rustc warns of one inside a type's name.
fn builder_name(definition: &TypeDef) -> String {
    let stem = definition.name.trim_end_matches('_');
    format!("{stem}Builder{}", &definition.name[stem.len()..])
}

fn builder(scope: &Scope<'_>, id: TypeId, object: &Struct) -> [TokenStream; 3] {
    let definition = &scope.cx.model[id];
    let (target, name) = (scope.named(id), ident(&builder_name(definition)));
    let required = object
        .fields
        .iter()
        .filter(|field| field.presence == Presence::Required);
    let required = required.map(|field| &*field.wire);

    let mut names = Methods::of_builder();
    let setters: Vec<String> = object
        .fields
        .iter()
        .map(|field| names.plain(&field.name))
        .collect();
    let mut methods = TokenStream::new();
    if object.is_resource {
        methods
            .extend(["name", "namespace"].map(|field| metadata_setter(scope, field, &mut names)));
    }
    for (field, setter) in object.fields.iter().zip(setters) {
        methods.extend(Setters { scope, field }.all(&setter, &mut names));
    }
    methods.extend(
        object
            .rest
            .as_ref()
            .map(|rest| rest_inserter(scope, rest, &mut names)),
    );

    let (draft, missing, type_name) = (
        scope.get("Draft"),
        scope.get("MissingFields"),
        &definition.name,
    );
    let result = scope.generic("Result", &format!("{target}, {missing}"));
    let docs = docs::line(&format!("Builds [`super::{type_name}`]."));
    [
        quote! {
            #docs
            #[derive(Clone, Debug)]
            #[must_use]
            pub struct #name(pub(crate) #draft<#target>);
        },
        quote! {
            impl #target {
                #[doc = " A builder with no field set."]
                #[inline]
                pub fn builder() -> #name {
                    #name(#draft::new(&[#(#required),*]))
                }
            }
        },
        quote! {
            impl #name {
                #methods

                #[doc = " The value, or the path of every required field that was not set."]
                #[inline]
                pub fn build(self) -> #result {
                    self.0.finish(#type_name)
                }
            }
        },
    ]
}

fn method(name: &str, docs: &str, parameters: TokenStream, body: TokenStream) -> TokenStream {
    let (name, docs) = (ident(name), docs::line(docs));
    quote! {
        #docs
        #[inline]
        pub fn #name(mut self, #parameters) -> Self {
            #body;
            self
        }
    }
}

fn metadata_setter(scope: &Scope<'_>, field: &str, names: &mut Methods) -> TokenStream {
    let (ty, value) = argument(scope, &Type::String);
    let (docs, member) = (format!("Sets `metadata.{field}`."), ident(field));
    let body = quote!(self.0.add("metadata").metadata.#member = Some(#value));
    method(&names.plain(field), &docs, quote!(value: #ty), body)
}

fn rest_inserter(scope: &Scope<'_>, rest: &Rest, names: &mut Methods) -> TokenStream {
    let ((key, _), (ty, value)) = (
        argument(scope, &Type::String),
        argument(scope, &rest.values),
    );
    let (name, member) = (names.derived("insert_{}", &rest.name), ident(&rest.name));
    let body = quote!(self.0.value().#member.insert(key.into(), #value));
    method(
        &name,
        "Adds a field that has no setter.",
        quote!(key: #key, value: #ty),
        body,
    )
}

/// The type of a parameter called `value`, and the expression that makes a `ty` of it.
///
/// `Into` would stop rustc from inferring the type of a number or of `Default::default()`.
fn argument(scope: &Scope<'_>, ty: &Type) -> (Code, TokenStream) {
    let is_plain = match ty {
        Type::Bool | Type::I32 | Type::I64 | Type::F64 | Type::ObjectMeta | Type::OrNull(_) => true,
        Type::Named(id) => struct_behind(scope, ty).is_some() || scope.cx.model.is_replaced(*id),
        Type::Boxed(id) => return (scope.named(*id), quote!(value.into())),
        Type::String | Type::IntOrString | Type::Json | Type::List(_) | Type::Map(_) => false,
    };
    if is_plain {
        return (scope.ty(ty), quote!(value));
    }
    let bound = scope.generic("Into", &scope.ty(ty));
    (Code::new(format!("impl {bound}")), quote!(value.into()))
}

fn struct_behind(scope: &Scope<'_>, ty: &Type) -> Option<TypeId> {
    let (Type::Named(id) | Type::Boxed(id)) = ty.non_null() else {
        return None;
    };
    let model = scope.cx.model;
    model[model.resolve(*id)].body.as_struct().map(|_| *id)
}

struct Setters<'a> {
    scope: &'a Scope<'a>,
    field: &'a Field,
}

impl Setters<'_> {
    fn all(&self, setter: &str, names: &mut Methods) -> TokenStream {
        let (scope, field) = (self.scope, self.field);
        let (member, wire) = (ident(&field.name), &*field.wire);
        let mut add = |name: Option<&str>, docs: &str, parameters, body| {
            let name = name.map_or_else(
                || setter.to_owned(),
                |name| names.derived(name, &field.name),
            );
            method(&name, &docs.replace("{}", &code(wire)), parameters, body)
        };
        let (ty, value) = argument(scope, &field.ty);
        let value = scope.present(field, value);
        let mut methods = add(
            None,
            "Sets {}.",
            quote!(value: #ty),
            quote!(self.0.set(#wire).#member = #value),
        );
        if field.presence == Presence::Nullable {
            let nullable = scope.get("Nullable");
            let body = quote!(self.0.set(#wire).#member = #nullable::Null);
            methods.extend(add(Some("{}_null"), "Sets {} to null.", quote!(), body));
        }
        if let Some((closure, draft)) = self.nested(&field.ty) {
            let value = if matches!(field.ty.non_null(), Type::Boxed(_)) {
                quote!(value.into())
            } else {
                quote!(value)
            };
            let value = if matches!(field.ty, Type::OrNull(_)) {
                quote!(Some(#value))
            } else {
                scope.present(field, value)
            };
            let body = quote!(self.0.nest(#wire, #draft, |this, value| this.#member = #value));
            methods.extend(add(Some("{}_with"), "Builds {}.", closure, body));
        }
        let is_plain =
            matches!(field.presence, Presence::Required) && !matches!(field.ty, Type::OrNull(_));
        let collection = if is_plain {
            quote!(#member)
        } else {
            quote!(#member.get_or_insert_default())
        };
        let lend = if is_plain {
            quote!(|this| &mut this.#collection)
        } else {
            quote!(|this| this.#collection)
        };
        match field.ty.non_null() {
            Type::List(item) => {
                let (ty, value) = argument(scope, item);
                let body = quote!(self.0.add(#wire).#collection.push(#value));
                methods.extend(add(
                    Some("add_{}"),
                    "Appends an item to {}.",
                    quote!(value: #ty),
                    body,
                ));
                if let Some((closure, draft)) = self.nested(item) {
                    let body = quote!(self.0.push(#wire, #draft, #lend));
                    methods.extend(add(
                        Some("add_{}_with"),
                        "Builds an item, and appends it to {}.",
                        closure,
                        body,
                    ));
                }
            }
            Type::Map(entry) => {
                let ((key, _), (ty, value)) =
                    (argument(scope, &Type::String), argument(scope, entry));
                let body = quote! {
                    let key = key.into();
                    self.0.entry(#wire, &key).#collection.insert(key, #value)
                };
                methods.extend(add(
                    Some("insert_{}"),
                    "Sets an entry of {}.",
                    quote!(key: #key, value: #ty),
                    body,
                ));
                if let Some((closure, draft)) = self.nested(entry) {
                    let body = quote!(self.0.insert(#wire, key.into(), #draft, #lend));
                    methods.extend(add(
                        Some("insert_{}_with"),
                        "Builds an entry of {}.",
                        quote!(key: #key, #closure),
                        body,
                    ));
                }
            }
            _ => {}
        }
        methods
    }

    /// For a struct, the parameter that takes a closure, and the expression for what that builds.
    fn nested(&self, ty: &Type) -> Option<(TokenStream, TokenStream)> {
        let (scope, cx) = (self.scope, self.scope.cx);
        let id = struct_behind(scope, ty)?;
        let builder = scope.item(
            &cx.helper_path(id.module, Helper::Builders),
            &builder_name(&cx.model[id]),
        );
        let (target, function) = (scope.named(id), scope.get("FnOnce"));
        Some((
            quote!(build: impl #function(#builder) -> #builder),
            quote!(build(#target::builder()).0),
        ))
    }
}
