//! The test support itself: the cluster, and the documents made up for it.

use crdsmith_tests::cluster::Cluster;
use crdsmith_tests::corpus::CrdVersion;
use crdsmith_tests::crds::sample_crd;
use crdsmith_tests::documents;
use serde_json::{Value, json};

fn demanding_crd() -> Value {
    sample_crd(json!({
        "type": "object",
        "required": ["id", "port"],
        "oneOf": [{"required": ["tags"]}, {"required": ["inner"]}],
        "properties": {
            "id": {"type": "string", "pattern": "^[a-f]{2}-[0-9]+$", "maxLength": 6},
            "port": {"type": "integer", "minimum": 1, "maximum": 9},
            "tags": {"type": "array", "minItems": 1, "x-kubernetes-list-type": "set", "items": {"type": "string"}},
            "inner": {"type": "object", "x-kubernetes-embedded-resource": true, "x-kubernetes-preserve-unknown-fields": true},
        },
    }))
}

#[test]
fn a_seed_decides_its_document() {
    let crd = demanding_crd();
    let version = CrdVersion::served(&crd).next().unwrap();
    assert_eq!(
        documents::generate(version, 1),
        documents::generate(version, 1)
    );
    assert_ne!(
        documents::generate(version, 1)["spec"],
        documents::generate(version, 2)["spec"]
    );
}

#[tokio::test]
async fn the_server_stores_generated_documents_and_follows_a_replaced_crd() {
    let Some(cluster) = Cluster::start().await else {
        return;
    };
    let demanding = demanding_crd();
    cluster.install(demanding.clone()).await;
    let version = CrdVersion::served(&demanding).next().unwrap();
    let samples = cluster.endpoint(version).strict();

    let mut refused_mutations = 0;
    for seed in 0..40 {
        let document = documents::generate(version, seed);
        let mutation = documents::mutate(version, &document, seed);
        refused_mutations += usize::from(
            samples
                .clone()
                .dry_run()
                .create(&mutation.document)
                .await
                .is_err(),
        );
        let stored = samples.create_with_status(&document).await.unwrap();
        for part in ["spec", "status"] {
            assert!(
                documents::same_json(&stored[part], &document[part]),
                "{document} became {stored}"
            );
        }
    }
    assert!(
        (10..40).contains(&refused_mutations),
        "{refused_mutations} of 40 mutations were refused"
    );

    let worded = json!({"apiVersion": "example.com/v1", "kind": "Sample", "metadata": {"name": "a"}, "spec": "text"});
    samples.create(&worded).await.unwrap_err();
    cluster.install(sample_crd(json!({"type": "string"}))).await;
    samples.create(&worded).await.unwrap();
}
