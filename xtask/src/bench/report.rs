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
    Program,
    Memory,
    Size,
    Read,
    Write,
}

impl Measure {
    const ALL: [Self; 9] = [
        Self::Check,
        Self::Debug,
        Self::Release,
        Self::Rebuild,
        Self::Program,
        Self::Memory,
        Self::Size,
        Self::Read,
        Self::Write,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::Check => "cargo check, s",
            Self::Debug => "Debug build, s",
            Self::Release => "Release build, s",
            Self::Rebuild => "Rebuild after an edit, s",
            Self::Program => "Rebuild, not incremental, s",
            Self::Memory => "Peak memory, MiB",
            Self::Size => "Stripped program, KiB",
            Self::Read => "Reading, µs",
            Self::Write => "Writing, µs",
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
        let rows = Measure::ALL.into_iter().flat_map(|measure| {
            SUBJECTS
                .iter()
                .filter_map(move |subject| self.row(measure, subject.kind))
        });
        let kopium = &self.kopium;
        let tables = [
            (
                format!("Measure | CRD | {kopium} | Nested | Shared | Floor"),
                &rows.collect(),
            ),
            (
                "CRD | Feature | cargo check nested, s | cargo check shared, s".to_owned(),
                &self.features,
            ),
            (
                format!(
                    "Generating | {kopium}, CPU and memory | crdsmith | Ratio | crdsmith, elapsed"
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

    fn row(&self, measure: Measure, kind: &'static str) -> Option<String> {
        let theirs = self.get(measure, kind, Variant::Kopium)?;
        let cell = |variant| match self.get(measure, kind, variant) {
            Some(ours) if variant == Variant::Floor => number(ours),
            Some(ours) if theirs < 2.0 * ours => {
                format!("{} ({:.2}x)", number(ours), theirs / ours)
            }
            Some(ours) => format!("{} ({:.1}x)", number(ours), theirs / ours),
            None => String::new(),
        };
        let cells = [Variant::Nested, Variant::Shared, Variant::Floor]
            .map(cell)
            .join(" | ");
        Some(format!(
            "| {} | {kind} | {} | {cells} |",
            measure.label(),
            number(theirs)
        ))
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
