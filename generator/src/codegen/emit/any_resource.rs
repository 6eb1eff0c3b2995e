//! The enum of all a crate's resources.

use quote::quote;

use super::external::External;
use super::scope::{Context, Scope};
use crate::codegen::markdown::code;
use crate::codegen::model::ModulePath;
use crate::codegen::naming;
use crate::codegen::render::syntax::literal;
use crate::codegen::render::{Declaration, Lint, Source, doc_attributes, print};

pub(super) fn emit(context: Context<'_>) -> Source {
    let scope = Scope::new(
        context,
        ModulePath::parse(naming::ANY_RESOURCE),
        ["AnyResource"],
    );
    let [mut variants, mut reads, mut conversions] = [const { Vec::new() }; 3];
    let [mut api_versions, mut kinds, mut metadata, mut nodes] = [const { Vec::new() }; 4];
    for (_, module, resource) in context.model.resources() {
        let (cfg, variant) = (&module.gate, &resource.variant);
        // An import would need the gate too.
        let ty = scope
            .module(&module.path.parent())
            .child(module.root_name().clone());
        let (api_version, kind) = (&resource.api_version, &module.subject);
        let docs = doc_attributes(&[format!("The kind {} of {}.", code(kind), code(api_version))]);
        let (api_version, kind) = (literal(api_version), literal(kind));
        variants.push(quote!(#docs #cfg #variant(Box<#ty>),));
        api_versions.push(quote!(#cfg Self::#variant(_) => #api_version,));
        kinds.push(quote!(#cfg Self::#variant(_) => #kind,));
        metadata.push(quote!(#cfg Self::#variant(ref resource) => &resource.metadata,));
        nodes.push(quote!(#cfg Self::#variant(ref resource) => &**resource,));
        reads.push(quote!(#cfg (#api_version, #kind) => document.read().map(Self::#variant),));
        conversions.push(quote! {
            #cfg
            impl From<#ty> for AnyResource {
                #[inline]
                fn from(resource: #ty) -> Self {
                    Self::#variant(Box::new(resource))
                }
            }
        });
    }
    let [meta, write, from_input, input, error, document] = [
        External::ObjectMeta,
        External::Write,
        External::FromInput,
        External::Input,
        External::ReadError,
        External::Document,
    ]
    .map(|item| scope.get(item));
    let [serialize_trait, serializer, serialize] = [
        External::Serialize,
        External::Serializer,
        External::serialize,
    ]
    .map(|item| scope.get(item));
    let [deserialize_trait, deserializer, deserialize] = [
        External::Deserialize,
        External::Deserializer,
        External::deserialize_with,
    ]
    .map(|item| scope.get(item));
    let items = [
        quote! {
            #[doc = " Any resource of this crate. It is read and written by its `apiVersion` and `kind`."]
            #[derive(Clone, Debug, PartialEq)]
            #[non_exhaustive]
            pub enum AnyResource { #(#variants)* }
        },
        quote! {
            impl AnyResource {
                #[doc = " The object's `apiVersion`."]
                pub fn api_version(&self) -> &'static str {
                    match *self { #(#api_versions)* }
                }

                #[doc = " The object's `kind`."]
                pub fn kind(&self) -> &'static str {
                    match *self { #(#kinds)* }
                }

                #[doc = " The object's `metadata`."]
                pub fn metadata(&self) -> &#meta {
                    match *self { #(#metadata)* }
                }

                #[inline]
                fn resource(&self) -> &dyn #write {
                    match *self { #(#nodes)* }
                }
            }
        },
        quote! {
            impl #from_input for AnyResource {
                #[inline]
                fn from_input(input: #input<'_>) -> Result<Self, #error> {
                    let document = #document::new(input)?;
                    match document.identity()? {
                        #(#reads)*
                        _ => Err(document.unknown()),
                    }
                }
            }
        },
        quote! {
            impl #serialize_trait for AnyResource {
                fn serialize<S: #serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    #serialize(self.resource(), to)
                }
            }
        },
        quote! {
            impl<'de> #deserialize_trait<'de> for AnyResource {
                fn deserialize<D: #deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    #deserialize(from)
                }
            }
        },
    ];
    let blocks = items.into_iter().chain(conversions).map(print).collect();
    scope.finish(
        vec!["The enum of all the resources.".to_owned()],
        Declaration {
            allows_deprecated: context.model.has_deprecated(),
            ..Declaration::private_allowing(Lint::MatchSingleBinding)
        },
        blocks,
    )
}
