//! A generated manifest's `[features]`.

use super::Models;
use crate::codegen::model::{Enabled, Purpose};
use crate::diagnostic::Diagnostic;
use crate::project::config::{Crate, RUNTIME};

const DEFAULT: &str = "default";

/// Each name with what it turns on, in the manifest's order.
#[derive(Default)]
pub(super) struct Features(pub Vec<(String, Vec<String>)>);

impl Features {
    /// A kind has one feature, in however many channels it is.
    pub fn of(package: &Crate, models: &Models) -> Result<Self, Diagnostic> {
        let mut features = Self::default();
        features.add(DEFAULT, []);
        for feature in models.all().flat_map(|model| &model.features) {
            let enables = feature
                .enables
                .iter()
                .filter_map(|enabled| feature_value(enabled, package));
            features.add(feature.name.as_str(), enables);
            if feature.purpose == Purpose::Kinds {
                features.add(DEFAULT, [feature.name.to_string()]);
            }
        }
        for channel in models.channels() {
            let checked = features.check_free(channel.as_str());
            checked.map_err(|error| package.blame_channel(channel, error))?;
            features.add(channel.as_str(), []);
        }
        for (name, enables) in &package.settings.features {
            if name != DEFAULT {
                let checked = check_name(name).and_then(|()| features.check_free(name));
                checked.map_err(|error| package.blame_at(enables.span(), error))?;
            }
            features.add(name, enables.get_ref().iter().cloned());
        }
        Ok(features)
    }

    fn check_free(&self, name: &str) -> Result<(), Diagnostic> {
        if self.0.iter().all(|(other, _)| other != name) {
            return Ok(());
        }
        let error = Diagnostic::error(format!(
            "the feature `{name}` clashes with one that the generated crate has"
        ));
        Err(error.with_hint("give it another name; each kind, helper and channel has a feature"))
    }

    fn add(&mut self, name: &str, enables: impl IntoIterator<Item = String>) {
        let known = self.0.iter().position(|(other, _)| other == name);
        let position = known.unwrap_or_else(|| {
            self.0.push((name.to_owned(), Vec::new()));
            self.0.len() - 1
        });
        let list = &mut self.0[position].1;
        for enabled in enables {
            if !list.contains(&enabled) {
                list.push(enabled);
            }
        }
    }
}

/// Applies the public registry's rule, which is stricter than Cargo's.
fn check_name(name: &str) -> Result<(), Diagnostic> {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    if name.starts_with(is_word) && name.chars().all(|c| is_word(c) || "-+.".contains(c)) {
        return Ok(());
    }
    let error = Diagnostic::error(format!("`{name}` cannot be a feature's name"));
    Err(error.with_hint("use letters, digits and `_`, and after the first also `-`, `+` and `.`"))
}

/// An item of a feature's list. `None` for a dependency that the config has made non-optional.
fn feature_value(enabled: &Enabled, package: &Crate) -> Option<String> {
    Some(match enabled {
        Enabled::Feature(name) => name.to_string(),
        Enabled::OfTheRuntime(name) => format!("{RUNTIME}/{name}"),
        Enabled::OfK8sOpenapi(name) => format!("k8s-openapi/{name}"),
        Enabled::Dependency(name) => match package.settings.dependencies.get(*name) {
            Some(given) if given.get("optional") != Some(&true.into()) => return None,
            _ => format!("dep:{name}"),
        },
    })
}
