//! Asks an HTTP proxy for an `http` address in full, as curl does.
//!
//! ureq would ask for a tunnel, which most proxies give only to port 443. It writes no target but a
//! path, so it gets the address as one, and the leading slash is taken off on the way out.

use http::Uri;
use ureq::config::Config;
use ureq::unversioned::resolver::DefaultResolver;
use ureq::unversioned::transport::{
    Buffers, ConnectionDetails, Connector, DefaultConnector, NextTimeout, Transport,
};
use ureq::{Agent, Error};

const START: &[u8] = b"GET /http://";
const SLASH: usize = "GET ".len();

pub(super) fn applies(address: &Uri, proxy: &Uri) -> bool {
    address.scheme_str() == Some("http") && matches!(proxy.scheme_str(), Some("http" | "https"))
}

pub(super) fn agent(config: Config) -> Agent {
    let connector = DefaultConnector::new().chain(ForwardConnector);
    Agent::with_parts(config, connector, DefaultResolver::default())
}

/// The URL to request from [`agent`]. The `Host` header must be that of `address`.
pub(super) fn target(address: &Uri, proxy: &Uri) -> String {
    let scheme = proxy.scheme_str().unwrap_or_default();
    let query = address.query().map(|query| format!("?{query}"));
    let (path, query) = (address.path(), query.unwrap_or_default());
    format!(
        "{scheme}://{}/http://{}{path}{query}",
        host(proxy),
        host(address)
    )
}

/// With its port, and without credentials.
pub(super) fn host(address: &Uri) -> &str {
    let authority = address
        .authority()
        .map_or("", |authority| authority.as_str());
    authority.rsplit('@').next().unwrap_or(authority)
}

#[derive(Debug)]
struct ForwardConnector;

impl<In: Transport> Connector<In> for ForwardConnector {
    type Out = Forward<In>;

    fn connect(
        &self,
        _: &ConnectionDetails,
        inner: Option<In>,
    ) -> Result<Option<Self::Out>, Error> {
        Ok(inner.map(Forward))
    }
}

#[derive(Debug)]
struct Forward<In>(In);

impl<In: Transport> Transport for Forward<In> {
    fn transmit_output(&mut self, mut amount: usize, timeout: NextTimeout) -> Result<(), Error> {
        let output = &mut self.0.buffers().output()[..amount];
        if output.starts_with(START) {
            output.copy_within(SLASH + 1.., SLASH);
            amount -= 1;
        }
        self.0.transmit_output(amount, timeout)
    }

    fn buffers(&mut self) -> &mut dyn Buffers {
        self.0.buffers()
    }

    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, Error> {
        self.0.await_input(timeout)
    }

    fn is_open(&mut self) -> bool {
        self.0.is_open()
    }

    fn is_tls(&self) -> bool {
        self.0.is_tls()
    }
}
