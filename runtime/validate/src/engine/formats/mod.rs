//! Checks string formats, as loosely as the API server does.

mod codes;
mod network;
pub(super) mod time;
pub(super) mod uri;

use super::names;
use crate::syntax::format::Format;

pub(super) fn accepts(format: Format, text: &str) -> bool {
    match format {
        Format::BsonObjectId => codes::is_hex(text, 24),
        Format::Byte => codes::is_base64(text),
        Format::Cidr => network::is_cidr(text),
        Format::CreditCard => codes::is_credit_card(text),
        Format::Date => time::date(text).is_some(),
        Format::DateTime => time::is_date_time(text),
        Format::Duration => time::lenient_duration(text).is_some(),
        Format::Email => network::is_email(text),
        Format::HexColor => codes::is_hex_color(text),
        Format::Hostname => network::is_hostname(text),
        Format::Ipv4 => network::is_ipv4(text),
        Format::Ipv6 => network::is_ipv6(text),
        Format::Isbn => codes::is_isbn10(text) || codes::is_isbn13(text),
        Format::Isbn10 => codes::is_isbn10(text),
        Format::Isbn13 => codes::is_isbn13(text),
        Format::K8sLongName => (names::SUBDOMAIN.accepts)(text),
        Format::K8sShortName => (names::LABEL.accepts)(text),
        Format::Mac => network::is_mac(text),
        Format::Password => true,
        Format::RgbColor => codes::is_rgb_color(text),
        Format::Ssn => codes::is_ssn(text),
        Format::Uri => uri::is_request_target(text),
        Format::Uuid => codes::is_uuid(text, None),
        Format::Uuid3 => codes::is_uuid(text, Some(b'3')),
        Format::Uuid4 => codes::is_uuid(text, Some(b'4')),
        Format::Uuid5 => codes::is_uuid(text, Some(b'5')),
    }
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Go's `\s`.
fn is_space(c: char) -> bool {
    c.is_ascii_whitespace()
}
