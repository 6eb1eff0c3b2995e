//! The benchmark's figures, and their tables.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::subjects::{SUBJECTS, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    Check,
    Debug,
    Release,
    Rebuild,
    Memory,
    Size,
    Read,
    Write,
    ReadInstructions,
    WriteInstructions,
    Bytes,
    ManagedBytes,
    Clone,
}

impl Measure {
    const OF_PROGRAMS: [Self; 10] = [
        Self::Check,
        Self::Debug,
        Self::Release,
        Self::Rebuild,
        Self::Memory,
        Self::Size,
        Self::Read,
        Self::Write,
        Self::ReadInstructions,
        Self::WriteInstructions,
    ];
    const OF_OBJECTS: [Self; 3] = [Self::Bytes, Self::ManagedBytes, Self::Clone];

    pub fn label(self) -> &'static str {
        match self {
            Self::Check => "cargo check, s",
            Self::Debug => "Debug build, s",
            Self::Release => "Release build, s",
            Self::Rebuild => "Rebuild after an edit, s",
            Self::Memory => "Memory of the build, MiB",
            Self::Size => "Stripped program, KiB",
            Self::Read => "Reading, µs",
            Self::Write => "Writing, µs",
            Self::ReadInstructions => "Reading, 1,000 instructions",
            Self::WriteInstructions => "Writing, 1,000 instructions",
            Self::Bytes => "Bytes",
            Self::ManagedBytes => "Bytes with `managedFields`",
            Self::Clone => "Cloning, µs",
        }
    }
}

pub struct Results {
    kopium: String,
    figures: BTreeMap<(Measure, &'static str, Variant), f64>,
    /// These three hold rows of Markdown.
    pub features: Vec<String>,
    pub generation: Vec<String>,
    pub scaling: Vec<String>,
}

impl Results {
    pub fn new(kopium: String) -> Self {
        Self {
            kopium,
            figures: BTreeMap::new(),
            features: Vec::new(),
            generation: Vec::new(),
            scaling: Vec::new(),
        }
    }

    pub fn record(&mut self, measure: Measure, kind: &'static str, variant: Variant, value: f64) {
        eprintln!("{kind}, {variant:?}: {}: {value:.2}", measure.label());
        self.figures.insert((measure, kind, variant), value);
    }

    pub fn get(&self, measure: Measure, kind: &'static str, variant: Variant) -> Option<f64> {
        self.figures.get(&(measure, kind, variant)).copied()
    }

    pub fn markdown(&self) -> String {
        let kopium = &self.kopium;
        let of_objects = [Variant::Kopium, Variant::Shared, Variant::SharedCompact];
        let tables = [
            (
                format!("One object | CRD | {kopium} | Default | `compact`"),
                &self.rows(&Measure::OF_OBJECTS, &of_objects),
            ),
            (
                format!(
                    "Measure | CRD | {kopium} | Nested | Nested, `built-in-types` | Shared | Shared, `built-in-types` | Shared, `compact`"
                ),
                &self.rows(&Measure::OF_PROGRAMS, &Variant::ALL),
            ),
            (
                "CRD | Feature | cargo check nested, s | cargo check shared, s".to_owned(),
                &self.features,
            ),
            (
                format!(
                    "Generating | {kopium}, CPU and memory | crdsmith | Ratio | crdsmith, elapsed | Our source, MB"
                ),
                &self.generation,
            ),
            (
                "Input | Output, MB | CPU, s | Peak memory, MiB".to_owned(),
                &self.scaling,
            ),
        ];
        let table = |(header, rows): &(String, &Vec<String>)| {
            format!(
                "| {header} |\n|{}\n{}\n",
                " --- |".repeat(header.split('|').count()),
                rows.join("\n")
            )
        };
        tables
            .iter()
            .filter(|(_, rows)| !rows.is_empty())
            .map(table)
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn rows(&self, measures: &[Measure], variants: &[Variant]) -> Vec<String> {
        let pairs = (measures.iter())
            .flat_map(|&measure| SUBJECTS.iter().map(move |subject| (measure, subject.kind)));
        let row = |(measure, kind): (Measure, &'static str)| {
            self.get(measure, kind, Variant::Shared)?;
            let cells = Vec::from_iter(
                variants
                    .iter()
                    .map(|&variant| self.cell(measure, kind, variant)),
            );
            Some(format!(
                "| {} | {kind} | {} |",
                measure.label(),
                cells.join(" | ")
            ))
        };
        pairs.filter_map(row).collect()
    }

    fn cell(&self, measure: Measure, kind: &'static str, variant: Variant) -> String {
        let theirs = self
            .get(measure, kind, Variant::Kopium)
            .filter(|_| variant != Variant::Kopium);
        match (self.get(measure, kind, variant), theirs) {
            (None, _) => String::new(),
            (Some(own), None) => number(own),
            (Some(own), Some(theirs)) if theirs < 2.0 * own => {
                format!("{} ({:.2}x)", number(own), theirs / own)
            }
            (Some(own), Some(theirs)) => format!("{} ({:.1}x)", number(own), theirs / own),
        }
    }
}

pub fn number(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}

/// Replaces what stands between the page's two markers.
pub fn replace_figures(page: &Path, tables: &str) -> Result<()> {
    const MARKER: &str = "<!-- figures -->";
    let text = fs::read_to_string(page)?;
    let (before, _) = text.split_once(MARKER).context("the page has no marker")?;
    let (_, after) = text.rsplit_once(MARKER).context("the page has no marker")?;
    Ok(fs::write(
        page,
        format!("{before}{MARKER}\n\n{tables}\n{MARKER}{after}"),
    )?)
}
