//! One entry of `x-kubernetes-validations`.

use serde_json::Value as Json;

use super::errors::Reason;
use super::program::Program;

pub(super) struct Rule {
    pub program: Program,
    pub message: Option<String>,
    pub message_program: Option<Program>,
    pub reason: Reason,
    pub field_path: Vec<String>,
    pub has_optional_old_self: bool,
}

impl Rule {
    pub fn new(entry: &Json) -> Option<Self> {
        let text = |key: &str| {
            entry[key]
                .as_str()
                .map(str::trim)
                .filter(|text| !text.is_empty())
        };
        Some(Self {
            program: Program::new(text("rule")?),
            message: text("message").map(String::from),
            message_program: text("messageExpression").map(Program::new),
            reason: match text("reason") {
                Some("FieldValueRequired") => Reason::Required,
                Some("FieldValueForbidden") => Reason::Forbidden,
                Some("FieldValueDuplicate") => Reason::Duplicate,
                _ => Reason::Invalid,
            },
            field_path: text("fieldPath").map(field_names).unwrap_or_default(),
            has_optional_old_self: entry["optionalOldSelf"] == true,
        })
    }
}

/// The names in a path such as `.limits['example.com/gpu']`.
fn field_names(mut path: &str) -> Vec<String> {
    let mut names = Vec::new();
    while !path.is_empty() {
        let (name, rest) = match path.strip_prefix("['") {
            Some(quoted) => quoted.split_once("']").unwrap_or((quoted, "")),
            None => {
                let plain = path.strip_prefix(['.', '[']).unwrap_or(path);
                plain.split_at(plain.find(['.', '[']).unwrap_or(plain.len()))
            }
        };
        names.push(name.replace(r"\'", "'").replace(r"\\", r"\"));
        path = rest;
    }
    names
}
