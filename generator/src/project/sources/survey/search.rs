//! Finds every file, folder, chart and kustomization of a commit that gives CRDs.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::candidate::{Candidate, Contents, Form, Problem};
use super::checkout::{Checkout, folders_above};
use super::folders::CrdFiles;
use super::standing::{Standing, has_word};
use super::{charts, folders};
use crate::project::sources::render::{self, is_within};
use crate::project::sources::retry::Failure;
use crate::read::input::is_yaml_or_json;

#[derive(Default)]
pub(super) struct Findings {
    pub candidates: Vec<Candidate>,
    pub problems: Vec<Problem>,
    /// The folders that a missing helm or kustomize would have rendered.
    pub unrendered: Vec<(Form, Problem)>,
    /// The path of each CRD's file, whether or not that can be read.
    pub mentions: Vec<String>,
    /// The files of tests, other projects and other releases, if there were better ones.
    pub passed_over: usize,
}

impl Findings {
    pub fn of(checkout: &Checkout<'_>) -> Result<Self, Failure> {
        let pattern = r#"kind"?: *["']?CustomResourceDefinition"#;
        let found = checkout.grep(pattern, &["*.yaml", "*.yml", "*.json", "*.tpl"])?;
        let all = BTreeSet::from_iter(found.iter().map(|(path, _)| &**path));
        let (likely, unlikely): (Vec<_>, Vec<_>) = (all.into_iter())
            .partition(|path| Standing::of_file(&checkout.template(path)) >= Standing::Variant);
        let mut findings = Self::default();
        findings.add(checkout, &likely)?;
        match findings.candidates.is_empty()
            && findings.problems.is_empty()
            && findings.unrendered.is_empty()
        {
            true => findings.add(checkout, &unlikely)?,
            false => findings.passed_over = unlikely.len(),
        }
        findings.mentions = found.into_iter().map(|(path, _)| path).collect();
        Ok(findings)
    }

    fn add(&mut self, checkout: &Checkout<'_>, paths: &[&str]) -> Result<(), Failure> {
        let (mut charts, mut kustomizations) = (BTreeSet::new(), BTreeSet::new());
        for folder in BTreeSet::from_iter(paths.iter().flat_map(|path| folders_above(path))) {
            if render::is_chart(&checkout.tree, folder)? {
                charts.insert(folder);
            } else if render::changes_crds(&checkout.tree, folder)? {
                kustomizations.insert(folder);
            }
        }
        // git runs one command at a time, but the files are parsed in parallel.
        let inputs = Vec::from_iter(paths.iter().map(|path| (*path, checkout.file(path))));
        let read = inputs.into_par_iter().map(|(path, input)| {
            let is_template = path.contains("templates/")
                && input
                    .as_ref()
                    .is_ok_and(|input| input.file.text().contains("{{"));
            (
                path,
                is_template,
                input.and_then(|input| Ok(Contents::of(&[input])?)),
            )
        });
        let (mut files, mut to_render) = (CrdFiles::new(), BTreeSet::new());
        for (path, is_template, contents) in read.collect::<Vec<_>>() {
            let around =
                Vec::from_iter(folders_above(path).filter(|folder| charts.contains(folder)));
            match contents {
                _ if !around.is_empty() && (is_template || contents.is_err()) => {
                    to_render.extend(around)
                }
                Ok(contents) if !contents.versions.is_empty() && is_yaml_or_json(path.as_ref()) => {
                    files.insert(path, contents);
                }
                // A patch is only a part of a CRD.
                Err(failure) if !has_word(path, "patch patches") => {
                    self.note(path, Form::File, failure)
                }
                _ => {}
            }
        }
        self.candidates
            .extend(folders::candidates(checkout, &files));
        for folder in to_render {
            match charts::candidate(checkout, folder) {
                Ok(candidate) => self.candidates.push(candidate),
                Err(failure) => self.note(folder, Form::Chart, failure),
            }
        }
        for folder in kustomizations {
            if let Err(failure) = self.add_kustomization(checkout, folder) {
                self.note(folder, Form::Kustomization, failure);
            }
        }
        Ok(())
    }

    fn add_kustomization(&mut self, checkout: &Checkout<'_>, folder: &str) -> Result<(), Failure> {
        let mut built = Candidate::new(checkout, folder, Form::Kustomization, Contents::default());
        built.contents = Contents::of(&checkout.read(&built.keys)?)?;
        // The files that it is built from lack its patches.
        self.candidates.retain(|other| {
            other.form == Form::Kustomization
                || !is_within(&other.place, folder)
                || other.standing != built.standing
                || other.contents.kinds().is_disjoint(&built.contents.kinds())
        });
        self.candidates.push(built);
        Ok(())
    }

    fn note(&mut self, place: &str, form: Form, failure: Failure) {
        let is_unrendered = matches!(failure, Failure::NoTool(_));
        let problem = Problem {
            place: place.to_owned(),
            error: failure.into_diagnostic(),
        };
        match is_unrendered {
            true => self.unrendered.push((form, problem)),
            false => self.problems.push(problem),
        }
    }
}
