//! What makes a root struct a Kubernetes resource.

use proc_macro2::TokenStream;
use quote::quote;

use super::external::External;
use super::scope::Scope;
use crate::codegen::model::{Field, Impl, Module, Presence, Resource, Struct, Type, TypeId};
use crate::codegen::render::syntax::literal;
use crate::read::catalog;

struct Root<'a> {
    scope: &'a Scope<'a>,
    name: syn::Path,
    module: &'a Module,
    resource: &'a Resource,
}

/// Nothing, unless the struct is a resource.
pub(super) fn impls<'a>(scope: &'a Scope<'a>, id: TypeId, object: &'a Struct) -> Vec<TokenStream> {
    let resource = scope.model.resource_of(id.module);
    let Some((module, resource)) = resource.filter(|_| object.is_resource) else {
        return Vec::new();
    };
    let root = Root {
        scope,
        name: scope.named(id),
        module,
        resource,
    };
    let impls = &scope.model[id].members.impls;
    let has_crd = impls.iter().any(|item| matches!(item, Impl::Crd));
    let items = impls.iter().flat_map(|item| match *item {
        Impl::New { spec } => vec![root.inherent(spec.map(|spec| &object.fields[spec]), has_crd)],
        Impl::Resource => root.resource_traits(),
        _ => Vec::new(),
    });
    items.collect()
}

impl Root<'_> {
    fn inherent(&self, spec: Option<&Field>, has_crd: bool) -> TokenStream {
        let (name, constructor) = (&self.name, self.constructor(spec));
        let crd = has_crd.then(|| self.crd());
        quote!(impl #name { #crd #constructor })
    }

    fn constructor(&self, spec: Option<&Field>) -> TokenStream {
        let scope = self.scope;
        let parameter = spec.map(|spec| scope.ty(&spec.ty)).into_iter();
        let field = spec.map(|spec| match (&spec.name, spec.presence) {
            (name, Presence::Required) if name.as_str() == "spec" => quote!(spec,),
            (name, presence) => {
                let value = scope.present(presence, quote!(spec));
                quote!(#name: #value,)
            }
        });
        let text = scope.impl_into(&Type::String);
        let meta = scope.get(External::ObjectMeta);
        quote! {
            /// A new object of this name.
            pub fn new(name: #text #(, spec: #parameter)*) -> Self {
                Self {
                    metadata: #meta { name: Some(name.into()), ..#meta::default() },
                    #field
                    ..Self::default()
                }
            }
        }
    }

    fn crd(&self) -> TokenStream {
        let json = self.scope.embedded_json(self.resource.definition);
        let [crd, parse] = [External::CustomResourceDefinition, External::parse_embedded]
            .map(|item| self.scope.get(item));
        quote! {
            /// The CRD, with all its versions, as JSON.
            pub const CRD_JSON: &'static str = #json;

            /// The CRD as its authors wrote it, ready to install.
            #[inline]
            pub fn crd() -> #crd {
                #parse(Self::CRD_JSON)
            }
        }
    }

    fn resource_traits(&self) -> Vec<TokenStream> {
        let (module, resource) = (self.module, self.resource);
        let scope = match resource.scope {
            catalog::Scope::Namespaced => quote!(NamespaceResourceScope),
            catalog::Scope::Cluster => quote!(ClusterResourceScope),
        };
        let (name, meta) = (&self.name, self.scope.get(External::ObjectMeta));
        let [group, version, kind] =
            [&module.group, &module.version, &module.subject].map(|text| literal(text));
        let [api_version, plural, list_kind] =
            [&resource.api_version, &resource.plural, &resource.list_kind]
                .map(|text| literal(text));
        vec![
            quote! {
                impl k8s_openapi::Resource for #name {
                    const API_VERSION: &'static str = #api_version;
                    const GROUP: &'static str = #group;
                    const KIND: &'static str = #kind;
                    const VERSION: &'static str = #version;
                    const URL_PATH_SEGMENT: &'static str = #plural;
                    type Scope = k8s_openapi::#scope;
                }
            },
            quote! {
                impl k8s_openapi::ListableResource for #name {
                    const LIST_KIND: &'static str = #list_kind;
                }
            },
            quote! {
                impl k8s_openapi::Metadata for #name {
                    type Ty = #meta;

                    fn metadata(&self) -> &#meta {
                        &self.metadata
                    }

                    fn metadata_mut(&mut self) -> &mut #meta {
                        &mut self.metadata
                    }
                }
            },
        ]
    }
}
