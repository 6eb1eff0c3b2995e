//! OpenAPI v3 documents.

use crdsmith_tests::corpus;
use serde_json::{Value, json};

use crate::run::{Folder, assert_mentions, print, text_of, validate};
use crate::samples::{IDENTITY, WIDGET_KEY, document, object, reference, served};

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
fn without_paths_a_kind_whose_metadata_is_written_out_is_said_to_be_no_resource() {
    let with_fields = |fields| {
        let mut tree = object(fields);
        tree[IDENTITY] = json!([{"group": "example.com", "version": "v1", "kind": "Tree"}]);
        print(document(json!({"com.example.v1.Tree": tree})).to_string())
    };
    with_fields(json!({"metadata": {"type": "object"}}))
        .exits(0)
        .says("warning: Tree is a plain type, and no resource");
    let list = with_fields(json!({"metadata": {"type": "object"}, "items": {"type": "array"}}));
    assert_eq!(list.exits(0).stderr, "");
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
fn each_identity_that_the_paths_serve_is_a_resource() {
    let mut api = served(object(json!({"size": {"type": "integer"}})), json!({}));
    let alone = print(api.to_string());
    let legacy = json!({"group": "", "version": "v1", "kind": "Widget"});
    let identities = &mut api["components"]["schemas"][WIDGET_KEY][IDENTITY];
    identities.as_array_mut().unwrap().insert(0, legacy.clone());
    assert_eq!(print(api.to_string()).code(), alone.code());
    validate(&api, json!({"size": "a"})).exits(1);

    api["paths"]["/api/v1/oldwidgets"] = json!({"get": {IDENTITY: legacy}});
    let both = print(api.to_string());
    assert_mentions(both.code(), &["\"widgets\"", "\"oldwidgets\""]);
    assert_eq!(both.code().matches("pub struct Widget {").count(), 2);
}

#[test]
fn null_is_a_valid_empty_collection_unless_a_crd_stands_behind_it() {
    let list = json!({"type": "array", "items": {"type": "string"}});
    let mut spec = object(json!({"list": list, "name": {"type": "string"}}));
    spec["required"] = json!(["list", "name"]);
    let api = served(spec, json!({}));
    validate(&api, json!({"list": null, "name": "a"})).exits(0);
    validate(&api, json!({"list": [], "name": null})).exits(1);
    validate(&api, json!({"name": "a"})).exits(1);

    let custom = api.to_string().replace(WIDGET_KEY, "com.example.v1.Widget");
    validate(&custom.parse().unwrap(), json!({"list": null, "name": "a"}))
        .exits(1)
        .says("spec.list");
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
