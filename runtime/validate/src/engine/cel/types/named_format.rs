//! The formats of CEL's `format` library, such as `format.dns1123Label()`.

use crate::engine::formats;
use crate::engine::names::{self, NamePattern};
use crate::syntax::format::Format;

pub struct NamedFormat {
    pub name: &'static str,
    check: Check,
    /// The server charges for a check as for a match with a pattern of this length.
    pub pattern_size: usize,
}

enum Check {
    Name(&'static NamePattern),
    /// The start of a name, to which letters will be added.
    Prefix(&'static NamePattern),
    QualifiedName,
    LabelValue,
    OpenApi(Format),
}

const fn format(name: &'static str, check: Check, pattern_size: usize) -> NamedFormat {
    NamedFormat {
        name,
        check,
        pattern_size,
    }
}

static FORMATS: [NamedFormat; 13] = [
    format("dns1123Label", Check::Name(&names::LABEL_PATTERN), 30),
    format(
        "dns1123LabelPrefix",
        Check::Prefix(&names::LABEL_PATTERN),
        30,
    ),
    format(
        "dns1123Subdomain",
        Check::Name(&names::SUBDOMAIN_PATTERN),
        60,
    ),
    format(
        "dns1123SubdomainPrefix",
        Check::Prefix(&names::SUBDOMAIN_PATTERN),
        60,
    ),
    format("dns1035Label", Check::Name(&DNS_1035_LABEL), 30),
    format("dns1035LabelPrefix", Check::Prefix(&DNS_1035_LABEL), 30),
    format("qualifiedName", Check::QualifiedName, 60),
    format("labelValue", Check::LabelValue, 40),
    format("uri", Check::OpenApi(Format::Uri), 1103),
    format("uuid", Check::OpenApi(Format::Uuid), 70),
    format("byte", Check::OpenApi(Format::Byte), 84),
    format("date", Check::OpenApi(Format::Date), 71),
    format("datetime", Check::OpenApi(Format::DateTime), 71),
];

const DNS_1035_LABEL: NamePattern = NamePattern {
    max_bytes: 63,
    matches: |text| text.starts_with(char::is_lowercase) && (names::LABEL_PATTERN.matches)(text),
};

impl NamedFormat {
    pub fn named(name: &str) -> Option<&'static Self> {
        FORMATS.iter().find(|format| format.name == name)
    }

    /// Returns as many messages as the server does, but in our own words.
    pub fn violations(&self, text: &str) -> Vec<String> {
        let malformed = || format!("must be in the format {}", self.name);
        let check_name = |pattern: &NamePattern, text: &str| {
            let too_long = format!("must be at most {} bytes long", pattern.max_bytes);
            let too_long = (text.len() > pattern.max_bytes).then_some(too_long);
            let mismatch = (!(pattern.matches)(text)).then(malformed);
            too_long.into_iter().chain(mismatch).collect::<Vec<_>>()
        };
        match self.check {
            Check::Name(pattern) => check_name(pattern, text),
            Check::Prefix(pattern) => check_name(pattern, &names::mask_trailing_dash(text)),
            Check::LabelValue if text.is_empty() => Vec::new(),
            Check::LabelValue => check_name(&names::WORD_PATTERN, text),
            Check::QualifiedName => {
                let (mut violations, name) = match text.split_once('/') {
                    Some((_, name)) if name.contains('/') => return vec![malformed()],
                    Some((prefix, name)) => (check_name(&names::SUBDOMAIN_PATTERN, prefix), name),
                    None => (Vec::new(), text),
                };
                violations.extend(name.is_empty().then(|| "must have a name".to_owned()));
                violations.extend(check_name(&names::WORD_PATTERN, name));
                violations
            }
            Check::OpenApi(format) if formats::accepts(format, text) => Vec::new(),
            Check::OpenApi(_) => vec![malformed()],
        }
    }
}
