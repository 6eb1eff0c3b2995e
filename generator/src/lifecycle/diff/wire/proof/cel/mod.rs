//! Evaluates CEL rules on undecided values.

mod evaluate;
mod lists;
mod term;

use crdsmith_validate::syntax::cel::{self, Expr};

use super::cases::Case;
use super::value::{Kind, Value};
use crate::read::schema::keywords::Rule;
use evaluate::{Evaluator, Visited};

/// A rule is evaluated once for each case, so a longer one is not tried.
const MAX_RULE_BYTES: usize = 16 << 10;

pub(super) struct Program {
    root: Expr,
    runs: Runs,
}

/// When the API server runs a rule.
#[derive(Clone, Copy, Default, PartialEq)]
enum Runs {
    #[default]
    Always,
    OnUpdates,
    /// Always, with an `oldSelf` that is an optional.
    WithOptionalOldSelf,
}

/// What the new rule has met, to which the old ones are then held.
#[derive(Clone, Default)]
pub(super) struct Notes<'a> {
    runs: Runs,
    lists: Visited<'a>,
}

impl Program {
    pub fn parse(rule: &Rule) -> Option<Self> {
        if rule.source.len() > MAX_RULE_BYTES {
            return None;
        }
        let cel::Parsed {
            root,
            uses_old_self,
        } = cel::parse_normalized(&rule.source).ok()?;
        let runs = match (uses_old_self, rule.has_optional_old_self) {
            (false, _) => Runs::Always,
            (true, false) => Runs::OnUpdates,
            (true, true) => Runs::WithOptionalOldSelf,
        };
        Some(Self { root, runs })
    }

    /// Of a new rule.
    pub fn holds<'a>(
        &'a self,
        case: &mut Case<'_>,
        value: &Value<'a>,
        notes: &mut Notes<'a>,
    ) -> bool {
        notes.runs = self.runs;
        let mut scope = vec![("self", value.clone())];
        if self.runs == Runs::OnUpdates {
            scope.push(("oldSelf", value.sibling(case, "oldSelf")));
        }
        // No rule is run on null.
        value.kind(case) == Kind::Null || {
            let visited = &mut notes.lists;
            let mut evaluator = Evaluator {
                case,
                scope,
                visited,
            };
            evaluator.truth(&self.root) == Some(true)
        }
    }

    /// Of an old rule, which says nothing of a write for which it was not run.
    pub fn refuses<'a>(
        &'a self,
        case: &mut Case<'_>,
        value: &Value<'a>,
        mut notes: Notes<'a>,
    ) -> bool {
        [Runs::Always, notes.runs].contains(&self.runs) && !self.holds(case, value, &mut notes)
    }
}
