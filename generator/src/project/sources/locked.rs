//! Compares a new download with the earlier ones, so that a server's fault drops no kind.

use std::path::Path;

use super::entry::SourceEntry;
use super::fetch::Fetcher;
use super::pin::{Pin, Remote};
use super::retry::Failure;
use super::source::Source;
use crate::diagnostic::{Diagnostic, FileText};
use crate::read::catalog::definitions;
use crate::read::input::Input;
use crate::read::json::Json;
use crate::read::syntax;

/// What the lock remembers of one crate's downloads.
#[derive(Clone, Default)]
pub(crate) struct LockedDownloads {
    pub pins: Vec<Pin>,
    /// The refs of its recorded version.
    pub references: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    /// What a server says in place of a file.
    Message,
    /// YAML of some other sort, such as a chart's values.
    Data,
    /// Other objects, such as the RBAC rules of a release.
    Manifests,
    /// Definitions, or mistakes that reading will report.
    Definitions,
}

impl LockedDownloads {
    /// Sorts the pins, so that each source can find its own by binary search.
    pub fn sorted(mut self) -> Self {
        self.pins
            .sort_by(|left, right| left.remote.cmp(&right.remote));
        self
    }

    pub(super) fn same_as(&self, new: &Pin) -> Option<&Pin> {
        new.remote
            .pins_in(&self.pins)
            .find(|old| old.sha256 == new.sha256)
    }

    /// `inputs` are what the source's remote at `position` now has.
    pub(super) fn check(
        &self,
        source: &Source,
        position: usize,
        inputs: &[Input],
        fetcher: &Fetcher,
    ) -> Result<(), Failure> {
        let remote = &source.remotes()[position];
        let now = content(remote, inputs);
        if now == Content::Definitions {
            return Ok(());
        }
        let mut before = None;
        for pin in self.pins_of_same_file(source, position) {
            match fetcher.pinned(source, pin) {
                Ok(inputs) => before = before.max(Some(content(&pin.remote, &inputs))),
                Err(Failure::Gone(_)) => {}
                Err(failure) => return Err(failure),
            }
        }
        let required = match before {
            Some(Content::Definitions) => Content::Definitions,
            Some(before) => before.min(Content::Data),
            None if self.pins.is_empty() => Content::Data,
            // It may take the place of definitions that are not in the cache.
            None => Content::Manifests,
        };
        if now >= required {
            return Ok(());
        }
        let problem = match before {
            Some(Content::Definitions) => "no longer defines anything",
            _ => "defines nothing, and looks like an error page",
        };
        let hint = "check what the address gives; if upstream has dropped the file, take it out of the config";
        let error = Diagnostic::error(format!("{remote} {problem}"));
        Err(error.with_hint(hint).into())
    }

    /// The pins of the same file, at the source's ref and at the recorded ones.
    fn pins_of_same_file(&self, source: &Source, position: usize) -> impl Iterator<Item = &Pin> {
        let at = |reference: &String| {
            let entry = SourceEntry {
                reference: Some(reference.clone()),
                ..source.entry.clone()
            };
            let moved = Source::recorded(entry, Path::new("")).ok()?;
            moved.remotes().get(position).cloned()
        };
        let mut remotes: Vec<Remote> = self.references.iter().filter_map(at).collect();
        remotes.push(source.remotes()[position].clone());
        (self.pins.iter()).filter(move |pin| remotes.contains(&pin.remote))
    }
}

fn content(remote: &Remote, inputs: &[Input]) -> Content {
    let mut all = inputs.iter().map(|input| content_of(&input.file));
    match remote {
        Remote::Url { .. } => all.next().unwrap_or(Content::Message),
        _ if all.any(|content| content == Content::Definitions) => Content::Definitions,
        _ => Content::Manifests,
    }
}

fn content_of(file: &FileText) -> Content {
    let Ok(documents) = syntax::load(file) else {
        return Content::Definitions;
    };
    // Servers report a fault in JSON, HTML or a few words, which at most read as a flat map.
    let is_block_yaml = !file.text().trim_start().starts_with(['{', '[', '<']);
    let is_nested = |json: &Json| {
        let mut values = json.entries().iter().map(|(_, value)| value);
        values.any(|value| value.is_map() || value.is_list())
    };
    let of_document = |json: &Json| match (json.text("apiVersion"), json.text("kind")) {
        _ if !definitions(json).is_empty() => Content::Definitions,
        (_, Some("Status")) => Content::Message,
        (Some(_), Some(_)) => Content::Manifests,
        _ if is_block_yaml && is_nested(json) => Content::Data,
        _ => Content::Message,
    };
    let all = documents.iter().map(|document| of_document(&document.json));
    all.max().unwrap_or(Content::Message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_servers_message_is_told_from_a_file_without_definitions() {
        for (text, expected) in [
            (r#"{"error": {"code": 403}}"#, Content::Message),
            (
                r#"{"apiVersion": "v1", "kind": "Status"}"#,
                Content::Message,
            ),
            ("404: Not Found", Content::Message),
            ("Please sign in\nto continue.", Content::Message),
            ("<?xml version=\"1.0\"?><Error/>", Content::Message),
            ("[]", Content::Message),
            ("apiVersion: v1\nkind: Namespace", Content::Manifests),
            ("resources:\n- widget.yaml", Content::Data),
            ("kind: CustomResourceDefinition", Content::Definitions),
        ] {
            assert_eq!(content_of(&FileText::new("", text)), expected, "{text}");
        }
    }
}
