//! Functions on URLs.

use std::collections::BTreeMap;

use super::Function as F;
use crate::engine::cel::error::EvalError;
use crate::engine::cel::meter::Meter;
use crate::engine::cel::types::Url;
use crate::engine::cel::value::{self, EvalResult, Map, Value};
use crate::engine::formats::uri::{self, decode};

pub fn call<'a>(function: F, arguments: &[Value<'a>], meter: &mut Meter) -> EvalResult<'a> {
    match (function, arguments) {
        (F::IsUrl, [Value::String(text)]) => Ok(Value::Bool(uri::is_request_target(text))),
        (F::Url, [Value::String(text)]) => {
            let url = Url::parse(text).ok_or_else(|| EvalError::not_a(text, "a URL"))?;
            meter.allocate(size_of::<Url>() + url.byte_size())?;
            Ok(Value::Url(url.into()))
        }
        (_, [Value::Url(url)]) => part(url, function, meter),
        _ => Err(EvalError::no_overload()),
    }
}

fn part<'a>(url: &Url, function: F, meter: &mut Meter) -> EvalResult<'a> {
    let host = || as_text(url.host.clone().unwrap_or_default());
    match function {
        F::Scheme => meter.text(&url.scheme),
        F::Host => meter.text(host()?),
        F::Hostname => meter.text(name_and_port(&host()?).0),
        F::Port => meter.text(name_and_port(&host()?).1),
        F::EscapedPath => meter.text(&url.path),
        F::Query => query(url.query.as_deref().unwrap_or_default(), meter),
        _ => Err(EvalError::no_overload()),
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

/// A pair with a semicolon or a bad escape is left out.
fn query<'a>(text: &str, meter: &mut Meter) -> EvalResult<'a> {
    let mut values = BTreeMap::<_, Vec<_>>::new();
    for pair in text
        .split('&')
        .filter(|pair| !pair.is_empty() && !pair.contains(';'))
    {
        meter.add_steps(8)?;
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

fn as_text(bytes: Vec<u8>) -> Result<String, EvalError> {
    String::from_utf8(bytes).map_err(|_| EvalError::unsupported("an escape that is not UTF-8"))
}
