//! A builder for each struct.

use quote::quote;
use syn::Expr;

use super::external::External;
use super::re_exports::{self, ReExport};
use super::scope::{Context, Scope};
use super::{docs, fields, headings, summary};
use crate::codegen::model::{
    Builder, Field, Ident, Method, Passing, Setting, Struct, Type, TypeId,
};
use crate::codegen::render::{Declaration, Source, print, print_macro_call, syntax};
use crate::options::Helper;
use crate::read::catalog;

pub(super) fn emit(context: Context<'_>, module: usize) -> Option<Source> {
    let model = context.model;
    if !model.has(Helper::Builders) {
        return None;
    }
    let builder_of = |id: TypeId| Some((id, model[id].members.builder.as_ref()?));
    let builders: Vec<_> = model.ids_in(module).filter_map(builder_of).collect();
    let names = builders.iter().map(|(_, builder)| builder.name.as_str());
    let path = model.modules[module].path_of(Helper::Builders);
    let scope = Scope::new(context, path, names).with_glob_of(module);
    let (mut blocks, mut aliases) = (Vec::new(), Vec::new());
    for (id, builder) in builders {
        if let Some(object) = model[id].body.as_struct() {
            blocks.push(Ok(macro_call(&scope, id, object, builder)));
        } else if let Some((target, original)) = builder_of(model.resolve(id)) {
            aliases.push(ReExport {
                module: scope.module(&model.modules[target.module].path_of(Helper::Builders)),
                there: original.name.clone(),
                here: &builder.name,
            });
        }
    }
    blocks.extend(re_exports::statements(aliases).map(print));
    let docs = vec![headings::OF_BUILDERS.to_owned()];
    Some(scope.finish(
        docs,
        Declaration::public(model.gate_of(Helper::Builders)),
        blocks,
    ))
}

fn macro_call(scope: &Scope<'_>, owner: TypeId, object: &Struct, builder: &Builder) -> String {
    let entries = builder
        .setters
        .chunk_by(|a, b| a.field == b.field)
        .map(|methods| {
            let (position, field) = (methods[0].field, &object.fields[methods[0].field]);
            let add = |chain, method: &Method<Setting>| {
                let (form, parameter) = setter(scope, owner, field, method.action);
                parameter.call(chain, form, &method.name)
            };
            let summary = summary::of_field(scope.model, owner, position);
            fields::macro_entry(&summary, field, fields::on_set(object, field), |start| {
                methods.iter().fold(start, add)
            })
        });
    let rest = builder
        .insert_other
        .iter()
        .zip(&object.rest)
        .map(|(method, rest)| {
            let chain = Parameter::value(scope, &rest.values).call(
                syntax::call("Rest", []),
                "insert_other",
                method,
            );
            syntax::field_value(syntax::docs(&[docs::REST]), &rest.name, chain)
        });
    let (name, to_builder) = (&builder.name, &builder.to_builder);
    let attributes = vec![syntax::attribute("builder", quote!(#name, #to_builder))];
    let owner = syntax::ident(scope.model[owner].name.as_str());
    let body = syntax::struct_literal(attributes, owner, entries.chain(rest));
    print_macro_call("builder", vec![body])
}

/// A form of the runtime's `setter!`, and what the method takes.
fn setter(
    scope: &Scope<'_>,
    owner: TypeId,
    field: &Field,
    setting: Setting,
) -> (&'static str, Parameter) {
    let whole = field.ty.non_null();
    let element = match whole {
        Type::List(element) | Type::Map(element) => element,
        _ => whole,
    };
    match setting {
        Setting::Name => ("set_name", Parameter::default()),
        Setting::Namespace => ("set_namespace", Parameter::default()),
        Setting::Label => ("insert_label", Parameter::default()),
        Setting::Annotation => ("insert_annotation", Parameter::default()),
        Setting::Owner => ("add_owner", Parameter::owner(scope, owner)),
        Setting::MergeMetadata => ("merge", Parameter::value(scope, whole)),
        Setting::SetNull => ("set_null", Parameter::default()),
        Setting::Set if matches!(field.ty, Type::OrNull(_)) => {
            ("set_option", Parameter::value(scope, &field.ty))
        }
        Setting::Set => ("set", Parameter::value(scope, whole)),
        Setting::Add => ("add", Parameter::value(scope, element)),
        Setting::Insert => ("insert", Parameter::value(scope, element)),
        Setting::Build => ("build", Parameter::closure(scope, element)),
        Setting::BuildAndAdd => ("build_and_add", Parameter::closure(scope, element)),
        Setting::BuildAndInsert => ("build_and_insert", Parameter::closure(scope, element)),
    }
}

/// What the macro needs to know of a method's parameter.
#[derive(Default)]
struct Parameter {
    types: Vec<syn::Type>,
    /// The argument after the method's name, such as the function that converts the value.
    extra: Option<Expr>,
}

impl Parameter {
    fn value(scope: &Scope<'_>, ty: &Type) -> Self {
        let (ty, extra) = match scope.model.passing(ty) {
            Passing::AsItIs => (scope.ty(ty), None),
            Passing::Unboxed => (
                scope.ty(ty.unboxed()),
                Some(function(scope, External::Box, "new")),
            ),
            Passing::Converted => (
                scope.impl_into(ty),
                Some(function(scope, External::Into, "into")),
            ),
        };
        Self {
            types: vec![ty],
            extra,
        }
    }

    /// A closure that builds a struct.
    fn closure(scope: &Scope<'_>, ty: &Type) -> Self {
        let model = scope.model;
        let types = ty.held().and_then(|id| {
            let module = model.modules[id.module].path_of(Helper::Builders);
            let builder = scope.item(&module, &model[id].members.builder.as_ref()?.name);
            Some([scope.named(id), builder].map(syntax::plain_type))
        });
        Self {
            types: types.into_iter().flatten().collect(),
            extra: matches!(ty, Type::Boxed(_)).then(|| function(scope, External::Box, "new")),
        }
    }

    /// The owners that a resource may have depend on its scope.
    fn owner(scope: &Scope<'_>, resource: TypeId) -> Self {
        let resource = scope.model.resource_of(resource.module);
        let name = match resource.map(|(_, resource)| resource.scope) {
            Some(catalog::Scope::Cluster) => "Cluster",
            _ => "Namespaced",
        };
        Self {
            types: Vec::new(),
            extra: Some(syntax::name(name)),
        }
    }

    fn call(self, chain: Expr, form: &str, method: &Ident) -> Expr {
        let arguments = [syntax::name(method.as_str())]
            .into_iter()
            .chain(self.extra);
        syntax::method_call(chain, form, self.types, arguments.collect())
    }
}

fn function(scope: &Scope<'_>, owner: External, name: &str) -> Expr {
    let mut path = scope.get(owner);
    path.segments.push(syntax::ident(name).into());
    syntax::value(path)
}
