//! Helm charts as sources, through the real helm.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::sync::{Arc, Mutex};

use crdsmith_tests::programs::helm;
use serde_json::json;

use crate::project::{CONFIG, LOCK, Project, crd, sha256, widget};
use crate::server::{Server, response};

const VALUES: &str = "values = { crds.enabled = true, password = 'hunter2' }";

/// A Widget that needs a value, a Gadget in `crds`, and a Secret.
pub fn write_chart(project: &Project, version: &str, fields: &[&str]) {
    let chart = format!("apiVersion: v2\nname: widgets\nversion: {version}\n");
    project.write("chart/Chart.yaml", chart);
    project.write(
        "chart/values.yaml",
        "crds: {enabled: false}\npassword: none\n",
    );
    project.write(
        "chart/templates/_names.tpl",
        r#"{{ define "group" }}example.com{{ end }}"#,
    );
    let widget = widget(fields).replace("example.com", r#"{{ include "group" . }}"#);
    let template = format!("{{{{ if .Values.crds.enabled }}}}\n{widget}{{{{ end }}}}");
    project.write("chart/templates/widget.yaml", template);
    let secret = "apiVersion: v1\nkind: Secret\nstringData: {password: {{ .Values.password }} }";
    project.write("chart/templates/secret.yaml", secret);
    let gadget = crd("example.com", "Gadget", &["v1"], &json!({}));
    project.write("chart/crds/gadget.json", gadget);
}

fn with_helm(helm: &Path, keys: &str) -> Project {
    let mut project = Project::with_source(&format!("{{ {keys} }}"));
    project.set_programs(&[helm]);
    project
}

fn local_chart(helm: &Path) -> Project {
    let project = with_helm(helm, &format!("path = 'chart', {VALUES}"));
    write_chart(&project, "1.0.0", &["size"]);
    project
}

/// Checks that a fresh clone gives the same files without helm, the cache or the network.
fn check_self_contained(project: &mut Project) {
    let before = project.tree();
    project.forget_output_and_cache();
    project.set_programs(&[]);
    project.crdsmith("generate --offline --locked").exits(0);
    assert_eq!(project.tree(), before);
    for place in ["generated", ".crdsmith", "changelogs", LOCK] {
        assert!(!project.mentions(place, "hunter2"), "{place}");
    }
}

#[test]
fn a_local_chart_needs_helm_only_when_it_has_changed() {
    let Some(helm) = helm() else { return };
    let mut project = local_chart(&helm);
    project.crdsmith("generate").exits(0).says("2 resources");
    check_self_contained(&mut project);

    write_chart(&project, "1.0.0", &["size", "colour"]);
    let outcome = project.crdsmith("generate");
    outcome.exits(2).says("needs helm").says("`render = false`");
    project.set_programs(&[&helm]);
    project.crdsmith("update").exits(0).says("spec.colour");
    check_self_contained(&mut project);
    assert_eq!(
        fs::read_dir(project.path(".crdsmith/crdsmith"))
            .unwrap()
            .count(),
        1
    );
}

#[test]
fn a_chart_may_surround_its_config_and_be_split() {
    let Some(helm) = helm() else { return };
    let mut project = local_chart(&helm);
    project.edit(CONFIG, "path = 'chart'", "path = '.'");
    project.edit(CONFIG, "helpers", "split = 'group'\nhelpers");
    project.copy(&project.path("chart"), "");
    project.crdsmith("generate").exits(0);
    project.crdsmith("update").exits(0).says("up to date");
    check_self_contained(&mut project);
}

#[test]
fn a_chart_in_git_follows_its_tags_and_its_values() {
    let Some(helm) = helm() else { return };
    let upstream = Project::empty();
    write_chart(&upstream, "1.0.0", &["size"]);
    let git = upstream.release("v1.0.0");
    let keys = format!("git = {git}, ref = 'v1.0.0', path = 'chart', {VALUES}");
    let mut project = with_helm(&helm, &keys);
    project.crdsmith("generate").exits(0).says("2 resources");
    check_self_contained(&mut project);

    write_chart(&upstream, "1.1.0", &["size", "colour"]);
    upstream.release("v1.1.0");
    project.set_programs(&[&helm]);
    project
        .crdsmith("update --latest")
        .exits(0)
        .says("spec.colour");
    let before = project.tree();
    fs::remove_dir_all(project.path(".crdsmith")).unwrap();
    project.forget_output_and_cache();
    project.crdsmith("generate --locked").exits(0);
    assert_eq!(project.tree(), before);

    project.edit(CONFIG, "enabled = true", "enabled = false");
    project
        .crdsmith("update")
        .exits(0)
        .says("Widget")
        .says("major");
    check_self_contained(&mut project);
}

/// A Helm repository, and an OCI registry with the same charts below `charts`.
#[derive(Clone, Default)]
struct ChartStore(Arc<Mutex<BTreeMap<String, Vec<u8>>>>);

impl ChartStore {
    fn add(&self, helm: &Path, version: &str, fields: &[&str]) {
        let folder = Project::empty();
        write_chart(&folder, version, fields);
        folder.run(helm, "", "package chart").exits(0);
        let archive = fs::read(folder.path(&format!("widgets-{version}.tgz"))).unwrap();
        self.0.lock().unwrap().insert(version.to_owned(), archive);
    }

    fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let (mut files, mut entries) = (BTreeMap::new(), Vec::new());
        let (archives, oci) = (self.0.lock().unwrap(), "/v2/charts/widgets");
        for (version, archive) in archives.iter() {
            let name = format!("widgets-{version}.tgz");
            let chart =
                json!({"apiVersion": "v2", "name": "widgets", "version": version, "urls": [name]});
            files.insert(format!("/{name}"), archive.clone());
            let mut blob = |kind: &str, bytes: Vec<u8>| {
                let (digest, size) = (format!("sha256:{}", sha256(&bytes)), bytes.len());
                files.insert(format!("{oci}/blobs/{digest}"), bytes);
                json!({"mediaType": format!("application/vnd.cncf.helm.{kind}"), "digest": digest, "size": size})
            };
            let config = blob("config.v1+json", chart.to_string().into());
            let layer = blob("chart.content.v1.tar+gzip", archive.clone());
            let manifest =
                json!({"schemaVersion": 2, "config": config, "layers": [layer]}).to_string();
            for name in [version, &format!("sha256:{}", sha256(&manifest))] {
                files.insert(format!("{oci}/manifests/{name}"), manifest.clone().into());
            }
            entries.push(chart);
        }
        let index = json!({"apiVersion": "v1", "entries": {"widgets": entries}});
        let tags = json!({"tags": Vec::from_iter(archives.keys())});
        files.insert("/index.yaml".to_owned(), index.to_string().into());
        files.insert(format!("{oci}/tags/list"), tags.to_string().into());
        files
    }

    fn serve(&self) -> Server {
        let store = self.clone();
        Server::start(move |request| {
            let Some(body) = store.files().remove(&request.target) else {
                return response("404 Not Found", "").into_bytes();
            };
            let head = format!(
                "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\nDocker-Content-Digest: sha256:{}\r\n\
                 Content-Type: application/vnd.oci.image.manifest.v1+json\r\n\r\n",
                body.len(),
                sha256(&body)
            );
            [head.into_bytes(), body].concat()
        })
    }
}

