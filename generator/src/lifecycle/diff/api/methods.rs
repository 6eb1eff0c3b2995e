//! Finds the accessors and setters whose names a new field takes.
//!
//! The names are read off the emitted code, so that no second set of rules has to agree with it.

use std::collections::{BTreeMap, BTreeSet};

use syn::{Expr, ExprLit, ImplItem, ImplItemFn, Item, Lit, Meta};

use super::{Api, Apis, Counterparts};
use crate::codegen::emit::{Block, Context, Job};
use crate::codegen::model::{Body, Gate, Model, Module, Role, Struct, TypeDef, TypeId};
use crate::lifecycle::diff::finding::{Finding, transition};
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
    let mut findings = Vec::new();
    for pair in pairs.iter().filter(|pair| has_grown(apis, pair)) {
        let twins = apis.old.twin(pair.old).zip(apis.new.twin(pair.new));
        let mut changes = BTreeSet::new();
        for (old, new) in [(pair.old, pair.new)].into_iter().chain(twins) {
            let (old, new) = (
                methods(&apis.old, old, &helpers),
                methods(&apis.new, new, &helpers),
            );
            // A method that is gone altogether went with its field, or with its field's type.
            for (old, new) in old
                .iter()
                .filter_map(|(docs, names)| Some((names, new.get(docs)?)))
            {
                let renames = old.difference(new).zip(new.difference(old));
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

fn methods(api: &Api, id: TypeId, helpers: &BTreeSet<Helper>) -> Methods {
    let context = Context {
        model: &alone(api, id),
        product: Product::Crate,
        helpers,
        non_exhaustive: true,
        print: Block::Code,
    };
    let mut methods = Methods::new();
    context.run(Job::Module(0), &mut |source| {
        let files = source.blocks.into_iter().filter_map(|block| match block {
            Block::Code(tokens) => syn::parse2::<syn::File>(tokens).ok(),
            Block::Verbatim(text) => syn::parse_file(&text).ok(),
            Block::Invalid(_) => None,
        });
        for function in files.flat_map(|file| file.items).flat_map(functions) {
            let names = methods.entry(docs(&function)).or_default();
            names.insert(function.sig.ident.to_string());
        }
    });
    methods
}

/// A model of one struct, which is quick to emit. Of the types that it holds, its helpers only ask
/// whether they are structs.
fn alone(api: &Api, id: TypeId) -> Model {
    let mut body = api.body(id).clone();
    body.redirect(|child| TypeId {
        module: 0,
        index: if api.body(child).as_struct().is_some() {
            1
        } else {
            2
        },
    });
    let bodies = [
        ("Subject", body),
        ("AnyStruct", Body::Struct(Struct::default())),
        ("Other", Body::Replaced("()".to_owned())),
    ];
    let types = bodies.map(|(name, body)| TypeDef {
        name: name.to_owned(),
        body,
        ..api.model[id].clone()
    });
    let home = &api.model.modules[id.module];
    let module = Module {
        group: home.group.clone(),
        version: home.version.clone(),
        subject: home.subject.clone(),
        role: Role::Component,
        path: home.path.clone(),
        gate: Gate::Always,
        types: types.into(),
    };
    Model {
        modules: vec![module],
        ..Model::default()
    }
}

fn functions(item: Item) -> impl Iterator<Item = ImplItemFn> {
    let items = match item {
        Item::Impl(block) => block.items,
        _ => Vec::new(),
    };
    items.into_iter().filter_map(|item| match item {
        ImplItem::Fn(function) => Some(function),
        _ => None,
    })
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
