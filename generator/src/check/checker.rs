//! Checks one object against its schema.

use crdsmith_runtime::validate::{self, Reason, Validator};

use super::go_types::DecodeError;
use super::objects::{self, Identity};
use super::old_objects::OldObjects;
use super::results::{FieldError, ObjectResult, Skip};
use super::suggestions::FieldSuggestions;
use super::targets::{Target, Targets};
use super::typos::TypeMismatch;
use super::{Request, built_in, go_types, lines};
use crate::diagnostic::{Diagnostic, FileText, Report};
use crate::read::catalog::{Catalog, Inliner, Version};
use crate::read::input::Input;
use crate::read::json::Json;

pub(super) struct Checker<'a> {
    catalog: &'a Catalog,
    inliner: Inliner<'a>,
    targets: Targets<'a>,
    suggestions: FieldSuggestions<'a>,
    old_objects: &'a OldObjects,
    request: &'a Request,
}

/// An object, and the file that holds it.
#[derive(Clone, Copy)]
struct Manifest<'a> {
    object: &'a Json,
    file: &'a FileText,
}

impl Manifest<'_> {
    fn error_at(
        self,
        pointer: &str,
        field: impl Into<String>,
        message: impl Into<String>,
    ) -> FieldError {
        FieldError {
            field: field.into(),
            message: message.into(),
            line: lines::line_of(self.file, self.object, pointer),
        }
    }

    fn decode_error(self, found: DecodeError) -> FieldError {
        let shown = match self.object.text("kind") {
            Some("Secret") => String::new(),
            _ => format!("{:.80}: ", found.value.to_string()),
        };
        FieldError {
            field: found.field.trim_start_matches('.').to_owned(),
            message: format!("Invalid value: {shown}{}", found.requirement),
            line: self.file.line_of(found.value.span).unwrap_or(1),
        }
    }

    fn warn(self, pointer: &str, warning: Option<Diagnostic>, report: &mut Report) {
        if let Some(warning) = warning {
            report.push(warning.at(&self.file.at(lines::span_of(self.object, pointer))));
        }
    }
}

impl<'a> Checker<'a> {
    pub fn new(catalog: &'a Catalog, old_objects: &'a OldObjects, request: &'a Request) -> Self {
        Self {
            catalog,
            inliner: Inliner::new(catalog),
            targets: Targets::new(catalog),
            suggestions: FieldSuggestions::new(catalog),
            old_objects,
            request,
        }
    }

    /// Returns `None` if the schema cannot be compiled, and adds its errors to `report`.
    pub fn check(&self, object: &Json, input: &Input, report: &mut Report) -> Option<ObjectResult> {
        let (file, selection) = (&input.file, &self.request.selection);
        let manifest = Manifest { object, file };
        let (skip, errors) = match self.targets.find(object, input) {
            _ if selection.skips(object) => (Some(Skip::Requested), Vec::new()),
            Ok(Some(target)) => (None, self.field_errors(target, manifest, report)?),
            Ok(None) => {
                let message =
                    "No schema: pass its CRD, or leave it out with `--skip-kind` or `--exclude`";
                let denial =
                    (selection.denies_skips).then(|| manifest.error_at("/kind", "", message));
                (Some(Skip::NoSchema), Vec::from_iter(denial))
            }
            Err(TypeMismatch { field, message }) => (
                None,
                vec![manifest.error_at(&format!("/{field}"), field, message)],
            ),
        };
        let identity = Identity::of(object);
        Some(ObjectResult {
            identity,
            skip,
            errors,
        })
    }

    fn field_errors(
        &self,
        target: &Target<'a>,
        manifest: Manifest,
        report: &mut Report,
    ) -> Option<Vec<FieldError>> {
        manifest.warn("/apiVersion", target.deprecation(), report);
        if objects::is_too_large(manifest.object) {
            let message = format!(
                "Too long: the API server takes no request of more than {} MiB of JSON",
                objects::MAX_REQUEST_BYTES >> 20
            );
            return Some(vec![manifest.error_at("", "", message)]);
        }
        let mut field_errors = Vec::new();
        let old = self.old_objects.replaced_by(manifest.object, target);
        // With no rule on `oldSelf`, whatever passes as a create passes as an update.
        let old = old.unwrap_or_else(|cause| {
            if target.has_transition_rules(&self.inliner) {
                let message =
                    format!("Not evaluated: the rules with `oldSelf` cannot be run, as {cause}");
                field_errors.push(manifest.error_at("/metadata/name", "", message));
            } else {
                let warning =
                    Diagnostic::warning("the object is checked as a create, and not as an update");
                manifest.warn("/metadata/name", Some(warning.with_hint(cause)), report);
            }
            None
        });
        let mut errors = self.validate(target, manifest.object, old.as_ref(), report)?;
        let (kind, version) = (&target.kind.name, target.version);
        errors.retain(|error| target.is_custom || !built_in::is_tolerated(kind, version, error));
        let explain = |error| self.explain(error, version, manifest);
        field_errors.extend(errors.into_iter().map(explain));
        if !target.is_custom {
            let decode_errors =
                go_types::decode_errors(self.catalog, &version.schema, manifest.object);
            field_errors.extend(
                decode_errors
                    .into_iter()
                    .map(|found| manifest.decode_error(found)),
            );
        }
        field_errors.sort_by_key(|error| (error.field.is_empty(), error.line));
        Some(field_errors)
    }

    /// `None` if the schema cannot be compiled.
    fn validate(
        &self,
        target: &Target,
        object: &Json,
        old: Option<&Json>,
        report: &mut Report,
    ) -> Option<Vec<validate::Error>> {
        let Target { kind, version, .. } = target;
        let compile = |crd: &Json| {
            Validator::for_kubernetes(&crd.to_value(), &version.name, self.request.release)
                .map(Validator::strict)
        };
        let with_schema = |schema| compile(&kind.crd_with([(*version, schema)]));
        let shared = target.validator.get_or_init(|| match &kind.crd {
            Some(crd) => Some(compile(crd)),
            None => self.inliner.whole(&version.schema).map(with_schema),
        });
        let validator = match shared {
            Some(validator) => validator,
            None => &with_schema(self.inliner.along(&version.schema, object)),
        };
        let validator = validator.as_ref().inspect_err(|errors| {
            for error in *errors {
                let problem = Diagnostic::error(&error.message).at(&version.origin);
                report.push(problem.with_path(&error.field));
            }
        });
        let decoded = |object: &Json| {
            let mut value = object.to_value();
            if !target.is_custom {
                go_types::decode(self.catalog, &version.schema, &mut value);
            }
            value
        };
        let verdict = match old {
            Some(old) => validator
                .ok()?
                .validate_update(decoded(object), decoded(old)),
            None => validator.ok()?.validate(decoded(object)),
        };
        Some(verdict.err().into_iter().flatten().collect())
    }

    fn explain(
        &self,
        error: validate::Error,
        version: &'a Version,
        manifest: Manifest,
    ) -> FieldError {
        let suggestion = (error.reason == Reason::UnknownField)
            .then(|| self.suggestions.at(&version.schema, &error.pointer))
            .flatten();
        let message = match suggestion {
            Some(suggestion) => format!("{}; did you mean `{suggestion}`?", error.message),
            None => error.message,
        };
        manifest.error_at(&error.pointer, error.field, message)
    }
}
