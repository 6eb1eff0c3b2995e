//! Which proxy the environment names for an address, by curl's rules or by kubectl's.

use std::net::IpAddr;

use http::Uri;
use hyper_util::client::proxy::matcher::Matcher;

use crate::diagnostic::Diagnostic;
use crate::read::glob::Glob;

#[derive(Clone, Copy)]
pub(crate) enum Convention {
    Curl,
    /// It has no `ALL_PROXY`, and reaches loopback directly.
    Kubectl,
}

/// A proxy that is named but cannot be used is an error, so that no request bypasses it.
pub(crate) fn for_address(target: &Uri, convention: Convention) -> Result<Option<Uri>, Diagnostic> {
    choose(target, convention, |name| std::env::var(name).ok())
}

fn choose(
    target: &Uri,
    convention: Convention,
    environment: impl Fn(&str) -> Option<String>,
) -> Result<Option<Uri>, Diagnostic> {
    let variable = |subject: &str| {
        let lower = format!("{subject}_proxy");
        let names = match convention {
            Convention::Curl => [lower.clone(), lower.to_uppercase()],
            Convention::Kubectl => [lower.to_uppercase(), lower],
        };
        names.into_iter().find_map(|name| {
            let value = environment(&name).filter(|value| !value.trim().is_empty())?;
            Some((name, value))
        })
    };
    let own = variable(target.scheme_str().unwrap_or("https"));
    let named = match convention {
        Convention::Curl => own.or_else(|| variable("all")),
        Convention::Kubectl => own.filter(|_| !is_loopback(target)),
    };
    let exemptions = variable("no").unwrap_or_default().1;
    let named = named.filter(|_| !is_exempt(target, &exemptions));
    named.map(|(name, value)| parse(&name, &value)).transpose()
}

/// `name` says where the text is from. The text may hold a password, so no error quotes it.
pub(crate) fn parse(name: &str, text: &str) -> Result<Uri, Diagnostic> {
    const SCHEMES: [&str; 6] = ["http", "https", "socks4", "socks4a", "socks5", "socks5h"];
    let (scheme, rest) = text
        .trim()
        .split_once("://")
        .unwrap_or(("http", text.trim()));
    let scheme = scheme.to_ascii_lowercase();
    let proxy = format!("{scheme}://{rest}").parse().ok();
    proxy
        .filter(|_| SCHEMES.contains(&&*scheme))
        .ok_or_else(|| {
            Diagnostic::error(format!("{name} is not the address of a proxy")).with_hint(format!(
                "write SCHEME://HOST:PORT, with one of {}, and percent-encode any password",
                SCHEMES.join(", ")
            ))
        })
}

fn is_loopback(target: &Uri) -> bool {
    let host = target.host().unwrap_or_default().trim_matches(['[', ']']);
    host.eq_ignore_ascii_case("localhost") || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

/// The matcher knows domains, addresses and CIDRs, but neither ports nor stars.
fn is_exempt(target: &Uri, list: &str) -> bool {
    let port = port_of(target);
    let entries = list.split(|c: char| c == ',' || c.is_whitespace());
    let hosts = entries.filter_map(|entry| match entry.rsplit_once(':') {
        Some((host, own)) if !host.contains(':') || host.ends_with(']') => {
            (own.parse() == Ok(port)).then_some(host)
        }
        _ => Some(entry),
    });
    let hosts = Vec::from_iter(hosts.map(|host| host.trim_matches(['[', ']'])));
    let target_host = target.host().unwrap_or_default().to_lowercase();
    let is_matching_glob =
        |host: &&str| host.contains('*') && Glob::new(&host.to_lowercase()).matches(&target_host);
    // hyper-util 0.1.23 renames `build`. A user's xtask may resolve a release on either side of that.
    #[allow(deprecated)]
    let matcher = Matcher::builder().all("proxy").no(hosts.join(",")).build();
    hosts.iter().any(is_matching_glob) || matcher.intercept(target).is_none()
}

pub(super) fn port_of(address: &Uri) -> u16 {
    let is_plain = address.scheme_str() == Some("http");
    address
        .port_u16()
        .unwrap_or(if is_plain { 80 } else { 443 })
}

#[cfg(test)]
mod tests {
    use super::Convention::{Curl, Kubectl};
    use super::*;

    #[test]
    fn no_proxy_takes_spaces_ports_subdomains_and_networks() {
        for (list, target, expected) in [
            ("a.test , b.test,", "https://b.test", true),
            ("a.test b.test", "https://b.test", true),
            ("b.test", "https://a.B.test", true),
            (".b.test", "https://a.b.test", true),
            ("*.b.test", "https://a.b.test", true),
            ("A*.test", "https://aB.test", true),
            ("b.test", "https://ab.test", false),
            ("b.test:443", "https://b.test", true),
            ("b.test:443", "http://b.test", false),
            ("10.0.0.0/8", "https://10.1.2.3:6443", true),
            ("10.0.0.0/8", "https://11.1.2.3", false),
            ("10.1.2.3:6443", "https://10.1.2.3:6443", true),
            ("fd00::/8", "https://[fd00::1]", true),
            ("::1", "https://[::1]", true),
            ("[::1]:8", "https://[::1]:8", true),
            ("[::1]:8", "https://[::1]:9", false),
            ("*", "https://10.1.2.3", true),
            (",", "https://b.test", false),
        ] {
            let found = is_exempt(&target.parse().unwrap(), list);
            assert_eq!(found, expected, "{list}: {target}");
        }
    }

    #[test]
    fn each_convention_reads_its_own_variables() {
        for (convention, variables, target, expected) in [
            (Curl, "all_proxy=a https_proxy=b", "https://x", Some("b")),
            (Curl, "ALL_PROXY=a https_proxy=b", "http://x", Some("a")),
            (Curl, "HTTPS_PROXY=a https_proxy=b", "https://x", Some("b")),
            (Curl, "HTTPS_PROXY=a https_proxy=", "https://x", Some("a")),
            (Curl, "http_proxy=a", "https://x", None),
            (Curl, "http_proxy=a", "http://localhost", Some("a")),
            (
                Kubectl,
                "HTTPS_PROXY=a https_proxy=b",
                "https://x",
                Some("a"),
            ),
            (Kubectl, "ALL_PROXY=a", "https://x", None),
            (Kubectl, "HTTPS_PROXY=a", "https://[::1]", None),
            (Kubectl, "HTTPS_PROXY=a", "https://localhost", None),
            (Kubectl, "HTTPS_PROXY=a NO_PROXY=x,", "https://x", None),
        ] {
            let environment = |name: &str| {
                let mut all = variables.split(' ').filter_map(|pair| pair.split_once('='));
                Some(all.find(|(key, _)| *key == name)?.1.to_owned())
            };
            let proxy = choose(&target.parse().unwrap(), convention, environment).unwrap();
            let host = proxy.as_ref().and_then(Uri::host);
            assert_eq!(host, expected, "{variables}: {target}");
        }
    }
}
