//! How one module names the things that it refers to: by an import, unless a type shadows the name.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use proc_macro2::TokenStream;
use quote::quote;

use super::external::{self, External, Origin, is_reserved};
use crate::codegen::model::{Field, Ident, Model, ModulePath, Presence, Tables, Type, TypeId};
use crate::codegen::naming;
use crate::codegen::render::{Block, Declaration, Source, print, syntax};
use crate::options::{Helper, Product};

/// What every emitter works from.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub model: &'a Model,
    /// The module of the crate at which the model's paths start.
    pub root: &'a ModulePath,
}

/// The paragraphs of imports, in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Standard,
    OtherCrates,
    Generated,
}

pub(super) struct Scope<'a> {
    pub model: &'a Model,
    root: &'a ModulePath,
    path: ModulePath,
    locals: HashSet<&'a str>,
    /// The parent module, where all its types can be imported at once.
    globbed: Option<usize>,
    uses_glob: Cell<bool>,
    /// Each imported name, and the module that it comes from.
    imports: RefCell<HashMap<Ident, (Section, ModulePath)>>,
    /// A cache for [`Self::get`].
    externals: [OnceCell<ModulePath>; external::ALL.len()],
}

impl<'a> Scope<'a> {
    /// `locals` are the names that the module defines.
    pub fn new(
        context: Context<'a>,
        path: ModulePath,
        locals: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self {
            model: context.model,
            root: context.root,
            path,
            locals: locals.into_iter().collect(),
            globbed: None,
            uses_glob: Cell::new(false),
            imports: RefCell::default(),
            externals: [const { OnceCell::new() }; _],
        }
    }

    /// Imports all the types of the parent module, unless that would shadow a name.
    pub fn with_glob_of(mut self, parent: usize) -> Self {
        let names = self.model.type_names(parent);
        if !names
            .clone()
            .any(|name| is_reserved(name) || self.locals.contains(name))
        {
            self.locals.extend(names);
            self.globbed = Some(parent);
        }
        self
    }

    pub fn get(&self, item: External) -> syn::Path {
        syntax::path(self.externals[item as usize].get_or_init(|| {
            let (name, origin) = external::ALL[item as usize];
            let name = Ident::new(name);
            match origin {
                Origin::Prelude(module) if self.locals.contains(name.as_str()) => {
                    ModulePath::parse(module).child(name)
                }
                Origin::Prelude(_) => ModulePath::ROOT.child(name),
                Origin::Standard(module) => {
                    self.import(Section::Standard, ModulePath::parse(module), name)
                }
                Origin::Crate(module) => {
                    self.import(Section::OtherCrates, ModulePath::parse(module), name)
                }
            }
        }))
    }

    /// The type that says which impls read and write k8s-openapi's types.
    pub fn marker(&self, tables: &Tables) -> syn::Path {
        if tables.path == self.path {
            return syntax::ident(tables.marker).into();
        }
        let (module, name) = (self.module(&tables.path), Ident::new(tables.marker));
        syntax::path(&self.import(Section::Generated, module, name))
    }

    /// A type of this or another generated module.
    pub fn item(&self, module: &ModulePath, name: &Ident) -> syn::Path {
        if *module == self.path {
            syntax::ident(name.as_str()).into()
        } else if is_reserved(name.as_str()) {
            syntax::path(&self.module(module).child(name.clone()))
        } else {
            syntax::path(&self.import(Section::Generated, self.module(module), name.clone()))
        }
    }

    /// The path to the items of a generated module. Those of another part of `shared` are reached as users do.
    pub fn module(&self, module: &ModulePath) -> ModulePath {
        let is_near = || self.path.segments().starts_with(&module.segments()[..3]);
        let public = naming::public_path(module).filter(|_| !is_near());
        self.private_module(public.as_ref().unwrap_or(module))
    }

    /// The path of the module itself. It has at most one `super`, and otherwise starts at the root.
    pub fn private_module(&self, module: &ModulePath) -> ModulePath {
        let (here, there) = (self.path.segments(), module.segments());
        let pairs = here.iter().zip(there);
        let common = pairs.take_while(|(left, right)| left == right).count();
        let (start, rest) = match (here.len() - common, self.model.product) {
            (0, _) => (ModulePath::parse("self"), &there[common..]),
            (1, _) => (ModulePath::parse("super"), &there[common..]),
            (_, Product::Crate) => (ModulePath::parse("crate").join(self.root.segments()), there),
            (_, Product::Module) => (ModulePath::parse(naming::ROOT_ALIAS), there),
        };
        start.join(rest)
    }

