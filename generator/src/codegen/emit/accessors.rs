//! Getters that chain with `?`, and their twins that make way for a write.

use super::code::literal;
use super::external::External;
use super::scope::Scope;
use super::{helper_source, keyed_lists, macros};
use crate::codegen::model::{Access, Field, Method, Model, Struct, Type, TypeId};
use crate::codegen::render::{Source, print};
use crate::options::Helper;

pub(super) fn emit(model: &Model, module: usize) -> Option<Source> {
    let scope =
        Scope::new(model, model.modules[module].path_of(Helper::Accessors), []).below(module);
    let mut blocks = Vec::new();
    for id in model.ids_in(module) {
        blocks.extend(accessors(&scope, id).map(Ok));
        blocks.extend(keyed_lists::methods(&scope, id).map(print));
    }
    let docs = "Accessors for optional fields and lists.";
    (!blocks.is_empty())
        .then(|| helper_source(model, module, Helper::Accessors, docs, scope.finish(blocks)))
}

fn accessors(scope: &Scope<'_>, owner: TypeId) -> Option<String> {
    let definition = &scope.model[owner];
    let all = &definition.members.accessors;
    let object = definition.body.as_struct().filter(|_| !all.is_empty())?;
    let is_of_items = |one: &Method<Access>| !matches!(one.action, Access::Get | Access::GetMut);
    let lines = all.chunk_by(|a, b| (a.field, is_of_items(a)) == (b.field, is_of_items(b)));
    let lines = lines.map(|methods| {
        let field = &object.fields[methods[0].field];
        match field.ty.non_null() {
            Type::List(item) if is_of_items(&methods[0]) => {
                line(scope, "items", field, item, methods)
            }
            whole => line(scope, "get", field, whole.unboxed(), methods),
        }
    });
    let (name, lines) = (&definition.name, String::from_iter(lines));
    Some(format!(
        "{}({name} {{\n{lines}}});\n",
        scope.call("accessors")
    ))
}

fn line(
    scope: &Scope<'_>,
    form: &str,
    field: &Field,
    lent: &Type,
    methods: &[Method<Access>],
) -> String {
    let names = Vec::from_iter(methods.iter().map(|method| method.name.as_code())).join(", ");
    let default = field
        .default
        .as_ref()
        .filter(|_| methods[0].action == Access::Get);
    let default = default.map_or_else(String::new, |json| format!(" default {}", literal(json)));
    let (field, ty) = (macros::field(field), scope.ty(lent));
    let emptiness = match *lent {
        Type::BuiltIn(built_in)
            if !(scope.model.tables.structs(built_in)).all(Struct::has_default_in_k8s_openapi) =>
        {
            let table = scope.generic(External::Table, &scope.marker());
            format!(" or <{ty} as {table}>::blank()")
        }
        _ if scope.model.is_users(lent) => format!("; if {ty}"),
        _ => String::new(),
    };
    format!("    {form}({field}: {ty} => {names}{default}{emptiness})\n")
}
