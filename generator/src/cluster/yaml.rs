//! Writes YAML that means the same to YAML 1.1, which Kubernetes reads, and to YAML 1.2.

use libyaml_safer::{Emitter, Encoding, Error, Event, MappingStyle, ScalarStyle, SequenceStyle};

use crate::read::json::{Data, Json};

const UNLIMITED_WIDTH: i32 = -1;

pub(super) fn write(document: &Json) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let mut emitter = Emitter::new();
    emitter.set_output_string(&mut bytes);
    emitter.set_unicode(true);
    emitter.set_width(UNLIMITED_WIDTH);
    emitter.emit(Event::stream_start(Encoding::Utf8))?;
    emitter.emit(Event::document_start(None, &[], true))?;
    emit(&mut emitter, document)?;
    emitter.emit(Event::document_end(true))?;
    emitter.emit(Event::stream_end())?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn emit(emitter: &mut Emitter<'_>, json: &Json) -> Result<(), Error> {
    match &json.data {
        Data::Map(entries) => {
            emitter.emit(Event::mapping_start(None, None, true, MappingStyle::Block))?;
            for (key, value) in entries.iter() {
                emitter.emit(scalar(key, style_of(key)))?;
                emit(emitter, value)?;
            }
            emitter.emit(Event::mapping_end())
        }
        Data::List(items) => {
            emitter.emit(Event::sequence_start(
                None,
                None,
                true,
                SequenceStyle::Block,
            ))?;
            items.iter().try_for_each(|item| emit(emitter, item))?;
            emitter.emit(Event::sequence_end())
        }
        Data::Text(text) => emitter.emit(scalar(text, style_of(text))),
        _ => emitter.emit(scalar(&json.to_string(), ScalarStyle::Plain)),
    }
}

fn scalar(text: &str, style: ScalarStyle) -> Event {
    Event::scalar(None, None, text, true, true, style)
}

/// The emitter adds the quotes that the syntax needs, but knows nothing of booleans and numbers.
fn style_of(text: &str) -> ScalarStyle {
    const KEYWORDS: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];
    let is_keyword = KEYWORDS.iter().any(|word| word.eq_ignore_ascii_case(text));
    if text.contains(['\u{2028}', '\u{2029}']) {
        // Only YAML 1.1 takes these for line breaks, so they must be escaped.
        ScalarStyle::DoubleQuoted
    } else if text.contains('\n') {
        ScalarStyle::Literal
    } else if text.starts_with(|c: char| c.is_ascii_alphabetic()) && !is_keyword {
        // No number or date begins with a letter.
        ScalarStyle::Plain
    } else {
        ScalarStyle::DoubleQuoted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_reads_back_as_a_key_and_as_a_value() {
        let words = "a on y 0777 1_000 ~ << - --- ... ? : # ' \" \\ ! , | % é \u{7eff} 😀 \0 \u{7f} \u{feff}";
        let blanks = [" ", "\n", "\n", "\r", "\t", "\u{85}", "\u{a0}", "\u{2028}"];
        let long = "long ".repeat(300);
        let pieces = Vec::from_iter(words.split(' ').chain(blanks).chain([&*long]));
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let count = random.usize(..5);
            let text = String::from_iter((0..count).map(|_| pieces[random.usize(..pieces.len())]));
            let value = Json::from(&*text);
            let entry = Json::object([(&*text, value.clone())]);
            let document = Json::object([(&*text, vec![entry, value].into())]);
            let written = write(&document).unwrap();
            assert_eq!(Json::parse(&written), document, "{written}");
        }
    }
}
