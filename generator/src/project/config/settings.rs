//! The keys of a crate's table that describe its package. Those that shape its code are `Options`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use semver::{Version, VersionReq};
use serde::{Deserialize, Deserializer, Serialize, de};
use toml::Spanned;

use crate::options::config_keys;
use crate::project::sources::SourceEntry;

config_keys! {
    pub(crate) struct Settings {
        version: Option<Version> => Input,
        sources: Vec<Spanned<SourceEntry>> => Input,
        split: Option<Split> => Input,
        /// Relative to the config's folder.
        extras: Option<Spanned<PathBuf>> => Input,

        /// What replaced types, added derives and hand-written code need.
        #[serde(deserialize_with = "dependencies")]
        dependencies: toml::Table => Additive,
        #[serde(deserialize_with = "dependencies")]
        dev_dependencies: toml::Table => Packaging,
        features: BTreeMap<String, Spanned<Vec<String>>> => Additive,

        authors: Option<Vec<String>> => Metadata,
        categories: Option<Vec<String>> => Metadata,
        description: Option<String> => Metadata,
        documentation: Option<String> => Metadata,
        homepage: Option<String> => Metadata,
        keywords: Option<Vec<String>> => Metadata,
        license: Option<String> => Metadata,
        /// Relative to the config's folder.
        license_files: Vec<Spanned<PathBuf>> => Packaging,
        repository: Option<String> => Metadata,
        /// By default that of the kube release which goes with `k8s-openapi`.
        #[serde(deserialize_with = "rust_version")]
        rust_version: Option<String> => Metadata,
    }
}

/// How an entry is split into several crates.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Split {
    Group,
}

fn rust_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    const FIRST_OF_EDITION_2024: [u16; 2] = [1, 85];
    let text = String::deserialize(deserializer)?;
    // Cargo takes neither a sign nor a leading zero.
    let number = |part: &str| {
        part.parse()
            .ok()
            .filter(|value: &u16| value.to_string() == part)
    };
    match text.split('.').map(number).collect::<Option<Vec<_>>>() {
        Some(numbers) if numbers.len() <= 3 && numbers[..] >= FIRST_OF_EDITION_2024[..] => {
            Ok(Some(text))
        }
        _ => Err(de::Error::custom(
            "`rust-version` needs a release from \"1.85\" on, as the code is of edition 2024",
        )),
    }
}

fn dependencies<'de, D: Deserializer<'de>>(deserializer: D) -> Result<toml::Table, D::Error> {
    let table = toml::Table::deserialize(deserializer)?;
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
