//! The names of fields, variants, types and modules.

use super::clash::{Round, claim, settle};
use super::words::{
    Symbols, case_style, fingerprint, lower_camel, snake, upper_camel, upper_camel_with_numbers,
    words,
};
use crate::codegen::model::{BuiltIn, Ident, Kept, Named};
use crate::read::schema::{PathSegment, SchemaPath};

/// rustdoc makes a file of each type's name, and file systems stop at 255 bytes.
pub(super) const MAX_NAME_LENGTH: usize = 230;
const LONGEST_MODULE: usize = 100;

/// No name that is made from a schema has a letter after a first underscore.
pub(crate) const HIDDEN_FIELD: &str = "_non_exhaustive";

/// Gives the name that a wire name had in an earlier release.
pub(crate) trait KeptName<'k>: Fn(&str) -> Option<&'k Ident> {}

impl<'k, F: Fn(&str) -> Option<&'k Ident>> KeptName<'k> for F {}

pub(crate) fn is_type_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_uppercase())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && name.len() <= MAX_NAME_LENGTH
        && name != "Self"
}

/// Whether rustc takes it for a field and for the field's methods, with no warning.
pub(crate) fn is_field_name(name: &str) -> bool {
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|c| matches!(c, b'a'..=b'z' | b'0'..=b'9'))
    };
    name.trim_matches('_').split('_').all(is_word)
        && legal(name.to_owned(), '_', MAX_NAME_LENGTH) == name
        && name != HIDDEN_FIELD
}

fn legal(name: String, digit_prefix: char, longest: usize) -> String {
    match name.as_str() {
        "self" | "Self" | "super" | "crate" => name + "_",
        _ if name.starts_with(|c: char| c.is_ascii_digit()) => {
            legal(format!("{digit_prefix}{name}"), digit_prefix, longest)
        }
        _ if name.len() > longest => format!(
            "{}{}",
            name[..longest - 6].trim_end_matches('_'),
            fingerprint(&name)
        ),
        _ => name,
    }
}

/// The words of the name that this text asks for in a round.
fn words_for_round(text: &str, round: Round, plain: Symbols) -> String {
    match round {
        Round::Plain => words(text, plain),
        Round::WithSymbols => words(text, Symbols::All),
        Round::Qualified => format!("{} {}", words(text, Symbols::All), case_style(text)),
        Round::Fingerprinted => format!("{} x{}", words(text, plain), fingerprint(text)),
    }
}

/// In a clash, the name in Kubernetes' usual style keeps the plain form.
pub(crate) fn fields<'k>(wires: &[&str], kept: impl KeptName<'k>, reserved: &[&str]) -> Vec<Ident> {
    let rank = |wire: &&str| usize::from(lower_camel(wire) != *wire);
    settle(
        wires,
        |wire| kept(wire),
        reserved,
        rank,
        |wire, round| {
            legal(
                snake(&words_for_round(wire, round, Symbols::None)),
                '_',
                MAX_NAME_LENGTH,
            )
        },
    )
}

/// The map of a struct's other fields, whose name changes if a declared field has it.
pub(crate) fn rest<'a>(kept: Option<&Ident>, fields: impl Iterator<Item = &'a Ident>) -> Ident {
    beside_fields(kept.map_or("additional_properties", Ident::as_str), fields)
}

/// A resource's field for what its types cannot say.
pub(crate) fn remembered<'a>(
    kept: Option<&Ident>,
    fields: impl Iterator<Item = &'a Ident>,
) -> Ident {
    beside_fields(kept.map_or("remembered", Ident::as_str), fields)
}

fn beside_fields<'a>(name: &str, fields: impl Iterator<Item = &'a Ident>) -> Ident {
    claim(
        name,
        &mut fields.map(|name| name.as_str().to_owned()).collect(),
    )
}

/// The twin of one of k8s-openapi's structs. Of several with one name, only that of the core group keeps it.
pub(crate) fn built_in_twin(ty: BuiltIn, mut all: impl Iterator<Item = BuiltIn>) -> Ident {
    let is_core = ty.module() == "api::core::v1";
    if is_core || !all.any(|other| other != ty && other.name() == ty.name()) {
        return Ident::new(ty.name());
    }
    let segments = Vec::from_iter(ty.module().split("::"));
    let group_and_version = segments[segments.len().saturating_sub(2)..].join(" ");
    Ident::new(upper_camel(&group_and_version) + ty.name())
}

pub(crate) fn variants<'k>(wires: &[&str], kept: impl KeptName<'k>) -> Vec<Ident> {
    let rank = |wire: &&str| usize::from(upper_camel(wire) != *wire);
    settle(
        wires,
        |wire| kept(wire),
        &["Unrecognized"],
        rank,
        |wire, round| {
            let words = words_for_round(wire, round, Symbols::Meaningful);
            legal(upper_camel_with_numbers(&words), 'V', MAX_NAME_LENGTH)
        },
    )
}

