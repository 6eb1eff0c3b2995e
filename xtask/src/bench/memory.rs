//! Measures what an object takes in memory, and what cloning it costs.

use std::process::Command;

use anyhow::{Result, bail};

use super::builds::cargo;
use super::manifests::{self, ManagedFields};
use super::report::{Measure, Results};
use super::subjects::{Subject, Variant};
use crate::kopium::Kopium;
use crate::{places, process};

/// The layout changes no type's size, and the shared one builds sooner.
const VARIANTS: [Variant; 3] = [Variant::Kopium, Variant::Shared, Variant::SharedCompact];

pub fn measure(subject: &Subject, kopium: &Kopium, results: &mut Results) -> Result<()> {
    let mut files = Vec::new();
    for managed_fields in [ManagedFields::Without, ManagedFields::With] {
        let file = places::scratch(&format!("bench/{managed_fields:?}.jsonl"));
        places::write(&file, &manifests::as_served(subject, managed_fields)?)?;
        files.push(file);
    }
    for variant in VARIANTS {
        let folder = subject.prepare(variant, kopium)?;
        // Optimising kopium's code would take many minutes, and change no size.
        let is_timed = variant != Variant::Kopium;
        let (profile, output) = if is_timed {
            ("release", "release")
        } else {
            ("dev", "debug")
        };
        process::output(cargo(&folder).args(["build", "--package=keeper", "--profile", profile]))?;
        let program = places::scratch("bench/target").join(output).join("keeper");
        let printed = process::output(Command::new(program).args(&files))?;
        let figures = printed.split_whitespace().map(str::parse);
        let [bare, cloning, managed, _] = figures.collect::<Result<Vec<f64>, _>>()?[..] else {
            bail!("the program printed {printed:?}");
        };
        let mut record = |measure, value| results.record(measure, subject.kind, variant, value);
        record(Measure::Bytes, bare);
        record(Measure::ManagedBytes, managed);
        if is_timed {
            record(Measure::Clone, cloning);
        }
    }
    Ok(())
}
