//! Puts k8s-openapi's types, and the runtime's times, in the place of generated ones.

mod adopt;
mod obstacles;
mod scalars;
mod tables;
mod unknown_release;
mod usage;

use super::schemas::Schemas;
use crate::codegen::built_in::Build;
use crate::codegen::model::{Model, Tables};
use crate::diagnostic::{Diagnostic, Report};
use crate::options::{Options, UnknownFields};
use usage::Usage;

pub(super) fn metadata_tables(options: &Options, report: &mut Report) -> Tables {
    unknown_release::warn(options, report);
    tables::of_metadata(options.k8s_openapi)
}

pub(super) fn substitute(
    model: &mut Model,
    schemas: &Schemas<'_>,
    options: &Options,
    report: &mut Report,
) {
    if options.unknown_fields == UnknownFields::Keep {
        report.push(
            Diagnostic::warning(
                "`built-in-types` changes only scalars, since k8s-openapi's structs have no `additional_properties`",
            )
            .with_hint("remove `unknown-fields` to get those structs; a resource remembers unknown fields without it"),
        );
    }
    let builds = Build::all_of(options.k8s_openapi);
    let complete_from = adopt::structs(model, schemas, &builds);
    scalars::retype(model, schemas);
    let usage = Usage::find(model, schemas, &builds);
    unknown_release::omit_aliases(model, options.k8s_openapi);
    model.tables = tables::of(model, options.k8s_openapi, &usage);
    model.tables.complete_from = complete_from;
}
