//! Resolves names that clash, from the items themselves and never from their order.

use std::collections::{BTreeMap, BTreeSet};

use crate::codegen::model::Ident;

/// Gives each item a distinct name that is not `reserved`.
///
/// An item that has a `kept` name gets that first. In each round, every item that has no name yet asks for `candidate(item, round)`. It gets it if
/// the name is free, and nobody of an equal or lower `rank` asks for it too. The last round's
/// candidate should hold a fingerprint, as only underscores are left after it.
pub(super) fn settle<'k, T: Ord>(
    items: &[T],
    kept: impl Fn(&T) -> Option<&'k Ident>,
    reserved: &[&str],
    rank: impl Fn(&T) -> usize,
    candidate: impl Fn(&T, Round) -> String,
) -> Vec<Ident> {
    let mut taken: BTreeSet<String> = reserved.iter().map(|&name| name.to_owned()).collect();
    let keep = |item| kept(item).filter(|name| taken.insert(name.as_str().to_owned()));
    let mut names = Vec::from_iter(items.iter().map(keep).map(Option::<&Ident>::cloned));
    let mut waiting = Vec::from_iter((0..items.len()).filter(|&item| names[item].is_none()));
    for round in [Round::Plain, Round::WithSymbols, Round::Qualified] {
        let mut requests: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for position in waiting.drain(..) {
            requests
                .entry(candidate(&items[position], round))
                .or_default()
                .push(position);
        }
        for (name, mut contenders) in requests {
            let rank = |&position: &usize| rank(&items[position]);
            if contenders.len() > 1 {
                contenders.sort_by_key(rank);
            }
            let is_tied = contenders
                .get(1)
                .is_some_and(|second| rank(second) == rank(&contenders[0]));
            if !is_tied && taken.insert(name.clone()) {
                names[contenders.remove(0)] = Some(Ident::new(name));
            }
            waiting.extend(contenders);
        }
    }
    waiting.sort_by_key(|&position| &items[position]);
    for position in waiting {
        names[position] = Some(claim(
            candidate(&items[position], Round::Fingerprinted),
            &mut taken,
        ));
    }
    names.into_iter().flatten().collect()
}

/// Each round's names are longer than those of the round before, and less likely to clash.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Round {
    Plain,
    WithSymbols,
    Qualified,
    Fingerprinted,
}

/// Takes a name, with as many trailing underscores as make it free.
pub(crate) fn claim(name: impl Into<String>, taken: &mut BTreeSet<String>) -> Ident {
    let mut name = name.into();
    while taken.contains(&name) {
        name.push('_');
    }
    taken.insert(name.clone());
    Ident::new(name)
}
