//! Walks a schema's JSON, and reports each error with its line and path.

mod form;
mod within_limits;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{
    Additional, FileLimits, Form, Junctors, Keywords, NO_KEYWORDS, Object, PathSegment, Property,
    Schema, SchemaPath, reference, vocabulary,
};
use crate::diagnostic::{Diagnostic, FileText, Report, misspelling_of};
use crate::read::json::{Data, Json};
use crate::read::limits;
pub(super) use form::has_integer_and_string_branches;

/// The limit for one schema, because finding a suggestion is slow.
const MAX_UNKNOWN_KEYWORDS: usize = 5000;

/// The limit for one object, for the same reason.
const MAX_MISSPELT_REQUIRED: usize = 3;

/// Where a schema comes from.
#[derive(Clone, Copy)]
pub(crate) enum Dialect<'a> {
    Crd,
    /// Holds the document's named schemas.
    OpenApi(&'a Json),
}

/// `subject` names the schema in diagnostics. After an error, the result is only a placeholder.
pub(crate) fn read(
    root: &Json,
    dialect: Dialect<'_>,
    file: &FileText,
    subject: &str,
    file_limits: &mut FileLimits,
    report: &mut Report,
) -> Schema {
    let mut reader = Reader {
        dialect,
        file,
        subject,
        path: SchemaPath::default(),
        path_bytes: subject.len(),
        nodes: 0,
        unknown_keywords: 0,
        file_limits,
        report,
    };
    reader.count(root, FileLimits::add_root);
    reader.node(root, Role::Value)
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Value,
    /// A branch of `allOf`, `anyOf`, `oneOf` or `not`, which needs no type.
    Constraint,
}

struct Reader<'a> {
    dialect: Dialect<'a>,
    file: &'a FileText,
    subject: &'a str,
    path: SchemaPath,
    /// The length of the subject and the path together.
    path_bytes: usize,
    nodes: usize,
    unknown_keywords: usize,
    file_limits: &'a mut FileLimits,
    report: &'a mut Report,
}

