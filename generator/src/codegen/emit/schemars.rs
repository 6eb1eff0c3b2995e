//! `JsonSchema` for each type, cut from the embedded schema so that its constraints stay.

use std::collections::BTreeMap;

use syn::{Stmt, parse_quote};

use super::scope::{Context, Scope};
use crate::codegen::model::{Impl, RootSchema, TypeDef};
use crate::codegen::render::{Source, print_macro_call, syntax};
use crate::options::Helper;

pub(super) fn emit(context: Context<'_>, module: usize) -> Option<Source> {
    let module = &context.model.modules[module];
    let mut by_root: BTreeMap<RootSchema, Vec<Stmt>> = BTreeMap::new();
    for ty in &module.types {
        for item in &ty.members.impls {
            if let Impl::JsonSchema(root) = item {
                by_root.entry(*root).or_default().push(entry(ty));
            }
        }
    }
    let scope = Scope::new(context, module.path_of(Helper::Schemars), []);
    let call = |(root, entries): (RootSchema, Vec<Stmt>)| {
        let of_version = |position| format!("/spec/versions/{position}/schema/openAPIV3Schema");
        let pointer = root.version.map(of_version).unwrap_or_default();
        let json = scope.embedded_json(root.definition);
        let mut body: Vec<Stmt> = parse_quote!(document = #json; root = #pointer;);
        body.extend(entries);
        Ok(print_macro_call("json_schemas", body))
    };
    let calls = by_root.into_iter().map(call).collect();
    scope.finish_helper(
        Helper::Schemars,
        "Lets the types be embedded in another CRD.",
        calls,
    )
}

fn entry(ty: &TypeDef) -> Stmt {
    let pointer = ty.path.pointer();
    let position = if ty.body.as_struct().is_some_and(|object| object.is_resource) {
        syntax::name("Resource")
    } else if pointer.is_empty() {
        syntax::name("Root")
    } else {
        syntax::call("Below", [syntax::string(&pointer)])
    };
    Stmt::Expr(
        syntax::assignment(ty.name.as_str(), position),
        Some(Default::default()),
    )
}
