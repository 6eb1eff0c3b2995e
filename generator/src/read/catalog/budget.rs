//! Estimates the code that a schema would give, and refuses one that would exhaust memory.
//!
//! Counting values is not enough: a long name recurs in every type below it, `v1beta1` repeats one
//! schema for each version, and each `$ref` is written out where a schema is embedded.

use crate::diagnostic::{Diagnostic, Span};
use crate::read::json::Json;
use crate::read::limits;
use crate::read::schema;

// Bytes of code with all helpers, rounded up from what real and extreme schemas give.
const MODULE: u64 = 16_000;
const TYPE: u64 = 3_000;
const FIELD: u64 = 900;
const VARIANT: u64 = 300;
const VALUE: u64 = 32;
const LINE: u64 = 100;
const USES_OF_A_TYPE_NAME: u64 = 60;
const USES_OF_A_FIELD_NAME: u64 = 40;
const USES_OF_TEXT: u64 = 4;
const ESCAPE: u64 = 24;
/// A node of an embedded schema, which is held in memory too.
const EMBEDDED_NODE: u64 = 400;
/// Names are cut at about this length.
const LONGEST_NAME: u64 = 240;

/// What one file may give.
pub(super) struct Budget {
    limit: u64,
    spent: u64,
}

impl Budget {
    pub fn for_file(bytes: usize) -> Self {
        let limit = limits::CODE_OF_A_DEFINITION + limits::CODE_FOR_A_BYTE * bytes as u64;
        Self { limit, spent: 0 }
    }

    pub fn is_spent(&self) -> bool {
        self.spent > self.limit
    }

    /// Takes a `v1` definition, in whatever state.
    pub fn spend_on_crd(&mut self, crd: &Json) -> Result<(), Diagnostic> {
        let spec = crd.get("spec").unwrap_or(crd);
        let kind = spec.get("names").and_then(|names| names.text("kind"));
        let kind = kind.unwrap_or("the CRD");
        self.spend(kind, crd, None, |estimate| {
            estimate.value(&crd.without(&["spec"]))?;
            estimate.value(&spec.without(&["versions"]))?;
            spec.list("versions").iter().try_for_each(|version| {
                estimate.value(&version.without(&["schema"]))?;
                let root = version
                    .get("schema")
                    .and_then(|one| one.get("openAPIV3Schema"));
                estimate.add(MODULE)?;
                root.map_or(Ok(()), |root| estimate.root(root, kind))
            })
        })
    }

    pub fn spend_on_named_schema(
        &mut self,
        key: &str,
        json: &Json,
        schemas: &Json,
    ) -> Result<(), Diagnostic> {
        self.spend(key, json, Some(schemas), |estimate| {
            estimate.add(MODULE + text(key))?;
            estimate.root(json, key)
        })
    }

    fn spend<'a>(
        &mut self,
        subject: &str,
        json: &Json,
        schemas: Option<&'a Json>,
        walk: impl FnOnce(&mut Estimate<'a>) -> Outcome,
    ) -> Result<(), Diagnostic> {
        let left = self.limit.saturating_sub(self.spent);
        let allowed = left.min(limits::CODE_OF_A_DEFINITION);
        let mut estimate = Estimate {
            total: 0,
            allowed,
            schemas,
            open: Vec::new(),
        };
        let outcome = walk(&mut estimate);
        self.spent += estimate.total;
        let error = match outcome {
            Ok(()) => return Ok(()),
            Err(Excess::Type { span }) => Diagnostic::error(format!(
                "one type's code would be past the limit of {} MiB",
                limits::CODE_OF_A_TYPE >> 20
            ))
            .marking(span)
            .with_hint("give it fewer properties or enum values, or shorter descriptions"),
            Err(Excess::Total) => {
                let (whose, limit) = if self.is_spent() {
                    ("file", self.limit)
                } else {
                    ("schema", limits::CODE_OF_A_DEFINITION)
                };
                Diagnostic::error(format!(
                    "the {whose}'s code would be past the limit of {} MiB",
                    limit >> 20
                ))
                .marking(json.span)
                .with_hint("look for aliases or `$ref`s that multiply, or split the file")
            }
        };
        Err(error.with_path(format_args!("{subject:.200}")))
    }
}

enum Excess {
    Type { span: Span },
    Total,
}

type Outcome = Result<(), Excess>;

/// Where a node stands.
#[derive(Clone, Copy)]
struct Place {
    /// The names above it, joined.
    path_bytes: u64,
    /// As the inliner counts it.
    depth: usize,
    /// Below a `$ref` to a struct, a schema is embedded again, but its types are not made again.
    makes_types: bool,
}

