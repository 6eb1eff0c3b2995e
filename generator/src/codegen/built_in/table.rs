//! The table of k8s-openapi's types, which `cargo xtask built-in-types` derives.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::{Fingerprint, WireType};
use crate::codegen::model::{BuiltIn, Presence};
use crate::options::{K8sOpenapi, Kubernetes};

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    Table::parse(include_str!("table.tsv")).expect("a unit test reads the whole table")
});

/// A release of k8s-openapi, with the version of Kubernetes that a program chooses by a feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Build {
    release: &'static str,
    pub kubernetes: Kubernetes,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Field {
    pub wire: &'static str,
    /// The Rust name.
    pub name: &'static str,
    pub presence: Presence,
    pub wire_type: WireType,
    pub(super) docs: Vec<Fingerprint>,
    /// The builds that have the field. None if every build that has the struct does.
    builds: Option<Vec<Build>>,
}

struct Table {
    builds: Vec<Build>,
    /// A type whose wire type differs between builds has several rows.
    types: BTreeMap<BuiltIn, Vec<Row>>,
}

struct Row {
    wire_type: WireType,
    docs: Vec<Fingerprint>,
    builds: Vec<Build>,
}

/// Every type that any build has.
pub(crate) fn all_types() -> impl Iterator<Item = BuiltIn> {
    TABLE.types.keys().copied()
}

impl Build {
    /// The builds of a release, oldest first. Those of the newest known release stand for a later one's.
    pub fn all_of(release: K8sOpenapi) -> Vec<Self> {
        let release = release.nearest_known().to_string();
        let builds = TABLE.builds.iter().copied();
        builds.filter(|build| build.release == release).collect()
    }

    pub fn wire_type_of(self, ty: BuiltIn) -> Option<&'static WireType> {
        Some(&self.row(ty)?.wire_type)
    }

    /// None for a type that is no struct, or that this build lacks.
    pub fn fields_of(self, ty: BuiltIn) -> impl Iterator<Item = &'static Field> + Clone {
        self.among(self.wire_type_of(ty).map_or(&[], WireType::fields))
    }

    pub fn field_of(self, ty: BuiltIn, wire: &str) -> Option<&'static Field> {
        self.fields_of(ty).find(|field| field.wire == wire)
    }

    /// Times have no `Default`, nor have the structs that require a time.
    pub fn has_default(self, ty: BuiltIn) -> bool {
        let is_required = |field: &Field| field.presence == Presence::Required;
        self.wire_type_of(ty) != Some(&WireType::Time) && !self.fields_of(ty).any(is_required)
    }

    pub(super) fn docs_of(self, ty: BuiltIn) -> &'static [Fingerprint] {
        self.row(ty).map_or(&[], |row| &row.docs)
    }

    /// The fields that this build has.
    pub(super) fn among(self, fields: &[Field]) -> impl Iterator<Item = &Field> + Clone {
        let is_here = move |builds: &Vec<Self>| builds.contains(&self);
        (fields.iter()).filter(move |field| field.builds.as_ref().is_none_or(is_here))
    }

    fn row(self, ty: BuiltIn) -> Option<&'static Row> {
        let rows = TABLE.types.get(&ty)?;
        rows.iter().find(|row| row.builds.contains(&self))
    }

    fn parse_all(text: &'static str) -> Option<Vec<Self>> {
        let mut builds = Vec::new();
        for group in text.split(' ') {
            let (release, minors) = group.split_once(':')?;
            for minor in minors.split(',') {
                let kubernetes = Kubernetes::with_minor(minor)?;
                builds.push(Self {
                    release,
                    kubernetes,
                });
            }
        }
        Some(builds)
    }
}

impl Table {
    fn parse(text: &'static str) -> Option<Self> {
        let mut rows = text.lines().filter(|row| !row.starts_with('#'));
        let builds = Build::parse_all(rows.next()?)?;
        let mut types: BTreeMap<_, Vec<Row>> = BTreeMap::new();
        let mut current = None;
        for row in rows {
            let only = |rest: &[&'static str]| rest.first().and_then(|all| Build::parse_all(all));
            let docs_in = |all: &str| all.split(',').filter_map(Fingerprint::parse).collect();
            match Vec::from_iter(row.split('\t'))[..] {
                ["", wire, name, presence, wire_type, docs, ref rest @ ..] => {
                    let (WireType::Struct(fields) | WireType::Resource(fields)) =
                        &mut types.get_mut(&current?)?.last_mut()?.wire_type
                    else {
                        return None;
                    };
                    let presence = match presence {
                        "required" => Presence::Required,
                        "implied" => Presence::Implied,
                        "optional" => Presence::Optional,
                        _ => return None,
                    };
                    fields.push(Field {
                        wire,
                        name,
                        presence,
                        wire_type: WireType::parse(wire_type),
                        docs: docs_in(docs),
                        builds: only(rest),
                    });
                }
                [path, wire_type, docs, ref rest @ ..] => {
                    types.entry(BuiltIn(path)).or_default().push(Row {
                        wire_type: WireType::parse(wire_type),
                        docs: docs_in(docs),
                        builds: only(rest).unwrap_or_else(|| builds.clone()),
                    });
                    current = Some(BuiltIn(path));
                }
                _ => return None,
            }
        }
        Some(Self { builds, types })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_has_each_known_release_with_the_versions_that_it_offers() {
        for release in K8sOpenapi::KNOWN {
            let builds = Build::all_of(release).into_iter();
            let versions = Vec::from_iter(builds.map(|build| build.kubernetes));
            assert_eq!(versions, release.offered());
            assert!(versions.contains(&Kubernetes::DEFAULT), "{release:?}");
        }
    }

    /// Generated code names only the first and the last version that has a type.
    #[test]
    fn no_type_leaves_a_release_and_returns() {
        for release in K8sOpenapi::KNOWN {
            for ty in all_types() {
                let builds = Build::all_of(release).into_iter();
                let mut has_it =
                    Vec::from_iter(builds.map(|build| build.wire_type_of(ty).is_some()));
                has_it.dedup();
                assert!(
                    has_it.iter().filter(|is| **is).count() <= 1,
                    "{ty} in {release:?}"
                );
            }
        }
    }

    #[test]
    fn every_type_that_a_field_names_is_in_the_same_builds() {
        for &build in &TABLE.builds {
            for ty in all_types() {
                for named in build
                    .fields_of(ty)
                    .filter_map(|field| field.wire_type.named())
                {
                    assert!(build.wire_type_of(named).is_some(), "{ty} in {build:?}");
                }
            }
        }
    }
}
