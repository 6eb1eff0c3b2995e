//! Reads the files of several sources into one catalog.

use std::path::Path;

use rayon::prelude::*;

use super::{Catalog, Definition, crd, crossplane, definitions, omissions, openapi};
use crate::diagnostic::{Diagnostic, FileText, Origin, Report};
use crate::read::input::{self, Input};
use crate::read::json::Json;
use crate::read::schema::FileLimits;
use crate::read::syntax;

/// The files of one path or download, which is expected to define something.
pub(crate) struct SourceFiles {
    pub inputs: Vec<Input>,
    /// Its line in a config, or else its path.
    pub origin: Option<Origin>,
}

impl SourceFiles {
    /// A shell's `*.yaml` names other manifests too, so such a file only gets a warning.
    fn is_file_argument(&self) -> bool {
        let is_in_config = self.origin.as_ref().is_some_and(Origin::has_line);
        !is_in_config && matches!(&self.inputs[..], [only] if only.is_named)
    }

    fn no_crd(&self) -> Diagnostic {
        let error = Diagnostic::error("the input has no CRD").with_hint(match self.inputs[..] {
            [] => "a folder is searched for .yaml, .yml and .json files",
            _ => {
                "pass YAML or JSON with `kind: CustomResourceDefinition`, or an OpenAPI v3 or Swagger 2 \
                 document; `crdsmith import` saves them from a cluster"
            }
        });
        match (&self.origin, &self.inputs[..]) {
            (Some(origin), _) => error.at(origin),
            (None, []) => error,
            (None, [only]) => error.with_file(&only.file),
            (None, [first, rest @ ..]) => {
                error.in_file(format!("{} and {} more", first.file.name(), rest.len()))
            }
        }
    }
}

impl Catalog {
    pub fn read(inputs: &[Input], report: &mut Report) -> Self {
        let (inputs, origin) = (inputs.to_vec(), None);
        Self::read_sources(&[SourceFiles { inputs, origin }], report)
    }

    /// Each path is a file, a folder or `-`.
    pub fn read_paths(paths: &[impl AsRef<Path>], report: &mut Report) -> Self {
        let sources = paths.iter().map(|path| SourceFiles {
            inputs: input::read(&[path], report),
            origin: Some(Origin::of_path(path.as_ref())),
        });
        Self::read_sources(&Vec::from_iter(sources), report)
    }

    pub fn read_sources(sources: &[SourceFiles], report: &mut Report) -> Self {
        let read = |source: &SourceFiles| source.inputs.par_iter().map(read_file).collect();
        let parts: Vec<Vec<FileContents>> = sources.par_iter().map(read).collect();
        let are_empty =
            |parts: &Vec<FileContents>| parts.iter().all(|part| part.catalog.len() == 0);
        let is_empty = parts.iter().all(are_empty);
        let (mut all, mut empty_sources) = (Vec::new(), Vec::new());
        for (source, parts) in sources.iter().zip(parts) {
            empty_sources.extend(are_empty(&parts).then_some(source));
            for (input, part) in source.inputs.iter().zip(parts) {
                let is_explained =
                    part.report.has_errors() || !part.xrds.is_empty() || !part.omissions.is_empty();
                if part.catalog.len() == 0 && input.is_named && !is_empty && !is_explained {
                    report.push(Diagnostic::warning("the file has no CRD").with_file(&input.file));
                }
                report.absorb(part.report);
                part.omissions
                    .into_iter()
                    .for_each(|error| report.push_omission(error));
                for xrd in &part.xrds {
                    report.push(crossplane::explain(xrd, &input.file, is_empty));
                }
                all.push(part.catalog);
            }
        }
        if !report.has_errors() {
            for source in empty_sources {
                if is_empty {
                    report.push(source.no_crd());
                } else if !source.is_file_argument() {
                    report.push_omission(source.no_crd());
                }
            }
        }
        if sources.is_empty() {
            return Self::read(&[], report);
        }
        Self::merged(all, report)
    }

    fn len(&self) -> usize {
        self.kinds.len() + self.components.len()
    }

    fn collect(
        &mut self,
        document: &Json,
        file: &FileText,
        file_limits: &mut FileLimits,
        report: &mut Report,
    ) {
        for definition in definitions(document) {
            if file_limits.is_past_a_limit() {
                return;
            }
            match definition {
                Definition::Crd(json) => {
                    let origin = file.at(json.span);
                    self.kinds
                        .extend(crd::read(&json, origin, file_limits, report));
                }
                Definition::OpenApi(json) => openapi::read(&json, file, self, file_limits, report),
            }
        }
    }
}

/// What one file gives.
#[derive(Default)]
struct FileContents {
    catalog: Catalog,
    xrds: Vec<Json>,
    omissions: Vec<Diagnostic>,
    report: Report,
}

fn read_file(input: &Input) -> FileContents {
    let (file, mut part) = (&input.file, FileContents::default());
    let (documents, errors) = syntax::load_all(file);
    if errors.is_empty() {
        part.omissions = omissions(input, &documents);
    }
    errors.into_iter().for_each(|error| part.report.push(error));
    let mut file_limits = FileLimits::for_file(file.text().len());
    for document in documents {
        let before = part.catalog.len();
        (part.catalog).collect(&document.json, file, &mut file_limits, &mut part.report);
        part.xrds.extend(crossplane::xrds(&document.json));
        for warning in document.lints.warnings(part.catalog.len() > before) {
            part.report.push(warning);
        }
    }
    part
}
