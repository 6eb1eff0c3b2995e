//! Shows that a new constraint holds for every value that the old schema accepted.
//!
//! The constraint is evaluated on a symbolic value, about which only the old schema is known. Each open
//! question, such as whether a field is present, splits the value into cases. A case in which the constraint
//! fails must be one that an old constraint refuses. Anything that is not understood becomes one more open
//! question, so it can cause a false alarm but never a false proof.

mod cases;
mod cel;
mod check;
mod value;

use std::cell::OnceCell;

use super::constraint::Constraint;
use super::node::Node;
use crate::lifecycle::diff::change::WireImpact;
use crate::read::json::Json;
use crate::read::schema::keywords::Rule;
use cases::{Case, Search};
use cel::{ParsedRule, RuleContext};
use value::{JsonType, Value};

/// Proves constraints at one node. Values have the new schema's defaults, as they would on the server.
pub(super) struct Prover<'a> {
    old: &'a Node<'a>,
    new: &'a Node<'a>,
    old_rules: OnceCell<Vec<ParsedRule>>,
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

    pub fn constraint(&self, constraint: Constraint<'_>) -> WireImpact {
        let impact = self.prove(|case, value, _| check::meets(case, value, constraint));
        // The cases do not model every way in which branches relate fields, so a failing case may be impossible.
        if constraint.is_junctor() {
            impact.min(WireImpact::MayBreak)
        } else {
            impact
        }
    }

    pub fn required(&self, key: &str) -> WireImpact {
        self.constraint(Constraint::Required(&[key.to_owned()]))
    }

    pub fn rule(&self, rule: &Rule) -> WireImpact {
        let Some(parsed) = ParsedRule::parse(rule) else {
            return WireImpact::MayBreak;
        };
        let impact = self.prove(|case, value, context| parsed.holds(case, value, context));
        impact.min(WireImpact::MayBreak)
    }

    /// The impact of removing this member from the old enum.
    pub fn without(&self, member: &Json) -> WireImpact {
        let value = Value::exactly(member.clone(), self.old.clone());
        WireImpact::broken_if(!self.was_refused(
            &self.search.start(),
            &value,
            &RuleContext::default(),
        ))
    }

    /// The scale subresource requires that a path such as `.spec.replicas` is absent or holds a count.
    pub fn replicas(&self, path: &str) -> WireImpact {
        self.at(path, |case, value| {
            value.kind(case) == JsonType::Integer
                && !value.is_at_most(case, -1)
                && value.is_at_most(case, i32::MAX.into())
        })
    }

    /// The scale subresource requires that the path of its label selector is absent or holds a string.
    pub fn selector(&self, path: &str) -> WireImpact {
        self.at(path, |case, value| value.kind(case) == JsonType::Text)
    }

    fn at(&self, path: &str, holds: impl Fn(&mut Case<'_>, &Value<'_>) -> bool) -> WireImpact {
        self.prove(|case, root, _| {
            let mut value = root.clone();
            for name in path.trim_start_matches('.').split('.') {
                match value.kind(case) {
                    JsonType::Object => match value.field(case, name) {
                        Some(field) => value = field,
                        None => return true,
                    },
                    kind => return kind == JsonType::Null,
                }
            }
            holds(case, &value)
        })
    }

    fn prove<'p>(
        &'p self,
        holds: impl Fn(&mut Case<'_>, &Value<'p>, &mut RuleContext<'p>) -> bool,
    ) -> WireImpact {
        let mut impact = WireImpact::MayBreak;
        let is_proved = self.search.start().always(|case| {
            let [before, after] = [None, Some(self.new.clone())]
                .map(|new| Value::any(case, "self".into(), self.old.clone(), new));
            let mut context = RuleContext::default();
            let is_fine =
                holds(case, &after, &mut context) || self.was_refused(case, &before, &context);
            if !is_fine && !case.is_speculative && !self.search.is_exhausted() {
                impact = WireImpact::Breaks;
            }
            is_fine
        });
        if is_proved {
            WireImpact::Compatible
        } else {
            impact
        }
    }

    /// Whether the value meets this old constraint by construction. Skipping it saves each proof a pass over
    /// a long list.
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

    fn was_refused(&self, case: &Case<'_>, value: &Value<'_>, context: &RuleContext<'_>) -> bool {
        let keywords = &self.old.keywords;
        let rules = self.old_rules.get_or_init(|| {
            keywords
                .rules
                .iter()
                .filter_map(ParsedRule::parse)
                .collect()
        });
        let mut open = Constraint::all(keywords).filter(|old| !self.is_given(value, *old));
        open.any(|old| case.always(|case| !check::meets(case, value, old)))
            || rules
                .iter()
                .any(|old| case.always(|case| old.refuses(case, value, context.clone())))
    }
}
