//! Finds the schema for a document, and traces each error to its line.

use std::sync::OnceLock;

use crdsmith_runtime::validate::{self, Errors, Reason, Validator};

use super::findings::{Fault, Finding};
use super::nulls;
use crate::diagnostic::{Diagnostic, FileText, Report, Span, misspelling_of};
use crate::read::catalog::{Catalog, Inliner, Kind, Version};
use crate::read::input::Input;
use crate::read::json::Json;

pub(super) struct Judge<'a> {
    catalog: &'a Catalog,
    inliner: Inliner<'a>,
    targets: Vec<Target<'a>>,
}

/// A served version, compiled when the first document needs it.
struct Target<'a> {
    kind: &'a Kind,
    version: &'a Version,
    api_version: String,
    /// Otherwise its server has Go types.
    is_custom: bool,
    /// `None` if the schema has no end, so that each document needs its own part of it.
    validator: OnceLock<Option<Result<Validator, Errors>>>,
}

impl<'a> Judge<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        let targets_of = |kind: &'a Kind| {
            let served = kind.versions.iter().filter(|version| version.is_served);
            served.map(move |version| Target {
                kind,
                version,
                api_version: kind.api_version(version),
                is_custom: kind.is_custom(version),
                validator: OnceLock::new(),
            })
        };
        Self {
            catalog,
            inliner: Inliner::new(catalog),
            targets: catalog.kinds.iter().flat_map(targets_of).collect(),
        }
    }

    /// The document itself, or the items of a list such as `kubectl get` prints.
    pub fn objects_in<'j>(&self, document: &'j Json) -> Vec<&'j Json> {
        let is_list_kind = |name: &str| {
            name.ends_with("List") && self.catalog.kinds.iter().all(|kind| kind.name != name)
        };
        let list = document
            .get("items")
            .filter(|_| document.text("kind").is_some_and(is_list_kind))
            .unwrap_or(document);
        if !list.is_list() {
            return vec![document];
        }
        list.items()
            .iter()
            .flat_map(|item| self.objects_in(item))
            .collect()
    }

    /// `None` if the fault lies with the schema, which `report` then says.
    pub fn check(&self, object: &Json, input: &Input, report: &mut Report) -> Option<Finding> {
        let name = object
            .get("metadata")
            .and_then(|metadata| metadata.text("name").or(metadata.text("generateName")));
        let subject = object
            .text("kind")
            .into_iter()
            .chain(name)
            .collect::<Vec<_>>()
            .join(" ");
        let mut finding = Finding {
            subject,
            is_skipped: false,
            errors: Vec::new(),
        };
        match self.target(object, input.is_named) {
            Ok(Some(target)) => {
                finding.errors = self.faults(target, &input.file, object, report)?
            }
            Ok(None) => {
                finding.is_skipped = true;
                if let Some(warning) = self.near_miss(object) {
                    report.push(warning.at(&input.file.at(span_of(object, "/kind"))));
                }
            }
            Err((field, message)) => {
                let line = line_of(&input.file, object, &format!("/{field}"));
                finding.errors.push(Fault {
                    field: field.to_owned(),
                    message,
                    line,
                });
            }
        }
        Some(finding)
    }

    /// `None` for a document to skip. An error is a field and a message.
    fn target(
        &self,
        object: &Json,
        is_named: bool,
    ) -> Result<Option<&Target<'a>>, (&'static str, String)> {
        let (api_version, name) = match (object.text("apiVersion"), object.text("kind")) {
            (Some(api_version), Some(name)) => (api_version, name),
            // A folder may hold other YAML, such as a chart's values.
            (api_version, name) if !is_named && !self.knows_either(api_version, name) => {
                return Ok(None);
            }
            (_, name) => {
                let field = if name.is_some() { "apiVersion" } else { "kind" };
                return Err((
                    field,
                    "Required value: a manifest is a map with an apiVersion and a kind".to_owned(),
                ));
            }
        };
        let is_meant = |kind: &&Kind| kind.name == name && is_in_group(api_version, &kind.group);
        let Some(kind) = self.catalog.kinds.iter().find(is_meant) else {
            return Ok(None);
        };
        let served = self
            .targets
            .iter()
            .filter(|target| std::ptr::eq(target.kind, kind));
        served
            .clone()
            .find(|target| target.api_version == api_version)
            .map(Some)
            .ok_or_else(|| {
                let served: Vec<_> = served.map(|target| target.api_version.as_str()).collect();
                let served = if served.is_empty() {
                    "no version".to_owned()
                } else {
                    served.join(", ")
                };
                (
                    "apiVersion",
                    format!("Unsupported value: {api_version:?}: {name} is served at {served}"),
                )
            })
    }

    fn knows_either(&self, api_version: Option<&str>, name: Option<&str>) -> bool {
        self.targets.iter().any(|target| {
            Some(&*target.kind.name) == name
                || (!target.kind.group.is_empty() && Some(&*target.api_version) == api_version)
        })
    }

    /// A misspelt kind or group would otherwise be skipped without a word.
    fn near_miss(&self, object: &Json) -> Option<Diagnostic> {
        let (api_version, name) = (object.text("apiVersion")?, object.text("kind")?);
        let siblings = self
            .catalog
            .kinds
            .iter()
            .filter(|kind| is_in_group(api_version, &kind.group));
        let namesake = self.targets.iter().find(|target| target.kind.name == name);
        let meant = misspelling_of(name, siblings.map(|kind| kind.name.as_str()))
            .or(namesake.map(|target| target.api_version.as_str()))?;
        let warning = Diagnostic::warning(format!(
            "no schema defines `{name}` in `{api_version}`, so the document is skipped"
        ));
        Some(warning.with_hint(format!("did you mean `{meant}`?")))
    }

    fn faults(
        &self,
        target: &Target,
        file: &FileText,
        object: &Json,
        report: &mut Report,
    ) -> Option<Vec<Fault>> {
        let Target {
            kind,
            version,
            validator,
            ..
        } = target;
        let compile =
            |crd: &Json| Validator::new(&crd.to_value(), &version.name).map(Validator::strict);
        let with_schema = |schema| compile(&kind.crd_with([(*version, schema)]));
        let shared = validator.get_or_init(|| match &kind.crd {
            Some(crd) => Some(compile(crd)),
            None => self.inliner.whole(&version.schema).map(with_schema),
        });
        let validator = match shared {
            Some(validator) => validator,
            None => &with_schema(self.inliner.along(&version.schema, object)),
        };
        let validator = validator.as_ref().inspect_err(|errors| {
            for error in *errors {
                report.push(
                    Diagnostic::error(&error.message)
                        .at(&version.origin)
                        .with_path(&error.field),
                );
            }
        });
        let mut value = object.to_value();
        if !target.is_custom {
            nulls::fill(self.catalog, &version.schema, &mut value);
        }
        let errors = validator.ok()?.validate(value).err().into_iter().flatten();
        let mut faults: Vec<_> = errors
            .map(|error| self.fault(error, version, file, object))
            .collect();
        faults.sort_by_key(|fault| (fault.field.is_empty(), fault.line));
        Some(faults)
    }

    fn fault(
        &self,
        error: validate::Error,
        version: &Version,
        file: &FileText,
        object: &Json,
    ) -> Fault {
        let meant = (error.reason == Reason::UnknownField)
            .then(|| self.meant_field(version, &error.pointer))
            .flatten();
        Fault {
            line: line_of(file, object, &error.pointer),
            field: error.field,
            message: match meant {
                Some(meant) => format!("{}; did you mean `{meant}`?", error.message),
                None => error.message,
            },
        }
    }

    fn meant_field(&self, version: &Version, pointer: &str) -> Option<String> {
        let mut steps: Vec<_> = steps(pointer).collect();
        let unknown = steps.pop()?;
        let parent = steps.iter().try_fold(&version.schema, |schema, step| {
            let schema = self.catalog.resolved(schema);
            let property = schema.property(step).map(|property| &property.schema);
            property.or(schema.element())
        })?;
        let declared = self.catalog.resolved(parent).properties().iter();
        misspelling_of(&unknown, declared.map(|property| &*property.name)).map(str::to_owned)
    }
}

/// A group with no version after it counts too, so that it is refused rather than skipped.
fn is_in_group(api_version: &str, group: &str) -> bool {
    api_version == group || api_version.split_once('/').map_or("", |(group, _)| group) == group
}

fn steps(pointer: &str) -> impl Iterator<Item = String> {
    pointer
        .split('/')
        .skip(1)
        .map(|step| step.replace("~1", "/").replace("~0", "~"))
}

fn line_of(file: &FileText, object: &Json, pointer: &str) -> u32 {
    file.line_of(span_of(object, pointer)).unwrap_or(1)
}

/// That of the value at `pointer`, or of the nearest one above it that was written.
fn span_of(object: &Json, pointer: &str) -> Span {
    let mut value = object;
    for step in steps(pointer) {
        match value
            .entry(&step)
            .or_else(|| value.items().get(step.parse::<usize>().ok()?))
        {
            Some(inner) => value = inner,
            None => break,
        }
    }
    value.span
}
