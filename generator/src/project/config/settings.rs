//! The keys of a crate's table: each one's name, type, default, and what it means to the crate's users.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use semver::{Version, VersionReq};
use serde::{Deserialize, Deserializer, Serialize, de};
use toml::Spanned;

use crate::options::{Helper, K8sOpenapi, Layout, UnknownFields};
use crate::project::sources::SourceEntry;

/// What a key is for, which decides how far a change to it raises the version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It shapes the types, so any change can break users.
    Api,
    /// Adding to it breaks nobody, but any other change can.
    Additions,
    /// A flag that forbids users something. Turning it off breaks nobody.
    Restriction,
    /// It goes into the manifest's `[package]` as it is.
    Metadata,
    /// It changes the package, but no code.
    Packaging,
    /// It is judged by what it leads to, and not by its text.
    Subject,
}

/// Declares [`Settings`], in which no key can be without a role. A key's default is its type's.
macro_rules! keys {
    ($($(#[$attribute:meta])* $key:ident: $type:ty => $role:ident,)*) => {
        /// A crate's table, or `[package]`, which gives defaults for every crate.
        #[derive(Clone, Debug, Default, Deserialize, Serialize)]
        #[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
        pub(crate) struct Settings {
            $($(#[$attribute])* pub $key: $type,)*
        }

        impl Role {
            /// None for a key that this release does not have.
            pub fn of(key: &str) -> Option<Self> {
                match key.replace('-', "_").as_str() {
                    $(stringify!($key) => Some(Self::$role),)*
                    _ => None,
                }
            }
        }
    };
}

keys! {
    version: Option<Version> => Subject,
    sources: Vec<Spanned<SourceEntry>> => Subject,
    split: Option<Split> => Subject,
    /// From the config's folder.
    extras: Option<Spanned<PathBuf>> => Subject,

    layout: Layout => Api,
    unknown_fields: UnknownFields => Api,
    /// None for all that this release has.
    helpers: Option<BTreeSet<Helper>> => Additions,
    non_exhaustive: bool => Restriction,
    require_spec: bool => Api,
    built_in_types: bool => Api,
    compact: bool => Api,
    rename: BTreeMap<String, String> => Api,
    replace: BTreeMap<String, String> => Api,
    derives: Derives => Additions,
    /// None for the newest that this release knows.
    k8s_openapi: Option<K8sOpenapi> => Api,
    /// What replaced types, added derives and hand-written code need.
    #[serde(deserialize_with = "dependencies")]
    dependencies: toml::Table => Additions,
    #[serde(deserialize_with = "dependencies")]
    dev_dependencies: toml::Table => Packaging,
    features: BTreeMap<String, Spanned<Vec<String>>> => Additions,

    authors: Option<Vec<String>> => Metadata,
    categories: Option<Vec<String>> => Metadata,
    description: Option<String> => Metadata,
    documentation: Option<String> => Metadata,
    homepage: Option<String> => Metadata,
    keywords: Option<Vec<String>> => Metadata,
    license: Option<String> => Metadata,
    /// From the config's folder.
    license_files: Vec<Spanned<PathBuf>> => Packaging,
    repository: Option<String> => Metadata,
    /// None for that of the kube which goes with `k8s-openapi`.
    #[serde(deserialize_with = "rust_version")]
    rust_version: Option<String> => Metadata,
}

impl Settings {
    /// The keys of some roles, in one spelling, less those that have their default.
    pub fn table(&self, is_wanted: impl Fn(Role) -> bool) -> toml::Table {
        let [mut table, defaults] = [self, &Self::default()]
            .map(|settings| toml::Table::try_from(settings).expect("settings come from TOML"));
        table.retain(|key, value| {
            Role::of(key).is_some_and(&is_wanted) && defaults.get(key) != Some(value)
        });
        table
    }
}

/// What an entry gives one crate for each of.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Split {
    Group,
}

fn rust_version<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    const FIRST_OF_EDITION_2024: [u16; 2] = [1, 85];
    let text = String::deserialize(from)?;
    // Cargo takes neither a sign nor a leading zero.
    let number = |part: &str| part.parse().ok().filter(|it: &u16| it.to_string() == part);
    match text.split('.').map(number).collect::<Option<Vec<_>>>() {
        Some(numbers) if numbers.len() <= 3 && numbers[..] >= FIRST_OF_EDITION_2024[..] => {
            Ok(Some(text))
        }
        _ => Err(de::Error::custom(
            "`rust-version` needs a release from \"1.85\" on, as the code is of edition 2024",
        )),
    }
}

fn dependencies<'de, D: Deserializer<'de>>(from: D) -> Result<toml::Table, D::Error> {
    let table = toml::Table::deserialize(from)?;
    for (name, given) in &table {
        let version = given
            .as_table()
            .map_or(Some(given), |keys| keys.get("version"));
        if version.is_some_and(|version| VersionReq::deserialize(version.clone()).is_err()) {
            return Err(de::Error::custom(format!(
                "the dependency `{name}` needs a version such as \"1.2\", or a table as in Cargo"
            )));
        }
    }
    Ok(table)
}

/// By a glob over the names of types.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(from = "WrittenDerives")]
pub(crate) struct Derives(pub BTreeMap<String, Vec<String>>);

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected a list of derives, or a table of such lists by glob"
)]
enum WrittenDerives {
    All(Vec<String>),
    ByGlob(BTreeMap<String, Vec<String>>),
}

impl From<WrittenDerives> for Derives {
    fn from(written: WrittenDerives) -> Self {
        match written {
            WrittenDerives::All(paths) if paths.is_empty() => Self::default(),
            WrittenDerives::All(paths) => Self([("*".to_owned(), paths)].into()),
            WrittenDerives::ByGlob(table) => Self(table),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(text: &str) -> String {
        let settings: Settings = toml::from_str(text).unwrap();
        settings.table(|role| role != Role::Subject).to_string()
    }

    #[test]
    fn a_default_that_is_written_out_is_left_out() {
        let defaults = "layout = 'nested'\nunknown-fields = 'drop'\nrequire-spec = false\n\
                        rename = {}\nderives = []\nlicense-files = []\nversion = '1.0.0'";
        assert_eq!(table(defaults), "");
        assert_eq!(table("require-spec = true"), "require-spec = true\n");
    }

    #[test]
    fn a_setting_has_one_spelling() {
        for [left, right] in [
            ["derives = ['Eq']", "derives = { '*' = ['Eq'] }"],
            ["k8s-openapi = '0.28.1'", "k8s-openapi = '0.28'"],
            ["helpers = ['kube', 'apply']", "helpers = ['apply', 'kube']"],
        ] {
            assert_eq!(table(left), table(right));
            assert_ne!(table(left), "");
        }
    }
}
