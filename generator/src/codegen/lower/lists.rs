//! Reads from a list's schema its keys, and whether its items are conditions.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use crate::codegen::model::{ConditionShape, ListFacts, ListKey, Scalar, StatusForm};
use crate::read::json::{Data, Json};
use crate::read::schema::keywords::ListType;
use crate::read::schema::{Form, Property, Schema};

/// Follows references to the schema that they stand for.
pub(super) type Resolve<'r, 'a> = &'r dyn Fn(&'a Schema) -> &'a Schema;

const TRANSITION_TIME: &str = "lastTransitionTime";
const GENERATION: &str = "observedGeneration";
const TEXTS: [&str; 2] = ["message", "reason"];
const TIMES: [&str; 3] = [TRANSITION_TIME, "lastUpdateTime", "lastUpdatedTime"];
const TYPES: [&str; 2] = ["type", "conditionType"];
const WORDS: [&str; 3] = ["True", "False", "Unknown"];

/// Limits the empty value of a schema whose required fields refer to each other.
const MAX_EMPTY_VALUES: usize = 100;

pub(super) fn facts<'a>(
    property: &'a Property,
    resolve: Resolve<'_, 'a>,
) -> Option<Arc<ListFacts>> {
    let list = resolve(&property.schema);
    let Form::Array(Some(item)) = &list.form else {
        return None;
    };
    let item = Item {
        schema: resolve(item),
        resolve,
    };
    let keyed = [&property.schema, list]
        .into_iter()
        .find(|schema| schema.keywords.list_type == Some(ListType::Map));
    let keys = keyed.map_or_else(Vec::new, |list| item.keys(&list.keywords.list_map_keys));
    // Without a time, a list such as `unhealthyConditions` holds patterns for conditions.
    let is_named_so = &*property.name == "conditions"
        || property.name.ends_with("Conditions") && item.field(TRANSITION_TIME).is_some();
    let conditions = is_named_so.then(|| item.condition_shape()).flatten();
    let message = item.field("message").filter(|_| conditions.is_some());
    (!keys.is_empty() || conditions.is_some()).then(|| {
        Arc::new(ListFacts {
            keys,
            conditions,
            max_message: message.and_then(|message| message.keywords.length.max),
        })
    })
}

struct Item<'r, 'a> {
    schema: &'a Schema,
    resolve: Resolve<'r, 'a>,
}

