//! kube's traits for a custom resource.

use proc_macro2::TokenStream;
use quote::quote;

use super::external::External;
use super::scope::{Context, Scope};
use crate::codegen::model::{Field, Impl, Module, Resource, TypeId};
use crate::codegen::render::syntax::literal;
use crate::codegen::render::{Source, print};
use crate::options::Helper;

pub(super) fn emit(context: Context<'_>, position: usize) -> Option<Source> {
    let (model, root) = (context.model, TypeId::root_of(position));
    let (module, resource) = model.resource_of(position)?;
    let fields = &model[root].body.as_struct()?.fields;
    let scope = Scope::new(context, model.modules[position].path_of(Helper::Kube), []);
    let impls = model[root]
        .members
        .impls
        .iter()
        .filter_map(|item| match *item {
            Impl::CustomResourceExt => Some(custom_resource(&scope, root, module, resource)),
            Impl::HasSpec(field) => Some(has_spec(&scope, root, &fields[field])),
            Impl::HasStatus(field) => Some(has_status(&scope, root, &fields[field])),
            _ => None,
        });
    let impls = impls.map(print).collect();
    scope.finish_helper(Helper::Kube, "kube's traits for custom resources.", impls)
}

fn custom_resource(
    scope: &Scope<'_>,
    root: TypeId,
    module: &Module,
    resource: &Resource,
) -> TokenStream {
    let (name, version) = (scope.named(root), literal(&module.version));
    let crd = scope.get(External::CustomResourceDefinition);
    let crd_name = literal(&format!("{}.{}", resource.plural, module.group));
    let short_names = resource.short_names.iter().map(|name| literal(name));
    quote! {
        impl kube::core::CustomResourceExt for #name {
            /// The CRD of the inherent `crd()`, with this version first, which is where kube looks for its rules.
            #[inline]
            fn crd() -> #crd {
                let mut crd = Self::crd();
                crd.spec.versions.sort_by_key(|version| version.name != #version);
                crd
            }

            fn crd_name() -> &'static str {
                #crd_name
            }

            fn api_resource() -> kube::core::ApiResource {
                kube::core::ApiResource::erase::<Self>(&())
            }

            fn shortnames() -> &'static [&'static str] {
                &[#(#short_names),*]
            }
        }
    }
}

fn has_spec(scope: &Scope<'_>, root: TypeId, spec: &Field) -> TokenStream {
    let (name, field, ty) = (scope.named(root), &spec.name, scope.field_type(spec));
    quote! {
        impl kube::core::object::HasSpec for #name {
            type Spec = #ty;

            fn spec(&self) -> &Self::Spec {
                &self.#field
            }

            fn spec_mut(&mut self) -> &mut Self::Spec {
                &mut self.#field
            }
        }
    }
}

fn has_status(scope: &Scope<'_>, root: TypeId, status: &Field) -> TokenStream {
    let (name, field) = (scope.named(root), &status.name);
    let (ty, option) = (scope.ty(&status.ty), scope.get(External::Option));
    quote! {
        impl kube::core::object::HasStatus for #name {
            type Status = #ty;

            fn status(&self) -> #option<&Self::Status> {
                self.#field.as_ref()
            }

            fn status_mut(&mut self) -> &mut #option<Self::Status> {
                &mut self.#field
            }
        }
    }
}
