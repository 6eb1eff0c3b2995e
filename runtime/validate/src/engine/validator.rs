//! Takes an object through the API server's steps for a create or an update.

use std::fmt;

use serde_json::{Map, Value};

use super::compile::Compiler;
use super::errors::{Errors, Reason};
use super::metadata::NameRule;
use super::path::Path;
use super::prune::Pruner;
use super::release::KubernetesVersion;
use super::report::Report;
use super::scale::Scale;
use super::schema::Node;
use super::{defaults, keywords, lists, metadata, rules};

/// One version of a CRD, compiled for checking many objects. Threads can share it.
pub struct Validator {
    api_version: String,
    kind: String,
    name_rule: NameRule,
    is_namespaced: bool,
    has_status_subresource: bool,
    scale: Scale,
    root: Node,
    is_strict: bool,
}

impl Validator {
    /// Compiles `version` of an `apiextensions.k8s.io/v1` CRD.
    ///
    /// # Errors
    ///
    /// [`Reason::BadSchema`], with paths into the CRD, if it lacks that version or a keyword has the wrong type.
    pub fn new(crd: &Value, version: &str) -> Result<Self, Errors> {
        Self::for_kubernetes(crd, version, KubernetesVersion::default())
    }

    /// As [`new`](Self::new), with the rules of another release than 1.34.
    pub fn for_kubernetes(
        crd: &Value,
        version: &str,
        release: KubernetesVersion,
    ) -> Result<Self, Errors> {
        let (spec, spec_path) = (&crd["spec"], Path::Root.field("spec"));
        let versions_path = spec_path.field("versions");
        let (Some(group), Some(kind)) = (spec["group"].as_str(), spec["names"]["kind"].as_str())
        else {
            return Err(Errors::single(
                &spec_path,
                Reason::BadSchema,
                "it needs `group` and `names.kind`",
            ));
        };
        let mut entries = spec["versions"]
            .as_array()
            .into_iter()
            .flatten()
            .enumerate();
        let Some((index, entry)) = entries.find(|(_, entry)| entry["name"] == version) else {
            return Err(Errors::single(
                &versions_path,
                Reason::BadSchema,
                format_args!("it has no version {version}"),
            ));
        };

        let mut compiler = Compiler::new(release);
        let mut root = match &entry["schema"]["openAPIV3Schema"] {
            Value::Null => Node {
                preserves_unknown: true,
                ..Node::default()
            },
            schema => compiler.node(
                schema,
                &versions_path
                    .index(index)
                    .field("schema")
                    .field("openAPIV3Schema"),
            ),
        };
        root.is_resource = true;
        if spec["preserveUnknownFields"] == true {
            root.preserve_all();
        }
        compiler.report.finish(Self {
            api_version: if group.is_empty() {
                version.to_owned()
            } else {
                format!("{group}/{version}")
            },
            kind: kind.to_owned(),
            name_rule: NameRule::of(group, kind),
            is_namespaced: spec["scope"] != "Cluster",
            has_status_subresource: entry["subresources"]["status"].is_object(),
            scale: Scale::new(&entry["subresources"]["scale"]),
            root,
            is_strict: false,
        })
    }

    /// Reports unknown fields, as `kubectl apply` does, instead of pruning them in silence.
    #[must_use]
    pub fn strict(self) -> Self {
        Self {
            is_strict: true,
            ..self
        }
    }

    /// Checks `object` as a create, and returns it pruned and defaulted.
    ///
    /// Where status is a subresource, the server ignores the status of a create, and so does this.
    pub fn validate(&self, object: Value) -> Result<Value, Errors> {
        let (mut object, mut report) = self.decode(object)?;
        if self.has_status_subresource {
            copy_status(&Value::Null, &mut object);
        }
        let generated_name = metadata::generated_name(&object["metadata"]);
        if let Some(name) = &generated_name {
            object["metadata"]["name"] = name.as_str().into();
        }
        metadata::check_create(&object["metadata"], self.name_rule, &mut report);
        keywords::check(&self.root, &object, None, &Path::Root, &mut report);
        metadata::check_embedded(&self.root, &object, &mut report);
        self.check_extensions(&object, None, &mut report);
        if generated_name.is_some() {
            remove_metadata(&mut object, "name");
        }
        self.apply_default_status(self.verdict(report, object)?)
    }

    /// Checks `object` as a replacement for `old`, and returns it pruned and defaulted.
    ///
    /// Transition rules apply, and a value that was invalid in `old` may stay as it is.
    /// Where status is a subresource, that of `old` is kept.
    pub fn validate_update(&self, object: Value, old: Value) -> Result<Value, Errors> {
        let (mut object, mut report) = self.decode(object)?;
        let old = self.decode_old(old)?;
        if self.has_status_subresource {
            copy_status(&old, &mut object);
        }
        metadata::check_update(&object["metadata"], &old["metadata"], &mut report);
        keywords::check(&self.root, &object, Some(&old), &Path::Root, &mut report);
        metadata::check_embedded(&self.root, &object, &mut report);
        self.check_extensions(&object, Some(&old), &mut report);
        self.verdict(report, object)
    }

