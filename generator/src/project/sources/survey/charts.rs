//! Finds the values with which a chart gives its CRDs.

use super::candidate::{Candidate, Contents, Form};
use super::checkout::Checkout;
use super::standing::is_about_crds;
use crate::project::sources::entry::SourceEntry;
use crate::project::sources::recipe::Values;
use crate::project::sources::render::{self, Files, child};
use crate::project::sources::retry::Failure;
use crate::read::json::Json;

/// Each takes a run of helm.
const MAX_SWITCHES: usize = 16;

/// Turns on each switch that is named after CRDs, and keeps those that add a kind.
pub(super) fn candidate(checkout: &Checkout<'_>, folder: &str) -> Result<Candidate, Failure> {
    let mut candidate = Candidate::new(checkout, folder, Form::Chart, Contents::default());
    let defaults = checkout.tree.file(&child(folder, "values.yaml"))?;
    let defaults = defaults.and_then(|bytes| render::first_document(&bytes));
    let mut switches = Vec::new();
    if let Some(defaults) = &defaults {
        find_switches(defaults, &[], &mut switches);
    }
    // `crds.enabled` has often taken the place of `installCRDs`, and a chart may refuse both at once.
    switches.sort_by_key(|keys| keys.len() == 1);

    let (mut values, mut first_failure) = (toml::Table::new(), None);
    let trials = [None]
        .into_iter()
        .chain(switches.iter().take(MAX_SWITCHES).map(Some));
    for switch in trials {
        let mut tried = values.clone();
        switch.inspect(|keys| turn_on(&mut tried, keys));
        let keys = SourceEntry {
            values: (!tried.is_empty()).then(|| Values::Given(tried.clone())),
            ..candidate.keys.clone()
        };
        match render(checkout, keys) {
            Ok((keys, contents)) if contents.versions.len() > candidate.contents.versions.len() => {
                (candidate.keys, candidate.contents, values) = (keys, contents, tried);
            }
            Ok(_) => {}
            Err(failure @ Failure::NoTool(_)) => return Err(failure),
            Err(failure) => first_failure = first_failure.or(Some(failure)),
        }
    }
    match first_failure {
        Some(failure) if candidate.contents.versions.is_empty() => Err(failure),
        _ => Ok(candidate),
    }
}

/// A dependency that the repository lacks is another project's, and so are its CRDs.
fn render(
    checkout: &Checkout<'_>,
    mut keys: SourceEntry,
) -> Result<(SourceEntry, Contents), Failure> {
    let inputs = checkout.read(&keys).or_else(|_| {
        keys.skip_dependencies = true;
        checkout.read(&keys)
    })?;
    Ok((keys, Contents::of(&inputs)?))
}

/// Adds the keys that lead to each `false` with a name such as `crds.enabled`.
fn find_switches<'a>(values: &'a Json, above: &[&'a str], found: &mut Vec<Vec<&'a str>>) {
    for (key, value) in values.entries() {
        let keys = [above, &[&**key]].concat();
        if values.flag(key) == Some(false) && keys.iter().any(|key| is_about_crds(key)) {
            found.push(keys);
        } else {
            find_switches(value, &keys, found);
        }
    }
}

fn turn_on(values: &mut toml::Table, keys: &[&str]) {
    match keys {
        [] => {}
        [key] => drop(values.insert((*key).to_owned(), true.into())),
        [key, rest @ ..] => {
            let inner = values.entry(*key).or_insert(toml::Table::new().into());
            if let Some(inner) = inner.as_table_mut() {
                turn_on(inner, rest);
            }
        }
    }
}
