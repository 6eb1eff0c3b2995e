//! A builder for each struct.

use proc_macro2::TokenStream;
use quote::quote;

use super::code::Code;
use super::external::External;
use super::scope::Scope;
use super::types::{ReExport, re_exports};
use super::{docs, fields, helper_source};
use crate::codegen::markdown::code;
use crate::codegen::model::{
    Builder, Field, Ident, Model, Passing, Presence, Rest, Setting, Struct, Type, TypeId,
};
use crate::codegen::render::{Source, print};
use crate::options::Helper;

pub(super) fn emit(model: &Model, module: usize) -> Option<Source> {
    if !model.has(Helper::Builders) {
        return None;
    }
    let builder_of = |id: TypeId| Some((id, model[id].members.builder.as_ref()?));
    let builders: Vec<_> = model.ids_in(module).filter_map(builder_of).collect();
    let names = builders.iter().map(|(_, builder)| builder.name.as_str());
    let scope = Scope::new(
        model,
        model.modules[module].path_of(Helper::Builders),
        names,
    )
    .below(module);
    let (mut blocks, mut aliases) = (Vec::new(), Vec::new());
    for (id, builder) in builders {
        match model[id].body.as_struct() {
            Some(object) => blocks.extend(items(&scope, id, object, builder).map(print)),
            None => {
                aliases.extend(
                    builder_of(model.resolve(id)).map(|(target, original)| ReExport {
                        module: model.modules[target.module].path_of(Helper::Builders),
                        there: &original.name,
                        here: &builder.name,
                    }),
                )
            }
        }
    }
    blocks.extend(re_exports(&scope, aliases));
    let docs = "The builders that `builder()` gives.";
    let mut source = helper_source(model, module, Helper::Builders, docs, scope.finish(blocks));
    source.declaration.is_public = true;
    Some(source)
}

fn items(scope: &Scope<'_>, id: TypeId, object: &Struct, builder: &Builder) -> [TokenStream; 3] {
    let (target, name, type_name) = (
        scope.named(id),
        &builder.name,
        scope.model[id].name.as_str(),
    );
    let required = object
        .fields
        .iter()
        .filter(|field| field.presence == Presence::Required);
    let required = required.map(|field| &*field.wire);
    let setters = builder.setters.iter().map(|method| {
        let field = &object.fields[method.field];
        Setters {
            scope,
            field,
            resumes: builder.resumes,
        }
        .setter(method.action)
        .named(&method.name)
    });
    let other = builder.insert_other.as_ref().zip(object.rest.as_ref());
    let other = other.map(|(name, rest)| insert_other(scope, rest).named(name));
    let [draft, missing] = [External::Draft, External::MissingFields].map(|item| scope.get(item));
    let result = scope.generic(External::Result, &format!("{target}, {missing}"));
    let to_builder = builder.to_builder.as_ref().map(|method| {
        quote! {
            #[doc = " A builder that starts from a copy of this value."]
            #[inline]
            pub fn #method(&self) -> #name {
                #name(#draft::of(self.clone()))
            }
        }
    });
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

                #to_builder
            }
        },
        quote! {
            impl #name {
                #(#setters)*
                #other

                #[doc = " The value, or the path of every required field that was not set."]
                #[inline]
                pub fn build(self) -> #result {
                    self.0.finish(#type_name)
                }
            }
        },
    ]
}

/// A builder's method, less its name.
struct Setter {
    docs: String,
    parameters: TokenStream,
    body: TokenStream,
}

impl Setter {
    fn named(self, name: &Ident) -> TokenStream {
        let Self {
            docs,
            parameters,
            body,
        } = self;
        let docs = docs::line(&docs);
        quote! {
            #docs
            #[inline]
            pub fn #name(mut self, #parameters) -> Self {
                #body;
                self
            }
        }
    }
}

