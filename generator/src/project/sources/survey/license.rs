//! Finds the licence files that cover some places, and names their licence.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::checkout::{Checkout, folders_above};
use crate::project::sources::git::Repository;
use crate::project::sources::pin::{Pin, Remote};
use crate::project::sources::render::{Files, child};
use crate::project::sources::retry::Failure;
use crate::project::sources::source::Source;
use crate::read::input::Input;

/// Not all of SPDX, whose rare variants of these differ by less than real copies do.
const KNOWN: [(&str, &str); 16] = [
    known("AGPL-3.0-only"),
    known("Apache-2.0"),
    known("BSD-2-Clause"),
    known("BSD-3-Clause"),
    known("CC0-1.0"),
    known("EPL-2.0"),
    known("Elastic-2.0"),
    known("GPL-2.0-only"),
    known("GPL-3.0-only"),
    known("ISC"),
    known("MIT"),
    known("MPL-2.0"),
    known("PostgreSQL"),
    known("SSPL-1.0"),
    known("UPL-1.0"),
    known("Unlicense"),
];

/// Room for a title and the owner's name, but not for a further clause.
const MAX_OTHER_PAIRS: usize = 24;

/// Apache's short notice has about 70.
const MIN_SHARED_PAIRS: usize = 50;

#[derive(Default)]
pub(crate) struct License {
    /// An SPDX expression. `None` if there is no licence file, or one is not recognised.
    pub expression: Option<String>,
    /// The text of each licence and notice, by its path.
    pub files: BTreeMap<String, String>,
}

impl Source {
    /// The licence of what `pins` take from its repository, at the first commit that they name.
    /// `None` if they take nothing. `folder` is the config's.
    pub fn license<'a>(
        &self,
        pins: impl Iterator<Item = &'a Pin>,
        folder: &Path,
    ) -> Result<Option<License>, Failure> {
        let places = Vec::from_iter(pins.filter_map(|pin| match &pin.remote {
            Remote::Git { git, path, .. } if self.entry.git.as_ref() == Some(git) => {
                Some((pin.commit.as_ref()?, path.as_str()))
            }
            _ => None,
        }));
        let (Some(address), Some(&(commit, _))) = (self.repository(), places.first()) else {
            return Ok(None);
        };
        let repository = Repository::new(address, folder)?;
        let checkout = Checkout::fetch(&repository, commit.as_str())?;
        let places = places.iter().filter(|(other, _)| *other == commit);
        License::find(&checkout.tree, places.map(|(_, path)| *path)).map(Some)
    }
}

impl License {
    /// The path and the text of each file's copy in `folder`.
    pub fn copies(&self, folder: &str) -> BTreeMap<String, String> {
        let is_unsafe = |c: char| !c.is_ascii_alphanumeric() && !"._".contains(c);
        let copy = |(path, text): (&String, &String)| {
            let name = path.replace(is_unsafe, "-");
            let path = child(folder, name.trim_start_matches('.'));
            (path, text.replace("\r\n", "\n"))
        };
        self.files.iter().map(copy).collect()
    }

    /// The nearest folder with a licence decides for each place. Notices count from all folders above.
    pub(super) fn find<'a>(
        tree: &dyn Files,
        places: impl Iterator<Item = &'a str>,
    ) -> Result<Self, Failure> {
        let (mut license, mut ids) = (Self::default(), BTreeSet::new());
        for place in places {
            let mut found = Vec::new();
            for folder in [place].into_iter().chain(folders_above(place)) {
                let is_decided = !found.is_empty();
                for name in tree.names(folder)? {
                    let is_terms =
                        !is_decided && is_named(&name, &["copying", "licence", "license"]);
                    let path = child(folder, &name);
                    if (is_terms || is_named(&name, &["notice"]))
                        && let Some(bytes) = tree.file(&path)?
                    {
                        let text = Input::read(path.clone(), &bytes[..], false)?
                            .file
                            .text()
                            .to_owned();
                        found.extend(is_terms.then(|| (is_main(&name), identify(&text))));
                        license.files.insert(path, text);
                    }
                }
            }
            // Beside a LICENSE, a LICENSE-docs is about something else.
            let has_main = found.iter().any(|(is_main, _)| *is_main);
            ids.extend(found.is_empty().then_some(None));
            ids.extend(
                found
                    .iter()
                    .filter(|(is_main, _)| *is_main == has_main)
                    .map(|(_, id)| *id),
            );
        }
        // The files do not say whether users may choose, and meeting all licences is always allowed.
        let ids: Option<Vec<_>> = ids.into_iter().collect();
        license.expression = ids.map(|ids| ids.join(" AND "));
        Ok(license)
    }
}

