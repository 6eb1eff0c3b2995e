//! The entries of `rename`, `replace` and `derives`.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};

use crate::diagnostic::{Diagnostic, Origin};

/// The keys are globs over the names of types, and after a dot over those of their fields.
pub(crate) type Overrides<T> = BTreeMap<String, Override<T>>;

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(transparent)]
pub(crate) struct Override<T> {
    pub value: T,
    /// Where the config has its glob.
    #[serde(skip)]
    pub origin: Option<Origin>,
}

impl<T> Override<T> {
    /// Points a diagnostic at this entry in the config.
    pub fn blame(&self, problem: Diagnostic) -> Diagnostic {
        self.origin.iter().fold(problem, Diagnostic::at)
    }
}

/// Reads `derives`, where a plain list stands for the glob `*`.
pub(super) fn derives<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Overrides<Vec<String>>, D::Error> {
    #[derive(Deserialize)]
    #[serde(
        untagged,
        expecting = "expected a list of derives, or a table of such lists by glob"
    )]
    enum Derives {
        All(Override<Vec<String>>),
        ByGlob(Overrides<Vec<String>>),
    }
    Ok(match Derives::deserialize(deserializer)? {
        Derives::All(paths) if paths.value.is_empty() => Overrides::new(),
        Derives::All(paths) => [("*".to_owned(), paths)].into(),
        Derives::ByGlob(table) => table,
    })
}
