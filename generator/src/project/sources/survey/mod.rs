//! Looks through a repository for what a first config needs: a release, its CRDs and their licence.

mod candidate;
mod charts;
mod checkout;
mod choice;
mod folders;
mod license;
mod ownership;
mod report;
mod search;
mod standing;

use std::path::Path;

use super::address;
use super::entry::{SourceEntry, check_address, check_ref};
use super::git::Repository;
use super::retry::Failure;
use super::tags::{self, Tag};
use crate::diagnostic::Diagnostic;
use crate::workers;

use checkout::Checkout;
use choice::Choice;
pub(crate) use license::License;

/// The ref of a repository without releases.
const DEFAULT_BRANCH: &str = "HEAD";

/// `Display` tells the user what was chosen, and what else was seen.
pub(crate) struct Survey {
    reference: String,
    /// The newest tag of each other prefix.
    other_releases: Vec<String>,
    choice: Choice,
    pub license: License,
}

impl Survey {
    /// A relative `address` starts from `folder`. `reference` is the newest release by default.
    pub fn of(address: &str, folder: &Path, reference: Option<&str>) -> Result<Self, Diagnostic> {
        check_address(address).and_then(|()| address::check(address))?;
        reference.map(check_ref).transpose()?;
        let work = || {
            let repository = Repository::new(address, folder)?;
            let mut releases = match reference {
                Some(reference) => vec![reference.to_owned()],
                None => releases(&repository.tags()?),
            };
            let other_releases = releases.split_off(releases.len().min(1));
            let reference = releases.pop().unwrap_or(DEFAULT_BRANCH.to_owned());
            let checkout = Checkout::fetch(&repository, &reference)?;
            let choice = Choice::make(&checkout, address)?;
            let places = choice.chosen.iter().map(|chosen| &*chosen.place);
            Ok(Self {
                license: License::find(&checkout.tree, places)?,
                reference,
                other_releases,
                choice,
            })
        };
        workers::run(work)?.map_err(Failure::into_diagnostic)
    }

    pub fn reference(&self) -> &str {
        &self.reference
    }

    /// The keys of each source, apart from `git` and `ref`.
    pub fn sources(&self) -> impl Iterator<Item = &SourceEntry> {
        self.choice.chosen.iter().map(|chosen| &chosen.keys)
    }
}

/// Why `git ls-remote` fails on an address, if it does.
pub(crate) fn check_repository(address: &str) -> Result<(), Diagnostic> {
    address::check(address)?;
    let tags = Repository::new(address, Path::new(".")).and_then(|repository| repository.tags());
    tags.map(drop).map_err(Failure::into_diagnostic)
}

/// The repository's name, or its owner's if the repository has a name such as `helm-charts`.
pub(crate) fn project_name(address: &str) -> String {
    let shown = address::shown(address).to_lowercase();
    let names = shown.rsplit(['/', '\\', ':']).map(|name| {
        let words = name.trim_end_matches(".git").split('-');
        Vec::from_iter(words.filter(|word| !matches!(*word, "chart" | "charts" | "helm"))).join("-")
    });
    let is_telling = |name: &String| !matches!(&**name, "" | "api" | "apis" | "crds" | "operator");
    names.into_iter().find(is_telling).unwrap_or_default()
}

/// The newest tag of each prefix. Those of the whole repository come first, and then the commonest.
fn releases(tags: &[String]) -> Vec<String> {
    let mut newest = tags::newest_by_prefix(tags);
    let rank = |(tag, count): &(Tag<'_>, usize)| {
        let plain = tag.part().is_none().then(|| tag.version.clone());
        (plain.is_some(), tag.version.pre.is_empty(), plain, *count)
    };
    newest.sort_by_key(|series| std::cmp::Reverse(rank(series)));
    newest.iter().map(|(tag, _)| tag.text.to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_project_is_named_after_its_repository_or_else_its_owner() {
        for (address, name) in [
            ("https://me:s3cret@h/acme/widget-api.git/", "widget-api"),
            ("https://h/acme/Widget-helm-chart", "widget"),
            ("git@h:acme/helm-charts.git", "acme"),
            ("../widget/.git", "widget"),
        ] {
            assert_eq!(project_name(address), name);
        }
    }

    #[test]
    fn the_projects_own_newest_release_comes_first() {
        for (tags, expected) in [
            ("v1.9.0 v1.10.0 v2.0.0-rc.1 latest", "v1.10.0"),
            ("api/v3.0.0 api/v2.0.0 v1.0.0", "v1.0.0 api/v3.0.0"),
            ("0.8.0 0.9.0 v1.0.0", "v1.0.0 0.9.0"),
            ("v1.0.0 v20240105 v2024.01", "v1.0.0"),
            ("a-9.0.0 b-1.0.0 b-2.0.0", "b-2.0.0 a-9.0.0"),
            ("v1.0.0-rc.1 v1.0.0-rc.2", "v1.0.0-rc.2"),
            ("latest fix-1234", ""),
        ] {
            let tags = Vec::from_iter(tags.split(' ').map(str::to_owned));
            assert_eq!(releases(&tags).join(" "), expected);
        }
    }
}