/// `LICENSE`, `LICENSE.md` and `LICENSE-MIT` are named `license`, but `LICENSES` and `license.go` are not.
fn is_named(file: &str, names: &[&str]) -> bool {
    let stem = stem(file);
    let first = stem.split(['-', '_', '.']).next().unwrap_or_default();
    let is_code = stem.contains('.') && !file.starts_with(char::is_uppercase);
    !is_code && names.contains(&first)
}

fn is_main(file: &str) -> bool {
    !stem(file).contains(['-', '_', '.'])
}

fn stem(file: &str) -> String {
    let file = file.to_ascii_lowercase();
    let stem = [".md", ".rst", ".txt"]
        .iter()
        .find_map(|end| file.strip_suffix(end));
    stem.unwrap_or(&file).to_owned()
}

/// The licence that has nearly every pair of adjacent words of the text, and the fewest others.
fn identify(text: &str) -> Option<&'static str> {
    let is_owner = |line: &&str| {
        let line = line.trim_start_matches(|c: char| !c.is_alphanumeric());
        line.starts_with("Copyright") && line.contains(|c: char| c.is_ascii_digit())
    };
    let found = word_pairs(text.lines().filter(|line| !is_owner(line)));
    let distances = KNOWN.iter().filter_map(|(id, terms)| {
        let terms = word_pairs(terms.lines());
        let others = found.difference(&terms).count();
        (others <= MAX_OTHER_PAIRS && found.len() - others >= MIN_SHARED_PAIRS)
            .then(|| (found.symmetric_difference(&terms).count(), *id))
    });
    distances.min().map(|(_, id)| id)
}

fn word_pairs<'a>(lines: impl Iterator<Item = &'a str>) -> BTreeSet<String> {
    let words = lines.flat_map(|line| line.split(|c: char| !c.is_alphabetic()));
    let words = Vec::from_iter(words.filter(|word| word.len() > 1).map(str::to_lowercase));
    words.windows(2).map(|pair| pair.join(" ")).collect()
}

/// It runs at compile time, which keeps the other texts, 5 MB in all, out of the program.
const fn known(id: &str) -> (&str, &str) {
    let mut position = 0;
    while !spdx::text::LICENSE_TEXTS[position]
        .0
        .eq_ignore_ascii_case(id)
    {
        position += 1;
    }
    spdx::text::LICENSE_TEXTS[position]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_licence_is_recognised_unless_its_file_adds_terms() {
        for (id, text) in KNOWN {
            assert_eq!(identify(text), Some(id));
        }
        let apache = include_str!("../../../../LICENSE-APACHE");
        let (_, notice) = known("Apache-2.0").1.split_once("APPENDIX").unwrap();
        let clause = "Despite the above, nobody may sell this software, offer it as a hosted service, or use it \
                      within a company of more than ten employees, until a paid agreement is signed by both sides.";
        for (text, expected) in [
            (apache, Some("Apache-2.0")),
            (notice, Some("Apache-2.0")),
            (include_str!("../../../../LICENSE-MIT"), Some("MIT")),
            (&format!("{apache}\n{clause}"), None),
            ("All rights reserved.", None),
        ] {
            assert_eq!(identify(text), expected, "{text:.60}");
        }
    }
}
