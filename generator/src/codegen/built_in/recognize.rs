//! Guesses which of k8s-openapi's structs a schema was made from. `fit` then checks the guess.
//!
//! Many small shapes fit some type by chance, so field names alone are seldom enough.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use super::table::all_types;
use super::{Build, Fingerprint, Resolve, WireType};
use crate::codegen::model::BuiltIn;
use crate::read::schema::Schema;

/// How many levels of fields are compared. A recursive schema has no last level.
const MAX_LEVELS: usize = 3;

/// A match of this many fields is not chance, even if the descriptions differ.
const MANY_FIELDS: usize = 7;

/// The same for the fields of all levels together.
const MANY_NESTED_FIELDS: usize = 30;

/// A field name that Kubernetes uses for more types than this, such as `conditions`, is no evidence for any of them.
const MAX_TYPES_PER_FIELD_NAME: usize = 3;

/// Alpha and beta APIs repeat the stable ones and are later removed. The types in `apiextensions` are recursive.
const IGNORED_APIS: [&str; 3] = ["alpha", "beta", "apiextensions"];

pub(crate) enum Recognition {
    As(BuiltIn),
    /// These types have the schema's fields, but no evidence picks one of them.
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

#[derive(Clone, Copy, Default)]
struct Fraction {
    part: usize,
    whole: usize,
}

/// The evidence that a schema was made from one type.
struct Evidence {
    ty: BuiltIn,
    /// The type's fields that the schema declares.
    covered: Fraction,
    /// The schema's fields that the type has, in all levels.
    known: Fraction,
    /// The schema's described fields whose descriptions are the type's.
    described: Fraction,
    has_its_description: bool,
    has_its_name: bool,
    /// Kubernetes has the type in a field of the same name.
    has_same_field_name: bool,
    /// Kubernetes has many other types in fields of that name too.
    has_ambiguous_field_name: bool,
    /// The schema has a field that no other type has.
    has_unique_field: bool,
}

impl Recognizer {
    pub fn new(build: Build) -> Self {
        let mut this = Self {
            build,
            owners: HashMap::new(),
            held: HashMap::new(),
            uses: HashMap::new(),
        };
        let is_wanted = |ty: &BuiltIn| !IGNORED_APIS.iter().any(|word| ty.module().contains(word));
        for ty in all_types().filter(is_wanted) {
            for field in build.fields_of(ty) {
                if matches!(build.wire_type_of(ty), Some(WireType::Struct(_))) {
                    this.owners.entry(field.wire).or_default().push(ty);
                }
                if let Some(inner) = field.wire_type.named() {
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
            .filter_map(|property| self.owners.get(&*property.name))
        {
            for &ty in owners {
                *counts.entry(ty).or_default() += 1;
            }
        }
        let whole = properties.len();
        counts.retain(|_, &mut part| Fraction { part, whole }.is_at_least(2, 3));
        if let Some(ty) = expected.filter(|ty| counts.contains_key(ty)) {
            return Recognition::As(ty);
        }
        let weigh = |&ty: &BuiltIn| self.evidence(ty, schema, name, resolve);
        let mut all: Vec<Evidence> = counts.keys().map(weigh).collect();
        all.retain(|evidence| evidence.covered.is_at_least(1, 2) || evidence.is_enough());
        all.sort_by_key(|evidence| (Reverse(self.rank(evidence)), evidence.ty));
        match &all[..] {
            [best, next, ..] if self.rank(best) == self.rank(next) => {}
            [best, ..] if best.is_enough() => return Recognition::As(best.ty),
            _ => {}
        }
        all.retain(|evidence| {
            evidence.has_its_name
                || evidence.has_same_field_name
                || (evidence.covered.part > 1 && evidence.covered.is_at_least(2, 3))
        });
        Recognition::Unsure(all.iter().map(|evidence| evidence.ty).collect())
    }

    /// If the descriptions match several types, the type that Kubernetes uses most is the best guess.
    fn rank(&self, evidence: &Evidence) -> impl Ord + use<> {
        let uses = self
            .uses
            .get(&evidence.ty)
            .filter(|_| evidence.described.part > 0);
        (
            (evidence.is_enough(), evidence.has_its_description),
            (evidence.known.part, evidence.described.part),
            (evidence.has_its_name, evidence.has_same_field_name),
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
        let mut covered = Fraction::default();
        let (mut described, mut has_unique_field) = (Fraction::default(), false);
        for field in self.build.fields_of(ty) {
            let property = schema.property(field.wire);
            covered.count(property.is_some());
            if let Some(docs) = property.and_then(|property| docs_of(&property.schema))
                && !field.docs.is_empty()
            {
                described.count(field.docs.contains(&docs));
            }
            has_unique_field |= property.is_some() && self.owners[field.wire].len() == 1;
        }
        let mut known = Fraction::default();
        self.count_known(ty, schema, MAX_LEVELS, resolve, &mut known);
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
            has_same_field_name: rivals.is_some_and(|count| count <= MAX_TYPES_PER_FIELD_NAME),
            has_ambiguous_field_name: rivals > Some(MAX_TYPES_PER_FIELD_NAME),
            has_unique_field,
        }
    }

    fn count_known<'a>(
        &self,
        ty: BuiltIn,
        schema: &'a Schema,
        levels: usize,
        resolve: Resolve<'a, '_>,
        known: &mut Fraction,
    ) {
        for property in schema.properties() {
            let field = self.build.field_of(ty, &property.name);
            known.count(field.is_some());
            if let Some(inner) = field.and_then(|field| field.wire_type.named())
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
        let is_named = self.has_its_name || self.has_same_field_name;
        let is_alike = self.covered.is_at_least(2, 3) && self.known.is_at_least(3, 4);
        let is_described_otherwise = self.described.whole > 0 && self.described.part == 0;

        // Projects borrow some of the wording for small types of their own.
        let is_a_copy = self.described.is_at_least(1, 1)
            && self.covered.is_at_least(3, 4)
            && !self.has_ambiguous_field_name;
        let by_description = self.described.part > 0
            && (is_a_copy
                || (self.described.is_at_least(1, 2) && (is_named || fields >= MANY_FIELDS)));
        let least_for_a_name = if is_described_otherwise { 5 } else { 3 };
        let by_name = is_named && nested_fields >= least_for_a_name;
        let by_size = fields >= MANY_FIELDS
            || nested_fields >= MANY_NESTED_FIELDS
            || (self.has_unique_field && nested_fields >= 5 && nested_fields > fields);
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

impl Fraction {
    fn count(&mut self, is_part: bool) {
        self.part += usize::from(is_part);
        self.whole += 1;
    }

    fn is_at_least(self, numerator: usize, denominator: usize) -> bool {
        self.part * denominator >= self.whole * numerator
    }
}
