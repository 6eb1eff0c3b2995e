//! Getters that chain with `?`, and the methods that set a field in order to change it.

use syn::Expr;

use super::scope::{Context, Scope};
use super::{defaults, fields, keyed_lists, summary, unions};
use crate::codegen::model::{Access, Field, Method, Struct, Type, TypeId};
use crate::codegen::render::{Source, print, print_macro_call, syntax};
use crate::options::Helper;

pub(super) fn emit(context: Context<'_>, module: usize) -> Option<Source> {
    let model = context.model;
    let path = model.modules[module].path_of(Helper::Accessors);
    let defined = model
        .ids_in(module)
        .filter(|&id| model[id].body.is_defined());
    let choices = defined.flat_map(|id| &model[id].members.choices);
    let scope =
        Scope::new(context, path, choices.map(|choice| choice.name.as_str())).with_glob_of(module);
    let mut blocks = Vec::new();
    for id in model.ids_in(module) {
        blocks.extend(accessors(&scope, id).map(Ok));
        blocks.extend(keyed_lists::methods(&scope, id).map(print));
        blocks.extend(defaults::getters(&scope, id).map(Ok));
        blocks.extend(unions::enums(&scope, id).into_iter().map(Ok));
    }
    scope.finish_helper(
        Helper::Accessors,
        "Accessors for optional fields and lists. Each `.form::<Type>(names)` defines the methods that it names.",
        blocks,
    )
}

fn accessors(scope: &Scope<'_>, owner: TypeId) -> Option<String> {
    let definition = &scope.model[owner];
    let all = &definition.members.accessors;
    let object = definition.body.as_struct().filter(|_| !all.is_empty())?;
    let entries = all.chunk_by(|a, b| a.field == b.field).map(|methods| {
        let (position, field) = (methods[0].field, &object.fields[methods[0].field]);
        let groups = methods.chunk_by(|a, b| is_of_items(a) == is_of_items(b));
        let calls = |start| groups.fold(start, |chain, methods| call(scope, chain, field, methods));
        fields::macro_entry(
            &summary::of_field(scope.model, owner, position),
            field,
            fields::on_set(object, field),
            calls,
        )
    });
    let body = syntax::struct_literal(Vec::new(), syntax::ident(definition.name.as_str()), entries);
    Some(print_macro_call("accessors", vec![body]))
}

fn is_of_items(method: &Method<Access>) -> bool {
    !matches!(method.action, Access::Get | Access::GetMut)
}

/// Adds the call that defines the methods of a whole field, or those of its items.
fn call(scope: &Scope<'_>, chain: Expr, field: &Field, methods: &[Method<Access>]) -> Expr {
    let (form, ty, default) = match field.ty.non_null() {
        Type::List(item) if is_of_items(&methods[0]) => ("items", &**item, None),
        whole => ("get", whole.unboxed(), field.default.as_deref()),
    };
    let mut arguments = Vec::from_iter(
        methods
            .iter()
            .map(|method| syntax::name(method.name.as_str())),
    );
    arguments.extend(default.map(|json| syntax::assignment("default", syntax::string(json))));
    let tables = &scope.model.tables;
    arguments.extend(match *ty {
        Type::BuiltIn(ty) if !tables.structs(ty).all(Struct::has_default_in_k8s_openapi) => Some(
            syntax::assignment("remote", syntax::value(scope.marker(tables))),
        ),
        _ if scope.model.is_user_supplied(ty) => {
            Some(syntax::assignment("requires", syntax::name("Default")))
        }
        _ => None,
    });
    syntax::method_call(chain, form, vec![scope.ty(ty)], arguments)
}
