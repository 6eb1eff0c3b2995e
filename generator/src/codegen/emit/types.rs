//! The module that defines a kind's types.

use std::collections::BTreeMap;

use quote::quote;

use super::code::Code;
use super::scope::{Scope, type_names};
use super::{apply, built_in, docs, enums, resource, structs};
use crate::codegen::markdown::{code, paragraphs};
use crate::codegen::model::{
    Body, BuiltIn, Ident, Impl, Model, Module, ModulePath, Role, Struct, Type, TypeId, Versions,
};
use crate::codegen::render::{Block, Declaration, Source, print};

pub(super) fn emit(model: &Model, position: usize) -> Option<Source> {
    let module = &model.modules[position];
    let scope = Scope::new(model, module.path.clone(), type_names(model, position));
    let mut blocks = Vec::new();
    let (mut maps, mut aliases, mut built_ins) = (Vec::new(), Vec::new(), Vec::new());
    for id in model.ids_in(position) {
        let (definition, name) = (&model[id], &model[id].name);
        match &definition.body {
            Body::Struct(object) => blocks.extend(of_struct(&scope, id, object)),
            Body::Enum(choice) => {
                let docs = type_docs(&scope, id);
                blocks.push(Ok(enums::emit(&scope, definition, choice, &docs)));
            }
            Body::Replaced(path) => {
                blocks.push(type_alias(
                    &docs::lines(&definition.docs),
                    name,
                    Code::new(path.to_string()),
                ));
            }
            Body::MapAlias => {
                let docs = ["An object whose schema declares no fields.".to_owned()];
                maps.push(type_alias(&docs, name, scope.map_of(&Type::Json)));
            }
            Body::Alias(target) => aliases.push(ReExport {
                module: model.modules[target.module].path.clone(),
                there: &model[*target].name,
                here: name,
            }),
            Body::BuiltIn(ty) => built_ins.push((*ty, name)),
            Body::Omitted => {}
        }
    }
    aliases.extend(model.kind_aliases.get(&position).map(|here| ReExport {
        module: module.path.clone(),
        there: module.root_name(),
        here,
    }));
    blocks.extend(maps);
    blocks.extend(built_in_aliases(model, &built_ins));
    blocks.extend(re_exports(&scope, aliases));
    let gate = module.gate.clone();
    let declaration = match module.role {
        // Which of its helpers' aliases are needed depends on the kinds that are enabled.
        Role::Shared { .. } => Declaration {
            gate,
            ..Declaration::private_allowing("unused_imports")
        },
        _ => Declaration::public(gate),
    };
    Some(Source {
        path: module.path.clone(),
        docs: module_docs(module),
        declaration,
        blocks: scope.finish(blocks),
    })
}

fn of_struct(scope: &Scope<'_>, id: TypeId, object: &Struct) -> Vec<Block> {
    let mut blocks = vec![Ok(structs::emit(scope, id, object, &type_docs(scope, id)))];
    if object.is_resource {
        blocks.extend(resource::emit(scope, id, object).into_iter().map(Ok));
    }
    for one in &scope.model[id].members.impls {
        match *one {
            Impl::FromFull(full) => blocks.extend(apply::conversion(scope, id, full).map(Ok)),
            Impl::FromBuiltIn(ty) => blocks.extend(apply::conversion_of_built_in(scope, id, ty)),
            Impl::Extract(full) => blocks.extend(
                apply::extraction(scope, id, full)
                    .into_iter()
                    .flatten()
                    .map(print),
            ),
            _ => {}
        }
    }
    blocks
}

