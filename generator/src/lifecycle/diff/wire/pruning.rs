//! Finds what a new schema prunes or defaults differently from an old one. Validation plays no part here.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use super::node::{Node, RESOURCE_FIELDS};
use crate::lifecycle::diff::change::{Location, describe_change};
use crate::read::json::Json;
use crate::read::schema::{Form, PathSegment};

/// The schemas that a value passes through.
#[derive(Clone)]
pub(super) struct SchemaChain<'a> {
    /// The schemas that were applied first. What they prune or default cannot differ afterwards.
    pub earlier: Vec<Node<'a>>,
    pub old: Node<'a>,
    pub new: Node<'a>,
}

pub(super) enum Effect {
    Pruned,
    NullDropped,
    /// The old and the new default.
    Default(Option<Json>, Option<Json>),
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pruned => f.write_str("now pruned"),
            Self::NullDropped => f.write_str("null now dropped"),
            Self::Default(old, new) => {
                f.write_str(&describe_change("default", old.as_ref(), new.as_ref()))
            }
        }
    }
}

impl<'a> SchemaChain<'a> {
    /// The locations at which the new schema has another effect than the old one.
    pub fn differences(&self, location: &Location) -> Vec<(Location, Effect)> {
        let mut found = Vec::new();
        if self.may_be(|form| matches!(form, Form::Object(_))) {
            found.extend(self.fields(location));
            found.extend(self.member(
                &location.child(PathSegment::Values),
                Node::undeclared_values,
            ));
        }
        let is_leaf = self.old.is_undeclared() && self.new.is_undeclared();
        if !is_leaf && self.may_be(|form| matches!(form, Form::Array(_))) {
            let items = Self {
                earlier: self.earlier.iter().map(Node::items).collect(),
                old: self.old.items(),
                new: self.new.items(),
            };
            found.extend(items.differences(&location.child(PathSegment::Items)));
        }
        found
    }

    fn all_but_new(&self) -> impl Iterator<Item = &Node<'a>> {
        self.earlier.iter().chain([&self.old])
    }

    fn may_be(&self, is_form: fn(&Form) -> bool) -> bool {
        let mut forms = self.all_but_new().map(Node::form);
        forms.all(|form| is_form(form) || matches!(form, Form::Any))
    }

    fn fields(&self, location: &Location) -> Vec<(Location, Effect)> {
        let declared = self
            .all_but_new()
            .chain([&self.new])
            .flat_map(Node::properties);
        let mut names = BTreeSet::from_iter(declared.map(|(name, _)| name.clone()));
        if self.old.is_resource() {
            names.extend(RESOURCE_FIELDS.map(Arc::from));
        }
        let mut found = Vec::new();
        for name in &names {
            let location = location.field(name);
            let is_settled = self.earlier.iter().any(|node| {
                node.field(name).is_none() || node.requires(name) || node.default_of(name).is_some()
            });
            let [old, new] = [&self.old, &self.new].map(|node| node.default_of(name));
            if !is_settled && old != new && self.new.field(name).is_some() {
                found.push((location.clone(), Effect::Default(old, new)));
            }
            found.extend(self.member(&location, |node| node.field(name)));
        }
        found
    }

    fn member(
        &self,
        location: &Location,
        of: impl Fn(&Node<'a>) -> Option<Node<'a>>,
    ) -> Vec<(Location, Effect)> {
        let earlier = self.earlier.iter().map(&of).collect::<Option<Vec<_>>>();
        let Some((earlier, old)) = earlier.zip(of(&self.old)) else {
            return Vec::new();
        };
        let Some(new) = of(&self.new) else {
            return vec![(location.clone(), Effect::Pruned)];
        };
        if old.is_undeclared() && new.is_undeclared() && new.undeclared_values().is_some() {
            return Vec::new();
        }
        let member = Self { earlier, old, new };
        let mut found = member.differences(location);
        if member.all_but_new().all(Node::takes_null) && !member.new.is_nullable {
            found.push((location.clone(), Effect::NullDropped));
        }
        found
    }
}
