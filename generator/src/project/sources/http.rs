//! Downloads one URL.

use std::io::Read;
use std::sync::{Arc, LazyLock};

use ureq::http::StatusCode;
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, Error};

use super::fetch::{patience, transfer_patience};
use super::{Failure, Remote};
use crate::diagnostic::Diagnostic;
use crate::read::limits;

/// It follows redirects, and takes its proxy from the environment.
static AGENT: LazyLock<Agent> = LazyLock::new(|| {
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
        .timeout_resolve(Some(patience()))
        .timeout_connect(Some(patience()))
        .timeout_recv_response(Some(patience()))
        .timeout_recv_body(Some(transfer_patience()))
        .build()
        .into()
});

/// The system's come first, because they include a company's proxy.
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

pub(super) fn get(url: &str) -> Result<Vec<u8>, Failure> {
    let shown = Remote::without_secrets(url);
    let fail = |error| failure(&shown, &error);
    let response = AGENT.get(url).call().map_err(fail)?;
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
    let mut reader = body.into_reader().take(limits::FILE_BYTES + 1);
    let read = reader.read_to_end(&mut bytes);
    read.map_err(|error| fail(error.into()))?;
    let start = bytes.trim_ascii_start().get(..5).unwrap_or_default();
    if start.eq_ignore_ascii_case(b"<!doc") || start.eq_ignore_ascii_case(b"<html") {
        let error = Diagnostic::error(format!("{shown} is a web page"));
        return Err(error.with_hint("use the address of the raw file").into());
    }
    Ok(bytes)
}

fn failure(url: &str, error: &Error) -> Failure {
    let diagnostic = Diagnostic::error(format!("cannot download {url}: {error}"));
    match error {
        Error::StatusCode(404 | 410) => {
            Failure::Gone(diagnostic.with_hint("check the source's `url` and `ref`"))
        }
        Error::StatusCode(408 | 429 | 500..)
        | Error::Io(_)
        | Error::Timeout(_)
        | Error::Protocol(_)
        | Error::HostNotFound
        | Error::ConnectionFailed => Failure::Passing(
            diagnostic.with_hint("check the network and the proxy variables, and try again"),
        ),
        _ => Failure::Other(diagnostic),
    }
}
