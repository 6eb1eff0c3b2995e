//! CEL's URL functions. kube-cel reads URLs as a browser does, which accepts other text and rewrites it.

use super::value::{Fault, Outcome, Value};
use crate::engine::formats::network;

pub fn parse<'a>(text: &str) -> Outcome<'a> {
    if !network::is_request_uri(text) {
        return Err(Fault::Failed(format!("{text:?} is not a URL")));
    }
    Ok(Value::Url(
        text.split_once('#')
            .map_or(text, |(before, _fragment)| before)
            .into(),
    ))
}

pub fn part<'a>(getter: &str, text: &str) -> Outcome<'a> {
    let uri = network::request_uri(text).unwrap_or_default();
    let (name, port) = uri
        .host
        .rsplit_once(':')
        .filter(|(_, port)| !port.contains(']'))
        .unwrap_or((uri.host, ""));
    Ok(match getter {
        "getScheme" => Value::scalar(uri.scheme.to_ascii_lowercase()),
        "getHost" => Value::scalar(uri.host),
        "getHostname" => Value::scalar(name.trim_start_matches('[').trim_end_matches(']')),
        "getPort" => Value::scalar(port),
        "getEscapedPath" => Value::scalar(escape_path(uri.path)),
        "getQuery" => query(uri.query),
        _ => {
            return Err(Fault::Unsupported(format!(
                "`{getter}` on a URL is not supported"
            )));
        }
    })
}

fn escape_path(path: &str) -> String {
    let escape = |byte: u8| {
        if byte.is_ascii_alphanumeric() || b"-._~!$&'()*+,;=:@[]%/".contains(&byte) {
            char::from(byte).to_string()
        } else {
            format!("%{byte:02X}")
        }
    };
    path.bytes().map(escape).collect()
}

fn query<'a>(text: &str) -> Value<'a> {
    let mut values = std::collections::BTreeMap::<_, Vec<_>>::new();
    for (key, value) in form_urlencoded::parse(text.as_bytes()) {
        values.entry(key).or_default().push(Value::scalar(&*value));
    }
    Value::Map(
        values
            .into_iter()
            .map(|(key, values)| (Value::scalar(&*key), Value::list(values)))
            .collect(),
    )
}
