//! What makes a root struct a Kubernetes resource.

use proc_macro2::TokenStream;
use quote::quote;

use super::code::Code;
use super::definition;
use super::external::External;
use super::scope::Scope;
use crate::codegen::model::{Field, Impl, Module, Presence, Resource, Struct, TypeId};
use crate::codegen::render::cfg;
use crate::options::Helper;
use crate::read::catalog;

struct Root<'a> {
    scope: &'a Scope<'a>,
    name: Code,
    module: &'a Module,
    resource: &'a Resource,
    object: &'a Struct,
}

pub(super) fn emit<'a>(scope: &'a Scope<'a>, id: TypeId, object: &'a Struct) -> Vec<TokenStream> {
    let Some((module, resource)) = scope.model.resource_of(id.module) else {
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
    let has_crd = impls.iter().any(|one| matches!(one, Impl::Crd));
    let kube = cfg(&scope.model.gate_of(Helper::Kube));
    let for_kube = |item: TokenStream| vec![quote!(#kube #item)];
    let items = impls.iter().flat_map(|one| match *one {
        Impl::New { spec } => vec![root.inherent(spec.map(|spec| &object.fields[spec]), has_crd)],
        Impl::Resource => root.resource_traits().into(),
        Impl::CustomResourceExt => for_kube(root.custom_resource()),
        Impl::HasSpec(field) => for_kube(root.has_spec(&object.fields[field])),
        Impl::HasStatus(field) => for_kube(root.has_status(&object.fields[field])),
        Impl::Validation => root.validation().into(),
        // The first shares the impl of `new`, and the others have emitters of their own.
        Impl::Crd
        | Impl::FromFull(_)
        | Impl::Extract(..)
        | Impl::JsonSchema(_)
        | Impl::Conditions { .. }
        | Impl::ConditionsOfStatus(_) => Vec::new(),
    });
    items.collect()
}

impl Root<'_> {
    fn definition(&self) -> Code {
        definition::path(self.scope, self.resource.definition)
    }

    fn inherent(&self, spec: Option<&Field>, has_crd: bool) -> TokenStream {
        let (scope, name) = (self.scope, &self.name);
        let parameter = spec
            .map(|spec| scope.ty(&spec.ty))
            .map(|ty| quote!(, spec: #ty));
        let value = spec.map(|spec| match spec.presence {
            Presence::Required => quote!(spec,),
            _ => {
                let value = scope.present(spec.presence, quote!(spec));
                quote!(spec: #value,)
            }
        });
        let has_more = self.object.rest.is_some()
            || self.object.fields.len() > 1 + usize::from(spec.is_some());
        let more = has_more.then(|| quote!(..Self::default()));
        let (text, meta) = (
            scope.generic(External::Into, &scope.get(External::String)),
            scope.get(External::ObjectMeta),
        );
        let crd = has_crd.then(|| {
            let (json, crd, parse) = (
                self.definition(),
                scope.get(External::CustomResourceDefinition),
                scope.get(External::parse_embedded),
            );
            quote! {
                #[doc = " The CRD, with all its versions, as JSON."]
                pub const CRD_JSON: &'static str = #json;

                #[doc = " The CRD as its authors wrote it, ready to install."]
                #[inline]
                pub fn crd() -> #crd {
                    #parse(Self::CRD_JSON)
                }
            }
        });
        quote! {
            impl #name {
                #[doc = " A new object of this name."]
                pub fn new(name: impl #text #parameter) -> Self {
                    Self {
                        metadata: #meta { name: Some(name.into()), ..#meta::default() },
                        #value
                        #more
                    }
                }

                #crd
            }
        }
    }

    fn resource_traits(&self) -> [TokenStream; 3] {
        let Resource {
            api_version,
            plural,
            list_kind,
            ..
        } = self.resource;
        let Module {
            group,
            version,
            subject: kind,
            ..
        } = self.module;
        let scope = match self.resource.scope {
            catalog::Scope::Namespaced => quote!(NamespaceResourceScope),
            catalog::Scope::Cluster => quote!(ClusterResourceScope),
        };
        let (name, meta) = (&self.name, self.scope.get(External::ObjectMeta));
        [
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
        let (name, crd) = (
            &self.name,
            self.scope.get(External::CustomResourceDefinition),
        );
        let (version, short_names) = (&self.module.version, &self.resource.short_names);
        let crd_name = format!("{}.{}", self.resource.plural, self.module.group);
        quote! {
            impl kube::core::CustomResourceExt for #name {
                #[doc = " The CRD with this version first, which is where kube looks for its rules."]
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

    fn validation(&self) -> [TokenStream; 2] {
        let (name, json, version) = (&self.name, self.definition(), &self.module.version);
        let cfg = cfg(&self.scope.model.gate_of(Helper::Validate));
        let outcome = self
            .scope
            .generic(External::Result, "(), crdsmith_runtime::validate::Errors");
        [
            quote! {
                #cfg
                static VALIDATOR: crdsmith_runtime::validate::Embedded =
                    crdsmith_runtime::validate::Embedded::new(#json, #version);
            },
            quote! {
                #cfg
                impl #name {
                    #[doc = " Checks the object as the API server would on creating it."]
                    #[doc = " CEL rules run only with the `cel` feature."]
                    #[inline]
                    pub fn validate(&self) -> #outcome {
                        VALIDATOR.validate(self)
                    }

                    #[doc = " Checks the object as the API server would on replacing `old` with it."]
                    #[inline]
                    pub fn validate_update(&self, old: &Self) -> #outcome {
                        VALIDATOR.validate_update(self, old)
                    }

                    #[doc = " Fills in the schema's defaults, as the API server would."]
                    #[inline]
                    pub fn apply_defaults(&mut self) -> #outcome {
                        VALIDATOR.apply_defaults(self)
                    }
                }
            },
        ]
    }
}