impl<'a> Item<'_, 'a> {
    fn field(&self, wire: &str) -> Option<&'a Schema> {
        Some((self.resolve)(&self.schema.property(wire)?.schema))
    }

    fn default_of(&self, wire: &str) -> Option<&'a Json> {
        let own = self.schema.property(wire)?.schema.default();
        own.or_else(|| self.field(wire)?.default())
    }

    fn keys(&self, wires: &[Arc<str>]) -> Vec<ListKey> {
        let mut keys: Vec<ListKey> = Vec::new();
        for wire in wires {
            if keys.iter().all(|key| key.wire != *wire) {
                keys.push(ListKey {
                    wire: wire.clone(),
                    default: self.default_of(wire).and_then(scalar),
                });
            }
        }
        keys
    }

    fn condition_shape(&self) -> Option<ConditionShape> {
        let holds_text = |wire: &&str| {
            let form = self.field(wire).map(|field| &field.form);
            matches!(form, Some(Form::String | Form::StringEnum(_) | Form::Any))
        };
        let holds_integer = |wire: &&str| {
            matches!(
                self.field(wire).map(|field| &field.form),
                Some(Form::Integer { .. } | Form::Number | Form::IntOrString | Form::Any)
            )
        };
        let status = status_form(self.field("status")?)?;
        let type_field = TYPES.into_iter().find(|wire| self.field(wire).is_some());
        let mut fields = vec![type_field.filter(holds_text)?];
        fields.extend(TEXTS.into_iter().chain(TIMES).filter(holds_text));
        fields.extend(Some(GENERATION).filter(holds_integer));
        fields.sort_unstable();

        let (mut empty_values, mut required_times) = (Map::new(), Vec::new());
        let mut budget = MAX_EMPTY_VALUES;
        for property in self.schema.properties() {
            let (wire, schema) = (&*property.name, (self.resolve)(&property.schema));
            let is_always_written = match wire {
                "status" => status != StatusForm::Boolean,
                _ => fields.contains(&wire) && (TYPES.contains(&wire) || TIMES.contains(&wire)),
            };
            if is_always_written {
                continue;
            }
            if let Some(default) = self.default_of(wire) {
                // If the item left it out, the server would add it, and the next comparison would see a change.
                if fields.contains(&wire) || wire == "status" {
                    empty_values.insert(wire.into(), default.to_value());
                }
            } else if property.is_required && is_time(schema) {
                required_times.push(property.name.clone());
            } else if property.is_required {
                empty_values.insert(wire.into(), self.empty_value(schema, &mut budget));
            }
        }
        let empty_values = Value::Object(empty_values);
        let is_standard = fields == [TRANSITION_TIME, "message", GENERATION, "reason", "type"]
            && status == StatusForm::Usual
            && empty_values == json!({"message": "", "reason": ""})
            && required_times.is_empty();
        if is_standard {
            return Some(ConditionShape::Standard);
        }
        Some(ConditionShape::Other {
            fields,
            status,
            empty_values: (empty_values != json!({})).then(|| empty_values.to_string()),
            required_times,
        })
    }

    /// The smallest value that a required field accepts.
    fn empty_value(&self, schema: &'a Schema, budget: &mut usize) -> Value {
        match &schema.form {
            Form::Boolean => false.into(),
            Form::Integer { .. } | Form::Number | Form::IntOrString => 0.into(),
            Form::String if is_time(schema) => "1970-01-01T00:00:00Z".into(),
            Form::String | Form::StringEnum(_) => "".into(),
            Form::Array(_) => json!([]),
            Form::Object(object) if *budget > 0 => {
                *budget -= 1;
                let header = ["apiVersion", "kind"].map(|wire| (wire, "".into()));
                let header = header.into_iter().filter(|_| object.is_embedded_resource);
                let required = object
                    .properties
                    .iter()
                    .filter(|property| property.is_required);
                let fields = required.filter(|property| property.schema.default().is_none());
                let fields = fields.map(|property| {
                    (
                        &*property.name,
                        self.empty_value((self.resolve)(&property.schema), budget),
                    )
                });
                header.chain(fields).collect()
            }
            Form::Object(_) | Form::Any | Form::Reference(_) => json!({}),
        }
    }
}

fn is_time(schema: &Schema) -> bool {
    matches!(schema.form, Form::String) && schema.keywords.format.as_deref() == Some("date-time")
}

/// None if the status has no value that means true, as with a phase.
fn status_form(status: &Schema) -> Option<StatusForm> {
    match &status.form {
        Form::Boolean => Some(StatusForm::Boolean),
        Form::String | Form::Any => Some(StatusForm::Usual),
        Form::StringEnum(members) => {
            let spelling = |word: &str| {
                let alike = members
                    .iter()
                    .filter(|member| member.eq_ignore_ascii_case(word));
                alike
                    .min_by_key(|&member| (**member != *word, member))
                    .cloned()
            };
            spelling("True")?;
            let words = WORDS.map(|word| spelling(word).unwrap_or_else(|| word.into()));
            if words.iter().map(|word| &**word).eq(WORDS) {
                return Some(StatusForm::Usual);
            }
            Some(StatusForm::Words(words))
        }
        _ => None,
    }
}

fn scalar(json: &Json) -> Option<Scalar> {
    match &json.data {
        Data::Bool(flag) => Some(Scalar::Bool(*flag)),
        Data::Number(number) => Some(Scalar::Number(number.clone())),
        Data::Text(text) => Some(Scalar::Text(text.clone())),
        Data::Null | Data::List(_) | Data::Map(_) => None,
    }
}