fn type_alias(docs: &[String], name: &Ident, target: Code) -> Block {
    let docs = docs::attributes(docs);
    print(quote!(#docs pub type #name = #target;))
}

/// One `pub use` for each of k8s-openapi's modules. Inlined, each would be a page of docs.
fn built_in_aliases(model: &Model, aliases: &[(BuiltIn, &Ident)]) -> Vec<Block> {
    let mut by_versions: BTreeMap<Versions, Vec<_>> = BTreeMap::new();
    for &(ty, here) in aliases {
        let items = by_versions.entry(model.tables.versions(ty).unwrap_or_default());
        items
            .or_default()
            .push((Code::qualified("k8s_openapi", ty.module()), ty.name(), here));
    }
    let statements = by_versions.into_iter().flat_map(|(versions, items)| {
        let statements = public_uses(items.into_iter());
        statements.map(move |statement| {
            built_in::only_in(versions, format!("#[doc(no_inline)]\n{statement}"))
        })
    });
    statements.map(Ok).collect()
}

/// Another module's item, under a name of this one.
pub(super) struct ReExport<'a> {
    pub module: ModulePath,
    pub there: &'a Ident,
    pub here: &'a Ident,
}

/// One `pub use` for each module.
pub(super) fn re_exports(scope: &Scope<'_>, items: Vec<ReExport<'_>>) -> Vec<Block> {
    let items = (items.iter()).map(|one| (scope.module(&one.module), one.there.as_str(), one.here));
    public_uses(items).map(Ok).collect()
}

/// Each item is a module, a name there, and its name here.
fn public_uses<'a>(
    items: impl Iterator<Item = (Code, &'a str, &'a Ident)>,
) -> impl Iterator<Item = String> {
    const DERIVES: [&str; 8] = [
        "Clone",
        "Debug",
        "Default",
        "Eq",
        "Hash",
        "Ord",
        "PartialEq",
        "PartialOrd",
    ];
    let mut by_module: BTreeMap<Code, Vec<String>> = BTreeMap::new();
    let mut aliases = Vec::new();
    for (module, there, here) in items {
        // rustc cannot resolve a derive while an import of that name waits for the derived type.
        if DERIVES.contains(&here.as_str()) {
            aliases.push(format!(
                "/// Another name for `{there}`.\npub type {here} = {module}::{there};\n"
            ));
            continue;
        }
        let leaf = if there == here.as_str() {
            there.to_owned()
        } else {
            format!("{there} as {here}")
        };
        by_module.entry(module).or_default().push(leaf);
    }
    by_module
        .into_iter()
        .map(|(module, leaves)| match &leaves[..] {
            [only] => format!("pub use {module}::{only};\n"),
            _ => format!(
                "pub use {module}::{{\n    {},\n}};\n",
                leaves.join(",\n    ")
            ),
        })
        .chain(aliases)
}

fn type_docs(scope: &Scope<'_>, id: TypeId) -> Vec<String> {
    let (module, definition) = (&scope.model.modules[id.module], &scope.model[id]);
    let mut lines = match (&module.role, &definition.docs.description) {
        (Role::Apply { .. }, _) => vec![format!(
            "[`super::{}`] with every field optional.",
            definition.name
        )],
        (Role::BuiltInTwins { of }, _) => {
            vec![format!("`{}` with every field optional.", of[id.index])]
        }
        (Role::Shared { kinds }, None) => vec![format!(
            "A shape that these kinds have in common: {}.",
            Vec::from_iter(kinds.iter().map(|kind| code(kind))).join(", ")
        )],
        (_, Some(_)) => Vec::new(),
        (_, None) if definition.path.0.is_empty() => {
            vec![format!("The {} type.", code(&module.subject))]
        }
        (_, None) => vec![format!(
            "The value of {}.",
            code(&definition.path.to_string())
        )],
    };
    docs::append(&mut lines, docs::lines(&definition.docs));
    if id.index == 0 {
        docs::append(&mut lines, version_notes(module));
    }
    lines
}

fn module_docs(module: &Module) -> Vec<String> {
    let subject = code(&module.subject);
    let mut lines = vec![match &module.role {
        Role::Resource(resource) => {
            format!("The kind {subject} of {}.", code(&resource.api_version))
        }
        Role::Component => format!("The schema {subject}."),
        Role::Shared { kinds } => format!(
            "The shapes that these kinds have in common: {}.",
            kinds.join(", ")
        ),
        Role::Apply { .. } => {
            "Twins for server-side apply, which send only the fields that were set.".to_owned()
        }
        Role::BuiltInTwins { .. } => {
            "Twins of k8s-openapi's structs, for server-side apply.".to_owned()
        }
    }];
    docs::append(&mut lines, version_notes(module));
    lines
}

fn version_notes(module: &Module) -> Vec<String> {
    let mut lines = Vec::new();
    let Role::Resource(resource) = &module.role else {
        return lines;
    };
    if !resource.is_served {
        lines.push(
            "**This version is not served:** the API server answers no request for it.".to_owned(),
        );
    }
    if resource.is_deprecated {
        docs::append(&mut lines, ["**This version is deprecated.**".to_owned()]);
        docs::append(
            &mut lines,
            resource
                .deprecation_warning
                .iter()
                .flat_map(|text| paragraphs(text)),
        );
    }
    lines
}
