//! Writes out the `$ref`s of OpenAPI schemas, for what works on structural schemas alone.
//!
//! Schemas that refer to each other grow without bound when written out, so references are
//! followed only to some depth. Below that, only a value's type is stated.

use std::collections::HashMap;

use super::{Catalog, is_quantity};
use crate::read::json::Json;
use crate::read::limits;
use crate::read::schema::rewrite::{self, inlined};
use crate::read::schema::{PathSegment, Schema, reference};

/// How many times the size of all named schemas one batch may have, written out.
const MAX_GROWTH: usize = 32;

/// The bytes that it may have besides, so that a small document is never cut short.
const SPARE_BYTES: usize = 256 << 10;

/// A value has at most `NESTING` levels, but each reference on the way counts too.
const MAX_LEVELS_ALONG_A_VALUE: usize = 3 * limits::MAX_NESTING;

pub(crate) struct Inliner<'a> {
    named: HashMap<&'a str, &'a Json>,
    costs: HashMap<&'a str, Cost<'a>>,
    /// The bytes that one batch may have.
    budget: usize,
}

pub(crate) struct Inlined {
    pub json: Json,
    /// The number of references that are followed in a row, if there was no room for all.
    pub shortened_to: Option<usize>,
}

/// What one copy of a schema adds.
struct Cost<'a> {
    bytes: usize,
    /// The keys that it refers to, once for each use.
    references: Vec<&'a str>,
}

/// How far below a node references are followed.
#[derive(Clone)]
enum FollowLimit<'v> {
    /// This many in a row, and none into a schema that is being written.
    References(usize),
    /// As far as these values go.
    Values(Vec<&'v Json>),
}

impl<'a> Inliner<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        let named = catalog.named_schemas();
        Self::of(named.map(|(key, schema)| (key, &schema.json)).collect())
    }

    fn of(named: HashMap<&'a str, &'a Json>) -> Self {
        let mut inliner = Self {
            named,
            costs: HashMap::new(),
            budget: SPARE_BYTES,
        };
        let named = inliner.named.iter();
        inliner.costs = named
            .map(|(key, json)| (*key, inliner.cost(json)))
            .collect();
        inliner.budget += MAX_GROWTH * inliner.costs.values().map(|cost| cost.bytes).sum::<usize>();
        inliner
    }

    /// Each schema, written out until it recurs. If there is no room for that, the largest are shortened.
    pub fn batch(&self, roots: &[&Schema]) -> Vec<Inlined> {
        let costs = Vec::from_iter(roots.iter().map(|root| self.cost(&root.json)));
        let share = self.share(&costs);
        let inline = |(root, cost): (&&Schema, &Cost<'a>)| {
            let fits = |depth: &usize| self.size(cost, *depth, share).is_some();
            let shortened_to = (!cost.references.is_empty() && !fits(&limits::MAX_SCHEMA_DEPTH))
                .then(|| (1..limits::MAX_SCHEMA_DEPTH).take_while(fits).count());
            let limit = FollowLimit::References(shortened_to.unwrap_or(limits::MAX_SCHEMA_DEPTH));
            let json = Writer::new(self, Purpose::Embed).node(&root.json, limit, 0);
            Inlined { json, shortened_to }
        };
        roots.iter().zip(&costs).map(inline).collect()
    }

    /// The schema with nothing left out, unless it recurs or there is no room.
    pub fn whole(&self, root: &Schema) -> Option<Json> {
        self.size(
            &self.cost(&root.json),
            limits::MAX_SCHEMA_DEPTH,
            self.budget,
        )?;
        let mut writer = Writer::new(self, Purpose::Check);
        let json = writer.node(
            &root.json,
            FollowLimit::References(limits::MAX_SCHEMA_DEPTH),
            0,
        );
        writer.is_whole.then_some(json)
    }

    /// As much of the schema as it takes to judge this value.
    pub fn along(&self, root: &Schema, value: &Json) -> Json {
        Writer::new(self, Purpose::Check).node(&root.json, FollowLimit::Values(vec![value]), 0)
    }

    fn target(&self, name: &str) -> Option<(&'a str, &'a Json)> {
        let (key, json) = reference::resolve(name, |key| self.named.get_key_value(key))?;
        Some((key, json))
    }

    fn cost(&self, root: &Json) -> Cost<'a> {
        let (mut references, mut open) = (Vec::new(), vec![root]);
        while let Some(node) = open.pop() {
            match reference::name_in(node) {
                Some(name) => references.extend(self.target(name).map(|(key, _)| key)),
                None => open.extend(rewrite::children(node).chain(rewrite::all_branches(node))),
            }
        }
        let weight = root.weight();
        Cost {
            bytes: weight.bytes + weight.values,
            references,
        }
    }

    /// The most bytes that one root may have, so that all of them fit in the budget.
    fn share(&self, roots: &[Cost<'a>]) -> usize {
        let mut share = 1;
        while share < self.budget {
            let larger = 2 * share;
            let size = |root| self.size(root, limits::MAX_SCHEMA_DEPTH, larger);
            let sizes = Vec::from_iter(roots.iter().map(size));
            if sizes
                .iter()
                .map(|size| size.unwrap_or(larger))
                .sum::<usize>()
                > self.budget
            {
                break;
            }
            share = larger;
            if !sizes.contains(&None) {
                break;
            }
        }
        share
    }

    /// The size with `depth` references followed in a row. Counting stops at `max`, and then gives `None`.
    fn size(&self, root: &Cost<'a>, depth: usize, max: usize) -> Option<usize> {
        let left = self.remaining_after(root, depth, &mut Vec::new(), max)?;
        Some(max - left)
    }

    fn remaining_after(
        &self,
        cost: &Cost<'a>,
        depth: usize,
        open: &mut Vec<&'a str>,
        bytes: usize,
    ) -> Option<usize> {
        let mut left = bytes.checked_sub(cost.bytes)?;
        for key in &cost.references {
            if open.len() < depth && !open.contains(key) {
                open.push(key);
                left = self.remaining_after(&self.costs[key], depth, open, left)?;
                open.pop();
            }
        }
        Some(left)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// In a crate, where the schema may become part of a CRD.
    Embed,
    /// For the `validate` command, which checks quantities itself.
    Check,
}

struct Writer<'a> {
    inliner: &'a Inliner<'a>,
    purpose: Purpose,
    /// The keys of the schemas that are being written.
    open: Vec<&'a str>,
    is_whole: bool,
}

