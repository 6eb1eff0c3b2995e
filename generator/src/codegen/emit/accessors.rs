//! Getters that chain with `?`, and their twins that make way for a write.

use proc_macro2::TokenStream;
use quote::quote;

use super::code::{Code, ident};
use super::scope::Scope;
use super::{Block, Context, Source, docs};
use crate::codegen::markdown::code;
use crate::codegen::model::{Field, Presence, Struct, Type, TypeId};
use crate::codegen::naming::Methods;
use crate::options::Helper;

pub(super) fn emit(cx: &Context<'_>, module: usize) -> Option<Source> {
    let scope = Scope::new(cx, cx.helper_path(module, Helper::Accessors), []).below(module);
    let types = cx.model.modules[module].types.iter().enumerate();
    let impls = types.filter_map(|(index, one)| {
        accessors(&scope, TypeId { module, index }, one.body.as_struct()?)
    });
    let impls: Vec<Block> = impls.map(cx.print).collect();
    let docs = "Accessors for optional fields and lists.";
    (!impls.is_empty())
        .then(|| cx.helper_source(module, Helper::Accessors, docs, scope.finish(impls)))
}

fn accessors(scope: &Scope<'_>, id: TypeId, object: &Struct) -> Option<TokenStream> {
    let mut names = Methods::of_struct(object.is_resource);
    let fields: Vec<Accessed<'_>> = object
        .fields
        .iter()
        .map(|field| Accessed {
            scope,
            owner: id,
            field,
        })
        .collect();
    let getters: Vec<Option<String>> = fields
        .iter()
        .map(|one| one.may_be_unset().then(|| names.plain(&one.field.name)))
        .collect();
    let mut methods = TokenStream::new();
    for (field, getter) in fields.iter().zip(getters) {
        if let Some(getter) = getter {
            methods.extend(field.optional(&getter, &mut names));
        }
        if let Type::List(item) = field.field.ty.non_null() {
            methods.extend(field.list(item, &mut names));
        }
    }
    (!methods.is_empty()).then(|| {
        let name = scope.named(id);
        quote!(impl #name { #methods })
    })
}

struct Accessed<'a> {
    scope: &'a Scope<'a>,
    owner: TypeId,
    field: &'a Field,
}

impl Accessed<'_> {
    fn may_be_unset(&self) -> bool {
        matches!(self.field.presence, Presence::Optional | Presence::Nullable)
            || matches!(self.field.ty, Type::OrNull(_))
    }

    /// An expression of type `Option<&T>`.
    fn value(&self) -> TokenStream {
        let name = ident(&self.field.name);
        let is_boxed = matches!(self.field.ty.non_null(), Type::Boxed(_));
        match (self.field.presence, is_boxed) {
            (Presence::Nullable, false) => quote!(self.#name.as_option()),
            (Presence::Nullable, true) => quote!(self.#name.as_option().map(|boxed| &**boxed)),
            (_, false) => quote!(self.#name.as_ref()),
            (_, true) => quote!(self.#name.as_deref()),
        }
    }

    fn undefined(&self) -> TokenStream {
        let (owner, wire) = (&self.scope.cx.model[self.owner].name, &*self.field.wire);
        let error = self.scope.get("UndefinedField");
        quote!(#error::new(#owner, #wire))
    }

    fn result_of(&self, ty: &Code) -> Code {
        let error = self.scope.get("UndefinedField");
        self.scope.generic("Result", &format!("&{ty}, {error}"))
    }

    fn docs(&self, template: &str) -> TokenStream {
        docs::line(&template.replace("{}", &code(&self.field.wire)))
    }

    /// A replacement may have no `Default`. With `for<…>`, rustc checks that only where it is called.
    fn default_bound(&self, ty: &Type) -> Option<TokenStream> {
        let (Type::Named(id) | Type::Boxed(id)) = ty else {
            return None;
        };
        self.scope.cx.model.is_replaced(*id).then(|| {
            let (ty, default) = (self.scope.named(*id), self.scope.get("Default"));
            quote!(where for<'call> #ty: #default)
        })
    }

    fn optional(&self, getter: &str, names: &mut Methods) -> TokenStream {
        let ty = match self.field.ty.non_null() {
            Type::Boxed(id) => self.scope.named(*id),
            ty => self.scope.ty(ty),
        };
        let (field, getter) = (ident(&self.field.name), ident(getter));
        let bound = self.default_bound(self.field.ty.non_null());
        let mutator = ident(&names.derived("{}_mut", &self.field.name));
        let (value, undefined, result) = (self.value(), self.undefined(), self.result_of(&ty));
        let (get_docs, mut_docs) = (
            self.docs("{}, if it is set."),
            self.docs("{}, first set to its type's default if need be."),
        );
        quote! {
            #get_docs
            #[inline]
            pub fn #getter(&self) -> #result {
                #value.ok_or(#undefined)
            }

            #mut_docs
            #[inline]
            pub fn #mutator(&mut self) -> &mut #ty #bound {
                self.#field.get_or_insert_default()
            }
        }
    }

    fn list(&self, item: &Type, names: &mut Methods) -> TokenStream {
        let bound = self.default_bound(item);
        let field = ident(&self.field.name);
        let [list, at, push] = ["{}_list", "{}_at", "{}_push"]
            .map(|name| ident(&names.derived(name, &self.field.name)));
        let (slice, vector) = if self.may_be_unset() {
            let value = self.value();
            (
                quote!(#value.map_or(&[], |list| list)),
                quote!(self.#field.get_or_insert_default()),
            )
        } else {
            (quote!(&self.#field), quote!(self.#field))
        };
        let (item, undefined, default) = (
            self.scope.ty(item),
            self.undefined(),
            self.scope.get("Default"),
        );
        let result = self.result_of(&item);
        let [list_docs, at_docs, push_docs] = [
            "The items of {}; none if it is not set.",
            "An item of {}, if there is one at `index`.",
            "Appends a default item to {}, and lends it out.",
        ]
        .map(|template| self.docs(template));
        quote! {
            #list_docs
            #[inline]
            pub fn #list(&self) -> &[#item] {
                #slice
            }

            #at_docs
            #[inline]
            pub fn #at(&self, index: usize) -> #result {
                self.#list().get(index).ok_or(#undefined.at(index))
            }

            #push_docs
            #[inline]
            pub fn #push(&mut self) -> &mut #item #bound {
                #vector.push_mut(#default::default())
            }
        }
    }
}
