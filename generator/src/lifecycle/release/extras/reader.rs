//! Reads the items of hand-written modules, and keeps the tokens that users can rely on.

use std::collections::{BTreeMap, BTreeSet};

use quote::quote;
use syn::punctuated::Punctuated;
use syn::{Attribute, Ident, ImplItem, Item, TraitItem, UseTree, Visibility};

use super::modules::{ModulePath, ModuleScope};
use super::tokens::{self, Tokens};

/// One public item.
pub(super) struct PublicItem {
    pub name: String,
    module: ModulePath,
    pub tokens: Tokens,
    /// The names of its type and of itself.
    pub method: Option<(String, String)>,
    /// Whether it is a module with a `path` attribute.
    pub is_moved_module: bool,
}

#[derive(Clone)]
pub(crate) struct TraitImpl {
    /// Its name among the items.
    pub item: String,
    pub trait_name: String,
    pub type_name: String,
}

/// What a name in a signature may stand for: an import, a private type, a constant or a macro.
struct Binding {
    /// The module in and below which it can be named.
    visible_in: ModulePath,
    declared_in: ModulePath,
    tokens: Tokens,
}

#[derive(Default)]
pub(super) struct ItemReader {
    pub entries: Vec<PublicItem>,
    pub impls: Vec<TraitImpl>,
    bindings: BTreeMap<String, Vec<Binding>>,
    /// The path of the module that is being read. The next two fields are its own too.
    module: ModulePath,
    conditions: Tokens,
    private_types: BTreeSet<String>,
}

impl ItemReader {
    /// An item's tokens, and those of every binding that they refer to, directly or not.
    pub fn resolved_tokens<'a>(&'a self, entry: &'a PublicItem) -> BTreeSet<&'a Tokens> {
        let mut found = BTreeSet::from([&entry.tokens]);
        let mut pending = vec![(&entry.module, &entry.tokens)];
        while let Some((module, tokens)) = pending.pop() {
            let bindings = tokens
                .iter()
                .filter_map(|token| self.bindings.get(token))
                .flatten();
            for binding in bindings.filter(|binding| module.starts_with(&binding.visible_in)) {
                if found.insert(&binding.tokens) {
                    pending.push((&binding.declared_in, &binding.tokens));
                }
            }
        }
        found
    }

    pub fn add(&mut self, name: String, tokens: Tokens) -> &mut PublicItem {
        self.entries.push_mut(PublicItem {
            name,
            module: self.module.clone(),
            tokens: [&self.conditions[..], &tokens].concat(),
            method: None,
            is_moved_module: false,
        })
    }

    fn path_of(&self, name: impl ToString) -> String {
        [&self.module[..], &[name.to_string()]].concat().join("::")
    }

    fn bind(&mut self, name: &Ident, visibility: &Visibility, tokens: Tokens) {
        let visible_in = match visibility {
            Visibility::Inherited => self.module.clone(),
            _ => ModulePath::new(),
        };
        let declared_in = self.module.clone();
        let bindings = self.bindings.entry(name.to_string()).or_default();
        bindings.push(Binding {
            visible_in,
            declared_in,
            tokens,
        });
    }

    pub fn scope(&mut self, scope: ModuleScope) {
        (self.module, self.conditions) = (scope.path, scope.conditions);
        let is_moved = self.conditions.windows(2).any(|pair| pair == ["path", "="]);
        if scope.is_public || is_moved {
            let entry = self.add(format!("mod {}", self.module.join("::")), Tokens::new());
            entry.is_moved_module = is_moved;
        }
        self.private_types.clear();
        let (impls, others): (Vec<_>, Vec<_>) = scope
            .items
            .into_iter()
            .partition(|item| matches!(item, Item::Impl(_)));
        others
            .into_iter()
            .chain(impls)
            .for_each(|item| self.item(item));
    }

