//! The versions of kinds that a file defines, found without reading their schemas.

use crate::diagnostic::{Error, Report};
use crate::read::catalog::{Catalog, Definition, Kind, Version, definitions, omissions};
use crate::read::input::Input;
use crate::read::json::Json;
use crate::read::syntax;

/// One version of a kind, as a source's filters see it.
#[derive(Clone, Debug)]
pub(crate) struct KindVersion {
    pub group: String,
    pub kind: String,
    pub version: String,
    pub is_served: bool,
}

impl KindVersion {
    pub fn of(kind: &Kind, version: &Version) -> Self {
        Self {
            group: kind.group.clone(),
            kind: kind.name.clone(),
            version: version.name.clone(),
            is_served: version.is_served,
        }
    }

    pub(super) fn all_in(catalog: &Catalog) -> Vec<Self> {
        let kinds = catalog.kinds.iter();
        let all = kinds.flat_map(|kind| {
            kind.versions
                .iter()
                .map(move |version| Self::of(kind, version))
        });
        all.collect()
    }
}

/// A mistake in a CRD's schema is no error here, so that it stops only the crate of its group.
pub(super) fn of(input: &Input) -> Result<Vec<KindVersion>, Error> {
    if let Some(listed) = of_crds(input) {
        return Ok(listed);
    }
    let mut report = Report::default();
    let catalog = Catalog::read(std::slice::from_ref(input), &mut report);
    report.finish()?;
    Ok(KindVersion::all_in(&catalog))
}

/// Returns `None` unless the file has only well-formed `v1` CRDs, which need no full reading.
fn of_crds(input: &Input) -> Option<Vec<KindVersion>> {
    let (documents, mut listed) = (syntax::load(&input.file).ok()?, Vec::new());
    for definition in documents
        .iter()
        .flat_map(|document| definitions(&document.json))
    {
        let Definition::Crd(crd) = definition else {
            return None;
        };
        let spec = crd.get("spec")?;
        let version = |entry: &Json| {
            Some(KindVersion {
                group: spec.text("group")?.to_owned(),
                kind: spec.get("names")?.text("kind")?.to_owned(),
                version: entry.text("name")?.to_owned(),
                is_served: entry.flag("served") != Some(false),
            })
        };
        let entries = Some(spec.list("versions")).filter(|all| !all.is_empty())?;
        listed.extend(entries.iter().map(version).collect::<Option<Vec<_>>>()?);
    }
    omissions(input, &documents).is_empty().then_some(listed)
}
