//! Reads `crdsmith.toml`, and reports every mistake in it with its line.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use semver::VersionReq;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::{
    Config, ConfigPaths, Crate, FIRST_VERSION, RUNTIME, Runtime, RuntimeLocation, Settings, names,
    runtime,
};
use crate::diagnostic::{Diagnostic, Error, FileText, Origin, Report, misspelling_of};
use crate::options::{ConfigKeys, Options};
use crate::project::disk::LoadedFile;
use crate::project::sources::Source;

/// The top level. `package` and `crates` are read key by key, as [`Options`] and [`Settings`].
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct TopLevel {
    out: Option<PathBuf>,
    runtime: Option<RuntimeEntry>,
    #[serde(rename = "package")]
    _package: Option<toml::Table>,
    #[serde(rename = "crates")]
    _crates: Option<BTreeMap<String, toml::Table>>,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a table with `name`, `version` or `path`"
)]
struct RuntimeEntry {
    name: Option<Spanned<String>>,
    version: Option<Spanned<VersionReq>>,
    path: Option<Spanned<PathBuf>>,
    registry: Option<String>,
}

impl Config {
    /// Reads a config file. The paths in it are relative to its folder.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::parse(&LoadedFile::read(path.as_ref())?)
    }

    pub(crate) fn parse(file: &LoadedFile) -> Result<Self, Error> {
        read(file)
    }
}

fn read(loaded: &LoadedFile) -> Result<Config, Error> {
    let file = loaded.required_text().map_err(|error| match loaded.bytes {
        None => error.with_hint("write a config with `init`, or name one with `--config`"),
        Some(_) => error,
    })?;
    let paths = ConfigPaths {
        config: loaded.path.clone(),
    };
    let mut reader = ConfigReader {
        file: &file,
        paths: &paths,
        files: vec![loaded.clone()],
        report: Report::default(),
    };
    let document = DeTable::parse(file.text()).map_err(|error| reader.syntax_error(&error))?;
    let document = document.get_ref();
    let top = reader.top_level(document);
    let crates = reader.crates(document);
    let runtime = top.runtime.map(|entry| reader.runtime(entry));
    let runtime = runtime.unwrap_or_default();
    for package in &crates {
        reader.report.note(runtime.check_apart_from(package));
    }
    let out = paths.beside(top.out.as_deref().unwrap_or(Path::new("generated")));
    reader.report.finish()?;
    Ok(Config {
        files: reader.files,
        paths: Some(paths),
        out,
        runtime,
        crates,
        is_offline: false,
        has_all_crates: true,
        renewed_licenses: BTreeMap::new(),
        fetcher: None,
    })
}

struct ConfigReader<'a> {
    file: &'a FileText,
    paths: &'a ConfigPaths,
    files: Vec<LoadedFile>,
    report: Report,
}

