//! What a schema says of a list's items, whichever Rust type they come to have.

use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ListFacts {
    /// In the schema's order. Empty unless the list is a map.
    pub keys: Vec<ListKey>,
    pub conditions: Option<ConditionShape>,
    /// The `maxLength` of a condition's message.
    pub max_message: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ListKey {
    pub wire: Arc<str>,
    /// What an item without the key counts as.
    pub default: Option<Scalar>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scalar {
    Bool(bool),
    Number(serde_json::Number),
    Text(Arc<str>),
}

/// The fields that a schema gives a condition. The runtime has a type of the same name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ConditionShape {
    /// The fields of `meta/v1`.
    Standard,
    Other {
        /// The fields that the runtime fills, beside `status`.
        fields: Vec<&'static str>,
        status: StatusForm,
        /// A JSON object with an empty value for each field that cannot be left out.
        empty_values: Option<String>,
        /// The other times that a new item must have.
        required_times: Vec<Arc<str>>,
    },
}

impl ConditionShape {
    /// The field that says what a condition is about.
    pub fn type_field(&self) -> &'static str {
        match self {
            Self::Other { fields, .. } if fields.contains(&"conditionType") => "conditionType",
            _ => "type",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum StatusForm {
    /// `True`, `False` and `Unknown`.
    Usual,
    /// The same three, as the schema spells them.
    Words([Arc<str>; 3]),
    Boolean,
}
