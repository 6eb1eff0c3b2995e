//! The public registry's limits, checked before anything is uploaded to any registry.

use toml::Value;

use super::Package;
use crate::diagnostic::Diagnostic;

const PACKED_BYTES: u64 = 10 << 20;
const FEATURES: usize = 300;
const KEYWORDS: usize = 5;
const CATEGORIES: usize = 5;
const KEYWORD_LENGTH: usize = 20;

pub(super) fn in_manifest(package: &Package) -> Vec<Diagnostic> {
    let metadata = &package.manifest["package"];
    let text = |key| {
        metadata
            .get(key)
            .and_then(Value::as_str)
            .unwrap_or_default()
    };
    let list = |key| {
        metadata
            .get(key)
            .and_then(Value::as_array)
            .into_iter()
            .flatten()
    };
    let mut problems = Vec::new();
    let mut fail = |problem: String, hint: &str| {
        problems.push(Diagnostic::error(format!("{} {problem}", package.name)).with_hint(hint));
    };
    if text("description").trim().is_empty() {
        fail("has no description".to_owned(), "set `description`");
    }
    let license = text("license");
    if !is_license(license) {
        let problem = match license {
            "" => "has no `license`".to_owned(),
            _ => format!("has the `license` `{license}`, which is not an SPDX expression"),
        };
        fail(
            problem,
            "give the upstream schemas' licence, such as `Apache-2.0`",
        );
    }
    for (key, most) in [("keywords", KEYWORDS), ("categories", CATEGORIES)] {
        let count = list(key).count();
        if count > most {
            fail(
                format!("has {count} {key}"),
                &format!("keep at most {most}"),
            );
        }
    }
    for keyword in list("keywords").filter_map(Value::as_str) {
        if !is_keyword(keyword) {
            let hint =
                format!("a keyword has up to {KEYWORD_LENGTH} letters, digits, `-`, `_` and `+`");
            fail(format!("has the keyword `{keyword}`"), &hint);
        }
    }
    for key in ["documentation", "homepage", "repository"] {
        let url = text(key);
        if !url.is_empty() && !url.starts_with("https://") && !url.starts_with("http://") {
            fail(format!("has the `{key}` `{url}`"), "begin it with https://");
        }
    }
    let features = package.manifest.get("features").and_then(Value::as_table);
    let features = features.map_or(0, toml::Table::len);
    if features > FEATURES {
        let hint = format!("split it into crates with at most {FEATURES}");
        fail(format!("has {features} features"), &hint);
    }
    problems
}

/// The registry also takes deprecated names, and a `+` after a GNU licence.
fn is_license(text: &str) -> bool {
    let mode = spdx::ParseMode {
        allow_postfix_plus_on_gpl: true,
        ..spdx::ParseMode::STRICT
    };
    spdx::Expression::parse_mode(text, mode).is_ok()
}

fn is_keyword(text: &str) -> bool {
    text.len() <= KEYWORD_LENGTH
        && text.starts_with(|c: char| c.is_ascii_alphanumeric())
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-_+".contains(c))
}

pub(super) fn check_size(package: &Package, bytes: u64) -> Result<(), Diagnostic> {
    if bytes <= PACKED_BYTES {
        return Ok(());
    }
    let (size, limit) = (bytes as f64 / f64::from(1 << 20), PACKED_BYTES >> 20);
    Err(Diagnostic::error(format!(
        "{package} packs to {size:.1} MiB, past the registry's limit of {limit} MiB"
    ))
    .with_hint("set `layout = \"shared\"`, choose fewer `helpers`, or split it by `kinds`"))
}
