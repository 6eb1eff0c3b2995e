//! Patches from two values, and a manager's own fields.

use crdsmith_runtime::{managed, patch};
use crdsmith_tests::cluster::Cluster;
use crdsmith_tests::corpus::{self, CrdVersion};
use crdsmith_tests::crds::sample_crd;
use crdsmith_tests::documents;
use kube::api::{Api, ApiResource, DynamicObject, GroupVersionKind, Patch, PatchParams};
use serde_json::{Value, json};

/// Each item gets a field that the types do not know, holding its index. Returns those of the patched list.
fn unknown_fields_after_patch(old: Value, new: Value) -> Value {
    let mut stored = old.clone();
    stored
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .enumerate()
        .for_each(|(index, item)| item["unknown"] = index.into());
    json_patch::patch(&mut stored, &patch::json(&old, &new).unwrap()).unwrap();
    let unknown = stored
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .map(|item| item.as_object_mut().unwrap().remove("unknown"))
        .collect();
    assert_eq!(stored, new);
    unknown
}

#[test]
fn a_json_patch_keeps_unknown_fields_with_their_items() {
    let named = |names: &str| {
        names
            .chars()
            .map(|name| json!({"name": name, "port": 1}))
            .collect::<Value>()
    };
    let rule = |host, path| json!({"host": host, "path": path});
    for (old, new, unknown) in [
        (named("ab"), named("xab"), json!([null, 0, 1])),
        (named("abc"), named("bc"), json!([1, 2])),
        (named("abc"), named("cxa"), json!([2, null, 0])),
        (named("ab"), named("xb"), json!([null, 1])),
        (named("aba"), named("ba"), json!([1, 2])),
        (named("ab"), json!([{"name": "b", "port": 2}]), json!([1])),
        (
            json!([rule("a", "/"), rule("b", "/")]),
            json!([rule("x", "/x"), rule("b", "/b")]),
            json!([0, 1]),
        ),
        (
            json!([rule("a", "/a"), rule("b", "/b")]),
            json!([rule("b", "/c")]),
            json!([1]),
        ),
        (json!([{"port": 1}]), json!([{"port": 2}]), json!([0])),
    ] {
        assert_eq!(
            unknown_fields_after_patch(old.clone(), new.clone()),
            unknown,
            "{old} to {new}"
        );
    }
}

#[test]
fn a_merge_patch_holds_only_changes_and_clears_what_was_unset() {
    let old = json!({"spec": {"same": 1, "null": null, "gone": {"a": 1}, "inner": {"a": 1, "b": 1}, "list": [1]}});
    let new = json!({"spec": {"same": 1, "null": null, "inner": {"a": 2, "b": 1}, "list": [1, null], "empty": {}}});
    let expected =
        json!({"spec": {"gone": null, "inner": {"a": 2}, "list": [1, null], "empty": {}}});
    assert_eq!(patch::merge(&old, &new).unwrap(), expected);
    assert_eq!(patch::merge(&old, &old).unwrap(), json!({}));
}

#[test]
fn only_a_json_patch_can_set_a_null() {
    let (old, new) = (json!({"spec": {"a/b": 1}}), json!({"spec": {"a/b": null}}));
    assert!(
        patch::merge(&old, &new)
            .unwrap_err()
            .to_string()
            .contains("`/spec/a~1b`")
    );
    let expected = json!([{"op": "replace", "path": "/spec/a~1b", "value": null}]);
    assert_eq!(json!(patch::json(&old, &new).unwrap()), expected);
}

#[test]
fn a_merge_patch_refuses_a_null_field_of_an_item_that_it_would_send() {
    let old = json!({"list": [{"a": null}], "other": 1});
    let error = patch::merge(&old, &json!({"list": [{"a": null}, [{"b": {"c": null}}]]}));
    assert!(error.unwrap_err().to_string().contains("`/list/0/a`"));
    let error = patch::merge(&old, &json!({"list": [{}, [{"b": {"c": null}}]]}));
    assert!(error.unwrap_err().to_string().contains("`/list/1/0/b/c`"));
    let unsent = patch::merge(&old, &json!({"list": [{"a": null}], "other": 2}));
    assert_eq!(unsent.unwrap(), json!({"other": 2}));
}

#[test]
fn moving_one_item_of_a_long_list_is_one_operation() {
    let old: Vec<Value> = (0..10_000).map(|id| json!({"id": id})).collect();
    for (from, to) in [(0, 9999), (9999, 0), (10, 5000)] {
        let mut new = old.clone();
        let item = new.remove(from);
        new.insert(to, item);
        let expected =
            json!([{"op": "move", "from": format!("/{from}"), "path": format!("/{to}")}]);
        assert_eq!(json!(patch::json(&old, &new).unwrap()), expected);
    }
}

#[test]
fn thousands_of_edited_items_keep_their_unknown_fields() {
    let list = |ids: &[usize], weight| -> Value {
        let item = |id| json!({"host": format!("h{id}"), "protocol": "TCP", "weight": weight});
        ids.iter().map(item).collect()
    };
    let ids: Vec<usize> = (0..2000).collect();
    let mut shuffled = ids[100..].to_vec();
    fastrand::Rng::with_seed(1).shuffle(&mut shuffled);
    let unknown = unknown_fields_after_patch(list(&ids, 1), list(&shuffled, 2));
    assert_eq!(unknown, json!(shuffled));

    let alike = |weight| json!(vec![json!({"protocol": "TCP", "weight": weight}); 2000]);
    assert_eq!(unknown_fields_after_patch(alike(1), alike(2)), json!(ids));
}

