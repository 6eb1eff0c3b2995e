//! CRDs from kube's derive, around a schema that is chosen as the test runs.

use std::borrow::Cow;
use std::cell::RefCell;

use cert_manager_crds::runtime::{Relaxed, codegen};
use crdsmith_tests::cluster::Cluster;
use crdsmith_tests::corpus::CrdVersion;
use kube::{CustomResource, CustomResourceExt};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::written;

/// What a generated `JsonSchema` impl passes to the runtime. It stands in for a type, which takes long to compile.
#[derive(Clone, Default)]
pub struct Guest {
    pub document: String,
    pub pointer: String,
    pub is_resource: bool,
}

impl Guest {
    pub fn of(schema: &Value) -> Self {
        Self {
            document: schema.to_string(),
            ..Self::default()
        }
    }
}

thread_local! {
    static GUEST: RefCell<Guest> = RefCell::default();
}

impl JsonSchema for Guest {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Guest".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        GUEST.with_borrow(|guest| {
            let position = if guest.is_resource {
                codegen::SchemaAt::Resource
            } else {
                codegen::SchemaAt::Root
            };
            codegen::json_schema(&guest.document, &guest.pointer, position)
        })
    }
}

macro_rules! host {
    ($spec:ident, $kind:literal, $field:literal) => {
        #[derive(Clone, Debug, CustomResource, Serialize, Deserialize, JsonSchema)]
        #[kube(group = "example.com", version = "v1", kind = $kind, namespaced)]
        pub struct $spec {
            #[schemars(with = $field)]
            inner: Value,
        }
    };
}

host!(PlainSpec, "Plain", "Guest");
host!(OptionalSpec, "Optional", "Option<Guest>");
host!(ListSpec, "List", "Vec<Guest>");
host!(RelaxedListSpec, "RelaxedList", "Vec<Relaxed<Guest>>");

/// How the host's field holds the guest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holding {
    Plain,
    Optional,
    List,
    RelaxedList,
}

/// A CRD whose `spec.inner` holds a guest.
pub struct Host {
    crd: Value,
    holding: Holding,
}

impl Host {
    /// `number` tells its group from those of other hosts.
    pub fn new(guest: &Guest, holding: Holding, number: usize) -> Self {
        GUEST.set(guest.clone());
        let mut crd = written(&match holding {
            Holding::Plain => Plain::crd(),
            Holding::Optional => Optional::crd(),
            Holding::List => List::crd(),
            Holding::RelaxedList => RelaxedList::crd(),
        });
        let group = format!("host{number}.example.com");
        let plural = crd["spec"]["names"]["plural"].as_str().unwrap();
        crd["metadata"]["name"] = format!("{plural}.{group}").into();
        crd["spec"]["group"] = group.into();
        Self { crd, holding }
    }

    pub async fn install(&self, cluster: &Cluster) -> kube::Result<()> {
        cluster.try_install(self.crd.clone()).await
    }

    /// What the server would store for a value of the guest.
    pub async fn store(&self, cluster: &Cluster, value: &Value) -> kube::Result<Value> {
        let version = CrdVersion::served(&self.crd).next().unwrap();
        let (inner, pointer) = match self.holding {
            Holding::Plain | Holding::Optional => (json!(value), "/spec/inner"),
            Holding::List | Holding::RelaxedList => (json!([value]), "/spec/inner/0"),
        };
        let object = json!({
            "apiVersion": version.api_version(),
            "kind": version.kind(),
            "metadata": {"name": "a"},
            "spec": {"inner": inner},
        });
        let endpoint = cluster.endpoint(version).dry_run().strict();
        let stored = endpoint.create(&object).await?;
        Ok(stored.pointer(pointer).cloned().unwrap_or_default())
    }
}
