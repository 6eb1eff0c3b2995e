//! Takes the secrets out of an address, and puts them back for a download.

use super::digest::Digest;
use crate::diagnostic::{Diagnostic, end_of_credentials};

/// Parameters by which code hosts choose a file. The lock holds them as they are.
const PLAIN: &str = "alt api-version at branch commit download file format inline name path raw \
    ref ref_type rev tag version";

/// A parameter with one of these in its name grants access, and does not choose the file.
const SECRET_PARTS: &str = "accesskey access_key apikey api_key api-key credential passw secret signature token x-amz- x-goog-";

/// The same, as whole names. Most come with a signature, and are renewed with it.
const SECRET_NAMES: &str = "auth expires jwt se sig st";

/// With a few digits of a hash, this replaces a value that may be a secret or may choose the file.
const HIDDEN: &str = "hidden-";

struct Address<'a> {
    scheme: &'a str,
    credentials: Option<&'a str>,
    host_and_path: &'a str,
    query: Vec<String>,
    /// With its `#`. No server sees it.
    fragment: &'a str,
}

impl<'a> Address<'a> {
    /// `None` for a folder or for git's `user@host:path`, which have no room for a secret.
    fn parse(text: &'a str) -> Option<Self> {
        let (scheme, rest) = text.split_once("://")?;
        let (credentials, rest) = match end_of_credentials(rest) {
            Some(end) => (Some(&rest[..end]), &rest[end + 1..]),
            None => (None, rest),
        };
        let (host_and_path, query, fragment) = split_query(rest);
        Some(Self {
            scheme,
            credentials,
            host_and_path,
            query,
            fragment,
        })
    }

    fn text(&self) -> String {
        let credentials = self.credentials.map(|given| format!("{given}@"));
        let (scheme, host_and_path) = (self.scheme, self.host_and_path);
        let start = format!(
            "{scheme}://{}{host_and_path}",
            credentials.unwrap_or_default()
        );
        with_query(&start, &self.query) + self.fragment
    }
}

fn split_query(text: &str) -> (&str, Vec<String>, &str) {
    let (text, fragment) = text.split_at(text.find('#').unwrap_or(text.len()));
    match text.split_once('?') {
        Some((start, query)) => (
            start,
            query.split('&').map(str::to_owned).collect(),
            fragment,
        ),
        None => (text, Vec::new(), fragment),
    }
}

fn with_query(start: &str, query: &[String]) -> String {
    match query {
        [] => start.to_owned(),
        _ => format!("{start}?{}", query.join("&")),
    }
}

/// Refuses a password with an unescaped delimiter. A client would take the user for the host, and
/// send the password there.
pub(super) fn check(text: &str) -> Result<(), Diagnostic> {
    let credentials = Address::parse(text).and_then(|address| address.credentials);
    if credentials.is_some() && text.starts_with("oci://") {
        let error = Diagnostic::error(format!("helm takes no credentials in {}", shown(text)));
        return Err(error.with_hint("remove them, and run `helm registry login`"));
    }
    if credentials.is_some_and(|given| given.contains(['/', '?', '#'])) {
        let error = Diagnostic::error(format!(
            "the password for {} has `/`, `?` or `#`",
            shown(text)
        ));
        return Err(error.with_hint("write them as %2F, %3F and %23"));
    }
    Ok(())
}

/// The address for messages and manifests, with no credentials and no query.
pub(super) fn shown(text: &str) -> String {
    match Address::parse(text) {
        Some(Address {
            scheme,
            host_and_path,
            ..
        }) => format!("{scheme}://{host_and_path}"),
        None => text.to_owned(),
    }
}

/// The address for the lock, which must tell two files apart but keep its pins when a token is renewed.
///
/// Locks hold the result, so it must not change. Applied to its own result, it changes nothing.
pub(super) fn locked(text: &str) -> String {
    let Some(mut address) = Address::parse(text) else {
        return text.to_owned();
    };
    // Over HTTP, a token often takes the user's place.
    let credentials = address
        .credentials
        .filter(|_| address.scheme.contains("ssh"));
    address.credentials = credentials.and_then(|given| given.split(':').next());
    address.query = locked_query(&address.query);
    address.text()
}

/// The same for an item of `files`, which may bring the query.
pub(super) fn locked_file(file: &str) -> String {
    let (start, query, fragment) = split_query(file);
    with_query(start, &locked_query(&query)) + fragment
}

fn locked_query(query: &[String]) -> Vec<String> {
    query
        .iter()
        .filter_map(|given| locked_parameter(given))
        .collect()
}

