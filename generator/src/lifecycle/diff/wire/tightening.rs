//! Whether a constraint refuses more than the one that it replaces.

use std::cmp::Ordering;

use serde_json::Number;

use super::constraint::{Constraint, spelling_of_branch};
use super::node::Node;
use crate::read::schema::keywords::Bound;
use crate::read::schema::{Form, Schema};

pub(super) fn tightens(
    nodes: &[Node<'_>; 2],
    old: Option<Constraint<'_>>,
    new: Constraint<'_>,
) -> bool {
    use Constraint::*;
    let form = nodes[1].form();
    let is_integer = matches!(form, Form::Integer { .. });
    match (old, new) {
        (Some(Minimum(old)), Minimum(new)) => moves(old, new, is_integer, Ordering::Greater),
        (Some(Maximum(old)), Maximum(new)) => moves(old, new, is_integer, Ordering::Less),
        (Some(AtLeast(_, old)), AtLeast(_, new)) => new > old,
        (None, AtLeast(_, new)) => new > 0,
        (Some(AtMost(_, old)), AtMost(_, new)) => new < old,
        (Some(MultipleOf(old)), MultipleOf(new)) => {
            let factors = old.as_f64().zip(new.as_f64());
            factors.is_none_or(|(old, new)| (old / new).fract() != 0.0)
        }
        (Some(AnyOf(old)), AnyOf(new)) => !is_subset(old, new),
        (Some(AllOf(old)), AllOf(new)) => !is_subset(new, old),
        (_, Format("password" | "int-or-string")) => false,
        (_, Format(format)) if is_integer || matches!(form, Form::Number) => {
            matches!(format, "int32" | "float")
        }
        _ => true,
    }
}

fn is_subset(few: &[Schema], many: &[Schema]) -> bool {
    let many = Vec::from_iter(many.iter().map(spelling_of_branch));
    few.iter()
        .all(|one| many.contains(&spelling_of_branch(one)))
}

fn moves(old: &Bound, new: &Bound, is_integer: bool, inwards: Ordering) -> bool {
    let [(old, was_exclusive), (new, is_exclusive)] = [old, new].map(|bound| {
        let whole = bound.value.as_i128().filter(|_| is_integer);
        match whole.and_then(|whole| Number::from_i128(whole + inwards as i128)) {
            Some(next) if bound.is_exclusive => (next, false),
            _ => (bound.value.clone(), bound.is_exclusive),
        }
    });
    // Whole numbers keep all their digits.
    let order = match (new.as_i128(), old.as_i128()) {
        (Some(new), Some(old)) => Some(new.cmp(&old)),
        _ => new.as_f64().partial_cmp(&old.as_f64()),
    };
    match order {
        Some(Ordering::Equal) => is_exclusive && !was_exclusive,
        order => order == Some(inwards),
    }
}
