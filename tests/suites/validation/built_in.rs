//! Built-in kinds, checked against the OpenAPI documents of the server that then gives its own verdict.

use crdsmith_tests::cluster::{self, Cluster};
use crdsmith_tests::{Folder, Outcome};
use serde_json::Value;

/// A document for each line. The server refuses those named `refused`.
const MANIFESTS: &str = include_str!("manifests/built-in.yaml");

const GROUPS: [&str; 4] = [
    "api/v1",
    "apis/authorization.k8s.io/v1",
    "apis/policy/v1",
    "apis/rbac.authorization.k8s.io/v1",
];

#[tokio::test]
async fn a_built_in_kind_gets_the_servers_verdict() {
    let Some((cluster, program)) = Cluster::start().await.zip(cluster::kubectl()) else {
        return;
    };
    let folder = Folder::new();
    let kubectl = |arguments: &str| {
        let mut command = folder.command(&program);
        command.arg("--kubeconfig").arg(cluster.kubeconfig());
        Outcome::of(
            command
                .args(["--cache-dir", ".kube"])
                .args(arguments.split(' ')),
        )
    };
    for (index, group) in GROUPS.iter().enumerate() {
        let run = kubectl(&format!("get --raw /openapi/v3/{group}"));
        folder.write(&format!("openapi/{index}.json"), &run.exits(0).stdout);
    }
    let (refused, accepted): (Vec<_>, Vec<_>) =
        MANIFESTS.lines().partition(|line| line.contains("refused"));
    for (lines, is_valid) in [(accepted, true), (refused, false)] {
        folder.write("all.yaml", lines.join("\n").replace("--- ", "---\n"));
        let server = kubectl("create --dry-run=server --output name --filename all.yaml");
        let created = if is_valid { lines.len() } else { 0 };
        assert_eq!(server.stdout.lines().count(), created, "{server:?}");

        let ours =
            folder.crdsmith("validate --format json --deny-skipped --schema openapi all.yaml");
        assert_eq!(ours.says(", 0 skipped").stdout.lines().count(), lines.len());
        for (record, line) in ours.stdout.lines().zip(lines) {
            let verdict = &serde_json::from_str::<Value>(record).unwrap()["valid"];
            assert_eq!(verdict, is_valid, "{line}\n{record}");
        }
    }
}