    /// Checks the status of `object` as a write to the status subresource of `old`, and returns `old` with it.
    pub fn validate_status_update(&self, object: Value, old: Value) -> Result<Value, Errors> {
        let (source, mut report) = self.decode(object)?;
        let old = self.decode_old(old)?;
        let mut object = old.clone();
        copy_status(&source, &mut object);
        if let Some((node, status)) = self.root.member("status").zip(object.get("status")) {
            keywords::check(
                node,
                status,
                old.get("status"),
                &Path::Root.field("status"),
                &mut report,
            );
        }
        self.check_extensions(&object, Some(&old), &mut report);
        self.verdict(report, object)
    }

    /// Fills in the schema's defaults and drops the nulls that it does not allow. Unknown fields stay.
    ///
    /// It stops once the defaults have added 3 MiB, which [`validate`](Self::validate) reports as an error.
    pub fn apply_defaults(&self, object: &mut Value) {
        _ = self.try_defaults(object);
    }

    pub(super) fn try_defaults(&self, object: &mut Value) -> Result<(), Errors> {
        defaults::apply(&self.root, object)
    }

    /// Prunes and defaults an object. It fails only if the object is not of this kind, or if its defaults are
    /// too large.
    fn decode(&self, mut object: Value) -> Result<(Value, Report), Errors> {
        let Value::Object(fields) = &mut object else {
            return Err(Errors::single(
                &Path::Root,
                Reason::TypeInvalid,
                "a resource must be an object",
            ));
        };
        fields
            .entry("metadata")
            .or_insert_with(|| Map::new().into());
        let mut report = Report::default();
        for (name, expected) in [("apiVersion", &self.api_version), ("kind", &self.kind)] {
            if object[name] != **expected {
                report.reject(
                    &Path::Root.field(name),
                    Reason::Invalid,
                    &object[name],
                    format_args!("must be {expected}"),
                );
            }
        }
        report.finish(())?;

        let (mut report, mut unknown) = (Report::default(), Report::default());
        Pruner {
            unknown: &mut unknown,
            report: &mut report,
        }
        .prune(&self.root, &mut object, &Path::Root);
        if self.is_strict {
            report.absorb(unknown);
        }
        if !self.is_namespaced {
            remove_metadata(&mut object, "namespace");
        }
        metadata::drop_repeated_owners(&mut object);
        self.try_defaults(&mut object)?;
        Ok((object, report))
    }

    /// Errors end up in logs, so those of a Secret show none of its values.
    fn verdict(&self, report: Report, object: Value) -> Result<Value, Errors> {
        match report.finish(object) {
            Err(errors) if self.kind == "Secret" && self.api_version == "v1" => {
                Err(errors.without_keys_inside_values().without_values())
            }
            Err(errors) if self.kind == "Secret" => Err(errors.without_values()),
            verdict => verdict,
        }
    }

    /// Errors in the old object are not reported, because it is already stored.
    fn decode_old(&self, old: Value) -> Result<Value, Errors> {
        self.decode(old).map(|(old, _)| old)
    }

    /// The server applies defaults again on reading, which gives a new object its default status.
    fn apply_default_status(&self, mut object: Value) -> Result<Value, Errors> {
        let status = self.root.properties.get("status");
        if self.has_status_subresource && status.is_some_and(|status| status.default.is_some()) {
            self.try_defaults(&mut object)?;
        }
        Ok(object)
    }

    /// The checks that Kubernetes adds to OpenAPI's for every kind of write.
    fn check_extensions(&self, object: &Value, old: Option<&Value>, report: &mut Report) {
        self.scale.check(object, report);
        // If the old object has a duplicate anywhere, the server allows all duplicates in the new one.
        if old.is_none_or(|old| lists::check(&self.root, old).is_empty()) {
            report.absorb(lists::check(&self.root, object));
        }
        rules::check(&self.root, object, old, report);
    }
}

impl fmt::Debug for Validator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Validator")
            .field("api_version", &self.api_version)
            .field("kind", &self.kind)
            .finish_non_exhaustive()
    }
}

fn copy_status(source: &Value, target: &mut Value) {
    if let Value::Object(fields) = target {
        match source.get("status") {
            Some(status) => fields.insert("status".to_owned(), status.clone()),
            None => fields.remove("status"),
        };
    }
}

fn remove_metadata(object: &mut Value, field: &str) {
    if let Some(Value::Object(metadata)) = object.get_mut("metadata") {
        metadata.remove(field);
    }
}
