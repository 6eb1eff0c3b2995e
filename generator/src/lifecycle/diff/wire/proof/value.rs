//! A symbolic value of an old schema, which is decided only as far as questions are asked about it.

use std::ops::RangeInclusive;
use std::rc::Rc;

use crdsmith_validate::syntax::format::Format;

use super::cases::Case;
use crate::lifecycle::diff::wire::canonical::{stored, whole};
use crate::lifecycle::diff::wire::node::Node;
use crate::lifecycle::diff::wire::strings::checked_format;
use crate::read::json::{Data, Json};
use crate::read::schema::Form;
use crate::read::schema::keywords::{Bound, Count};

#[derive(Clone)]
pub(super) struct Value<'a> {
    /// Names the value in questions.
    pub id: Rc<str>,
    pub old: Node<'a>,
    /// Set if the value has been given this schema's defaults.
    new: Option<Node<'a>>,
    pub known: Option<Json>,
}

/// To the API server, a number is an integer only if it is written as one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum JsonType {
    Null,
    Boolean,
    Integer,
    Float,
    Text,
    List,
    Object,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum BoundSide {
    Lower,
    Upper,
}

impl<'a> Value<'a> {
    pub fn any(case: &mut Case<'_>, id: Rc<str>, old: Node<'a>, new: Option<Node<'a>>) -> Self {
        let members = &old.keywords.members;
        let may_be_null = old.is_nullable || matches!(old.form(), Form::Any | Form::Reference(_));
        let known = if !members.is_empty() {
            let position = case.position(format!("{id} member"), members.len());
            Some(stored(&members[position]))
        } else if may_be_null && case.either(format!("{id} is null")) {
            Some(Data::Null.into())
        } else if matches!(old.form(), Form::Boolean) {
            Some(case.either(format!("{id} is true")).into())
        } else {
            None
        };
        let known = match (known, &new) {
            (Some(known), Some(new)) => Some(new.with_defaults(&known)),
            (known, _) => known,
        };
        Self {
            id,
            old,
            new,
            known,
        }
    }

    pub fn exactly(known: Json, node: Node<'a>) -> Self {
        Self {
            id: known.to_string().into(),
            old: node,
            new: None,
            known: Some(known),
        }
    }

    /// Another value of the same schema.
    pub fn sibling(&self, case: &mut Case<'_>, id: &str) -> Self {
        Self::any(case, id.into(), self.old.clone(), self.new.clone())
    }