#[test]
fn a_packaged_chart_is_pinned_and_follows_its_versions() {
    let Some(helm) = helm() else { return };
    for template in ["http://me:hunter2@HOST", "oci://HOST/charts"] {
        let store = ChartStore::default();
        store.add(&helm, "1.0.0", &["size"]);
        let address = template.replace("HOST", &store.serve().url["http://".len()..]);
        let keys = format!("helm = '{address}', chart = 'widgets', ref = '1.0.0', {VALUES}");
        let mut project = with_helm(&helm, &keys);
        project.crdsmith("generate").exits(0).says("2 resources");
        project
            .crdsmith("update --latest")
            .exits(0)
            .says("up to date");
        check_self_contained(&mut project);

        store.add(&helm, "1.10.0", &["size", "colour"]);
        store.add(&helm, "2.0.0-rc.1", &[]);
        project.set_programs(&[&helm]);
        project
            .crdsmith("update --latest")
            .exits(0)
            .says("spec.colour");
        assert!(project.read(CONFIG).contains("1.10.0"));
        let outcome = project.crdsmith("update --to 3.0.0");
        assert!(
            !outcome
                .exits(2)
                .says("not found")
                .stderr
                .contains("hunter2@")
        );

        store.add(&helm, "1.10.0", &["replaced"]);
        check_self_contained(&mut project);
        fs::remove_dir_all(project.path(".crdsmith")).unwrap();
        project.set_programs(&[&helm]);
        project.crdsmith("generate").exits(2).says("hash mismatch");
    }
}

