//! The logic of fields that exclude each other.

use serde::de::DeserializeOwned;

use crate::ChoiceError;

/// A struct with unions.
pub trait Unions {
    /// Makes way for a member: unsets its rivals, and sets its tag. `changed` gets the wire name of each of those.
    fn choose(&mut self, member: &str, changed: &mut dyn FnMut(&'static str));
}

/// The one variant that is there. `variants` has an entry for each of the `members`.
pub fn only_member<T: Copy>(
    type_name: &'static str,
    members: &'static [&'static str],
    variants: &[Option<T>],
) -> Result<T, ChoiceError> {
    let mut present = variants.iter().flatten();
    if let (Some(only), None) = (present.next(), present.next()) {
        return Ok(*only);
    }
    let set = members.iter().zip(variants);
    Err(ChoiceError {
        type_name,
        members,
        set: Vec::from_iter(set.filter_map(|(wire, variant)| variant.map(|_| *wire))),
    })
}

/// A tag's value in its field's type, unless that is a type of the user's which cannot hold it.
pub fn parse_tag<T: DeserializeOwned>(text: &str) -> Option<T> {
    serde_json::from_value(text.into()).ok()
}

/// Whether a tag's value spells a field's name, as `URLRewrite` and `url-rewrite` do `urlRewrite`.
pub fn spells(value: &str, name: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        let letters = text.chars().filter(|c| c.is_alphanumeric());
        letters.map(|c| c.to_ascii_lowercase())
    }
    letters(value).eq(letters(name))
}
