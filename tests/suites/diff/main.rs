//! `crdsmith diff`, as a user runs it.

mod alarms;
mod command;
mod config;
mod definitions;
mod fields;
mod history;
mod indirect;
mod macro_calls;
mod openapi;
mod overrides;
mod public_items;
mod sizes;
mod surface;
mod unions;
mod versions;
mod witnesses;

use std::path::Path;

use crdsmith_tests::crds::{crd_of, object, string, widget, widget_with, with};
use crdsmith_tests::{Folder, Outcome};
use serde_json::Value;

/// A change's path, and whether it breaks Rust and the wire.
type Verdicts<'a> = (&'a str, bool, bool);

struct Report(Value);

impl Report {
    /// Also checks that the exit status and the bump agree with the verdicts.
    fn read(outcome: &Outcome) -> Self {
        let report = Self(serde_json::from_str(&outcome.stdout).expect(&outcome.stderr));
        let verdicts = report.verdicts();
        let is_breaking = verdicts.iter().any(|(_, rust, wire)| *rust || *wire);
        outcome.exits(is_breaking.into());
        assert_eq!(
            report.bump() == "major",
            verdicts.iter().any(|(_, rust, _)| *rust)
        );
        report
    }

    fn bump(&self) -> &str {
        self.0["bump"].as_str().unwrap()
    }

    fn changes(&self) -> &[Value] {
        self.0["changes"].as_array().unwrap()
    }

    fn verdicts(&self) -> Vec<Verdicts<'_>> {
        let changes = self.changes().iter().map(|change| {
            let [rust, wire] =
                ["breaks_rust", "breaks_wire"].map(|key| change[key].as_bool().unwrap());
            (change["path"].as_str().unwrap(), rust, wire)
        });
        changes.collect()
    }

    #[track_caller]
    fn assert(&self, bump: &str, verdicts: &[Verdicts]) {
        assert_eq!(
            (self.bump(), &self.verdicts()[..]),
            (bump, verdicts),
            "{:#}",
            self.0
        );
    }

    #[track_caller]
    fn assert_breaks_rust(&self, words: &str) {
        let is_match = |change: &Value| {
            change["breaks_rust"] == true && change["change"].as_str().unwrap().contains(words)
        };
        assert!(
            self.changes().iter().any(is_match),
            "no {words:?} in {:#}",
            self.0
        );
    }
}

fn run_on_paths(old: &Path, new: &Path, flags: &[&str]) -> Outcome {
    let [old, new] = [old, new].map(|path| path.to_str().unwrap());
    Folder::new().crdsmith(&[&["diff", old, new], flags].concat())
}

fn run(old: &Value, new: &Value, flags: &[&str]) -> Outcome {
    let folder = Folder::new()
        .with("old.json", old.to_string())
        .with("new.json", new.to_string());
    folder.crdsmith(&[&["diff", "old.json", "new.json"], flags].concat())
}

fn diff(old: &Value, new: &Value, flags: &[&str]) -> Report {
    Report::read(&run(old, new, &[flags, &["--format", "json"]].concat()))
}
