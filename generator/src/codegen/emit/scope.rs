//! How one module spells the things that it refers to: briefly, unless a type shadows them.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::code::{Code, ident};
use super::{Block, Context, OBJECT_META};
use crate::codegen::model::{Field, Presence, Type, TypeId};

const CODEGEN: &str = "crdsmith_runtime::codegen";
const RUNTIME: &str = "crdsmith_runtime";
const SERDE: &str = "crdsmith_runtime::serde";

/// The prelude's types and traits that generated code names, with their modules.
const PRELUDE: &[(&str, &str)] = &[
    ("Option", "std::option"),
    ("String", "std::string"),
    ("Result", "std::result"),
    ("Vec", "std::vec"),
    ("Into", "std::convert"),
    ("FnOnce", "std::ops"),
    ("From", "std::convert"),
    ("Default", "std::default"),
    ("Box", "std::boxed"),
];

/// The other names that it uses.
const IMPORTS: &[(&str, &str)] = &[
    ("Node", CODEGEN),
    ("Shape", CODEGEN),
    ("Input", CODEGEN),
    ("Output", CODEGEN),
    ("Outcome", CODEGEN),
    ("serialize", CODEGEN),
    ("deserialize", CODEGEN),
    ("Serialize", SERDE),
    ("Serializer", SERDE),
    ("Deserialize", SERDE),
    ("Deserializer", SERDE),
    ("BTreeMap", "std::collections"),
    ("IntOrString", RUNTIME),
    ("Nullable", RUNTIME),
    ("Value", RUNTIME),
    ("UndefinedField", RUNTIME),
    ("MissingFields", RUNTIME),
    ("Draft", CODEGEN),
    ("Constant", CODEGEN),
    ("Foreign", CODEGEN),
    ("NullableForeign", CODEGEN),
    ("Document", CODEGEN),
    ("FromInput", CODEGEN),
    ("Rejection", CODEGEN),
    ("Write", CODEGEN),
    ("deserialize_with", CODEGEN),
    ("json_schema", CODEGEN),
    ("parse_embedded", CODEGEN),
    ("fmt", "std"),
    ("Cow", "std::borrow"),
    ("JsonSchema", "crdsmith_runtime::schemars"),
    ("Schema", "crdsmith_runtime::schemars"),
    ("SchemaGenerator", "crdsmith_runtime::schemars"),
    (
        "ObjectMeta",
        "k8s_openapi::apimachinery::pkg::apis::meta::v1",
    ),
    (
        "CustomResourceDefinition",
        "k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1",
    ),
];

/// Our generic parameters, and our own item that any module may import.
const OTHER_NAMES: [&str; 3] = ["S", "D", "Meta"];

pub(super) struct Scope<'a> {
    pub cx: &'a Context<'a>,
    path: Vec<String>,
    locals: HashSet<String>,
    /// The parent module, where all its types can be imported at once.
    globbed: Option<usize>,
    uses_glob: Cell<bool>,
    /// Each imported name, and the module that it comes from.
    imports: RefCell<HashMap<String, String>>,
    /// The answers of [`Self::get`], which every type asks for again.
    known: RefCell<Vec<(&'static str, Code)>>,
}

impl<'a> Scope<'a> {
    /// `locals` are the names that the module defines.
    pub fn new(
        cx: &'a Context<'a>,
        path: Vec<String>,
        locals: impl IntoIterator<Item = String>,
    ) -> Self {
        Self {
            cx,
            path,
            locals: locals.into_iter().collect(),
            globbed: None,
            uses_glob: Cell::new(false),
            imports: RefCell::default(),
            known: RefCell::default(),
        }
    }

    /// For a helper's module, which names nearly every type of its parent.
    pub fn below(mut self, parent: usize) -> Self {
        let mut names = self.cx.model.modules[parent]
            .types
            .iter()
            .map(|one| &one.name);
        if !names
            .clone()
            .any(|name| is_reserved(name) || self.locals.contains(name))
        {
            self.locals.extend(names.by_ref().cloned());
            self.globbed = Some(parent);
        }
        self
    }

