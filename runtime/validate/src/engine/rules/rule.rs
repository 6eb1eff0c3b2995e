//! One entry of `x-kubernetes-validations`, and the error that it gives.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::Value as Json;

use super::Subject;
use super::evaluate::Program;
use super::value::{Fault, Value};
use crate::engine::errors::{Reason, Report};
use crate::engine::path::Path;
use crate::engine::schema::{Node, UNDECLARED};

pub struct Rule {
    program: Program,
    message: Option<String>,
    message_program: Option<Program>,
    reason: Reason,
    field_path: Vec<String>,
    has_optional_old_self: bool,
}

impl Rule {
    pub fn new(entry: &Json) -> Option<Self> {
        let text = |key: &str| {
            entry[key]
                .as_str()
                .map(str::trim)
                .filter(|text| !text.is_empty())
        };
        Some(Self {
            program: Program::new(text("rule")?),
            message: text("message").map(String::from),
            message_program: text("messageExpression").map(Program::new),
            reason: match text("reason") {
                Some("FieldValueRequired") => Reason::Required,
                Some("FieldValueForbidden") => Reason::Forbidden,
                Some("FieldValueDuplicate") => Reason::Duplicate,
                _ => Reason::Invalid,
            },
            field_path: text("fieldPath").map(field_names).unwrap_or_default(),
            has_optional_old_self: entry["optionalOldSelf"] == true,
        })
    }

    pub(super) fn check(&self, subject: Subject, path: &Path, report: &mut Report) {
        let source = &self.program.source;
        // The parser and the library are not ours, and panic on some input.
        let outcome = catch_unwind(AssertUnwindSafe(|| self.complaint(subject)));
        match outcome
            .unwrap_or_else(|_| Err(Fault::Unsupported("the CEL library failed".to_owned())))
        {
            Ok(None) => {}
            Ok(Some(message)) => at_field(subject.node, &self.field_path, path, &mut |path| {
                report.reject(path, self.reason, subject.value, &message);
            }),
            Err(Fault::Failed(cause)) => report.add(
                path,
                Reason::Invalid,
                format_args!("{cause}, in the rule: {source}"),
            ),
            Err(Fault::Unsupported(cause)) => {
                report.add(
                    path,
                    Reason::NotEvaluated,
                    format_args!("{cause}, in the rule: {source}"),
                );
            }
        }
    }

    /// The message, if the subject breaks the rule and is to be blamed for it.
    fn complaint(&self, subject: Subject) -> Result<Option<String>, Fault> {
        let is_transition = self.program.uses_old_self()?;
        if is_transition && subject.old.is_none() && !self.has_optional_old_self {
            return Ok(None);
        }
        let run = |program| self.run(program, subject);
        if run(&self.program)?.as_bool()? || (!is_transition && subject.is_unchanged()) {
            return Ok(None);
        }
        let computed = self
            .message_program
            .as_ref()
            .and_then(|program| Some(run(program).ok()?.as_str().ok()?.trim().to_owned()));
        let message = computed
            .filter(|text| !text.is_empty() && !text.contains('\n'))
            .or_else(|| self.message.clone());
        Ok(Some(message.unwrap_or_else(|| {
            format!("failed rule: {}", self.program.source)
        })))
    }

    fn run<'a>(&self, program: &'a Program, subject: Subject<'a>) -> Result<Value<'a>, Fault> {
        let old = subject.old.map(|old| Value::read(old, subject.node));
        let old = if self.has_optional_old_self {
            Some(old.transpose().map(Value::optional))
        } else {
            old
        };
        let mut variables = vec![("self", Value::read(subject.value, subject.node))];
        variables.extend(old.map(|old| ("oldSelf", old)));
        program.run(variables)
    }
}

fn at_field(node: &Node, names: &[String], path: &Path, act: &mut dyn FnMut(&Path)) {
    match names.split_first() {
        Some((name, rest)) => at_field(
            node.member(name).unwrap_or(&UNDECLARED),
            rest,
            &node.member_path(path, name),
            act,
        ),
        None => act(path),
    }
}

/// The names in a path such as `.limits['example.com/gpu']`.
fn field_names(mut path: &str) -> Vec<String> {
    let mut names = Vec::new();
    while !path.is_empty() {
        let (name, rest) = match path.strip_prefix("['") {
            Some(quoted) => quoted.split_once("']").unwrap_or((quoted, "")),
            None => {
                let plain = path.strip_prefix(['.', '[']).unwrap_or(path);
                plain.split_at(plain.find(['.', '[']).unwrap_or(plain.len()))
            }
        };
        names.push(name.replace(r"\'", "'").replace(r"\\", r"\"));
        path = rest;
    }
    names
}
