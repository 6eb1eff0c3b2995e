//! Finds the schema that a type was made from.

use super::other_versions::OtherVersions;
use crate::read::catalog::Catalog;
use crate::read::schema::{PathSegment, Schema, SchemaPath};

pub(super) struct Schemas<'a> {
    pub catalog: &'a Catalog,
    /// The schema of each module's own type.
    pub roots: Vec<&'a Schema>,
    /// One entry for each module.
    pub other_versions: Vec<OtherVersions<'a>>,
}

impl<'a> Schemas<'a> {
    /// The result may be a reference.
    pub fn at(&self, module: usize, path: &SchemaPath) -> Option<&'a Schema> {
        path.0.iter().try_fold(self.roots[module], |schema, step| {
            let schema = self.resolve(schema);
            match step {
                PathSegment::Property(name) => Some(&schema.property(name)?.schema),
                PathSegment::Items | PathSegment::Values => schema.element(),
            }
        })
    }

    pub fn resolve(&self, schema: &'a Schema) -> &'a Schema {
        self.catalog.resolved(schema)
    }
}
