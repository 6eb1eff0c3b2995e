//! The public items of a generated crate, read from its files with no help from the generator.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use quote::ToTokens;
use syn::{Attribute, ImplItem, Item, UseTree, Visibility};

use crate::macro_calls::Call;

type ItemPath = Vec<String>;

/// What users can name, such as `a::Widget` or `a::Widget.size`, with its signatures.
pub struct Surface(BTreeMap<String, Vec<Vec<Word>>>);

#[derive(Debug)]
enum Word {
    Text(String),
    /// A type of the crate, by all its public names.
    Type(BTreeSet<String>),
    /// A `cfg` that any of these features meets.
    AnyOf(BTreeSet<String>),
}

impl Surface {
    pub fn of(folder: &Path) -> Self {
        let mut code = Code::default();
        code.read(&folder.join("src"), &[], &BTreeSet::new());
        let mut surface = code.surface();
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap();
        let manifest: toml::Table = manifest.parse().unwrap();
        for (feature, enabled) in manifest["features"].as_table().unwrap() {
            surface.insert(format!("feature {feature}"), vec![Vec::new()]);
            for other in enabled.as_array().unwrap() {
                surface.insert(
                    format!("feature {feature} enables {other}"),
                    vec![Vec::new()],
                );
            }
        }
        Self(surface)
    }

    /// The items that have gone or changed.
    pub fn lost_in(&self, new: &Self) -> Vec<&str> {
        let holds = |pair: (&Word, &Word)| match pair {
            (Word::Text(old), Word::Text(new)) => old == new,
            (Word::Type(old), Word::Type(new)) | (Word::AnyOf(old), Word::AnyOf(new)) => {
                old.is_subset(new)
            }
            _ => false,
        };
        let is_kept = |name: &str, old: &Vec<Word>| {
            let mut all = new.0.get(name).into_iter().flatten();
            all.any(|new| old.len() == new.len() && old.iter().zip(new).all(holds))
        };
        let lost = (self.0.iter()).filter(|(name, all)| !all.iter().all(|old| is_kept(name, old)));
        lost.map(|(name, _)| name.as_str()).collect()
    }
}

#[derive(Default)]
struct Code {
    names: BTreeMap<ItemPath, Name>,
    /// The modules that have `use super::*`.
    heirs: BTreeSet<ItemPath>,
    members: Vec<Member>,
}

struct Name {
    is_public: bool,
    /// The `cfg`s on it and on the modules above it.
    gates: BTreeSet<String>,
    /// For an import or an alias, what it stands for.
    target: Option<String>,
}

struct Member {
    module: ItemPath,
    owner: String,
    /// An impl of a trait has none, and goes by its signature.
    name: Option<String>,
    signature: String,
}

