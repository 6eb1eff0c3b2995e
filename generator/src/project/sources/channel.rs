//! A source's `module`, which keeps one variant of some kinds apart from the others.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::codegen::model::is_keyword;
use crate::read::catalog::Catalog;

/// What a crate's sources define. It always has the root's, under `None`.
pub(crate) type Catalogs = BTreeMap<Option<Channel>, Catalog>;

/// The name of a module, of its file and of its cargo feature.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub(crate) struct Channel(String);

impl Channel {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// What goes before a path to lead into the channel, if there is one.
    pub fn prefix(channel: Option<&Self>) -> String {
        channel.map(|name| format!("{name}::")).unwrap_or_default()
    }
}

impl TryFrom<String> for Channel {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let is_allowed = |c: char| matches!(c, 'a'..='z' | '0'..='9' | '_');
        if !name.starts_with(|c: char| c.is_ascii_lowercase()) || !name.chars().all(is_allowed) {
            return Err(format!(
                "the module `{name}` needs a name of small letters, digits and underscores, with a letter first"
            ));
        }
        if is_keyword(&name) || matches!(&*name, "crate" | "self" | "super") {
            return Err(format!(
                "the module `{name}` has the name of a keyword of Rust"
            ));
        }
        Ok(Self(name))
    }
}

impl fmt::Display for Channel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
