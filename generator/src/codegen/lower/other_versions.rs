//! Finds the required fields that an object written at another version may lack.
//!
//! With no conversion webhook, the server hands out every stored object at every version, and checks nothing on reading.

use crate::read::catalog::{Kind, Version};
use crate::read::schema::{PathSegment, SchemaPath};

/// The versions through which objects reach one version unconverted.
#[derive(Clone, Default)]
pub(super) struct OtherVersions<'a>(Vec<&'a Version>);

impl<'a> OtherVersions<'a> {
    pub fn of(kind: &'a Kind, own: &Version) -> Self {
        if kind.is_converted_by_server() || !own.is_served {
            return Self::default();
        }
        let entries = (kind.crd.iter()).flat_map(|crd| {
            crd.get("spec")
                .map_or(&[][..], |spec| spec.list("versions"))
        });
        let versions = kind.versions.iter().zip(entries);
        let used = versions
            .filter(|(version, entry)| version.is_served || entry.flag("storage") == Some(true));
        Self(
            used.map(|(version, _)| version)
                .filter(|version| version.name != own.name)
                .collect(),
        )
    }

    /// Whether one of them lets the object at `parent` be stored without its field `wire`.
    pub fn may_lack(&self, parent: &SchemaPath, wire: &str) -> bool {
        self.0.iter().any(|version| {
            let mut schema = &version.schema;
            for step in &parent.0 {
                let next = match step {
                    PathSegment::Property(name) => {
                        schema.property(name).map(|property| &property.schema)
                    }
                    PathSegment::Items | PathSegment::Values => None,
                };
                match next.or(schema.element()) {
                    Some(next) => schema = next,
                    // The server prunes the parent itself, unless it keeps whatever it is given.
                    None => return schema.preserves_unknown || version.prunes_nothing,
                }
            }
            let property = schema.property(wire);
            !property
                .is_some_and(|property| property.is_required || property.schema.default().is_some())
        })
    }
}
