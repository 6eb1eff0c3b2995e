//! The names of a union's method, enum and variants.

use super::identifiers::MAX_NAME_LENGTH;
use super::words::{Symbols, fingerprint, snake, words};
use crate::codegen::model::Ident;

/// The private module beside a kind's types that switches members.
pub(crate) const UNIONS: &str = "unions";

/// The method of a struct's first union.
pub(crate) const CHOICE: &str = "choice";

const MAX_MEMBERS_IN_NAME: usize = 3;

/// The method of a further union, after its tag or its first members.
pub(crate) fn further_choice<'a>(wires: impl Iterator<Item = &'a str>) -> String {
    let names = wires
        .take(MAX_MEMBERS_IN_NAME)
        .map(|wire| snake(&words(wire, Symbols::None)));
    let words = Vec::from_iter(names).join("_or_");
    let prefix = if words.starts_with(|c: char| c.is_ascii_digit()) {
        "_"
    } else {
        ""
    };
    format!("{prefix}{words}_{CHOICE}")
}

/// `FooChoice` for the method `choice`, and `FooTypeChoice` for `type_choice`. The method's last underscores stay.
pub(crate) fn choice_enum(owner: &Ident, method: &Ident) -> String {
    let [owner, stem] = [owner, method].map(|name| name.as_str().trim_end_matches('_'));
    let words = String::from_iter(stem.split('_').map(capitalized));
    let name = [owner, &words, &method.as_str()[stem.len()..]].concat();
    if name.len() <= MAX_NAME_LENGTH {
        return name;
    }
    let ending = format!("X{}Choice", fingerprint(&name));
    name[..MAX_NAME_LENGTH - ending.len()].to_owned() + &ending
}

/// Only an underscore before a letter and after the start goes, so two fields never give one variant.
pub(crate) fn choice_variant(field: &Ident) -> Ident {
    let mut words = field.as_str().split('_');
    let mut name = capitalized(words.next().unwrap_or_default());
    for word in words {
        if name.is_empty() || !word.starts_with(|c: char| c.is_ascii_lowercase()) {
            name.push('_');
        }
        name += &capitalized(word);
    }
    Ident::new(name)
}

fn capitalized(word: &str) -> String {
    let mut letters = word.chars();
    let first = letters.next().map(|first| first.to_ascii_uppercase());
    first.into_iter().chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_that_differ_in_an_underscore_give_other_variants() {
        let fields = ["self_signed", "self_", "a1", "a_1", "_2fa", "_a", "a"];
        let variants = ["SelfSigned", "Self_", "A1", "A_1", "_2fa", "_A", "A"];
        let found = fields.map(|field| choice_variant(&Ident::new(field)));
        assert_eq!(found, variants.map(Ident::new));
    }
}
