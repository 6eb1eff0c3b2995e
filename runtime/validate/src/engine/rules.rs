//! Runs CEL rules (`x-kubernetes-validations`) at the places, and with the old values, that the API server would.

use serde_json::Value as Json;

use super::cel::{self, EvalError, EvalResult, Meter, Value};
use super::errors::Reason;
use super::path::Path;
use super::program::Program;
use super::ratcheting::{self, OldItems};
use super::report::Report;
use super::rule::Rule;
use super::schema::{Node, UNDECLARED};

/// The server ignores a longer result of `messageExpression`.
const MAX_MESSAGE_BYTES: usize = 5 << 10;

pub(super) fn check(root: &Node, object: &Json, old: Option<&Json>, report: &mut Report) {
    use Reason::{NotSupported, Required, TooLong, TooMany, TypeInvalid};
    if !root.has_rules {
        return;
    }
    // Rules rely on the types, presence and sizes that the schema promises.
    if report.is_full()
        || report.listed().iter().any(|error| {
            matches!(
                error.reason,
                NotSupported | Required | TooLong | TooMany | TypeInvalid
            )
        })
    {
        return report.add(
            &Path::Root,
            Reason::NotEvaluated,
            "CEL rules are run once the other errors are corrected",
        );
    }
    visit(
        RuleInput {
            node: root,
            value: object,
            old,
            is_ratcheted: false,
        },
        &Path::Root,
        &mut Meter::default(),
        report,
    );
}

/// A value that rules are run on.
#[derive(Clone, Copy)]
struct RuleInput<'a> {
    node: &'a Node,
    value: &'a Json,
    old: Option<&'a Json>,
    /// Whether it lies in an unchanged list whose items cannot be paired with old ones.
    is_ratcheted: bool,
}

impl RuleInput<'_> {
    fn is_unchanged(self) -> bool {
        self.is_ratcheted || ratcheting::is_unchanged(self.node, self.value, self.old)
    }
}

fn visit(input: RuleInput, path: &Path, meter: &mut Meter, report: &mut Report) {
    let RuleInput {
        node, value, old, ..
    } = input;
    if !node.has_rules || value.is_null() {
        return;
    }
    node.rules
        .iter()
        .for_each(|rule| check_rule(rule, input, path, meter, report));
    match (value, &node.items) {
        (Json::Array(items), Some(item_node)) if item_node.has_rules => {
            let (old_items, is_ratcheted) = (OldItems::new(node, old), input.is_unchanged());
            for (index, value) in items.iter().enumerate() {
                let item = RuleInput {
                    node: item_node,
                    value,
                    old: old_items.get(value),
                    is_ratcheted,
                };
                visit(item, &path.index(index), meter, report);
            }
        }
        (Json::Object(fields), _) => {
            for (name, value) in fields {
                if let Some(member) = node.member(name) {
                    let old = old
                        .and_then(|old| old.get(name))
                        .filter(|old| !old.is_null());
                    visit(
                        RuleInput {
                            node: member,
                            value,
                            old,
                            ..input
                        },
                        &node.member_path(path, name),
                        meter,
                        report,
                    );
                }
            }
        }
        _ => {}
    }
}

fn check_rule(rule: &Rule, input: RuleInput, path: &Path, meter: &mut Meter, report: &mut Report) {
    if meter.is_exhausted() {
        return;
    }
    let source = &rule.program.source;
    match failure_message(rule, input, meter) {
        Ok(None) => {}
        Ok(Some(message)) => at_field(input.node, &rule.field_path, path, &mut |path| {
            report.reject(path, rule.reason, input.value, &message);
        }),
        Err(EvalError::Failed(cause)) => report.add(
            path,
            Reason::Invalid,
            format_args!("{cause}, in the rule: {source}"),
        ),
        Err(EvalError::Unsupported(cause)) => {
            report.add(
                path,
                Reason::NotEvaluated,
                format_args!("{cause}, in the rule: {source}"),
            );
        }
    }
}

/// The message, if the value breaks the rule and ratcheting does not allow that.
fn failure_message(
    rule: &Rule,
    input: RuleInput,
    meter: &mut Meter,
) -> Result<Option<String>, EvalError> {
    let is_transition = rule.program.compiled()?.parsed.uses_old_self;
    if is_transition && input.old.is_none() && !rule.has_optional_old_self {
        return Ok(None);
    }
    let holds = run(rule, &rule.program, input, meter)?.as_bool()?;
    if holds || (!is_transition && input.is_unchanged()) {
        return Ok(None);
    }
    let computed = rule.message_program.as_ref().and_then(|program| {
        let message = run(rule, program, input, meter).ok()?;
        Some(message.as_str().ok()?.trim().to_owned())
    });
    let message = computed
        .filter(|text| (1..=MAX_MESSAGE_BYTES).contains(&text.len()) && !text.contains('\n'))
        .or_else(|| rule.message.clone());
    Ok(Some(message.unwrap_or_else(|| {
        format!("failed rule: {}", rule.program.source)
    })))
}

fn run<'a>(
    rule: &Rule,
    program: &'a Program,
    input: RuleInput<'a>,
    meter: &mut Meter,
) -> EvalResult<'a> {
    let old = input.old.map(|old| Value::read(old, input.node));
    let old = if rule.has_optional_old_self {
        Some(old.transpose().map(Value::optional))
    } else {
        old
    };
    let mut variables = vec![("self", Value::read(input.value, input.node))];
    variables.extend(old.map(|old| ("oldSelf", old)));
    cel::run(program.compiled()?, variables, meter)
}

fn at_field(node: &Node, names: &[String], path: &Path, report_at: &mut dyn FnMut(&Path)) {
    match names.split_first() {
        Some((name, rest)) => at_field(
            node.member(name).unwrap_or(&UNDECLARED),
            rest,
            &node.member_path(path, name),
            report_at,
        ),
        None => report_at(path),
    }
}
