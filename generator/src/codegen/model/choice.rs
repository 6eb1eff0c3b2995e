//! One decision about a place of a schema, and the words in which a lock stores it.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Ident, Type};

/// A decision that users' code depends on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) enum Choice {
    /// The struct is the type of k8s-openapi at this path.
    BuiltIn(String),
    /// The struct is our own.
    Generated,
    Plain(PlainType),
    /// The map has a type alias, as its object once declared nothing.
    MapAlias,
    Optional,
    Nullable,
    Variant {
        name: Ident,
        wire: Arc<str>,
    },
    Name(Named, Ident),
    /// What the field's `x_or_default` falls back on, as JSON.
    Default(Arc<str>),
    /// The type is the one of this name in its group's module `shared`.
    Shared(Ident),
    /// The type is defined in its kind's module.
    Unshared,
    /// The shared struct has this field for the sake of another place.
    Undeclared,
    /// A method of the struct, which serves one of its fields.
    Method {
        set: MethodSet,
        field: Ident,
        name: Ident,
    },
}

/// Defines an enum with a word for each variant.
macro_rules! with_words {
    ($(#[$docs:meta])* $name:ident { $($(#[$variant_docs:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$docs])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum $name { $($(#[$variant_docs])* $variant,)* }

        impl $name {
            fn word(self) -> &'static str {
                match self { $(Self::$variant => $word,)* }
            }

            fn from_word(word: &str) -> Option<Self> {
                match word { $($word => Some(Self::$variant),)* _ => None }
            }
        }
    };
}

with_words! {
    /// A type that still holds every value when its schema becomes more exact.
    PlainType {
        String = "string",
        DateTime = "date-time",
        MicroTime = "micro-time",
        Duration = "duration",
        I64 = "i64",
        IntOrString = "int-or-string",
        /// A map of JSON values.
        Map = "map",
    }
}

with_words! {
    /// What has a name.
    Named {
        GroupModule = "group-module",
        VersionModule = "version-module",
        Module = "module",
        /// A variant of `AnyResource`.
        ResourceVariant = "any-resource",
        Type = "type",
        Field = "field",
        /// A struct's map of other fields.
        Rest = "rest-field",
        Remembered = "remembered-field",
        /// The method of a union that the field is a member of.
        Union = "union",
        TwinUnion = "twin-union",
        /// The enum of one of a struct's unions.
        UnionEnum = "union-enum",
    }
}

with_words! {
    /// Methods whose names must differ.
    MethodSet {
        Accessors = "accessor",
        Setters = "setter",
        TwinAccessors = "twin-accessor",
        TwinSetters = "twin-setter",
    }
}

impl MethodSet {
    pub fn of_twin(self) -> Self {
        match self {
            Self::Accessors | Self::TwinAccessors => Self::TwinAccessors,
            Self::Setters | Self::TwinSetters => Self::TwinSetters,
        }
    }
}

impl PlainType {
    pub fn of(ty: &Type) -> Option<Self> {
        Some(match ty {
            Type::String => Self::String,
            Type::DateTime => Self::DateTime,
            Type::MicroTime => Self::MicroTime,
            Type::Duration => Self::Duration,
            Type::I64 => Self::I64,
            Type::IntOrString => Self::IntOrString,
            Type::Map(values) if **values == Type::Json => Self::Map,
            _ => return None,
        })
    }

    /// The type, if it is one of those that hold any string.
    pub fn of_text(self) -> Option<Type> {
        match self {
            Self::String => Some(Type::String),
            Self::DateTime => Some(Type::DateTime),
            Self::MicroTime => Some(Type::MicroTime),
            Self::Duration => Some(Type::Duration),
            Self::I64 | Self::IntOrString | Self::Map => None,
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(path) => write!(f, "built-in {path}"),
            Self::Generated => f.write_str("generated"),
            Self::Plain(ty) => f.write_str(ty.word()),
            Self::MapAlias => f.write_str("map-alias"),
            Self::Optional => f.write_str("optional"),
            Self::Nullable => f.write_str("nullable"),
            Self::Variant { name, wire } => write!(f, "variant {} {wire}", name.as_str()),
            Self::Name(named, name) => write!(f, "{} {}", named.word(), name.as_str()),
            Self::Default(json) => write!(f, "default {json}"),
            Self::Shared(name) => write!(f, "shared {}", name.as_str()),
            Self::Undeclared => f.write_str("undeclared"),
            Self::Unshared => f.write_str("unshared"),
            Self::Method { set, field, name } => {
                write!(f, "{} {} {}", set.word(), field.as_str(), name.as_str())
            }
        }
    }
}

impl From<Choice> for String {
    fn from(choice: Choice) -> Self {
        choice.to_string()
    }
}

impl TryFrom<String> for Choice {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        parse(&text).ok_or_else(|| format!("`{}` is no choice", text.escape_debug()))
    }
}

fn parse(text: &str) -> Option<Choice> {
    if let Some(json) = text.strip_prefix("default ") {
        let value: serde_json::Value = serde_json::from_str(json).ok()?;
        return Some(Choice::Default(value.to_string().into()));
    }
    Some(match Vec::from_iter(text.splitn(3, ' '))[..] {
        ["built-in", path] => Choice::BuiltIn(path.to_owned()),
        ["generated"] => Choice::Generated,
        ["map-alias"] => Choice::MapAlias,
        ["optional"] => Choice::Optional,
        ["nullable"] => Choice::Nullable,
        ["undeclared"] => Choice::Undeclared,
        ["unshared"] => Choice::Unshared,
        ["shared", name] => Choice::Shared(Ident::parse(name)?),
        ["variant", name, wire] => Choice::Variant {
            name: Ident::parse(name)?,
            wire: wire.into(),
        },
        [ty] => Choice::Plain(PlainType::from_word(ty)?),
        [named, name] => Choice::Name(Named::from_word(named)?, Ident::parse(name)?),
        [set, field, name] => Choice::Method {
            set: MethodSet::from_word(set)?,
            field: Ident::parse(field)?,
            name: Ident::parse(name)?,
        },
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_choice_is_written_as_it_was_read() {
        for text in [
            "built-in api::core::v1::Toleration",
            "generated",
            "date-time",
            "optional",
            "nullable",
            "variant Empty ",
            "variant KeepWarm keep it\nwarm",
            "field type",
            r#"default {"a":"b c d"}"#,
            "shared SecretKeyRef",
            "unshared",
            "twin-setter hosts add_hosts",
        ] {
            assert_eq!(parse(text).unwrap().to_string(), text);
        }
    }

    #[test]
    fn a_name_must_be_an_identifier() {
        for text in ["module ../a", "type 1a", "field self", "field _", "type "] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
