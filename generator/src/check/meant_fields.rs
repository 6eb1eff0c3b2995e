//! Finds the declared field for which an unknown one was meant.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::lines;
use crate::diagnostic::Dictionary;
use crate::read::catalog::Catalog;
use crate::read::schema::Schema;

pub(super) struct MeantFields<'a> {
    catalog: &'a Catalog,
    /// By the address of an object's schema.
    dictionaries: Mutex<HashMap<usize, Arc<Dictionary<'a>>>>,
}

impl<'a> MeantFields<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        Self {
            catalog,
            dictionaries: Mutex::default(),
        }
    }

    /// `pointer` leads to the unknown field.
    pub fn at(&self, root: &'a Schema, pointer: &str) -> Option<&'a str> {
        let mut steps = Vec::from_iter(lines::steps(pointer));
        let unknown = steps.pop()?;
        let parent = steps.iter().try_fold(root, |schema, step| {
            let schema = self.catalog.resolved(schema);
            let property = schema.property(step).map(|property| &property.schema);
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