/// The types of kinds, or of named schemas.
pub(super) fn root_types<'k>(subjects: &[&str], kept: impl KeptName<'k>) -> Vec<Ident> {
    let rank = |subject: &&str| usize::from(upper_camel(subject) != *subject);
    settle(
        subjects,
        |subject| kept(subject),
        &[],
        rank,
        |subject, round| {
            legal(
                upper_camel(&words_for_round(subject, round, Symbols::None)),
                'T',
                LONGEST_MODULE,
            )
        },
    )
}

/// The types below a root. In a clash, the shortest path keeps the plain name.
pub(crate) fn nested_types(
    root: &Ident,
    is_resource: bool,
    paths: &[&SchemaPath],
    kept: &Kept,
    reserved: &[&str],
) -> Vec<Ident> {
    let root = root.as_str();
    let kept = |path: &&SchemaPath| kept.at(path).name(Named::Type);
    let rank = |path: &&SchemaPath| path.properties().count();
    settle(
        paths,
        kept,
        &[reserved, &[root]].concat(),
        rank,
        |path, round| {
            let is_below_spec = matches!(&path.0[..], [PathSegment::Property(first), ..] if &**first == "spec")
                && rank(path) > 1;
            let skipped = usize::from(is_resource && is_below_spec && round != Round::WithSymbols);
            let mut name = root.trim_end_matches('_').to_owned();
            let symbols = if round == Round::Qualified {
                Symbols::All
            } else {
                Symbols::None
            };
            for property in path.properties().skip(skipped) {
                name.push_str(&upper_camel(&words(property, symbols)));
            }
            match round {
                Round::WithSymbols | Round::Qualified
                    if path.0.last() == Some(&PathSegment::Values) =>
                {
                    name.push_str("Value")
                }
                Round::Fingerprinted => name.extend(["X", &fingerprint(&path.pointer())]),
                _ => {}
            }
            legal(name, 'T', MAX_NAME_LENGTH)
        },
    )
}

/// Trailing underscores stay at the end, as rustc warns of one inside a type's name.
pub(crate) fn builder(of: &Ident) -> Ident {
    let stem = of.as_str().trim_end_matches('_');
    Ident::new(format!("{stem}Builder{}", &of.as_str()[stem.len()..]))
}

pub(super) fn modules<'k>(
    wires: &[&str],
    kept: impl KeptName<'k>,
    reserved: &[&str],
) -> Vec<Ident> {
    // Files of these names mean something else to Cargo or to Windows.
    let is_special = |name: &str| {
        let is_port = matches!(name.as_bytes(), [b'c', b'o', b'm', digit] | [b'l', b'p', b't', digit] if digit.is_ascii_digit());
        is_port || matches!(name, "mod" | "aux" | "con" | "nul" | "prn") || reserved.contains(&name)
    };
    let rank = |wire: &&str| usize::from(upper_camel(wire) != *wire);
    settle(
        wires,
        |wire| kept(wire),
        &[],
        rank,
        |wire, round| {
            let name = legal(
                snake(&words_for_round(wire, round, Symbols::None)),
                '_',
                LONGEST_MODULE,
            );
            if is_special(&name) { name + "_" } else { name }
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_names(name: fn(&[&str]) -> Vec<Ident>, table: &[(&str, &str)]) {
        let (mut wires, mut expected): (Vec<&str>, Vec<Ident>) = table
            .iter()
            .map(|&(wire, name)| (wire, Ident::new(name)))
            .unzip();
        assert_eq!(name(&wires), expected);
        wires.reverse();
        expected.reverse();
        assert_eq!(name(&wires), expected);
    }

    #[test]
    fn fields_are_snake_case_and_legal() {
        assert_names(
            |wires| fields(wires, |_: &str| None, &[]),
            &[
                ("podIPs", "pod_ips"),
                ("externalIPsEnabled", "external_ips_enabled"),
                ("caPEM", "ca_pem"),
                ("enableIPsec", "enable_ipsec"),
                ("self", "self_"),
                ("2fa", "_2fa"),
                ("größe", "grosse"),
                ("example.com/owner", "example_com_owner"),
                ("", "empty"),
                ("*", "star"),
            ],
        );
    }

    #[test]
    fn clashing_fields_are_told_apart_by_their_spelling() {
        assert_names(
            |wires| fields(wires, |_: &str| None, &[]),
            &[
                ("logLevel", "log_level"),
                ("log.level", "log_dot_level"),
                ("LogLevel", "log_level_title"),
                ("ref", "ref"),
                ("$ref", "dollar_ref"),
            ],
        );
    }

    #[test]
    fn variants_get_words_for_symbols() {
        assert_names(
            |wires| variants(wires, |_: &str| None),
            &[
                ("!=", "NotEqual"),
                ("=", "Equal"),
                ("-1", "Minus1"),
                ("1.10", "V1_10"),
                ("11.0", "V11_0"),
                ("read:*", "ReadStar"),
                ("Replace", "Replace"),
                ("replace", "ReplaceLower"),
                ("Unrecognized", "UnrecognizedTitle"),
                ("Self", "Self_"),
                ("東京", "U6771U4eac"),
            ],
        );
    }

    #[test]
    fn the_fingerprint_never_changes() {
        // FNV-1a of "a" is e40c292c.
        assert_eq!(fingerprint("a"), "0c29c8");
    }
}
