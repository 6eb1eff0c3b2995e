//! `publish`, against a real registry.

use std::sync::OnceLock;
use std::time::{Duration, SystemTime};

use serde_json::json;

use crate::project::{CONFIG, Project, crd, widget};
use crate::registry::Registry;
use crate::server::{Site, response};

const PUBLISH: &str = "publish --registry loopback";
pub const UPLOAD: &str = "publish --registry loopback --no-verify";
const RUNTIME: &str = concat!("crdsmith-runtime-", env!("CARGO_PKG_VERSION"), ".crate");
const VALIDATOR: &str = concat!("crdsmith-validate-", env!("CARGO_PKG_VERSION"), ".crate");

fn generated_from(source: &str) -> (Registry, Project) {
    let registry = Registry::start();
    let mut project = Project::with_source(source);
    registry.introduce_to(&mut project);
    project.edit(CONFIG, "helpers", "license = \"Apache-2.0\"\nhelpers");
    project.write("widget.yaml", widget(&["size"]));
    project.crdsmith("generate").exits(0);
    (registry, project)
}

pub fn generated() -> (Registry, Project) {
    generated_from("{ path = \"widget.yaml\" }")
}

#[test]
fn programs_build_on_a_published_crate_before_and_after_an_update() {
    let site = Site::start();
    site.put("/v1/crd.yaml", widget(&["size"]));
    site.put("/v2/crd.yaml", widget(&["size", "colour"]));
    let (registry, project) = generated_from(&site.source("v1"));
    project.edit(CONFIG, "helpers = []", "license-files = [\"legal/NOTICE\"]");
    project.write("legal/NOTICE", "Upstream's notice.\n");
    project.crdsmith("generate").exits(0);
    // Cargo alone would refuse to publish from a repository with changes.
    project.git("init");
    project.git("add --all");
    let spec_in = |version: &str, fields: &str| {
        let dependency = "package = \"widgets\", registry = \"loopback\", version = ";
        let dependency = format!("{dependency}\"{version}\"");
        let is_whole = format!("kind::WidgetSpec {{ {fields} }} == Default::default()");
        project.write_program("consumer", &dependency, &is_whole);
        project.cargo("consumer", "run").exits(0).stdout.clone()
    };

    project.crdsmith(PUBLISH).exits(0);
    assert_eq!(spec_in("0.1", "size: None"), "true");
    project
        .crdsmith("update")
        .exits(0)
        .says("0.1.0 is up to date");

    project.crdsmith("update widgets --to v2").exits(0);
    let outcome = project.crdsmith(PUBLISH);
    outcome
        .exits(0)
        .says("Skipped crdsmith-runtime")
        .says("Published widgets 0.2.0");
    assert_eq!(spec_in("0.2", "colour: None, size: None"), "true");

    for (path, text) in [
        ("CHANGELOG.md", "spec.colour"),
        ("NOTICE", "Upstream's notice."),
        ("Cargo.toml", "ref = \"v2\""),
        ("README.md", "upstream `v2`"),
        ("src/lib.rs", "upstream `v2`"),
        ("Cargo.toml", "[package.metadata.docs.rs]"),
    ] {
        assert!(
            registry.file("widgets-0.2.0", path).contains(text),
            "{path}: {text}"
        );
    }
    site.put("/v2.1/crd.yaml", widget(&["size", "colour"]));
    project.crdsmith("update --to v2.1").exits(0);
    project
        .crdsmith(PUBLISH)
        .exits(0)
        .says("Skipped widgets 0.2.0");
    // The lock still accounts for the published code, which names the earlier ref.
    project.crdsmith("generate --check --locked").exits(0);
    project.edit(CONFIG, "0.2.0", "0.2.1");
    project.crdsmith("generate").exits(0);
    let outcome = project.crdsmith(&format!("{UPLOAD} --dry-run"));
    outcome.exits(0).says("Would publish widgets 0.2.1");
}

#[test]
fn changed_content_needs_a_version_that_fits_it() {
    let (registry, project) = generated();
    project.crdsmith(UPLOAD).exits(0);
    project.write("widget.yaml", widget(&["colour"]));
    project
        .crdsmith(UPLOAD)
        .exits(1)
        .says("the output is stale");
    project.crdsmith("generate").exits(0);
    project
        .crdsmith(UPLOAD)
        .exits(1)
        .says("already has widgets 0.1.0");
    project.edit(CONFIG, "0.1.0", "0.1.1");
    project.crdsmith("generate").exits(0);
    project.crdsmith(UPLOAD).exits(1).says("need version 0.2.0");
    assert_eq!(
        registry.crates(),
        [RUNTIME, VALIDATOR, "widgets-0.1.0.crate"]
    );
}

#[test]
fn a_registry_that_cargo_does_not_know_is_named() {
    let (_registry, project) = generated();
    project.write(".cargo/config.toml", "");
    let outcome = project.crdsmith("publish --registry loopback --dry-run");
    outcome
        .exits(2)
        .says("error: registry index was not found")
        .says("`loopback`");
}

