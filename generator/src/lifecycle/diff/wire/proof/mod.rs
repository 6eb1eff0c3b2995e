//! Shows that a new constraint holds for every value that the old schema took.
//!
//! The constraint is evaluated on a value about which nothing is decided but what the old schema
//! says. Each question that this leaves open, such as whether a field is there, splits the value
//! into cases. A case in which the constraint fails must be one that an old constraint refuses.
//! What is not understood is one more open question, so ignorance can only raise a false alarm.

mod cases;
mod cel;
mod check;
mod value;

use std::cell::OnceCell;

use super::constraint::Constraint;
use super::node::Node;
use crate::lifecycle::diff::finding::Wire;
use crate::read::json::Json;
use crate::read::schema::keywords::Rule;
use cases::{Case, Search};
use cel::{Notes, Program};
use value::{Kind, Value};

/// Judges constraints at one node. Values have the new schema's defaults, as they would on the server.
pub(super) struct Prover<'a> {
    old: &'a Node<'a>,
    new: &'a Node<'a>,
    old_rules: OnceCell<Vec<Program>>,
    keeps_required: OnceCell<bool>,
    search: Search,
}

impl<'a> Prover<'a> {
    pub fn new([old, new]: &'a [Node<'a>; 2]) -> Self {
        Self {
            old,
            new,
            old_rules: OnceCell::new(),
            keeps_required: OnceCell::new(),
            search: Search::new(),
        }
    }

    pub fn constraint(&self, constraint: Constraint<'_>) -> Wire {
        let verdict = self.prove(|case, value, _| check::meets(case, value, constraint));
        // Branches tie fields together in more ways than the cases know of.
        if constraint.is_junctor() {
            verdict.min(Wire::MayBreak)
        } else {
            verdict
        }
    }

    pub fn required(&self, key: &str) -> Wire {
        self.constraint(Constraint::Required(&[key.to_owned()]))
    }

    pub fn rule(&self, rule: &Rule) -> Wire {
        let Some(program) = Program::parse(rule) else {
            return Wire::MayBreak;
        };
        let verdict = self.prove(|case, value, notes| program.holds(case, value, notes));
        verdict.min(Wire::MayBreak)
    }

    /// The verdict on refusing this member of the old enum.
    pub fn without(&self, member: &Json) -> Wire {
        let value = Value::exactly(member.clone(), self.old.clone());
        Wire::broken_if(!self.was_refused(&self.search.start(), &value, &Notes::default()))
    }

    /// The scale subresource wants a count of replicas at a path such as `.spec.replicas`, or nothing.
    pub fn replicas(&self, path: &str) -> Wire {
        self.at(path, |case, value| {
            value.kind(case) == Kind::Integer
                && !value.is_at_most(case, -1)
                && value.is_at_most(case, i32::MAX.into())
        })
    }

    /// And a string at the path of its label selector.
    pub fn selector(&self, path: &str) -> Wire {
        self.at(path, |case, value| value.kind(case) == Kind::Text)
    }

    fn at(&self, path: &str, holds: impl Fn(&mut Case<'_>, &Value<'_>) -> bool) -> Wire {
        self.prove(|case, root, _| {
            let mut value = root.clone();
            for name in path.trim_start_matches('.').split('.') {
                match value.kind(case) {
                    Kind::Object => match value.field(case, name) {
                        Some(field) => value = field,
                        None => return true,
                    },
                    kind => return kind == Kind::Null,
                }
            }
            holds(case, &value)
        })
    }

    fn prove<'p>(
        &'p self,
        holds: impl Fn(&mut Case<'_>, &Value<'p>, &mut Notes<'p>) -> bool,
    ) -> Wire {
        let mut verdict = Wire::MayBreak;
        let is_proved = self.search.start().always(|case| {
            let [before, after] = [None, Some(self.new.clone())]
                .map(|new| Value::any(case, "self".into(), self.old.clone(), new));
            let mut notes = Notes::default();
            let is_fine =
                holds(case, &after, &mut notes) || self.was_refused(case, &before, &notes);
            if !is_fine && !case.is_doubtful && !self.search.is_exhausted() {
                verdict = Wire::Breaks;
            }
            is_fine
        });
        if is_proved { Wire::Compatible } else { verdict }
    }

    /// Whether an old value is made so as to meet this, which spares each proof a pass over a long list.
    fn is_given(&self, value: &Value<'_>, old: Constraint<'_>) -> bool {
        match (old, &value.known) {
            (Constraint::Members(_), Some(member)) => !member.is_null(),
            (Constraint::Required(keys), None) => {
                let keeps_all = || keys.iter().all(|key| self.old.field(key).is_some());
                *self.keeps_required.get_or_init(keeps_all)
            }
            _ => false,
        }
    }

    fn was_refused(&self, case: &Case<'_>, value: &Value<'_>, notes: &Notes<'_>) -> bool {
        let keywords = &self.old.keywords;
        let rules = self
            .old_rules
            .get_or_init(|| keywords.rules.iter().filter_map(Program::parse).collect());
        let mut open = Constraint::all(keywords).filter(|old| !self.is_given(value, *old));
        open.any(|old| case.always(|case| !check::meets(case, value, old)))
            || rules
                .iter()
                .any(|old| case.always(|case| old.refuses(case, value, notes.clone())))
    }
}
