//! One real API server, which is slow to start, for all that needs one.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use crdsmith_tests::cluster::{Cluster, kubectl};
use crdsmith_tests::corpus::read_json;
use crdsmith_tests::crds::{crd_of, object, with};
use k8s_openapi::api::rbac::v1::{ClusterRole, ClusterRoleBinding};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::APIGroup;
use k8s_openapi::kube_aggregator::pkg::apis::apiregistration::v1::APIService;
use kube::Api;
use kube::api::PostParams;
use serde_json::{Map, Value, json};

use crate::Workplace;

/// Texts that YAML could take for something else.
#[rustfmt::skip]
const AWKWARD: &[&str] = &[
    "on", "y", "N", "Off", "yes", "null", "~", "", " ", "true", "0777", "1_000", "0x1f", "1e3", "1:30",
    ".inf", "2001-01-01", "=", "<<", "-", "- a", "? a", "a: b", "a:", "a #b", "#", "*a", "&a", "!a", "%a",
    "@a", "`a", "|", ">", "[a]", "{a}", "a, b", "'a'", "\"a\"", "a\\n", "---", "a ", "a\tb", "a\r\nb",
    "a\nb", "a\n", "a\n\n", "\na", " a\nb", "a\n  b\n\n---\n# c\n", "a \nb", "a\n\tb", "größe 東京 🦀",
    "a\u{a0}", "a\u{1b}b", "a\u{2028}b", "a\u{85}b", "a\u{7f}b", "\u{feff}a",
];

/// More than one page of a list.
const FILLERS: usize = 25;

fn crd(plural: &str, group: &str, spec: Value) -> Value {
    let kind = plural[..1].to_uppercase() + &plural[1..plural.len() - 1];
    let crd = crd_of(group, &kind, object(json!({"spec": spec})));
    with(crd, "/metadata/labels", json!({"enabled": "on"}))
}

fn awkward_crd() -> Value {
    let long = "k".repeat(1020);
    let texts = AWKWARD.iter().copied().chain([&*long]);
    let property = |text: &str| (text.to_owned(), json!({"type": "string", "default": text}));
    let mut properties: Map<_, _> = texts.map(property).collect();
    properties["on"] = json!({"type": "string", "enum": AWKWARD});
    properties["y"] = json!({
        "x-kubernetes-preserve-unknown-fields": true,
        "default": [[], {}, [[1, "a\nb"], {"a": null, "b": [false]}], -0.5, 1e-7, 1e21, i64::MAX],
    });
    crd(
        "widgets",
        "example.com",
        json!({"type": "object", "properties": properties}),
    )
}

fn small_crd(plural: &str, group: &str) -> Value {
    crd(plural, group, json!({"type": "string"}))
}

#[tokio::test]
async fn a_real_cluster_is_imported() {
    let Some(cluster) = Cluster::start().await else {
        return;
    };
    let kubeconfig = read_json(cluster.kubeconfig());
    Workplace::new(&kubeconfig).assert_refused(&[], "has no CRD");

    let mut applied = small_crd("gadgets", "example.com");
    applied["metadata"]["annotations"] = json!({
        "kubectl.kubernetes.io/last-applied-configuration": "{}",
        "meta.helm.sh/release-name": "gadgets",
    });
    applied["metadata"]["finalizers"] = json!(["example.com/keep"]);
    applied["metadata"]["ownerReferences"] =
        json!([{"apiVersion": "v1", "kind": "Namespace", "name": "a", "uid": "1"}]);
    let fillers =
        (0..FILLERS).map(|number| small_crd(&format!("filler{number}s"), "sub.example.com"));
    let crds = fillers.chain([awkward_crd(), applied]);
    futures::future::join_all(crds.map(|crd| cluster.install(crd))).await;

    names_and_groups_choose_the_crds(&kubeconfig);
    a_saved_crd_reads_back_as_its_author_wrote_it(&kubeconfig);
    unknown_names_get_a_suggestion(&kubeconfig);
    openapi_documents_are_saved_and_can_be_generated_from(&kubeconfig);
    an_api_whose_server_never_answered_is_missed(&cluster, &kubeconfig).await;
    a_context_chooses_the_user_who_may_be_refused(&cluster, kubeconfig).await;
}

async fn an_api_whose_server_never_answered_is_missed(cluster: &Cluster, kubeconfig: &Value) {
    let spec = json!({
        "group": "down.example.com", "version": "v1", "groupPriorityMinimum": 1, "versionPriority": 1,
        "service": {"namespace": "default", "name": "absent"},
    });
    let service = json!({"metadata": {"name": "v1.down.example.com"}, "spec": spec});
    let service: APIService = serde_json::from_value(service).unwrap();
    Api::all(cluster.client())
        .create(&PostParams::default(), &service)
        .await
        .unwrap();
    let deadline = Instant::now() + Duration::from_secs(30);
    let is_listed = |group: &APIGroup| group.name == "down.example.com";
    while !cluster
        .client()
        .list_api_groups()
        .await
        .unwrap()
        .groups
        .iter()
        .any(is_listed)
    {
        assert!(Instant::now() < deadline);
    }
    Workplace::new(kubeconfig).assert_refused(&["--openapi"], "down.example.com/v1");
}

