//! URIs, as Go's standard library reads them.

use super::network::is_ipv6;
use super::{codes, is_digits};

/// The parts of a URI that has no fragment, still escaped.
#[derive(Default)]
pub struct Uri<'a> {
    pub scheme: &'a str,
    /// What follows the scheme, if that is no path, as in `mailto:a`.
    pub opaque: &'a str,
    pub user: Option<&'a str>,
    pub host: Option<&'a str>,
    pub path: &'a str,
    pub query: Option<&'a str>,
}

/// An absolute URI or an absolute path, in which `#` starts no fragment.
pub fn is_request_target(text: &str) -> bool {
    text == "*" || Uri::parse(text, false).is_some()
}

impl<'a> Uri<'a> {
    /// A reference differs from the target of a request in that `//` starts a host even without a scheme.
    pub fn reference(text: &'a str) -> Option<Self> {
        let star = Self {
            path: "*",
            ..Self::default()
        };
        Self::parse(text, !text.starts_with("///")).or((text == "*").then_some(star))
    }

    fn parse(text: &'a str, may_lack_scheme: bool) -> Option<Self> {
        if text.contains(|c: char| c.is_ascii_control()) {
            return None;
        }
        let is_scheme = |scheme: &str| {
            scheme.starts_with(|c: char| c.is_ascii_alphabetic())
                && scheme.chars().all(|c| is_word_or(c, "+-."))
        };
        let mut uri = Self::default();
        (uri.scheme, uri.path) = text
            .split_once(':')
            .filter(|(scheme, _)| is_scheme(scheme))
            .unwrap_or(("", text));
        if let Some((path, query)) = uri.path.split_once('?') {
            (uri.path, uri.query) = (path, Some(query));
        }
        if !uri.path.starts_with('/') {
            uri.opaque = std::mem::take(&mut uri.path);
            return (!uri.scheme.is_empty()).then_some(uri);
        }
        if let Some(rest) = uri.path.strip_prefix("//")
            && (may_lack_scheme || !uri.scheme.is_empty())
        {
            let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
            let (user, host) = match authority.rsplit_once('@') {
                Some((user, host)) => (Some(user), host),
                None => (None, authority),
            };
            if !(user.is_none_or(is_user) && is_host(host)) {
                return None;
            }
            // Whatever stands before a bracket is dropped.
            let host = &host[host.rfind('[').unwrap_or(0)..];
            (uri.user, uri.host, uri.path) = (user, Some(host), path);
        }
        escapes(uri.path).map(|_| uri)
    }
}

fn is_user(user: &str) -> bool {
    user.chars().all(|c| is_word_or(c, "-._:~!$&'()*+,;=%@")) && escapes(user).is_some()
}

fn is_host(host: &str) -> bool {
    let is_port = |text: &str| {
        text.is_empty()
            || text
                .strip_prefix(':')
                .is_some_and(|n| n.is_empty() || is_digits(n))
    };
    let is_well_formed = match host.rsplit_once('[') {
        Some((_, rest)) => rest.rsplit_once(']').is_some_and(|(address, port)| {
            is_port(port)
                && match address.split_once("%25") {
                    Some((address, zone)) => is_ipv6(address) && !zone.is_empty(),
                    None => is_ipv6(address),
                }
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

pub fn is_word_or(c: char, others: &str) -> bool {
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

pub fn decode(text: &str) -> Option<Vec<u8>> {
    let mut parts = text.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for (byte, part) in escapes(text)?.into_iter().zip(parts) {
        bytes.push(byte);
        bytes.extend(part[2..].bytes());
    }
    Some(bytes)
}
