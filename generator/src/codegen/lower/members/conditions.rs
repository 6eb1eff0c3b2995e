//! Finds the list that a struct's `Conditions` impl works on.

use crate::codegen::model::{Impl, Model, Struct};

pub(super) fn of(model: &Model, object: &Struct) -> Option<Impl> {
    of_status(model, object).or_else(|| {
        Some(Impl::Conditions {
            list: own_list(object)?,
            observed_generation: object.position("observedGeneration"),
        })
    })
}

fn of_status(model: &Model, object: &Struct) -> Option<Impl> {
    let position = object.position("status").filter(|_| object.is_resource)?;
    let status = model.resolve(model.struct_in(&object.fields[position].ty)?);
    // A resource that is its own status would recurse without end.
    let status = model[status]
        .body
        .as_struct()
        .filter(|status| !status.is_resource)?;
    own_list(status).map(|_| Impl::ConditionsOfStatus(position))
}

/// `conditions`, or else the only list of them.
fn own_list(object: &Struct) -> Option<usize> {
    let has_conditions = |&position: &usize| object.fields[position].condition_shape().is_some();
    object
        .position("conditions")
        .filter(has_conditions)
        .or_else(|| {
            let mut lists = (0..object.fields.len()).filter(has_conditions);
            lists.next().filter(|_| lists.next().is_none())
        })
}
