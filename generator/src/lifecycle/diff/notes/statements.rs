//! What the notes say of one change, and in which section.

use std::borrow::Cow;
use std::sync::Arc;

use crate::codegen::markdown::code;
use crate::lifecycle::diff::Bump;
use crate::lifecycle::diff::change::{Aspect, Change};
use crate::lifecycle::diff::item::{Item, Target};

/// The parts of an entry, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Section {
    New,
    ToChange,
    Server,
    Other,
}

impl Section {
    pub fn of(bump: Bump) -> Self {
        match bump {
            Bump::Major => Self::ToChange,
            Bump::Minor => Self::New,
            Bump::Patch | Bump::None => Self::Other,
        }
    }

    pub fn heading(self) -> &'static str {
        match self {
            Self::New => "New",
            Self::ToChange => "What to change",
            Self::Server => "What the API server may now refuse or alter",
            Self::Other => "Other changes",
        }
    }
}

pub(super) struct Statement<'a> {
    pub change: &'a Change,
    pub item: Cow<'a, Item>,
    pub section: Section,
    pub text: String,
    /// The text without the names of generated types.
    pub outline: String,
}

impl Statement<'_> {
    /// What the same change has in common wherever it happens.
    pub fn key(&self) -> (Section, Option<Arc<str>>, String) {
        // A variant is the same change whichever field holds its enum.
        let is_variant = matches!(self.item.target, Target::Variant { .. });
        let field = self.change.location.path.properties().last();
        let field = field.filter(|_| !is_variant).cloned();
        (self.section, field, self.outline.clone())
    }
}

/// A change has two statements if it adds an item, and also makes the API server stricter.
pub(super) fn of(change: &Change) -> Vec<Statement<'_>> {
    let without_type = || Cow::Owned(Item::without_type(&change.location.resource));
    let item = change
        .item
        .as_ref()
        .map_or_else(without_type, Cow::Borrowed);
    let with_outline = |section, text, outline| Statement {
        change,
        item: item.clone(),
        section,
        text,
        outline,
    };
    let plain = |section, text: &str| with_outline(section, text.to_owned(), text.to_owned());
    let section = Section::of(change.bump);
    let summary = match (&item.target, change.location.path.properties().last()) {
        (Target::InsideField, Some(field)) => {
            format!("{} inside it: {}", code(field), change.summary())
        }
        _ => change.summary().to_owned(),
    };
    let in_rust = match (&item.target, change.aspect()) {
        (Target::Field { old: None, new }, Some(Aspect::Existence)) => new
            .as_ref()
            .map(|new| with_outline(Section::New, code(&new.text), code(&new.outline))),
        (Target::Field { old, new }, Some(Aspect::Type | Aspect::Presence)) => (old.as_ref())
            .zip(new.as_ref())
            .filter(|(old, new)| change.breaks_rust() && old.text != new.text)
            .map(|(old, new)| {
                let text = format!("{} to {}", code(&old.text), code(&new.text));
                let outline = format!("{} to {}", code(&old.outline), code(&new.outline));
                match old.outline == new.outline {
                    true => plain(section, &text),
                    false => with_outline(section, text, outline),
                }
            }),
        (_, Some(Aspect::Deprecation)) if change.bump > Bump::Patch => {
            Some(plain(Section::ToChange, &summary))
        }
        (
            Target::Variant {
                is_deprecated: true,
            },
            _,
        ) => {
            let text = "deprecated, as the schema no longer allows this value";
            Some(plain(Section::ToChange, text))
        }
        _ => None,
    };
    let in_rust = in_rust.or_else(|| {
        let is_for_server_only = section == Section::Other && change.breaks_wire();
        (!is_for_server_only).then(|| plain(section, &summary))
    });
    // What a user must change in Rust covers the same change on the server.
    let is_covered = (in_rust.iter()).any(|statement| statement.section == Section::ToChange);
    let on_server = (change.breaks_wire() && !is_covered).then(|| plain(Section::Server, &summary));
    in_rust.into_iter().chain(on_server).collect()
}

pub(super) fn breaks_literals(change: &Change) -> bool {
    let target = change.item.as_ref().map(|item| &item.target);
    change.breaks_rust() && matches!(target, Some(Target::Field { old: None, .. }))
}
