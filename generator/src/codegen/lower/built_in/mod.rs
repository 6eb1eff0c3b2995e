//! Puts k8s-openapi's types, and the runtime's times, in the place of generated ones.

mod adopt;
mod obstacles;
mod scalars;
mod tables;

use super::schemas::Schemas;
use crate::codegen::built_in::Build;
use crate::codegen::model::Model;
use crate::diagnostic::{Diagnostic, Report};
use crate::options::{Options, UnknownFields};

pub(super) fn substitute(
    model: &mut Model,
    schemas: &Schemas<'_>,
    options: &Options,
    report: &mut Report,
) {
    if options.unknown_fields == UnknownFields::Keep {
        report.push(
            Diagnostic::warning(
                "`built-in-types` changes only scalars, since k8s-openapi's structs drop unknown fields",
            )
            .with_hint("leave `unknown-fields` at `drop` to get those structs"),
        );
    }
    let builds = Build::all_of(options.k8s_openapi.version);
    adopt::structs(model, schemas, &builds);
    scalars::retype(model, schemas);
    model.tables = tables::of(model, &builds);
}
