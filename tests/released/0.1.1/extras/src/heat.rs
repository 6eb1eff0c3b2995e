//! What the temperature means.

use crate::example_com::v1::kettle::KettleSpec;

/// Whether the water will boil.
pub fn boils(spec: &KettleSpec) -> bool {
    spec.degrees >= 100
}
