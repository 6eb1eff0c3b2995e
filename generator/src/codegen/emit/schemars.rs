//! `JsonSchema` for each type, cut from the embedded schema so that its constraints stay.

use proc_macro2::TokenStream;
use quote::quote;

use super::external::External;
use super::scope::Scope;
use super::{definition, helper_source};
use crate::codegen::model::{Impl, Model, TypeId};
use crate::codegen::render::{Block, Source, print};
use crate::options::Helper;

pub(super) fn emit(model: &Model, module: usize) -> Option<Source> {
    let scope =
        Scope::new(model, model.modules[module].path_of(Helper::Schemars), []).below(module);
    let impls = model
        .ids_in(module)
        .filter_map(|id| json_schema(&scope, id));
    let impls: Vec<Block> = impls.map(print).collect();
    let docs = "Lets the types be embedded in another CRD.";
    (!impls.is_empty())
        .then(|| helper_source(model, module, Helper::Schemars, docs, scope.finish(impls)))
}

fn json_schema(scope: &Scope<'_>, id: TypeId) -> Option<TokenStream> {
    let ty = &scope.model[id];
    let root = ty.members.impls.iter().find_map(|one| match one {
        Impl::JsonSchema(root) => Some(root),
        _ => None,
    })?;
    let prefix = root
        .version
        .map(|position| format!("/spec/versions/{position}/schema/openAPIV3Schema"));
    let pointer = prefix.unwrap_or_default() + &ty.path.pointer();
    let is_resource = ty.body.as_struct().is_some_and(|object| object.is_resource);
    let (name, text, json) = (
        scope.named(id),
        ty.name.as_str(),
        definition::path(scope, root.definition),
    );
    let [json_schema, cow, generator, schema, cut] = [
        External::JsonSchema,
        External::Cow,
        External::SchemaGenerator,
        External::Schema,
        External::json_schema,
    ]
    .map(|item| scope.get(item));
    Some(quote! {
        impl #json_schema for #name {
            #[inline]
            fn inline_schema() -> bool {
                true
            }

            #[inline]
            fn schema_name() -> #cow<'static, str> {
                #cow::Borrowed(#text)
            }

            #[inline]
            fn json_schema(_: &mut #generator) -> #schema {
                #cut(#json, #pointer, #is_resource)
            }
        }
    })
}
