//! Puts one request to both the server and the validator.

use crdsmith_runtime::validate::{Errors, Validator};
use crdsmith_tests::cluster::{Cluster, Endpoint};
use crdsmith_tests::corpus::CrdVersion;
use crdsmith_tests::documents::same_json;
use serde_json::Value;

#[derive(Clone, Copy, Debug)]
pub enum Write<'a> {
    Create,
    Update(&'a Value),
    StatusUpdate(&'a Value),
}

pub struct Validators {
    server: Endpoint,
    validator: Validator,
    /// A reply passes through the stored version's schema, which may prune and default it further.
    reply_is_comparable: bool,
}

pub struct Verdicts {
    pub server: Result<Value, Refusal>,
    pub ours: Result<Value, Errors>,
    reply_is_comparable: bool,
}

#[derive(Debug)]
pub struct Refusal {
    pub message: String,
    fields: Vec<String>,
}

impl Validators {
    pub fn new(cluster: &Cluster, version: CrdVersion, is_strict: bool) -> Self {
        let (server, validator) = (
            cluster.endpoint(version).dry_run(),
            Validator::new(version.crd, version.name()).unwrap(),
        );
        let (server, validator) = if is_strict {
            (server.strict(), validator.strict())
        } else {
            (server, validator)
        };
        let stored = CrdVersion::served(version.crd).find(|version| version.is_storage());
        Self {
            server,
            validator,
            reply_is_comparable: stored.is_some_and(|stored| stored.schema() == version.schema()),
        }
    }

    pub async fn judge(&self, write: Write<'_>, document: &Value) -> Verdicts {
        let (
            Self {
                server, validator, ..
            },
            copy,
        ) = (self, document.clone());
        let (server, ours) = match write {
            Write::Create => (server.create(document).await, validator.validate(copy)),
            Write::Update(old) => (
                server.replace(document).await,
                validator.validate_update(copy, old.clone()),
            ),
            Write::StatusUpdate(old) => (
                server.replace_status(document).await,
                validator.validate_status_update(copy, old.clone()),
            ),
        };
        let server = server.map_err(|error| match error {
            kube::Error::Api(status) if matches!(status.code, 400 | 422 | 500) => Refusal {
                fields: status
                    .details
                    .iter()
                    .flat_map(|details| &details.causes)
                    .filter(|cause| !is_about_junction(&cause.message))
                    .map(|cause| cause.field.clone())
                    .collect(),
                message: status.message,
            },
            error => panic!("the server gave no verdict on {document}: {error}"),
        });
        Verdicts {
            server,
            ours,
            reply_is_comparable: self.reply_is_comparable,
        }
    }
}

impl Verdicts {
    pub fn agree(&self) -> bool {
        self.server.is_ok() == self.ours.is_ok()
    }

    /// `None` unless both accept.
    pub fn objects_agree(&self) -> Option<bool> {
        let (server, ours) = (self.server.as_ref().ok()?, self.ours.as_ref().ok()?);
        self.reply_is_comparable
            .then(|| same_json(&without_bookkeeping(server), &without_bookkeeping(ours)))
    }

    /// Whether we name every field that the server does. `None` unless both refuse, and it names some.
    pub fn fields_agree(&self) -> Option<bool> {
        let (server, ours) = (self.server.as_ref().err()?, self.ours.as_ref().err()?);
        let named: Vec<_> = server
            .fields
            .iter()
            .filter(|field| !matches!(field.as_str(), "" | "<nil>"))
            .collect();
        (!named.is_empty()).then(|| {
            named
                .iter()
                .all(|field| ours.iter().any(|error| error.field == **field))
        })
    }

    pub fn describe(&self) -> String {
        let server = self.server.as_ref().map_or_else(
            |refusal| refusal.message.clone(),
            |object| without_bookkeeping(object).to_string(),
        );
        let ours = self.ours.as_ref().map_or_else(Errors::to_string, |object| {
            without_bookkeeping(object).to_string()
        });
        format!("  server: {server}\n  ours: {ours}")
    }
}

/// The server files these under the root and names the place in the text, where we give the place as the field.
fn is_about_junction(message: &str) -> bool {
    message.contains("\" must validate ") || message.contains("\" must not validate ")
}

fn without_bookkeeping(object: &Value) -> Value {
    let mut object = object.clone();
    let metadata = object["metadata"].as_object_mut().unwrap();
    if metadata.contains_key("generateName") {
        metadata.remove("name");
    }
    for field in [
        "creationTimestamp",
        "generation",
        "managedFields",
        "namespace",
        "resourceVersion",
        "uid",
    ] {
        metadata.remove(field);
    }
    object
}

/// The CRD with its structure but no constraints, under which objects can be stored that the real one would refuse.
pub fn loosened(crd: &Value) -> Value {
    let mut crd = crd.clone();
    for version in crd["spec"]["versions"].as_array_mut().unwrap() {
        loosen(&mut version["schema"]["openAPIV3Schema"]);
    }
    crd
}

fn loosen(schema: &mut Value) {
    let Some(keywords) = schema.as_object_mut() else {
        return;
    };
    keywords.retain(|keyword, value| match keyword.as_str() {
        "properties" => {
            value
                .as_object_mut()
                .into_iter()
                .flatten()
                .for_each(|(_, property)| loosen(property));
            true
        }
        "items" | "additionalProperties" => {
            loosen(value);
            true
        }
        "type" | "nullable" | "default" => true,
        other => [
            "int-or-string",
            "preserve-unknown-fields",
            "embedded-resource",
        ]
        .iter()
        .any(|kept| other.ends_with(kept)),
    });
}
