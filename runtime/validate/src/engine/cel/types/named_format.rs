//! The formats of CEL's `format` library, such as `format.dns1123Label()`.

use crate::engine::formats;
use crate::engine::names::{self, Shape};
use crate::syntax::format::Format;

pub struct NamedFormat {
    pub name: &'static str,
    rule: Rule,
    /// The server charges for a check as for a match with a pattern of this length.
    pub pattern_size: usize,
}

enum Rule {
    Name(&'static Shape),
    /// The start of a name, to which letters will be added.
    Prefix(&'static Shape),
    QualifiedName,
    LabelValue,
    OpenApi(Format),
}

const fn format(name: &'static str, rule: Rule, pattern_size: usize) -> NamedFormat {
    NamedFormat {
        name,
        rule,
        pattern_size,
    }
}

static FORMATS: [NamedFormat; 13] = [
    format("dns1123Label", Rule::Name(&names::LABEL_SHAPE), 30),
    format("dns1123LabelPrefix", Rule::Prefix(&names::LABEL_SHAPE), 30),
    format("dns1123Subdomain", Rule::Name(&names::SUBDOMAIN_SHAPE), 60),
    format(
        "dns1123SubdomainPrefix",
        Rule::Prefix(&names::SUBDOMAIN_SHAPE),
        60,
    ),
    format("dns1035Label", Rule::Name(&LETTER_FIRST), 30),
    format("dns1035LabelPrefix", Rule::Prefix(&LETTER_FIRST), 30),
    format("qualifiedName", Rule::QualifiedName, 60),
    format("labelValue", Rule::LabelValue, 40),
    format("uri", Rule::OpenApi(Format::Uri), 1103),
    format("uuid", Rule::OpenApi(Format::Uuid), 70),
    format("byte", Rule::OpenApi(Format::Byte), 84),
    format("date", Rule::OpenApi(Format::Date), 71),
    format("datetime", Rule::OpenApi(Format::DateTime), 71),
];

const LETTER_FIRST: Shape = Shape {
    longest: 63,
    fits: |text| text.starts_with(char::is_lowercase) && (names::LABEL_SHAPE.fits)(text),
};

impl NamedFormat {
    pub fn named(name: &str) -> Option<&'static Self> {
        FORMATS.iter().find(|format| format.name == name)
    }

    /// There are as many as the server gives, but in our words.
    pub fn complaints(&self, text: &str) -> Vec<String> {
        let malformed = || format!("must be in the format {}", self.name);
        let of_shape = |shape: &Shape, text: &str| {
            let too_long = format!("must be at most {} bytes long", shape.longest);
            let too_long = (text.len() > shape.longest).then_some(too_long);
            let misshapen = (!(shape.fits)(text)).then(malformed);
            too_long.into_iter().chain(misshapen).collect::<Vec<_>>()
        };
        match self.rule {
            Rule::Name(shape) => of_shape(shape, text),
            Rule::Prefix(shape) => of_shape(shape, &names::completed(text)),
            Rule::LabelValue if text.is_empty() => Vec::new(),
            Rule::LabelValue => of_shape(&names::WORD_SHAPE, text),
            Rule::QualifiedName => {
                let (mut complaints, name) = match text.split_once('/') {
                    Some((_, name)) if name.contains('/') => return vec![malformed()],
                    Some((prefix, name)) => (of_shape(&names::SUBDOMAIN_SHAPE, prefix), name),
                    None => (Vec::new(), text),
                };
                complaints.extend(name.is_empty().then(|| "must have a name".to_owned()));
                complaints.extend(of_shape(&names::WORD_SHAPE, name));
                complaints
            }
            Rule::OpenApi(format) if formats::accepts(format, text) => Vec::new(),
            Rule::OpenApi(_) => vec![malformed()],
        }
    }
}