fn locked_parameter(parameter: &str) -> Option<String> {
    let (name, value) = parameter.split_at(parameter.find('=').map_or(0, |sign| sign + 1));
    let key = parameter.split('=').next()?.to_ascii_lowercase();
    let is_among = |names: &str| names.split_whitespace().any(|known| known == key);
    if is_among(SECRET_NAMES) || SECRET_PARTS.split(' ').any(|part| key.contains(part)) {
        return None;
    }
    let is_filled_in = ["{ref}", "{version}", "{file}"]
        .iter()
        .any(|placeholder| value.contains(placeholder));
    if is_among(PLAIN) || is_filled_in || is_hidden(parameter) || parameter.is_empty() {
        return Some(parameter.to_owned());
    }
    // A token in Base64 may end in `=`, and then looks like a name.
    let name = if value.trim_matches('=').is_empty() {
        ""
    } else {
        name
    };
    let hash = Digest::of(parameter.as_bytes());
    Some(format!("{name}{HIDDEN}{:.8}", hash.as_str()))
}

fn is_hidden(parameter: &str) -> bool {
    let value = parameter
        .split_once('=')
        .map_or(parameter, |(_, value)| value);
    value
        .strip_prefix(HIDDEN)
        .is_some_and(|hash| hash.len() == 8)
}

/// The scheme, host and port of an address, and its path.
pub(super) fn origin_and_path(text: &str) -> Option<(String, &str)> {
    let Address {
        scheme,
        host_and_path,
        ..
    } = Address::parse(text)?;
    let (host, path) =
        host_and_path.split_at(host_and_path.find('/').unwrap_or(host_and_path.len()));
    Some((format!("{scheme}://{host}"), path))
}

/// A locked address, with the secrets of a `written` one. `None` if that lacks a hidden value.
pub(super) fn restored(locked: &str, written: Option<&str>) -> Option<String> {
    let Some(mut address) = Address::parse(locked) else {
        return Some(locked.to_owned());
    };
    let written = written.and_then(Address::parse);
    let (credentials, given) = written.map_or((None, Vec::new()), |written| {
        (written.credentials, written.query)
    });
    address.credentials = credentials.or(address.credentials);
    for parameter in address
        .query
        .iter_mut()
        .filter(|parameter| is_hidden(parameter))
    {
        let is_original = |given: &&String| locked_parameter(given).as_ref() == Some(parameter);
        *parameter = given.iter().find(is_original)?.clone();
    }
    for (position, parameter) in given.into_iter().enumerate() {
        if locked_parameter(&parameter).is_none() {
            let position = position.min(address.query.len());
            address.query.insert(position, parameter);
        }
    }
    Some(address.text())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::glob::Glob;

    #[test]
    fn the_locked_form_has_no_secret_and_the_written_one_restores_it() {
        for (written, expected) in [
            ("https://me:s3cret@host/a", "https://host/a"),
            ("https://s3cret@host:8/a@b", "https://host:8/a@b"),
            ("https://me:s3c/r?et@host/a", "https://host/a"),
            ("https://[::1]/a@b", "https://[::1]/a@b"),
            ("ssh://git:s3cret@host/a", "ssh://git@host/a"),
            ("git@host:a.git", "git@host:a.git"),
            (
                "http://h/a?Private_Token=s3cret&ref=v1",
                "http://h/a?ref=v1",
            ),
            (
                "http://h/a?X-Amz-Date=1&X-Amz-Signature=s3cret",
                "http://h/a",
            ),
            ("http://h/a?v={ref}&sig=s3cret", "http://h/a?v={ref}"),
            ("http://h/a?k=s3cret&raw", "http://h/a?k=hidden-*&raw"),
            ("http://h/a?s3cret", "http://h/a?hidden-*"),
            ("http://h/a?s3cret==", "http://h/a?hidden-*"),
        ] {
            let found = locked(written);
            let is_expected = Glob::new(expected).matches(&found);
            assert!(is_expected && !found.contains("s3c"), "{found}");
            assert_eq!(locked(&found), found);
            assert_eq!(restored(&found, Some(written)).as_deref(), Some(written));
        }
    }

    #[test]
    fn a_hidden_value_tells_addresses_apart_and_is_never_guessed() {
        let (old, new) = ("http://h/a?build=1", "http://h/a?build=2");
        assert_ne!(locked(old), locked(new));
        assert_eq!(restored(&locked(old), Some(new)), None);
    }
}
