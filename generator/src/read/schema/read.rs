//! Walks a schema's JSON, and reports each fault with its line and path.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{
    Additional, Form, Junctors, Keywords, NO_KEYWORDS, Object, Property, Schema, SchemaPath, Step,
    reference, vocabulary,
};
use crate::diagnostic::{Diagnostic, FileText, Report, misspelling_of};
use crate::read::json::{Data, Json};
use crate::read::limits;

/// In one schema. The search for the keyword that was meant is slow.
const MOST_UNKNOWN_KEYWORDS: usize = 5000;

/// In one object, for the same reason.
const MOST_UNDECLARED_REQUIREMENTS: usize = 3;

/// Where a schema comes from.
#[derive(Clone, Copy)]
pub(crate) enum Dialect<'a> {
    Crd,
    /// With the document's `components.schemas`.
    OpenApi(&'a Json),
}

/// `subject` names the schema in diagnostics. After an error, the result only stands in.
pub(crate) fn read(
    root: &Json,
    dialect: Dialect<'_>,
    file: &FileText,
    subject: &str,
    report: &mut Report,
) -> Schema {
    let mut reader = Reader {
        dialect,
        file,
        subject,
        path: SchemaPath::default(),
        nodes: 0,
        unknown_keywords: 0,
        report,
    };
    reader.node(root, Role::Value)
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Value,
    /// A branch of `oneOf` or its kin, which needs no type.
    Constraint,
}

struct Reader<'a> {
    dialect: Dialect<'a>,
    file: &'a FileText,
    subject: &'a str,
    path: SchemaPath,
    nodes: usize,
    unknown_keywords: usize,
    report: &'a mut Report,
}

