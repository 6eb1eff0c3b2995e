//! How one module spells the things that it refers to: briefly, unless a type shadows them.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::at_the_root;
use super::built_in::MARKER;
use super::code::Code;
use super::external::{self, External, Home, is_reserved};
use crate::codegen::model::{Body, Field, Ident, Model, ModulePath, Presence, Type, TypeId};
use crate::codegen::naming;
use crate::codegen::render::{Block, print};

/// The paragraphs of imports, in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Standard,
    OtherCrates,
    Generated,
}

pub(super) struct Scope<'a> {
    pub model: &'a Model,
    path: ModulePath,
    locals: HashSet<&'a str>,
    /// The parent module, where all its types can be imported at once.
    globbed: Option<usize>,
    uses_glob: Cell<bool>,
    uses_macros: Cell<bool>,
    /// Each imported name, and the module that it comes from.
    imports: RefCell<HashMap<String, (Section, Code)>>,
    /// The answers of [`Self::get`], which every type asks for again.
    externals: [OnceCell<Code>; external::ALL.len()],
}

/// The names that a module's types take.
pub(super) fn type_names(model: &Model, module: usize) -> impl Iterator<Item = &str> + Clone {
    let types = model.modules[module].types.iter();
    types
        .filter(|one| one.body != Body::Omitted)
        .map(|one| &one.name)
        .chain(model.kind_aliases.get(&module))
        .map(Ident::as_str)
}

impl<'a> Scope<'a> {
    /// `locals` are the names that the module defines.
    pub fn new(
        model: &'a Model,
        path: ModulePath,
        locals: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self {
            model,
            path,
            locals: locals.into_iter().collect(),
            globbed: None,
            uses_glob: Cell::new(false),
            uses_macros: Cell::new(false),
            imports: RefCell::default(),
            externals: [const { OnceCell::new() }; _],
        }
    }

    /// For a helper's module, which names nearly every type of its parent.
    pub fn below(mut self, parent: usize) -> Self {
        let names = type_names(self.model, parent);
        if !names
            .clone()
            .any(|name| is_reserved(name) || self.locals.contains(name))
        {
            self.locals.extend(names);
            self.globbed = Some(parent);
        }
        self
    }

    pub fn get(&self, item: External) -> Code {
        let (name, home) = external::ALL[item as usize];
        let spell = || match home {
            Home::Prelude(module) if self.locals.contains(name) => Code::qualified(module, name),
            Home::Prelude(_) => Code::new(name),
            Home::Standard(module) => self.import(Section::Standard, Code::new(module), name),
            Home::Crate(module) => self.import(Section::OtherCrates, Code::new(module), name),
        };
        self.externals[item as usize].get_or_init(spell).clone()
    }

    /// The stand-in for a `metadata` field.
    pub fn meta(&self) -> Code {
        self.import(
            Section::Generated,
            self.module(&at_the_root(naming::OBJECT_META)),
            "Meta",
        )
    }

    /// The value that says whose tables read k8s-openapi's types.
    pub fn marker(&self) -> Code {
        let tables = &self.model.tables.path;
        if *tables == self.path {
            return Code::new(MARKER);
        }
        self.import(Section::Generated, self.module(tables), MARKER)
    }

    /// What begins a call of one of the crate's macros.
    pub fn call(&self, name: &str) -> String {
        self.uses_macros.set(true);
        ["macros::", name, "!"].concat()
    }

    /// A type of this or another generated module.
    pub fn item(&self, module: &ModulePath, name: &Ident) -> Code {
        if *module == self.path {
            name.into()
        } else if is_reserved(name.as_str()) {
            Code::qualified(&self.module(module), name.as_str())
        } else {
            self.import(Section::Generated, self.module(module), name.as_str())
        }
    }

    /// A relative path, since `crate::` would be wrong in code that is pasted into another crate.
    pub fn module(&self, module: &ModulePath) -> Code {
        let (here, there) = (self.path.segments(), module.segments());
        let common = here
            .iter()
            .zip(there)
            .take_while(|(left, right)| left == right)
            .count();
        let mut segments = match here.len() - common {
            0 => vec!["self".into()],
            levels => vec!["super".into(); levels],
        };
        segments.extend(there[common..].iter().map(Ident::as_code));
        Code::new(segments.join("::"))
    }