    /// A name from [`PRELUDE`] or [`IMPORTS`].
    pub fn get(&self, name: &'static str) -> Code {
        let mut known = self.known.borrow_mut();
        if let Some((_, code)) = known.iter().find(|entry| entry.0 == name) {
            return code.clone();
        }
        let find =
            |table: &[(&str, &'static str)]| Some(table.iter().find(|entry| entry.0 == name)?.1);
        let code = match (find(PRELUDE), self.locals.contains(name)) {
            (Some(module), true) => Code::qualified(module, name),
            (Some(_), false) => Code::new(name),
            (None, _) => self.import(find(IMPORTS).unwrap_or(RUNTIME), name.into()),
        };
        known.push((name, code.clone()));
        code
    }

    /// The stand-in for a `metadata` field.
    pub fn meta(&self) -> Code {
        self.import(&self.relative(&[OBJECT_META.to_owned()]), "Meta".into())
    }

    /// An item of another generated module.
    pub fn item(&self, module: &[String], name: &str) -> Code {
        if module == self.path {
            Code::new(name.to_owned())
        } else if is_reserved(name) {
            self.qualified_item(module, name)
        } else {
            self.import(&self.relative(module), name.to_owned().into())
        }
    }

    /// The same with no import, for code that a feature may leave out.
    pub fn qualified_item(&self, module: &[String], name: &str) -> Code {
        Code::qualified(&self.relative(module), name)
    }

    pub fn module(&self, module: &[String]) -> Code {
        Code::path(&self.relative(module))
    }

    pub fn named(&self, id: TypeId) -> Code {
        let name = &self.cx.model[id].name;
        if self.globbed == Some(id.module) {
            self.uses_glob.set(true);
            return Code::new(name.clone());
        }
        self.item(&self.cx.model.modules[id.module].path, name)
    }

    pub fn ty(&self, ty: &Type) -> Code {
        match ty {
            Type::Bool => Code::new("bool"),
            Type::I32 => Code::new("i32"),
            Type::I64 => Code::new("i64"),
            Type::F64 => Code::new("f64"),
            Type::String => self.get("String"),
            Type::IntOrString => self.get("IntOrString"),
            Type::Json => self.get("Value"),
            Type::ObjectMeta => self.get("ObjectMeta"),
            Type::List(item) => self.generic("Vec", &self.ty(item)),
            Type::Map(value) => self.map_of(value),
            Type::OrNull(inner) => self.generic("Option", &self.ty(inner)),
            Type::Named(id) => self.named(*id),
            Type::Boxed(id) => self.generic("Box", &self.named(*id)),
        }
    }

    pub fn map_of(&self, value: &Type) -> Code {
        self.generic(
            "BTreeMap",
            &[&self.get("String"), ", ", &self.ty(value)].concat(),
        )
    }

    pub fn field_type(&self, field: &Field) -> Code {
        let ty = self.ty(&field.ty);
        match field.presence {
            Presence::Required | Presence::Implied => ty,
            Presence::Optional => self.generic("Option", &ty),
            Presence::Nullable => self.generic("Nullable", &ty),
        }
    }

    pub fn generic(&self, name: &'static str, arguments: &str) -> Code {
        self.get(name).with_arguments(arguments)
    }

    /// The expression that stores `value` in a field.
    pub fn present(&self, field: &Field, value: TokenStream) -> TokenStream {
        match field.presence {
            Presence::Required | Presence::Implied => value,
            Presence::Optional => quote!(Some(#value)),
            Presence::Nullable => {
                let nullable = self.get("Nullable");
                quote!(#nullable::Value(#value))
            }
        }
    }

    /// Puts the imports before the code that needs them.
    pub fn finish(self, code: Vec<Block>) -> Vec<Block> {
        let mut by_module: BTreeMap<(u8, String), BTreeSet<String>> = BTreeMap::new();
        for (name, module) in self.imports.into_inner() {
            let section = match module.split("::").next() {
                Some("std") => 0,
                Some("self" | "super") => 2,
                _ => 1,
            };
            by_module.entry((section, module)).or_default().insert(name);
        }
        let mut sections = [TokenStream::new(), TokenStream::new(), TokenStream::new()];
        if self.uses_glob.get() {
            sections[2] = quote!(
                use super::*;
            );
        }
        for ((section, module), names) in by_module {
            let tree = use_tree(
                Code::path(&module),
                names.iter().map(|name| ident(name).into_token_stream()),
            );
            sections[usize::from(section)].extend(quote!(use #tree;));
        }
        let sections = sections.into_iter().filter(|section| !section.is_empty());
        sections.map(Block::Code).chain(code).collect()
    }

    fn import(&self, module: &str, name: Cow<'static, str>) -> Code {
        let mut imports = self.imports.borrow_mut();
        match imports.get(&*name) {
            Some(known) if known == module => {}
            None if !self.locals.contains(&*name) => {
                imports.insert(name.to_string(), module.to_owned());
            }
            _ => return Code::qualified(module, &name),
        }
        Code::new(name)
    }

    /// `crate::` would be wrong in code that is pasted into another crate.
    fn relative(&self, module: &[String]) -> String {
        let common = self
            .path
            .iter()
            .zip(module)
            .take_while(|(left, right)| left == right)
            .count();
        let start = match self.path.len() - common {
            0 => vec!["self"],
            levels => vec!["super"; levels],
        };
        let rest = module[common..].iter().map(String::as_str);
        start.into_iter().chain(rest).collect::<Vec<_>>().join("::")
    }
}

pub(super) fn is_reserved(name: &str) -> bool {
    PRELUDE.iter().chain(IMPORTS).any(|entry| entry.0 == name) || OTHER_NAMES.contains(&name)
}

pub(super) fn use_tree(module: Code, leaves: impl Iterator<Item = TokenStream>) -> TokenStream {
    match &leaves.collect::<Vec<_>>()[..] {
        [only] => quote!(#module::#only),
        leaves => quote!(#module::{#(#leaves),*}),
    }
}
