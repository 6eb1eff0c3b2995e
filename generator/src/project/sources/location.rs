//! Reads the addresses that people and servers write, which are often not quite URIs.

use http::Uri;
use iri_string::types::{IriAbsoluteStr, IriReferenceStr};
use percent_encoding::{AsciiSet, CONTROLS, percent_encode};

/// The characters that no request line may hold. Others are sent unchanged, as a URL may be signed.
const UNSENDABLE: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`');

/// The further characters that RFC 3986 forbids in a reference. With `%` among them, escaping can be undone.
const UNRESOLVABLE: &AsciiSet = &AsciiSet::EMPTY
    .add(b'%')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'^')
    .add(b'{')
    .add(b'|')
    .add(b'}');

pub(super) fn parse(address: &str) -> Result<Uri, http::Error> {
    Ok(sendable(address.as_bytes()).parse()?)
}

/// Where a `Location` header leads, if that is an `http` or `https` address.
pub(super) fn resolve(location: &[u8], from: &Uri) -> Option<Uri> {
    let text = sendable(location);
    let text = text.split('#').next()?;
    let (reference, query) = text.split_at(text.find('?').unwrap_or(text.len()));
    let base = format!("{}://{}{}", from.scheme()?, from.authority()?, from.path());
    let [base, reference] = [&*base, reference].map(resolvable);
    let base = IriAbsoluteStr::new(&base).ok()?;
    let resolved = IriReferenceStr::new(&reference)
        .ok()?
        .resolve_against(base)
        .to_string();
    let resolved = percent_encoding::percent_decode_str(&resolved)
        .decode_utf8()
        .ok()?;
    let address: Uri = format!("{resolved}{query}").parse().ok()?;
    matches!(address.scheme_str(), Some("http" | "https")).then_some(address)
}

/// The host stays as it is, with the brackets of an IPv6 address.
fn resolvable(text: &str) -> String {
    let host = text.find("//").filter(|&at| !text[..at].contains('/'));
    let path = host.map_or(Some(0), |at| Some(at + 2 + text[at + 2..].find('/')?));
    let (start, path) = text.split_at(path.unwrap_or(text.len()));
    let start = start.replace('%', "%25");
    format!("{start}{}", percent_encode(path.as_bytes(), UNRESOLVABLE))
}

fn sendable(bytes: &[u8]) -> String {
    percent_encode(bytes, UNSENDABLE).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_location_is_escaped_only_where_it_must_be() {
        let from = parse("http://[::1]:8/a b/c").unwrap();
        for (location, expected) in [
            ("d e?f=g h#i j", "http://[::1]:8/a%20b/d%20e?f=g%20h"),
            ("../é%2F[1]|100%", "http://[::1]:8/%C3%A9%2F[1]|100%"),
            ("?key={1}", "http://[::1]:8/a%20b/c?key={1}"),
            ("//h/a#b?c", "http://h/a"),
            ("https://[::2]/a b", "https://[::2]/a%20b"),
        ] {
            let found = resolve(location.as_bytes(), &from).map(|uri| uri.to_string());
            assert_eq!(found.as_deref(), Some(expected));
        }
        assert_eq!(resolve(b"file:///a", &from), None);
    }
}
