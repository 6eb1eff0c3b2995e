//! URLs as Go's `net/url` parses them. Unlike a browser, it does not normalize them.

use crate::engine::formats::uri::{self, Uri, decode};

/// Two are equal if Go writes them alike.
#[derive(PartialEq)]
pub struct Url {
    pub scheme: String,
    opaque: String,
    /// The name and the password.
    user: Option<Vec<Vec<u8>>>,
    /// `None` if there is no `//`.
    pub host: Option<Vec<u8>>,
    pub path: String,
    pub query: Option<String>,
    fragment: String,
}

impl Url {
    /// Kubernetes checks the text as the target of a request, and then parses it as a reference, which may
    /// have a fragment.
    pub fn parse(text: &str) -> Option<Self> {
        let (text, fragment) =
            (uri::is_request_target(text)).then(|| text.split_once('#').unwrap_or((text, "")))?;
        let uri = Uri::reference(text)?;
        let is_bare = uri.host == Some("") && uri.user.is_none() && uri.path.is_empty();
        Some(Self {
            scheme: uri.scheme.to_ascii_lowercase(),
            opaque: uri.opaque.to_owned(),
            user: (uri.user).map(|user| user.splitn(2, ':').filter_map(decode).collect()),
            host: uri.host.filter(|_| !is_bare).and_then(decode),
            path: escaped(uri.path, "")?,
            query: uri.query.map(str::to_owned),
            fragment: escaped(fragment, "?!()*")?,
        })
    }

    pub fn byte_size(&self) -> usize {
        let texts = [&self.scheme, &self.opaque, &self.path, &self.fragment];
        let texts = texts.into_iter().chain(&self.query).map(String::len);
        let bytes = self.host.iter().chain(self.user.iter().flatten());
        texts.chain(bytes.map(Vec::len)).sum()
    }
}

/// Text that is validly escaped stays as it is. Any other is decoded, and escaped afresh more strictly.
fn escaped(text: &str, also_plain: &str) -> Option<String> {
    let is_plain = |c: char| uri::is_word_or(c, "-._~$&+,/:;=@") || also_plain.contains(c);
    let bytes = decode(text)?;
    if text.chars().all(|c| is_plain(c) || "!'()*[]%".contains(c)) {
        return Some(text.to_owned());
    }
    let write = |byte: u8| match char::from(byte) {
        c if is_plain(c) => c.to_string(),
        _ => format!("%{byte:02X}"),
    };
    Some(bytes.into_iter().map(write).collect())
}
