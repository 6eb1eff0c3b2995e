//! What it takes to fetch a source, of which only the config has the secrets.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::{Remote, address};

/// A source's addresses as the config has them. Empty for a source that the lock has recorded.
#[derive(Default)]
pub(super) struct Access {
    pub addresses: BTreeMap<Remote, String>,
    /// The one that has its tags.
    pub repository: Option<String>,
    pub token_env: Option<String>,
}

impl Access {
    pub fn has_secrets(&self) -> bool {
        let mut addresses = self.addresses.iter();
        self.token_env.is_some() || addresses.any(|(remote, written)| remote.address() != written)
    }
}

impl fmt::Debug for Access {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Access").finish_non_exhaustive()
    }
}

/// The address and the `token-env` for a download that has left the config, such as an earlier
/// ref's. They come from the likeliest source on the same server. `None` if a part is lost.
pub(super) fn borrowed<'a>(
    remote: &Remote,
    sources: &'a [Arc<Access>],
) -> Option<(String, Option<&'a str>)> {
    let all = sources.iter().flat_map(|access| {
        let addresses = access.addresses.values();
        addresses.map(|written| (written.as_str(), access.token_env.as_deref()))
    });
    let ranked = all.filter_map(|it| Some((address::likeness(remote.address(), it.0)?, it)));
    let (written, token_env) = ranked.max().map(|(_, best)| best).unzip();
    let address = address::restored(remote.address(), written)?;
    Some((address, token_env.flatten()))
}
