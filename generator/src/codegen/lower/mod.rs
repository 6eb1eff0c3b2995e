//! Makes every decision about a crate's items: from the catalog's schemas to the model.

mod aliases;
mod apply;
mod built_in;
mod collections;
mod compact;
mod defaults;
mod delegation;
mod docs;
mod enums;
mod exports;
mod features;
mod header;
mod lists;
mod members;
mod modules;
mod other_versions;
mod overrides;
mod own_type;
mod recursion;
mod schemas;
pub(crate) mod share;
mod types;
mod unions;

use crate::codegen::model::{Choices, Model};
use crate::diagnostic::Report;
use crate::options::{Helper, Layout, Options, Product};
use crate::read::catalog::Catalog;
pub(crate) use overrides::names_field;

/// The passes, in order. Each keeps those of the `choices` that are about its decisions and are still correct.
pub(crate) fn model(
    catalog: &Catalog,
    options: &Options,
    choices: &Choices,
    product: Product,
    report: &mut Report,
) -> Model {
    let (mut model, schemas) = modules::lower(catalog, options, choices, product, report);
    if product == Product::Crate {
        features::assign(&mut model, options);
    }
    let replaced = overrides::replace(&mut model, &options.replacements, report);
    overrides::check_defaults(&model, options, report);
    overrides::check_fit(&replaced, &schemas, options, report);
    unions::add(&mut model, &schemas);
    overrides::declare_unions(&mut model, &schemas, &options.unions, report);
    model.metadata_tables = built_in::metadata_tables(options, report);
    if options.built_in_types {
        built_in::substitute(&mut model, &schemas, options, report);
    }
    aliases::inline(&mut model);
    overrides::derive(&mut model, &options.derives, report);
    overrides::rename(&mut model, &options.renames, report);
    aliases::omit_clashing(&mut model);
    if options.layout == Layout::Shared {
        share::share(&mut model, options);
    }
    if model.has(Helper::Apply) {
        apply::add_twins(&mut model);
    }
    if options.compact {
        compact::box_optional_structs(&mut model);
    }
    members::add(&mut model);
    delegation::choose(&mut model);
    exports::add(&mut model);
    model
}

/// The types that overrides are matched against.
pub(crate) fn before_overrides(catalog: &Catalog, options: &Options, choices: &Choices) -> Model {
    modules::lower(
        catalog,
        options,
        choices,
        Product::Module,
        &mut Report::default(),
    )
    .0
}
