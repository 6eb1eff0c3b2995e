//! One change: its location, its description, and its impact on Rust and on the wire.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use super::Bump;
use super::item::Item;
use crate::codegen::markdown;
use crate::project::sources::Channel;
use crate::read::schema::{PathSegment, SchemaPath};

/// A node of a resource's schema, or of a named schema of an OpenAPI document.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Location {
    /// Such as `cert-manager.io/v1 Issuer`.
    pub resource: Arc<str>,
    pub path: SchemaPath,
}

impl Location {
    pub fn root(group: &str, version: &str, name: &str) -> Self {
        let resource = match group {
            "" => format!("{version} {name}"),
            group => format!("{group}/{version} {name}"),
        };
        Self {
            resource: resource.into(),
            path: SchemaPath::default(),
        }
    }

    pub fn child(&self, step: PathSegment) -> Self {
        let mut child = self.clone();
        child.path.0.push(step);
        child
    }

    pub fn field(&self, name: &Arc<str>) -> Self {
        self.child(PathSegment::Property(name.clone()))
    }

    /// Whether any of `locations` is this one, or lies below it.
    pub fn contains_any(&self, locations: &BTreeSet<Self>) -> bool {
        locations.range(self..).next().is_some_and(|next| {
            next.resource == self.resource && next.path.0.starts_with(&self.path.0)
        })
    }

    /// Starts a change here that breaks nothing. It still needs a patch release, because a crate embeds its schemas.
    pub fn change(&self, text: impl Into<String>) -> Change {
        Change {
            location: self.clone(),
            text: text.into(),
            summary: None,
            aspect: None,
            topic: None,
            item: None,
            is_wording_only: false,
            bump: Bump::Patch,
            wire: WireImpact::Compatible,
        }
    }

    /// The same for a value from a schema, which its summary leaves out if it is long.
    pub fn change_of(
        &self,
        subject: &str,
        old: Option<impl fmt::Display>,
        new: Option<impl fmt::Display>,
    ) -> Change {
        const MAX_SUMMARY_LENGTH: usize = 100;
        let summary = format!("{subject} {}", verb(old.as_ref(), new.as_ref()));
        let change = self.change(describe_change(subject, old, new));
        match change.text.len() > MAX_SUMMARY_LENGTH {
            true => change.with_summary(summary),
            false => change,
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.0[..] {
            [] => f.write_str(&self.resource),
            _ => write!(f, "{} {}", self.resource, self.path),
        }
    }
}

/// What changed at a location. A change to the schema and a change to the API with the same aspect are reported as one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Aspect {
    Existence,
    Scope,
    Deprecation,
    Type,
    /// Whether it may be absent or null.
    Presence,
    /// Whether an object keeps the fields that it does not declare.
    OtherFields,
    Member(Arc<str>),
}

/// The impact on stored objects and requests, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum WireImpact {
    Compatible,
    /// It cannot be decided, and counts as a break.
    MayBreak,
    Breaks,
}

impl WireImpact {
    pub fn broken_if(is_broken: bool) -> Self {
        if is_broken {
            Self::Breaks
        } else {
            Self::Compatible
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Change {
    pub location: Location,
    /// One line of Markdown, with anything from a schema in a code span.
    pub text: String,
    /// What release notes say in the place of a text that is too long for them.
    pub summary: Option<String>,
    aspect: Option<Aspect>,
    /// A report groups the changes that have the same topic, whatever their text.
    pub topic: Option<&'static str>,
    /// `None` in a schema that has no type in the crate.
    pub item: Option<Item>,
    is_wording_only: bool,
    pub bump: Bump,
    pub wire: WireImpact,
}

impl Change {
    pub fn with_aspect(mut self, aspect: impl Into<Option<Aspect>>) -> Self {
        self.aspect = aspect.into();
        self
    }

    pub fn with_topic(mut self, topic: &'static str) -> Self {
        self.topic = Some(topic);
        self
    }

    pub fn with_summary(mut self, summary: impl Into<String>) -> Self {
        self.summary = Some(summary.into());
        self
    }

    pub fn summary(&self) -> &str {
        self.summary.as_ref().unwrap_or(&self.text)
    }

    /// The text, with the doubt about its impact if there is any.
    pub fn description(&self) -> String {
        match self.wire {
            WireImpact::MayBreak => {
                format!(
                    "{}, which may refuse or alter what passed before",
                    self.text
                )
            }
            _ => self.text.clone(),
        }
    }

    pub fn aspect(&self) -> Option<&Aspect> {
        self.aspect.as_ref()
    }

    /// Marks a change that only edits documentation, or that states what was already implied.
    pub fn wording_only(mut self) -> Self {
        self.is_wording_only = true;
        self
    }

    pub fn has_effect(&self) -> bool {
        !self.is_wording_only || self.bump > Bump::Patch || self.breaks_wire()
    }

    pub fn in_channel(mut self, channel: &Channel) -> Self {
        self.location.resource = format!("{channel}: {}", self.location.resource).into();
        self.item = self.item.map(|item| item.in_channel(channel));
        self
    }

    pub fn with_bump(mut self, bump: Bump) -> Self {
        self.bump = bump;
        self
    }

    pub fn major(self) -> Self {
        self.with_bump(Bump::Major)
    }

    pub fn with_impact(mut self, wire: WireImpact) -> Self {
        self.wire = wire;
        self
    }

    pub fn breaking_wire(self, breaks_wire: bool) -> Self {
        self.with_impact(WireImpact::broken_if(breaks_wire))
    }

    pub fn breaks_wire(&self) -> bool {
        self.wire != WireImpact::Compatible
    }

    pub fn breaks_rust(&self) -> bool {
        self.bump == Bump::Major
    }

    pub fn key(&self) -> Option<(Location, Aspect)> {
        let aspect = self.aspect.clone()?;
        Some((self.location.clone(), aspect))
    }
}

/// A code span, cut short where it would fill the screen.
pub(super) fn quoted(value: impl fmt::Display) -> String {
    const MAX_CHARACTERS: usize = 240;
    let text = value.to_string();
    match text.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => markdown::code(&format!("{}…", &text[..end])),
        None => markdown::code(&text),
    }
}

pub(super) fn verb<T, U>(old: Option<T>, new: Option<U>) -> &'static str {
    match (old, new) {
        (None, _) => "added",
        (_, None) => "removed",
        _ => "changed",
    }
}

/// Describes a setting that was added, removed or changed.
pub(super) fn describe_change(
    subject: &str,
    old: Option<impl fmt::Display>,
    new: Option<impl fmt::Display>,
) -> String {
    match (old.map(quoted), new.map(quoted)) {
        (Some(old), Some(new)) => format!("{subject} changed from {old} to {new}"),
        (None, Some(new)) => format!("{subject} {new} added"),
        (Some(old), None) => format!("{subject} {old} removed"),
        (None, None) => format!("{subject} changed"),
    }
}
