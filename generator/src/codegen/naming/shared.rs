//! The names of shared types, which must suit every place that has the shape.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::identifiers::is_type_name;
use super::words::{Symbols, snake, upper_camel, words};
use crate::codegen::model::{Body, Ident, Struct};
use crate::read::catalog::priority;
use crate::read::schema::SchemaPath;

/// A user's derive may take the first of these for the prelude's, and the rest say nothing.
const UNFIT: &str = "AsMut AsRef Box Clone Copy Debug Default Drop Eq Err Extend Fn From Hash Into \
    Iterator None Ok Option Ord PartialEq PartialOrd Result Send Sized Some String Sync Vec \
    Config Data Items Name ObjectMeta Ref Refs Spec Status Type Value Values";

/// The fields of a reference to another object.
const OF_A_REFERENCE: &str = "apiGroup apiVersion group key kind name namespace optional uid";

/// What references usually refer to, as descriptions spell it in small letters.
const TARGETS: [(&str, &[&str]); 3] = [
    ("Secret", &["secret"]),
    ("ConfigMap", &["configmap", "config map"]),
    ("ServiceAccount", &["serviceaccount", "service account"]),
];

/// It leaves room for a version or a number, in a name that rustdoc makes a file of.
const MAX_LENGTH: usize = 100;

/// A longer list of members is no help to a reader.
const MAX_LISTING: usize = 32;

pub(crate) struct SharedShape<'a> {
    /// By the user or by an earlier release.
    pub given: Option<Ident>,
    pub places: Vec<SharedPlace<'a>>,
    pub body: &'a Body,
}

pub(crate) struct SharedPlace<'a> {
    pub kind: &'a str,
    pub version: &'a str,
    pub path: &'a SchemaPath,
    pub description: Option<&'a str>,
}

/// A distinct name for each shape of one group. Those of the preferred version choose first, and then those
/// with the most places.
pub(crate) fn shared_types(shapes: &[SharedShape<'_>]) -> Vec<Ident> {
    let mut taken = BTreeSet::new();
    let mut is_free = |name: &str| taken.insert(name.to_ascii_lowercase());
    let given = |shape: &SharedShape<'_>| shape.given.clone().filter(|name| is_free(name.as_str()));
    let mut names = Vec::from_iter(shapes.iter().map(given));
    let mut order = Vec::from_iter((0..shapes.len()).filter(|&shape| names[shape].is_none()));
    order.sort_by_cached_key(|&shape| {
        let places = &shapes[shape].places;
        let first = places
            .iter()
            .map(|place| (place.kind, place.version, place.path));
        (
            priority(shapes[shape].version()),
            Reverse(places.len()),
            first.min(),
        )
    });
    let preferred = order.first().map(|&shape| shapes[shape].version());
    for position in order {
        let shape = &shapes[position];
        let mut ideas = shape.ideas();
        if Some(shape.version()) != preferred {
            let version = camel(shape.version());
            ideas.insert(1, format!("{}{version}", ideas[0]));
        }
        let numbered = (2..).map(|number| format!("{}{number}", ideas[0]));
        let mut all = ideas.iter().cloned().chain(numbered);
        names[position] = all.find(|name| is_free(name)).map(Ident::new);
    }
    names.into_iter().flatten().collect()
}

impl<'a> SharedShape<'a> {
    /// The preferred one of its places' versions.
    fn version(&self) -> &'a str {
        let versions = self.places.iter().map(|place| place.version);
        versions
            .min_by_key(|version| priority(version))
            .unwrap_or_default()
    }

    /// Names that suit it, the best first. There is at least one.
    fn ideas(&self) -> Vec<String> {
        let endings = common_endings(&self.places).into_iter();
        let (one_word, longer): (Vec<_>, Vec<_>) = endings.partition(|words| words.len() == 1);
        let [mut longer, one_word] =
            [longer, one_word].map(|all| all.into_iter().map(|words| words.concat()));
        let shortest = longer.next();
        let kind = self.places[0].kind;
        let is_of_one_kind = self.places.iter().all(|place| place.kind == kind);
        let with_kind = (shortest.clone().or_else(|| one_word.clone().next()))
            .map(|ending| camel(kind) + ending.trim_start_matches(&camel(kind)))
            .filter(|_| is_of_one_kind);
        let ideas = (self.described_name().into_iter())
            .chain(shortest)
            .chain(self.body.as_struct().and_then(reference))
            .chain(longer)
            .chain(with_kind)
            .chain(one_word)
            .chain(self.listing());
        let is_fit = |name: &String| {
            is_type_name(name)
                && name.len() <= MAX_LENGTH
                // That ending is for the enums of the shared structs' unions.
                && !name.ends_with("Choice")
                && !UNFIT.split_whitespace().any(|word| word == name)
        };
        let mut ideas = Vec::from_iter(ideas.filter(is_fit));
        ideas.extend(ideas.is_empty().then(|| "Shape".to_owned()));
        ideas
    }

    /// By Go's custom, a description starts with the name of its type or field.
    fn described_name(&self) -> Option<String> {
        let first_word = |place: &SharedPlace<'a>| place.description?.split_whitespace().next();
        let word = first_word(&self.places[0]).filter(|word| is_type_name(word))?;
        let is_common = self
            .places
            .iter()
            .all(|place| first_word(place) == Some(word));
        (is_common && split(word).len() > 1).then(|| upper_camel(word))
    }

    /// Lists its members, as in `NameAndValue`, or else the fields that hold it, as in `PermittedOrExcluded`.
    fn listing(&self) -> Option<String> {
        let members = match self.body {
            Body::Struct(object) => (
                Vec::from_iter(object.fields.iter().map(|field| &field.wire)),
                "And",
            ),
            Body::Enum(choice) => (
                Vec::from_iter(choice.variants.iter().map(|variant| &variant.wire)),
                "Or",
            ),
            _ => return None,
        };
        let holders = self
            .places
            .iter()
            .filter_map(|place| place.path.properties().last());
        let holders = (Vec::from_iter(BTreeSet::from_iter(holders)), "Or");
        let first = camel(members.0.first()?);
        let list = |(wires, joint): (Vec<&Arc<str>>, &str)| match &Vec::from_iter(
            wires.iter().map(|wire| camel(wire)),
        )[..]
        {
            [one, other] => Some(format!("{one}{joint}{other}")),
            [one, other, last] => Some(format!("{one}{other}{joint}{last}")),
            _ => None,
        };
        let mut lists = [members, holders].into_iter().filter_map(list);
        (lists.find(|name| name.len() <= MAX_LISTING)).or(Some(format!("With{first}")))
    }
}

