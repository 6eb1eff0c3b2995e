//! Folders with a kustomization as sources, through the real kustomize and kubectl.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crdsmith_tests::programs::{kubectl, kustomize};
use serde_json::json;

use crate::project::{CONFIG, LOCK, Project, widget};
use crate::server::{Server, response};

const KUSTOMIZATION: &str = "config/crd/kustomization.yaml";

/// A Widget with the field `size`, and a patch that adds another.
pub fn write_patched(project: &Project, field: &str) {
    project.write("config/crd/bases/widget.yaml", widget(&["size"]));
    let path =
        format!("/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/{field}");
    let patch = json!([{"op": "add", "path": path, "value": {"type": "string"}}]);
    project.write("config/crd/patches/field.yaml", patch.to_string());
    let patches = "patches: [{path: patches/field.yaml, target: {kind: CustomResourceDefinition}}]";
    project.write(
        KUSTOMIZATION,
        format!("resources: [bases/widget.yaml]\n{patches}\n"),
    );
}

#[test]
fn either_tool_applies_the_patches_and_is_not_needed_afterwards() {
    let Some(tools) = kustomize().zip(kubectl()) else {
        return;
    };
    for (tool, folder) in [(tools.0, "config/crd"), (tools.1, "config/default")] {
        let mut project = Project::with_source(&format!("{{ path = '{folder}' }}"));
        write_patched(&project, "colour");
        let overlay = "resources: [../crd]\nsecretGenerator: [{name: a, files: [key=password]}]";
        project.write("config/default/kustomization.yaml", overlay);
        project.write("config/default/password", "hunter2");
        project.set_programs(&[]);
        let outcome = project.crdsmith("generate");
        outcome
            .exits(2)
            .says("needs kustomize or kubectl")
            .says("`render = false`");

        project.set_programs(&[&tool]);
        project.crdsmith("generate").exits(0);
        assert!(project.mentions("generated", "pub colour:"));
        assert!(!project.mentions(".crdsmith", "Secret"));
        let before = project.tree();
        project.forget_output_and_cache();
        project.set_programs(&[]);
        project.crdsmith("generate --locked").exits(0);
        assert_eq!(project.tree(), before);
    }
}

#[test]
fn a_folder_is_read_as_it_is_if_no_patch_can_reach_a_crd_or_the_source_says_so() {
    let warns = |project: &Project| {
        let outcome = project.crdsmith("generate");
        outcome.exits(0).stderr.contains("warning")
    };
    let mut project = Project::with_source("{ path = 'config/crd', render = false }");
    write_patched(&project, "colour");
    project.set_programs(&[]);
    assert!(!warns(&project));
    project.edit(CONFIG, "/crd', render = false", "'");
    project
        .crdsmith("generate")
        .exits(0)
        .says("read without its patches");

    project.edit(CONFIG, "'config'", "'config/crd'");
    project.edit(KUSTOMIZATION, "CustomResourceDefinition", "Deployment");
    assert!(!warns(&project));
    assert!(!project.mentions("generated", "colour"));
}

#[test]
fn files_that_a_kustomization_does_not_list_can_be_left_out() {
    let Some(kustomize) = kustomize() else { return };
    let patch = "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: a}}";
    for (keys, path, text) in [
        ("", "patches/unused.yaml", patch),
        (", render = true", "trial/widget.yaml", &widget(&["trial"])),
    ] {
        let mut project = Project::with_source(&format!("{{ path = 'config/crd'{keys} }}"));
        project.write("config/crd/bases/widget.yaml", widget(&["size"]));
        project.write(&format!("config/crd/{path}"), text);
        project.write(KUSTOMIZATION, "resources: [bases/widget.yaml]\npatches:\n");
        project.set_programs(&[&kustomize]);
        project.crdsmith("generate").exits(0);
        assert!(project.mentions("generated", "pub size:"));
    }
}

#[test]
fn a_pin_of_plain_files_holds_until_an_update() {
    let Some(kustomize) = kustomize() else { return };
    let upstream = Project::empty();
    write_patched(&upstream, "colour");
    let git = upstream.release("v1.0.0");
    for (path, is_rendered) in [("'config/crd'", true), ("'config/crd/*/*.yaml'", false)] {
        let keys = format!("git = {git}, ref = 'v1.0.0', path = {path}, render = false");
        let mut project = Project::with_source(&format!("{{ {keys} }}"));
        project.set_programs(&[]);
        project.crdsmith("generate").exits(0);
        // Release 0.1 wrote the same lock, less this key.
        project.edit(CONFIG, ", render = false", "");
        project.write(LOCK, project.read(LOCK).replace("render = false\n", ""));
        let outcome = project.crdsmith("generate --offline");
        assert_eq!(
            outcome.exits(0).stderr.contains("without its patches"),
            is_rendered
        );

        project.set_programs(&[&kustomize]);
        project.crdsmith("update").exits(0);
        assert_eq!(project.mentions("generated", "pub colour:"), is_rendered);
    }
}

#[test]
fn a_kustomization_runs_no_plugin_and_reads_nothing_outside_the_source() {
    let Some(kustomize) = kustomize() else { return };
    let server = Server::start(|_| response("200 OK", "[]"));
    let url = format!("{}/a.yaml", server.url);
    let function = "{apiVersion: a/v1, kind: A, metadata: {name: a, annotations: \
                    {config.kubernetes.io/function: 'exec: {path: ./run.sh}'}}}";
    let builtin = format!(
        "{{apiVersion: builtin, kind: PatchTransformer, metadata: {{name: a}}, path: '{url}'}}"
    );
    for (line, message) in [
        (format!("bases: ['{url}']"), "leads outside"),
        (format!("PatchesStrategicMerge: ['{url}']"), "leads outside"),
        (
            format!("configMapGenerator: [{{name: a, files: ['a={url}']}}]"),
            "leads outside",
        ),
        (format!("transformers: [\"{builtin}\"]"), "leads outside"),
        ("transformers: [builtin.yaml]".into(), "leads outside"),
        ("bases: [../../../other]".into(), "leads outside"),
        ("bases: [../../crdsmith.toml]".into(), "cannot give it"),
        (
            "transformers: [function.yaml]".into(),
            "plugins are never run",
        ),
        ("helmCharts: [{name: a}]".into(), "plugins are never run"),
    ] {
        let mut project = Project::with_source("{ path = 'config/crd' }");
        write_patched(&project, "colour");
        let (script, marker) = ("config/crd/run.sh", project.path("ran"));
        project.write(script, format!("#!/bin/sh\n: > {}\n", marker.display()));
        fs::set_permissions(project.path(script), fs::Permissions::from_mode(0o755)).unwrap();
        project.write("config/crd/function.yaml", function);
        project.write("config/crd/builtin.yaml", &builtin);
        project.edit(KUSTOMIZATION, "patches:", &format!("{line}\npatches:"));
        project.set_programs(&[&kustomize]);
        project.crdsmith("generate").exits(2).says(message);
        assert!(!marker.exists() && server.targets().is_empty(), "{line}");
    }
}
