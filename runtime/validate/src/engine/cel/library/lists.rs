//! Functions on lists, and on lists taken as sets.

use std::cmp::Ordering;

use super::{Function as F, operators};
use crate::engine::cel::fault::Fault;
use crate::engine::cel::meter::Meter;
use crate::engine::cel::value::{List, Outcome, Value};

pub fn call<'a>(function: F, arguments: &[Value<'a>], meter: &mut Meter) -> Outcome<'a> {
    use Value::{Bool, Int};
    let (list, rest) = match (function, arguments) {
        (F::Range, [Int(count)]) => return meter.list((0..*count).map(|item| Ok(Int(item)))),
        (_, [Value::List(list), rest @ ..]) => (list, rest),
        (F::Includes, [lone, wanted]) => {
            let is_equal = lone.equals(wanted, meter);
            return is_equal.or_else(|fault| fault.forgive(false)).map(Bool);
        }
        _ => return Err(Fault::no_overload()),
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
        (F::Min, []) => extreme(list, Ordering::Less, meter),
        (F::Max, []) => extreme(list, Ordering::Greater, meter),
        (F::Sum, []) => sum(list, meter),
        (F::Sort, []) => sort_by(list, &comparable(list, meter)?, meter),
        (F::Reverse, []) => copy(list, (0..list.len()).rev(), meter),
        (F::Slice, [Int(start), Int(end)]) => {
            if *start < 0 || start > end || *end > list.len() as i64 {
                return Err(Fault::failed("the slice is out of range"));
            }
            copy(list, *start as usize..*end as usize, meter)
        }
        (F::Flatten, []) => flatten(list, 1, meter),
        (F::Flatten, [Int(depth @ 0..)]) => flatten(list, *depth, meter),
        (F::Flatten, [Int(_)]) => Err(Fault::failed("the depth is negative")),
        (F::Distinct, []) => distinct(list, meter),
        (F::SetsContains, [Value::List(other)]) => has_all(list, other, meter).map(Bool),
        (F::SetsEquivalent, [Value::List(other)]) => Ok(Bool(
            has_all(list, other, meter)? && has_all(other, list, meter)?,
        )),
        (F::SetsIntersects, [Value::List(other)]) => intersects(list, other, meter).map(Bool),
        _ => Err(Fault::no_overload()),
    }
}

/// The server's order of items with equal keys is known only for short lists, which it sorts by insertion.
pub fn sort_by<'a>(list: &List<'a>, keys: &[Value<'a>], meter: &mut Meter) -> Outcome<'a> {
    const MOST_SORTED_STABLY: usize = 12;
    let is_like_first = |key: &Value| key.type_name() == keys[0].type_name();
    if !keys.iter().all(|key| is_like_first(key) && has_order(key)) {
        return Err(Fault::no_overload());
    }
    if keys.iter().any(|key| key.order(key).is_none()) {
        return Err(Fault::unsupported("sorting NaN"));
    }
    let rounds = 1 + keys.len().max(1).ilog2() as usize;
    meter.scan(keys.iter().map(Value::bulk).sum::<usize>() * rounds)?;
    let order = |a: &usize, b: &usize| keys[*a].order(&keys[*b]).unwrap_or(Ordering::Equal);
    let mut indices: Vec<_> = (0..keys.len()).collect();
    indices.sort_by(order);
    for pair in indices
        .windows(2)
        .filter(|_| keys.len() > MOST_SORTED_STABLY)
    {
        if let (Ordering::Equal, Some(a), Some(b)) = (
            order(&pair[0], &pair[1]),
            list.get(pair[0]),
            list.get(pair[1]),
        ) && !a?.equals(&b?, meter)?
        {
            return Err(Fault::unsupported("sorting a long list by keys that tie"));
        }
    }
    meter.list(indices.into_iter().filter_map(|index| list.get(index)))
}

fn has_order(value: &Value) -> bool {
    matches!(value, Value::Double(_)) || value.order(value).is_some()
}

fn comparable<'a>(list: &List<'a>, meter: &mut Meter) -> Result<Vec<Value<'a>>, Fault> {
    let checked = |item: Outcome<'a>| {
        let item = item?;
        meter.work(1)?;
        meter.scan(item.bulk())?;
        has_order(&item)
            .then_some(item)
            .ok_or_else(Fault::no_overload)
    };
    list.iter().map(checked).collect()
}

fn extreme<'a>(list: &List<'a>, side: Ordering, meter: &mut Meter) -> Outcome<'a> {
    let better = |best: Value<'a>, next: Value<'a>| {
        if next.order(&best) == Some(side) {
            next
        } else {
            best
        }
    };
    let best = comparable(list, meter)?.into_iter().reduce(better);
    best.ok_or_else(|| Fault::failed("the list is empty"))
}

/// An empty list's sum depends on its declared type, so the evaluator gives that one.
fn sum<'a>(list: &List<'a>, meter: &mut Meter) -> Outcome<'a> {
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
) -> Outcome<'a> {
    for (index, item) in indices.filter_map(|index| Some((index, list.get(index)?))) {
        meter.work(1)?;
        let is_equal = item.and_then(|item| item.equals(wanted, meter));
        if is_equal.or_else(|fault| fault.forgive(false))? {
            return Ok(Value::count(index));
        }
    }
    Ok(Value::Int(-1))
}

fn copy<'a>(
    list: &List<'a>,
    indices: impl ExactSizeIterator<Item = usize>,
    meter: &mut Meter,
) -> Outcome<'a> {
    meter.charge(indices.len())?;
    meter.list(indices.filter_map(|index| list.get(index)))
}

fn flatten<'a>(list: &List<'a>, depth: i64, meter: &mut Meter) -> Outcome<'a> {
    fn gather<'a>(
        list: &List<'a>,
        depth: i64,
        items: &mut Vec<Value<'a>>,
        meter: &mut Meter,
    ) -> Result<(), Fault> {
        meter.work(1)?;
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

fn distinct<'a>(list: &List<'a>, meter: &mut Meter) -> Outcome<'a> {
    let mut kept = Vec::new();
    'items: for item in list.iter() {
        let item = item?;
        for earlier in &kept {
            if (item.equals(earlier, meter)).or_else(|fault| fault.forgive(false))? {
                continue 'items;
            }
        }
        meter.push(&mut kept, item)?;
    }
    Ok(Value::list(kept))
}

fn has_all<'a>(list: &List<'a>, wanted: &List<'a>, meter: &mut Meter) -> Result<bool, Fault> {
    for item in wanted.iter() {
        if !list.contains(&item?, meter)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn intersects<'a>(list: &List<'a>, other: &List<'a>, meter: &mut Meter) -> Result<bool, Fault> {
    for item in list.iter() {
        meter.work(1)?;
        let is_shared = item.and_then(|item| other.contains(&item, meter));
        if is_shared.or_else(|fault| fault.forgive(false))? {
            return Ok(true);
        }
    }
    Ok(false)
}
