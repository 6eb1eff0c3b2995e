//! Small definitions to build inputs from.

pub use crdsmith_tests::crds::{document, object, reference, widget as crd};
use serde_json::{Map, Value, json};

/// The line of `size`'s type is 19.
pub const WIDGET: &str = "\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              size: {type: integer}
              label:
                type: string
                description: |
                  Größe, 東京 and 😀,
                  on two lines.
";

/// The same definition as [`WIDGET`].
pub fn widget() -> Value {
    crd(object(json!({
        "size": {"type": "integer"},
        "label": {"type": "string", "description": "Größe, 東京 and 😀,\non two lines.\n"},
    })))
}

/// A Widget whose spec has the schema in this line of YAML.
pub fn crd_text(spec: &str) -> String {
    crd(json!("SPEC")).to_string().replace("\"SPEC\"", spec)
}

/// A map with the keys `n0`, `n1` and so on.
pub fn numbered(count: usize, schema: impl Fn(usize) -> Value) -> Value {
    let entries = (0..count).map(|number| (format!("n{number}"), schema(number)));
    entries.collect::<Map<_, _>>().into()
}

pub const IDENTITY: &str = "x-kubernetes-group-version-kind";

/// The key of the Widget in a [`served`] document.
pub const WIDGET_KEY: &str = "api.v1.Widget";

/// An OpenAPI document that serves a Widget with this spec, beside these named schemas.
pub fn served(spec: Value, mut schemas: Value) -> Value {
    let identity = json!({"group": "example.com", "version": "v1", "kind": "Widget"});
    schemas[WIDGET_KEY] = object(json!({"spec": spec}));
    schemas[WIDGET_KEY][IDENTITY] = json!([identity]);
    let mut document = document(schemas);
    document["paths"] = json!({"/apis/example.com/v1/widgets": {"get": {IDENTITY: identity}}});
    document
}

/// A Widget of one version, whose spec has one field of the version's name.
pub fn version(name: &str) -> Value {
    let mut crd = crd(object(json!({name: {"type": "string"}})));
    crd["spec"]["versions"][0]["name"] = json!(name);
    crd
}
