//! One difference: where it is, what it is, and its verdicts.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use super::Bump;
use crate::codegen::markdown;
use crate::project::sources::Channel;
use crate::read::schema::{SchemaPath, Step};

/// A node of a resource's schema, or of a named schema of an OpenAPI document.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    /// Such as `cert-manager.io/v1 Issuer`.
    pub resource: Arc<str>,
    pub path: SchemaPath,
}

impl Place {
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

    pub fn child(&self, step: Step) -> Self {
        let mut child = self.clone();
        child.path.0.push(step);
        child
    }

    pub fn field(&self, name: &Arc<str>) -> Self {
        self.child(Step::Property(name.clone()))
    }

    /// Whether any of `places` is this one, or lies below it.
    pub fn holds_any(&self, places: &BTreeSet<Self>) -> bool {
        places.range(self..).next().is_some_and(|next| {
            next.resource == self.resource && next.path.0.starts_with(&self.path.0)
        })
    }

    /// A change here that breaks nothing. It is still a patch, as a crate embeds its schemas.
    pub fn found(&self, text: impl Into<String>) -> Finding {
        Finding {
            place: self.clone(),
            text: text.into(),
            aspect: None,
            topic: None,
            item: None,
            is_wording: false,
            bump: Bump::Patch,
            wire: Wire::Compatible,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.0[..] {
            [] => f.write_str(&self.resource),
            _ => write!(f, "{} {}", self.resource, self.path),
        }
    }
}

/// What about a place changed, where both the schema and the API can show it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Aspect {
    Existence,
    Scope,
    Type,
    /// Whether it may be absent or null.
    Presence,
    /// Whether an object keeps the fields that it does not declare.
    OtherFields,
    Member(Arc<str>),
}

/// The verdict for stored objects and requests, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Wire {
    Compatible,
    /// It cannot be decided, and counts as a break.
    MayBreak,
    Breaks,
}

impl Wire {
    pub fn broken_if(is_broken: bool) -> Self {
        if is_broken {
            Self::Breaks
        } else {
            Self::Compatible
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub place: Place,
    /// One line of Markdown, with anything from a schema in a code span.
    pub text: String,
    aspect: Option<Aspect>,
    /// Words for many findings of this sort, which a report lists together whatever their text.
    pub topic: Option<&'static str>,
    /// The Rust item at its place, such as `WidgetSpec::size`.
    pub item: Option<String>,
    is_wording: bool,
    pub bump: Bump,
    pub wire: Wire,
}

impl Finding {
    pub fn about(mut self, aspect: impl Into<Option<Aspect>>) -> Self {
        self.aspect = aspect.into();
        self
    }

    pub fn under(mut self, topic: &'static str) -> Self {
        self.topic = Some(topic);
        self
    }

    /// For what only describes a schema, or spells out what held before.
    pub fn wording(mut self) -> Self {
        self.is_wording = true;
        self
    }

    pub fn has_effect(&self) -> bool {
        !self.is_wording || self.bump > Bump::Patch || self.breaks_wire()
    }

    pub fn in_channel(mut self, channel: &Channel) -> Self {
        self.place.resource = format!("{channel}: {}", self.place.resource).into();
        self.item = self.item.map(|item| Channel::prefix(Some(channel)) + &item);
        self
    }

    pub fn needing(mut self, bump: Bump) -> Self {
        self.bump = bump;
        self
    }

    pub fn major(self) -> Self {
        self.needing(Bump::Major)
    }

    pub fn judged(mut self, wire: Wire) -> Self {
        self.wire = wire;
        self
    }

    pub fn breaking_wire(self, breaks_wire: bool) -> Self {
        self.judged(Wire::broken_if(breaks_wire))
    }

    pub fn breaks_wire(&self) -> bool {
        self.wire != Wire::Compatible
    }

    pub fn breaks_rust(&self) -> bool {
        self.bump == Bump::Major
    }

    pub fn key(&self) -> Option<(Place, Aspect)> {
        let aspect = self.aspect.clone()?;
        Some((self.place.clone(), aspect))
    }
}

/// A code span, cut short where it would fill the screen.
pub(super) fn quoted(value: impl fmt::Display) -> String {
    const MOST_CHARACTERS: usize = 240;
    let text = value.to_string();
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => markdown::code(&format!("{}…", &text[..end])),
        None => markdown::code(&text),
    }
}

/// Words for a setting that was added, removed or changed.
pub(super) fn transition(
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
