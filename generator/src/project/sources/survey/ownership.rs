//! Tells a project's own API groups from those whose CRDs it has copied.

use std::collections::BTreeSet;

use super::checkout::Checkout;
use super::standing::Standing;
use crate::project::sources::address;
use crate::project::sources::retry::Failure;

/// Parts of a group's name that say nothing about its owner.
const COMMON: &str = "apps charts cloud config controller core helm kubernetes operator sigs";

/// Those of `groups` that the project's Go code declares, or that share a word with its address.
pub(super) fn own_groups(
    checkout: &Checkout<'_>,
    address: &str,
    groups: &BTreeSet<&str>,
) -> Result<BTreeSet<String>, Failure> {
    let markers = checkout.grep(r"\+groupName=[a-z0-9.-]+", &["*.go"])?;
    let markers = markers.iter();
    let markers = markers.filter(|(path, _)| Standing::of_file(path) != Standing::Unrelated);
    let declared =
        BTreeSet::from_iter(markers.filter_map(|(_, marker)| Some(marker.split_once('=')?.1)));

    let address = address::shown(address)
        .to_ascii_lowercase()
        .replace('-', "");
    let owner_and_name =
        Vec::from_iter(address.trim_end_matches('/').rsplit('/').take(2)).join("/");
    let is_in_address = |label: &str| {
        label.len() > 3
            && COMMON.split(' ').all(|word| word != label)
            && owner_and_name.contains(&label.replace('-', ""))
    };
    let own = groups
        .iter()
        .filter(|group| declared.contains(*group) || group.split('.').any(is_in_address));
    Ok(own.map(|group| (*group).to_owned()).collect())
}
