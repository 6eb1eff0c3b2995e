//! Shares one table's overrides among several catalogs, where a glob need match in only one.

use std::collections::BTreeSet;

use crate::codegen;
use crate::codegen::lower::names_field;
use crate::codegen::model::{Choices, Field, Model, Presence, TypeDef};
use crate::diagnostic::{Diagnostic, Report};
use crate::options::{Layout, Options, Overrides, Product};
use crate::read::catalog::Catalog;
use crate::read::glob::Glob;

/// The options without the overrides that match nothing in `catalog`. Adds the other globs to `matched`.
pub(super) fn narrowed(
    options: &Options,
    catalog: &Catalog,
    choices: &Choices,
    matched: &mut BTreeSet<String>,
) -> Options {
    let mut options = options.clone();
    let all = unmatched(&options, &BTreeSet::new());
    if all.is_empty() {
        return options;
    }
    let model = codegen::lower::before_overrides(catalog, &options, choices);
    let mut matches = |model: &Model, glob: &String| {
        let is_matched = matches_in(model, glob);
        matched.extend(is_matched.then(|| glob.clone()));
        is_matched
    };
    options.unions.retain(|glob, entry| {
        entry
            .value
            .retain(|field| matches(&model, &format!("{glob}.{field}")));
        matches(&model, glob)
    });
    options.replacements.retain(|glob, _| matches(&model, glob));
    options.derives.retain(|glob, _| matches(&model, glob));
    let model = match options.renames.keys().any(|key| key.contains('.')) {
        true => before_renames(catalog, &options, choices),
        false => model,
    };
    options.renames.retain(|glob, _| matches(&model, glob));
    options
}

/// A struct that `replace` or `built-in-types` has taken away has no field to rename.
fn before_renames(catalog: &Catalog, options: &Options, choices: &Choices) -> Model {
    let mut options = options.clone().layout(Layout::Nested).helpers([]);
    options.renames.clear();
    codegen::model(
        catalog,
        &options,
        choices,
        Product::Module,
        &mut Report::default(),
    )
}

/// `key` is a glob over types, and after a dot one over their fields.
fn matches_in(model: &Model, key: &str) -> bool {
    let (types, field) = key
        .split_once('.')
        .map_or((key, None), |(a, b)| (a, Some(b)));
    let types = Glob::new(types);
    let field = field.map(|glob| Glob::new(glob.trim_end_matches(['[', ']', '{', '}'])));
    let has_field = |definition: &TypeDef, glob: &Glob| {
        // No override reaches a resource's `metadata`.
        let is_named =
            |field: &Field| field.presence != Presence::Implied && names_field(glob, field);
        (definition.body.as_struct()).is_some_and(|object| object.fields.iter().any(is_named))
    };
    let all = model.modules.iter().flat_map(|module| &module.types);
    let mut named = all.filter(|definition| types.matches(definition.name.as_str()));
    named.any(|definition| {
        field
            .as_ref()
            .is_none_or(|glob| has_field(definition, glob))
    })
}

/// An error for each override whose glob is not among `matched`.
pub(super) fn unmatched(options: &Options, matched: &BTreeSet<String>) -> Vec<Diagnostic> {
    fn of<T>(key: &str, all: &Overrides<T>, matched: &BTreeSet<String>) -> Vec<Diagnostic> {
        let unmatched = all.iter().filter(|(glob, _)| !matched.contains(*glob));
        let error = |glob: &str| {
            let sought = if glob.contains('.') { "field" } else { "type" };
            Diagnostic::error(format!("`{key}` names `{glob}`, which matches no {sought}"))
        };
        unmatched
            .map(|(glob, entry)| entry.blame(error(glob)))
            .collect()
    }
    let fields = options
        .unions
        .iter()
        .filter(|(glob, _)| matched.contains(*glob));
    let fields = fields.flat_map(|(glob, entry)| {
        let keys = entry
            .value
            .fields()
            .map(move |field| format!("{glob}.{field}"));
        let error =
            |key| Diagnostic::error(format!("`unions` names `{key}`, which matches no field"));
        keys.filter(|key| !matched.contains(key))
            .map(move |key| entry.blame(error(key)))
    });
    [
        of("unions", &options.unions, matched),
        fields.collect(),
        of("rename", &options.renames, matched),
        of("replace", &options.replacements, matched),
        of("derives", &options.derives, matched),
    ]
    .concat()
}
