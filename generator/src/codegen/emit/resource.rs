//! What makes a root struct a Kubernetes resource.

use proc_macro2::TokenStream;
use quote::quote;

use super::external::External;
use super::scope::Scope;
use crate::codegen::model::{Field, Impl, Module, Presence, Resource, Struct, Type, TypeId};
use crate::codegen::render::syntax::literal;
use crate::options::Helper;
use crate::read::catalog;

struct Root<'a> {
    scope: &'a Scope<'a>,
    name: syn::Path,
    module: &'a Module,
    resource: &'a Resource,
    object: &'a Struct,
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
        object,
    };
    let impls = &scope.model[id].members.impls;
    let has_crd = impls.iter().any(|item| matches!(item, Impl::Crd));
    let kube = scope.model.gate_of(Helper::Kube);
    let for_kube = |item: TokenStream| vec![quote!(#kube #item)];
    let items = impls.iter().flat_map(|item| match *item {
        Impl::New { spec } => vec![root.inherent(spec.map(|spec| &object.fields[spec]), has_crd)],
        Impl::Resource => root.resource_traits(),
        Impl::CustomResourceExt => for_kube(root.custom_resource()),
        Impl::HasSpec(field) => for_kube(root.has_spec(&object.fields[field])),
        Impl::HasStatus(field) => for_kube(root.has_status(&object.fields[field])),
        Impl::Validation => root.validation(),
        // The first shares the impl of `new`, and the others have emitters of their own.
        Impl::Crd
        | Impl::FromFull(_)
        | Impl::FromBuiltIn(_)
        | Impl::Extract(_)
        | Impl::JsonSchema(_)
        | Impl::Conditions { .. }
        | Impl::ConditionsOfStatus(_) => Vec::new(),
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
        let field = spec.map(|spec| match spec.presence {
            Presence::Required => quote!(spec,),
            presence => {
                let value = scope.present(presence, quote!(spec));
                quote!(spec: #value,)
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

    fn custom_resource(&self) -> TokenStream {
        let (name, version) = (&self.name, literal(&self.module.version));
        let crd = self.scope.get(External::CustomResourceDefinition);
        let crd_name = literal(&format!("{}.{}", self.resource.plural, self.module.group));
        let short_names = self.resource.short_names.iter().map(|name| literal(name));
        quote! {
            impl kube::core::CustomResourceExt for #name {
                /// The CRD with this version first, which is where kube looks for its rules.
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

    fn has_spec(&self, spec: &Field) -> TokenStream {
        let (name, field, ty) = (&self.name, &spec.name, self.scope.field_type(spec));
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

    fn has_status(&self, status: &Field) -> TokenStream {
        let (name, field) = (&self.name, &status.name);
        let (ty, option) = (self.scope.ty(&status.ty), self.scope.get(External::Option));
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

    /// The validator's types are not imported, since an import would need the gate too.
    fn validation(&self) -> Vec<TokenStream> {
        let (name, version) = (&self.name, literal(&self.module.version));
        let json = self.scope.embedded_json(self.resource.definition);
        let gate = self.scope.model.gate_of(Helper::Validate);
        let result = self.scope.get(External::Result);
        let result = quote!(#result<(), crdsmith_runtime::validate::Errors>);
        let status = self.object.position("status").map(|_| {
            quote! {
                /// Checks the object's status as the API server would on writing it to `old`.
                #[inline]
                pub fn validate_status_update(&self, old: &Self) -> #result {
                    VALIDATOR.validate_status_update(self, old)
                }
            }
        });
        let validator = quote! {
            #gate
            static VALIDATOR: crdsmith_runtime::validate::Embedded =
                crdsmith_runtime::validate::Embedded::new(#json, #version);
        };
        let methods = quote! {
            #gate
            impl #name {
                /// Checks the object as the API server would on creating it, and names any field that it would prune.
                #[inline]
                pub fn validate(&self) -> #result {
                    VALIDATOR.validate(self)
                }

                /// Checks the object as the API server would on replacing `old` with it.
                #[inline]
                pub fn validate_update(&self, old: &Self) -> #result {
                    VALIDATOR.validate_update(self, old)
                }

                #status

                /// Fills in the schema's defaults, as the API server would.
                #[inline]
                pub fn apply_defaults(&mut self) -> #result {
                    VALIDATOR.apply_defaults(self)
                }
            }
        };
        vec![validator, methods]
    }
}
