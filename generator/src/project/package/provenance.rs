//! Tells a crate's users which upstream its schemas came from.

use std::collections::BTreeMap;

use toml_edit::{ArrayOfTables, Table, value};

use crate::project::config::Crate;
use crate::project::sources::{Pin, Remote};

/// One table for each download. A `path` source means nothing outside its repository.
pub(super) fn sources(package: &Crate, pins: &[Pin]) -> ArrayOfTables {
    let mut tables = ArrayOfTables::new();
    let pins = BTreeMap::from_iter(pins.iter().map(|pin| (&pin.remote, pin)));
    for source in &package.sources {
        for remote in source.remotes() {
            let mut table = Table::new();
            match remote {
                Remote::Url { url } => table["url"] = value(Remote::without_secrets(url)),
                Remote::Git { git, path, .. } => {
                    table["git"] = value(Remote::without_secrets(git));
                    table["path"] = value(path);
                }
            }
            table.extend(source.entry.reference.as_ref().map(|name| ("ref", name)));
            if let Some(pin) = pins.get(remote) {
                table.extend(pin.commit.as_ref().map(|id| ("commit", id.as_str())));
                table["sha256"] = value(pin.sha256.as_str());
            }
            tables.push(table);
        }
    }
    tables
}
