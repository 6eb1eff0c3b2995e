//! Brings `apiextensions.k8s.io/v1beta1` definitions into the shape of `v1`.

use crate::json::Json;

const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";

/// The schema of a resource about which nothing is known.
pub(super) fn open_schema() -> Json {
    Json::object([("type", "object".into()), (PRESERVE, true.into())])
}

/// Fills in `v1beta1`'s defaults, and moves what it states once into each version.
pub(super) fn upgrade(spec: &Json) -> Json {
    let mut versions = spec.list("versions").to_vec();
    if let ([], Some(name)) = (&versions[..], spec.get("version")) {
        let only = [
            ("name", name.clone()),
            ("served", true.into()),
            ("storage", true.into()),
        ];
        versions.push(Json {
            line: name.line,
            ..Json::object(only)
        });
    }
    let versions: Vec<Json> = versions.iter().map(|entry| version(entry, spec)).collect();
    let mut upgraded = spec
        .without(&[
            "version",
            "validation",
            "subresources",
            "additionalPrinterColumns",
        ])
        .with("versions", versions);
    for (key, default) in [
        ("scope", Json::from("Namespaced")),
        ("preserveUnknownFields", true.into()),
    ] {
        if upgraded.get(key).is_none() {
            upgraded = upgraded.with(key, default);
        }
    }
    match spec.get("conversion") {
        Some(old) if old.get("webhookClientConfig").is_some() => {
            upgraded.with("conversion", conversion(old))
        }
        _ => upgraded,
    }
}

fn version(entry: &Json, spec: &Json) -> Json {
    let mut entry = entry.clone();
    for (key, shared_key) in [
        ("schema", "validation"),
        ("subresources", "subresources"),
        ("additionalPrinterColumns", "additionalPrinterColumns"),
    ] {
        if let (None, Some(shared)) = (entry.get(key), spec.get(shared_key)) {
            entry = entry.with(key, shared.clone());
        }
    }
    let column = |column: &Json| renamed(column, "JSONPath", "jsonPath");
    match entry.list("additionalPrinterColumns") {
        [] => entry,
        columns => entry.with(
            "additionalPrinterColumns",
            columns.iter().map(column).collect::<Vec<_>>(),
        ),
    }
}

fn conversion(old: &Json) -> Json {
    let mut webhook = renamed(
        &old.without(&["strategy"]),
        "webhookClientConfig",
        "clientConfig",
    );
    if webhook.get("conversionReviewVersions").is_none() {
        webhook = webhook.with("conversionReviewVersions", vec![Json::from("v1beta1")]);
    }
    Json::object([("strategy", "Webhook".into()), ("webhook", webhook)])
}

fn renamed(map: &Json, from: &str, to: &str) -> Json {
    match map.get(from) {
        Some(value) => map.without(&[from]).with(to, value.clone()),
        None => map.clone(),
    }
}

/// `v1` refuses `preserveUnknownFields: true`, so each object has to say it for itself.
pub(super) fn without_global_preservation(spec: &Json) -> Json {
    if spec.flag("preserveUnknownFields") != Some(true) {
        return spec.clone();
    }
    let version = |entry: &Json| {
        let root = entry
            .get("schema")
            .and_then(|schema| schema.get("openAPIV3Schema"));
        let root = root.map_or_else(open_schema, |root| {
            preserving(&root.with("type", "object"), true)
        });
        entry.with("schema", Json::object([("openAPIV3Schema", root)]))
    };
    let versions: Vec<Json> = spec.list("versions").iter().map(version).collect();
    spec.without(&["preserveUnknownFields"])
        .with("versions", versions)
}

fn preserving(node: &Json, is_root: bool) -> Json {
    let mut node = node.clone();
    if let Some(properties) = node.get("properties") {
        let properties = properties.entries().iter().map(|(name, schema)| {
            // The server allows no such keyword there.
            let is_metadata = is_root && &**name == "metadata";
            let schema = if is_metadata {
                schema.with("type", "object")
            } else {
                preserving(schema, false)
            };
            (&**name, schema)
        });
        node = node.with("properties", Json::object(properties));
    }
    for key in ["items", "additionalProperties"] {
        if let Some(child) = node.get(key).filter(|child| child.is_map()) {
            node = node.with(key, preserving(child, false));
        }
    }
    match node.text("type") {
        Some("object") | None if node.get("x-kubernetes-int-or-string").is_none() => {
            node.with(PRESERVE, true)
        }
        _ => node,
    }
}
