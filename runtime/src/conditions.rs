//! Reads and sets conditions, whatever shape a schema gives them.

mod condition;
#[doc(hidden)]
pub mod list;
mod shape;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use condition::{Condition, Status};
use list::{ConditionShape, ConditionsMut, ConditionsRef};

/// The `maxLength` of a message in `meta/v1`.
const META_V1_MAX_MESSAGE: usize = 32_768;

/// A list of conditions, a struct that has one, or a resource whose status has one.
///
/// A `Vec` of any serde type with the usual fields has it too, such as one of k8s-openapi's
/// `Condition` in a status of your own.
pub trait Conditions {
    /// The condition of this type.
    fn condition(&self, r#type: &str) -> Option<Condition> {
        self.condition_list().get(r#type)
    }

    /// Whether the condition of this type is there and true, whichever generation it is about.
    fn is_condition_true(&self, r#type: &str) -> bool {
        self.condition(r#type)
            .is_some_and(|found| found.status == Status::True)
    }

    /// Adds a condition or updates the one of its type, and says whether anything changed.
    ///
    /// `lastTransitionTime` moves only when the status does. On a resource, a condition that
    /// names no generation gets `metadata.generation`. If no generation is known, the stored one
    /// stays. A message is cut to the schema's limit. What the schema has no field for is left
    /// out, and an item's other fields stay.
    ///
    /// # Panics
    ///
    /// If the items are of a type of your own that refuses to deserialize the condition.
    fn set_condition(&mut self, mut condition: Condition) -> bool {
        let current = self.condition_list().generation;
        condition.observed_generation = condition.observed_generation.or(current);
        self.condition_list_mut().set(&condition)
    }

    /// Removes the condition of this type, and says whether it was there.
    fn remove_condition(&mut self, r#type: &str) -> bool {
        // Borrowing the list mutably would create it.
        let is_there = self.condition(r#type).is_some();
        if is_there {
            self.condition_list_mut().remove(r#type);
        }
        is_there
    }

    #[doc(hidden)]
    fn condition_list(&self) -> ConditionsRef<'_>;

    #[doc(hidden)]
    fn condition_list_mut(&mut self) -> ConditionsMut<'_>;
}

impl<T: Serialize + DeserializeOwned> Conditions for Vec<T> {
    fn condition_list(&self) -> ConditionsRef<'_> {
        ConditionsRef::new(Some(self))
    }

    fn condition_list_mut(&mut self) -> ConditionsMut<'_> {
        ConditionsMut::new(
            self,
            ConditionShape::STANDARD.max_message(META_V1_MAX_MESSAGE),
        )
    }
}

/// A predicate for kube's `await_condition`: the condition is true, and not about an older generation.
///
/// A condition is about its own `observedGeneration`, or else the status's. With neither, it counts
/// as current. It is false for an object that does not exist, so bound the wait with a time-out.
pub fn met<K: Conditions>(
    r#type: &str,
) -> impl Fn(Option<&K>) -> bool + Clone + Send + Sync + use<K> {
    let r#type = r#type.to_owned();
    move |object| object.is_some_and(|object| object.condition_list().is_met(&r#type))
}
