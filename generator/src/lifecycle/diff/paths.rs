//! Reads the two sides of a comparison.

use std::cell::OnceCell;
use std::path::Path;

use super::{Carry, Diff, Terms, compare};
use crate::diagnostic::{Diagnostic, Error, Report};
use crate::options::Options;
use crate::project::choices::CrateChoices;
use crate::project::sources::{self, Catalogs, Source};
use crate::read::catalog::Catalog;
use crate::read::input;
use crate::workers;

/// A crate for which the two sides are compared.
#[derive(Default)]
pub(crate) struct ComparedCrate {
    /// `None` for a crate that has no config.
    pub name: Option<String>,
    pub options: Options,
    /// What its recorded release keeps from earlier ones.
    pub choices: CrateChoices,
    /// The sources divide a folder among the crate's channels, and their filters say what is in the crate.
    pub sources: Vec<Source>,
    /// Whether the user said that the two sides are this crate's sources.
    pub is_named: bool,
}

/// The old and the new catalogs, and the warnings from reading them.
type LoadedSides = Result<([Catalogs; 2], Vec<Diagnostic>), Error>;

/// Each side is a file, a folder or `-`. Returns the subject with the most severe diff, that diff, and the
/// warnings from reading. There must be at least one subject.
pub(crate) fn compare_paths<'a>(
    paths: [&Path; 2],
    subjects: &'a [ComparedCrate],
    carry: Carry,
) -> Result<(&'a ComparedCrate, Diff, Vec<Diagnostic>), Error> {
    workers::run(|| {
        // Standard input can be read only once.
        let whole = OnceCell::new();
        let mut outcomes = Vec::new();
        let mut failure = None;
        for subject in subjects {
            let channels = read_by_channel(paths, subject);
            let sides = match &channels {
                Some(sides) if sides.is_ok() || subject.is_named => sides,
                _ => whole.get_or_init(|| read(paths, as_one_catalog)),
            };
            match sides {
                Ok(([old, new], warnings)) => {
                    let terms = Terms {
                        options: [&subject.options; 2],
                        choices: &subject.choices,
                        carry,
                        filters: &subject.sources,
                    };
                    let diff = compare(old, new, terms);
                    outcomes.push((subject, diff, warnings.clone()));
                }
                Err(error) => failure = failure.or(Some(error.clone())),
            }
        }
        // A folder with two channels fails to read for a crate without channels, so one success is enough.
        let outcomes = outcomes.into_iter().rev();
        let worst = outcomes.max_by_key(|(_, diff, _)| (diff.bump(), diff.breaks_wire()));
        worst.ok_or_else(|| failure.expect("there is a subject"))
    })?
}

fn read_by_channel(paths: [&Path; 2], subject: &ComparedCrate) -> Option<LoadedSides> {
    let sources = &subject.sources;
    let has_channels = sources.iter().any(|source| source.entry.module.is_some());
    let by_channel = |path: &Path, report: &mut Report| {
        sources::catalogs(sources::in_copy(sources, path, report), report)
    };
    (has_channels && paths.iter().all(|path| path.is_dir())).then(|| read(paths, by_channel))
}

fn as_one_catalog(path: &Path, report: &mut Report) -> Catalogs {
    Catalogs::from([(None, Catalog::read(&input::read(&[path], report), report))])
}

fn read(paths: [&Path; 2], side: impl Fn(&Path, &mut Report) -> Catalogs) -> LoadedSides {
    let mut report = Report::default();
    let sides = paths.map(|path| {
        // Each side has its own report, so that an empty side is an error even if the other side has errors too.
        let mut side_report = Report::default();
        let catalogs = side(path, &mut side_report);
        report.absorb(side_report);
        catalogs
    });
    Ok((sides, report.finish()?))
}
