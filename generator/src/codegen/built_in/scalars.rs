//! Tells quantities, times and durations from other strings, by what their schemas say.

use serde_json::Number;

use super::Resolve;
use crdsmith_validate::syntax::duration::unit_length;

use crate::codegen::model::{BuiltIn, Type};
use crate::read::schema::keywords::Bound;
use crate::read::schema::{Form, Schema};

/// The type for a scalar that has a better one than `String` or the runtime's `IntOrString`.
pub(crate) fn scalar<'a>(schema: &'a Schema, resolve: Resolve<'a, '_>) -> Option<Type> {
    if is_quantity(schema, resolve) {
        return Some(Type::BuiltIn(BuiltIn::QUANTITY));
    }
    if refers_to(schema, "apimachinery.pkg.apis.meta.v1.MicroTime") {
        return Some(Type::MicroTime);
    }
    let schema = resolve(schema);
    let keywords = &schema.keywords;
    match (&schema.form, keywords.format.as_deref()) {
        (Form::IntOrString, _) if !is_wide(schema) => Some(Type::BuiltIn(BuiltIn::INT_OR_STRING)),
        (Form::String, Some("date-time")) => Some(Type::DateTime),
        (Form::String, Some("duration")) => Some(Type::Duration),
        (Form::String, None) if is_go_duration(keywords.pattern.as_deref()?) => {
            Some(Type::Duration)
        }
        _ => None,
    }
}

fn refers_to(schema: &Schema, name: &str) -> bool {
    matches!(&schema.form, Form::Reference(key) if key.ends_with(name))
}

/// A CRD marks one with a pattern that has the binary suffixes, and an OpenAPI document names it.
pub(super) fn is_quantity<'a>(schema: &'a Schema, resolve: Resolve<'a, '_>) -> bool {
    if refers_to(schema, "apimachinery.pkg.api.resource.Quantity") {
        return true;
    }
    let schema = resolve(schema);
    let pattern = schema.keywords.pattern.as_deref();
    match schema.form {
        Form::String => pattern.is_some_and(is_of_a_quantity),
        // `Quantity` writes a number as a string, which must then be as valid.
        Form::IntOrString => {
            let takes_digits = |pattern: &str| pattern.ends_with(")?$");
            pattern.is_some_and(|pattern| is_of_a_quantity(pattern) && takes_digits(pattern))
                && !distinguishes_numbers_from_strings(schema)
        }
        _ => false,
    }
}

/// Whether the pattern has the binary suffixes, and allows nothing else, such as a list or a percentage.
fn is_of_a_quantity(pattern: &str) -> bool {
    let is_foreign =
        |c: char| "%,".contains(c) || (c.is_alphabetic() && !"KMGTPEeinumkd".contains(c));
    ["[KMGTPE]i", "Mi|Gi", "Gi|Mi"]
        .iter()
        .any(|part| pattern.contains(part))
        && !pattern.contains(is_foreign)
}

/// Whether a constraint other than the pattern may refuse `"1"` where it takes `1`.
pub(super) fn distinguishes_numbers_from_strings(schema: &Schema) -> bool {
    let keywords = &schema.keywords;
    !keywords.members.is_empty()
        || keywords
            .rules
            .iter()
            .any(|rule| rule.source.contains("type("))
}

/// Whether the schema allows integers that k8s-openapi's 32 bits cannot hold.
pub(super) fn is_wide(schema: &Schema) -> bool {
    let keywords = &schema.keywords;
    let bounds = [&keywords.minimum, &keywords.maximum];
    keywords.format.as_deref() == Some("int64") || !bounds.into_iter().flatten().all(is_narrow)
}

pub(super) fn is_narrow(bound: &Bound) -> bool {
    Number::as_i64(&bound.value).is_some_and(|value| i32::try_from(value).is_ok())
}

/// Whether the pattern's only words are several of Go's units, and every number needs a unit.
fn is_go_duration(pattern: &str) -> bool {
    let pattern = pattern.replace("\\d", "");
    let words = pattern.split(|c: char| !c.is_alphabetic());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let is_optional = |unit: &&str| pattern.contains(&format!("|{unit})?"));
    words.len() >= 3
        && words.iter().all(|word| unit_length(word).is_some())
        && !words.iter().any(is_optional)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_is_of_a_quantity_only_if_it_allows_nothing_else() {
        for (pattern, expected) in [
            (r"^\d+(\.\d+)?([KMGTPE]i|[mkMGTPE])?$", true),
            (r"^[0-9]+(Ki|Mi|Gi)$", true),
            (r"^([0-9]+%|[0-9]+[KMGTPE]i)$", false),
            (r"^(auto|[0-9]+[KMGTPE]i)$", false),
            (r"^[0-9]+([KMGTPE]i)?B$", false),
            (r"^[0-9]+m$", false),
        ] {
            assert_eq!(is_of_a_quantity(pattern), expected, "{pattern}");
        }
    }

    #[test]
    fn a_pattern_is_of_a_go_duration_only_if_go_could_read_its_values() {
        for (pattern, expected) in [
            (r"^(\d+(\.\d+)?(ms|s|m|h))+$", true),
            (r"^(0|([0-9]+h)?([0-9]+m)?([0-9]+s)?)$", true),
            (r"^([0-9]+(d|h|m|s))+$", false),
            (r"^[0-9]+(ms|s|m)?$", false),
            (r"^([0-9]+(ms|s|m)|never)$", false),
            (r"^[0-9]+m$", false),
            (r"^[0-9]+$", false),
        ] {
            assert_eq!(is_go_duration(pattern), expected, "{pattern}");
        }
    }
}
