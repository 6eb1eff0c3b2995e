//! The list of keywords, and the parsing of one node's keywords with openapiv3.
//!
//! openapiv3 never sees a child schema. Given a tree with one bad leaf, it takes exponential time, and its
//! error has no path.

use openapiv3::{AnySchema, SchemaData};
use serde::Deserialize;
use serde::de::value::MapDeserializer;

use crate::diagnostic::{Diagnostic, misspelling_of};
use crate::read::json::{Data, Json};

/// How a keyword's value is checked.
#[derive(Clone, Copy)]
enum Check {
    /// By openapiv3's `AnySchema`. The text describes the expected value.
    Schema(&'static str),
    /// By openapiv3's `SchemaData`.
    Data(&'static str),
    /// By the type of the outermost value, because a copy for openapiv3 would be large.
    Shallow(&'static str, fn(&Data) -> bool),
    /// The keyword is valid, and its value needs no check.
    Nothing,
}

const FLAG: &str = "true or false";
const COUNT: Check = Check::Schema("a whole number, 0 or more");
const NUMBER: Check = Check::Schema("a number");
const TEXT: Check = Check::Shallow("a string", |data| matches!(data, Data::Text(_)));
const LIST: Check = Check::Shallow("a list", |data| matches!(data, Data::List(_)));
const EXTENSION_FLAG: Check = Check::Shallow(FLAG, |data| matches!(data, Data::Bool(_)));

/// The list is searched in order, so the commonest come first.
const KEYWORDS: &[(&str, Check)] = &[
    ("type", Check::Schema("a string, such as `object`")),
    ("description", TEXT),
    (
        "properties",
        Check::Shallow("a map of schemas", |data| matches!(data, Data::Map(_))),
    ),
    (
        "items",
        Check::Shallow("a schema", |data| {
            matches!(data, Data::Map(_) | Data::List(_))
        }),
    ),
    ("required", Check::Schema("a list of property names")),
    ("format", Check::Schema("a string")),
    ("x-kubernetes-list-type", TEXT),
    ("x-kubernetes-map-type", TEXT),
    (
        "additionalProperties",
        Check::Shallow("a schema, true or false", |data| {
            matches!(data, Data::Map(_) | Data::Bool(_))
        }),
    ),
    ("default", Check::Nothing),
    ("pattern", Check::Schema("a string")),
    ("enum", LIST),
    ("anyOf", LIST),
    ("x-kubernetes-int-or-string", EXTENSION_FLAG),
    ("x-kubernetes-preserve-unknown-fields", EXTENSION_FLAG),
    ("x-kubernetes-embedded-resource", EXTENSION_FLAG),
    ("x-kubernetes-list-map-keys", LIST),
    ("x-kubernetes-validations", LIST),
    ("nullable", Check::Data(FLAG)),
    ("minimum", NUMBER),
    ("maximum", NUMBER),
    ("multipleOf", NUMBER),
    ("exclusiveMinimum", Check::Schema(FLAG)),
    ("exclusiveMaximum", Check::Schema(FLAG)),
    ("minLength", COUNT),
    ("maxLength", COUNT),
    ("minItems", COUNT),
    ("maxItems", COUNT),
    ("minProperties", COUNT),
    ("maxProperties", COUNT),
    ("uniqueItems", Check::Schema(FLAG)),
    ("oneOf", LIST),
    ("allOf", LIST),
    (
        "not",
        Check::Shallow("a schema", |data| matches!(data, Data::Map(_))),
    ),
    ("$ref", TEXT),
    ("title", Check::Data("a string")),
    ("deprecated", Check::Nothing),
    ("readOnly", Check::Nothing),
    ("writeOnly", Check::Nothing),
    ("example", Check::Nothing),
    ("externalDocs", Check::Nothing),
    ("discriminator", Check::Nothing),
    ("$schema", Check::Nothing),
    ("id", Check::Nothing),
];

pub(super) fn is_keyword(name: &str) -> bool {
    KEYWORDS.iter().any(|(known, _)| *known == name)
}

/// Entries that are not keywords are added to `unknown`.
pub(super) fn parse_node<'a>(
    node: &'a Json,
    problems: &mut Vec<Diagnostic>,
    unknown: &mut Vec<(&'a str, &'a Json)>,
) -> (AnySchema, SchemaData) {
    let mut for_schema = Vec::new();
    let mut for_data = Vec::new();
    for (name, value) in node.entries().iter().filter(|(_, value)| !value.is_null()) {
        let keyword = |expected| Keyword {
            name,
            value,
            expected,
        };
        match KEYWORDS.iter().find(|(known, _)| *known == &**name) {
            Some((_, Check::Schema(expected))) => for_schema.push(keyword(expected)),
            Some((_, Check::Data(expected))) => for_data.push(keyword(expected)),
            Some((_, Check::Shallow(expected, fits))) if !fits(&value.data) => {
                problems.push(keyword(expected).wrong_type());
            }
            Some(_) => {}
            None => unknown.push((name, value)),
        }
    }
    (
        parse(&for_schema, problems).unwrap_or_default(),
        parse(&for_data, problems).unwrap_or_default(),
    )
}

struct Keyword<'a> {
    name: &'a str,
    value: &'a Json,
    expected: &'static str,
}

impl Keyword<'_> {
    fn wrong_type(&self) -> Diagnostic {
        let (name, expected) = (self.name, self.expected);
        let non_string = self
            .value
            .items()
            .iter()
            .find(|item| item.as_str().is_none());
        let (found, bad_value) = match non_string {
            Some(item) if name == "required" => (format!("holds {}", item.describe()), item),
            _ => (format!("is {}", self.value.describe()), self.value),
        };
        let hint = match bad_value.data {
            Data::Bool(_) if name == "required" && non_string.is_none() => {
                "list the property's name under `required` in the object that holds it".to_owned()
            }
            Data::Bool(_) if non_string.is_some() || expected.starts_with("a string") => {
                "Kubernetes reads a bare y, n, yes, no, on or off as a boolean; quote it".to_owned()
            }
            _ => format!("the API server refuses this too; make `{name}` {expected}"),
        };
        Diagnostic::error(format!("`{name}` must be {expected}, but {found}"))
            .with_span(bad_value.span)
            .with_hint(hint)
    }
}

