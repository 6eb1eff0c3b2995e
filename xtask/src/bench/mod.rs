//! `cargo xtask bench`: both tools, side by side, in one run.

mod builds;
mod chart;
mod generation;
mod instructions;
mod manifests;
mod memory;
mod report;
mod subjects;
mod usage;

use anyhow::Result;
use clap::ValueEnum;

use crate::kopium::Kopium;
use crate::places;
use report::Results;
use subjects::{SUBJECTS, Scope, Variant};
pub use usage::Meter;
use usage::Usage;

#[derive(clap::Args)]
pub struct Bench {
    /// Only the kinds whose names contain this
    filter: Option<String>,

    /// The parts to run
    #[arg(
        long,
        value_enum,
        value_delimiter = ',',
        default_value = "check,debug,release,instructions,memory,features,generation,scaling"
    )]
    parts: Vec<Part>,

    /// Replace the figures in docs/performance.md, and draw its chart
    #[arg(long, conflicts_with_all = ["filter", "parts"])]
    save: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// `cargo check` of the generated crate
    Check,
    /// A debug build with a program, and a rebuild after an edit
    Debug,
    /// A release build with a program, its size, and its speed
    Release,
    /// The instructions of reading and writing; needs valgrind
    Instructions,
    /// The bytes of an object, and the time of cloning it
    Memory,
    /// `cargo check` with each feature
    Features,
    /// The generators themselves
    Generation,
    /// Generation at ten times the width, depth and number of CRDs
    Scaling,
}

impl Bench {
    pub fn run(&self) -> Result<()> {
        let kopium = Kopium::install("*")?;
        let filter = self.filter.as_deref().unwrap_or_default().to_lowercase();
        let subjects: Vec<_> = SUBJECTS
            .iter()
            .filter(|subject| subject.kind.to_lowercase().contains(&filter))
            .collect();
        let mut results = Results::new(kopium.version()?);
        for subject in &subjects {
            if self.parts.contains(&Part::Memory) {
                memory::measure(subject, &kopium, &mut results)?;
            }
            if subject.scope == Scope::Memory {
                continue;
            }
            for variant in Variant::ALL {
                let folder = subject.prepare(variant, &kopium)?;
                builds::measure(&folder, subject, variant, &self.parts, &mut results)?;
                if self.parts.contains(&Part::Instructions) {
                    instructions::measure(&folder, subject, variant, &mut results)?;
                }
            }
            if self.parts.contains(&Part::Release) {
                builds::speeds(subject, &mut results)?;
            }
            if self.parts.contains(&Part::Features) && subject.scope == Scope::Features {
                builds::features(subject, &mut results)?;
            }
        }
        if self.parts.contains(&Part::Generation) {
            generation::compare(&kopium, &subjects, &mut results)?;
        }
        if self.parts.contains(&Part::Scaling) {
            generation::scaling(&mut results)?;
        }
        let tables = results.markdown();
        println!("{tables}");
        if self.save {
            let docs = places::workspace().join("docs");
            report::replace_figures(&docs.join("performance.md"), &tables)?;
            places::write(&docs.join("performance.svg"), &chart::draw(&results))?;
        }
        Ok(())
    }
}

/// The run of median CPU time: of five if they are short, of three, or the one if it is long.
fn median(mut run: impl FnMut() -> Result<Usage>) -> Result<Usage> {
    let mut runs = vec![run()?];
    let count = match runs[0].cpu_seconds {
        ..2.0 => 5,
        ..10.0 => 3,
        _ => 1,
    };
    while runs.len() < count {
        runs.push(run()?);
    }
    runs.sort_by(|left, right| left.cpu_seconds.total_cmp(&right.cpu_seconds));
    Ok(runs[count / 2])
}
