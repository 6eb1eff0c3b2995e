//! Guesses which of k8s-openapi's structs a schema was made from. Whether it fits is another matter.
//!
//! Many small shapes fit some type by chance, so field names alone are seldom enough.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use super::table::all_types;
use super::{Build, Fingerprint, Resolve, Shape};
use crate::codegen::model::BuiltIn;
use crate::read::schema::Schema;

/// How many levels of fields are compared. A reference can make them endless.
const LEVELS: usize = 3;

/// A struct with this many fields is no accident, even where it is described in other words.
const MANY_FIELDS: usize = 7;

/// Nor is one with this many in all its levels.
const MANY_NESTED_FIELDS: usize = 30;

/// A field name that holds more types than this, as `conditions` does, points to none of them.
const MOST_TYPES_OF_A_NAME: usize = 3;

/// Alpha and beta APIs repeat the stable ones, and go away. The types of a CRD hold themselves in boxes.
const PASSED_OVER: [&str; 3] = ["alpha", "beta", "apiextensions"];

pub(crate) enum Recognition {
    As(BuiltIn),
    /// These have its fields, but nothing says that it is one of them, or which.
    Unsure(Vec<BuiltIn>),
}

/// The structs of one build's stable APIs, indexed.
pub(crate) struct Recognizer {
    build: Build,
    /// By a wire name, the structs that have such a field.
    owners: HashMap<&'static str, Vec<BuiltIn>>,
    /// By a wire name, the types that such a field holds.
    held: HashMap<&'static str, BTreeSet<BuiltIn>>,
    /// How many fields hold each type.
    uses: HashMap<BuiltIn, usize>,
}

/// Some of a whole.
#[derive(Clone, Copy, Default)]
struct Share {
    part: usize,
    whole: usize,
}

/// What speaks for one type.
struct Evidence {
    ty: BuiltIn,
    /// The type's fields that the schema declares.
    covered: Share,
    /// The schema's fields that the type has, in all levels.
    known: Share,
    /// The schema's described fields whose descriptions are the type's.
    described: Share,
    has_its_description: bool,
    has_its_name: bool,
    /// Kubernetes has the type in a field of the same name.
    is_in_its_place: bool,
    /// It has so many others there too, that projects model their own on any of them.
    is_one_of_many: bool,
    /// The schema has a field that no other type has.
    has_a_telling_field: bool,
}

impl Recognizer {
    pub fn new(build: Build) -> Self {
        let mut this = Self {
            build,
            owners: HashMap::new(),
            held: HashMap::new(),
            uses: HashMap::new(),
        };
        let is_wanted = |ty: &BuiltIn| !PASSED_OVER.iter().any(|it| ty.module().contains(it));
        for ty in all_types().filter(is_wanted) {
            for field in build.fields_of(ty) {
                if matches!(build.shape_of(ty), Some(Shape::Struct(_))) {
                    this.owners.entry(field.wire).or_default().push(ty);
                }
                if let Some(inner) = field.shape.named() {
                    this.held.entry(field.wire).or_default().insert(inner);
                    *this.uses.entry(inner).or_default() += 1;
                }
            }
        }
        this
    }

