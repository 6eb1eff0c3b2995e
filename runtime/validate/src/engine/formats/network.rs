//! Addresses, as Go's standard library reads them.

use std::net::{IpAddr, Ipv6Addr};
use std::sync::LazyLock;

use regex::Regex;

use super::{codes, is_digits};

/// Kubernetes still accepts leading zeros, which Go and Rust refuse.
fn lenient_ip(text: &str) -> Option<IpAddr> {
    let mut plain = String::new();
    for part in text.split_inclusive(['.', ':']) {
        let zeros = part.len() - part.trim_start_matches('0').len();
        let keeps_a_digit = part[zeros..].starts_with(|c: char| c.is_ascii_hexdigit());
        plain.push_str(
            &part[if keeps_a_digit {
                zeros
            } else {
                zeros.saturating_sub(1)
            }..],
        );
    }
    plain.parse().ok()
}

pub fn is_ipv4(text: &str) -> bool {
    text.contains('.') && lenient_ip(text).is_some()
}

pub fn is_ipv6(text: &str) -> bool {
    text.parse::<Ipv6Addr>().is_ok()
}

pub fn is_cidr(text: &str) -> bool {
    text.split_once('/').is_some_and(|(address, prefix)| {
        let bits = lenient_ip(address).map(|address| if address.is_ipv4() { 32 } else { 128 });
        is_digits(prefix)
            && prefix
                .parse::<u8>()
                .ok()
                .zip(bits)
                .is_some_and(|(prefix, bits)| prefix <= bits)
    })
}

pub fn is_mac(text: &str) -> bool {
    [(':', 2), ('-', 2), ('.', 4)]
        .into_iter()
        .any(|(separator, width)| {
            let mut groups = text.split(separator);
            matches!(groups.clone().count() * width / 2, 6 | 8 | 20)
                && groups.all(|group| codes::is_hex(group, width))
        })
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is ours")
}

pub fn is_hostname(text: &str) -> bool {
    // A lone label may have a hyphen only as its second character; the last of several is all letters.
    static LONE: LazyLock<Regex> = LazyLock::new(|| regex(r"^[0-9\pL\pS]-?[0-9\pL\pS]*$"));
    static INNER: LazyLock<Regex> = LazyLock::new(|| regex(r"^[0-9\pL\pS]+(-+[0-9\pL\pS]+)*$"));
    static LAST: LazyLock<Regex> = LazyLock::new(|| regex(r"^\pL{2,}$"));
    let is_well_formed = match text.rsplit_once('.') {
        Some((inner, last)) => {
            LAST.is_match(last) && inner.split('.').all(|label| INNER.is_match(label))
        }
        None => LONE.is_match(text),
    };
    is_well_formed && text.len() <= 255 && text.split('.').all(|label| label.len() <= 63)
}

/// An RFC 5322 address, bare or after a display name. Groups, and comments before the end, are not recognised.
pub fn is_email(text: &str) -> bool {
    static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
        let atom = r#"[^\x00-\x20\x7f()<>\[\]:;@\\,".]+"#;
        let dotted = format!(r"{atom}(\.{atom})*");
        let quotable = r#"([^\x00-\x08\x0a-\x1f\x7f"\\]|\\[^\x00-\x08\x0a-\x1f\x7f])"#;
        let bare = format!(r#"[ \t]*({dotted}|"{quotable}+")@[ \t]*({dotted}|\[[0-9a-fA-F.:]+\])"#);
        let name = format!(r#"({atom}|[. \t]|"{quotable}*")*"#);
        regex(&format!(
            r"^({bare}|{name}<{bare}>)[ \t]*(\([^()]*\)[ \t]*)*$"
        ))
    });
    ADDRESS.is_match(text)
}

/// The parts of an absolute URI or an absolute path, still escaped.
#[derive(Default)]
pub struct RequestUri<'a> {
    pub scheme: &'a str,
    pub host: &'a str,
    pub path: &'a str,
    pub query: &'a str,
}

pub fn is_request_uri(text: &str) -> bool {
    request_uri(text).is_some()
}

/// Reads a URI as the target of an HTTP request, in which `#` starts no fragment.
pub fn request_uri(text: &str) -> Option<RequestUri<'_>> {
    if text.contains(|c: char| c.is_ascii_control()) {
        return None;
    }
    let is_scheme = |scheme: &str| {
        scheme.starts_with(|c: char| c.is_ascii_alphabetic())
            && scheme.chars().all(|c| is_word_or(c, "+-."))
    };
    let mut uri = RequestUri::default();
    (uri.scheme, uri.path) = text
        .split_once(':')
        .filter(|(scheme, _)| is_scheme(scheme))
        .unwrap_or(("", text));
    (uri.path, uri.query) = uri.path.split_once('?').unwrap_or((uri.path, ""));
    if uri.scheme.is_empty() {
        return (text == "*" || (uri.path.starts_with('/') && escapes(uri.path).is_some()))
            .then_some(uri);
    }
    if !uri.path.starts_with('/') {
        return Some(RequestUri { path: "", ..uri });
    }
    if let Some(rest) = uri.path.strip_prefix("//") {
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let (user, host) = authority.rsplit_once('@').unwrap_or(("", authority));
        escapes(user).filter(|_| {
            user.chars().all(|c| is_word_or(c, "-._:~!$&'()*+,;=%@")) && is_uri_host(host)
        })?;
        (uri.host, uri.path) = (host, path);
    }
    escapes(uri.path).map(|_| uri)
}

fn is_uri_host(host: &str) -> bool {
    let is_port = |text: &str| {
        text.is_empty()
            || text
                .strip_prefix(':')
                .is_some_and(|n| n.is_empty() || is_digits(n))
    };
    let is_well_formed = match host.strip_prefix('[') {
        Some(rest) => rest.rsplit_once(']').is_some_and(|(address, port)| {
            is_port(port)
                && is_ipv6(
                    address
                        .split_once("%25")
                        .map_or(address, |(address, _zone)| address),
                )
        }),
        None => is_port(host.rfind(':').map_or("", |colon| &host[colon..])),
    };
    is_well_formed
        && host
            .chars()
            .all(|c| !c.is_ascii() || is_word_or(c, "-._~!$&'()*+,;=:[]<>\"%"))
        && escapes(host)
            .is_some_and(|bytes| bytes.iter().all(|byte| !byte.is_ascii() || *byte == b'%'))
}

fn is_word_or(c: char, others: &str) -> bool {
    c.is_ascii_alphanumeric() || others.contains(c)
}

/// The bytes that `text` holds as `%XX`, or `None` if an escape is malformed.
fn escapes(text: &str) -> Option<Vec<u8>> {
    let byte = |after: &str| {
        u8::from_str_radix(
            after.get(..2).filter(|digits| codes::is_hex(digits, 2))?,
            16,
        )
        .ok()
    };
    text.split('%').skip(1).map(byte).collect()
}
