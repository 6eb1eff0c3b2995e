//! Brings `apiextensions.k8s.io/v1beta1` definitions into the shape of `v1`.

use crate::diagnostic::Span;
use crate::read::json::{Json, Weight};
use crate::read::schema::rewrite::{open_object, structural};

/// What a version inherits from the spec: its key in the version, and its key in the spec.
const SHARED: [(&str, &str); 3] = [
    ("schema", "validation"),
    ("subresources", "subresources"),
    ("additionalPrinterColumns", "additionalPrinterColumns"),
];

/// What an upgrade adds by giving each version a copy of what they share.
pub(super) fn repeated(spec: &Json) -> Weight {
    let shared = SHARED.iter().filter_map(|(_, key)| spec.get(key));
    let once = shared.fold(Weight::default(), |sum, part| sum + part.weight());
    once.times(spec.list("versions").len().saturating_sub(1))
}

/// `v1` refuses `preserveUnknownFields: true`, so each object has to say it for itself.
pub(super) fn without_global_preservation(spec: &Json) -> Json {
    if spec.flag("preserveUnknownFields") != Some(true) {
        return spec.clone();
    }
    let version = |entry: &Json| {
        let written = entry
            .get("schema")
            .and_then(|schema| schema.get("openAPIV3Schema"));
        let schema = written.map_or_else(open_object, structural::root);
        entry.with("schema", Json::object([("openAPIV3Schema", schema)]))
    };
    let versions: Vec<Json> = spec.list("versions").iter().map(version).collect();
    spec.without(&["preserveUnknownFields"])
        .with("versions", versions)
}

pub(super) fn upgrade(crd: &Json, spec: &Json) -> Json {
    let crd = crd.with("spec", upgrade_spec(&with_v1_columns(spec)));
    // `v1` wants to know whether the Kubernetes project has approved a group of its own.
    let group = format!(".{}", spec.text("group").unwrap_or_default());
    let is_protected = group.ends_with(".k8s.io") || group.ends_with(".kubernetes.io");
    let Some(metadata) = crd.get("metadata").filter(|_| is_protected) else {
        return crd;
    };
    let mut annotations = vec![(
        "api-approved.kubernetes.io".into(),
        "unapproved, upgraded from v1beta1".into(),
    )];
    annotations.extend_from_slice(metadata.get("annotations").map_or(&[], Json::entries));
    crd.with(
        "metadata",
        metadata.with("annotations", Json::map(Span::NOWHERE, annotations)),
    )
}

/// Fills in `v1beta1`'s defaults, and moves what it states once into each version.
fn upgrade_spec(spec: &Json) -> Json {
    let mut versions = spec.list("versions").to_vec();
    if let ([], Some(name)) = (&versions[..], spec.get("version")) {
        let only = [
            ("name", name.clone()),
            ("served", true.into()),
            ("storage", true.into()),
        ];
        versions.push(Json {
            span: name.span,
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
        Some(old) => upgraded.with("conversion", old.without(&["conversionReviewVersions"])),
        None => upgraded,
    }
}

fn version(entry: &Json, spec: &Json) -> Json {
    let mut entry = with_v1_columns(entry);
    for (key, shared_key) in SHARED {
        if let (None, Some(shared)) = (entry.get(key), spec.get(shared_key)) {
            entry = entry.with(key, shared.clone());
        }
    }
    entry
}

fn with_v1_columns(holder: &Json) -> Json {
    let column = |column: &Json| renamed(column, "JSONPath", "jsonPath");
    match holder.list("additionalPrinterColumns") {
        [] => holder.clone(),
        columns => holder.with(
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
