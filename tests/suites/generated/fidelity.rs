//! Whatever the API server stores must come back unchanged.
//!
//! `CRDSMITH_PROJECTS` lists the upstream projects to use, or is `all`. `CRDSMITH_SEEDS` is the
//! number of documents for each version.

use std::env;

use crdsmith::Layout;
use crdsmith_tests::cluster::Cluster;
use crdsmith_tests::corpus::{self, CrdVersion, Project};
use crdsmith_tests::documents::{self, same_json};
use futures::StreamExt;
use serde_json::{Value, json};

use crate::program::{Program, Settings};

pub fn chosen_projects() -> Option<Vec<Project>> {
    let names = env::var("CRDSMITH_PROJECTS").unwrap_or("cert-manager,flux".to_owned());
    let mut projects = corpus::projects()?;
    projects.retain(|project| names == "all" || names.split(',').any(|name| name == project.name));
    assert!(!projects.is_empty(), "no project is called {names}");
    Some(projects)
}

fn plain() -> Settings {
    Settings::or_chosen(Layout::Nested, false)
}

#[test]
fn upstream_examples_come_back_unchanged() {
    let Some(projects) = chosen_projects() else {
        return;
    };
    let (mut count, mut changed) = (0, Vec::new());
    for project in projects {
        let examples: Vec<Value> = project
            .accepted
            .iter()
            .map(|file| corpus::read_json(file))
            .collect();
        let answers = Program::build(&project.name, &project.crd_files, plain()).ask(&examples);
        for ((file, example), answer) in project.accepted.iter().zip(&examples).zip(answers) {
            match answer {
                Ok(back) if same_json(example, &back) => count += 1,
                other => changed.push(format!("{}: {other:?}", file.display())),
            }
        }
    }
    assert!(changed.is_empty() && count > 0, "{}", changed.join("\n"));
    println!("\n{count} examples came back unchanged");
}

/// A document that has every property of its schema, down to the deepest.
fn complete(schema: &Value) -> Value {
    match schema["type"].as_str() {
        Some("array") => json!([complete(&schema["items"])]),
        Some("boolean") => json!(true),
        Some("integer" | "number") => json!(1),
        Some("object") => match (
            schema["properties"].as_object(),
            &schema["additionalProperties"],
        ) {
            (Some(properties), _) => properties
                .iter()
                .map(|(name, value)| (name.clone(), complete(value)))
                .collect(),
            (None, values @ Value::Object(_)) => json!({"key": complete(values)}),
            (None, _) => json!({}),
        },
        _ => json!("text"),
    }
}

#[test]
fn the_largest_types_read_and_drop_on_a_small_stack() {
    let Some(projects) = corpus::projects() else {
        return;
    };
    // A type is as large in the shared layout, which builds far sooner.
    let largest = [
        "argoproj.io_workflows.yaml",
        "applicationset-crd.yaml",
        "monitoring.coreos.com_prometheuses.yaml",
    ];
    let mut project = projects[0].clone();
    project.crd_files = projects
        .into_iter()
        .flat_map(|project| project.crd_files)
        .collect();
    project
        .crd_files
        .retain(|file| largest.iter().any(|name| file.ends_with(name)));
    let document = |version: CrdVersion| {
        let mut document = complete(version.schema());
        document["apiVersion"] = version.api_version().into();
        document["kind"] = version.kind().into();
        document
    };
    let documents: Vec<Value> = project
        .crds()
        .iter()
        .flat_map(CrdVersion::served)
        .map(document)
        .collect();
    assert_eq!(documents.len(), largest.len());
    let settings = Settings {
        layout: Layout::Shared,
        built_in_types: false,
    };
    let answers = Program::build("largest", &project.crd_files, settings).ask(&documents);
    for (document, answer) in documents.iter().zip(answers) {
        assert!(answer.unwrap() == *document, "{} changed", document["kind"]);
    }
}

async fn assert_stored_objects_survive(project: &Project, settings: Settings) {
    let seeds = env::var("CRDSMITH_SEEDS").map_or(12, |count| count.parse().unwrap());
    let program = Program::build(&project.name, &project.crd_files, settings);
    let Some(cluster) = Cluster::start().await else {
        return;
    };
    let crds = project.crds();
    futures::future::join_all(crds.iter().map(|crd| cluster.install(crd.clone()))).await;

    let versions = crds.iter().flat_map(CrdVersion::served);
    let attempts = versions.flat_map(|version| (0..seeds).map(move |seed| (version, seed)));
    let create = async |(version, seed)| {
        let document = documents::generate(version, seed);
        cluster
            .endpoint(version)
            .create_with_status(&document)
            .await
            .ok()
    };
    let outcomes: Vec<Option<Value>> = futures::stream::iter(attempts)
        .map(create)
        .buffered(32)
        .collect()
        .await;
    let sent = outcomes.len();
    let stored: Vec<Value> = outcomes.into_iter().flatten().collect();
    assert!(
        stored.len() * 10 > sent,
        "the server took only {} of {sent}",
        stored.len()
    );

    for (object, answer) in stored.iter().zip(program.ask(&stored)) {
        match answer {
            Ok(back) => assert!(same_json(object, &back), "{object}\nbecame\n{back}"),
            Err(error) => panic!("{error}\nin {object}"),
        }
    }
    println!(
        "{}: {} of {sent} stored, and all unchanged",
        project.name,
        stored.len()
    );
}

#[tokio::test]
async fn what_the_server_stores_for_the_cases_comes_back_unchanged() {
    let mut cases = corpus::cases();
    let mut all = cases.pop().unwrap();
    all.name = "cases".to_owned();
    all.crd_files
        .extend(cases.into_iter().flat_map(|case| case.crd_files));
    all.crd_files
        .push(corpus::workspace_root().join("tests/bindings/crds/neighbours.yaml"));
    assert_stored_objects_survive(&all, plain()).await;
}

#[tokio::test]
async fn what_the_server_stores_for_upstream_comes_back_unchanged() {
    for project in chosen_projects().unwrap_or_default() {
        assert_stored_objects_survive(&project, plain()).await;
    }
}

#[tokio::test]
async fn what_the_server_stores_comes_back_unchanged_from_built_in_types() {
    let mut project = corpus::cases().pop().unwrap();
    project.name = "own".to_owned();
    let files = [
        "tests/bindings/crds/barge.yaml",
        "schemas/cert-manager/issuers.yaml",
    ];
    project.crd_files = files.map(|file| corpus::workspace_root().join(file)).into();
    assert_stored_objects_survive(&project, Settings::or_chosen(Layout::Shared, true)).await;
}
