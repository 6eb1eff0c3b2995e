//! The methods that check a resource, and fill in its defaults, as the API server would.

use quote::quote;

use super::external::External;
use super::scope::{Context, Scope};
use crate::codegen::model::{Impl, TypeId};
use crate::codegen::render::syntax::literal;
use crate::codegen::render::{Source, print};
use crate::options::Helper;

pub(super) fn emit(context: Context<'_>, position: usize) -> Option<Source> {
    let (model, root) = (context.model, TypeId::root_of(position));
    let (module, resource) = model.resource_of(position)?;
    let mut impls = model[root].members.impls.iter();
    impls.find(|item| matches!(item, Impl::Validation))?;

    let scope = Scope::new(context, module.path_of(Helper::Validate), []);
    let (name, version) = (scope.named(root), literal(&module.version));
    let json = scope.embedded_json(resource.definition);
    let [embedded, errors, result] =
        [External::Embedded, External::Errors, External::Result].map(|item| scope.get(item));
    let result = quote!(#result<(), #errors>);
    let status = model[root].body.as_struct()?.position("status").map(|_| {
        quote! {
            /// Checks the object's status as the API server would on writing it to `old`.
            #[inline]
            pub fn validate_status_update(&self, old: &Self) -> #result {
                VALIDATOR.validate_status_update(self, old)
            }
        }
    });
    let validator = quote!(static VALIDATOR: #embedded = #embedded::new(#json, #version););
    let methods = quote! {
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
    let docs = "The API server's validation and defaulting.";
    scope.finish_helper(
        Helper::Validate,
        docs,
        vec![print(validator), print(methods)],
    )
}
