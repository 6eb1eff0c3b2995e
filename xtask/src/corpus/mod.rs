//! `cargo xtask corpus`: real CRDs must give clean crates that lose nothing.

mod compile;
mod doc_comments;
mod names;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use crdsmith::{Config, Layout};

use crate::places::{self, Project};
use crate::process;

/// Every so many of the catalogue's projects are in the sample, if they are this small.
const SAMPLE_STRIDE: usize = 8;
const SAMPLE_BYTES: u64 = 300_000;

#[derive(clap::Args)]
pub struct Corpus {
    /// Only the projects whose names contain this; those of the catalogue begin with `c-`
    filter: Option<String>,

    /// The layouts to check
    #[arg(
        long,
        value_enum,
        value_delimiter = ',',
        default_value = "nested,shared"
    )]
    layout: Vec<Layout>,

    /// The checks to run
    #[arg(
        long,
        value_enum,
        value_delimiter = ',',
        default_value = "compile,doc-comments,examples,names"
    )]
    checks: Vec<Check>,

    /// Generate with `built-in-types = true`
    #[arg(long)]
    built_in_types: bool,

    /// Generate with `compact = true`
    #[arg(long)]
    compact: bool,

    /// Only a fixed sample of the catalogue
    #[arg(long)]
    sample: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Check {
    /// `cargo check` gives no warning
    Compile,
    /// Each distinct doc comment gives no rustdoc warning and no doctest
    DocComments,
    /// The upstream projects' examples come back unchanged
    Examples,
    /// The share of kopium's type names that we give too
    Names,
    /// `cargo doc` on the whole crates gives no warning; slow
    Rustdoc,
    /// `cargo check` gives no warning with each feature alone; slow
    EachFeature,
    /// `cargo check` gives no warning with all features together; slow
    AllFeatures,
}

impl Corpus {
    /// What `cargo xtask test` runs. Its other tests cover the examples.
    pub fn sample() -> Self {
        Self {
            filter: None,
            layout: vec![Layout::Nested, Layout::Shared],
            checks: vec![Check::Compile, Check::DocComments],
            built_in_types: false,
            compact: false,
            sample: true,
        }
    }

    pub fn run(&self) -> Result<()> {
        let (catalogue, upstream) = self.projects()?;
        let projects = [&catalogue[..], &upstream].concat();
        ensure!(!projects.is_empty(), "no project matches");
        let files: usize = projects.iter().map(|project| project.files().len()).sum();
        println!("{} projects, {files} files", projects.len());

        let mut failures = 0;
        for &layout in &self.layout {
            let name = layout
                .to_possible_value()
                .map(|value| value.get_name().to_owned())
                .unwrap_or_default();
            let out = self.generate(&name, &projects)?;
            let outcomes = [(
                "a resource type for every CRD",
                names::check_resources(&out, &projects),
            )];
            let outcomes =
                outcomes
                    .into_iter()
                    .chain(self.checks.iter().map(|check| match check {
                        Check::Compile => ("rustc", compile::check(&out, &projects, &["check"])),
                        Check::DocComments => ("doc comments", doc_comments::check(&out)),
                        Check::Examples => ("examples", self.examples(&name, &upstream)),
                        Check::Names => ("kopium's names", names::compare(&out, &catalogue)),
                        Check::Rustdoc => (
                            "rustdoc",
                            compile::check(&out, &projects, &["doc", "--no-deps"]),
                        ),
                        Check::EachFeature => {
                            ("each feature", compile::each_feature(&out, &projects))
                        }
                        Check::AllFeatures => (
                            "all features",
                            compile::check(&out, &projects, &["check", "--all-features"]),
                        ),
                    }));
            for (subject, outcome) in outcomes {
                failures += usize::from(outcome.is_err());
                println!(
                    "{name}: {subject}: {}",
                    outcome.unwrap_or_else(|error| format!("FAILED: {error:#}"))
                );
            }
        }
        if failures > 0 {
            bail!("{failures} checks failed");
        }
        Ok(())
    }

