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
