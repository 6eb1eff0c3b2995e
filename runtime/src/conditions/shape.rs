//! Writes a condition into the fields that a schema has for it.

use jiff::Timestamp;
use serde_json::{Map, Value};

use super::{Condition, Status};

/// An item's fields, by their wire names.
pub(super) type Item = Map<String, Value>;

/// An item has one of these, which says what it is about.
pub(super) const TYPE_FIELDS: [&str; 2] = ["type", "conditionType"];

const UPDATE_TIMES: [&str; 2] = ["lastUpdateTime", "lastUpdatedTime"];

/// What a schema declares of a list's items.
#[derive(Clone, Copy, Debug)]
pub struct ConditionShape {
    fields: &'static [&'static str],
    /// The words for true, false and unknown. None if the status is a boolean.
    words: Option<[&'static str; 3]>,
    empty_values: &'static str,
    required_times: &'static [&'static str],
    /// The limit in characters.
    max_message: usize,
}

impl ConditionShape {
    /// The fields of `meta/v1`.
    pub const STANDARD: Self = Self::with_status_and(&[
        "lastTransitionTime",
        "message",
        "observedGeneration",
        "reason",
        "type",
    ])
    .empty_values(r#"{"message":"","reason":""}"#);

    /// `fields` are the fields with a known meaning that an item has beside `status`.
    pub const fn with_status_and(fields: &'static [&'static str]) -> Self {
        Self {
            fields,
            words: Some(["True", "False", "Unknown"]),
            empty_values: "{}",
            required_times: &[],
            max_message: usize::MAX,
        }
    }

    /// Gives the schema's own words for true, false and unknown.
    pub const fn words(mut self, words: [&'static str; 3]) -> Self {
        self.words = Some(words);
        self
    }

    /// Says that the status is a boolean.
    pub const fn boolean(mut self) -> Self {
        self.words = None;
        self
    }

    /// Gives, as a JSON object, an empty value for each field that cannot be left out.
    pub const fn empty_values(mut self, json: &'static str) -> Self {
        self.empty_values = json;
        self
    }

    /// Names the other times that a new item must have.
    pub const fn required_times(mut self, fields: &'static [&'static str]) -> Self {
        self.required_times = fields;
        self
    }

    /// Gives the message's `maxLength`. The server would refuse the whole status over a longer one.
    pub const fn max_message(mut self, characters: usize) -> Self {
        self.max_message = characters;
        self
    }

    pub(super) fn new_item(&self, condition: &Condition, now: Timestamp) -> Item {
        let mut item = self.blank_item();
        for field in self.declared(&TYPE_FIELDS) {
            item.insert(field.into(), condition.r#type.as_str().into());
        }
        for &field in self.required_times {
            item.insert(field.into(), time(now));
        }
        self.update(&mut item, condition, now);
        self.note_transition(&mut item, condition, now);
        self.note_update(&mut item, now);
        item
    }

    pub(super) fn update(&self, item: &mut Item, condition: &Condition, now: Timestamp) {
        let text = |text: &str| (!text.is_empty()).then(|| text.into());
        let message = String::from_iter(condition.message.chars().take(self.max_message));
        // Without the stored generation, `met` would take the condition for current.
        let generation = condition.observed_generation.map(Value::from);
        let generation = generation.or_else(|| item.get("observedGeneration").cloned());
        let mut empty_values = self.blank_item();
        let status = self.status(condition.status);
        if put(item, "status", status.or(empty_values.remove("status"))) {
            self.note_transition(item, condition, now);
        }
        for (field, value) in [
            ("reason", text(&condition.reason)),
            ("message", text(&message)),
            ("observedGeneration", generation),
        ] {
            if self.fields.contains(&field) {
                put(item, field, value.or(empty_values.remove(field)));
            }
        }
    }

    pub(super) fn note_update(&self, item: &mut Item, now: Timestamp) {
        for field in self.declared(&UPDATE_TIMES) {
            item.insert(field.into(), time(now));
        }
    }

    fn note_transition(&self, item: &mut Item, condition: &Condition, now: Timestamp) {
        for field in self.declared(&["lastTransitionTime"]) {
            let when = condition.last_transition_time.unwrap_or(now);
            item.insert(field.into(), time(when));
        }
    }

    fn status(&self, status: Status) -> Option<Value> {
        match (self.words, status) {
            (Some([word, _, _]), Status::True)
            | (Some([_, word, _]), Status::False)
            | (Some([_, _, word]), Status::Unknown) => Some(word.into()),
            (None, Status::Unknown) => None,
            (None, known) => Some((known == Status::True).into()),
        }
    }

    fn blank_item(&self) -> Item {
        serde_json::from_str(self.empty_values).expect("the generator wrote a JSON object")
    }

    fn declared(&self, among: &[&str]) -> impl Iterator<Item = &'static str> {
        let fields = self.fields.iter().copied();
        fields.filter(|field| among.contains(field))
    }
}

/// Sets or removes a field, and says whether it changed. As in Go, an empty field equals an absent one.
fn put(item: &mut Item, field: &str, value: Option<Value>) -> bool {
    let is_same = match (item.get(field), &value) {
        (Some(old), None) => old.is_null() || old == "",
        (old, new) => old == new.as_ref(),
    };
    match value {
        _ if is_same => None,
        Some(value) => item.insert(field.into(), value),
        None => item.remove(field),
    };
    !is_same
}

/// In whole seconds, as Kubernetes writes a time.
fn time(when: Timestamp) -> Value {
    format!("{when:.0}").into()
}
