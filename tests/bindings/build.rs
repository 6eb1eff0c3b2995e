//! Generates the modules that this package includes, as a user's build script would.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crdsmith::{Config, Helper, Layout, Module, Options, UnknownFields, build};

const META: &str = "k8s_openapi::apimachinery::pkg::apis::meta::v1";

fn main() -> Result<(), Box<dyn Error>> {
    use Helper::{Accessors, Apply, Builders, Conditions, Kube, Schemars, Validate};
    let helpers = [
        Accessors, Apply, Builders, Conditions, Kube, Schemars, Validate,
    ];
    let all = Options::default().helpers(helpers);

    let cert_manager = ["../../schemas/cert-manager"];
    let configured = cert_manager_unions()?.helpers(helpers);
    build("cert_manager.rs", &cert_manager, &configured)?;
    build(
        "shared.rs",
        &cert_manager,
        &configured.layout(Layout::Shared),
    )?;
    let native = all.clone().built_in_types(true);
    let for_operator = native
        .clone()
        .layout(Layout::Shared)
        .helpers([Accessors, Builders, Conditions, Schemars]);
    build("operator.rs", &cert_manager, &for_operator)?;
    let compact = native.clone().compact(true);
    build(
        "compact.rs",
        &["crds/barge.yaml", "crds/beacon.yaml", "crds/tree.yaml"],
        &compact,
    )?;
    let renamed = native
        .clone()
        .rename("Barge.spec", "wanted")
        .rename("Barge.status", "observed")
        .rename("BargeSpec", "Plan")
        .rename("BargeSpec.moorings", "stops")
        .rename("BargeMoorings.from", "match")
        .rename("BargeStatus.conditions", "checks");
    build("renamed.rs", &["crds/barge.yaml"], &renamed)?;
    // The newest real release stands in for one that crdsmith does not know.
    let ahead = native.clone().k8s_openapi("0.99")?;
    build_quietly("ahead.rs", &["crds/barge.yaml", "crds/tug.yaml"], &ahead)?;
    let durations = native
        .replace("BargeSpec.timeout", "crdsmith_runtime::Duration")
        .replace("BargeSpec.layovers[]", "crdsmith_runtime::Duration");
    build("native.rs", &["crds/barge.yaml"], &durations)?;

    let reports = [
        "condition-message-too-long/crd.yaml",
        "int32-with-wider-bounds/crd.yaml",
        "json-patch-parent-not-stored/openapi.json",
        "openapi-micro-time/openapi.json",
        "owner-in-another-namespace/crd.yaml",
        "quantity-number-under-rule/crd.yaml",
        "versions-disagree-without-webhook/new.yaml",
    ];
    let reports = reports.map(|file| format!("../reports/{file}"));
    build("reports.rs", &reports, &all.clone().built_in_types(true))?;
    let ferries = [
        "crds/ferry.yaml",
        "../reports/extract-after-version-change/crd.yaml",
    ];
    build("ferries.rs", &ferries, &all.clone().built_in_types(true))?;

    let corners = Options::default()
        .helpers([Accessors, Conditions])
        .compact(true)
        .rename("Default", "Standard");
    build("corners.rs", &["crds/corners.yaml"], &corners)?;

    let mut cases = vec![
        PathBuf::from("crds/neighbours.yaml"),
        "crds/tree.yaml".into(),
        "crds/heater.yaml".into(),
        "crds/beacon.yaml".into(),
        "crds/harbour.yaml".into(),
    ];
    for case in fs::read_dir("../cases")? {
        cases.push(case?.path().join("crd.yaml"));
    }
    build_quietly("cases.rs", &cases, &all)?;

    let junction = ["crds/junction.yaml"];
    build("junction.rs", &junction, &all)?;
    let with_settings = Options::default()
        .helpers([Accessors, Apply, Builders])
        .layout(Layout::Shared)
        .built_in_types(true)
        .compact(true)
        .non_exhaustive(true)
        .unknown_fields(UnknownFields::Keep)
        .replace("JunctionSessionBy", "serde_json::Value")
        .replace("JunctionDefaults.offset", "u8");
    build_quietly("junction_with_settings.rs", &junction, &with_settings)?;

    let lamp = ["crds/lamp.yaml"];
    build("dropping.rs", &lamp, &Options::default())?;
    build(
        "keeping.rs",
        &lamp,
        &Options::default().unknown_fields(UnknownFields::Keep),
    )?;
    let overridden = all
        .require_spec(true)
        .rename("LampBulbs", "Bulb")
        .replace("*StatusConditions", format!("{META}::Condition"))
        .replace("LampShade", "serde_json::Value")
        .derive("LampBulbs", "Ord");
    build("overridden.rs", &lamp, &overridden)?;

    generate_project()?;

    println!("cargo::rerun-if-env-changed=CRDSMITH_CORPUS");
    println!("cargo::rustc-check-cfg=cfg(has_openapi)");
    let shared = env::var_os("CRDSMITH_CORPUS").map_or("../../../shared".into(), PathBuf::from);
    let openapi = shared.join("openapi");
    if openapi.is_dir() {
        println!("cargo::rustc-cfg=has_openapi");
        build("built_in.rs", &[openapi], &Options::default())?;
    }
    Ok(())
}

/// Options with the unions that `cargo xtask generate` has, so that the pages show that crate.
fn cert_manager_unions() -> Result<Options, Box<dyn Error>> {
    let path = "../../schemas/crdsmith.toml";
    println!("cargo::rerun-if-changed={path}");
    let config: toml::Table = fs::read_to_string(path)?.parse()?;
    let unions = config["crates"]["cert-manager-crds"]["unions"].clone();
    Ok(toml::Table::from_iter([("unions".to_owned(), unions)]).try_into()?)
}

/// For input that is meant to give warnings, which Cargo would repeat in every build of the workspace.
fn build_quietly(
    file_name: &str,
    paths: &[impl AsRef<Path>],
    options: &Options,
) -> Result<(), Box<dyn Error>> {
    for path in paths {
        println!("cargo::rerun-if-changed={}", path.as_ref().display());
    }
    let file = Path::new(&env::var("OUT_DIR")?).join(file_name);
    Ok(fs::write(file, Module::generate(paths, options)?.code())?)
}

/// Only a build script has crdsmith without its features. `tests/typed/library.rs` checks the result.
fn generate_project() -> Result<(), Box<dyn Error>> {
    let project = Path::new(&env::var("OUT_DIR")?).join("project");
    if project.exists() {
        fs::remove_dir_all(&project)?;
    }
    fs::create_dir(&project)?;
    fs::copy("crds/lamp.yaml", project.join("lamp.yaml"))?;
    let config = project.join("crdsmith.toml");
    fs::write(
        &config,
        "[crates.lamp]\nsources = [{ path = 'lamp.yaml' }]\n",
    )?;
    Config::load(config)?.generate()?.write()?;
    Ok(())
}
