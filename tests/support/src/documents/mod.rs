//! Seeded documents for any CRD, rich in edge values, and single changes to them.
//!
//! They aim to satisfy the schema but know nothing of CEL rules, so the server refuses some.

mod mutations;
mod patterns;
mod scalars;
mod shape;
mod values;

use fastrand::Rng;
use serde_json::Value;

use crate::corpus::CrdVersion;
pub use mutations::{Mutation, Probe};
use shape::Shape;
use values::Builder;

const RESOURCE_FIELDS: [&str; 3] = ["apiVersion", "kind", "metadata"];

/// A document for `version`. The same seed gives the same document, and each seed its own name.
pub fn generate(version: CrdVersion, seed: u64) -> Value {
    let mut rng = Rng::with_seed(seed);
    let root = Shape::new(version.schema()).choose_branches(&mut rng);
    let mut document = Builder::new(&mut rng, 8).object(&root);
    // Each of these has a budget of its own, so that neither starves the other.
    for (name, percent) in [("spec", 95), ("status", 60)] {
        if let Some(shape) = root.member(name).filter(|_| rng.u8(..100) < percent) {
            let budget = scalars::pick(&[3, 10, 30, 100], &mut rng);
            document.insert(name.to_owned(), Builder::new(&mut rng, budget).value(shape));
        }
    }
    let metadata = Builder::new(&mut rng, 0).metadata(&format!("{}-{seed}", version.name()));
    let identity = [
        version.api_version().into(),
        version.kind().into(),
        metadata,
    ];
    document.extend(RESOURCE_FIELDS.map(String::from).into_iter().zip(identity));
    document.into()
}

/// Makes one change to a document of `version`, which may or may not leave it valid.
pub fn mutate(version: CrdVersion, document: &Value, seed: u64) -> Mutation {
    mutations::mutate(version.schema(), document, &mut Rng::with_seed(seed))
}

/// Whether two documents are the same, with numbers compared by value: `3.0` is `3`.
pub fn same_json(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) if a.is_f64() || b.is_f64() => {
            a.as_f64() == b.as_f64()
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_json(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len()
                && a.iter()
                    .all(|(name, a)| b.get(name).is_some_and(|b| same_json(a, b)))
        }
        _ => a == b,
    }
}