impl Reader<'_> {
    fn node(&mut self, json: &Json, role: Role) -> Schema {
        if !self.admit(json) {
            return Schema::anything();
        }
        let (mut problems, mut unknown) = (Vec::new(), Vec::new());
        let (mut parsed, data) = vocabulary::parse_node(json, &mut problems, &mut unknown);
        let unknown = unknown
            .into_iter()
            .take(MOST_UNKNOWN_KEYWORDS.saturating_sub(self.unknown_keywords));
        self.unknown_keywords += unknown.len();
        problems
            .extend(unknown.filter_map(|(name, value)| vocabulary::warn_of_unknown(name, value)));
        let is_faulty = problems.iter().any(Diagnostic::is_error);
        problems.into_iter().for_each(|problem| self.note(problem));

        let type_name = parsed.typ.take().filter(|name| !name.is_empty());
        let keywords = Keywords::new(json, parsed, self.junctors(json));
        let preserves_unknown = json.flag("x-kubernetes-preserve-unknown-fields") == Some(true);
        let form = if is_faulty {
            // The children may have faults of their own.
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
            && reference(json).is_some()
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

    fn form_of_branch(
        &mut self,
        json: &Json,
        type_name: Option<&str>,
        keywords: &Keywords,
    ) -> Form {
        let object = self.object(json, keywords, Role::Constraint);
        let items = self.items(json, Role::Constraint);
        if let (Some(key), Dialect::OpenApi(schemas)) = (reference(json), self.dialect)
            && schemas.get(key).is_some()
        {
            return Form::Reference(key.into());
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

    fn admit(&mut self, json: &Json) -> bool {
        self.nodes += 1;
        let problem = if self.nodes > limits::SCHEMA_NODES {
            if self.nodes > limits::SCHEMA_NODES + 1 {
                return false;
            }
            Diagnostic::error(format!(
                "the schema is past the limit of {} nodes",
                limits::SCHEMA_NODES
            ))
            .with_hint("the API server could not store a CRD of this size")
        } else if self.path.0.len() > limits::SCHEMA_DEPTH {
            Diagnostic::error(format!(
                "the schema is past the limit of {} levels",
                limits::SCHEMA_DEPTH
            ))
            .with_hint("end the nesting with `x-kubernetes-preserve-unknown-fields: true`")
        } else if !json.is_map() && !json.is_null() {
            Diagnostic::error(format!(
                "a schema must be a map, but is {}",
                json.describe()
            ))
            .with_hint("write it as `{type: string}`, and check the indentation")
        } else {
            return true;
        };
        self.note(problem.marking(json.span));
        false
    }

    fn form(
        &mut self,
        json: &Json,
        type_name: Option<&str>,
        keywords: &Keywords,
        preserves_unknown: bool,
    ) -> Form {
        if let Some(key) = reference(json) {
            return self.reference(json, key);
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
                            .marking(json.span)
                            .with_hint("give the items a schema"),
                    );
                }
                return Form::Array(self.items(json, Role::Value));
            }
            Some("string") => return self.string(json),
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
        self.note(warning.marking(span).with_hint(hint));
        Form::Any
    }

    fn reference(&mut self, json: &Json, key: &str) -> Form {
        let problem = match self.dialect {
            Dialect::OpenApi(schemas) if schemas.get(key).is_some() => {
                return Form::Reference(key.into());
            }
            Dialect::OpenApi(_) => {
                Diagnostic::error(format!("`$ref` names the unknown schema `{key}`"))
                    .with_hint("it must point to `#/components/schemas/NAME` in the same document")
            }
            Dialect::Crd => Diagnostic::warning("a CRD cannot use `$ref`, so a JSON value is used")
                .with_hint("write the schema out, or repeat it with a YAML anchor"),
        };
        self.note(problem.marking(json.span));
        Form::Any
    }

    fn string(&mut self, json: &Json) -> Form {
        let mut members = BTreeSet::new();
        for member in json.list("enum") {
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
                    .marking(member.span)
                    .with_hint("quote the value"),
                ),
            }
        }
        if members.is_empty() {
            return Form::String;
        }
        Form::StringEnum(members.into_iter().collect())
    }

    fn items(&mut self, json: &Json, role: Role) -> Option<Box<Schema>> {
        let items = json.get("items")?;
        if items.is_list() {
            let warning = Diagnostic::warning("`items` is a list, so JSON values are used");
            self.note(
                warning
                    .marking(items.span)
                    .with_hint("give one schema for all items"),
            );
        }
        items
            .is_map()
            .then(|| Box::new(self.child(Step::Items, items, role)))
    }

    fn object(&mut self, json: &Json, keywords: &Keywords, role: Role) -> Object {
        let required: BTreeSet<&str> = keywords.required.iter().map(String::as_str).collect();
        let mut properties = Vec::new();
        for (name, schema) in json.get("properties").map_or(&[][..], Json::entries) {
            if name.len() > limits::PROPERTY_NAME_BYTES {
                let limit = limits::PROPERTY_NAME_BYTES;
                let error = Diagnostic::error(format!("a name is past the limit of {limit} bytes"));
                self.note(
                    error
                        .marking(schema.span)
                        .with_hint("shorten the property's name"),
                );
                continue;
            }
            properties.push(Property {
                name: name.clone(),
                schema: self.child(Step::Property(name.clone()), schema, role),
                is_required: required.contains(&**name),
            });
        }
        if role == Role::Value {
            self.warn_of_misspelt_requirements(json, &required);
        }
        // Such a branch brings fields that the node itself does not declare.
        let inherits = json
            .list("allOf")
            .iter()
            .any(|branch| branch.get("$ref").is_some());
        let additional = match json.get("additionalProperties") {
            Some(values) if !values.entries().is_empty() => {
                Additional::Typed(Box::new(self.child(Step::Values, values, role)))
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

    fn warn_of_misspelt_requirements(&mut self, json: &Json, required: &BTreeSet<&str>) {
        let Some((properties, list)) = json.get("properties").zip(json.get("required")) else {
            return;
        };
        let undeclared = required
            .iter()
            .filter(|name| properties.entry(name).is_none());
        for name in undeclared.take(MOST_UNDECLARED_REQUIREMENTS) {
            let declared = properties.entries().iter().map(|(name, _)| &**name);
            if let Some(meant) =
                misspelling_of(name, declared.filter(|name| !required.contains(name)))
            {
                let warning =
                    Diagnostic::warning(format!("`required` lists `{name}`, which is no property"));
                self.note(
                    warning
                        .marking(list.span)
                        .with_hint(format!("did you mean `{meant}`?")),
                );
            }
        }
    }

    fn child(&mut self, step: Step, json: &Json, role: Role) -> Schema {
        self.path.0.push(step);
        let schema = self.node(json, role);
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
        self.report.push(problem.of(self.file).with_path(path));
    }
}

fn scalar(type_name: &str, keywords: &Keywords) -> Option<Form> {
    match type_name {
        "string" => Some(Form::String),
        "boolean" => Some(Form::Boolean),
        "number" => Some(Form::Number),
        "integer" => Some(Form::Integer {
            is_32_bits: keywords.format.as_deref() == Some("int32"),
        }),
        _ => None,
    }
}

/// Int-or-string as it was written before it had a keyword.
pub(crate) fn has_integer_and_string_branches(json: &Json) -> bool {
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