impl<'a> Writer<'a> {
    fn new(inliner: &'a Inliner<'a>, purpose: Purpose) -> Self {
        Self {
            inliner,
            purpose,
            open: Vec::new(),
            is_whole: true,
        }
    }

    fn node(&mut self, node: &Json, limit: FollowLimit<'_>, level: usize) -> Json {
        let Some(name) = reference::name_in(node) else {
            return self.plain_node(node, &limit, level);
        };
        let Some((key, target)) = self.inliner.target(name) else {
            return inlined::in_place_of(node, &rewrite::open_object());
        };
        let onward = match limit {
            FollowLimit::Values(_) if level > MAX_LEVELS_ALONG_A_VALUE => None,
            FollowLimit::References(_) if level > limits::MAX_SCHEMA_DEPTH => None,
            FollowLimit::References(_) if self.open.contains(&key) => None,
            FollowLimit::References(left) => left.checked_sub(1).map(FollowLimit::References),
            values => Some(values),
        };
        let Some(limit) = onward else {
            self.is_whole = false;
            return inlined::in_place_of(node, &inlined::outline(target));
        };
        self.open.push(key);
        let mut target = self.node(target, limit, level + 1);
        self.open.pop();
        if self.purpose == Purpose::Embed && is_quantity(key) {
            target = inlined::as_quantity(&target);
        }
        inlined::in_place_of(node, &target)
    }

    fn plain_node(&mut self, node: &Json, limit: &FollowLimit<'_>, level: usize) -> Json {
        let child = |step, child: &Json| self.node(child, limit.below(&step), level + 1);
        let mut node = rewrite::map_children(node, child);
        let refers = inlined::has_reference_in_a_branch(&node);
        if refers && self.purpose == Purpose::Embed {
            node = inlined::without_referring_junctors(&node);
        } else if refers {
            // Every branch would follow the same values, so their copies could multiply.
            let limit = match limit {
                FollowLimit::Values(_) => FollowLimit::References(1),
                references => references.clone(),
            };
            node =
                rewrite::map_branches(&node, |branch| self.node(branch, limit.clone(), level + 1));
        }
        inlined::structural(node, refers)
    }
}

impl FollowLimit<'_> {
    fn below(&self, step: &PathSegment) -> Self {
        let Self::Values(values) = self else {
            return self.clone();
        };
        let mut inner = Vec::new();
        for value in values {
            match step {
                PathSegment::Property(name) => inner.extend(value.entry(name)),
                PathSegment::Items => inner.extend(value.items()),
                PathSegment::Values => inner.extend(value.entries().iter().map(|(_, value)| value)),
            }
        }
        if inner.is_empty() {
            // The schema of an absent field may still give it a default.
            return Self::References(1);
        }
        Self::Values(inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Objects that each have a field for every one of them.
    fn clique(size: usize) -> Json {
        let fields: String = (0..size)
            .map(|n| format!("f{n}: {{$ref: s{n}}}, "))
            .collect();
        let schema = |n| format!("s{n}: {{type: object, properties: {{{fields}}}}}\n");
        Json::parse(&(0..size).map(schema).collect::<String>())
    }

    fn inliner(schemas: &Json) -> Inliner<'_> {
        let entries = schemas.entries().iter();
        Inliner::of(entries.map(|(key, json)| (&**key, json)).collect())
    }

    fn root(json: &Json) -> Schema {
        let mut schema = Schema::anything();
        schema.json = json.clone();
        schema
    }

    #[test]
    fn only_the_schemas_that_multiply_are_shortened() {
        let schemas = clique(12).with("end", Json::parse("type: string"));
        let schemas = schemas.with("list", Json::parse("{type: array, items: {$ref: end}}"));
        let inliner = inliner(&schemas);
        let [small, large] = ["list", "s0"].map(|key| root(inliner.named[key]));
        let batch = inliner.batch(&[&small, &large]);
        assert_eq!(batch[0].shortened_to, None);
        assert_eq!(Some(&batch[0].json), inliner.whole(&small).as_ref());
        assert_eq!(batch[1].shortened_to, Some(3));
        assert_eq!(inliner.whole(&large), None);
    }

    #[test]
    fn a_value_leads_through_recursion() {
        let schemas = clique(1);
        let inliner = inliner(&schemas);
        let schema = root(inliner.named["s0"]);
        assert_eq!(inliner.whole(&schema), None);
        let json = inliner.along(&schema, &Json::parse("f0: {f0: {f0: {}}}"));
        let levels = std::iter::successors(Some(&json), |node| rewrite::children(node).next());
        assert_eq!(levels.count(), 5);
    }
}