#[test]
fn a_chart_reaches_no_cluster_and_no_file_outside_it() {
    let Some(helm) = helm() else { return };
    let (mut project, server) = (
        local_chart(&helm),
        Server::start(|_| response("200 OK", "{}")),
    );
    let cluster = json!({"name": "a", "cluster": {"server": server.url}});
    let context = json!({"name": "a", "context": {"cluster": "a", "namespace": "private"}});
    let kubeconfig = json!({"current-context": "a", "clusters": [cluster], "contexts": [context]});
    project.write("kubeconfig", kubeconfig.to_string());
    project
        .variables
        .push(("HELM_KUBEAPISERVER", server.url.clone()));
    let schema = json!({"$ref": format!("{}/schema.json", server.url)});
    project.write("chart/values.schema.json", schema.to_string());
    let field = r#"in_{{ .Release.Namespace }}_{{ len (lookup "v1" "Secret" "" "") }}"#;
    project.edit("chart/templates/widget.yaml", "size", field);
    project.crdsmith("generate").exits(0);
    assert!(project.mentions("generated", "in_default_0"));
    assert_eq!(server.targets(), [""; 0]);

    symlink("../kubeconfig", project.path("chart/notes.txt")).unwrap();
    let outcome = project.crdsmith("generate");
    outcome.exits(2).says("`chart/notes.txt` leads outside");
    let git = project.release("v1.0.0");
    project.crdsmith("generate").exits(0);
    symlink(project.path("kubeconfig"), project.path("chart/more.txt")).unwrap();
    project.release("v1.0.1");
    let other = with_helm(
        &helm,
        &format!("git = {git}, ref = 'v1.0.1', path = 'chart'"),
    );
    other
        .crdsmith("generate")
        .exits(2)
        .says("`chart/more.txt` leads outside");
}

#[test]
fn a_crd_that_holds_a_secret_value_is_refused() {
    let Some(helm) = helm() else { return };
    for action in ["{{ .Values.password }}", "{{ b64enc .Values.password }}"] {
        let project = local_chart(&helm);
        project.edit("chart/templates/widget.yaml", "size", action);
        let before = project.tree();
        let outcome = project.crdsmith("generate");
        outcome.exits(2).says("holds the value of `password`");
        assert_eq!(project.tree(), before);
    }
}

#[test]
fn a_dependency_comes_from_the_source_and_is_never_downloaded() {
    let Some(helm) = helm() else { return };
    let (project, server) = (
        local_chart(&helm),
        Server::start(|_| response("200 OK", "")),
    );
    project.write(
        "bolts/Chart.yaml",
        "{apiVersion: v2, name: bolts, version: 1.0.0}",
    );
    project.write(
        "bolts/templates/bolt.yaml",
        crd("example.com", "Bolt", &["v1"], &json!({})),
    );
    let dependencies = json!([
        {"name": "bolts", "version": "1.0.0", "repository": "file://../bolts"},
        {"name": "database", "alias": "db", "version": "~2.1", "repository": server.url, "condition": "db.enabled"},
    ]);
    project.edit(
        "chart/Chart.yaml",
        "name:",
        &format!("dependencies: {dependencies}\nname:"),
    );
    let outcome = project.crdsmith("generate");
    outcome.exits(2).says("the source lacks: database\n");
    let config = project.read(CONFIG);
    for keys in [
        "values = { db.enabled = false,",
        "skip-dependencies = true, values = {",
    ] {
        project.write(CONFIG, config.replace("values = {", keys));
        project.crdsmith("generate").exits(0).says("3 resources");
    }
    assert_eq!(server.targets(), [""; 0]);
}

#[test]
fn a_mistake_in_a_chart_or_its_keys_is_named() {
    let Some(helm) = helm() else { return };
    for (keys, message) in [
        ("path = 'chart'", "the chart gives no CRD"),
        (
            "path = 'chart', values = { crds = 1 }",
            "widgets/templates/widget.yaml:1",
        ),
        ("path = 'chart', render = false", "unrendered Helm template"),
        ("path = 'chart', values = 'values.yaml'", "expected a table"),
        ("path = 'chart/templates', values = {}", "has no Chart.yaml"),
        ("path = 'chart/*', values = {}", "are read as they are"),
        ("path = 'chart', chart = 'a'", "`chart` belongs"),
        (
            "helm = 'charts', chart = 'a', ref = '1.0.0'",
            "must begin with",
        ),
        (
            "helm = 'oci://127.0.0.1', chart = '--help', ref = '1.0.0'",
            "a chart's name",
        ),
        (
            "helm = 'oci://127.0.0.1', chart = 'a', ref = '1.x'",
            "exact version",
        ),
        (
            "helm = 'oci://me:hunter2@127.0.0.1', chart = 'a', ref = '1.0.0'",
            "helm registry login",
        ),
    ] {
        let project = with_helm(&helm, keys);
        write_chart(&project, "1.0.0", &["size"]);
        fs::remove_dir_all(project.path("chart/crds")).unwrap();
        project.crdsmith("generate").exits(2).says(message);
    }
}
