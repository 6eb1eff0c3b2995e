//! OpenAPI v3 documents.

use crdsmith_tests::corpus;
use serde_json::{Value, json};

use crate::run::{Folder, assert_mentions, print, refusal, text_of};
use crate::samples::{document, object, reference};

const IDENTITY: &str = "x-kubernetes-group-version-kind";

fn with_tree(path: &str) -> Value {
    let identity = json!({"group": "forest.example.com", "version": "v1", "kind": "Tree"});
    let mut tree = object(json!({"root": reference("api.forest.v1.Branch")}));
    tree[IDENTITY] = json!([identity]);
    let branch = object(json!({"next": reference("api.forest.v1.Branch")}));
    let mut document =
        document(json!({"api.forest.v1.Tree": tree, "api.forest.v1.Branch": branch}));
    document["paths"] = json!({path: {"get": {IDENTITY: identity}}});
    document
}

#[test]
fn paths_give_the_plural_and_scope_and_references_give_named_types() {
    for (path, scope) in [
        ("/apis/forest.example.com/v1/woods", "ClusterResourceScope"),
        (
            "/apis/forest.example.com/v1/namespaces/{namespace}/woods",
            "NamespaceResourceScope",
        ),
    ] {
        let outcome = print(with_tree(path).to_string());
        assert_mentions(
            outcome.code(),
            &["\"woods\"", scope, "pub next: Option<Box<Branch>>"],
        );
    }
}

#[test]
fn a_resource_that_another_document_embeds_has_one_type() {
    let own = with_tree("/apis/forest.example.com/v1/woods");
    let folder = Folder::new()
        .with("own.json", own.to_string())
        .with("other.json", with_tree("/apis").to_string());
    assert_eq!(
        folder.print(&["."]).code(),
        folder.print(&["own.json"]).code()
    );
}

#[test]
fn a_dangling_reference_is_refused() {
    let errors = refusal(document(json!({"A": object(json!({"b": reference("B")}))})).to_string());
    assert_mentions(&errors, &["unknown schema `B`", "crd.yaml:1", "A b"]);
}

#[test]
fn a_servers_documents_load_alone_and_together_in_any_order() {
    let Some(root) = corpus::root() else { return };
    let documents = [
        ("apps-v1", "pub struct Deployment {"),
        ("cert-manager-v1", "pub struct Issuer {"),
        ("core-v1", "pub struct Pod {"),
    ];
    let paths = documents.map(|(name, _)| root.join(format!("openapi/{name}.json")));
    let mut paths = paths.each_ref().map(|path| text_of(path));
    let together = Folder::new().print(&paths);
    assert_eq!(together.stderr, "");
    for (path, (_, resource)) in paths.iter().zip(documents) {
        assert_mentions(Folder::new().print(&[path]).code(), &[resource]);
        assert_mentions(together.code(), &[resource]);
    }
    assert!(!together.code().contains("PersistentVolumeClaim_"));
    paths.reverse();
    assert!(Folder::new().print(&paths).code() == together.code());
}