#[test]
fn a_dry_run_uploads_nothing() {
    let (registry, project) = generated();
    let before = project.tree();
    let outcome = project.crdsmith(&format!("{UPLOAD} --dry-run"));
    outcome.exits(0).says("Would publish widgets 0.1.0");
    assert!(registry.crates().is_empty());
    assert_eq!(project.tree(), before);
}

#[test]
fn nothing_is_uploaded_while_a_crate_breaks_a_limit() {
    let (registry, project) = generated();
    let config = project.read(CONFIG);
    // Random text packs to about three quarters of its size.
    let mut random = fastrand::Rng::with_seed(1);
    let noise: String = (0..15 << 20).map(|_| random.alphanumeric()).collect();
    project.write("NOISE", noise);
    let long = format!("description = '{}'", "é".repeat(501));
    for (settings, message) in [
        ("", "has no `license`"),
        ("license = 'Apache 2'", "not an SPDX expression"),
        ("description = ' '", "has no description"),
        (
            "keywords = ['a', 'b', 'c', 'd', 'e', 'f']",
            "has 6 keywords",
        ),
        ("keywords = ['example.com']", "the keyword `example.com`"),
        (
            "categories = ['a', 'b', 'c', 'd', 'e', 'f']",
            "has 6 categories",
        ),
        ("dependencies.itoa = '*'", "any version (`*`)"),
        (&long, "too long, at 1002 bytes"),
        ("homepage = 'https://'", "which is not a URL"),
        ("[crates.com1]", "com1 is a name that the registry reserves"),
        (
            "license = 'MIT/Apache-2.0'\nlicense-files = ['NOISE']",
            "limit of 10 MiB",
        ),
    ] {
        let defaults = config.replace("crates.widgets", "package");
        let defaults = defaults.replace("license = \"Apache-2.0\"", "");
        project.write(CONFIG, format!("{defaults}[crates.widgets]\n{settings}"));
        project.crdsmith("generate").exits(0);
        project.crdsmith(UPLOAD).exits(2).says(message);
    }
    assert!(registry.crates().is_empty());
}

#[test]
fn nothing_is_uploaded_while_a_crate_does_not_build() {
    let (registry, project) = generated();
    let replace = "[crates.unsound]\nreplace = { WidgetSpec = \"std::absent::Spec\" }";
    project.edit(CONFIG, "[crates.widgets]", replace);
    project.crdsmith("generate").exits(0);
    project.crdsmith(PUBLISH).exits(2).says("do not build");
    assert!(registry.crates().is_empty());
}

#[test]
fn nothing_is_uploaded_while_a_feature_does_not_build() {
    let (registry, project) = generated();
    project.edit(
        CONFIG,
        "helpers",
        "extras = 'own'\nfeatures.rare = []\nhelpers",
    );
    let code = "#[cfg(feature = \"rare\")]\ncompile_error!(\"unsound\");";
    project.write("own/src/rare.rs", code);
    project.crdsmith("update").exits(0);
    let outcome = project.crdsmith(PUBLISH);
    outcome.exits(2).says("unsound").says("with all features");
    assert!(registry.crates().is_empty());
}

#[test]
fn a_rate_limit_is_waited_out() {
    let (registry, project) = generated();
    let until = OnceLock::new();
    let gate = registry.behind(move |_| {
        let in_a_moment = || httpdate::HttpDate::from(SystemTime::now() + Duration::from_secs(4));
        let until = *until.get_or_init(in_a_moment);
        let detail = format!("Too many new crates. Please try again after {until} or write to us.");
        let body = json!({"errors": [{"detail": detail}]}).to_string();
        (SystemTime::now() < SystemTime::from(until))
            .then(|| response("429 Too Many Requests", &body))
    });
    project.crdsmith(UPLOAD).exits(0).says("limits its rate");
    assert_eq!(
        registry.crates(),
        [RUNTIME, VALIDATOR, "widgets-0.1.0.crate"]
    );
    assert_eq!(gate.targets().len(), 4);
}

#[test]
fn an_interrupted_run_is_resumed_in_the_order_of_dependencies() {
    let (registry, project) = generated();
    let dependent = "[crates.gadgets]\nlicense = \"MIT\"\nsources = [{ path = \"gadget.yaml\" }]\n\
                     dependencies.widgets = { version = \"0.1\", path = \"generated/widgets\" }\n";
    project.write(CONFIG, project.read(CONFIG) + dependent);
    project.write(
        "gadget.yaml",
        crd("example.com", "Gadget", &["v1"], &json!({})),
    );
    project.crdsmith("generate").exits(0);
    let gate = registry.behind(|request| (request.number == 3).then(|| response("502 Bad", "")));
    project.crdsmith(UPLOAD).exits(2).says("again to resume");
    assert_eq!(
        registry.crates(),
        [RUNTIME, VALIDATOR, "widgets-0.1.0.crate"]
    );
    let outcome = project.crdsmith(UPLOAD);
    outcome
        .exits(0)
        .says("Skipped widgets")
        .says("Published gadgets");
    assert_eq!(gate.targets().len(), 5);
}
