//! Downloads one URL.

use std::io::Read;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, SystemTime};

use base64::prelude::{BASE64_STANDARD, Engine};
use http::header::{AUTHORIZATION, HOST, LOCATION, PROXY_AUTHORIZATION, RETRY_AFTER};
use http::{Response, StatusCode, Uri};
use percent_encoding::percent_decode_str;
use ureq::config::Config;
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::typestate::WithoutBody;
use ureq::{Agent, Body, Error, Proxy, RequestBuilder};

use super::pin::Remote;
use super::proxy::{self, Convention, port_of};
use super::retry::{Failure, response_timeout, transfer_timeout};
use super::{forward, location};
use crate::diagnostic::{Diagnostic, without_secrets};
use crate::read::limits;

static CONFIG: LazyLock<Config> = LazyLock::new(|| {
    #[allow(
        deprecated,
        reason = "kube uses this provider, and one is enough to build"
    )]
    let provider = rustls::crypto::ring::default_provider();
    let tls = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(Arc::new(provider))
        .root_certs(roots());
    Agent::config_builder()
        .user_agent(concat!("crdsmith/", env!("CARGO_PKG_VERSION")))
        .tls_config(tls.build())
        .proxy(None)
        .max_redirects(0)
        .http_status_as_error(false)
        .timeout_resolve(Some(response_timeout()))
        .timeout_connect(Some(response_timeout()))
        .timeout_recv_response(Some(response_timeout()))
        .timeout_recv_body(Some(transfer_timeout()))
        .build()
});

/// The system's certificates are preferred, because they include that of a company's proxy.
fn roots() -> RootCerts {
    let system = rustls_native_certs::load_native_certs().certs;
    if system.is_empty() {
        return RootCerts::WebPki;
    }
    RootCerts::from(
        system
            .iter()
            .map(|der| Certificate::from_der(der).to_owned()),
    )
}

/// `token_variable` names the environment variable that holds a bearer token.
pub(super) fn get(url: &str, token_variable: Option<&str>) -> Result<Vec<u8>, Failure> {
    let shown = Remote::without_secrets(url);
    let fail = |error| failure(&shown, &error);
    let response = follow(url, token_variable, &shown)?;
    if !response.status().is_success() {
        let failure = fail(Error::StatusCode(response.status().as_u16()));
        return Err(match (failure, retry_after(&response)) {
            (Failure::Transient(error), Some(wait)) => Failure::Busy(error, wait),
            (failure, _) => failure,
        });
    }
    if response.status() == StatusCode::PARTIAL_CONTENT {
        let error = Diagnostic::error(format!(
            "{shown} answered 206 with a part of the file, though the whole was asked for"
        ));
        let hint = "check the server, and any proxy in between";
        return Err(error.with_hint(hint).into());
    }
    let body = response.into_body();
    let mut bytes = Vec::new();
    // One byte more than the limit, which the reader of the file then reports.
    let mut reader = body.into_reader().take(limits::MAX_FILE_BYTES + 1);
    let read = reader.read_to_end(&mut bytes);
    read.map_err(|error| fail(error.into()))?;
    let start = bytes.trim_ascii_start().get(..5).unwrap_or_default();
    if start.eq_ignore_ascii_case(b"<!doc") || start.eq_ignore_ascii_case(b"<html") {
        let error = Diagnostic::error(format!("{shown} is a web page"));
        return Err(error.with_hint("use the address of the raw file").into());
    }
    Ok(bytes)
}

