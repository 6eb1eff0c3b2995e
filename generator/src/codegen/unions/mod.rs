//! Finds the fields of an object that exclude each other, from what its constraints mean.
//!
//! Each constraint gives the set of the objects that it may accept. What holds for every object in all those sets holds
//! for every valid one. A constraint that is not understood, or takes too long, accepts more, so nothing unproved is claimed.
//!
//! `diff` proves its claims by trying each case in turn, which lets it reason about numbers and lists, but not count 50 fields.

mod diagram;
mod fields;
mod groups;
mod keywords;
mod rules;
mod truth;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use crdsmith_runtime::codegen::spells;

use super::model::{Union, UnionMember};
use crate::read::schema::Property;
use diagram::{Diagram, Set};
use fields::Fields;
pub(crate) use fields::Object;
use keywords::Keyword;

/// The object's unions, largest first.
pub(crate) fn find<'a>(object: &'a Object<'a>) -> Vec<Union> {
    let keywords = &object.schema.keywords;
    if keywords.rules.is_empty() && Keyword::all(keywords).next().is_none() {
        return Vec::new();
    }
    let fields = Fields::new(object);
    let valid = Valid::of(&fields);
    let mut candidates = fields.asked();
    candidates.retain(|field| valid.may_set(field) && valid.may_leave_unset(field));
    let mut rivals = vec![BTreeSet::new(); candidates.len()];
    for (left, field) in candidates.iter().enumerate() {
        for right in (0..left).filter(|&right| valid.exclude(field, candidates[right])) {
            rivals[left].insert(right);
            rivals[right].insert(left);
        }
    }
    let groups = groups::largest(&rivals).into_iter();
    let members = groups.map(|group| Vec::from_iter(group.iter().map(|&field| candidates[field])));
    let mut unions = Vec::from_iter(members.filter_map(|members| valid.union(&members)));
    unions.sort_by_cached_key(|union| {
        let wires = Vec::from_iter(union.members.iter().map(|member| member.wire.clone()));
        (Reverse((wires.len(), union.is_needed)), wires)
    });
    unions
}

/// A set that has every valid object.
struct Valid<'f, 'a> {
    fields: &'f Fields<'a>,
    objects: Set,
    /// The fields that constraints compare with texts.
    tags: Vec<&'a Property>,
}

impl<'f, 'a> Valid<'f, 'a> {
    fn of(fields: &'f Fields<'a>) -> Self {
        let (diagram, keywords) = (&fields.diagram, &fields.object.schema.keywords);
        let mut sets = Vec::new();
        for keyword in Keyword::all(keywords) {
            sets.extend(diagram.attempt(|| keyword.truth(fields).passes));
        }
        for rule in &keywords.rules {
            sets.extend(diagram.attempt(|| rules::accepted(fields, rule)).flatten());
        }
        let mut tags = fields.asked();
        tags.retain(|field| !fields.texts(field).is_empty());
        for tag in &tags {
            sets.extend(diagram.attempt(|| fields.is_within_enum(tag)));
        }
        let narrow =
            |objects, set| (diagram.attempt(|| diagram.and(objects, set))).unwrap_or(objects);
        Self {
            fields,
            objects: diagram.in_order(sets).into_iter().fold(Set::ALL, narrow),
            tags,
        }
    }

    /// Whether it is proved that `select` leaves none of the valid objects.
    fn has_none(&self, select: impl FnOnce(&Diagram, Set) -> Set) -> bool {
        let diagram = &self.fields.diagram;
        diagram.attempt(|| select(diagram, self.objects)) == Some(Set::EMPTY)
    }

    /// The same among the objects that have a field. The diagram works those out only once.
    fn has_none_with(
        &self,
        field: &'a Property,
        select: impl FnOnce(&Diagram, Set) -> Set,
    ) -> bool {
        self.has_none(|diagram, all| {
            select(diagram, diagram.and(all, self.fields.has_value(field)))
        })
    }

    fn may_set(&self, field: &'a Property) -> bool {
        !self.has_none_with(field, |_, objects| objects)
    }

    fn may_leave_unset(&self, field: &'a Property) -> bool {
        !self.needs_one_of(&[field])
    }

    fn exclude(&self, left: &'a Property, right: &'a Property) -> bool {
        self.has_none_with(left, |diagram, objects| {
            diagram.and(objects, self.fields.has_value(right))
        })
    }

    fn needs_one_of(&self, members: &[&'a Property]) -> bool {
        let each = members.iter().map(|member| self.fields.has_value(member));
        self.has_none(|diagram, objects| diagram.without(objects, diagram.any(each)))
    }

    /// None for one field with no tag.
    fn union(&self, members: &[&'a Property]) -> Option<Union> {
        let tagged = self.tags.iter().filter_map(|tag| {
            let values = Vec::from_iter(members.iter().map(|member| self.value_with(tag, member)));
            let known = members.iter().zip(&values);
            let known =
                Vec::from_iter(known.filter_map(|(member, value)| Some((member, value.as_ref()?))));
            let distinct = BTreeSet::from_iter(known.iter().map(|(_, value)| value)).len();
            let is_tag = match known[..] {
                _ if members.iter().any(|member| member.name == tag.name) => false,
                [(member, value)] => self.stands_for(tag, value, member),
                _ => distinct > 1,
            };
            is_tag.then_some((distinct, &tag.name, values))
        });
        let (tag, values) = match tagged.min_by_key(|(distinct, ..)| Reverse(*distinct)) {
            Some((_, tag, values)) => (Some(tag.clone()), values),
            None if members.len() == 1 => return None,
            None => (None, vec![None; members.len()]),
        };
        let member = |(property, tag_value): (&&'a Property, _)| UnionMember {
            wire: property.name.clone(),
            tag_value,
            is_unset_by_null: self.fields.object.always_has(property),
        };
        Some(Union {
            members: members.iter().zip(values).map(member).collect(),
            tag,
            is_needed: self.needs_one_of(members),
            fills_object: self.has_room_for_one(),
            is_declared: false,
        })
    }

    /// The one value that a tag can have beside a member.
    fn value_with(&self, tag: &'a Property, member: &'a Property) -> Option<Arc<str>> {
        let fields = self.fields;
        fields.texts(tag).into_iter().find(|text| {
            self.has_none_with(member, |diagram, objects| {
                diagram.without(objects, fields.equals(tag, text))
            })
        })
    }

    /// A lone field may merely need another's value, as `http` may need `action: Allow`. Setting that for the user would
    /// change what the object does, so the value must name the field, or need it in turn.
    fn stands_for(&self, tag: &'a Property, value: &str, member: &'a Property) -> bool {
        let fields = self.fields;
        spells(value, &member.name)
            || self.has_none(|diagram, objects| {
                let tagged = diagram.and(objects, fields.equals(tag, value));
                diagram.without(tagged, fields.has_value(member))
            })
    }

    /// Whether `maxProperties` allows one field beside those that are always there.
    fn has_room_for_one(&self) -> bool {
        let object = self.fields.object;
        let properties = object.schema.properties().iter();
        let fixed = properties.filter(|property| object.always_has(property));
        object.schema.keywords.properties.max == Some(fixed.count() + 1)
    }
}
