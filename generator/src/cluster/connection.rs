//! Reads JSON from the cluster of a kubeconfig, and explains its errors.

use std::path::Path;
use std::time::Duration;

use kube::Client;
use kube::api::{GetParams, ListParams};
use kube::client::AuthError;
use kube::core::Request;
use tokio::runtime::{Builder, Runtime};

use super::kubeconfig;
use crate::diagnostic::{Diagnostic, FileText};
use crate::read::json::Json;
use crate::read::syntax;

/// How many times a request is sent to a busy server.
const MAX_ATTEMPTS: u32 = 3;
const PAUSE: Duration = Duration::from_millis(500);

pub(super) struct Cluster {
    client: Client,
    runtime: Runtime,
    /// The server's host and port.
    address: String,
    timeout: Duration,
}

/// Why a request gave no JSON.
pub(super) struct RequestError {
    /// The HTTP status, if the server answered with one.
    pub code: Option<u16>,
    pub diagnostic: Diagnostic,
}

impl From<RequestError> for crate::diagnostic::Error {
    fn from(failure: RequestError) -> Self {
        failure.diagnostic.into()
    }
}

impl From<Diagnostic> for RequestError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self {
            code: None,
            diagnostic,
        }
    }
}

impl Cluster {
    pub fn connect(
        file: Option<&Path>,
        context: Option<&str>,
        timeout: Duration,
    ) -> Result<Self, Diagnostic> {
        let runtime = Builder::new_current_thread().enable_all().build();
        let runtime = runtime
            .map_err(|error| Diagnostic::error(format!("cannot start networking: {error}")))?;
        let in_file = |error: Diagnostic| match file {
            Some(file) => error.in_file(file.display().to_string()),
            None => error,
        };
        let mut config = kubeconfig::client_config(file, context).map_err(in_file)?;
        // kube's own retries would outlast the time-out, and hide the server's answer.
        config.default_retry = false;
        config.connect_timeout = Some(timeout);
        let authority = config
            .cluster_url
            .authority()
            .map_or("", |authority| authority.as_str());
        let address = authority.rsplit('@').next().unwrap_or_default().to_owned();
        let client = runtime
            .block_on(async { Client::try_from(config) })
            .map_err(|error| {
                let message = format!(
                    "cannot set up the connection to {address}: {}",
                    cause(&error)
                );
                in_file(
                    Diagnostic::error(message)
                        .with_hint("check the context's credentials and certificates"),
                )
            })?;
        Ok(Self {
            client,
            runtime,
            address,
            timeout,
        })
    }

    /// An error about what the cluster has or sent. `predicate` follows its address.
    pub fn error(&self, predicate: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(format!("the cluster at {} {predicate}", self.address))
    }

    pub fn unexpected(&self, expected: &str) -> Diagnostic {
        self.error(format_args!(
            "answered with something other than {expected}"
        ))
        .with_hint("check that the kubeconfig's `server` is a Kubernetes API server")
    }

    pub fn get(&self, collection: &str, name: &str) -> Result<Json, RequestError> {
        self.send(|| Request::new(collection).get(name, &GetParams::default()))
    }

    pub fn list(&self, collection: &str, page: &ListParams) -> Result<Json, RequestError> {
        self.send(|| Request::new(collection).list(page))
    }

    fn send(
        &self,
        request: impl Fn() -> Result<http::Request<Vec<u8>>, kube::core::request::Error>,
    ) -> Result<Json, RequestError> {
        let attempts = async {
            let mut attempt = 1;
            loop {
                let request = request().map_err(kube::Error::BuildRequest)?;
                match self.client.request_text(request).await {
                    Err(kube::Error::Api(status))
                        if matches!(status.code, 429 | 503 | 504) && attempt < MAX_ATTEMPTS =>
                    {
                        tokio::time::sleep(PAUSE * attempt).await;
                        attempt += 1;
                    }
                    outcome => return outcome,
                }
            }
        };
        let outcome = self
            .runtime
            .block_on(async { tokio::time::timeout(self.timeout, attempts).await });
        let outcome = outcome.map_err(|_| {
            self.error(format_args!(
                "did not answer within {} s",
                self.timeout.as_secs()
            ))
            .with_hint("check your network or VPN, or allow longer with `--timeout`")
        })?;
        let text = outcome.map_err(|error| self.failure(&error))?;
        let mut documents = syntax::load(&FileText::new(&self.address, text)).map_err(|error| {
            self.unexpected(&format!("JSON that can be read ({})", error.message()))
        })?;
        let json = documents.pop().map(|document| document.json);
        Ok(json
            .filter(Json::is_map)
            .ok_or_else(|| self.unexpected("a JSON object"))?)
    }

    fn failure(&self, error: &kube::Error) -> RequestError {
        let status = match error {
            kube::Error::Api(status) => status,
            kube::Error::Auth(error) => {
                let message = format!(
                    "cannot get credentials for {}: {}",
                    self.address,
                    cause(error)
                );
                return Diagnostic::error(message).with_hint(LOG_IN).into();
            }
            _ => {
                return self
                    .error(format_args!("cannot be reached: {}", cause(error)))
                    .with_hint("check that it is running, and that `--context` or the current context is the one you mean")
                    .into();
            }
        };
        let (code, message) = (status.code, &status.message);
        let diagnostic = match code {
            401 => self
                .error("does not accept your credentials (401 Unauthorized)")
                .with_hint(LOG_IN),
            403 => self
                .error(format_args!(
                    "refuses the request (403 Forbidden): {message:.400}"
                ))
                .with_hint(
                    "ask for `get` and `list` on `customresourcedefinitions.apiextensions.k8s.io`; \
                 most clusters let any user read the same schemas with `--openapi`",
                ),
            _ => self
                .error(format_args!("answered with status {code}: {message:.400}"))
                .with_hint("check that it is a healthy Kubernetes API server, and try again"),
        };
        RequestError {
            code: Some(code),
            diagnostic,
        }
    }
}

const LOG_IN: &str = "log in again, or choose another user with `--context`";

/// The innermost error, as those around it only name the layers of the client.
fn cause(error: &(dyn std::error::Error + 'static)) -> String {
    // kube quotes what a credential plugin printed, which may be a token.
    match error.downcast_ref() {
        Some(AuthError::AuthExecRun { cmd, out }) => {
            let complaint = String::from_utf8_lossy(&out.stderr);
            format!(
                "the credential plugin `{cmd}` ended with {} {:.400}",
                out.status,
                complaint.trim()
            )
        }
        Some(AuthError::AuthExecParse(_)) => {
            "the credential plugin printed no ExecCredential".to_owned()
        }
        _ => error.source().map_or_else(|| error.to_string(), cause),
    }
}
