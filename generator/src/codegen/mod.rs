//! The stages from a catalog to Rust text, in order. None of them does I/O.

pub(crate) mod emit;
pub(crate) mod lower;
pub(crate) mod markdown;
pub(crate) mod model;
pub(crate) mod naming;
mod render;

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::codegen::lower::share::Shapes;
use crate::codegen::model::Model;
use crate::codegen::render::Tree;
use crate::diagnostic::{Diagnostic, Report};
use crate::options::{Helper, Layout, Options, Product};
use crate::read::catalog::Catalog;

/// The crate's types, named and laid out.
pub(crate) fn model(
    catalog: &Catalog,
    options: &Options,
    product: Product,
    report: &mut Report,
) -> Model {
    let helpers = options.helpers_for(product);
    let mut model = lower::lower(catalog, options, helpers.contains(&Helper::Schemars));
    naming::name(&mut model);
    naming::features::assign(&mut model);
    lower::overrides::apply(&mut model, options, report);
    if options.layout == Layout::Shared {
        Shapes::find(&model).share(&mut model);
    }
    if helpers.contains(&Helper::Apply) {
        lower::apply::add_twins(&mut model, &emit::helper_gate(Helper::Apply));
    }
    model
}

pub(crate) fn code(model: &Model, options: &Options, product: Product) -> Result<Tree, Diagnostic> {
    let context = emit::Context {
        model,
        product,
        helpers: &options.helpers_for(product),
        non_exhaustive: options.non_exhaustive,
        print: render::item,
    };
    let modules = context.jobs().into_par_iter().flat_map_iter(|job| {
        let mut modules = Vec::new();
        context.run(job, &mut |source| modules.push(render::module(source)));
        modules
    });
    modules.collect::<Result<BTreeMap<_, _>, _>>().map(Tree)
}
