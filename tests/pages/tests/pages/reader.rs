//! Follows a page as its reader does: saves each file, and runs each command in a shell.

use std::os::unix::fs::symlink;

use crdsmith_tests::corpus::workspace_root;
use crdsmith_tests::{Folder, Outcome};

use crate::page::{self, Block};

pub const PROGRAMS: &str = env!("CARGO_BIN_EXE_page-programs");

#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    /// Cargo builds the files exactly as the page has them, which takes minutes.
    AsWritten,
    /// A program that links the generator calls its copy in `page-programs`, and k8s-openapi is the one
    /// that the other tests build.
    Shared,
}

pub struct Reader {
    pub folder: Folder,
    page: &'static str,
    build: Build,
}

impl Reader {
    /// An empty folder, beside the "clone".
    pub fn of(page: &'static str, build: Build) -> Self {
        let mut folder = Folder::new();
        symlink(workspace_root(), folder.path("../crdsmith")).unwrap();
        if build == Build::Shared {
            let version = ("K8S_OPENAPI_ENABLED_VERSION", "1.34".to_owned());
            folder.variables.push(version);
        }
        Self {
            folder,
            page,
            build,
        }
    }

    /// Returns what the sections' commands print. Each must succeed, with no warning.
    #[track_caller]
    pub fn follow(&self, sections: &[&str]) -> String {
        let mut printed = String::new();
        for block in sections.iter().flat_map(|section| self.blocks(section)) {
            if let Some(path) = block.path() {
                self.folder.write(path, self.file(&block));
            } else if block.language == "sh" {
                let outcome = self.shell(&block.text);
                let errors = &outcome.exits(0).stderr;
                assert!(!errors.contains("warning:"), "{errors}");
                printed += &outcome.stdout;
            }
        }
        printed
    }

    /// The output that a section shows.
    pub fn output_in(&self, section: &str) -> String {
        let mut blocks = self.blocks(section).into_iter();
        blocks.find(|block| block.language == "text").unwrap().text
    }

    pub fn shell(&self, commands: &str) -> Outcome {
        let installed = r#"crdsmith() { PAGE_PROGRAM=crdsmith "$0" "$@"; }"#;
        let script = format!("{installed}\n{commands}");
        self.folder.run("sh", "", &["-ec", &script, PROGRAMS])
    }

    fn blocks(&self, section: &str) -> Vec<Block> {
        let mut blocks = page::blocks(self.page);
        blocks.retain(|block| block.section == section);
        assert!(!blocks.is_empty(), "the page has no code in `{section}`");
        blocks
    }

    fn file(&self, block: &Block) -> String {
        match (self.build, block.language) {
            (Build::Shared, "toml") => block
                .text
                .replace(r#", features = ["v1_34"]"#, "")
                .replace("\nclap = ", "\n# clap = ")
                .replace("\ncrdsmith = ", "\n# crdsmith = "),
            (Build::Shared, "rust") if block.text.contains("crdsmith::") => format!(
                "fn main() {{
                    let mut program = std::process::Command::new({PROGRAMS:?});
                    program.env(\"PAGE_PROGRAM\", {:?}).args(std::env::args().skip(1));
                    std::process::exit(program.status().unwrap().code().unwrap());
                }}",
                block.section
            ),
            _ => block.text.clone(),
        }
    }
}
