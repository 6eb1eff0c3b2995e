//! Upgraded, merged and dumped definitions against a real API server.

use crdsmith_tests::cluster::Cluster;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::Api;
use kube::api::{ApiResource, DynamicObject, GroupVersionKind, PostParams};
use serde_json::{Value, json};

use crate::run::{Folder, print};
use crate::samples::{crd, object, version};

fn legacy(group: &str, rest: Value) -> Value {
    let mut spec = json!({"group": group, "names": {"kind": "Relic", "plural": "relics"}});
    spec.as_object_mut()
        .unwrap()
        .extend(rest.as_object().unwrap().clone());
    json!({
        "apiVersion": "apiextensions.k8s.io/v1beta1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("relics.{group}")},
        "spec": spec,
    })
}

/// All of this was legal in `v1beta1`.
fn loose_schema() -> Value {
    json!({"properties": {
        "apiVersion": {"description": "Has no type."},
        "metadata": {"description": "Says too much.", "properties": {"name": {"maxLength": 9}, "labels": {}}},
        "spec": {
            "oneOf": [{"required": ["size"]}, {"required": ["other"]}],
            "anyOf": [{"properties": {"undeclared": {"minLength": 1}}}],
            "properties": {
                "size": {"type": "integer", "maximum": 9},
                "port": {"anyOf": [{"type": "string"}, {"type": "integer"}]},
                "either": {"oneOf": [{"type": "boolean"}, {"type": "object"}]},
                "anything": {"type": "array"},
                "entries": {"type": "array", "items": {"type": "object"}},
                "labels": {"type": "object", "additionalProperties": {"type": "string"}},
                "closed": {"type": "object", "additionalProperties": false},
            },
        },
    }})
}

async fn install_embedded(cluster: &Cluster, folder: &Folder) {
    let [definition] = &folder.print(&["."]).definitions()[..] else {
        panic!("the input has one kind");
    };
    cluster.install(definition.clone()).await;
}

async fn upgraded_definitions_are_accepted_and_prune_nothing(cluster: &Cluster) {
    let columns = json!([{"name": "Size", "type": "integer", "JSONPath": ".spec.size"}]);
    let versions = json!([
        {"name": "v1", "served": true, "storage": true, "additionalPrinterColumns": columns},
        {"name": "v2", "served": true, "storage": false},
    ]);
    let validation = json!({"openAPIV3Schema": loose_schema()});
    for old in [
        legacy(
            "loose.example.com",
            json!({
                "version": "v1",
                "validation": validation,
                "subresources": {"status": {}},
                "additionalPrinterColumns": columns,
            }),
        ),
        legacy("bare.example.com", json!({"versions": versions})),
        legacy("protected.k8s.io", json!({"version": "v1"})),
    ] {
        install_embedded(cluster, &Folder::new().with("old.json", old.to_string())).await;
    }

    let kind = ApiResource::from_gvk(&GroupVersionKind::gvk("loose.example.com", "v1", "Relic"));
    let relics: Api<DynamicObject> = Api::default_namespaced_with(cluster.client(), &kind);
    let relic =
        |spec: Value| DynamicObject::new("a", &kind).data(json!({"spec": spec, "extra": 1}));
    let params = PostParams::default();
    assert!(
        relics
            .create(&params, &relic(json!({"size": 10})))
            .await
            .is_err()
    );
    assert!(relics.create(&params, &relic(json!({}))).await.is_err());
    let rich = relic(json!({
        "size": 1, "port": "http", "either": {"a": 1}, "anything": [{"b": 2}], "entries": [{"c": 3}], "d": 4,
    }));
    assert_eq!(relics.create(&params, &rich).await.unwrap().data, rich.data);
}

async fn a_merged_kind_is_accepted(cluster: &Cluster) {
    let folder = Folder::new()
        .with("a.json", version("v1alpha1").to_string())
        .with("b.json", version("v1").to_string());
    install_embedded(cluster, &folder).await;
}

async fn a_dump_is_a_duplicate_of_its_source(cluster: &Cluster) {
    let mut source = crd(object(json!({
        "count": {"type": "integer", "maximum": i64::MAX, "minimum": 0.0, "exclusiveMinimum": false},
        "name": {"type": "string", "description": "", "nullable": false, "default": "", "x-own": 1},
        "open": {"type": "object", "properties": {}, "required": [], "x-kubernetes-embedded-resource": false},
        "ruled": {"type": "string", "x-kubernetes-validations": [{"rule": "true", "message": ""}]},
    })));
    let entry = &mut source["spec"]["versions"][0];
    entry["deprecated"] = json!(false);
    entry["subresources"] = json!({"status": {}});
    entry["additionalPrinterColumns"] =
        json!([{"name": "N", "type": "string", "jsonPath": ".spec.name", "priority": 0}]);
    source["metadata"]["name"] = json!("widgets.dumped.example.com");
    source["spec"]["group"] = json!("dumped.example.com");
    cluster.install(source.clone()).await;

    let crds: Api<CustomResourceDefinition> = Api::all(cluster.client());
    let dump = json!(crds.get("widgets.dumped.example.com").await.unwrap());
    assert_ne!(dump["spec"]["versions"], source["spec"]["versions"]);
    let folder = Folder::new()
        .with(
            "dump.json",
            json!({"kind": "List", "items": [dump]}).to_string(),
        )
        .with("source.json", source.to_string());
    let both = folder.print(&["dump.json", "source.json"]);
    assert_eq!(both.types(), print(source.to_string()).types());
    assert_eq!(
        both.code(),
        folder.print(&["source.json", "dump.json"]).code()
    );
}

/// One test, as a server takes seconds to start.
async fn its_swagger_takes_the_nulls_that_it_writes(cluster: &Cluster) {
    let request = http::Request::get("/openapi/v2").body(Vec::new()).unwrap();
    let swagger = cluster.client().request_text(request).await.unwrap();
    let kind = ApiResource::from_gvk(&GroupVersionKind::gvk(
        "discovery.k8s.io",
        "v1",
        "EndpointSlice",
    ));
    let slices = Api::<DynamicObject>::default_namespaced_with(cluster.client(), &kind);
    let empty = DynamicObject::new("a", &kind).data(json!({"addressType": "IPv4"}));
    let stored = slices.create(&PostParams::default(), &empty).await.unwrap();
    assert_eq!(stored.data.get("endpoints"), Some(&Value::Null));
    Folder::new()
        .with("swagger.json", swagger)
        .with("slice.json", json!(stored).to_string())
        .crdsmith("validate --schema swagger.json slice.json")
        .exits(0)
        .says("1 valid");
}

#[tokio::test]
async fn the_server_agrees_on_upgraded_merged_dumped_and_published_definitions() {
    let Some(cluster) = Cluster::start().await else {
        return;
    };
    upgraded_definitions_are_accepted_and_prune_nothing(&cluster).await;
    a_merged_kind_is_accepted(&cluster).await;
    a_dump_is_a_duplicate_of_its_source(&cluster).await;
    its_swagger_takes_the_nulls_that_it_writes(&cluster).await;
}