    pub fn named(&self, id: TypeId) -> Code {
        let name = &self.model[id].name;
        if self.globbed == Some(id.module) {
            self.uses_glob.set(true);
            return name.into();
        }
        self.item(&self.model.modules[id.module].path, name)
    }

    pub fn ty(&self, ty: &Type) -> Code {
        match ty {
            Type::Bool => Code::new("bool"),
            Type::I32 => Code::new("i32"),
            Type::I64 => Code::new("i64"),
            Type::F64 => Code::new("f64"),
            Type::String => self.get(External::String),
            Type::IntOrString => self.get(External::IntOrString),
            Type::Json => self.get(External::Value),
            Type::ObjectMeta => self.get(External::ObjectMeta),
            Type::DateTime => self.get(External::DateTime),
            Type::MicroTime => self.get(External::MicroTime),
            Type::Duration => self.get(External::Duration),
            Type::BuiltIn(ty) => {
                let module = Code::qualified("k8s_openapi", ty.module());
                self.import(Section::OtherCrates, module, ty.name())
            }
            Type::Replaced(path) => Code::new(path.to_string()),
            Type::List(item) => self.generic(External::Vec, &self.ty(item)),
            Type::Map(value) => self.map_of(value),
            Type::OrNull(inner) => self.generic(External::Option, &self.ty(inner)),
            Type::Named(id) => self.named(*id),
            Type::Boxed(inner) => self.generic(External::Box, &self.ty(inner)),
        }
    }

    pub fn map_of(&self, value: &Type) -> Code {
        self.generic(
            External::BTreeMap,
            &[&self.get(External::String), ", ", &self.ty(value)].concat(),
        )
    }

    pub fn field_type(&self, field: &Field) -> Code {
        let ty = self.ty(&field.ty);
        match field.presence {
            Presence::Required | Presence::Implied => ty,
            Presence::Optional => self.generic(External::Option, &ty),
            Presence::Nullable => self.generic(External::Nullable, &ty),
        }
    }

    pub fn generic(&self, item: External, arguments: &str) -> Code {
        self.get(item).with_arguments(arguments)
    }

    /// The expression that stores `value` in a field.
    pub fn present(&self, presence: Presence, value: &str) -> Code {
        Code::new(match presence {
            Presence::Required | Presence::Implied => value.to_owned(),
            Presence::Optional => format!("Some({value})"),
            Presence::Nullable => format!("{}::Value({value})", self.get(External::Nullable)),
        })
    }

    /// Puts the imports before the code that needs them.
    pub fn finish(self, code: Vec<Block>) -> Vec<Block> {
        let macros = self.module(&self.model.macros);
        let mut by_module: BTreeMap<(Section, Code), BTreeSet<Code>> = BTreeMap::new();
        for (name, from) in self.imports.into_inner() {
            by_module.entry(from).or_default().insert(Code::new(name));
        }
        let mut sections: BTreeMap<Section, TokenStream> = BTreeMap::new();
        if self.uses_glob.get() {
            sections.insert(Section::Generated, quote! { use super::*; });
        }
        if self.uses_macros.get() {
            let imports = sections.entry(Section::Generated).or_default();
            imports.extend(quote!(use #macros as macros;));
        }
        for ((section, module), names) in by_module {
            let tree = use_tree(module, names.iter().map(Code::to_token_stream));
            sections
                .entry(section)
                .or_default()
                .extend(quote!(use #tree;));
        }
        sections.into_values().map(print).chain(code).collect()
    }

    fn import(&self, section: Section, module: Code, name: &str) -> Code {
        let mut imports = self.imports.borrow_mut();
        match imports.get(name) {
            Some((_, known)) if *known == module => {}
            None if !self.locals.contains(name) => {
                imports.insert(name.to_owned(), (section, module));
            }
            _ => return Code::qualified(&module, name),
        }
        Code::new(name.to_owned())
    }
}

fn use_tree(module: Code, leaves: impl Iterator<Item = TokenStream>) -> TokenStream {
    match &leaves.collect::<Vec<_>>()[..] {
        [only] => quote!(#module::#only),
        leaves => quote!(#module::{#(#leaves),*}),
    }
}
