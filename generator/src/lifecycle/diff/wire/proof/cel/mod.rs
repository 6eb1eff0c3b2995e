//! Evaluates CEL rules on symbolic values.

mod evaluate;
mod lists;
mod term;

use crdsmith_validate::syntax::cel::{self, Expr};

use super::cases::Case;
use super::value::{JsonType, Value};
use crate::read::schema::keywords::Rule;
use evaluate::{Evaluator, Visited};

/// A rule is evaluated once for each case, so a longer one is not tried.
const MAX_RULE_BYTES: usize = 16 << 10;

pub(super) struct ParsedRule {
    root: Expr,
    runs: RunsOn,
}

/// When the API server runs a rule.
#[derive(Clone, Copy, Default, PartialEq)]
enum RunsOn {
    #[default]
    Always,
    OnUpdates,
    /// Always, with an `oldSelf` that is an optional.
    WithOptionalOldSelf,
}

/// What evaluating the new rule has established. The old rules are evaluated in the same context.
#[derive(Clone, Default)]
pub(super) struct RuleContext<'a> {
    runs: RunsOn,
    lists: Visited<'a>,
}

impl ParsedRule {
    pub fn parse(rule: &Rule) -> Option<Self> {
        if rule.source.len() > MAX_RULE_BYTES {
            return None;
        }
        let cel::Parsed {
            root,
            uses_old_self,
        } = cel::parse_normalized(&rule.source).ok()?;
        let runs = match (uses_old_self, rule.has_optional_old_self) {
            (false, _) => RunsOn::Always,
            (true, false) => RunsOn::OnUpdates,
            (true, true) => RunsOn::WithOptionalOldSelf,
        };
        Some(Self { root, runs })
    }

    /// Whether the rule passes in this case.
    pub fn holds<'a>(
        &'a self,
        case: &mut Case<'_>,
        value: &Value<'a>,
        context: &mut RuleContext<'a>,
    ) -> bool {
        context.runs = self.runs;
        let mut scope = vec![("self", value.clone())];
        if self.runs == RunsOn::OnUpdates {
            scope.push(("oldSelf", value.sibling(case, "oldSelf")));
        }
        // No rule is run on null.
        value.kind(case) == JsonType::Null || {
            let visited = &mut context.lists;
            let mut evaluator = Evaluator {
                case,
                scope,
                visited,
            };
            evaluator.truth(&self.root) == Some(true)
        }
    }

    /// Whether this old rule would have refused the value. It counts only if it runs on every write that the
    /// new rule runs on.
    pub fn refuses<'a>(
        &'a self,
        case: &mut Case<'_>,
        value: &Value<'a>,
        mut context: RuleContext<'a>,
    ) -> bool {
        [RunsOn::Always, context.runs].contains(&self.runs)
            && !self.holds(case, value, &mut context)
    }
}
