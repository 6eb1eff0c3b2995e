//! Named lists and maps of an OpenAPI document, whose elements have no name of their own.
//!
//! Each field that refers to one gets its own types for the elements, named by its path. Where such
//! collections refer to each other, the copies would multiply, so each then gets one element type for all fields.

use std::collections::HashMap;

use super::own_type::has_own_type;
use crate::codegen::model::{Type, TypeId};
use crate::read::catalog::Catalog;
use crate::read::limits;
use crate::read::schema::{Form, Schema};

/// The copies may have this many times the catalog's nodes, plus the constant below.
const GROWTH: usize = 8;
const SPARE_NODES: usize = 5000;

/// Whether a copy for each field would be out of all proportion to the input.
pub(super) fn would_grow_too_much(catalog: &Catalog) -> bool {
    let (roots, unnamed): (HashMap<_, _>, HashMap<_, _>) = catalog
        .named_schemas()
        .partition(|(_, schema)| has_own_type(schema));
    let all = roots.values().chain(unnamed.values());
    let mut copies = Copies {
        left: GROWTH
            * all
                .flat_map(|schema| schema.nodes())
                .map(size)
                .sum::<usize>()
            + SPARE_NODES,
        unnamed,
        open: Vec::new(),
    };
    !roots.values().all(|root| copies.fit(root, 0))
}

/// The number of nodes. A long description or enum counts as many.
fn size(node: &Schema) -> usize {
    let text = node.description().map_or(0, |text| text.len());
    1 + node.keywords.members.len() + text / 1024
}

struct Copies<'a> {
    unnamed: HashMap<&'a str, &'a Schema>,
    open: Vec<&'a str>,
    left: usize,
}

impl<'a> Copies<'a> {
    fn fit(&mut self, schema: &'a Schema, level: usize) -> bool {
        let Some(left) = self.left.checked_sub(size(schema)) else {
            return false;
        };
        self.left = left;
        let Form::Reference(key) = &schema.form else {
            return schema.children().all(|child| self.fit(child, level + 1));
        };
        let is_followed = level < limits::MAX_SCHEMA_DEPTH && !self.open.contains(&&**key);
        let Some(&target) = self.unnamed.get(&**key).filter(|_| is_followed) else {
            return true;
        };
        self.open.push(key);
        let fits = self.fit(target, level + 1);
        self.open.pop();
        fits
    }
}

/// The collection itself, then its elements, then theirs.
pub(super) fn layers(collection: &Schema) -> impl Iterator<Item = &Schema> {
    std::iter::successors(Some(collection), |layer| {
        layer.element().filter(|_| !has_own_type(layer))
    })
}

/// The type of a collection whose innermost elements are of the type `id`.
pub(super) fn of(collection: &Schema, id: TypeId) -> Type {
    let Some(element) = layers(collection).nth(1) else {
        return Type::Named(id);
    };
    let mut inner = Box::new(of(element, id));
    if element.nullable {
        inner = Box::new(Type::OrNull(inner));
    }
    match collection.form {
        Form::Array(_) => Type::List(inner),
        _ => Type::Map(inner),
    }
}
