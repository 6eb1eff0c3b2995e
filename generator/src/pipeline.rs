//! The stages from a catalog to Rust text, in order. None of them does I/O.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::catalog::Catalog;
use crate::diagnostic::{Diagnostic, Report};
use crate::lower::share::Shapes;
use crate::model::Model;
use crate::options::{Helper, Layout, Options, Product};
use crate::render::Tree;
use crate::{emit, lower, naming, render};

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

/// Runs the stages on threads whose stacks fit the deepest input that the limits allow.
pub(crate) fn on_workers<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Diagnostic> {
    const STACK_BYTES: usize = 16 << 20;
    // More would only cost memory, as one large kind soon takes longer than all the rest.
    const MOST_THREADS: usize = 8;
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.min(MOST_THREADS))
        .stack_size(STACK_BYTES)
        .build()
        .map_err(|error| Diagnostic::error(format!("cannot start threads: {error}")))?;
    Ok(pool.install(work))
}
