//! Reads YAML with a port of libyaml, up to the first error.

use std::collections::HashMap;
use std::io::{BufReader, Read};

use libyaml_safer::{EventData, Mark, Parser, ScalarStyle};

use crate::diagnostic::{Diagnostic, Span};
use crate::read::syntax::tree::{Marking, Tree};

/// The last place that was read well, and the error after it. `None` if the parser gives no place.
type Stop = Option<(Span, Diagnostic)>;

pub(super) fn parse(text: &str, tree: &mut Tree<'_>) -> Result<(), Stop> {
    let mut parser = Parser::new();
    // kubectl ends the last line too, and the port panics on some that are not ended.
    let ending = if text.ends_with('\n') { "" } else { "\n" };
    parser.set_input(BufReader::new(text.as_bytes().chain(ending.as_bytes())));
    let (mut anchors, mut reached) = (Anchors::default(), Span::NOWHERE);
    for event in parser {
        let event = event.map_err(|error| {
            let at = error.problem_mark()?;
            Some((reached, super::invalid(error.problem(), between(at, at))))
        })?;
        reached = between(event.start_mark, event.end_mark);
        let pushed = push(event.data, reached, &mut anchors, tree);
        pushed.map_err(|error| Some((reached, error.marking(reached))))?;
    }
    Ok(())
}

/// Version 0.3 of the port panics on a tag in brackets that a comma follows at once, as in `[!a, b]`.
pub(super) fn would_panic(text: &str) -> bool {
    let is_in_tag = |c: char| c.is_ascii_graphic() && !"\"#^`{|}\\".contains(c);
    text.split(|c| !is_in_tag(c)).any(|word| {
        let mut starts = word.match_indices('!').map(|(at, _)| at);
        let start = starts.find(|at| !word[..*at].ends_with(char::is_alphanumeric));
        start.is_some_and(|at| word[at..].contains(','))
    })
}

fn push(
    event: EventData,
    span: Span,
    anchors: &mut Anchors,
    tree: &mut Tree<'_>,
) -> Result<(), Diagnostic> {
    match event {
        EventData::Scalar {
            anchor,
            tag,
            value,
            style,
            ..
        } => {
            let marking = Marking::of(tag.as_deref(), style == ScalarStyle::Plain);
            tree.scalar(&value, marking, anchors.define(anchor), span)
        }
        EventData::SequenceStart { anchor, .. } => tree.begin_list(anchors.define(anchor), span),
        EventData::MappingStart { anchor, .. } => tree.begin_map(anchors.define(anchor), span),
        EventData::SequenceEnd | EventData::MappingEnd => tree.end(),
        EventData::Alias { anchor } => match anchors.numbers.get(&anchor) {
            Some(number) => tree.alias(*number, span),
            None => Err(super::invalid("found an unknown anchor", span)),
        },
        EventData::DocumentEnd { .. } => {
            anchors.numbers = HashMap::new();
            Ok(())
        }
        _ => Ok(()),
    }
}

/// The tree knows anchors by numbers from 1.
#[derive(Default)]
struct Anchors {
    numbers: HashMap<String, usize>,
    count: usize,
}

impl Anchors {
    fn define(&mut self, name: Option<String>) -> usize {
        name.map_or(0, |name| {
            self.count += 1;
            self.numbers.insert(name, self.count);
            self.count
        })
    }
}

fn between(start: Mark, end: Mark) -> Span {
    (start.index as usize..end.index as usize).into()
}