impl Reader<'_> {
    fn node(&mut self, json: &Json, role: Role) -> Schema {
        if !self.accept_node(json) {
            return Schema::anything();
        }
        let (mut problems, mut unknown) = (Vec::new(), Vec::new());
        let (mut parsed, data) = vocabulary::parse_node(json, &mut problems, &mut unknown);
        let unknown = unknown
            .into_iter()
            .take(MAX_UNKNOWN_KEYWORDS.saturating_sub(self.unknown_keywords));
        self.unknown_keywords += unknown.len();
        problems
            .extend(unknown.filter_map(|(name, value)| vocabulary::warn_of_unknown(name, value)));
        let has_errors = problems.iter().any(Diagnostic::is_error);
        problems.into_iter().for_each(|problem| self.note(problem));

        let type_name = parsed.typ.take().filter(|name| !name.is_empty());
        let keywords = Keywords::new(json, parsed, self.junctors(json));
        let preserves_unknown = json.flag("x-kubernetes-preserve-unknown-fields") == Some(true);
        let form = if has_errors {
            // The children are still read, to report their errors too.
            self.object(json, &keywords, role);
            self.items(json, role);
            Form::Any
        } else if role == Role::Constraint {
            self.form_of_branch(json, type_name.as_deref(), &keywords)
        } else {
            self.form(json, type_name.as_deref(), &keywords, preserves_unknown)
        };
        let description = json.get("description").and_then(Json::as_text);
        Schema {
            form,
            nullable: data.nullable,
            preserves_unknown,
            keywords: if keywords == **NO_KEYWORDS {
                NO_KEYWORDS.clone()
            } else {
                Arc::new(keywords)
            },
            description: description.filter(|text| !text.trim().is_empty()).cloned(),
            json: json.clone(),
        }
    }

    fn junctors(&mut self, json: &Json) -> Junctors {
        let [mut all_of, any_of, one_of] = ["allOf", "anyOf", "oneOf"].map(|keyword| {
            let branches = json.list(keyword).iter();
            Vec::from_iter(branches.map(|branch| self.node(branch, Role::Constraint)))
        });
        if matches!(&all_of[..], [only] if matches!(only.form, Form::Reference(_)))
            && reference::name_in(json).is_some()
        {
            all_of = Vec::new();
        }
        let negated = json.get("not").filter(|branch| branch.is_map());
        Junctors {
            all_of,
            any_of,
            one_of,
            not: negated.map(|branch| Box::new(self.node(branch, Role::Constraint))),
        }
    }

    fn items(&mut self, json: &Json, role: Role) -> Option<Box<Schema>> {
        let items = json.get("items")?;
        if items.is_list() {
            let warning = Diagnostic::warning("`items` is a list, so JSON values are used");
            self.note(
                warning
                    .with_span(items.span)
                    .with_hint("give one schema for all items"),
            );
        }
        items
            .is_map()
            .then(|| Box::new(self.child(PathSegment::Items, items, role)))
    }

    fn object(&mut self, json: &Json, keywords: &Keywords, role: Role) -> Object {
        let required: BTreeSet<&str> = keywords.required.iter().map(String::as_str).collect();
        let mut properties = Vec::new();
        for (name, schema) in json.get("properties").map_or(&[][..], Json::entries) {
            if name.len() > limits::MAX_PROPERTY_NAME_BYTES {
                let limit = limits::MAX_PROPERTY_NAME_BYTES;
                let error = Diagnostic::error(format!("a name is past the limit of {limit} bytes"));
                self.note(
                    error
                        .with_span(schema.span)
                        .with_hint("shorten the property's name"),
                );
                continue;
            }
            properties.push(Property {
                name: name.clone(),
                schema: self.child(PathSegment::Property(name.clone()), schema, role),
                is_required: required.contains(&**name),
            });
        }
        if role == Role::Value {
            self.warn_of_misspelt_required(json, &required);
        }
        // A `$ref` in `allOf` adds fields that the node itself does not declare.
        let inherits = json
            .list("allOf")
            .iter()
            .any(|branch| branch.get("$ref").is_some());
        let additional = match json.get("additionalProperties") {
            Some(values) if !values.entries().is_empty() => {
                Additional::Typed(Box::new(self.child(PathSegment::Values, values, role)))
            }
            Some(values) if values.data != Data::Bool(false) => Additional::Any,
            _ if inherits => Additional::Any,
            _ => Additional::None,
        };
        Object {
            properties,
            additional,
            is_embedded_resource: json.flag("x-kubernetes-embedded-resource") == Some(true),
        }
    }

    fn warn_of_misspelt_required(&mut self, json: &Json, required: &BTreeSet<&str>) {
        let Some((properties, list)) = json.get("properties").zip(json.get("required")) else {
            return;
        };
        let undeclared = required
            .iter()
            .filter(|name| properties.entry(name).is_none());
        for name in undeclared.take(MAX_MISSPELT_REQUIRED) {
            let declared = properties.entries().iter().map(|(name, _)| &**name);
            if let Some(suggestion) =
                misspelling_of(name, declared.filter(|name| !required.contains(name)))
            {
                let warning =
                    Diagnostic::warning(format!("`required` lists `{name}`, which is no property"));
                self.note(
                    warning
                        .with_span(list.span)
                        .with_hint(format!("did you mean `{suggestion}`?")),
                );
            }
        }
    }

    fn child(&mut self, step: PathSegment, json: &Json, role: Role) -> Schema {
        let bytes = match &step {
            PathSegment::Property(name) => name.len() + 1,
            PathSegment::Items | PathSegment::Values => 2,
        };
        self.path.0.push(step);
        self.path_bytes += bytes;
        let schema = self.node(json, role);
        self.path_bytes -= bytes;
        self.path.0.pop();
        schema
    }

    fn note(&mut self, problem: Diagnostic) {
        if !self.report.has_room_for(&problem) {
            return;
        }
        let path = match self.path.0[..] {
            [] => self.subject.to_owned(),
            _ => format!("{} {}", self.subject, self.path),
        };
        self.report
            .push(problem.with_file(self.file).with_path(path));
    }
}
