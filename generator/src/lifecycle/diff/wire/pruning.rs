//! Finds what one schema drops or fills in where another did not, whatever they refuse.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use super::node::{HEADER, Node};
use crate::lifecycle::diff::finding::{Place, transition};
use crate::read::json::Json;
use crate::read::schema::{Form, Step};

/// The schemas that a value passes through.
#[derive(Clone)]
pub(super) struct Passage<'a> {
    /// Those that it has passed already. What they drop or fill in is settled.
    pub earlier: Vec<Node<'a>>,
    pub old: Node<'a>,
    pub new: Node<'a>,
}

pub(super) enum Effect {
    Pruned,
    NullDropped,
    /// The old and the new.
    Default(Option<Json>, Option<Json>),
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pruned => f.write_str("now pruned"),
            Self::NullDropped => f.write_str("null now dropped"),
            Self::Default(old, new) => {
                f.write_str(&transition("default", old.as_ref(), new.as_ref()))
            }
        }
    }
}

impl<'a> Passage<'a> {
    /// Each place with what the new schema does there.
    pub fn differences(&self, place: &Place) -> Vec<(Place, Effect)> {
        let mut found = Vec::new();
        if self.may_be(|form| matches!(form, Form::Object(_))) {
            found.extend(self.fields(place));
            found.extend(self.member(&place.child(Step::Values), Node::others));
        }
        let has_end = self.old.is_undeclared() && self.new.is_undeclared();
        if !has_end && self.may_be(|form| matches!(form, Form::Array(_))) {
            let items = Self {
                earlier: self.earlier.iter().map(Node::items).collect(),
                old: self.old.items(),
                new: self.new.items(),
            };
            found.extend(items.differences(&place.child(Step::Items)));
        }
        found
    }

    fn all_but_new(&self) -> impl Iterator<Item = &Node<'a>> {
        self.earlier.iter().chain([&self.old])
    }

    fn may_be(&self, is_it: fn(&Form) -> bool) -> bool {
        let mut forms = self.all_but_new().map(Node::form);
        forms.all(|form| is_it(form) || matches!(form, Form::Any))
    }

    fn fields(&self, place: &Place) -> Vec<(Place, Effect)> {
        let declared = self
            .all_but_new()
            .chain([&self.new])
            .flat_map(Node::properties);
        let mut names = BTreeSet::from_iter(declared.map(|(name, _)| name.clone()));
        if self.old.is_resource() {
            names.extend(HEADER.map(Arc::from));
        }
        let mut found = Vec::new();
        for name in &names {
            let place = place.field(name);
            let is_settled = self.earlier.iter().any(|node| {
                node.field(name).is_none() || node.requires(name) || node.default_of(name).is_some()
            });
            let [old, new] = [&self.old, &self.new].map(|node| node.default_of(name));
            if !is_settled && old != new && self.new.field(name).is_some() {
                found.push((place.clone(), Effect::Default(old, new)));
            }
            found.extend(self.member(&place, |node| node.field(name)));
        }
        found
    }

    fn member(
        &self,
        place: &Place,
        of: impl Fn(&Node<'a>) -> Option<Node<'a>>,
    ) -> Vec<(Place, Effect)> {
        let earlier = self.earlier.iter().map(&of).collect::<Option<Vec<_>>>();
        let Some((earlier, old)) = earlier.zip(of(&self.old)) else {
            return Vec::new();
        };
        let Some(new) = of(&self.new) else {
            return vec![(place.clone(), Effect::Pruned)];
        };
        if old.is_undeclared() && new.is_undeclared() && new.others().is_some() {
            return Vec::new();
        }
        let member = Self { earlier, old, new };
        let mut found = member.differences(place);
        if member.all_but_new().all(Node::takes_null) && !member.new.is_nullable {
            found.push((place.clone(), Effect::NullDropped));
        }
        found
    }
}