    /// The constant that holds an embedded CRD or schema.
    pub fn embedded_json(&self, definition: usize) -> TokenStream {
        let module = self.module(&self.model.definitions[definition].path);
        quote!(#module::JSON)
    }

    pub fn named(&self, id: TypeId) -> syn::Path {
        let name = &self.model[id].name;
        if self.globbed == Some(id.module) {
            self.uses_glob.set(true);
            return syntax::ident(name.as_str()).into();
        }
        self.item(&self.model.modules[id.module].path, name)
    }

    pub fn ty(&self, ty: &Type) -> syn::Type {
        syntax::plain_type(match ty {
            Type::Bool => syntax::ident("bool").into(),
            Type::I32 => syntax::ident("i32").into(),
            Type::I64 => syntax::ident("i64").into(),
            Type::F64 => syntax::ident("f64").into(),
            Type::String => self.get(External::String),
            Type::IntOrString => self.get(External::IntOrString),
            Type::Json => self.get(External::Value),
            Type::ObjectMeta => self.get(External::ObjectMeta),
            Type::DateTime => self.get(External::DateTime),
            Type::MicroTime => self.get(External::MicroTime),
            Type::Duration => self.get(External::Duration),
            Type::BuiltIn(ty) => {
                let name = Ident::new(ty.name());
                syntax::path(&self.import(Section::OtherCrates, ty.module_path(), name))
            }
            Type::Named(id) => self.named(*id),
            Type::Replaced(path) => return syn::parse_quote!(#path),
            Type::List(item) => return self.generic(External::Vec, self.ty(item)),
            Type::Map(value) => return self.map_of(value),
            Type::OrNull(inner) => return self.generic(External::Option, self.ty(inner)),
            Type::Boxed(inner) => return self.generic(External::Box, self.ty(inner)),
        })
    }

    pub fn map_of(&self, value: &Type) -> syn::Type {
        let arguments = [self.ty(&Type::String), self.ty(value)];
        syntax::plain_type(syntax::with_arguments(
            self.get(External::BTreeMap),
            arguments,
        ))
    }

    pub fn field_type(&self, field: &Field) -> syn::Type {
        let ty = self.ty(&field.ty);
        match field.presence {
            Presence::Required | Presence::Implied => ty,
            Presence::Optional => self.generic(External::Option, ty),
            Presence::Nullable => self.generic(External::Nullable, ty),
        }
    }

    fn generic(&self, item: External, argument: syn::Type) -> syn::Type {
        syntax::plain_type(syntax::with_arguments(self.get(item), [argument]))
    }

    /// `impl Into<ty>`
    pub fn impl_into(&self, ty: &Type) -> syn::Type {
        syntax::impl_trait(syntax::with_arguments(
            self.get(External::Into),
            [self.ty(ty)],
        ))
    }

    /// The expression that a field holds when it has this value.
    pub fn present(&self, presence: Presence, value: TokenStream) -> TokenStream {
        match presence {
            Presence::Required | Presence::Implied => value,
            Presence::Optional => quote!(Some(#value)),
            Presence::Nullable => {
                let nullable = self.get(External::Nullable);
                quote!(#nullable::Value(#value))
            }
        }
    }

    /// The finished module, with its imports before `code`.
    pub fn finish(self, docs: Vec<String>, declaration: Declaration, code: Vec<Block>) -> Source {
        let mut by_module: BTreeMap<(Section, ModulePath), BTreeSet<Ident>> = BTreeMap::new();
        for (name, origin) in self.imports.into_inner() {
            by_module.entry(origin).or_default().insert(name);
        }
        let mut sections: BTreeMap<Section, TokenStream> = BTreeMap::new();
        if self.uses_glob.get() {
            sections.insert(Section::Generated, quote! { use super::*; });
        }
        for ((section, module), names) in by_module {
            let import = match &Vec::from_iter(names)[..] {
                [only] => quote!(use #module::#only;),
                names => quote!(use #module::{#(#names),*};),
            };
            sections.entry(section).or_default().extend(import);
        }
        Source {
            path: self.path,
            docs,
            declaration,
            blocks: sections.into_values().map(print).chain(code).collect(),
        }
    }

    /// The same for a helper's private module, which is left out if it has no code.
    pub fn finish_helper(self, helper: Helper, docs: &str, code: Vec<Block>) -> Option<Source> {
        let declaration = Declaration {
            gate: self.model.gate_of(helper),
            ..Declaration::default()
        };
        (!code.is_empty()).then(|| self.finish(vec![docs.to_owned()], declaration, code))
    }

    /// Imports a name unless it is taken, and gives the path by which this module reaches it.
    fn import(&self, section: Section, module: ModulePath, name: Ident) -> ModulePath {
        let mut imports = self.imports.borrow_mut();
        match imports.get(&name) {
            Some((_, known)) if *known == module => {}
            None if !self.locals.contains(name.as_str()) => {
                imports.insert(name.clone(), (section, module));
            }
            _ => return module.child(name),
        }
        ModulePath::ROOT.child(name)
    }
}
