//! The specs of upstream projects and Kubernetes' own types, each plainly and as a list of `Relaxed`.
//!
//! `CRDSMITH_PROJECTS` lists the projects to use, or is `all`.

use std::env;

use crdsmith::{Helper, Module, Options};
use crdsmith_tests::cluster::Cluster;
use crdsmith_tests::corpus::{self, CrdVersion, Project};
use futures::{StreamExt, stream};
use serde_json::{Value, json};

use super::host::{Guest, Holding, Host};

/// A type, with values that its own resource takes.
struct Subject {
    name: String,
    guest: Guest,
    examples: Vec<Value>,
}

/// Installs both hosts of each subject and offers them its examples. Panics with all that the server refuses.
async fn assert_embeddable(subjects: &[Subject]) {
    assert!(!subjects.is_empty());
    let Some(cluster) = &Cluster::start().await else {
        return;
    };
    let mut refusals = Vec::new();
    let mut hosts = Vec::new();
    for (number, subject) in subjects.iter().enumerate() {
        for holding in [Holding::Plain, Holding::RelaxedList] {
            let host = Host::new(&subject.guest, holding, number);
            let name = format!("{}, {holding:?}", subject.name);
            match host.install(cluster).await {
                Ok(()) => hosts.push((name, host, &subject.examples)),
                Err(error) => refusals.push(format!("{name}: {error}")),
            }
        }
    }
    let offers = hosts.iter().flat_map(|(name, host, examples)| {
        examples.iter().map(move |example| async move {
            let error = host.store(cluster, example).await.err()?;
            Some(format!("{name}, an example: {error}"))
        })
    });
    let answers: Vec<_> = stream::iter(offers).buffered(64).collect().await;
    let (installed, offered) = (hosts.len(), answers.len());
    refusals.extend(answers.into_iter().flatten());
    assert!(refusals.is_empty(), "{}", refusals.join("\n"));
    println!("\n{installed} CRDs were installed, and took {offered} examples");
}

/// The spec of each version, or the whole resource where it has none.
fn subjects_of(project: &Project) -> Vec<Subject> {
    let examples = Vec::from_iter(project.accepted.iter().map(|file| corpus::read_json(file)));
    let subject = |version: CrdVersion<'_>| {
        let has_spec = version.schema()["properties"]["spec"].is_object();
        let [in_schema, in_example] = match has_spec {
            true => ["/properties/spec", "/spec"],
            false => ["", ""],
        };
        let own = examples.iter().filter(|example| version.defines(example));
        let values = own.filter_map(|example| example.pointer(in_example));
        Subject {
            name: format!("{} {}", version.api_version(), version.kind()),
            guest: Guest {
                pointer: in_schema.to_owned(),
                is_resource: !has_spec,
                ..Guest::of(version.schema())
            },
            examples: values.filter(|value| !value.is_null()).cloned().collect(),
        }
    };
    let crds = project.crds();
    crds.iter()
        .flat_map(CrdVersion::served)
        .map(subject)
        .collect()
}

#[tokio::test]
async fn each_upstream_spec_installs_and_takes_its_examples() {
    let Some(projects) = corpus::projects() else {
        return;
    };
    let names = env::var("CRDSMITH_PROJECTS").unwrap_or("gateway-api".to_owned());
    let is_chosen =
        |project: &&Project| names == "all" || names.split(',').any(|name| name == project.name);
    let chosen = projects.iter().filter(is_chosen);
    assert_embeddable(&Vec::from_iter(chosen.flat_map(subjects_of))).await;
}

#[tokio::test]
async fn a_pod_template_from_the_servers_own_document_installs() {
    let Some(root) = corpus::root() else {
        return;
    };
    let options = Options::default().helpers([Helper::Schemars]);
    let module = Module::generate(&[root.join("openapi/core-v1.json")], &options).unwrap();
    let embedded = module.code().split("pub const JSON: &str = r#\"").skip(1);
    let document = embedded
        .filter_map(|rest| Some(rest.split_once("\"#;")?.0))
        .find(|json| json.contains(r#""kind":"PodTemplate""#))
        .unwrap();
    let template = json!({
        "metadata": {"labels": {"app": "a"}},
        "spec": {
            "containers": [{"name": "a", "ports": [{"containerPort": 80}], "resources": {"limits": {"cpu": 1}}}],
            "imagePullSecrets": [{"name": "registry"}],
        },
    });
    let resource = json!({"apiVersion": "v1", "kind": "PodTemplate", "template": template});
    let subject = |name: &str, pointer: &str, example| Subject {
        name: name.to_owned(),
        guest: Guest {
            document: document.to_owned(),
            pointer: format!("/spec/versions/0/schema/openAPIV3Schema{pointer}"),
            is_resource: pointer.is_empty(),
        },
        examples: vec![example],
    };
    assert_embeddable(&[
        subject("PodTemplateSpec", "/properties/template", template),
        subject("PodTemplate", "", resource),
    ])
    .await;
}
