//! URLs, which Go reads otherwise than a browser does, and does not rewrite.

use std::collections::BTreeMap;

use super::Function as F;
use crate::engine::cel::fault::{Fault, Outcome};
use crate::engine::cel::meter::Meter;
use crate::engine::cel::value::{self, Map, Value};
use crate::engine::formats::uri::{self, Uri, decode};

/// Two are equal if Go writes them alike.
#[derive(PartialEq)]
pub struct Url {
    scheme: String,
    opaque: String,
    /// The name and the password.
    user: Option<Vec<Vec<u8>>>,
    /// `None` if there is no `//`.
    host: Option<Vec<u8>>,
    path: String,
    query: Option<String>,
    fragment: String,
}

impl Url {
    /// It must be the target of a request, and is then read again as a reference, which may have a fragment.
    fn parse(text: &str) -> Option<Self> {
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

    pub fn bulk(&self) -> usize {
        let texts = [&self.scheme, &self.opaque, &self.path, &self.fragment];
        let texts = texts.into_iter().chain(&self.query).map(String::len);
        let bytes = self.host.iter().chain(self.user.iter().flatten());
        texts.chain(bytes.map(Vec::len)).sum()
    }

    fn part<'a>(&self, function: F, meter: &mut Meter) -> Outcome<'a> {
        let host = || as_text(self.host.clone().unwrap_or_default());
        match function {
            F::Scheme => meter.text(&self.scheme),
            F::Host => meter.text(host()?),
            F::Hostname => meter.text(name_and_port(&host()?).0),
            F::Port => meter.text(name_and_port(&host()?).1),
            F::EscapedPath => meter.text(&self.path),
            F::Query => query(self.query.as_deref().unwrap_or_default(), meter),
            _ => Err(Fault::no_overload()),
        }
    }
}

pub fn call<'a>(function: F, arguments: &[Value<'a>], meter: &mut Meter) -> Outcome<'a> {
    match (function, arguments) {
        (F::IsUrl, [Value::String(text)]) => Ok(Value::Bool(uri::is_request_target(text))),
        (F::Url, [Value::String(text)]) => {
            let url = Url::parse(text).ok_or_else(|| Fault::not_a(text, "a URL"))?;
            meter.hold(size_of::<Url>() + url.bulk())?;
            Ok(Value::Url(url.into()))
        }
        (_, [Value::Url(url)]) => url.part(function, meter),
        _ => Err(Fault::no_overload()),
    }
}

fn name_and_port(host: &str) -> (&str, &str) {
    let is_port = |(_, port): &(_, &str)| port.bytes().all(|byte| byte.is_ascii_digit());
    let (name, port) = host.rsplit_once(':').filter(is_port).unwrap_or((host, ""));
    let inner = name
        .strip_prefix('[')
        .and_then(|name| name.strip_suffix(']'));
    (inner.unwrap_or(name), port)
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

/// A pair with a semicolon or a bad escape is left out.
fn query<'a>(text: &str, meter: &mut Meter) -> Outcome<'a> {
    let mut values = BTreeMap::<_, Vec<_>>::new();
    for pair in text
        .split('&')
        .filter(|pair| !pair.is_empty() && !pair.contains(';'))
    {
        meter.work(8)?;
        let pair = pair.replace('+', " ");
        let (key, value) = pair.split_once('=').unwrap_or((&pair, ""));
        if let Some((key, value)) = decode(key).zip(decode(value)) {
            values
                .entry(as_text(key)?)
                .or_default()
                .push(as_text(value)?);
        }
    }
    let mut map = Map::new();
    for (key, values) in values {
        value::insert(&mut map, &meter.text(key)?, meter.texts(values)?, meter)?;
    }
    Ok(Value::Map(map.into()))
}

fn as_text(bytes: Vec<u8>) -> Result<String, Fault> {
    String::from_utf8(bytes).map_err(|_| Fault::unsupported("an escape that is not UTF-8"))
}
