//! What is known of the result of an expression.

use crate::lifecycle::diff::wire::node::Node;
use crate::lifecycle::diff::wire::proof::value::Value;
use crate::lifecycle::diff::wire::strings::is_typed_in_cel;
use crate::read::json::{Data, Json};
use crate::read::schema::Form;

#[derive(Clone)]
pub(super) enum Term<'a> {
    Value(Value<'a>),
    SizeOf(Value<'a>),
    Optional(Option<Value<'a>>),
    Error,
    /// The result may be any of the other variants.
    Unknown,
}

/// `None` is an error, which fails a rule unless `&&` or `||` absorbs it.
pub(super) type Truth = Option<bool>;

impl<'a> Term<'a> {
    /// A value is unknown if its type in CEL may differ from its type in JSON.
    pub fn of(value: Value<'a>) -> Self {
        let is_foreign = |node: &Node<'_>| {
            matches!(node.form(), Form::Any | Form::Reference(_) | Form::Number)
                || node.keywords.format.as_deref().is_some_and(is_typed_in_cel)
        };
        if is_foreign(value.schema()) || value.known.as_ref().is_some_and(Json::is_null) {
            return Self::Unknown;
        }
        Self::Value(value)
    }

    pub fn literal(json: impl Into<Json>) -> Self {
        Self::Value(Value::exactly(json.into(), Node::anything()))
    }

    pub fn known(&self) -> Option<&Json> {
        match self {
            Self::Value(value) => value.known.as_ref(),
            _ => None,
        }
    }

    pub fn integer(&self) -> Option<i128> {
        match &self.known()?.data {
            Data::Number(number) => number.as_i128(),
            _ => None,
        }
    }
}

impl From<Truth> for Term<'_> {
    fn from(truth: Truth) -> Self {
        truth.map_or(Self::Error, Self::literal)
    }
}