    /// The new schema if the value has its defaults, and otherwise the old one.
    pub fn schema(&self) -> &Node<'a> {
        self.new.as_ref().unwrap_or(&self.old)
    }

    /// Names a question about the whole value. New defaults may change the answer, so they make it another question.
    pub fn question(&self, about: impl std::fmt::Display) -> String {
        let new = self.new.as_ref();
        let is_altered = new.is_some_and(|new| new.adds_defaults_to(&self.old));
        format!("{} {is_altered} {about}", self.id)
    }

    pub fn kind(&self, case: &mut Case<'_>) -> JsonType {
        use JsonType::*;
        case.spend(1);
        if let Some(known) = &self.known {
            return JsonType::of(known);
        }
        case.is_speculative |= matches!(self.old.form(), Form::Reference(_));
        let kinds: &[JsonType] = match self.old.form() {
            Form::Any | Form::Reference(_) => &[Text, Integer, Float, Boolean, List, Object],
            Form::Number => &[Integer, Float],
            Form::IntOrString => &[Integer, Text],
            Form::Boolean => return Boolean,
            Form::Integer { .. } => return Integer,
            Form::String | Form::StringEnum(_) => return Text,
            Form::Array(_) => return List,
            Form::Object(_) => return Object,
        };
        case.choose(format!("{} kind", self.id), kinds)
    }

    /// None where the field is absent.
    pub fn field(&self, case: &mut Case<'_>, name: &str) -> Option<Self> {
        case.spend(1);
        if let Some(known) = &self.known {
            let node = self.schema().field(name).unwrap_or_else(Node::anything);
            return Some(Self::exactly(known.entry(name)?.clone(), node));
        }
        let id = format!("{}.{name:?}", self.id);
        let new = self.new.as_ref().and_then(|new| new.field(name));
        // A status subresource removes the status from a new object, even if that status is a default.
        let keeps_default = !(self.old.is_root && name == "status");
        if let Some(old) = self.old.field(name) {
            let is_there = self.old.requires(name)
                || (self.old.is_root && self.old.is_resource_field(name))
                || (keeps_default && self.old.default_of(name).is_some())
                || case.either(format!("{id} is there"));
            if is_there {
                return Some(Self::any(case, id.into(), old, new));
            }
        }
        let (default, new) = self.new.as_ref()?.default_of(name).zip(new)?;
        (keeps_default || case.guess(format!("{id} keeps its default")))
            .then(|| Self::exactly(new.with_defaults(&default), new))
    }

    /// An item of a list that is not empty. The same label gives the same item.
    pub fn item(&self, case: &mut Case<'_>, label: &str) -> Self {
        let id = format!("{}[{label}]", self.id);
        match &self.known {
            Some(known) => {
                let item = &known.items()[case.position(id, known.items().len())];
                Self::exactly(item.clone(), self.schema().items())
            }
            None => {
                let new = self.new.as_ref().map(Node::items);
                Self::any(case, id.into(), self.old.items(), new)
            }
        }
    }

    pub fn equals(&self, case: &mut Case<'_>, other: &Json) -> bool {
        case.spend(1);
        let other = stored(other);
        if let Some(known) = &self.known {
            return *known == other;
        }
        let kind = self.kind(case);
        match &other.data {
            // `1.0` is a float that equals `1`.
            Data::Number(_) if kind == JsonType::Float => case.guess(self.question(&other)),
            _ if kind != JsonType::of(&other) => false,
            Data::Number(number) => whole(number).is_some_and(|number| {
                self.is_at_most(case, number) && !self.is_at_most(case, number - 1)
            }),
            Data::Text(text) => {
                case.is_speculative |= self.has_pattern_or_format();
                let pattern = self.old.keywords.pattern.as_ref();
                self.sizes(case).contains(&(text.chars().count() as i128))
                    && pattern.and_then(|pattern| case.patterns().is_match(pattern, text))
                        != Some(false)
                    && case.either(self.question(&other))
            }
            _ => case.guess(self.question(&other)),
        }
    }

    /// Compares the number of a string's characters, a list's items or an object's fields with the limit.
    pub fn has_at_most(&self, case: &mut Case<'_>, limit: i128) -> bool {
        if let Some(known) = &self.known {
            let characters = known.as_str().map_or(0, |text| text.chars().count());
            return (characters + known.items().len() + known.entries().len()) as i128 <= limit;
        }
        case.is_speculative |= self.has_pattern_or_format();
        let (sizes, added) = (self.sizes(case), self.added_fields(case));
        case.is_at_most(format!("{} size", self.id), sizes, limit - added)
    }

    /// The value must be an integer.
    pub fn is_at_most(&self, case: &mut Case<'_>, limit: i128) -> bool {
        self.has_rank_at_most(case, JsonType::Integer, limit)
    }

    /// The value must be a number.
    pub fn is_within(&self, case: &mut Case<'_>, bound: &Bound, end: BoundSide) -> bool {
        let kind = self.kind(case);
        let last = last_within(bound, end, kind);
        match end {
            BoundSide::Lower => !self.has_rank_at_most(case, kind, last - 1),
            BoundSide::Upper => self.has_rank_at_most(case, kind, last),
        }
    }

    pub fn has_pattern_or_format(&self) -> bool {
        self.old.keywords.pattern.is_some() || self.format().is_some()
    }

    pub fn format(&self) -> Option<Format> {
        checked_format(self.old.keywords.format.as_ref()?)
    }

    /// The sizes that the value may have before new defaults are filled in.
    pub fn sizes(&self, case: &mut Case<'_>) -> RangeInclusive<i128> {
        let (old, keywords) = (&self.old, &self.old.keywords);
        let (count, min, max) = match self.kind(case) {
            JsonType::Text => {
                let pattern = keywords.pattern.as_ref();
                let takes_empty = pattern.and_then(|pattern| case.patterns().is_match(pattern, ""));
                (
                    keywords.length,
                    usize::from(takes_empty == Some(false)),
                    None,
                )
            }
            JsonType::Object => {
                case.spend(old.target.properties().len());
                let needed = old
                    .properties()
                    .filter(|(_, property)| property.is_required);
                let is_closed = old.undeclared_values().is_none() && !old.is_resource();
                let max = is_closed.then(|| old.properties().count());
                (keywords.properties, needed.count(), max)
            }
            JsonType::List => (keywords.items, 0, None),
            _ => (Count::default(), 0, None),
        };
        let max = count.max.into_iter().chain(max).min();
        count.min.unwrap_or(0).max(min) as i128..=max.map_or(i128::MAX, |max| max as i128)
    }

    /// How many fields are there only through a new default.
    fn added_fields(&self, case: &mut Case<'_>) -> i128 {
        let before = Self {
            new: None,
            ..self.clone()
        };
        let fields = self.new.iter().flat_map(Node::properties);
        let defaulted = fields.filter(|(_, field)| field.schema.default().is_some());
        let added = defaulted.filter(|(name, _)| {
            self.old.default_of(name).is_none() && before.field(case, name).is_none()
        });
        added.count() as i128
    }

    fn has_rank_at_most(&self, case: &mut Case<'_>, kind: JsonType, limit: i128) -> bool {
        if let Some(Data::Number(number)) = self.known.as_ref().map(|known| &known.data) {
            return rank(number, kind) <= limit;
        }
        let keywords = &self.old.keywords;
        case.is_speculative |= keywords.multiple_of.is_some();
        let last = |bound: &Option<Bound>, end| Some(last_within(bound.as_ref()?, end, kind));
        let range = last(&keywords.minimum, BoundSide::Lower).unwrap_or(i128::MIN)
            ..=last(&keywords.maximum, BoundSide::Upper).unwrap_or(i128::MAX);
        case.is_at_most(format!("{} rank", self.id), range, limit)
    }
}

impl JsonType {
    fn of(json: &Json) -> Self {
        match &json.data {
            Data::Null => Self::Null,
            Data::Bool(_) => Self::Boolean,
            Data::Number(number) if number.is_i64() => Self::Integer,
            Data::Number(_) => Self::Float,
            Data::Text(_) => Self::Text,
            Data::List(_) => Self::List,
            Data::Map(_) => Self::Object,
        }
    }
}

fn last_within(bound: &Bound, end: BoundSide, kind: JsonType) -> i128 {
    let inwards = if end == BoundSide::Lower { 1 } else { -1 };
    rank(&bound.value, kind) + inwards * i128::from(bound.is_exclusive)
}

/// Maps a number to an integer, so that adjacent numbers of its type differ by one.
fn rank(number: &serde_json::Number, kind: JsonType) -> i128 {
    const FAR: f64 = 1e30;
    let float = number.as_f64().unwrap_or_default();
    match kind {
        // The server truncates a bound before it compares an integer with it.
        JsonType::Integer => number.as_i128().unwrap_or(float.clamp(-FAR, FAR) as i128),
        _ => i128::from(float.abs().to_bits()) * float.signum() as i128,
    }
}
