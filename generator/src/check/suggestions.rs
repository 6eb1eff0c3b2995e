//! Suggests a declared field for an unknown one.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::lines;
use crate::diagnostic::Dictionary;
use crate::read::catalog::Catalog;
use crate::read::schema::Schema;

pub(super) struct FieldSuggestions<'a> {
    catalog: &'a Catalog,
    /// The field names of each object's schema, by the schema's address.
    dictionaries: Mutex<HashMap<usize, Arc<Dictionary<'a>>>>,
}

impl<'a> FieldSuggestions<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        Self {
            catalog,
            dictionaries: Mutex::default(),
        }
    }

    /// `pointer` leads to the unknown field.
    pub fn at(&self, root: &'a Schema, pointer: &str) -> Option<&'a str> {
        let mut segments = Vec::from_iter(lines::segments(pointer));
        let unknown = segments.pop()?;
        let parent = segments.iter().try_fold(root, |schema, segment| {
            let schema = self.catalog.resolved(schema);
            let property = schema.property(segment).map(|property| &property.schema);
            property.or(schema.element())
        })?;
        let parent = self.catalog.resolved(parent);
        let declared = parent.properties().iter().map(|property| &*property.name);
        let dictionary = (self.dictionaries.lock().ok()?)
            .entry(std::ptr::from_ref(parent).addr())
            .or_insert_with(|| Dictionary::new(declared).into())
            .clone();
        dictionary.correct(&unknown)
    }
}
