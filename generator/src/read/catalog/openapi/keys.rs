//! What the key of a named schema tells.

use std::borrow::Cow;

use crate::read::catalog::priority;

/// `io.k8s.api.core.v1.Pod`, in its parts.
#[derive(Debug, PartialEq)]
pub(super) struct KeyParts {
    pub package: String,
    pub version: String,
    pub name: String,
}

/// Some servers name a schema by its Go import path: `k8s.io/api/core/v1.Pod`.
pub(super) fn dotted(key: &str) -> Cow<'_, str> {
    let path = key.replace("~1", "/");
    match path.split_once('/') {
        Some((host, rest)) if host.contains('.') && rest.contains('.') => {
            format!("{}.{}", reversed(host), rest.replace('/', ".")).into()
        }
        _ => key.into(),
    }
}

pub(super) fn reversed(domain: &str) -> String {
    Vec::from_iter(domain.rsplit('.')).join(".")
}

pub(super) fn split(key: &str) -> KeyParts {
    let key = dotted(key);
    let (package, name) = key.rsplit_once('.').unwrap_or(("schemas", &key));
    let (package, version) = match package.rsplit_once('.') {
        Some((package, version)) if priority(version).0.0.is_some() => (package, version),
        _ => (package, "unversioned"),
    };
    let [package, version, name] = [package, version, name].map(str::to_owned);
    KeyParts {
        package,
        version,
        name,
    }
}

/// The last part of a key, less the version with which some generators begin it: `v1.Pod`, `v1Pod` and `V1Pod`.
pub(super) fn type_name<'a>(key: &'a str, version: &str) -> &'a str {
    let name = key.rsplit(['.', '/']).next().unwrap_or(key);
    match name.split_at_checked(version.len()) {
        Some((start, rest))
            if start.eq_ignore_ascii_case(version) && rest.starts_with(char::is_uppercase) =>
        {
            rest
        }
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_gives_its_package_version_and_name() {
        for (key, expected) in [
            ("io.k8s.api.core.v1.Pod", "io.k8s.api.core v1 Pod"),
            ("k8s.io/api/core/v1.Pod", "io.k8s.api.core v1 Pod"),
            ("k8s.io~1api~1core~1v1.Pod", "io.k8s.api.core v1 Pod"),
            ("io.k8s.intstr.Int", "io.k8s.intstr unversioned Int"),
            ("Pet", "schemas unversioned Pet"),
            ("in/out", "schemas unversioned in/out"),
        ] {
            let parts = split(key);
            assert_eq!(
                [parts.package, parts.version, parts.name].join(" "),
                expected
            );
        }
    }
}
