//! Sends custom resources as plain JSON, so that no type stands between a test and the server.

use http::{Method, Request};
use kube::{Client, Result};
use serde_json::Value;

use crate::corpus::CrdVersion;

/// Where one version of a CRD is served, in the namespace `default` if it is namespaced.
#[derive(Clone)]
pub struct Endpoint {
    client: Client,
    collection: String,
    has_status: bool,
    options: Vec<&'static str>,
}

impl Endpoint {
    pub(super) fn new(client: Client, version: CrdVersion) -> Self {
        let namespace = if version.is_namespaced() {
            "/namespaces/default"
        } else {
            ""
        };
        let collection = format!(
            "/apis/{}{namespace}/{}",
            version.api_version(),
            version.plural()
        );
        Self {
            client,
            collection,
            has_status: version.has_status_subresource(),
            options: Vec::new(),
        }
    }

    /// Makes the server answer writes without storing them.
    pub fn dry_run(self) -> Self {
        self.with_option("dryRun=All")
    }

    /// Makes the server refuse unknown fields instead of pruning them.
    pub fn strict(self) -> Self {
        self.with_option("fieldValidation=Strict")
    }

    /// Lists the objects.
    pub async fn list(&self) -> Result<Value> {
        send(&self.client, Method::GET, &self.collection, None).await
    }

    /// Reads an object.
    pub async fn get(&self, name: &str) -> Result<Value> {
        send(
            &self.client,
            Method::GET,
            &format!("{}/{name}", self.collection),
            None,
        )
        .await
    }

    /// Creates an object.
    pub async fn create(&self, object: &Value) -> Result<Value> {
        self.write(Method::POST, "", object).await
    }

    /// Replaces an object, which must hold its `resourceVersion`.
    pub async fn replace(&self, object: &Value) -> Result<Value> {
        self.write(Method::PUT, &format!("/{}", name_of(object)), object)
            .await
    }

    /// Replaces an object's status.
    pub async fn replace_status(&self, object: &Value) -> Result<Value> {
        self.write(Method::PUT, &format!("/{}/status", name_of(object)), object)
            .await
    }

    /// Patches an object as `manager`. `format` is `apply`, `merge` or `json`.
    pub async fn patch(
        &self,
        name: &str,
        format: &str,
        manager: &str,
        patch: &Value,
    ) -> Result<Value> {
        let syntax = if format == "apply" { "yaml" } else { "json" };
        let query = self.options.join("&");
        let request = Request::patch(format!(
            "{}/{name}?fieldManager={manager}&{query}",
            self.collection
        ))
        .header(
            "content-type",
            format!("application/{format}-patch+{syntax}"),
        )
        .body(patch.to_string().into_bytes());
        self.client
            .request(request.map_err(kube::Error::HttpError)?)
            .await
    }

    /// Creates an object and then writes its status, which creating drops if it is a subresource.
    pub async fn create_with_status(&self, object: &Value) -> Result<Value> {
        let mut stored = self.create(object).await?;
        match object.get("status") {
            Some(status) if self.has_status => {
                stored["status"] = status.clone();
                self.replace_status(&stored).await
            }
            _ => Ok(stored),
        }
    }

    fn with_option(mut self, option: &'static str) -> Self {
        self.options.push(option);
        self
    }

    async fn write(&self, method: Method, suffix: &str, object: &Value) -> Result<Value> {
        let path = format!("{}{suffix}?{}", self.collection, self.options.join("&"));
        send(&self.client, method, &path, Some(object)).await
    }
}

pub(super) fn name_of(object: &Value) -> &str {
    object["metadata"]["name"]
        .as_str()
        .expect("the object has a name")
}

pub(super) async fn send(
    client: &Client,
    method: Method,
    path: &str,
    body: Option<&Value>,
) -> Result<Value> {
    let body = body
        .map(|body| body.to_string().into_bytes())
        .unwrap_or_default();
    let request = Request::builder()
        .method(method)
        .uri(path)
        .header("content-type", "application/json")
        .body(body);
    client
        .request(request.map_err(kube::Error::HttpError)?)
        .await
}
