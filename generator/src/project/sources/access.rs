//! The secrets that a download needs, which the config has and the lock does not.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use super::address;
use super::pin::Remote;

/// A source's addresses as the config has them. Empty for a source that the lock has recorded.
#[derive(Default)]
pub(super) struct Access {
    pub addresses: BTreeMap<Remote, String>,
    /// The git repository that has its tags.
    pub repository: Option<String>,
    pub token_env: Option<String>,
    /// A chart's values, as JSON.
    pub values: Option<String>,
}

impl Access {
    fn has_secrets(&self) -> bool {
        let mut addresses = self.addresses.iter();
        self.token_env.is_some() || addresses.any(|(remote, written)| remote.address() != written)
    }
}

impl fmt::Debug for Access {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Access").finish_non_exhaustive()
    }
}

/// Finds secrets for a download that has left the config, such as that of an earlier ref.
///
/// They come from the address on the same server whose path begins and ends most like its own.
pub(super) struct SecretIndex(BTreeMap<String, Server>);

/// An address as it is written, and its source's `token-env`.
type Secrets = (String, Option<String>);

#[derive(Default)]
struct Server {
    by_path: BTreeMap<Vec<u8>, Secrets>,
    reversed_paths: BTreeSet<Vec<u8>>,
}

impl SecretIndex {
    pub fn new(sources: &[Arc<Access>]) -> Self {
        let mut servers = BTreeMap::<_, Server>::new();
        if !sources.iter().any(|access| access.has_secrets()) {
            return Self(servers);
        }
        // The crates of a split source share one.
        let distinct =
            BTreeMap::from_iter(sources.iter().map(|access| (Arc::as_ptr(access), access)));
        for access in distinct.into_values() {
            for written in access.addresses.values() {
                if let Some((origin, path)) = address::origin_and_path(written) {
                    let secrets = (written.clone(), access.token_env.clone());
                    servers.entry(origin).or_default().insert(path, secrets);
                }
            }
        }
        Self(servers)
    }

    /// The address with its secrets, and the `token-env`. `None` if a hidden value is lost.
    pub fn restore(&self, remote: &Remote) -> Option<(String, Option<&str>)> {
        let closest = address::origin_and_path(remote.address())
            .and_then(|(origin, path)| self.0.get(&origin)?.closest(path.as_bytes()));
        let written = closest.map(|(written, _)| written.as_str());
        let token_env = closest.and_then(|(_, token_env)| token_env.as_deref());
        Some((address::restored(remote.address(), written)?, token_env))
    }
}

impl Server {
    fn insert(&mut self, path: &str, secrets: Secrets) {
        self.reversed_paths.insert(reversed(path.as_bytes()));
        // Of two sources with one path, the choice must not depend on their order.
        let known = self.by_path.entry(path.into()).or_default();
        *known = secrets.max(known.clone());
    }

    /// Visits the paths that begin most like `path` and those that end most like it, in step,
    /// until none of the rest can be closer than the best so far.
    fn closest(&self, path: &[u8]) -> Option<&Secrets> {
        let (start, end) = (path.to_vec(), reversed(path));
        let key = |(path, _)| path;
        let (below, above) = (
            self.by_path.range(..start.clone()),
            self.by_path.range(start..),
        );
        let by_start = by_common_prefix(path, below.rev().map(key), above.map(key));
        let (below, above) = (
            self.reversed_paths.range(..end.clone()),
            self.reversed_paths.range(end.clone()..),
        );
        let by_end = by_common_prefix(&end, below.rev(), above);

        let mut best: Option<(usize, Vec<u8>)> = None;
        for ((prefix, like_start), (suffix, like_end)) in by_start.zip(by_end) {
            for other in [like_start.clone(), reversed(like_end)] {
                let score = common_prefix(path, &other) + common_prefix(&end, &reversed(&other));
                best = best.max(Some((score, other)));
            }
            if best
                .as_ref()
                .is_some_and(|(score, _)| *score >= prefix + suffix)
            {
                break;
            }
        }
        self.by_path.get(&best?.1)
    }
}

/// Merges the keys on both sides of `key`, nearest first, by the length that they share with it.
fn by_common_prefix<'a>(
    key: &[u8],
    below: impl Iterator<Item = &'a Vec<u8>>,
    above: impl Iterator<Item = &'a Vec<u8>>,
) -> impl Iterator<Item = (usize, &'a Vec<u8>)> {
    let measure = |other: &'a Vec<u8>| (common_prefix(key, other), other);
    let (mut below, mut above) = (below.map(measure).peekable(), above.map(measure).peekable());
    std::iter::from_fn(move || match below.peek() > above.peek() {
        true => below.next(),
        false => above.next(),
    })
}

fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    left.iter().zip(right).take_while(|(a, b)| a == b).count()
}

fn reversed(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().rev().copied().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn index(addresses: impl IntoIterator<Item = String>) -> SecretIndex {
        let access = |written: String| {
            let url = address::locked(&written);
            Arc::new(Access {
                addresses: BTreeMap::from([(Remote::Url { url }, written)]),
                ..Access::default()
            })
        };
        SecretIndex::new(&Vec::from_iter(addresses.into_iter().map(access)))
    }

    fn restored(index: &SecretIndex, url: &str) -> String {
        index.restore(&Remote::Url { url: url.into() }).unwrap().0
    }

    #[test]
    fn a_secret_goes_only_to_its_own_server() {
        let index = index(["https://me:s3cret@h/a".to_owned()]);
        assert_eq!(restored(&index, "https://h/b"), "https://me:s3cret@h/b");
        for other in ["http://h/a", "https://h:8/a", "https://h.test/a"] {
            assert_eq!(restored(&index, other), other);
        }
    }

    #[test]
    fn each_of_thousands_of_files_gets_the_secret_of_its_next_release() {
        let files = || (0..5000).map(|number| (number / 5, number % 5));
        let url = |(project, file), tag| format!("https://h/p{project}/{tag}/f{file}.yaml");
        let signed = |id: (i32, i32), tag| format!("{}?sig={}-{}", url(id, tag), id.0, id.1);
        let index = index(files().map(|id| signed(id, "v2")));
        for id in files() {
            assert_eq!(restored(&index, &url(id, "v1")), signed(id, "v1"));
        }
    }
}