    fn projects(&self) -> Result<(Vec<Project>, Vec<Project>)> {
        let (mut catalogue, mut upstream) = (places::catalogue()?, places::upstream()?);
        if self.sample {
            let bytes = |project: &Project| -> u64 {
                project
                    .files()
                    .iter()
                    .flat_map(std::fs::metadata)
                    .map(|file| file.len())
                    .sum()
            };
            catalogue = catalogue
                .into_iter()
                .step_by(SAMPLE_STRIDE)
                .filter(|project| bytes(project) <= SAMPLE_BYTES)
                .collect();
            upstream.clear();
        }
        for projects in [&mut catalogue, &mut upstream] {
            projects.retain(|project| {
                project
                    .name
                    .contains(self.filter.as_deref().unwrap_or_default())
            });
        }
        Ok((catalogue, upstream))
    }

    fn generate(&self, layout: &str, projects: &[Project]) -> Result<PathBuf> {
        let needs_helpers = self
            .checks
            .iter()
            .any(|check| matches!(check, Check::EachFeature | Check::AllFeatures));
        let (helpers, suffix) = if needs_helpers {
            ("", "-helpers")
        } else {
            // Their doc comments are checked too, and rustc does not open them.
            ("helpers = [\"builders\"]", "")
        };
        let (built_in, compact) = (self.built_in_types, self.compact);
        let variant = if built_in { "-built-in" } else { "" };
        let folder = places::scratch("corpus").join(format!("{layout}{suffix}{variant}"));
        // A lock from another run would record other versions.
        let _ = std::fs::remove_file(folder.join("crdsmith.lock"));
        let config = Config::load(places::config(
            &folder,
            &format!(
                "layout = \"{layout}\"\nbuilt-in-types = {built_in}\ncompact = {compact}\n{helpers}"
            ),
            projects,
        )?)?;
        let generated = config.generate()?;
        generated.write()?;
        let calls = ["impl_struct! {", "impl_resource! {"];
        let in_file = |text: String| {
            calls
                .map(|call| text.matches(call).count())
                .iter()
                .sum::<usize>()
        };
        let structs: usize = sources(config.out()).map(in_file).sum();
        println!(
            "{layout}: generated {structs} structs, with {} warnings about the schemas",
            generated.warnings().len()
        );
        Ok(config.out().to_owned())
    }

    fn examples(&self, layout: &str, projects: &[Project]) -> Result<String> {
        if projects.is_empty() {
            return Ok("none".to_owned());
        }
        let names: Vec<&str> = projects
            .iter()
            .map(|project| project.name.as_str())
            .collect();
        let mut cargo = process::cargo(places::workspace());
        cargo
            .env("CRDSMITH_PROJECTS", names.join(","))
            .env("CRDSMITH_LAYOUT", layout)
            .env("CRDSMITH_COMPACT", self.compact.to_string())
            .env("CRDSMITH_BUILT_IN_TYPES", self.built_in_types.to_string());
        let output = process::output(cargo.args([
            "test",
            "--workspace",
            "--test",
            "generated",
            "--",
            "--nocapture",
            "upstream_examples",
        ]))?;
        let tally = output
            .lines()
            .find(|line| line.contains("came back unchanged"));
        tally
            .map(str::to_owned)
            .ok_or_else(|| anyhow::anyhow!("the test did not run:\n{output}"))
    }
}

/// The text of each Rust file that defines types or helpers, in the crates of an output folder.
fn sources(folder: &Path) -> impl Iterator<Item = String> {
    let files = places::files(folder, "rs").into_iter();
    let files = files.filter(|path| {
        !path.iter().any(|part| {
            ["crdsmith-runtime", "definitions"]
                .iter()
                .any(|name| part == *name)
        })
    });
    files.flat_map(std::fs::read_to_string)
}
