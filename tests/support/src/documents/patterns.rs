//! Makes up text that matches a regular expression.

use fastrand::Rng;
use regex_syntax::hir::{Class, Hir, HirKind};

/// Returns `None` for a pattern in syntax that only Go has.
pub(super) fn sample(pattern: &str, rng: &mut Rng) -> Option<String> {
    let mut text = String::new();
    append(&regex_syntax::parse(pattern).ok()?, rng, &mut text);
    Some(text)
}

fn append(node: &Hir, rng: &mut Rng, text: &mut String) {
    match node.kind() {
        HirKind::Empty | HirKind::Look(_) => {}
        HirKind::Literal(literal) => text.push_str(&String::from_utf8_lossy(&literal.0)),
        HirKind::Class(class) => text.extend(member(class, rng)),
        HirKind::Capture(capture) => append(&capture.sub, rng, text),
        HirKind::Concat(parts) => parts.iter().for_each(|part| append(part, rng, text)),
        HirKind::Alternation(choices) => append(&choices[rng.usize(..choices.len())], rng, text),
        HirKind::Repetition(repetition) => {
            let most = repetition.max.unwrap_or(u32::MAX).min(repetition.min + 3);
            for _ in 0..rng.u32(repetition.min..=most) {
                append(&repetition.sub, rng, text);
            }
        }
    }
}

/// Mostly ASCII, because `\d` and `\w` match nothing else in Go.
fn member(class: &Class, rng: &mut Rng) -> Option<char> {
    let ranges: Vec<_> = match class {
        Class::Unicode(class) => class
            .iter()
            .map(|range| range.start()..=range.end())
            .collect(),
        Class::Bytes(class) => class
            .iter()
            .map(|range| range.start().into()..=range.end().into())
            .collect(),
    };
    let printable: Vec<char> = (' '..='~')
        .filter(|c| ranges.iter().any(|range| range.contains(c)))
        .collect();
    if printable.is_empty() || rng.u8(..100) == 0 {
        return rng.choice(ranges).map(|range| rng.char(range));
    }
    rng.choice(printable)
}
