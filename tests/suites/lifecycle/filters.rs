//! A source's `groups`, `kinds`, `versions` and `served-only`.

use serde_json::json;

use crate::project::{Project, crd};

fn filtered(filters: &str) -> Project {
    let project = Project::with_source(&format!("{{ path = \"crds\", {filters} }}"));
    let spec = json!({"size": {"type": "string"}});
    project.write("crds/a.json", crd("a.io", "Ant", &["v1beta1", "v1"], &spec));
    project.write("crds/b.json", crd("a.io", "Bee", &["v1"], &spec));
    project.write("crds/c.json", crd("x.b.io", "Cat", &["v2"], &spec));
    project
}

/// The kinds and versions in the README's table.
fn resources(project: &Project) -> Vec<String> {
    let readme = project.read("generated/widgets/README.md");
    let rows = readme.lines().filter(|line| line.starts_with('|')).skip(2);
    let subject = |row: &str| {
        let cells: Vec<&str> = row.split('|').map(str::trim).collect();
        let kind = cells[1].split(['[', ']']).nth(1).unwrap();
        format!("{kind} {}", cells[2].rsplit('/').next().unwrap())
    };
    let mut resources: Vec<String> = rows.map(subject).collect();
    resources.sort();
    resources
}

#[test]
fn filters_choose_versions_of_kinds() {
    for (filters, expected) in [
        (r#"groups = ["*.b.io"]"#, &["Cat v2"][..]),
        (r#"kinds = ["Ant"]"#, &["Ant v1", "Ant v1beta1"]),
        (r#"versions = ["!*beta*"]"#, &["Ant v1", "Bee v1", "Cat v2"]),
        (r#"versions = ["v1"], kinds = ["!Bee"]"#, &["Ant v1"]),
        (
            r#"kinds = ["Bee"] }, { path = "crds/c.json""#,
            &["Bee v1", "Cat v2"],
        ),
    ] {
        let project = filtered(filters);
        project.crdsmith("generate").exits(0);
        assert_eq!(resources(&project), expected, "{filters}");
    }
}

#[test]
fn versions_that_are_not_served_can_be_left_out() {
    let project = filtered("served-only = true");
    project.edit("crds/a.json", r#""served": true"#, r#""served": false"#);
    project.crdsmith("generate").exits(0);
    assert_eq!(resources(&project), ["Ant v1", "Bee v1", "Cat v2"]);
}

#[test]
fn the_embedded_crd_has_the_kept_versions_and_stores_one() {
    let project = filtered(r#"kinds = ["Ant"], versions = ["v1"]"#);
    project.crdsmith("generate").exits(0);
    let files = project.tree().into_keys();
    let texts = files.filter(|path| path.starts_with(project.path("generated/widgets")));
    let code: String = texts.flat_map(std::fs::read_to_string).collect();
    assert!(code.contains(r#""storage":true"#) && !code.contains("v1beta1"));
}

#[test]
fn a_filter_that_keeps_nothing_is_an_error() {
    let outcome = filtered(r#"kinds = ["Ants"]"#).crdsmith("generate");
    outcome.exits(2).says("did you mean `Ant`?");
    let outcome = filtered(r#"kinds = ["Cat"], versions = ["v1"]"#).crdsmith("generate");
    outcome.exits(2).says("leave no kind");
}

#[test]
fn a_kept_kind_of_an_openapi_document_keeps_the_types_that_it_holds() {
    let Some(root) = crdsmith_tests::corpus::root() else {
        return;
    };
    let path = toml::Value::from(root.join("openapi").display().to_string());
    let project = Project::with_source(&format!("{{ path = {path}, kinds = [\"StatefulSet\"] }}"));
    project.crdsmith("generate").exits(0);
    assert_eq!(resources(&project), ["StatefulSet v1"]);
    let has_module = |name: &str| {
        project
            .tree()
            .keys()
            .any(|path| path.file_stem().unwrap() == name)
    };
    assert!(has_module("persistent_volume_claim") && !has_module("deployment_spec"));
}