#[test]
fn a_json_patch_turns_any_list_into_any_other() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..3000 {
        let [old, new] = [(); 2].map(|()| -> Value {
            let length = random.usize(..12);
            let item = |_| json!({"a": random.u8(..4), "b": random.u8(..3)});
            (0..length).map(item).collect()
        });
        unknown_fields_after_patch(old, new);
    }
}

#[test]
fn a_patch_turns_any_document_into_any_other() {
    let mut merged = 0;
    for crd in corpus::cases().iter().flat_map(corpus::Project::crds) {
        for (version, seed) in
            CrdVersion::served(&crd).flat_map(|version| (0..20).map(move |seed| (version, seed)))
        {
            let old = documents::generate(version, seed);
            for new in [
                documents::generate(version, seed + 1),
                documents::mutate(version, &old, seed).document,
            ] {
                let mut patched = old.clone();
                json_patch::patch(&mut patched, &patch::json(&old, &new).unwrap()).unwrap();
                assert_eq!(patched, new);
                if let Ok(changes) = patch::merge(&old, &new) {
                    patched = old.clone();
                    json_patch::merge(&mut patched, &changes);
                    assert_eq!(patched, new);
                    merged += 1;
                }
            }
        }
    }
    assert!(merged > 1000, "only {merged} pairs had a merge patch");
}

#[test]
fn extracting_refuses_a_record_from_another_version() {
    let entry = json!({"manager": "a", "operation": "Apply", "apiVersion": "example.com/v1", "fieldsV1": {}});
    let object = json!({"apiVersion": "example.com/v2", "metadata": {"managedFields": [entry]}});
    assert!(
        managed::extract::<Value>(&object, "a", None)
            .unwrap_err()
            .to_string()
            .contains("example.com/v1")
    );
}

fn sample(part: &str, value: Value) -> Value {
    json!({"apiVersion": "example.com/v1", "kind": "Sample", "metadata": {"name": "a", "namespace": "default"}, part: value})
}

fn shared_crd() -> Value {
    let text = json!({"type": "string"});
    let port = json!({"type": "object", "required": ["name"], "properties": {
        "name": text, "x": text, "y": {"type": "string", "nullable": true},
    }});
    sample_crd(json!({"type": "object", "properties": {
        "x": text,
        "y": {"type": "string", "nullable": true, "default": "default"},
        "inner": {"type": "object", "properties": {"x": text}},
        "atomic": {"type": "array", "items": port},
        "set": {"type": "array", "x-kubernetes-list-type": "set", "items": text},
        "ports": {"type": "array", "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"], "items": port},
    }}))
}

#[tokio::test]
async fn the_server_takes_the_patches_and_its_records_give_back_what_each_manager_applied() {
    let Some(cluster) = Cluster::start().await else {
        return;
    };
    cluster.install(shared_crd()).await;
    let resource = ApiResource::from_gvk(&GroupVersionKind::gvk("example.com", "v1", "Sample"));
    let api = Api::<DynamicObject>::default_namespaced_with(cluster.client(), &resource);

    let ports = json!([{"name": "q", "x": "1"}, {"name": "p"}]);
    let first = sample(
        "spec",
        json!({"x": "1", "inner": {}, "atomic": ports, "set": ["b", "a"], "ports": ports}),
    );
    let second = sample(
        "spec",
        json!({"inner": {"x": "2"}, "set": ["c"], "ports": [{"name": "p", "y": "2"}]}),
    );
    let status = sample("status", json!({"count": 1}));
    api.patch("a", &PatchParams::apply("first"), &Patch::Apply(&first))
        .await
        .unwrap();
    api.patch("a", &PatchParams::apply("second"), &Patch::Apply(&second))
        .await
        .unwrap();
    let old = api
        .patch_status("a", &PatchParams::apply("first"), &Patch::Apply(&status))
        .await
        .unwrap();
    let extract =
        |manager, subresource| managed::extract::<Value>(&old, manager, subresource).unwrap();
    assert_eq!(extract("first", None), first);
    assert_eq!(extract("second", None), second);
    assert_eq!(extract("first", Some("status")), status);
    assert_eq!(extract("nobody", None), sample("kind", json!("Sample")));

    let params = PatchParams::default();
    let mut cleared = old.clone();
    cleared.data["spec"].as_object_mut().unwrap().remove("x");
    let merge = Patch::Merge(patch::merge(&old, &cleared).unwrap());
    let current = api.patch("a", &params, &merge).await.unwrap();
    assert_eq!(current.data, cleared.data);

    // This is why `merge` refuses to send such a null.
    let with_null = json!({"spec": {"atomic": [{"name": "q", "y": null}]}});
    let trial = PatchParams::default().dry_run();
    let stored = api.patch("a", &trial, &Patch::Merge(&with_null)).await;
    assert_eq!(
        stored.unwrap().data["spec"]["atomic"],
        json!([{"name": "q"}])
    );

    let mut edited = current.clone();
    edited.data["spec"]["y"] = Value::Null;
    edited.data["spec"]["atomic"]
        .as_array_mut()
        .unwrap()
        .reverse();
    let guarded = Patch::<()>::Json(patch::json(&current, &edited).unwrap());
    assert_eq!(
        api.patch("a", &params, &guarded).await.unwrap().data,
        edited.data
    );
    let stale = api.patch("a", &params, &guarded).await.unwrap_err();
    assert!(
        matches!(&stale, kube::Error::Api(status) if status.code == 409),
        "{stale}"
    );
}