    fn item(&mut self, mut item: Item) {
        match &mut item {
            Item::Fn(function) if is_public(&function.vis) => {
                tokens::anonymize(&mut function.sig);
                let (attributes, signature) = (&function.attrs, &function.sig);
                self.add(
                    self.path_of(&signature.ident),
                    tokens::of(quote!(#(#attributes)* #signature)),
                );
            }
            Item::Fn(_) => {}
            Item::Const(constant) if constant.ident != "_" => {
                let (attributes, ty) = (&constant.attrs, &constant.ty);
                if is_public(&constant.vis) {
                    self.add(
                        self.path_of(&constant.ident),
                        tokens::of(quote!(#(#attributes)* const #ty)),
                    );
                }
                // Its value matters where it is the length of an array.
                self.bind(&constant.ident, &constant.vis, tokens::of(&*constant));
            }
            Item::Static(value) if is_public(&value.vis) => {
                let (attributes, mutability, ty) = (&value.attrs, &value.mutability, &value.ty);
                let tokens = tokens::of(quote!(#(#attributes)* static #mutability #ty));
                self.add(self.path_of(&value.ident), tokens);
            }
            Item::Static(_) => {}
            Item::Struct(item) => {
                self.derives(&item.ident, &item.vis, &mut item.attrs);
                self.definition(&item.ident, &item.vis, tokens::of(&*item));
            }
            Item::Enum(item) => {
                self.derives(&item.ident, &item.vis, &mut item.attrs);
                self.definition(&item.ident, &item.vis, tokens::of(&*item));
            }
            Item::Union(item) => self.definition(&item.ident, &item.vis, tokens::of(&*item)),
            Item::Type(item) => self.definition(&item.ident, &item.vis, tokens::of(&*item)),
            Item::Trait(item) => {
                for member in &mut item.items {
                    if let TraitItem::Fn(method) = member {
                        tokens::anonymize(&mut method.sig);
                        method
                            .default
                            .iter_mut()
                            .for_each(|body| body.stmts.clear());
                    }
                }
                self.definition(&item.ident, &item.vis, tokens::of(&*item));
            }
            Item::Use(import) if tokens::are_for_tests(&import.attrs) => {}
            Item::Use(import) => {
                let start = [
                    tokens::of_attributes(&import.attrs),
                    tokens::of(import.leading_colon.as_ref()),
                ];
                self.import(&import.tree, &import.vis, start.concat());
            }
            Item::Impl(block) if tokens::are_for_tests(&block.attrs) => {}
            Item::Impl(block) => self.block(block),
            Item::Macro(item) => match &item.ident {
                Some(name) => {
                    if item
                        .attrs
                        .iter()
                        .any(|attribute| attribute.path().is_ident("macro_export"))
                    {
                        self.add(format!("{name}!"), tokens::of(&*item));
                    }
                    self.bind(name, &syn::parse_quote!(pub(crate)), tokens::of(&*item));
                }
                None => {
                    let name = tokens::of(&item.mac.path).concat();
                    self.add(self.path_of(format_args!("{name}!")), tokens::of(&*item));
                }
            },
            other => drop(self.add(self.path_of("_"), tokens::of(&*other))),
        }
    }

    fn definition(&mut self, name: &Ident, visibility: &Visibility, tokens: Tokens) {
        if is_public(visibility) {
            self.add(self.path_of(name), tokens);
            // It has an entry of its own, but may take over a name from the prelude.
            self.bind(
                name,
                &Visibility::Inherited,
                vec!["pub".to_owned(), name.to_string()],
            );
        } else {
            self.private_types.insert(name.to_string());
            self.bind(name, visibility, tokens);
        }
    }

    /// Moves each derive out of the attributes to an entry of its own, so that a new one only adds.
    fn derives(&mut self, name: &Ident, visibility: &Visibility, attributes: &mut Vec<Attribute>) {
        attributes.retain(|attribute| {
            let paths = Punctuated::<syn::Path, syn::Token![,]>::parse_terminated;
            let paths = attribute
                .path()
                .is_ident("derive")
                .then(|| attribute.parse_args_with(paths));
            let Some(Ok(paths)) = paths else {
                return true;
            };
            for path in paths.iter().filter(|_| is_public(visibility)) {
                self.block(&mut syn::parse_quote!(impl #path for #name {}));
            }
            false
        });
    }

    /// `path` has the tokens that lead to the tree.
    fn import(&mut self, tree: &UseTree, visibility: &Visibility, mut path: Tokens) {
        let (original, name) = match tree {
            UseTree::Path(segment) => {
                path.push(segment.ident.to_string());
                return self.import(&segment.tree, visibility, path);
            }
            UseTree::Group(group) => {
                let trees = group.items.iter();
                return trees.for_each(|tree| self.import(tree, visibility, path.clone()));
            }
            // Any name in a signature may come from it.
            UseTree::Glob(_) => {
                let name = format!("use {}::* in {}", path.join("::"), self.module.join("::"));
                self.add(name, [tokens::of(visibility), path].concat());
                return;
            }
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(leaf.rename.to_string())),
        };
        path.extend((original != "self").then(|| original.to_string()));
        let Some(name) = name.or_else(|| path.last().cloned()) else {
            return;
        };
        if is_public(visibility) {
            self.add(self.path_of(&name), path.clone());
        }
        if let Ok(name) = syn::parse_str(&name) {
            let is_wider = matches!(visibility, Visibility::Restricted(_));
            self.bind(
                &name,
                if is_wider {
                    visibility
                } else {
                    &Visibility::Inherited
                },
                path,
            );
        }
    }

    fn block(&mut self, block: &mut syn::ItemImpl) {
        let mut members = std::mem::take(&mut block.items);
        let type_name = match &*block.self_ty {
            syn::Type::Path(ty) => last_name(&ty.path),
            other => tokens::of(other).concat(),
        };
        let trait_path = block.trait_.as_ref().map(|(path, _)| path);
        let trait_name = trait_path.map(last_name);
        if trait_name
            .iter()
            .chain([&type_name])
            .any(|name| self.private_types.contains(name))
        {
            return;
        }
        let header = tokens::of(&*block);
        if let Some((path, trait_name)) = trait_path.zip(trait_name) {
            // The trait fixes the signatures of methods and constants, so they need no record.
            members.retain(|member| !matches!(member, ImplItem::Fn(_) | ImplItem::Const(_)));
            let item = format!("impl {} for {type_name}", tokens::of(path).concat());
            self.add(
                item.clone(),
                [header, tokens::of(quote!(#(#members)*))].concat(),
            );
            return self.impls.push(TraitImpl {
                item,
                trait_name,
                type_name,
            });
        }
        for member in &mut members {
            let (name, tokens) = match member {
                ImplItem::Fn(method) if is_public(&method.vis) => {
                    tokens::anonymize(&mut method.sig);
                    let (attributes, signature) = (&method.attrs, &method.sig);
                    (
                        signature.ident.to_string(),
                        quote!(#(#attributes)* #signature),
                    )
                }
                ImplItem::Const(constant) if is_public(&constant.vis) => {
                    let (attributes, ty) = (&constant.attrs, &constant.ty);
                    (
                        constant.ident.to_string(),
                        quote!(#(#attributes)* const #ty),
                    )
                }
                ImplItem::Fn(_) | ImplItem::Const(_) => continue,
                other => ("_".to_owned(), quote!(#other)),
            };
            let entry = self.add(
                format!("{type_name}::{name}"),
                [&header[..], &tokens::of(tokens)].concat(),
            );
            entry.method = Some((type_name.clone(), name));
        }
    }
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn last_name(path: &syn::Path) -> String {
    let last = path.segments.last();
    last.map(|segment| segment.ident.to_string())
        .unwrap_or_default()
}
