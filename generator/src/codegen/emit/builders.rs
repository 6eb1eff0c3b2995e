//! A builder for each struct.

use super::code::literal;
use super::external::External;
use super::scope::Scope;
use super::types::{ReExport, re_exports};
use super::{helper_source, macros};
use crate::codegen::model::{
    Builder, Field, Ident, Model, Passing, Presence, Setting, Struct, Type, TypeId,
};
use crate::codegen::render::Source;
use crate::options::Helper;
use crate::read::catalog;

pub(super) fn emit(model: &Model, module: usize) -> Option<Source> {
    if !model.has(Helper::Builders) {
        return None;
    }
    let builder_of = |id: TypeId| Some((id, model[id].members.builder.as_ref()?));
    let builders: Vec<_> = model.ids_in(module).filter_map(builder_of).collect();
    let names = builders.iter().map(|(_, builder)| builder.name.as_str());
    let path = model.modules[module].path_of(Helper::Builders);
    let scope = Scope::new(model, path, names).below(module);
    let (mut blocks, mut aliases) = (Vec::new(), Vec::new());
    for (id, builder) in builders {
        if let Some(object) = model[id].body.as_struct() {
            blocks.push(Ok(call(&scope, id, object, builder)));
        } else if let Some((target, original)) = builder_of(model.resolve(id)) {
            aliases.push(ReExport {
                module: model.modules[target.module].path_of(Helper::Builders),
                there: &original.name,
                here: &builder.name,
            });
        }
    }
    blocks.extend(re_exports(&scope, aliases));
    let docs = "The builders that `builder()` gives.";
    let mut source = helper_source(model, module, Helper::Builders, docs, scope.finish(blocks));
    source.declaration.is_public = true;
    Some(source)
}

fn call(scope: &Scope<'_>, id: TypeId, object: &Struct, builder: &Builder) -> String {
    let fields = object.fields.iter();
    let required = fields.filter(|field| field.presence == Presence::Required);
    let required = Vec::from_iter(required.map(|field| literal(&field.wire))).join(", ");
    let setters = builder.setters.iter().map(|method| {
        let field = &object.fields[method.field];
        setter(scope, id, field, method.action, &method.name)
    });
    let other = builder.insert_other.iter().zip(&object.rest);
    let other = other.map(|(name, rest)| {
        format!(
            "insert_other({}: {})",
            rest.name,
            taking(scope, &rest.values, name)
        )
    });
    let lines = String::from_iter(
        setters
            .chain(other)
            .map(|line| ["    ", &line, "\n"].concat()),
    );
    let to_builder = String::from_iter(builder.to_builder.iter().map(|name| format!(", {name}")));
    let (call, owner, name) = (scope.call("builder"), &scope.model[id].name, &builder.name);
    format!("{call}({owner} => {name}{to_builder} [{required}] {{\n{lines}}});\n")
}

fn setter(
    scope: &Scope<'_>,
    owner: TypeId,
    field: &Field,
    setting: Setting,
    name: &Ident,
) -> String {
    let element = match field.ty.non_null() {
        Type::List(element) | Type::Map(element) => element,
        whole => whole,
    };
    let (form, rest) = match setting {
        Setting::Name => return format!("metadata_text(name => {name})"),
        Setting::Namespace => return format!("metadata_text(namespace => {name})"),
        Setting::Label => return format!("metadata_entry(labels => {name})"),
        Setting::Annotation => return format!("metadata_entry(annotations => {name})"),
        Setting::Owner => {
            let resource = scope.model.resource_of(owner.module);
            let kind_scope = match resource.map(|(_, resource)| resource.scope) {
                Some(catalog::Scope::Cluster) => "Cluster",
                _ => "Namespaced",
            };
            return format!("metadata_owner({kind_scope} => {name})");
        }
        Setting::MergeMetadata => {
            return format!(
                "metadata({}, {} => {name})",
                scope.ty(&field.ty),
                scope.meta()
            );
        }
        Setting::SetNull => return format!("null({} => {name})", macros::field(field)),
        // This setter takes the `Option` itself.
        Setting::Set if matches!(field.ty, Type::OrNull(_)) => {
            let (wire, rest) = (literal(&field.wire), taking(scope, &field.ty, name));
            return format!("set(plain {} {wire}: {rest})", field.name);
        }
        Setting::Set => ("set", taking(scope, &field.ty, name)),
        Setting::Add => ("add", taking(scope, element, name)),
        Setting::Insert => ("insert", taking(scope, element, name)),
        Setting::Build => ("nest", building(scope, element, name)),
        Setting::BuildAndAdd => ("add_with", building(scope, element, name)),
        Setting::BuildAndInsert => ("insert_with", building(scope, element, name)),
    };
    format!("{form}({}: {rest})", macros::field(field))
}

/// The end of the line of a method that takes a value.
fn taking(scope: &Scope<'_>, ty: &Type, name: &Ident) -> String {
    match scope.model.passing(ty) {
        Passing::AsItIs => format!("{} => {name}", scope.ty(ty)),
        Passing::Unboxed => format!("{} => {name}.into()", scope.ty(ty.unboxed())),
        Passing::Converted => {
            let bound = scope.generic(External::Into, &scope.ty(ty));
            format!("impl {bound} => {name}.into()")
        }
    }
}

/// The same for one that takes a closure.
fn building(scope: &Scope<'_>, ty: &Type, name: &Ident) -> String {
    let model = scope.model;
    let types = ty.held().and_then(|id| {
        let module = model.modules[id.module].path_of(Helper::Builders);
        let builder = scope.item(&module, &model[id].members.builder.as_ref()?.name);
        Some(format!("{}, {builder}", scope.named(id)))
    });
    let boxing = if matches!(ty, Type::Boxed(_)) {
        ".into()"
    } else {
        ""
    };
    format!("{} => {name}{boxing}", types.unwrap_or_default())
}
