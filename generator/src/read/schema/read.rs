//! Walks a schema's JSON, and reports each fault with its line and path.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{
    Additional, Form, Junctors, Keywords, NO_KEYWORDS, Object, Property, Schema, SchemaPath, Step,
    Tally, reference, vocabulary,
};
use crate::diagnostic::{Diagnostic, FileText, Report, misspelling_of};
use crate::read::json::{Data, Json, Weight};
use crate::read::limits;

/// In one schema. The search for the keyword that was meant is slow.
const MOST_UNKNOWN_KEYWORDS: usize = 5000;

/// In one object, for the same reason.
const MOST_UNDECLARED_REQUIREMENTS: usize = 3;

/// Where a schema comes from.
#[derive(Clone, Copy)]
pub(crate) enum Dialect<'a> {
    Crd,
    /// With the document's named schemas.
    OpenApi(&'a Json),
}

/// `subject` names the schema in diagnostics. After an error, the result only stands in.
pub(crate) fn read(
    root: &Json,
    dialect: Dialect<'_>,
    file: &FileText,
    subject: &str,
    tally: &mut Tally,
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
        tally,
        report,
    };
    reader.count(root, Tally::add_root);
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
    /// Of the subject and the path.
    path_bytes: usize,
    nodes: usize,
    unknown_keywords: usize,
    tally: &'a mut Tally,
    report: &'a mut Report,
}

impl<'a> Reader<'a> {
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

    fn form_of_branch(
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

    fn admit(&mut self, json: &Json) -> bool {
        let path_bytes = self.path_bytes;
        self.count(json, |tally| tally.add_path(path_bytes));
        self.nodes += 1;
        // One error says that there are too many.
        if self.tally.is_past_a_limit() || self.nodes > limits::SCHEMA_NODES + 1 {
            return false;
        }
        let problem = if let Some(excess) = self.excess(json) {
            excess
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

    /// The error for the first limit that a node is past.
    fn excess(&self, json: &Json) -> Option<Diagnostic> {
        let properties = json.get("properties").map_or(0, |all| all.entries().len());
        let description = json.text("description").map_or(0, str::len);
        let leave_open = "leave part of it open with `x-kubernetes-preserve-unknown-fields: true`";
        let measures = [
            (self.nodes, limits::SCHEMA_NODES, "nodes", leave_open),
            (
                self.path.0.len(),
                limits::SCHEMA_DEPTH,
                "levels",
                leave_open,
            ),
            (properties, limits::PROPERTIES, "properties", leave_open),
            (
                json.list("enum").len(),
                limits::ENUM_VALUES,
                "enum values",
                "remove the `enum`",
            ),
            (
                description,
                limits::DESCRIPTION_BYTES,
                "bytes of description",
                "shorten it",
            ),
        ];
        let (_, limit, unit, hint) = measures.into_iter().find(|one| one.0 > one.1)?;
        let message = format!("the schema is past the limit of {limit} {unit}");
        Some(Diagnostic::error(message).with_hint(hint))
    }

    fn count(&mut self, json: &Json, add: impl FnOnce(&mut Tally) -> Result<(), Diagnostic>) {
        if !self.tally.is_past_a_limit()
            && let Err(error) = add(self.tally)
        {
            let subject = format!("{:.200}", self.subject);
            let error = error.marking(json.span).of(self.file);
            self.report.push(error.with_path(subject));
        }
    }

    fn form(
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
                            .marking(json.span)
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
        self.note(warning.marking(span).with_hint(hint));
        Form::Any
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
                self.count(json, |tally| tally.add_copy(Weight::of_text(text), cause));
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
        self.note(problem.marking(json.span));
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
        let bytes = match &step {
            Step::Property(name) => name.len() + 1,
            Step::Items | Step::Values => 2,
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
pub(super) fn has_integer_and_string_branches(json: &Json) -> bool {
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
