//! Finds the name that a user probably meant.

/// The candidate that is closest to a name, however far that is.
pub(crate) fn nearest<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let name = name.to_lowercase();
    let distance = |candidate: &str| strsim::osa_distance(&name, &candidate.to_lowercase());
    candidates
        .into_iter()
        .min_by_key(|candidate| (distance(candidate), *candidate))
}

/// The candidate of which a name is probably a misspelling.
pub(crate) fn misspelling_of<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let is_plausible = |candidate: &&str| candidate.len().abs_diff(name.len()) <= 3;
    nearest(name, candidates.into_iter().filter(is_plausible)).filter(|candidate| {
        strsim::osa_distance(&name.to_lowercase(), &candidate.to_lowercase()) <= name.len() / 3 + 1
    })
}