/// Such as `SecretKeyRef`, if the struct has only the fields of a reference.
fn reference(object: &Struct) -> Option<String> {
    let is_usual = |wire: &str| OF_A_REFERENCE.split(' ').any(|usual| usual == wire);
    object.position("name")?;
    if !object.fields.iter().all(|field| is_usual(&field.wire)) {
        return None;
    }
    let descriptions = object
        .fields
        .iter()
        .filter_map(|field| field.docs.description.as_deref());
    let text = Vec::from_iter(descriptions).join(" ").to_lowercase();
    let mut named = TARGETS
        .iter()
        .filter(|(_, spellings)| spellings.iter().any(|one| text.contains(one)));
    let target = match (named.next(), named.next(), object.position("kind")) {
        (Some((target, _)), None, None) => target,
        _ => "Object",
    };
    let key = object.position("key").map_or("", |_| "Key");
    Some(format!("{target}{key}Ref"))
}

/// The runs of words that end every place's path, shortest first. Each but the last starts with a whole field name.
fn common_endings(places: &[SharedPlace<'_>]) -> Vec<Vec<String>> {
    let segments = Vec::from_iter(places.iter().map(SharedPlace::segments));
    let all = Vec::from_iter(segments.iter().map(|segments| segments.concat()));
    let mut common = all[0].clone();
    for other in &all {
        // `parentRefs` and `parentRef` have the singular in common.
        let agree = |(left, right): (&String, &String)| {
            let shorter = std::cmp::min_by_key(left, right, |word| word.len());
            (left.trim_end_matches('s') == right.trim_end_matches('s')).then(|| shorter.clone())
        };
        common = common
            .iter()
            .rev()
            .zip(other.iter().rev())
            .map_while(agree)
            .collect();
        common.reverse();
    }
    let mut lengths = Vec::new();
    for segment in segments[0].iter().rev() {
        lengths.push(
            common
                .len()
                .min(lengths.last().unwrap_or(&0) + segment.len()),
        );
    }
    lengths.dedup();
    lengths.retain(|&length| length > 0);
    let ending = |length| common[common.len() - length..].to_vec();
    lengths.into_iter().map(ending).collect()
}

impl SharedPlace<'_> {
    /// The words of the kind and of each field. As in a nested type's name, a `spec` above other fields is left out.
    fn segments(&self) -> Vec<Vec<String>> {
        let mut fields = Vec::from_iter(self.path.properties().map(|name| &**name));
        if matches!(fields[..], ["spec", _, ..]) {
            fields.remove(0);
        }
        [self.kind].into_iter().chain(fields).map(split).collect()
    }
}

fn camel(text: &str) -> String {
    upper_camel(&words(text, Symbols::None))
}

/// Each word with a capital.
fn split(text: &str) -> Vec<String> {
    snake(&words(text, Symbols::None))
        .split('_')
        .map(upper_camel)
        .collect()
}
