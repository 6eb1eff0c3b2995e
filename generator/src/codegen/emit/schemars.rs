//! `JsonSchema` for each type, cut from the embedded schema so that its constraints stay.

use std::collections::BTreeMap;

use super::code::literal;
use super::scope::Scope;
use super::{definition, helper_source};
use crate::codegen::model::{Impl, Model, RootSchema};
use crate::codegen::render::{Block, Source};
use crate::options::Helper;

pub(super) fn emit(model: &Model, module: usize) -> Option<Source> {
    let mut by_root: BTreeMap<RootSchema, String> = BTreeMap::new();
    for ty in &model.modules[module].types {
        for one in &ty.members.impls {
            if let Impl::JsonSchema(root) = one {
                let is_resource = ty.body.as_struct().is_some_and(|object| object.is_resource);
                let line = format!(
                    "    {} {} {is_resource}\n",
                    ty.name,
                    literal(&ty.path.pointer())
                );
                by_root.entry(*root).or_default().push_str(&line);
            }
        }
    }
    let scope = Scope::new(model, model.modules[module].path_of(Helper::Schemars), []);
    let call = |(root, lines): (RootSchema, String)| {
        let of_version = |position| format!("/spec/versions/{position}/schema/openAPIV3Schema");
        let pointer = root.version.map(of_version).unwrap_or_default();
        let (call, json) = (
            scope.call("json_schemas"),
            definition::path(&scope, root.definition),
        );
        Ok(format!("{call}({json}, \"{pointer}\" {{\n{lines}}});\n"))
    };
    let calls: Vec<Block> = by_root.into_iter().map(call).collect();
    let docs = "Lets the types be embedded in another CRD.";
    (!calls.is_empty())
        .then(|| helper_source(model, module, Helper::Schemars, docs, scope.finish(calls)))
}
