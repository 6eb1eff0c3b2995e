//! `PartialEq` for a generated struct that is no more than its JSON.

use super::output::{Map, View, view};
use super::{Output, Write};

/// The body of a generated `PartialEq`. Both values are of one type.
pub fn equal(left: &dyn Write, right: &dyn Write) -> bool {
    writes_alike(|out| left.write(out), |out| right.write(out))
}

fn writes_alike(left: impl FnOnce(Output<'_>), right: impl FnOnce(Output<'_>)) -> bool {
    view(left, |left| view(right, |right| left == right))
}

impl<'b> PartialEq<View<'b>> for View<'_> {
    fn eq(&self, other: &View<'b>) -> bool {
        match (self, other) {
            (Self::Null, View::Null) => true,
            (Self::Bool(left), View::Bool(right)) => left == right,
            (Self::Integer(left), View::Integer(right)) => left == right,
            (Self::Float(left), View::Float(right)) => left == right,
            (Self::Text(left), View::Text(right))
            | (Self::Unrecognized(left), View::Unrecognized(right)) => left == right,
            (Self::Json(left), View::Json(right)) => left == right,
            (Self::List(length, left), View::List(other_length, right)) => {
                let is_alike = |at| {
                    writes_alike(
                        |out| left.write_item(at, out),
                        |out| right.write_item(at, out),
                    )
                };
                length == other_length && (0..*length).all(is_alike)
            }
            (Self::Map(length, left), View::Map(other_length, right)) => {
                length == other_length && is_within(*left, *right)
            }
            (Self::Object(_, left, rest), View::Object(_, right, other_rest)) => {
                let are_alike = |(left, right)| is_within(left, right) && is_within(right, left);
                left.iter()
                    .zip(*right)
                    .all(|(left, right)| equal(*left, *right))
                    && rest.zip(*other_rest).is_none_or(are_alike)
            }
            _ => false,
        }
    }
}

fn is_within(part: &dyn Map, whole: &dyn Map) -> bool {
    let mut holds = true;
    part.for_each(&mut |key, value| {
        let mut is_there = false;
        whole.visit(key, &mut |other| is_there = equal(value, other));
        holds &= is_there;
    });
    holds
}