fn parse<T: for<'de> Deserialize<'de>>(
    keywords: &[Keyword<'_>],
    problems: &mut Vec<Diagnostic>,
) -> Option<T> {
    let attempt = |keywords: &[Keyword<'_>]| {
        let entries = keywords
            .iter()
            .map(|keyword| (keyword.name, keyword.value.to_value()));
        T::deserialize(MapDeserializer::<_, serde_json::Error>::new(entries)).ok()
    };
    if keywords.is_empty() {
        return None;
    }
    let parsed = attempt(keywords);
    if parsed.is_none() {
        let invalid = keywords
            .iter()
            .filter(|keyword| attempt(std::slice::from_ref(keyword)).is_none());
        problems.extend(invalid.map(Keyword::wrong_type));
    }
    parsed
}

/// Anyone may invent an `x-` extension, so one gets a warning only if it is very close to a known one.
pub(super) fn warn_of_unknown(name: &str, value: &Json) -> Option<Diagnostic> {
    let hint = match misspelling_of(name, KEYWORDS.iter().map(|(known, _)| *known)) {
        Some(suggestion)
            if !name.starts_with("x-") || strsim::osa_distance(name, suggestion) <= 2 =>
        {
            format!("did you mean `{suggestion}`?")
        }
        _ if name.starts_with("x-") => return None,
        _ => "if it is a property, move it under `properties`".to_owned(),
    };
    let warning = Diagnostic::warning(format!("the unknown keyword `{name}` is ignored"));
    Some(warning.with_span(value.span).with_hint(hint))
}
