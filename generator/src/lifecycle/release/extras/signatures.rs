//! Lists the public items of hand-written Rust, each with a hash of all that its users rely on.
//!
//! This reads syntax alone, so in doubt it reports a breaking change: every `pub` item counts,
//! even in a private module, and so does the whole text of a macro.

use super::modules::Modules;
use super::reader::{ItemReader, TraitImpl};
use crate::diagnostic::Diagnostic;
use crate::lifecycle::diff::methods_hidden_by;
use crate::project::extras::Extras;
use crate::project::lock::PublicItems;
use crate::project::sources::Digest;

#[derive(Clone, Default)]
pub(crate) struct PublicApi {
    pub items: PublicItems,
    pub impls: Vec<TraitImpl>,
}

impl PublicApi {
    /// `derives` are those of the config, whose methods may hide hand-written ones.
    pub fn of<'a>(
        extras: &Extras,
        derives: impl Iterator<Item = &'a str>,
    ) -> Result<Self, Diagnostic> {
        let mut modules = Modules::parse(extras)?;
        let mut reader = ItemReader::default();
        for file in std::mem::take(&mut modules.unread) {
            let text = extras.texts[&file].clone();
            reader.add(file, vec![text]);
        }
        modules
            .into_scopes()
            .into_iter()
            .for_each(|scope| reader.scope(scope));

        let written = reader
            .impls
            .iter()
            .map(|block| (Some(&*block.type_name), &*block.trait_name));
        let traits = Vec::from_iter(derives.map(|path| (None, path)).chain(written));
        let mut items = PublicItems::new();
        for entry in &reader.entries {
            let is_hidden = entry.method.as_ref().is_some_and(|(owner, name)| {
                traits.iter().any(|(on, path)| {
                    on.is_none_or(|on| on == owner) && methods_hidden_by(path).contains(&&**name)
                })
            });
            let resolved_tokens = reader.resolved_tokens(entry);
            let mentions = |token: &str| {
                resolved_tokens
                    .iter()
                    .copied()
                    .flatten()
                    .any(|other| other == token)
            };
            // `include!` and `#[path]` can take code from any file.
            let reads_files = (mentions("include") && mentions("!")) || entry.is_moved_module;
            let all = serde_json::json!([
                entry.tokens,
                resolved_tokens,
                is_hidden,
                reads_files.then(|| extras.digest())
            ]);
            let signatures = items.entry(entry.name.clone()).or_default();
            signatures.insert(Digest::of(all.to_string().as_bytes()));
        }
        Ok(Self {
            items,
            impls: reader.impls,
        })
    }
}