fn names_and_groups_choose_the_crds(kubeconfig: &Value) {
    let saved = |names| Workplace::new(kubeconfig).saved(names);
    assert_eq!(
        saved(&["widgets.example.com"]),
        ["widgets.example.com.yaml"]
    );
    assert_eq!(
        saved(&["example.com"]),
        ["gadgets.example.com.yaml", "widgets.example.com.yaml"]
    );
    assert_eq!(
        saved(&["sub.example.com", "gadgets.example.com"]).len(),
        FILLERS + 1
    );
    assert_eq!(saved(&[]).len(), FILLERS + 2);
}

fn a_saved_crd_reads_back_as_its_author_wrote_it(kubeconfig: &Value) {
    let place = Workplace::new(kubeconfig);
    let files = place.saved(&["gadgets.example.com", "example.com"]);
    for (file, original) in files
        .iter()
        .zip([small_crd("gadgets", "example.com"), awkward_crd()])
    {
        let file = place.path("out").join(file);
        if let Some(kubectl) = kubectl() {
            let kubectl = place.isolated(place.0.command(kubectl));
            assert_eq!(read_by_kubectl(kubectl, &file), original);
        }
        assert_eq!(crdsmith::documents::read(&file).unwrap(), [original]);
    }
}

fn read_by_kubectl(mut kubectl: Command, file: &Path) -> Value {
    kubectl.args([
        "label",
        "--local",
        "--kubeconfig=kubeconfig",
        "--overwrite",
        "enabled=on",
        "-o=json",
        "-f",
    ]);
    let output = kubectl.arg(file).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

fn unknown_names_get_a_suggestion(kubeconfig: &Value) {
    for (arguments, words) in [
        (
            &["gadgets.example.com", "wigdets.example.com"][..],
            "did you mean `widgets.example.com`?",
        ),
        (&["Widget"], "did you mean `widgets.example.com`?"),
        (&["apps"], "`--openapi`"),
        (&["--openapi", "apps/v2"], "did you mean `apps/v1`?"),
    ] {
        Workplace::new(kubeconfig).assert_refused(arguments, words);
    }
}

fn openapi_documents_are_saved_and_can_be_generated_from(kubeconfig: &Value) {
    let place = Workplace::new(kubeconfig);
    let files = place.saved(&["--openapi", "v1", "coordination.k8s.io", "policy/v1"]);
    assert_eq!(
        files,
        [
            "coordination.k8s.io_v1.json",
            "core_v1.json",
            "policy_v1.json"
        ]
    );
    assert!(
        Workplace::new(kubeconfig)
            .saved(&["--openapi"])
            .contains(&"apps_v1.json".to_owned())
    );
    let printed = place.0.print(&["out/coordination.k8s.io_v1.json"]);
    printed.exits(0).says("pub struct LeaseSpec");
}

async fn a_context_chooses_the_user_who_may_be_refused(cluster: &Cluster, mut kubeconfig: Value) {
    let token = kubeconfig["users"][0]["user"]["token"].clone();
    let cluster_name = kubeconfig["clusters"][0]["name"].clone();
    for (name, user) in [
        ("expired", json!({"token": "old"})),
        ("reader", json!({"token": token, "as": "reader"})),
    ] {
        let context = json!({"name": name, "context": {"cluster": cluster_name, "user": name}});
        kubeconfig["users"]
            .as_array_mut()
            .unwrap()
            .push(json!({"name": name, "user": user}));
        kubeconfig["contexts"].as_array_mut().unwrap().push(context);
    }
    let place = Workplace::new(&kubeconfig);
    place.assert_refused(
        &["--context", "expired"],
        "does not accept your credentials",
    );
    let by_name = ["--context", "reader", "gadgets.example.com"];
    place.assert_refused(&by_name, "403 Forbidden");

    let_reader_get_crds(cluster).await;
    place.assert_refused(&by_name[..2], "cannot list");
    // The server's authorizer learns of the new role a moment later.
    let deadline = Instant::now() + Duration::from_secs(30);
    while place.import(&by_name).status != Some(0) && Instant::now() < deadline {}
    assert_eq!(place.saved(&by_name), ["gadgets.example.com.yaml"]);
}

async fn let_reader_get_crds(cluster: &Cluster) {
    let rule = json!({"apiGroups": ["apiextensions.k8s.io"], "resources": ["customresourcedefinitions"], "verbs": ["get"]});
    let role = json!({"metadata": {"name": "reader"}, "rules": [rule]});
    let binding = json!({
        "metadata": {"name": "reader"},
        "roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "reader"},
        "subjects": [{"kind": "User", "name": "reader"}],
    });
    let role: ClusterRole = serde_json::from_value(role).unwrap();
    let binding: ClusterRoleBinding = serde_json::from_value(binding).unwrap();
    let parameters = PostParams::default();
    Api::all(cluster.client())
        .create(&parameters, &role)
        .await
        .unwrap();
    Api::all(cluster.client())
        .create(&parameters, &binding)
        .await
        .unwrap();
}
