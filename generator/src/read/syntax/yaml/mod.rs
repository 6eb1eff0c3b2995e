//! Reads YAML with a port of libyaml, from which kubectl's parser also descends.

mod events;
mod unsupported;

use libyaml_safer::{ErrorKind, EventData, Mark, ScalarStyle};

use super::builder::{DocumentBuilder, ScalarType};
use crate::diagnostic::{Diagnostic, Span};

const MAX_ERRORS: usize = 20;

/// Returns the first error of each document that has one.
pub(super) fn parse(text: &str, builder: &mut DocumentBuilder<'_>) -> Vec<Diagnostic> {
    let mut reader = Reader {
        text,
        builder,
        start: 0,
        document_start: 0,
    };
    let mut errors = Vec::new();
    while let Err(error) = reader.read() {
        errors.push(error);
        if errors.len() == MAX_ERRORS || !reader.skip_document() {
            break;
        }
    }
    errors
}

struct Reader<'a, 'file> {
    text: &'a str,
    builder: &'a mut DocumentBuilder<'file>,
    /// Where the parser starts. It cannot go on after an error, so a new one reads the rest.
    start: usize,
    /// A place in the current document, past its `---`.
    document_start: usize,
}

impl Reader<'_, '_> {
    /// Reads up to the end of the text, or the first error.
    fn read(&mut self) -> Result<(), Diagnostic> {
        let rest = &self.text[self.start..];
        let end = unsupported::find(rest);
        for event in events::parse(rest, end) {
            let event = event.map_err(|error| self.syntax_error(&error, end))?;
            if let EventData::DocumentStart { .. } = event.data {
                self.document_start = self.offset(event.end_mark);
            }
            let span = Span::from(self.offset(event.start_mark)..self.offset(event.end_mark));
            self.push(event.data, span)
                .map_err(|error| error.with_span(span))?;
        }
        Ok(())
    }

    fn push(&mut self, event: EventData, span: Span) -> Result<(), Diagnostic> {
        match event {
            EventData::Scalar {
                anchor,
                tag,
                value,
                style,
                ..
            } => {
                let scalar_type = ScalarType::of(tag.as_deref(), style == ScalarStyle::Plain);
                self.builder.scalar(&value, scalar_type, anchor, span)
            }
            EventData::SequenceStart { anchor, .. } => self.builder.begin_list(anchor, span),
            EventData::MappingStart { anchor, .. } => self.builder.begin_map(anchor, span),
            EventData::SequenceEnd | EventData::MappingEnd => self.builder.end(),
            EventData::Alias { anchor } => self.builder.alias(&anchor, span),
            _ => Ok(()),
        }
    }

    /// Moves to the next `---`, and says whether there is more to read.
    fn skip_document(&mut self) -> bool {
        let rest = &self.text[self.document_start..];
        let mut separators = rest.match_indices("\n---");
        let next = separators
            .find(|(at, found)| rest[at + found.len()..].starts_with([' ', '\t', '\r', '\n']));
        let Some((line_end, _)) = next.filter(|_| !self.builder.is_past_a_limit()) else {
            return false;
        };
        self.builder.abandon_document();
        self.start = self.document_start + line_end + 1;
        self.document_start = self.start;
        true
    }

    /// `end` is where the parser's input was cut off, if it was.
    fn syntax_error(&mut self, error: &libyaml_safer::Error, end: Option<usize>) -> Diagnostic {
        let rest = &self.text[self.start..];
        let mark = match error.problem() {
            // The parser notices these far below the key or the quote that is at fault.
            "could not find expected ':'"
            | "found unexpected end of stream"
            | "found unexpected document indicator" => error.context_mark(),
            _ => error.problem_mark(),
        };
        let (at, diagnostic) = match (mark, end) {
            (Some(mark), _) => (self.offset(mark), invalid(error.problem())),
            (None, Some(end)) if error.kind() == ErrorKind::Io => {
                (self.start + end, unsupported::error(&rest[end..]))
            }
            // The parser checks characters ahead of its position, and gives no place for a bad one.
            (None, _) => {
                let at = self.start + rest.find(is_forbidden).unwrap_or(0);
                self.document_start = at;
                let hint = "remove it, or write it in double quotes as an escape such as `\\e`";
                (at, invalid(error.problem()).with_hint(hint))
            }
        };
        diagnostic.with_span((at..at).into())
    }

    fn offset(&self, mark: Mark) -> usize {
        // The parser also reads a line feed after the text.
        (self.start + mark.index as usize).min(self.text.len())
    }
}

fn is_forbidden(c: char) -> bool {
    (c.is_control() && !matches!(c, '\t' | '\n' | '\r' | '\u{85}'))
        || matches!(c, '\u{fffe}' | '\u{ffff}')
}

fn invalid(cause: &str) -> Diagnostic {
    Diagnostic::error(format!("invalid YAML or JSON: {cause}"))
        .with_hint("check the indentation, quotes and brackets on and above this line")
}
