//! Reading that refuses undeclared fields.

use serde::de::{Deserialize, Deserializer, Error};

use crate::codegen::{Capture, FromInput, Notes, Place, fill};

/// Reads a generated type, and fails with the path of every field that its schema does not declare.
///
/// Use it for manifests that people type, as in `let Strict(issuer) = serde_json::from_str(text)?`.
/// Objects from a cluster are better read plainly, since its CRD may be newer than the types.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Strict<T>(pub T);

impl<'de, T: FromInput> Deserialize<'de> for Strict<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let notes = Notes::strict();
        let mut capture = Capture(None);
        let outcome = fill(from, &mut capture, &Place::root(&notes));
        let paths = notes.undeclared.unwrap_or_default().into_inner();
        if paths.is_empty() {
            return outcome.and_then(|()| capture.finish()).map(Self);
        }
        let plural = if paths.len() == 1 { "" } else { "s" };
        let unknown = format!("unknown field{plural} `{}`", paths.join("`, `"));
        // A misspelt field often explains a missing one, so both are reported.
        Err(Error::custom(match outcome {
            Ok(()) => unknown,
            Err(error) => format!("{unknown}; {error}"),
        }))
    }
}