pub fn text(tokens: impl ToTokens) -> String {
    let spaced = tokens.to_token_stream().to_string().replace(" :: ", "::");
    spaced
        .replace('(', " ( ")
        .replace(')', " ) ")
        .replace('[', " [ ")
        .replace(']', " ] ")
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn attributes<'a>(all: &'a [Attribute], name: &'a str) -> impl Iterator<Item = String> + 'a {
    all.iter()
        .filter(move |attribute| attribute.path().is_ident(name))
        .map(text)
}

fn imports(tree: &UseTree, prefix: &str) -> Vec<(String, String)> {
    match tree {
        UseTree::Path(path) => imports(&path.tree, &format!("{prefix}{}::", path.ident)),
        UseTree::Name(part) => vec![(text(&part.ident), format!("{prefix}{}", part.ident))],
        UseTree::Rename(part) => vec![(text(&part.rename), format!("{prefix}{}", part.ident))],
        UseTree::Group(all) => all
            .items
            .iter()
            .flat_map(|tree| imports(tree, prefix))
            .collect(),
        UseTree::Glob(_) => vec![("*".into(), prefix.into())],
    }
}

impl Code {
    fn read(&mut self, source: &Path, module: &[String], gates: &BTreeSet<String>) {
        let file = match module {
            [] => "lib.rs".to_owned(),
            _ => module.join("/").replace("r#", "") + ".rs",
        };
        let file = syn::parse_file(&fs::read_to_string(source.join(file)).unwrap()).unwrap();
        let (mut children, public) = (Vec::new(), Visibility::Public(Default::default()));
        let mut declare = |name: String, visibility, all: &[Attribute], target| {
            let gates: BTreeSet<_> = attributes(all, "cfg").chain(gates.clone()).collect();
            let (path, is_public) = ([module, &[name]].concat(), is_public(visibility));
            let name = Name {
                is_public,
                gates: gates.clone(),
                target,
            };
            self.names.insert(path.clone(), name);
            (path, gates)
        };
        let mut add = |owner: &dyn ToTokens, name: Option<String>, signature| {
            let (module, owner) = (module.to_vec(), text(owner));
            self.members.push(Member {
                module,
                owner,
                name,
                signature,
            });
        };
        for item in &file.items {
            match item {
                Item::Mod(item) => {
                    children.push(declare(text(&item.ident), &item.vis, &item.attrs, None))
                }
                Item::Const(item) => drop(declare(text(&item.ident), &item.vis, &item.attrs, None)),
                Item::Type(item) => drop(declare(
                    text(&item.ident),
                    &item.vis,
                    &item.attrs,
                    Some(text(&item.ty)),
                )),
                Item::Use(item) => {
                    for (name, target) in imports(&item.tree, "") {
                        if name == "*" {
                            assert_eq!(target, "super::");
                            self.heirs.insert(module.to_vec());
                        } else {
                            declare(name, &item.vis, &item.attrs, Some(target));
                        }
                    }
                }
                Item::Struct(item) => {
                    declare(text(&item.ident), &item.vis, &item.attrs, None);
                    // Every struct has these two, by a derive or by a macro.
                    let derives = attributes(&item.attrs, "derive");
                    let derives =
                        derives.map(|all| all.replace("Debug", "").replace("PartialEq", ""));
                    derives.for_each(|all| add(&item.ident, None, all));
                    for field in item.fields.iter().filter(|field| is_public(&field.vis)) {
                        add(&item.ident, Some(text(&field.ident)), text(&field.ty));
                    }
                }
                Item::Enum(item) => {
                    declare(text(&item.ident), &item.vis, &item.attrs, None);
                    for variant in &item.variants {
                        add(
                            &item.ident,
                            Some(text(&variant.ident)),
                            text(&variant.fields),
                        );
                    }
                }
                Item::Impl(item) => {
                    let trait_name = item.trait_.as_ref().map(|(path, _)| text(path));
                    let mut signature = trait_name.clone().unwrap_or_default();
                    for member in &item.items {
                        match member {
                            ImplItem::Fn(part) if is_public(&part.vis) => {
                                add(
                                    &item.self_ty,
                                    Some(format!("{}()", part.sig.ident)),
                                    text(&part.sig),
                                );
                            }
                            ImplItem::Const(part) if is_public(&part.vis) => {
                                add(&item.self_ty, Some(text(&part.ident)), text(&part.ty));
                            }
                            ImplItem::Type(part) => signature += &format!(" {}", text(part)),
                            _ => {}
                        }
                    }
                    trait_name.inspect(|_| add(&item.self_ty, None, signature));
                }
                Item::Macro(item) => {
                    let call = Call::read(&item.mac);
                    for name in &call.defined {
                        declare(name.clone(), &public, &item.attrs, None);
                    }
                    for (owner, name, signature) in call.members {
                        add(
                            &syn::parse_str::<syn::Path>(&owner).unwrap(),
                            name,
                            signature,
                        );
                    }
                }
                Item::Static(_) | Item::Fn(_) => {}
                other => panic!("an item of a new sort: {}", text(other)),
            }
        }
        for (child, gates) in children {
            self.read(source, &child, &gates);
        }
    }

    /// The declaration that a path means in a module, unless it is in another crate.
    fn find(&self, module: &[String], path: &str) -> Option<ItemPath> {
        let mut found = module.to_vec();
        for segment in path.split("::").filter(|segment| *segment != "self") {
            if segment == "super" {
                found.pop();
                continue;
            }
            if segment == "crate" {
                found.clear();
                continue;
            }
            found.push(segment.to_owned());
            if !self.names.contains_key(&found) && self.heirs.contains(&found[..found.len() - 1]) {
                found.remove(found.len() - 2);
            }
            // The twins' impls import the module of the full types.
            if let ("full", Some(target)) = (segment, &self.names.get(&found)?.target) {
                found = self.find(module, target)?;
            }
        }
        Some(found)
    }

    /// The words of a signature, with imports and aliases followed to a definition.
    fn expand(&self, module: &[String], signature: &str) -> Vec<Result<ItemPath, String>> {
        let expand = |word: &str| {
            let name = word.rsplit("::").next().unwrap();
            let found = self
                .find(module, word)
                .filter(|_| name.starts_with(char::is_uppercase));
            let Some(found) = found else {
                return vec![Err(name.to_owned())];
            };
            match &self.names[&found].target {
                Some(target) => self.expand(&found[..found.len() - 1], target),
                None => vec![Ok(found)],
            }
        };
        // A long signature is wrapped, and then has a last comma.
        let words = signature.split_whitespace().filter(|word| *word != ",");
        words.flat_map(expand).collect()
    }

    fn surface(&self) -> BTreeMap<String, Vec<Vec<Word>>> {
        let is_reachable =
            |path: &ItemPath| (1..=path.len()).all(|end| self.names[&path[..end]].is_public);
        let public = Vec::from_iter(self.names.keys().filter(|path| is_reachable(path)).map(
            |path| {
                let (name, module) = path.split_last().unwrap();
                (path, self.expand(module, name))
            },
        ));
        let mut names: BTreeMap<&ItemPath, BTreeSet<String>> = BTreeMap::new();
        for (path, meaning) in &public {
            if let [Ok(definition)] = &meaning[..] {
                names.entry(definition).or_default().insert(path.join("::"));
            }
        }
        let names_of = |definition: &ItemPath| names.get(definition).cloned().unwrap_or_default();
        let word = |part: &Result<ItemPath, String>| match part {
            Ok(definition) => Word::Type(names_of(definition)),
            Err(text) => Word::Text(text.clone()),
        };

        let mut surface = BTreeMap::new();
        for (path, meaning) in &public {
            let mut gates = Vec::from_iter(&self.names[*path].gates);
            // The gate of a shared type's kinds may grow, so it must keep its position.
            gates.sort_by_key(|gate| !gate.contains("\"apply\"") && !gate.contains("\"builders\""));
            let gates = gates.into_iter().map(|gate| match gate.contains("all (") {
                true => Word::Text(gate.clone()),
                false => Word::AnyOf(
                    gate.split('"')
                        .skip(1)
                        .step_by(2)
                        .map(str::to_owned)
                        .collect(),
                ),
            });
            surface.insert(
                path.join("::"),
                vec![gates.chain(meaning.iter().map(word)).collect()],
            );
        }
        for member in &self.members {
            let [Ok(owner)] = &self.expand(&member.module, &member.owner)[..] else {
                continue;
            };
            let signature = self.expand(&member.module, &member.signature);
            let plain_words =
                Vec::from_iter(signature.iter().filter_map(|word| word.clone().err()));
            let name = member.name.clone().unwrap_or(plain_words.join(" "));
            for owner in names_of(owner) {
                let all: &mut Vec<_> = surface.entry(format!("{owner}.{name}")).or_default();
                all.push(signature.iter().map(word).collect());
            }
        }
        surface
    }
}
