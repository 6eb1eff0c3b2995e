//! Reads the code blocks of the pages, for the build script and for the tests.

pub const GETTING_STARTED: &str = include_str!("../../docs/getting-started.md");
pub const OPERATOR: &str = include_str!("../../docs/operator.md");

/// A fenced block of a page.
pub struct Block {
    /// The heading above it, as a link spells it.
    pub section: String,
    pub language: &'static str,
    pub text: String,
}

impl Block {
    /// The path of the file that the block shows, from the comment on its first line.
    pub fn path(&self) -> Option<&str> {
        let comment = match self.language {
            "rust" => "// ",
            "toml" | "yaml" => "# ",
            _ => return None,
        };
        let path = self.text.lines().next()?.strip_prefix(comment);
        Some(path.expect("a file starts with its path"))
    }
}

pub fn blocks(page: &'static str) -> Vec<Block> {
    let (mut blocks, mut section, mut lines) = (Vec::new(), String::new(), page.lines());
    while let Some(line) = lines.next() {
        if let Some(language) = line.strip_prefix("```") {
            let inside = lines.by_ref().take_while(|line| *line != "```");
            blocks.push(Block {
                section: section.clone(),
                language,
                text: inside.flat_map(|line| [line, "\n"]).collect(),
            });
        } else if line.starts_with('#') {
            let heading = line.trim_start_matches(['#', ' ']);
            section = heading.to_lowercase().replace(' ', "-");
        }
    }
    blocks
}
