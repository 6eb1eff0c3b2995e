//! Checks the identity and metadata of an object and of the resources embedded in it.

mod decode;
mod name_rule;

use std::collections::HashSet;

use serde_json::Value;

use super::errors::Reason;
use super::names::{self, NameSyntax};
use super::path::Path;
use super::report::Report;
use super::schema::Node;
use super::text;
pub(super) use decode::decode;
pub(super) use name_rule::NameRule;

const METADATA: Path = Path::Field(&Path::Root, "metadata");
const MAX_ANNOTATION_BYTES: usize = 256 * 1024;

/// A name such as the server would make from `generateName`, if the object needs one.
pub(super) fn generated_name(metadata: &Value) -> Option<String> {
    const MAX_PREFIX_BYTES: usize = 58;
    let prefix = metadata["generateName"]
        .as_str()
        .filter(|_| metadata.get("name").is_none())?;
    Some(format!("{}xxxxx", text::prefix(prefix, MAX_PREFIX_BYTES)))
}

/// The server does this for an object, but not for the resources embedded in it.
pub(super) fn drop_repeated_owners(object: &mut Value) {
    if let Some(Value::Array(owners)) = object.pointer_mut("/metadata/ownerReferences") {
        let mut seen = HashSet::new();
        owners.retain(|owner| seen.insert(owner.clone()));
    }
}

pub(super) fn check_create(metadata: &Value, name_rule: NameRule, report: &mut Report) {
    if metadata.get("name").is_none() && name_rule != NameRule::Nameless {
        report.add(
            &METADATA.field("name"),
            Reason::Required,
            "name or generateName is required",
        );
    }
    check_common(metadata, name_rule, &METADATA, report);
}

pub(super) fn check_update(metadata: &Value, old: &Value, report: &mut Report) {
    for name in ["name", "namespace", "uid"] {
        // The server takes a missing namespace from the request, and a missing UID from what it has stored.
        let is_left_out = name != "name" && (metadata[name].is_null() || old[name].is_null());
        if metadata[name] != old[name] && !is_left_out {
            report.reject(
                &METADATA.field(name),
                Reason::Invalid,
                &metadata[name],
                "field is immutable",
            );
        }
    }
    let earlier: HashSet<_> = items(&old["finalizers"]).iter().collect();
    let is_added = |finalizer| !earlier.contains(finalizer);
    if !old["deletionTimestamp"].is_null() && items(&metadata["finalizers"]).iter().any(is_added) {
        let detail = "no finalizer may be added while the object is being deleted";
        report.add(&METADATA.field("finalizers"), Reason::Forbidden, detail);
    }
    check_common(metadata, NameRule::PathSegment, &METADATA, report);
}

pub(super) fn check_embedded(root: &Node, object: &Value, report: &mut Report) {
    root.walk(object, &Path::Root, &mut |node, resource, path| {
        if !node.is_resource || !resource.is_object() || matches!(path, Path::Root) {
            return;
        }
        for (name, syntax) in [("apiVersion", names::API_VERSION), ("kind", names::KIND)] {
            match resource.get(name) {
                None => report.add(
                    &path.field(name),
                    Reason::Required,
                    "an embedded resource must have it",
                ),
                Some(Value::String(text)) => check_text(text, syntax, &path.field(name), report),
                Some(other) => report.reject(
                    &path.field(name),
                    Reason::Invalid,
                    other,
                    "must be a string",
                ),
            }
        }
        let (metadata, path) = (&resource["metadata"], path.field("metadata"));
        if metadata["generation"]
            .as_i64()
            .is_some_and(i64::is_negative)
        {
            report.reject(
                &path.field("generation"),
                Reason::Invalid,
                &metadata["generation"],
                "must be at least 0",
            );
        }
        check_common(metadata, NameRule::PathSegment, &path, report);
    });
}

/// Values of the wrong type are passed over: decoding has reported them.
fn check_common(metadata: &Value, name_rule: NameRule, path: &Path, report: &mut Report) {
    let [name, prefix] = name_rule.syntaxes();
    for (field, syntax) in [
        ("name", name),
        ("generateName", prefix),
        ("namespace", names::LABEL),
    ] {
        if let Some(text) = metadata[field].as_str() {
            check_text(text, syntax, &path.field(field), report);
        }
    }
    for (key, value) in entries(&metadata["labels"]) {
        check_text(key, names::QUALIFIED_NAME, &path.field("labels"), report);
        check_text(value, names::LABEL_VALUE, &path.field("labels"), report);
    }
    check_annotations(&metadata["annotations"], &path.field("annotations"), report);
    check_finalizers(
        items(&metadata["finalizers"]),
        &path.field("finalizers"),
        report,
    );
    check_owners(
        items(&metadata["ownerReferences"]),
        &path.field("ownerReferences"),
        report,
    );
}

fn check_annotations(annotations: &Value, path: &Path, report: &mut Report) {
    entries(annotations).for_each(|(key, _)| check_text(key, names::ANNOTATION_KEY, path, report));
    if entries(annotations)
        .map(|(key, value)| key.len() + value.len())
        .sum::<usize>()
        > MAX_ANNOTATION_BYTES
    {
        report.add(
            path,
            Reason::TooLong,
            format_args!("must be at most {MAX_ANNOTATION_BYTES} bytes in all"),
        );
    }
}

fn check_finalizers(finalizers: &[Value], path: &Path, report: &mut Report) {
    finalizers
        .iter()
        .filter_map(Value::as_str)
        .for_each(|name| check_text(name, names::QUALIFIED_NAME, path, report));
    if ["orphan", "foregroundDeletion"]
        .iter()
        .all(|name| finalizers.iter().any(|finalizer| finalizer == name))
    {
        report.add(
            path,
            Reason::Invalid,
            "may not hold both orphan and foregroundDeletion",
        );
    }
}

fn check_owners(owners: &[Value], path: &Path, report: &mut Report) {
    for owner in owners {
        let text = |field: &str| owner[field].as_str().unwrap_or_default();
        for field in ["apiVersion", "kind", "name", "uid"]
            .into_iter()
            .filter(|field| text(field).is_empty())
        {
            report.add(&path.field(field), Reason::Invalid, "must not be empty");
        }
        if text("apiVersion").ends_with('/') || text("apiVersion").matches('/').count() > 1 {
            report.reject(
                &path.field("apiVersion"),
                Reason::Invalid,
                &owner["apiVersion"],
                names::API_VERSION.requirement,
            );
        }
        if (text("apiVersion"), text("kind")) == ("v1", "Event") {
            report.add(path, Reason::Invalid, "an Event cannot be an owner");
        }
    }
    let controllers = owners.iter().filter(|owner| owner["controller"] == true);
    if controllers.count() > 1 {
        report.add(
            path,
            Reason::Invalid,
            "only one owner may be the controller",
        );
    }
}

fn check_text(text: &str, syntax: NameSyntax, path: &Path, report: &mut Report) {
    if !(syntax.accepts)(text) {
        report.reject(path, Reason::Invalid, &text.into(), syntax.requirement);
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn entries(map: &Value) -> impl Iterator<Item = (&str, &str)> {
    map.as_object()
        .into_iter()
        .flatten()
        .map(|(key, value)| (key.as_str(), value.as_str().unwrap_or_default()))
}
