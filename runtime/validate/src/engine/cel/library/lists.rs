//! Functions on lists, and on lists taken as sets.

use std::cmp::Ordering;

use super::{Function as F, operators};
use crate::engine::cel::error::EvalError;
use crate::engine::cel::meter::Meter;
use crate::engine::cel::value::{EvalResult, List, Value};

pub fn call<'a>(function: F, arguments: &[Value<'a>], meter: &mut Meter) -> EvalResult<'a> {
    use Value::{Bool, Int};
    let (list, rest) = match (function, arguments) {
        (F::Range, [Int(count)]) => return meter.list((0..*count).map(|item| Ok(Int(item)))),
        (_, [Value::List(list), rest @ ..]) => (list, rest),
        (F::Includes, [scalar, wanted]) => {
            let is_equal = scalar.equals(wanted, meter);
            return is_equal.or_else(|error| error.recover_as(false)).map(Bool);
        }
        _ => return Err(EvalError::no_overload()),
    };
    match (function, rest) {
        (F::IndexOf, [wanted]) => position(list, 0..list.len(), wanted, meter),
        (F::LastIndexOf, [wanted]) => position(list, (0..list.len()).rev(), wanted, meter),
        (F::Includes, [wanted]) => {
            let found = position(list, 0..list.len(), wanted, meter)?;
            Ok(Bool(matches!(found, Int(0..))))
        }
        (F::IsSorted, []) => {
            let items = comparable(list, meter)?;
            Ok(Bool(items.is_sorted_by(|a, b| {
                a.order(b) != Some(Ordering::Greater)
            })))
        }
        (F::Min, []) => min_or_max(list, Ordering::Less, meter),
        (F::Max, []) => min_or_max(list, Ordering::Greater, meter),
        (F::Sum, []) => sum(list, meter),
        (F::Sort, []) => sort_by(list, &comparable(list, meter)?, meter),
        (F::Reverse, []) => copy(list, (0..list.len()).rev(), meter),
        (F::Slice, [Int(start), Int(end)]) => {
            if *start < 0 || start > end || *end > list.len() as i64 {
                return Err(EvalError::failed("the slice is out of range"));
            }
            copy(list, *start as usize..*end as usize, meter)
        }
        (F::Flatten, []) => flatten(list, 1, meter),
        (F::Flatten, [Int(depth @ 0..)]) => flatten(list, *depth, meter),
        (F::Flatten, [Int(_)]) => Err(EvalError::failed("the depth is negative")),
        (F::Distinct, []) => distinct(list, meter),
        (F::SetsContains, [Value::List(other)]) => has_all(list, other, meter).map(Bool),
        (F::SetsEquivalent, [Value::List(other)]) => Ok(Bool(
            has_all(list, other, meter)? && has_all(other, list, meter)?,
        )),
        (F::SetsIntersects, [Value::List(other)]) => intersects(list, other, meter).map(Bool),
        _ => Err(EvalError::no_overload()),
    }
}

/// The server's order of items with equal keys is known only for short lists, which it sorts by insertion.
pub fn sort_by<'a>(list: &List<'a>, keys: &[Value<'a>], meter: &mut Meter) -> EvalResult<'a> {
    const MAX_STABLE_SORT_LENGTH: usize = 12;
    let is_like_first = |key: &Value| key.type_name() == keys[0].type_name();
    if !keys.iter().all(|key| is_like_first(key) && has_order(key)) {
        return Err(EvalError::no_overload());
    }
    if keys.iter().any(|key| key.order(key).is_none()) {
        return Err(EvalError::unsupported("sorting NaN"));
    }
    let rounds = 1 + keys.len().max(1).ilog2() as usize;
    meter.scan(keys.iter().map(Value::byte_size).sum::<usize>() * rounds)?;
    let order = |a: &usize, b: &usize| keys[*a].order(&keys[*b]).unwrap_or(Ordering::Equal);
    let mut indices: Vec<_> = (0..keys.len()).collect();
    indices.sort_by(order);
    for pair in indices
        .windows(2)
        .filter(|_| keys.len() > MAX_STABLE_SORT_LENGTH)
    {
        if let (Ordering::Equal, Some(a), Some(b)) = (
            order(&pair[0], &pair[1]),
            list.get(pair[0]),
            list.get(pair[1]),
        ) && !a?.equals(&b?, meter)?
        {
            return Err(EvalError::unsupported(
                "sorting a long list by keys that tie",
            ));
        }
    }
    meter.list(indices.into_iter().filter_map(|index| list.get(index)))
}

fn has_order(value: &Value) -> bool {
    matches!(value, Value::Double(_)) || value.order(value).is_some()
}

fn comparable<'a>(list: &List<'a>, meter: &mut Meter) -> Result<Vec<Value<'a>>, EvalError> {
    let checked = |item: EvalResult<'a>| {
        let item = item?;
        meter.add_steps(1)?;
        meter.scan(item.byte_size())?;
        has_order(&item)
            .then_some(item)
            .ok_or_else(EvalError::no_overload)
    };
    list.iter().map(checked).collect()
}

