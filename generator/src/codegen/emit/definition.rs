//! The module that embeds a CRD.

use std::fmt::Write;

use super::code::Code;
use super::scope::Scope;
use super::{Block, Context, Source};
use crate::codegen::model::Gate;
use crate::options::Helper;

pub(super) fn path(scope: &Scope<'_>, position: usize) -> Code {
    scope.qualified_item(&scope.cx.model.definitions[position].path, "JSON")
}

pub(super) fn emit(cx: &Context<'_>, position: usize) -> Source {
    let definition = &cx.model.definitions[position];
    let mut gate = definition.gate.clone();
    // A shared type takes its schema from one kind, whichever kinds are enabled.
    if let (Gate::Any(features), true) = (&mut gate, cx.has(Helper::Schemars)) {
        features.insert(Helper::Schemars.feature().to_owned());
    }
    let json = literal(&definition.json.to_string());
    Source {
        path: definition.path.clone(),
        docs: Vec::new(),
        is_public: true,
        attributes: cx.cfg(&gate),
        blocks: vec![Block::Verbatim(format!(
            "pub const JSON: &str = r#\"{json}\"#;\n"
        ))],
    }
}

/// The same JSON, with nothing that would end a raw string or that rustc would warn of.
fn literal(json: &str) -> String {
    let json = json.replace("\"#", "\"\\u0023");
    let mut ascii = String::with_capacity(json.len());
    let mut rest = json.as_str();
    while let Some(position) = rest.bytes().position(|byte| !byte.is_ascii()) {
        let (plain, other) = rest.split_at(position);
        ascii.push_str(plain);
        let mut chars = other.chars();
        for unit in chars.next().unwrap_or_default().encode_utf16(&mut [0; 2]) {
            let _ = write!(ascii, "\\u{unit:04x}");
        }
        rest = chars.as_str();
    }
    ascii + rest
}