/// Follows redirects here, because ureq would send them all through the proxy of the first address.
fn follow(url: &str, token_variable: Option<&str>, shown: &str) -> Result<Response<Body>, Failure> {
    const MAX_REDIRECTS: usize = 10;
    let fail = |error| failure(shown, &error);
    let first = location::parse(url).map_err(|error| fail(error.into()))?;
    let credentials = token_variable.map(bearer).transpose()?;
    let credentials = credentials.or_else(|| basic(&first));
    let mut address = first.clone();
    for _ in 0..=MAX_REDIRECTS {
        let proxy = proxy::for_address(&address, Convention::Curl)?;
        let mut request = request(&address, proxy.as_ref()).map_err(fail)?;
        let own = (credentials.clone()).filter(|_| origin(&address) == origin(&first));
        if let Some(credentials) = own.or_else(|| basic(&address)) {
            request = request.header(AUTHORIZATION, credentials);
        }
        let response = request.call().map_err(fail)?;
        if !response.status().is_redirection() {
            return Ok(response);
        }
        let next = response.headers().get(LOCATION);
        let next = next.and_then(|header| location::resolve(header.as_bytes(), &address));
        address = next.ok_or_else(|| fail(Error::RedirectFailed))?;
    }
    Err(fail(Error::TooManyRedirects))
}

fn request(address: &Uri, proxy: Option<&Uri>) -> Result<RequestBuilder<WithoutBody>, Error> {
    static DIRECT: LazyLock<Agent> = LazyLock::new(|| CONFIG.clone().into());
    static FORWARD: LazyLock<Agent> = LazyLock::new(|| forward::agent(CONFIG.clone()));
    let Some(proxy) = proxy else {
        return Ok(DIRECT.get(address));
    };
    if !forward::applies(address, proxy) {
        let tunnel = Proxy::new(&proxy.to_string())?;
        return Ok(DIRECT.get(address).config().proxy(Some(tunnel)).build());
    }
    let mut request = FORWARD.get(forward::target(address, proxy));
    if let Some(credentials) = basic(proxy) {
        request = request.header(PROXY_AUTHORIZATION, credentials);
    }
    Ok(request.header(HOST, forward::host(address)))
}

/// Credentials are sent only to the origin of the first address.
fn origin(address: &Uri) -> (Option<&str>, Option<&str>, u16) {
    (address.scheme_str(), address.host(), port_of(address))
}

fn bearer(variable: &str) -> Result<String, Diagnostic> {
    let token = std::env::var(variable).unwrap_or_default();
    let token = token.trim();
    if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
        let error = Diagnostic::error("the variable that `token-env` names holds no token");
        return Err(error.with_hint("set it in the environment of this command"));
    }
    Ok(format!("Bearer {token}"))
}

/// ureq would send a password as it is written, with its escapes.
fn basic(address: &Uri) -> Option<String> {
    let (given, _) = address.authority()?.as_str().rsplit_once('@')?;
    let (user, password) = given.split_once(':').unwrap_or((given, ""));
    let pair = Vec::from_iter(percent_decode_str(&format!("{user}:{password}")));
    Some(format!("Basic {}", BASE64_STANDARD.encode(pair)))
}

fn retry_after(response: &Response<Body>) -> Option<Duration> {
    let text = response.headers().get(RETRY_AFTER)?.to_str().ok()?.trim();
    text.parse().ok().map(Duration::from_secs).or_else(|| {
        let date = httpdate::parse_http_date(text).ok()?;
        Some(date.duration_since(SystemTime::now()).unwrap_or_default())
    })
}

fn failure(url: &str, error: &Error) -> Failure {
    let cause = without_secrets(&error.to_string());
    let diagnostic = Diagnostic::error(format!("cannot download {url}: {cause}"));
    match error {
        Error::StatusCode(404 | 410) => {
            Failure::Gone(diagnostic.with_hint("check the source's `url` and `ref`"))
        }
        Error::StatusCode(401 | 403) => Failure::Denied(
            diagnostic.with_hint("`token-env` names a variable that holds the source's token"),
        ),
        Error::StatusCode(408 | 429 | 500..)
        | Error::Io(_)
        | Error::Timeout(_)
        | Error::Protocol(_)
        | Error::HostNotFound
        | Error::ConnectionFailed => Failure::Transient(
            diagnostic.with_hint("check the network and the proxy variables, and try again"),
        ),
        _ => Failure::Other(diagnostic),
    }
}