    /// `name` is that of the field that holds the schema. `expected` is the type that this field has
    /// in the struct that its parent was recognized as.
    pub fn recognize<'a>(
        &self,
        schema: &'a Schema,
        name: &str,
        expected: Option<BuiltIn>,
        resolve: Resolve<'a, '_>,
    ) -> Recognition {
        let properties = schema.properties();
        let mut counts: HashMap<BuiltIn, usize> = HashMap::new();
        for owners in properties
            .iter()
            .filter_map(|one| self.owners.get(&*one.name))
        {
            for &ty in owners {
                *counts.entry(ty).or_default() += 1;
            }
        }
        let whole = properties.len();
        counts.retain(|_, &mut part| Share { part, whole }.is_at_least(2, 3));
        if let Some(ty) = expected.filter(|ty| counts.contains_key(ty)) {
            return Recognition::As(ty);
        }
        let weigh = |&ty: &BuiltIn| self.evidence(ty, schema, name, resolve);
        let mut all: Vec<Evidence> = counts.keys().map(weigh).collect();
        all.retain(|one| one.covered.is_at_least(1, 2) || one.is_enough());
        all.sort_by_key(|one| (Reverse(self.rank(one)), one.ty));
        match &all[..] {
            [best, next, ..] if self.rank(best) == self.rank(next) => {}
            [best, ..] if best.is_enough() => return Recognition::As(best.ty),
            _ => {}
        }
        all.retain(|one| {
            one.has_its_name
                || one.is_in_its_place
                || (one.covered.part > 1 && one.covered.is_at_least(2, 3))
        });
        Recognition::Unsure(all.iter().map(|one| one.ty).collect())
    }

    /// Where Kubernetes' own words leave several types, the usual one is the one that was copied.
    fn rank(&self, one: &Evidence) -> impl Ord + use<> {
        let uses = self.uses.get(&one.ty).filter(|_| one.described.part > 0);
        (
            (one.is_enough(), one.has_its_description),
            (one.known.part, one.described.part),
            (one.has_its_name, one.is_in_its_place),
            uses.copied(),
        )
    }

    fn evidence<'a>(
        &self,
        ty: BuiltIn,
        schema: &'a Schema,
        name: &str,
        resolve: Resolve<'a, '_>,
    ) -> Evidence {
        let docs_of = |schema: &Schema| Fingerprint::of(schema.description()?);
        let mut covered = Share::default();
        let (mut described, mut has_a_telling_field) = (Share::default(), false);
        for field in self.build.fields_of(ty) {
            let property = schema.property(field.wire);
            covered.count(property.is_some());
            if let Some(docs) = property.and_then(|one| docs_of(&one.schema))
                && !field.docs.is_empty()
            {
                described.count(field.docs.contains(&docs));
            }
            has_a_telling_field |= property.is_some() && self.owners[field.wire].len() == 1;
        }
        let mut known = Share::default();
        self.count_known(ty, schema, LEVELS, resolve, &mut known);
        let [lowered, own] = [name, ty.name()].map(str::to_ascii_lowercase);
        let rivals = self.held.get(name).filter(|held| held.contains(&ty));
        let rivals = rivals.map(BTreeSet::len);
        Evidence {
            ty,
            covered,
            known,
            described,
            has_its_description: docs_of(schema)
                .is_some_and(|docs| self.build.docs_of(ty).contains(&docs)),
            has_its_name: lowered
                .trim_end_matches('s')
                .ends_with(own.trim_end_matches('s')),
            is_in_its_place: rivals.is_some_and(|count| count <= MOST_TYPES_OF_A_NAME),
            is_one_of_many: rivals > Some(MOST_TYPES_OF_A_NAME),
            has_a_telling_field,
        }
    }

    fn count_known<'a>(
        &self,
        ty: BuiltIn,
        schema: &'a Schema,
        levels: usize,
        resolve: Resolve<'a, '_>,
        known: &mut Share,
    ) {
        for property in schema.properties() {
            let field = self.build.field_of(ty, &property.name);
            known.count(field.is_some());
            if let Some(inner) = field.and_then(|field| field.shape.named())
                && levels > 1
            {
                let value = resolve(&property.schema);
                let value = value.element().map_or(value, resolve);
                self.count_known(inner, value, levels - 1, resolve, known);
            }
        }
    }
}

impl Evidence {
    fn is_enough(&self) -> bool {
        let (fields, nested_fields) = (self.covered.part, self.known.part);
        let is_named = self.has_its_name || self.is_in_its_place;
        let is_alike = self.covered.is_at_least(2, 3) && self.known.is_at_least(3, 4);
        let is_described_otherwise = self.described.whole > 0 && self.described.part == 0;

        // Projects borrow some of the wording for small types of their own.
        let is_a_copy = self.described.is_at_least(1, 1)
            && self.covered.is_at_least(3, 4)
            && !self.is_one_of_many;
        let by_description = self.described.part > 0
            && (is_a_copy
                || (self.described.is_at_least(1, 2) && (is_named || fields >= MANY_FIELDS)));
        let least_for_a_name = if is_described_otherwise { 5 } else { 3 };
        let by_name = is_named && nested_fields >= least_for_a_name;
        let by_size = fields >= MANY_FIELDS
            || nested_fields >= MANY_NESTED_FIELDS
            || (self.has_a_telling_field && nested_fields >= 5 && nested_fields > fields);
        let is_a_large_part = self.known.is_at_least(1, 1)
            && (fields >= MANY_FIELDS || (is_named && nested_fields >= MANY_FIELDS));
        let is_called_so = self.has_its_name
            && !is_described_otherwise
            && self.known.is_at_least(1, 1)
            && self.covered.is_at_least(1, 2);
        self.has_its_description
            || is_a_large_part
            || is_called_so
            || (by_description && self.covered.is_at_least(1, 2))
            || (is_alike && (by_name || by_size))
    }
}

impl Share {
    fn count(&mut self, is_part: bool) {
        self.part += usize::from(is_part);
        self.whole += 1;
    }

    fn is_at_least(self, numerator: usize, denominator: usize) -> bool {
        self.part * denominator >= self.whole * numerator
    }
}
