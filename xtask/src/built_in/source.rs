//! Reads what each type of k8s-openapi accepts.
//!
//! Its source is generated, with one type in a file and one statement on a line. A line of an
//! unknown form is an error, so that a new release cannot give a wrong table.

use std::path::Path;
use std::{fmt, fs};

use anyhow::{Context, Result, bail, ensure};
use crdsmith::Fingerprint;

use crate::places;

pub struct Item {
    /// From the crate's root.
    pub path: String,
    pub shape: String,
    pub docs: Option<Fingerprint>,
    pub fields: Vec<(Field, Option<Fingerprint>)>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Field {
    wire: String,
    name: String,
    presence: &'static str,
    shape: String,
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns: [&str; 4] = [&self.wire, &self.name, self.presence, &self.shape];
        f.write_str(&columns.join("\t"))
    }
}

/// The types in the folder of one Kubernetes version.
pub fn items(folder: &Path) -> Result<Vec<Item>> {
    let mut items = Vec::new();
    for file in places::files(folder, "rs") {
        let module = file.strip_prefix(folder)?.with_file_name("");
        let module: Vec<_> = module
            .iter()
            .map(|segment| segment.to_string_lossy())
            .collect();
        let text = fs::read_to_string(&file)?;
        let item = item(&module.join("::"), &text);
        items.extend(item.with_context(|| format!("cannot read {}", file.display()))?);
    }
    Ok(items)
}

/// None for a file with no type, or with a generic one.
fn item(module: &str, text: &str) -> Result<Option<Item>> {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let starts = ["pub struct ", "pub enum "];
    let Some((start, rest)) = starts
        .into_iter()
        .find_map(|start| Some((start, after(&lines, start)?)))
    else {
        return Ok(None);
    };
    let name_end = rest.find([' ', '(', '<']).context("the name has no end")?;
    let (name, rest) = rest.split_at(name_end);
    let mut fields = Vec::new();
    let shape = match (start, rest) {
        _ if rest.starts_with('<') => return Ok(None),
        ("pub enum ", _) if name == "IntOrString" => "int-or-string",
        // The other enums choose among whole schemas or patches.
        ("pub enum ", _) => "any",
        (_, " {") => {
            fields = fields_of(&lines)?;
            check_default(&lines, &fields)?;
            match after(&lines, "impl crate::Resource for ") {
                Some(_) => "resource",
                None => "struct",
            }
        }
        (_, "(pub crate::serde_json::Value);") => "any",
        _ if rest.contains("::Timestamp)") || rest.contains("::DateTime<") => "time",
        (_, "(pub std::string::String);") if text.contains("fn visit_f64") => "number-or-string",
        (_, "(pub std::string::String);") if text.contains("fn visit_i64") => "int-or-string",
        _ => bail!("`{name}{rest}` has an unknown form"),
    };
    let documented = |field: Field| {
        let docs = docs_above(&lines, &format!("pub {}: ", field.name));
        (field, docs)
    };
    Ok(Some(Item {
        path: format!("{module}::{name}"),
        shape: shape.to_owned(),
        docs: docs_above(&lines, start),
        fields: fields.into_iter().map(documented).collect(),
    }))
}

/// The generator takes a struct to have a `Default` unless it requires a field.
fn check_default(lines: &[&str], fields: &[Field]) -> Result<()> {
    let has_default = after(lines, "#[derive(").is_some_and(|all| all.contains("Default"));
    let requires = fields.iter().any(|field| field.presence == "required");
    ensure!(has_default != requires, "`Default` follows another rule");
    Ok(())
}

/// Of the doc comment above the first line that begins so.
fn docs_above(lines: &[&str], start: &str) -> Option<Fingerprint> {
    let item = lines.iter().position(|line| line.starts_with(start))?;
    let above = lines[..item].iter().rev();
    let comment = above.filter(|line| !line.starts_with("#["));
    Fingerprint::of(comment.map_while(|line| line.strip_prefix("///")).last()?)
}

/// The fields that `Deserialize` knows.
fn fields_of(lines: &[&str]) -> Result<Vec<Field>> {
    let keys = lines.iter().filter_map(|line| {
        let (wire, name) = line.strip_prefix('"')?.split_once("\" => Field::Key_")?;
        Some((wire, name.trim_end_matches(',')))
    });
    let field = |(wire, name): (&str, &str)| {
        let (presence, shape) = match after(lines, &format!("let mut value_{name}: Option<")) {
            Some(ty) => {
                let value = after(lines, &format!("{name}: value_{name}"));
                let ty = ty.trim_end_matches("> = None;");
                (
                    presence(value.context("a field is never set")?)?,
                    shape(ty)?,
                )
            }
            // A resource checks these two, and keeps neither.
            None if matches!(wire, "apiVersion" | "kind") => ("implied", "string".to_owned()),
            None => bail!("`{wire}` has no variable"),
        };
        Ok(Field {
            wire: wire.to_owned(),
            name: name.to_owned(),
            presence,
            shape,
        })
    };
    keys.map(field).collect()
}

fn presence(unwrapping: &str) -> Result<&'static str> {
    Ok(match unwrapping {
        "," => "optional",
        ".unwrap_or_default()," => "implied",
        _ if unwrapping.starts_with(".ok_or_else(") => "required",
        _ => bail!("`{unwrapping}` is an unknown way to end a field"),
    })
}

fn shape(ty: &str) -> Result<String> {
    let wrappers = [
        ("std::vec::Vec<", "[]"),
        ("std::collections::BTreeMap<std::string::String, ", "{}"),
        ("std::boxed::Box<", ""),
    ];
    for (start, mark) in wrappers {
        if let Some(inner) = ty
            .strip_prefix(start)
            .and_then(|rest| rest.strip_suffix('>'))
        {
            return Ok(format!("{mark}{}", shape(inner)?));
        }
    }
    let name = match ty {
        "bool" | "i32" | "i64" | "f64" => ty,
        "std::string::String" => "string",
        "crate::ByteString" => "bytes",
        _ => (ty.strip_prefix("crate::")).with_context(|| format!("`{ty}` is an unknown type"))?,
    };
    Ok(name.to_owned())
}

/// The rest of the first line that begins so.
fn after<'a>(lines: &[&'a str], start: &str) -> Option<&'a str> {
    lines.iter().find_map(|line| line.strip_prefix(start))
}
