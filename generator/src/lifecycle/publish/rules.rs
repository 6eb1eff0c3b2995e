//! The public registry's rules, checked before anything is uploaded to any registry.

use iri_string::types::IriStr;
use semver::VersionReq;
use toml::{Table, Value};

use super::package::Package;
use super::registry::{PUBLIC, Registry};
use crate::diagnostic::Diagnostic;
use crate::project::config::canonical_name;

const MAX_PACKED_BYTES: u64 = 10 << 20;
const MAX_DESCRIPTION_BYTES: usize = 1000;
const MAX_FEATURES: usize = 300;
const MAX_KEYWORDS: usize = 5;
const MAX_CATEGORIES: usize = 5;
const MAX_KEYWORD_LENGTH: usize = 20;

const RESERVED_NAMES: &str = "\
    alloc arena ast aux builtins collections compiler_builtins compiler_rt compiletest con core \
    coretest debug driver flate fmt_macros grammar graphviz macro macros nul prn proc_macro rbml \
    rust_installer rustbook rustc rustc_back rustc_borrowck rustc_driver rustc_llvm \
    rustc_resolve rustc_trans rustc_typeck rustdoc rustllvm rustuv serialize std syntax test \
    unicode";

/// `registry` is the one that it goes to.
pub(super) fn in_manifest(package: &Package, registry: &Registry) -> Vec<Diagnostic> {
    let mut check = Check {
        package,
        problems: Vec::new(),
    };
    if is_reserved(&package.name) {
        check.fail("is a name that the registry reserves", "rename the crate");
    }
    check.description();
    check.license();
    check.counts();
    check.keywords();
    check.urls();
    for (name, dependency) in ["dependencies", "dev-dependencies"]
        .into_iter()
        .flat_map(|key| package.manifest.get(key)?.as_table())
        .flatten()
    {
        check.dependency(name, dependency, registry.private_name().unwrap_or(PUBLIC));
    }
    check.problems
}

struct Check<'a> {
    package: &'a Package,
    problems: Vec<Diagnostic>,
}

impl<'a> Check<'a> {
    fn fail(&mut self, problem: impl AsRef<str>, hint: impl Into<String>) {
        let message = format!("{} {}", self.package.name, problem.as_ref());
        self.problems
            .push(Diagnostic::error(message).with_hint(hint));
    }

    fn text(&self, key: &str) -> Option<&'a str> {
        self.package.manifest["package"].get(key)?.as_str()
    }

    fn list(&self, key: &str) -> Vec<&'a str> {
        let items = self.package.manifest["package"]
            .get(key)
            .and_then(Value::as_array);
        items
            .into_iter()
            .flatten()
            .filter_map(Value::as_str)
            .collect()
    }

    fn description(&mut self) {
        let description = self.text("description").unwrap_or_default();
        if description.trim().is_empty() {
            self.fail("has no description", "set `description`");
        } else if description.len() > MAX_DESCRIPTION_BYTES {
            self.fail(
                format!(
                    "has a `description` that is too long, at {} bytes",
                    description.len()
                ),
                format!("keep at most {MAX_DESCRIPTION_BYTES}"),
            );
        }
    }

    fn license(&mut self) {
        let problem = match self.text("license") {
            Some(license) if is_license(license) => return,
            Some(other) => format!("has the `license` `{other}`, which is not an SPDX expression"),
            None => "has no `license`".to_owned(),
        };
        self.fail(
            problem,
            "give the upstream schemas' licence, such as `Apache-2.0`",
        );
    }

    fn counts(&mut self) {
        for (key, max) in [("keywords", MAX_KEYWORDS), ("categories", MAX_CATEGORIES)] {
            let count = self.list(key).len();
            if count > max {
                self.fail(format!("has {count} {key}"), format!("keep at most {max}"));
            }
        }
        let features = self
            .package
            .manifest
            .get("features")
            .and_then(Value::as_table);
        let features = features.map_or(0, Table::len);
        if features > MAX_FEATURES {
            let hint = format!("split it into crates with at most {MAX_FEATURES}");
            self.fail(format!("has {features} features"), hint);
        }
    }

    fn keywords(&mut self) {
        for keyword in self.list("keywords") {
            if !is_keyword(keyword) {
                let hint = format!(
                    "a keyword has up to {MAX_KEYWORD_LENGTH} letters, digits, `-`, `_` and `+`"
                );
                self.fail(format!("has the keyword `{keyword}`"), hint);
            }
        }
    }

    fn urls(&mut self) {
        for key in ["documentation", "homepage", "repository"] {
            if let Some(url) = self.text(key).filter(|url| !is_url(url)) {
                let hint = "write https:// or http://, and then a host's name";
                self.fail(format!("has the `{key}` `{url}`, which is not a URL"), hint);
            }
        }
    }

    fn dependency(&mut self, name: &str, given: &Value, registry: &str) {
        let version = given.get("version").unwrap_or(given).as_str();
        let version = version.and_then(|text| VersionReq::parse(text).ok());
        if version.is_none_or(|version| version == VersionReq::STAR) {
            self.fail(
                format!("takes any version (`*`) of its dependency `{name}`"),
                "give it a `version`, such as \"1.2\"",
            );
        }
        let home = given.get("registry").and_then(Value::as_str);
        if let Some(home) = home.filter(|home| registry == PUBLIC && *home != PUBLIC) {
            self.fail(
                format!("depends on `{name}` from the registry `{home}`"),
                "a crate in the public registry can depend only on others there",
            );
        }
    }
}