struct Estimate<'a> {
    total: u64,
    allowed: u64,
    schemas: Option<&'a Json>,
    /// The `$ref`s that are being followed.
    open: Vec<&'a Json>,
}

impl Estimate<'_> {
    fn add(&mut self, bytes: u64) -> Outcome {
        self.total += bytes;
        if self.total > self.allowed {
            return Err(Excess::Total);
        }
        Ok(())
    }

    fn value(&mut self, json: &Json) -> Outcome {
        self.add(VALUE + json.as_str().map_or(0, text))?;
        json.items().iter().try_for_each(|item| self.value(item))?;
        json.entries().iter().try_for_each(|(key, value)| {
            self.add(text(key))?;
            self.value(value)
        })
    }

    fn root(&mut self, json: &Json, name: &str) -> Outcome {
        let place = Place {
            path_bytes: name.len() as u64,
            depth: 0,
            makes_types: true,
        };
        self.node(json, place).map(drop)
    }

    /// Returns the part that stands in the parent's struct, as a field's docs.
    fn node(&mut self, json: &Json, place: Place) -> Result<u64, Excess> {
        let before = self.total;
        self.add(EMBEDDED_NODE)?;
        let is_child = |key: &str| matches!(key, "properties" | "items" | "additionalProperties");
        for (key, value) in json.entries() {
            if !(is_child(key) && value.is_map()) {
                self.add(text(key))?;
                self.value(value)?;
            }
        }
        let mut docs = self.total - before;
        let below = Place {
            depth: place.depth + 1,
            ..place
        };
        for key in ["items", "additionalProperties"] {
            if let Some(element) = json.get(key).filter(|element| element.is_map()) {
                docs += self.node(element, below)?;
            }
        }
        docs += self.reference(json, below)?;

        let properties = json.get("properties").map_or(&[][..], Json::entries);
        let members = json.list("enum");
        let (mut own, mut field_docs) = (0, 0);
        for (name, schema) in properties {
            self.add(text(name))?;
            own += FIELD + USES_OF_A_FIELD_NAME * spelt(name);
            let path_bytes = place.path_bytes + spelt(name);
            field_docs += self.node(
                schema,
                Place {
                    path_bytes,
                    ..below
                },
            )?;
        }
        own += members
            .iter()
            .filter_map(Json::as_str)
            .map(|member| VARIANT + USES_OF_TEXT * spelt(member))
            .sum::<u64>();
        if place.makes_types {
            if own > 0 || json.get("x-kubernetes-embedded-resource").is_some() {
                let name = place.path_bytes.min(LONGEST_NAME);
                own += TYPE + USES_OF_A_TYPE_NAME * name + USES_OF_TEXT * place.path_bytes;
            }
            if own + field_docs + docs > limits::CODE_OF_A_TYPE {
                return Err(Excess::Type { span: json.span });
            }
            self.add(own)?;
        }
        Ok(docs)
    }

    /// A field may take its docs from the schema that it refers to.
    fn reference(&mut self, json: &Json, place: Place) -> Result<u64, Excess> {
        let target = self
            .schemas
            .and_then(|schemas| schemas.get(schema::reference(json)?));
        let is_open = |target: &Json| self.open.iter().any(|open| std::ptr::eq(*open, target));
        let Some(target) =
            target.filter(|one| place.depth <= limits::SCHEMA_DEPTH + 1 && !is_open(one))
        else {
            return Ok(0);
        };
        let is_struct = target
            .get("properties")
            .is_some_and(|all| !all.entries().is_empty());
        let makes_types = place.makes_types && !is_struct && target.get("enum").is_none();
        self.open.push(target);
        let docs = self.node(
            target,
            Place {
                makes_types,
                ..place
            },
        );
        self.open.pop();
        docs
    }
}

/// Text in docs and in the embedded schema.
fn text(text: &str) -> u64 {
    let unusual = text
        .bytes()
        .filter(|byte| !matches!(byte, b' '..=b'~'))
        .count();
    let lines = match unusual {
        0 => 0,
        _ => text
            .bytes()
            .filter(|byte| matches!(byte, b'\n' | b'\r'))
            .count(),
    };
    USES_OF_TEXT * text.len() as u64 + ESCAPE * unusual as u64 + LINE * lines as u64
}

/// A name as an identifier, where a symbol can become a word.
fn spelt(name: &str) -> u64 {
    let symbols = name.bytes().filter(|byte| !byte.is_ascii_alphanumeric());
    (name.len() + 4 * symbols.count()) as u64
}
