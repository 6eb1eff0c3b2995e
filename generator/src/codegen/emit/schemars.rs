//! `JsonSchema` for each type, cut from the embedded schema so that its constraints stay.

use proc_macro2::TokenStream;
use quote::quote;

use super::scope::Scope;
use super::{Block, Context, Source, definition};
use crate::codegen::model::TypeId;
use crate::options::Helper;

pub(super) fn emit(cx: &Context<'_>, module: usize) -> Option<Source> {
    let scope = Scope::new(cx, cx.helper_path(module, Helper::Schemars), []).below(module);
    let ids = (0..cx.model.modules[module].types.len()).map(|index| TypeId { module, index });
    let impls: Vec<Block> = ids
        .filter_map(|id| json_schema(&scope, id))
        .map(cx.print)
        .collect();
    let docs = "Lets the types be embedded in another CRD.";
    (!impls.is_empty())
        .then(|| cx.helper_source(module, Helper::Schemars, docs, scope.finish(impls)))
}

fn json_schema(scope: &Scope<'_>, id: TypeId) -> Option<TokenStream> {
    let ty = &scope.cx.model[id];
    let root = ty.root_schema.filter(|_| ty.body.is_defined())?;
    let prefix = root
        .version
        .map(|position| format!("/spec/versions/{position}/schema/openAPIV3Schema"));
    let pointer = prefix.unwrap_or_default() + &ty.path.pointer();
    let is_resource = ty.body.as_struct().is_some_and(|object| object.is_resource);
    let (name, text, json) = (
        scope.named(id),
        &ty.name,
        definition::path(scope, root.definition),
    );
    let [json_schema, cow, generator, schema, cut] = [
        "JsonSchema",
        "Cow",
        "SchemaGenerator",
        "Schema",
        "json_schema",
    ]
    .map(|name| scope.get(name));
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