impl ConfigReader<'_> {
    fn crates(&mut self, document: &DeTable<'_>) -> Vec<Crate> {
        let table = |key| {
            document
                .get(key)
                .and_then(|value| value.get_ref().as_table())
                .cloned()
                .unwrap_or_default()
        };
        let (defaults, tables) = (table("package"), table("crates"));
        self.crate_keys(&defaults);
        let mut crates: Vec<Crate> = Vec::new();
        for (name, own) in &tables {
            let (origin, name) = (self.file.at(name.span()), name.get_ref().as_ref());
            self.report
                .note(names::check(name).map_err(|error| error.at(&origin)));
            if let Some(other) = crates
                .iter()
                .find(|other| names::canonical(&other.name) == names::canonical(name))
            {
                let error = Diagnostic::error(format!(
                    "`{name}` and `{}` are the same name to Cargo",
                    other.name
                ));
                self.report
                    .push(error.at(&origin).with_hint("rename one of them"));
            }
            let mut merged = defaults.clone();
            merged.extend(own.get_ref().as_table().cloned().unwrap_or_default());
            let (options, settings) = self.crate_keys(&merged);
            if settings.sources.is_empty() && !self.report.has_errors() {
                let error = Diagnostic::error(format!("the crate `{name}` has no sources"));
                self.report.push(
                    error
                        .at(&origin)
                        .with_hint("add `sources = [{ path = \"crds\" }]`"),
                );
            }
            if settings.split.is_some() {
                let room = names::check_room_for_parts(name);
                self.report.note(room.map_err(|error| error.at(&origin)));
            }
            let package = self.build_crate(name, options, settings, origin.clone());
            for error in package.missing_dependencies() {
                self.report.push(error);
            }
            crates.push(package);
        }
        if crates.is_empty() && !self.report.has_errors() {
            let error = Diagnostic::error("the config has no crate").with_file(self.file);
            self.report
                .push(error.with_hint("add a table `[crates.NAME]` with `sources`"));
        }
        crates.sort_by(|left, right| left.name.cmp(&right.name));
        crates
    }

    fn build_crate(
        &mut self,
        name: &str,
        options: Options,
        settings: Settings,
        origin: Origin,
    ) -> Crate {
        let folder = self.paths.config.parent().unwrap_or(Path::new(""));
        let sources = settings.sources.iter().filter_map(|entry| {
            let origin = self.file.at(entry.span());
            let source = Source::new(entry.get_ref().clone(), folder, Some(origin));
            self.report.note(source)
        });
        Crate {
            name: name.to_owned(),
            version: settings.version.clone().unwrap_or(FIRST_VERSION),
            sources: sources.collect(),
            options,
            notes: self.notes(name),
            settings,
            origin: Some(origin),
            part: None,
            extras: None,
            choices: Default::default(),
        }
    }

    /// Reads a crate's table, or `[package]`.
    fn crate_keys(&mut self, table: &DeTable<'_>) -> (Options, Settings) {
        let (mut options, mut settings) = (DeTable::new(), DeTable::new());
        for entry @ (key, _) in table {
            if Options::role(key.get_ref()).is_some() {
                self.add_if_valid::<Options>(&mut options, entry);
            } else if Settings::role(key.get_ref()).is_some() {
                self.add_if_valid::<Settings>(&mut settings, entry);
            } else {
                let error = unknown_crate_key(key.get_ref());
                self.report.push(error.at(&self.file.at(key.span())));
            }
        }
        let mut options: Options = deserialize(options).unwrap_or_default();
        options.locate_overrides(|key, glob| {
            let (key, entries) = table.get_key_value(key)?;
            // A plain list of derives has no glob to point at.
            let entries = entries.get_ref().as_table();
            let entry = entries.and_then(|entries| entries.get_key_value(glob));
            Some(self.file.at(entry.map_or(key, |(glob, _)| glob).span()))
        });
        (options, deserialize(settings).unwrap_or_default())
    }

    fn top_level(&mut self, document: &DeTable<'_>) -> TopLevel {
        let mut valid = DeTable::new();
        for entry in document {
            self.add_if_valid::<TopLevel>(&mut valid, entry);
        }
        deserialize(valid).unwrap_or_default()
    }

    /// serde stops at the first error, so each key is tried alone to report them all.
    fn add_if_valid<'i, T: DeserializeOwned>(
        &mut self,
        valid: &mut DeTable<'i>,
        (key, value): (&Spanned<DeString<'i>>, &Spanned<DeValue<'i>>),
    ) {
        let entry = [(key.clone(), value.clone())];
        match deserialize::<T>(DeTable::from_iter(entry.clone())) {
            Ok(_) => valid.extend(entry),
            Err(error) => self.report.push(self.diagnostic(&error)),
        }
    }

    fn notes(&mut self, name: &str) -> Option<String> {
        let loaded = self
            .report
            .note(LoadedFile::read(&self.paths.notes(name)))?;
        let notes = self.report.note(loaded.text());
        self.files.push(loaded);
        Some(notes??.text().to_owned())
    }

    fn runtime(&mut self, entry: RuntimeEntry) -> Runtime {
        if let Some(name) = &entry.name {
            self.note_at(name, names::check_runtime(name.get_ref()));
        }
        let is_external = entry.version.is_some() || entry.path.is_some();
        if !is_external && (entry.name.is_none() || entry.registry.is_some()) {
            let error = Diagnostic::error("`runtime` names no `version` and no `path`")
                .with_file(self.file);
            self.report.push(error.with_hint(
                "give it a `name` alone, or leave it out, to have the runtime written beside the crates",
            ));
        }
        if let Some(version) = &entry.version {
            self.note_at(version, runtime::check_requirement(version.get_ref()));
        }
        let path = entry.path.map(|path| {
            let folder = self.paths.beside(path.get_ref());
            self.note_at(&path, runtime::check_folder(&folder));
            folder
        });
        let location = RuntimeLocation::External {
            path,
            registry: entry.registry,
        };
        Runtime {
            name: entry.name.map_or(RUNTIME.to_owned(), Spanned::into_inner),
            location: if is_external {
                location
            } else {
                RuntimeLocation::Generated
            },
        }
    }

    fn note_at<T>(&mut self, value: &Spanned<T>, checked: Result<(), Diagnostic>) {
        let origin = self.file.at(value.span());
        self.report.note(checked.map_err(|error| error.at(&origin)));
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Diagnostic {
        let span = error.span().unwrap_or_default();
        let hint = invisible_character_hint(self.file, span.start)
            .unwrap_or_else(|| "check the quotes and brackets on and above this line".to_owned());
        Diagnostic::error(format!("invalid TOML: {}", error.message()))
            .at(&self.file.at(span))
            .with_hint(hint)
    }

    fn diagnostic(&self, error: &toml::de::Error) -> Diagnostic {
        let origin = self.file.at(error.span().unwrap_or_default());
        let message = error
            .message()
            .replacen("unknown field", "unknown key", 1)
            .replacen("unknown variant", "unknown value", 1);
        let Some((problem, expected)) = message
            .split_once(", expected")
            .filter(|_| message.starts_with("unknown"))
        else {
            let hint = match &*message {
                "invalid type: map, expected a string" => "a key with a dot in it needs quotes",
                _ => "docs/config.md describes every key",
            };
            return Diagnostic::error(message).at(&origin).with_hint(hint);
        };
        let quoted = |text| str::split(text, '`').skip(1).step_by(2);
        let meant = quoted(problem)
            .next()
            .and_then(|name| misspelling_of(name, quoted(expected)));
        let hint = meant.map_or_else(
            || format!("expected{expected}"),
            |meant| format!("did you mean `{meant}`?"),
        );
        Diagnostic::error(problem).at(&origin).with_hint(hint)
    }
}

fn deserialize<T: DeserializeOwned>(table: DeTable<'_>) -> Result<T, toml::de::Error> {
    T::deserialize(Spanned::new(0..0, DeValue::Table(table)).into_deserializer())
}

fn unknown_crate_key(key: &str) -> Diagnostic {
    let known = Settings::keys().chain(Options::keys());
    let mut known = Vec::from_iter(known.map(|(key, _)| key));
    known.sort();
    let hint = match misspelling_of(key, known.iter().map(String::as_str)) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("expected one of `{}`", known.join("`, `")),
    };
    Diagnostic::error(format!("unknown key `{key}`")).with_hint(hint)
}

/// A hint for a syntax error that an invisible or look-alike character may have caused.
pub(crate) fn invisible_character_hint(file: &FileText, offset: usize) -> Option<String> {
    let line = file.text().get(offset..)?.lines().next()?;
    let is_invisible = |c: &char| !c.is_ascii() && !c.is_alphanumeric();
    let found = line.chars().find(is_invisible)?.escape_unicode();
    Some(format!("the line has the character {found}"))
}
