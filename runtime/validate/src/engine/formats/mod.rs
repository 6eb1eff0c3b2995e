//! The string formats that the API server checks, as loosely as it checks them. It ignores any other.

mod codes;
mod network;
pub(super) mod quantity;
pub(super) mod time;
pub(super) mod uri;

use super::metadata::names;
use super::release::KubernetesVersion;

#[derive(Clone, Copy)]
pub(super) struct Format {
    pub name: &'static str,
    /// Its name, if the schema spells it so. Only then does it give a string another type in CEL.
    pub exact_name: Option<&'static str>,
    check: Check,
}

type Check = fn(&str) -> bool;

const FORMATS: &[(&str, Check)] = &[
    ("bsonobjectid", |text| codes::is_hex(text, 24)),
    ("byte", codes::is_base64),
    ("cidr", network::is_cidr),
    ("creditcard", codes::is_credit_card),
    ("date", |text| time::date(text).is_some()),
    ("date-time", time::is_date_time),
    ("duration", |text| time::lenient_duration(text).is_some()),
    ("email", network::is_email),
    ("hexcolor", codes::is_hex_color),
    ("hostname", network::is_hostname),
    ("ipv4", network::is_ipv4),
    ("ipv6", network::is_ipv6),
    ("isbn", |text| {
        codes::is_isbn10(text) || codes::is_isbn13(text)
    }),
    ("isbn10", codes::is_isbn10),
    ("isbn13", codes::is_isbn13),
    ("k8s-long-name", names::SUBDOMAIN.accepts),
    ("k8s-short-name", names::LABEL.accepts),
    ("mac", network::is_mac),
    ("password", |_| true),
    ("rgbcolor", codes::is_rgb_color),
    ("ssn", codes::is_ssn),
    ("uri", uri::is_request_target),
    ("uuid", |text| codes::is_uuid(text, None)),
    ("uuid3", |text| codes::is_uuid(text, Some(b'3'))),
    ("uuid4", |text| codes::is_uuid(text, Some(b'4'))),
    ("uuid5", |text| codes::is_uuid(text, Some(b'5'))),
];

impl Format {
    /// Hyphens do not count in a format's name.
    pub fn named(wanted: &str) -> Option<Self> {
        let letters = |name: &'static str| name.chars().filter(|c| *c != '-');
        let found = FORMATS
            .iter()
            .find(|(name, _)| letters(name).eq(wanted.chars().filter(|c| *c != '-')));
        found.map(|&(name, check)| Self {
            name,
            exact_name: (name == wanted).then_some(name),
            check,
        })
    }

    /// `None` if this release ignores it.
    pub fn of_schema(wanted: &str, release: KubernetesVersion) -> Option<Self> {
        Self::named(wanted)
            .filter(|format| release.knows_name_formats() || !format.name.starts_with("k8s-"))
    }

    pub fn accepts(self, text: &str) -> bool {
        (self.check)(text)
    }
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Go's `\s`.
fn is_space(c: char) -> bool {
    c.is_ascii_whitespace()
}
