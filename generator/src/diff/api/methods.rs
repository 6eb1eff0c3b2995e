//! Finds the accessors and setters whose names a new field takes.
//!
//! The names are read off the emitted code, so that no second set of rules has to agree with it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use syn::{Expr, ExprLit, ImplItem, ImplItemFn, Item, Lit, Meta};

use super::{Api, Apis, Counterparts};
use crate::diff::finding::{Finding, transition};
use crate::emit::{Block, Context, Job};
use crate::model::TypeId;
use crate::options::{Helper, Product};

/// A struct's methods by their docs, which say what each does to which field.
type Methods = BTreeMap<String, BTreeSet<String>>;

pub(super) fn renamed(apis: &Apis<'_>, pairs: &[Counterparts]) -> Vec<Finding> {
    let chosen = apis.options.helpers_for(Product::Crate);
    let helpers = &chosen & &[Helper::Accessors, Helper::Builders].into();
    // Otherwise the new field has broken the struct's users already.
    if !apis.options.non_exhaustive || helpers.is_empty() {
        return Vec::new();
    }
    let [mut old, mut new] = [&apis.old, &apis.new].map(|api| Emitted {
        api,
        helpers: &helpers,
        modules: HashMap::new(),
    });
    let mut findings = Vec::new();
    for pair in pairs.iter().filter(|pair| has_grown(apis, pair)) {
        let twins = apis.old.twin(pair.old).zip(apis.new.twin(pair.new));
        let mut changes = BTreeSet::new();
        for (before, after) in [(pair.old, pair.new)].into_iter().chain(twins) {
            let (before, after) = (old.methods(before), new.methods(after));
            for (docs, names) in &before {
                // A method that is gone altogether went with its field's type.
                let Some(successors) = after.get(docs) else {
                    continue;
                };
                let renames = names
                    .difference(successors)
                    .zip(successors.difference(names));
                changes.extend(
                    renames.map(|(from, to)| transition("method name", Some(from), Some(to))),
                );
            }
        }
        findings.extend(
            changes
                .into_iter()
                .map(|text| pair.place.found(text).major()),
        );
    }
    findings
}

fn has_grown(apis: &Apis<'_>, pair: &Counterparts) -> bool {
    let bodies = (
        apis.old.body(pair.old).as_struct(),
        apis.new.body(pair.new).as_struct(),
    );
    let (Some(old), Some(new)) = bodies else {
        return false;
    };
    let known: BTreeSet<&str> = old.fields.iter().map(|field| &*field.wire).collect();
    new.fields.iter().any(|field| !known.contains(&*field.wire))
}

/// The helpers of the modules that have been asked for.
struct Emitted<'a> {
    api: &'a Api,
    helpers: &'a BTreeSet<Helper>,
    /// By module, then by the struct's name.
    modules: HashMap<usize, HashMap<String, Methods>>,
}

impl Emitted<'_> {
    fn methods(&mut self, id: TypeId) -> Methods {
        let context = Context {
            model: &self.api.model,
            product: Product::Crate,
            helpers: self.helpers,
            non_exhaustive: true,
        };
        let id = context.model.resolve(id);
        let structs = self
            .modules
            .entry(id.module)
            .or_insert_with(|| read(&context, id.module));
        structs
            .get(&context.model[id].name)
            .cloned()
            .unwrap_or_default()
    }
}

fn read(context: &Context<'_>, module: usize) -> HashMap<String, Methods> {
    let mut structs: HashMap<String, Methods> = HashMap::new();
    let own_path = &context.model.modules[module].path;
    context.run(Job::Module(module), &mut |source| {
        let Some(helper) = source.path.get(own_path.len()) else {
            return;
        };
        let files = source.blocks.into_iter().filter_map(|block| match block {
            Block::Code(tokens) => syn::parse2::<syn::File>(tokens).ok(),
            Block::Verbatim(text) => syn::parse_file(&text).ok(),
        });
        for item in files.flat_map(|file| file.items) {
            let Some((mut owner, functions)) = impl_block(item) else {
                continue;
            };
            if helper == Helper::Builders.feature() {
                let Some((stem, underscores)) = owner.rsplit_once("Builder") else {
                    continue;
                };
                owner = format!("{stem}{underscores}");
            }
            let methods = structs.entry(owner).or_default();
            for function in functions {
                let names = methods.entry(docs(&function)).or_default();
                names.insert(function.sig.ident.to_string());
            }
        }
    });
    structs
}

/// The name of the type that an impl is for, and its functions.
fn impl_block(item: Item) -> Option<(String, impl Iterator<Item = ImplItemFn>)> {
    let Item::Impl(block) = item else {
        return None;
    };
    let syn::Type::Path(owner) = *block.self_ty else {
        return None;
    };
    let functions = block.items.into_iter().filter_map(|item| match item {
        ImplItem::Fn(function) => Some(function),
        _ => None,
    });
    Some((owner.path.segments.last()?.ident.to_string(), functions))
}

fn docs(function: &ImplItemFn) -> String {
    let lines = function
        .attrs
        .iter()
        .filter_map(|attribute| match &attribute.meta {
            Meta::NameValue(pair) => match &pair.value {
                Expr::Lit(ExprLit {
                    lit: Lit::Str(line),
                    ..
                }) => Some(line.value()),
                _ => None,
            },
            _ => None,
        });
    lines.collect()
}