fn min_or_max<'a>(list: &List<'a>, side: Ordering, meter: &mut Meter) -> EvalResult<'a> {
    let better = |best: Value<'a>, next: Value<'a>| {
        if next.order(&best) == Some(side) {
            next
        } else {
            best
        }
    };
    let best = comparable(list, meter)?.into_iter().reduce(better);
    best.ok_or_else(|| EvalError::failed("the list is empty"))
}

/// The sum of an empty list depends on its declared type, so the evaluator handles that case.
fn sum<'a>(list: &List<'a>, meter: &mut Meter) -> EvalResult<'a> {
    let items = comparable(list, meter)?;
    let zero = match items.first() {
        Some(Value::Uint(_)) => Value::Uint(0),
        Some(Value::Double(_)) => Value::Double(0.0),
        Some(Value::Duration(_)) => Value::Duration(0),
        _ => Value::Int(0),
    };
    let add = |total, item| operators::call(F::Plus, &[total, item], meter);
    items.into_iter().try_fold(zero, add)
}

fn position<'a>(
    list: &List<'a>,
    indices: impl Iterator<Item = usize>,
    wanted: &Value<'a>,
    meter: &mut Meter,
) -> EvalResult<'a> {
    for (index, item) in indices.filter_map(|index| Some((index, list.get(index)?))) {
        meter.add_steps(1)?;
        let is_equal = item.and_then(|item| item.equals(wanted, meter));
        if is_equal.or_else(|error| error.recover_as(false))? {
            return Ok(Value::count(index));
        }
    }
    Ok(Value::Int(-1))
}

fn copy<'a>(
    list: &List<'a>,
    indices: impl ExactSizeIterator<Item = usize>,
    meter: &mut Meter,
) -> EvalResult<'a> {
    meter.charge(indices.len())?;
    meter.list(indices.filter_map(|index| list.get(index)))
}

fn flatten<'a>(list: &List<'a>, depth: i64, meter: &mut Meter) -> EvalResult<'a> {
    fn gather<'a>(
        list: &List<'a>,
        depth: i64,
        items: &mut Vec<Value<'a>>,
        meter: &mut Meter,
    ) -> Result<(), EvalError> {
        meter.add_steps(1)?;
        list.iter().try_for_each(|item| match item? {
            Value::List(inner) if depth > 0 => gather(&inner, depth - 1, items, meter),
            other => meter.push(items, other),
        })
    }
    meter.charge(list.len().saturating_mul(depth as usize))?;
    let mut items = Vec::new();
    gather(list, depth, &mut items, meter)?;
    Ok(Value::list(items))
}

fn distinct<'a>(list: &List<'a>, meter: &mut Meter) -> EvalResult<'a> {
    let mut kept = Vec::new();
    'items: for item in list.iter() {
        let item = item?;
        for earlier in &kept {
            if (item.equals(earlier, meter)).or_else(|error| error.recover_as(false))? {
                continue 'items;
            }
        }
        meter.push(&mut kept, item)?;
    }
    Ok(Value::list(kept))
}

fn has_all<'a>(list: &List<'a>, wanted: &List<'a>, meter: &mut Meter) -> Result<bool, EvalError> {
    for item in wanted.iter() {
        if !list.contains(&item?, meter)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn intersects<'a>(list: &List<'a>, other: &List<'a>, meter: &mut Meter) -> Result<bool, EvalError> {
    for item in list.iter() {
        meter.add_steps(1)?;
        let is_shared = item.and_then(|item| other.contains(&item, meter));
        if is_shared.or_else(|error| error.recover_as(false))? {
            return Ok(true);
        }
    }
    Ok(false)
}
