//! One entry of `x-kubernetes-validations`, and the error that it gives.

use serde_json::Value as Json;

use super::Subject;
use crate::engine::cel::{self, Fault, Meter, Outcome, Value};
use crate::engine::errors::Reason;
use crate::engine::path::Path;
use crate::engine::program::Program;
use crate::engine::report::Report;
use crate::engine::schema::{Node, UNDECLARED};

/// The server sets a longer computed message aside.
const LONGEST_MESSAGE: usize = 5 << 10;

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

    pub(super) fn check(
        &self,
        subject: Subject,
        path: &Path,
        meter: &mut Meter,
        report: &mut Report,
    ) {
        if meter.is_exhausted() {
            return;
        }
        let source = &self.program.source;
        match self.complaint(subject, meter) {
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
    fn complaint(&self, subject: Subject, meter: &mut Meter) -> Result<Option<String>, Fault> {
        let is_transition = self.program.compiled()?.parsed.uses_old_self;
        if is_transition && subject.old.is_none() && !self.has_optional_old_self {
            return Ok(None);
        }
        let holds = self.run(&self.program, subject, meter)?.as_bool()?;
        if holds || (!is_transition && subject.is_unchanged()) {
            return Ok(None);
        }
        let computed = self.message_program.as_ref().and_then(|program| {
            let message = self.run(program, subject, meter).ok()?;
            Some(message.as_str().ok()?.trim().to_owned())
        });
        let message = computed
            .filter(|text| (1..=LONGEST_MESSAGE).contains(&text.len()) && !text.contains('\n'))
            .or_else(|| self.message.clone());
        Ok(Some(message.unwrap_or_else(|| {
            format!("failed rule: {}", self.program.source)
        })))
    }

    fn run<'a>(
        &self,
        program: &'a Program,
        subject: Subject<'a>,
        meter: &mut Meter,
    ) -> Outcome<'a> {
        let old = subject.old.map(|old| Value::read(old, subject.node));
        let old = if self.has_optional_old_self {
            Some(old.transpose().map(Value::optional))
        } else {
            old
        };
        let mut variables = vec![("self", Value::read(subject.value, subject.node))];
        variables.extend(old.map(|old| ("oldSelf", old)));
        cel::run(program.compiled()?, variables, meter)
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
