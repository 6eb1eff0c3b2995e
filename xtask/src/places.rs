//! Where the tasks find their input and keep their work.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use ignore::WalkBuilder;

use crate::process;

pub fn workspace() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}

pub fn scratch(name: &str) -> PathBuf {
    workspace().join("target").join(name)
}

/// Cargo for generated crates, which share their dependencies with those that the tests build.
pub fn nested_cargo(folder: &Path) -> Command {
    let mut command = process::cargo(folder);
    command.env("CARGO_TARGET_DIR", scratch("nested"));
    command.env("CARGO_PROFILE_DEV_DEBUG", "false");
    command
}

/// The upstream material, which is not in this repository.
pub fn shared() -> Result<PathBuf> {
    let root =
        env::var_os("CRDSMITH_CORPUS").map_or_else(|| workspace().join("../shared"), PathBuf::from);
    ensure!(
        root.join("corpus").is_dir(),
        "{} has no `corpus` folder; set CRDSMITH_CORPUS to a folder that has",
        root.display()
    );
    Ok(root.canonicalize()?)
}

/// A folder of CRDs that makes one crate.
#[derive(Clone)]
pub struct Project {
    pub name: String,
    pub folder: PathBuf,
}

impl Project {
    pub fn files(&self) -> Vec<PathBuf> {
        files(&self.folder, "yaml")
    }
}

/// The catalogue's projects. It is unpacked on first use.
pub fn catalogue() -> Result<Vec<Project>> {
    let root = scratch("catalogue");
    if !root.exists() {
        let unpacking = scratch("catalogue-unpacking");
        fs::create_dir_all(&unpacking)?;
        let archive = shared()?.join("catalogue.tar.xz");
        process::output(
            Command::new("tar")
                .arg("-xf")
                .arg(archive)
                .arg("-C")
                .arg(&unpacking),
        )?;
        fs::rename(unpacking.join("catalogue"), &root)?;
    }
    let projects = folders(&root, 2).map(|folder| {
        let path = folder
            .strip_prefix(&root)
            .unwrap_or(&folder)
            .to_string_lossy();
        let name = format!(
            "c-{}",
            path.replace(|c: char| !c.is_ascii_alphanumeric(), "-")
        );
        Project {
            name: name.to_lowercase().chars().take(64).collect(),
            folder,
        }
    });
    Ok(projects.collect())
}

/// The ten upstream projects.
pub fn upstream() -> Result<Vec<Project>> {
    let project = |folder: PathBuf| Project {
        name: folder
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned(),
        folder: folder.join("crds"),
    };
    Ok(folders(&shared()?.join("corpus"), 1).map(project).collect())
}

fn folders(root: &Path, depth: usize) -> impl Iterator<Item = PathBuf> + use<> {
    let walk = walk(root).max_depth(Some(depth)).build().flatten();
    walk.filter(move |entry| entry.depth() == depth)
        .map(ignore::DirEntry::into_path)
        .filter(|path| path.is_dir())
}

/// The files below a folder that have an extension, in order.
pub fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = walk(folder).build().flatten();
    entries
        .map(ignore::DirEntry::into_path)
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .collect()
}

fn walk(folder: &Path) -> WalkBuilder {
    let mut walk = WalkBuilder::new(folder);
    walk.standard_filters(false).sort_by_file_name(Ord::cmp);
    walk
}

/// Writes a file and its folders. An unchanged file keeps its time, so that Cargo rebuilds nothing.
pub fn write(path: &Path, text: &str) -> Result<()> {
    if fs::read_to_string(path).is_ok_and(|found| found == text) {
        return Ok(());
    }
    fs::create_dir_all(path.parent().context("a file has a folder")?)?;
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a config with a crate for each project, and returns its path.
pub fn config(folder: &Path, settings: &str, projects: &[Project]) -> Result<PathBuf> {
    let table = |project: &Project| {
        let path = serde_json::Value::from(project.folder.to_string_lossy());
        format!(
            "[crates.{}]\nsources = [{{ path = {path} }}]\n",
            project.name
        )
    };
    let tables: String = projects.iter().map(table).collect();
    let path = folder.join("crdsmith.toml");
    write(
        &path,
        &format!("out = \"out\"\n[package]\n{settings}\n{tables}"),
    )?;
    Ok(path)
}
