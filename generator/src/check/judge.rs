//! Gives the verdict on one object.

use crdsmith_runtime::validate::{self, Reason, Validator};

use super::earlier::Earlier;
use super::findings::{Fault, Finding, Skip};
use super::go_types::Unreadable;
use super::meant_fields::MeantFields;
use super::objects::{self, Identity};
use super::slips::Mismatch;
use super::targets::{Target, Targets};
use super::{Request, built_in, go_types, lines};
use crate::diagnostic::{Diagnostic, FileText, Report};
use crate::read::catalog::{Catalog, Inliner, Version};
use crate::read::input::Input;
use crate::read::json::Json;

pub(super) struct Judge<'a> {
    catalog: &'a Catalog,
    inliner: Inliner<'a>,
    targets: Targets<'a>,
    meant_fields: MeantFields<'a>,
    earlier: &'a Earlier,
    request: &'a Request,
}

/// An object, and the file that holds it.
#[derive(Clone, Copy)]
struct Manifest<'a> {
    object: &'a Json,
    file: &'a FileText,
}

impl Manifest<'_> {
    fn fault(self, pointer: &str, field: impl Into<String>, message: impl Into<String>) -> Fault {
        Fault {
            field: field.into(),
            message: message.into(),
            line: lines::line_of(self.file, self.object, pointer),
        }
    }

    fn unreadable(self, found: Unreadable) -> Fault {
        let shown = match self.object.text("kind") {
            Some("Secret") => String::new(),
            _ => format!("{:.80}: ", found.value.to_string()),
        };
        Fault {
            field: found.field.trim_start_matches('.').to_owned(),
            message: format!("Invalid value: {shown}{}", found.demand),
            line: self.file.line_of(found.value.span).unwrap_or(1),
        }
    }

    fn warn(self, pointer: &str, warning: Option<Diagnostic>, report: &mut Report) {
        if let Some(warning) = warning {
            report.push(warning.at(&self.file.at(lines::span_of(self.object, pointer))));
        }
    }
}

impl<'a> Judge<'a> {
    pub fn new(catalog: &'a Catalog, earlier: &'a Earlier, request: &'a Request) -> Self {
        Self {
            catalog,
            inliner: Inliner::new(catalog),
            targets: Targets::new(catalog),
            meant_fields: MeantFields::new(catalog),
            earlier,
            request,
        }
    }

    /// `None` if the fault lies with the schema, which `report` then says.
    pub fn check(&self, object: &Json, input: &Input, report: &mut Report) -> Option<Finding> {
        let (file, selection) = (&input.file, &self.request.selection);
        let manifest = Manifest { object, file };
        let (skip, errors) = match self.targets.find(object, input) {
            _ if selection.skips(object) => (Some(Skip::Asked), Vec::new()),
            Ok(Some(target)) => (None, self.faults(target, manifest, report)?),
            Ok(None) => {
                let message =
                    "No schema: pass its CRD, or leave it out with `--skip-kind` or `--exclude`";
                let denial = (selection.denies_skips).then(|| manifest.fault("/kind", "", message));
                (Some(Skip::NoSchema), Vec::from_iter(denial))
            }
            Err(Mismatch { field, message }) => (
                None,
                vec![manifest.fault(&format!("/{field}"), field, message)],
            ),
        };
        let identity = Identity::of(object);
        Some(Finding {
            identity,
            skip,
            errors,
        })
    }

    fn faults(
        &self,
        target: &Target<'a>,
        manifest: Manifest,
        report: &mut Report,
    ) -> Option<Vec<Fault>> {
        manifest.warn("/apiVersion", target.deprecation(), report);
        if objects::is_too_large(manifest.object) {
            let message = format!(
                "Too long: the API server takes no request of more than {} MiB of JSON",
                objects::MOST_REQUEST_BYTES >> 20
            );
            return Some(vec![manifest.fault("", "", message)]);
        }
        let mut faults = Vec::new();
        let old = self.earlier.replaced_by(manifest.object, target);
        // With no rule on `oldSelf`, whatever passes as a create passes as an update.
        let old = old.unwrap_or_else(|cause| {
            if target.has_transition_rules(&self.inliner) {
                let message =
                    format!("Not evaluated: the rules with `oldSelf` cannot be run, as {cause}");
                faults.push(manifest.fault("/metadata/name", "", message));
            } else {
                let warning =
                    Diagnostic::warning("the object is checked as a create, and not as an update");
                manifest.warn("/metadata/name", Some(warning.with_hint(cause)), report);
            }
            None
        });
        let mut errors = self.errors(target, manifest.object, old.as_ref(), report)?;
        if !target.is_custom {
            errors.retain(|error| !built_in::forgives(&target.kind.name, target.version, error));
        }
        let fault = |error| self.fault(error, target.version, manifest);
        faults.extend(errors.into_iter().map(fault));
        if !target.is_custom {
            let unreadable =
                go_types::unreadable(self.catalog, &target.version.schema, manifest.object);
            faults.extend(
                unreadable
                    .into_iter()
                    .map(|found| manifest.unreadable(found)),
            );
        }
        faults.sort_by_key(|fault| (fault.field.is_empty(), fault.line));
        Some(faults)
    }

    /// `None` if the schema cannot be compiled.
    fn errors(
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

    fn fault(&self, error: validate::Error, version: &'a Version, manifest: Manifest) -> Fault {
        let meant = (error.reason == Reason::UnknownField)
            .then(|| self.meant_fields.at(&version.schema, &error.pointer))
            .flatten();
        let message = match meant {
            Some(meant) => format!("{}; did you mean `{meant}`?", error.message),
            None => error.message,
        };
        manifest.fault(&error.pointer, error.field, message)
    }
}
