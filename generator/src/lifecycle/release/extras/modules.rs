//! Parses hand-written files into their modules.

use std::collections::BTreeMap;

use super::tokens::{self, Tokens};
use crate::diagnostic::Diagnostic;
use crate::project::extras::Extras;

/// From the crate's root.
pub(super) type ModulePath = Vec<String>;

#[derive(Default)]
pub(super) struct Modules {
    all: BTreeMap<ModulePath, Module>,
    /// The Rust files that are no module of the library.
    pub unread: Vec<String>,
}

#[derive(Default)]
struct Module {
    /// Such as `cfg`, from its declaration and from its top.
    attributes: Tokens,
    declared: Option<Declared>,
    has_text: bool,
    is_for_tests: bool,
    items: Vec<syn::Item>,
}

#[derive(Clone, Copy, PartialEq)]
enum Declared {
    Public,
    Private,
}

/// A module with what it inherits.
pub(super) struct ModuleScope {
    pub path: ModulePath,
    pub is_public: bool,
    /// Whatever decides if it is compiled.
    pub conditions: Tokens,
    pub items: Vec<syn::Item>,
}

impl Modules {
    pub fn parse(extras: &Extras) -> Result<Self, Diagnostic> {
        let mut modules = Self::default();
        for (file, text) in &extras.texts {
            let stem = file
                .strip_prefix("src/")
                .and_then(|path| path.strip_suffix(".rs"));
            match stem.filter(|stem| !stem.starts_with("bin/")) {
                Some(stem) => match syn::parse_file(text) {
                    Ok(parsed) => {
                        let path = stem.strip_suffix("/mod").unwrap_or(stem).split('/');
                        modules.add(
                            path.map(str::to_owned).collect(),
                            &parsed.attrs,
                            Some(parsed.items),
                        );
                    }
                    // A file with one expression is meant for `include!`.
                    Err(_) if syn::parse_str::<syn::Expr>(text).is_ok() => {
                        modules.unread.push(file.clone())
                    }
                    Err(error) => {
                        let message = format!("the file is not valid Rust: {error}");
                        return Err(extras.blame(file, Diagnostic::error(message)));
                    }
                },
                // A build script can set any `cfg`.
                None if file == "build.rs" => modules.unread.push(file.clone()),
                None => {}
            }
        }
        Ok(modules)
    }

    fn add(
        &mut self,
        path: ModulePath,
        attributes: &[syn::Attribute],
        items: Option<Vec<syn::Item>>,
    ) {
        for length in 1..path.len() {
            self.all.entry(path[..length].to_vec()).or_default();
        }
        let module = self.all.entry(path.clone()).or_default();
        module.attributes.extend(tokens::of_attributes(attributes));
        module.is_for_tests |= tokens::are_for_tests(attributes);
        module.has_text |= items.is_some();
        for item in items.into_iter().flatten() {
            let syn::Item::Mod(child) = item else {
                self.all.entry(path.clone()).or_default().items.push(item);
                continue;
            };
            let name = child.ident.to_string().trim_start_matches("r#").to_owned();
            let below = [&path[..], &[name]].concat();
            self.all.entry(below.clone()).or_default().declared = Some(match child.vis {
                syn::Visibility::Public(_) => Declared::Public,
                _ => Declared::Private,
            });
            self.add(below, &child.attrs, child.content.map(|(_, items)| items));
        }
    }

    /// Every module that is not for tests. A parent comes before its children.
    pub fn into_scopes(self) -> Vec<ModuleScope> {
        let mut parents: BTreeMap<ModulePath, (Tokens, bool)> = BTreeMap::new();
        parents.insert(ModulePath::new(), (Tokens::new(), false));
        let mut scopes = Vec::new();
        for (path, module) in self.all {
            let parent = parents.get(&path[..path.len() - 1]);
            let Some((inherited, parent_has_text)) = parent.filter(|_| !module.is_for_tests) else {
                continue;
            };
            // crdsmith declares the modules in a folder that has no text of its own.
            let declared = module
                .declared
                .or((!parent_has_text).then_some(Declared::Public));
            let mut conditions = [&inherited[..], &module.attributes].concat();
            conditions.extend(declared.is_none().then(|| "undeclared".to_owned()));
            parents.insert(path.clone(), (conditions.clone(), module.has_text));
            scopes.push(ModuleScope {
                path,
                is_public: declared == Some(Declared::Public),
                conditions,
                items: module.items,
            });
        }
        scopes
    }
}
