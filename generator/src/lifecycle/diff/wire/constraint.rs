//! The keywords that can refuse a value, as a list of constraints.

use serde_json::Number;

use super::canonical::{sorted, stored};
use crate::read::json::{Data, Json};
use crate::read::schema::keywords::Bound;
use crate::read::schema::{Form, Keywords, Schema};

#[derive(Clone, Copy)]
pub(super) enum Constraint<'a> {
    Members(&'a [Json]),
    Minimum(&'a Bound),
    Maximum(&'a Bound),
    MultipleOf(&'a Number),
    AtLeast(Counted, usize),
    AtMost(Counted, usize),
    Pattern(&'a str),
    Format(&'a str),
    UniqueItems,
    Required(&'a [String]),
    OnlyDeclaredKeys,
    AllOf(&'a [Schema]),
    AnyOf(&'a [Schema]),
    OneOf(&'a [Schema]),
    Not(&'a Schema),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Counted {
    Characters,
    Items,
    Properties,
}

impl<'a> Constraint<'a> {
    /// Every constraint except the CEL rules.
    pub fn all(keywords: &'a Keywords) -> impl Iterator<Item = Self> {
        fn filled<T>(list: &[T]) -> Option<&[T]> {
            (!list.is_empty()).then_some(list)
        }
        let text = |text: &'a Option<String>| text.as_deref().filter(|text| !text.is_empty());
        let junctors = &keywords.junctors;
        let single = [
            filled(&keywords.members).map(Self::Members),
            keywords.minimum.as_ref().map(Self::Minimum),
            keywords.maximum.as_ref().map(Self::Maximum),
            keywords.multiple_of.as_ref().map(Self::MultipleOf),
            text(&keywords.pattern).map(Self::Pattern),
            text(&keywords.format).map(Self::Format),
            keywords.has_unique_items.then_some(Self::UniqueItems),
            filled(&keywords.required).map(Self::Required),
            keywords
                .forbids_undeclared
                .then_some(Self::OnlyDeclaredKeys),
            filled(&junctors.all_of).map(Self::AllOf),
            filled(&junctors.any_of).map(Self::AnyOf),
            filled(&junctors.one_of).map(Self::OneOf),
            junctors.not.as_deref().map(Self::Not),
        ];
        let counts = [
            (Counted::Characters, keywords.length),
            (Counted::Items, keywords.items),
            (Counted::Properties, keywords.properties),
        ];
        let counts = counts.into_iter().flat_map(|(counted, count)| {
            [
                count.min.map(|min| Self::AtLeast(counted, min)),
                count.max.map(|max| Self::AtMost(counted, max)),
            ]
        });
        single.into_iter().chain(counts).flatten()
    }

    pub fn is_junctor(self) -> bool {
        matches!(
            self,
            Self::AllOf(_) | Self::AnyOf(_) | Self::OneOf(_) | Self::Not(_)
        )
    }

    pub fn keyword(self) -> &'static str {
        match self {
            Self::Members(_) => "enum",
            Self::Minimum(_) => "minimum",
            Self::Maximum(_) => "maximum",
            Self::MultipleOf(_) => "multipleOf",
            Self::AtLeast(Counted::Characters, _) => "minLength",
            Self::AtLeast(Counted::Items, _) => "minItems",
            Self::AtLeast(Counted::Properties, _) => "minProperties",
            Self::AtMost(Counted::Characters, _) => "maxLength",
            Self::AtMost(Counted::Items, _) => "maxItems",
            Self::AtMost(Counted::Properties, _) => "maxProperties",
            Self::Pattern(_) => "pattern",
            Self::Format(_) => "format",
            Self::UniqueItems => "uniqueItems",
            Self::Required(_) => "required",
            Self::OnlyDeclaredKeys => "additionalProperties",
            Self::AllOf(_) => "allOf",
            Self::AnyOf(_) => "anyOf",
            Self::OneOf(_) => "oneOf",
            Self::Not(_) => "not",
        }
    }

    /// The constraint's keywords with canonical values, so that equal constraints compare equal.
    pub fn canonical(self) -> Vec<(&'static str, Json)> {
        let number = |number: &Number| stored(&Data::Number(number.clone()).into());
        let value = match self {
            Self::Members(members) => sorted(members.iter().map(stored)),
            Self::Minimum(bound) | Self::Maximum(bound) => number(&bound.value),
            Self::MultipleOf(factor) => number(factor),
            Self::AtLeast(_, count) | Self::AtMost(_, count) => number(&count.into()),
            Self::Pattern(text) | Self::Format(text) => text.into(),
            Self::UniqueItems => true.into(),
            Self::OnlyDeclaredKeys => false.into(),
            Self::Required(keys) => sorted(keys.iter().map(|key| key.as_str().into())),
            Self::AllOf(branches) | Self::AnyOf(branches) | Self::OneOf(branches) => {
                sorted(branches.iter().map(canonical_branch))
            }
            Self::Not(branch) => canonical_branch(branch),
        };
        let exclusive = match self {
            Self::Minimum(bound) if bound.is_exclusive => Some("exclusiveMinimum"),
            Self::Maximum(bound) if bound.is_exclusive => Some("exclusiveMaximum"),
            _ => None,
        };
        let mut keywords = vec![(self.keyword(), value)];
        keywords.extend(exclusive.map(|keyword| (keyword, true.into())));
        keywords
    }
}

pub(super) fn canonical_branch(branch: &Schema) -> Json {
    let mut entries = Vec::from_iter(
        Constraint::all(&branch.keywords).flat_map(|constraint| constraint.canonical()),
    );
    match &branch.form {
        Form::Any => {}
        Form::Reference(key) => entries.push(("$ref", Json::from(&**key))),
        Form::Array(_) => entries.extend(
            branch
                .element()
                .map(|items| ("items", canonical_branch(items))),
        ),
        Form::Object(object) => {
            let fields = object.properties.iter();
            let fields = fields.map(|field| (&*field.name, canonical_branch(&field.schema)));
            entries.push(("properties", Json::object(fields)));
            let values = branch.element().map(canonical_branch);
            entries.extend(values.map(|values| ("additionalProperties", values)));
        }
        scalar => entries.push(("type", type_name(scalar).into())),
    }
    Json::object(entries)
}

pub(super) fn type_name(form: &Form) -> &'static str {
    match form {
        Form::Any | Form::Reference(_) => "any",
        Form::Boolean => "boolean",
        Form::Integer { .. } => "integer",
        Form::Number => "number",
        Form::String | Form::StringEnum(_) => "string",
        Form::IntOrString => "int-or-string",
        Form::Array(_) => "array",
        Form::Object(_) => "object",
    }
}