fn insert_other(scope: &Scope<'_>, rest: &Rest) -> Setter {
    let [(key, _), (ty, value)] = [&Type::String, &rest.values].map(|ty| argument(scope, ty));
    let member = &rest.name;
    Setter {
        docs: "Adds a field that has no setter.".to_owned(),
        parameters: quote!(key: #key, value: #ty),
        body: quote!(self.0.value().#member.insert(key.into(), #value)),
    }
}

/// The type of a parameter called `value`, and the expression that makes a `ty` of it.
fn argument(scope: &Scope<'_>, ty: &Type) -> (Code, TokenStream) {
    match scope.model.passing(ty) {
        Passing::AsItIs => (scope.ty(ty), quote!(value)),
        Passing::Unboxed(id) => (scope.named(id), quote!(value.into())),
        Passing::Converted => {
            let bound = scope.generic(External::Into, &scope.ty(ty));
            (Code::new(format!("impl {bound}")), quote!(value.into()))
        }
    }
}

struct Setters<'a> {
    scope: &'a Scope<'a>,
    field: &'a Field,
    resumes: bool,
}

impl Setters<'_> {
    fn setter(&self, setting: Setting) -> Setter {
        let (scope, field) = (self.scope, self.field);
        let (member, wire, shown) = (&field.name, &*field.wire, code(&field.wire));
        let element = match field.ty.non_null() {
            Type::List(element) | Type::Map(element) => element,
            whole => whole,
        };
        let key = || argument(scope, &Type::String).0;
        let (docs, parameters, body) = match setting {
            Setting::Name => return self.in_metadata(quote!(name)),
            Setting::Namespace => return self.in_metadata(quote!(namespace)),
            Setting::Label => return self.in_map_of_metadata(quote!(labels)),
            Setting::Annotation => return self.in_map_of_metadata(quote!(annotations)),
            Setting::Owner => return self.owner(),
            Setting::MergeMetadata => return self.merge_metadata(),
            Setting::Set => {
                let (ty, value) = argument(scope, &field.ty);
                let value = scope.present(field, value);
                (
                    format!("Sets {shown}."),
                    quote!(value: #ty),
                    quote!(self.0.set(#wire).#member = #value),
                )
            }
            Setting::SetNull => {
                let nullable = scope.get(External::Nullable);
                (
                    format!("Sets {shown} to null."),
                    quote!(),
                    quote!(self.0.set(#wire).#member = #nullable::Null),
                )
            }
            Setting::Build => return self.build(),
            Setting::Add => {
                let ((ty, value), list) = (argument(scope, element), fields::filled(field));
                (
                    format!("Appends an item to {shown}."),
                    quote!(value: #ty),
                    quote!(self.0.add(#wire).#list.push(#value)),
                )
            }
            Setting::BuildAndAdd => {
                let ((closure, draft), lend) = (self.nested(element), self.lender());
                (
                    format!("Builds an item, and appends it to {shown}."),
                    closure,
                    quote!(self.0.push(#wire, #draft, #lend)),
                )
            }
            Setting::Insert => {
                let (key, (ty, value), map) =
                    (key(), argument(scope, element), fields::filled(field));
                let body = quote! {
                    let key = key.into();
                    self.0.entry(#wire, &key).#map.insert(key, #value)
                };
                (
                    format!("Sets an entry of {shown}."),
                    quote!(key: #key, value: #ty),
                    body,
                )
            }
            Setting::BuildAndInsert => {
                let (key, (closure, draft), lend) = (key(), self.nested(element), self.lender());
                let body = quote!(self.0.insert(#wire, key.into(), #draft, #lend));
                (
                    format!("Builds an entry of {shown}."),
                    quote!(key: #key, #closure),
                    body,
                )
            }
        };
        Setter {
            docs,
            parameters,
            body,
        }
    }

    fn in_metadata(&self, member: TokenStream) -> Setter {
        let (ty, value) = argument(self.scope, &Type::String);
        Setter {
            docs: format!("Sets `metadata.{member}`."),
            parameters: quote!(value: #ty),
            body: quote!(self.0.add("metadata").metadata.#member = Some(#value)),
        }
    }

    fn in_map_of_metadata(&self, member: TokenStream) -> Setter {
        let (ty, value) = argument(self.scope, &Type::String);
        Setter {
            docs: format!("Sets an entry of `metadata.{member}`."),
            parameters: quote!(key: #ty, value: #ty),
            body: quote!(self.0.value().metadata.#member.get_or_insert_default().insert(key.into(), #value)),
        }
    }

    fn owner(&self) -> Setter {
        let serialize = self.scope.get(External::Serialize);
        Setter {
            docs: "Adds an owner: an `OwnerReference`, or a stored resource, which becomes the controller if there is none.".to_owned(),
            parameters: quote!(owner: impl #serialize),
            body: quote!(self.0.owner(owner, |this| this.metadata.owner_references.get_or_insert_default())),
        }
    }

    fn merge_metadata(&self) -> Setter {
        let (ty, meta) = (self.scope.ty(&Type::ObjectMeta), self.scope.meta());
        Setter {
            docs: "Sets `metadata`, and keeps the name, namespace, labels, annotations and owners that it does not replace.".to_owned(),
            parameters: quote!(value: #ty),
            body: quote!(#meta(&mut self.0.value().metadata).overlay(value)),
        }
    }

    fn build(&self) -> Setter {
        let (field, value) = (self.field, self.built());
        let (member, wire, shown) = (&field.name, &*field.wire, code(&field.wire));
        let (parameters, draft) = self.nested(&field.ty);
        let store = quote!(|this, value| this.#member = #value);
        if !self.resumes {
            return Setter {
                docs: format!("Builds {shown}."),
                parameters,
                body: quote!(self.0.nest(#wire, #draft, #store)),
            };
        }
        let target = field.ty.held().map(|id| self.scope.named(id));
        Setter {
            docs: format!("Builds {shown}, from what was set of it."),
            parameters,
            body: quote! {
                let mut inner = #target::builder();
                self.0.resume(#wire, &mut inner.0, |this| &mut this.#member);
                self.0.nest(#wire, build(inner).0, #store)
            },
        }
    }

    /// The expression that makes the field's value of a struct called `value`.
    fn built(&self) -> TokenStream {
        let value = match self.field.ty.non_null() {
            Type::Boxed(_) => quote!(value.into()),
            _ => quote!(value),
        };
        match self.field.ty {
            Type::OrNull(_) => quote!(Some(#value)),
            _ => self.scope.present(self.field, value),
        }
    }

    fn lender(&self) -> TokenStream {
        let collection = fields::filled(self.field);
        let borrow = (!self.field.may_be_unset()).then(|| quote!(&mut));
        quote!(|this| #borrow this.#collection)
    }

    /// For a struct, the parameter that takes a closure, and the expression for what that builds.
    fn nested(&self, ty: &Type) -> (TokenStream, TokenStream) {
        let (scope, model) = (self.scope, self.scope.model);
        let builder = ty.held().and_then(|id| {
            let module = model.modules[id.module].path_of(Helper::Builders);
            Some(scope.item(&module, &model[id].members.builder.as_ref()?.name))
        });
        let (target, function) = (
            ty.held().map(|id| scope.named(id)),
            scope.get(External::FnOnce),
        );
        (
            quote!(build: impl #function(#builder) -> #builder),
            quote!(build(#target::builder()).0),
        )
    }
}
