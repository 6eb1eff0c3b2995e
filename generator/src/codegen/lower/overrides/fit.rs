//! Warns where a type of k8s-openapi does not keep what the schema that it replaces allows.

use std::collections::BTreeMap;

use super::replace::Replaced;
use crate::codegen::built_in::{Build, Misfit, Unknown, WireType, misfits};
use crate::codegen::lower::schemas::Schemas;
use crate::diagnostic::{Diagnostic, Report};
use crate::options::Options;
use crate::read::schema::Schema;

const MAX_TYPES_NAMED: usize = 3;
const MAX_MISFITS_NAMED: usize = 30;

/// Each misfit, with the builds that have it.
type Misfits = BTreeMap<Misfit, Vec<Build>>;

pub(crate) fn check_fit(
    replaced: &[Replaced<'_>],
    schemas: &Schemas<'_>,
    options: &Options,
    report: &mut Report,
) {
    for Replaced { entry, sites } in replaced {
        let wire_type = match syn::parse_str(&entry.value).map(|ty| WireType::of(&ty)) {
            Ok(Ok(wire_type)) => wire_type,
            Ok(Err(Unknown::Misspelt { nearest })) => {
                let message = format!("`{}` names no known type of k8s-openapi", entry.value);
                let hint = format!("the nearest is `k8s_openapi::{nearest}`");
                report.push(entry.blame(Diagnostic::warning(message).with_hint(hint)));
                continue;
            }
            Ok(Err(Unknown::Foreign)) | Err(_) => continue,
        };
        let builds = Build::all_of(options.k8s_openapi);
        let mut groups: BTreeMap<Misfits, Vec<&str>> = BTreeMap::new();
        for site in sites {
            if let Some(schema) = schemas.at(site.owner.module, &site.path) {
                let found = in_any_build(schemas, schema, &wire_type, &builds);
                groups.entry(found).or_default().push(&site.name);
            }
        }
        groups.remove(&Misfits::new());
        for (found, names) in groups {
            report.push(entry.blame(warning(&entry.value, names, &found, &builds)));
        }
    }
}

fn in_any_build<'a>(
    schemas: &Schemas<'a>,
    schema: &'a Schema,
    wire_type: &WireType,
    builds: &[Build],
) -> Misfits {
    let mut found = Misfits::new();
    for &build in builds {
        let all = misfits(schema, wire_type, build, &|schema| schemas.resolve(schema));
        for misfit in all.into_iter().filter(Misfit::is_in_reading) {
            found.entry(misfit).or_default().push(build);
        }
    }
    found
}

fn warning(path: &str, mut names: Vec<&str>, found: &Misfits, all: &[Build]) -> Diagnostic {
    names.sort_unstable();
    names.dedup();
    let names = abridged(
        names.iter().map(|name| format!("`{name}`")),
        MAX_TYPES_NAMED,
    );
    let describe = |(misfit, builds): (&Misfit, &Vec<Build>)| {
        if builds == all {
            return misfit.to_string();
        }
        let features = Vec::from_iter(
            builds
                .iter()
                .map(|build| format!("`{}`", build.kubernetes.feature())),
        );
        format!("{misfit} with the feature {}", features.join(" or "))
    };
    let faults = abridged(found.iter().map(describe), MAX_MISFITS_NAMED);
    let hint = match found.values().any(|builds| builds == all) {
        true => {
            "remove the entry or narrow its glob; the generated type keeps all that the schema allows"
        }
        false => {
            "choose a feature of k8s-openapi that is not named here, or keep the generated type"
        }
    };
    Diagnostic::warning(format!("`{path}` does not fit {names}: it {faults}")).with_hint(hint)
}

fn abridged(items: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let more = items.len().saturating_sub(most);
    let rest = (more > 0).then(|| format!("and {more} more"));
    Vec::from_iter(items.take(most).chain(rest)).join(", ")
}