fn is_reserved(name: &str) -> bool {
    let name = canonical_name(name);
    let is_windows_port = matches!(
        name.as_bytes(),
        [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    );
    is_windows_port || RESERVED_NAMES.split(' ').any(|reserved| reserved == name)
}

/// The registry also takes deprecated names, `/` for `OR`, and a `+` after a GNU licence.
fn is_license(text: &str) -> bool {
    let mode = spdx::ParseMode {
        allow_postfix_plus_on_gpl: true,
        allow_slash_as_or_operator: true,
        ..spdx::ParseMode::STRICT
    };
    spdx::Expression::parse_mode(text, mode).is_ok()
}

/// The registry reads it as a browser does, which takes anything after the host and the port.
fn is_url(text: &str) -> bool {
    let Some((scheme @ ("http" | "https"), rest)) = text.split_once("://") else {
        return false;
    };
    let end = scheme.len() + "://".len() + rest.find(['/', '?', '#']).unwrap_or(rest.len());
    let origin = IriStr::new(&text[..end]).ok();
    let authority = origin.and_then(IriStr::authority_components);
    authority.is_some_and(|authority| {
        let port = authority.port().filter(|port| !port.is_empty());
        !authority.host().is_empty() && port.is_none_or(|port| port.parse::<u16>().is_ok())
    })
}

fn is_keyword(text: &str) -> bool {
    text.len() <= MAX_KEYWORD_LENGTH
        && text.starts_with(|c: char| c.is_ascii_alphanumeric())
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-_+".contains(c))
}

pub(super) fn check_size(package: &Package, bytes: u64) -> Result<(), Diagnostic> {
    if bytes <= MAX_PACKED_BYTES {
        return Ok(());
    }
    let (size, limit) = (bytes as f64 / f64::from(1 << 20), MAX_PACKED_BYTES >> 20);
    Err(Diagnostic::error(format!(
        "{package} packs to {size:.1} MiB, past the registry's limit of {limit} MiB"
    ))
    .with_hint("set `layout = \"shared\"`, choose fewer `helpers`, or split it by `kinds`"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_needs_a_scheme_and_a_host() {
        for url in [
            "https://example.com",
            "http://[::1]:80/a b?{c}",
            "https://bücher.example/",
        ] {
            assert!(is_url(url), "{url}");
        }
        for url in [
            "",
            "example.com",
            "git://example.com",
            "https://",
            "https://exa mple.com",
            "https://example.com:you/bindings",
            "https://example.com:70000",
        ] {
            assert!(!is_url(url), "{url}");
        }
    }
}
