//! Decides a node's form from its `type`, its `$ref` and Kubernetes' extensions.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Dialect, Reader, Role};
use crate::diagnostic::Diagnostic;
use crate::read::json::{Data, Json, Weight};
use crate::read::schema::{Additional, Form, Keywords, reference};

impl<'a> Reader<'a> {
    pub(super) fn form(
        &mut self,
        json: &Json,
        type_name: Option<&str>,
        keywords: &Keywords,
        preserves_unknown: bool,
    ) -> Form {
        if let Some(name) = reference::name_in(json) {
            return self.reference(json, name);
        }
        let format = keywords.format.as_deref();
        let is_crd = matches!(self.dialect, Dialect::Crd);
        if json.flag("x-kubernetes-int-or-string") == Some(true)
            || (!is_crd && format == Some("int-or-string"))
            || (type_name.is_none() && has_integer_and_string_branches(json))
        {
            return Form::IntOrString;
        }
        let is_resource = is_crd && self.path.0.is_empty();
        let problem = match type_name {
            Some("object") => return Form::Object(self.object(json, keywords, Role::Value)),
            None if is_resource => return Form::Object(self.object(json, keywords, Role::Value)),
            Some("array") => {
                if is_crd && json.get("items").is_none() {
                    let warning =
                        Diagnostic::warning("the array has no `items`, so JSON values are used");
                    self.note(
                        warning
                            .with_span(json.span)
                            .with_hint("give the items a schema"),
                    );
                }
                return Form::Array(self.items(json, Role::Value));
            }
            Some("string") => return self.string(keywords),
            None if preserves_unknown || !is_crd => return Form::Any,
            None => "the schema has no `type`".to_owned(),
            Some(name) => match scalar(name, keywords) {
                Some(form) => return form,
                None => format!("`{name}` is not a type"),
            },
        };
        let span = json.get("type").unwrap_or(json).span;
        let warning = Diagnostic::warning(format!("{problem}, so a JSON value is used"));
        let hint = "the types are object, array, string, integer, number and boolean";
        self.note(warning.with_span(span).with_hint(hint));
        Form::Any
    }

    pub(super) fn form_of_branch(
        &mut self,
        json: &Json,
        type_name: Option<&str>,
        keywords: &Keywords,
    ) -> Form {
        let object = self.object(json, keywords, Role::Constraint);
        let items = self.items(json, Role::Constraint);
        if let Some((key, _)) = reference::name_in(json).and_then(|name| self.target(name)) {
            return Form::Reference(key);
        }
        let has_fields =
            !object.properties.is_empty() || !matches!(object.additional, Additional::None);
        match type_name {
            Some("object") => Form::Object(object),
            None if has_fields => Form::Object(object),
            Some("array") => Form::Array(items),
            None if items.is_some() => Form::Array(items),
            name => name
                .and_then(|name| scalar(name, keywords))
                .unwrap_or(Form::Any),
        }
    }

    /// The key and schema that a `$ref` names.
    fn target(&self, name: &str) -> Option<(Arc<str>, &'a Json)> {
        let Dialect::OpenApi(schemas) = self.dialect else {
            return None;
        };
        reference::resolve(name, |key| Some((key.into(), schemas.get(key)?)))
    }

    fn reference(&mut self, json: &Json, name: &str) -> Form {
        if let Some((key, target)) = self.target(name) {
            // A field with no description repeats that of its type.
            let borrowed = target.text("description");
            if let Some(text) = borrowed.filter(|_| json.get("description").is_none()) {
                let cause = "the description behind a `$ref`";
                self.count(json, |file_limits| {
                    file_limits.add_copy(Weight::of_text(text), cause)
                });
            }
            return Form::Reference(key);
        }
        let problem = match self.dialect {
            Dialect::OpenApi(_) => {
                Diagnostic::error(format!("`$ref` names the unknown schema `{name}`")).with_hint(
                    "it must point to `#/components/schemas/NAME` in the same document, \
                     or in Swagger 2 to `#/definitions/NAME`",
                )
            }
            Dialect::Crd => Diagnostic::warning("a CRD cannot use `$ref`, so a JSON value is used")
                .with_hint("write the schema out, or repeat it with a YAML anchor"),
        };
        self.note(problem.with_span(json.span));
        Form::Any
    }

    fn string(&mut self, keywords: &Keywords) -> Form {
        let mut members = BTreeSet::new();
        for member in &keywords.members {
            match &member.data {
                Data::Text(text) => {
                    members.insert(text.clone());
                }
                Data::Null => {}
                _ => self.note(
                    Diagnostic::warning(format!(
                        "a string enum lists {}, which no string can match",
                        member.describe()
                    ))
                    .with_span(member.span)
                    .with_hint("quote the value"),
                ),
            }
        }
        if members.is_empty() {
            return Form::String;
        }
        Form::StringEnum(members.into_iter().collect())
    }
}

fn scalar(type_name: &str, keywords: &Keywords) -> Option<Form> {
    match type_name {
        "string" => Some(Form::String),
        "boolean" => Some(Form::Boolean),
        "number" => Some(Form::Number),
        "integer" => Some(Form::Integer {
            is_32_bits: keywords.format.as_deref() == Some("int32")
                && !keywords.goes_beyond_32_bits(),
        }),
        _ => None,
    }
}

/// Whether the node is an int-or-string in the older form, with one branch for each type.
pub(in crate::read::schema) fn has_integer_and_string_branches(json: &Json) -> bool {
    ["anyOf", "oneOf"]
        .iter()
        .any(|keyword| match json.list(keyword) {
            [left, right] => matches!(
                (left.text("type"), right.text("type")),
                (Some("integer"), Some("string")) | (Some("string"), Some("integer"))
            ),
            _ => false,
        })
}
