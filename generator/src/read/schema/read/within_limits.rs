//! Refuses a node that is not a map, or that takes the schema or its file past a limit.

use super::Reader;
use crate::diagnostic::Diagnostic;
use crate::read::json::Json;
use crate::read::limits;
use crate::read::schema::FileLimits;

impl Reader<'_> {
    pub(super) fn accept_node(&mut self, json: &Json) -> bool {
        let path_bytes = self.path_bytes;
        self.count(json, |file_limits| file_limits.add_path(path_bytes));
        self.nodes += 1;
        // A limit is reported only once.
        if self.file_limits.is_past_a_limit() || self.nodes > limits::MAX_SCHEMA_NODES + 1 {
            return false;
        }
        let problem = if let Some(excess) = self.exceeded_limit(json) {
            excess
        } else if !json.is_map() && !json.is_null() {
            Diagnostic::error(format!(
                "a schema must be a map, but is {}",
                json.describe()
            ))
            .with_hint("write it as `{type: string}`, and check the indentation")
        } else {
            return true;
        };
        self.note(problem.with_span(json.span));
        false
    }

    /// The error for the first limit that a node is past.
    fn exceeded_limit(&self, json: &Json) -> Option<Diagnostic> {
        let properties = json.get("properties").map_or(0, |all| all.entries().len());
        let description = json.text("description").map_or(0, str::len);
        let leave_open = "leave part of it open with `x-kubernetes-preserve-unknown-fields: true`";
        let measures = [
            (self.nodes, limits::MAX_SCHEMA_NODES, "nodes", leave_open),
            (
                self.path.0.len(),
                limits::MAX_SCHEMA_DEPTH,
                "levels",
                leave_open,
            ),
            (properties, limits::MAX_PROPERTIES, "properties", leave_open),
            (
                json.list("enum").len(),
                limits::MAX_ENUM_VALUES,
                "enum values",
                "remove the `enum`",
            ),
            (
                description,
                limits::MAX_DESCRIPTION_BYTES,
                "bytes of description",
                "shorten it",
            ),
        ];
        let (_, limit, unit, hint) = measures
            .into_iter()
            .find(|(count, limit, ..)| count > limit)?;
        let message = format!("the schema is past the limit of {limit} {unit}");
        Some(Diagnostic::error(message).with_hint(hint))
    }

    pub(super) fn count(
        &mut self,
        json: &Json,
        add: impl FnOnce(&mut FileLimits) -> Result<(), Diagnostic>,
    ) {
        if !self.file_limits.is_past_a_limit()
            && let Err(error) = add(self.file_limits)
        {
            let subject = format!("{:.200}", self.subject);
            let error = error.with_span(json.span).with_file(self.file);
            self.report.push(error.with_path(subject));
        }
    }
}
