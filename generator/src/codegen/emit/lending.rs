//! A struct's table of wire names, and the two methods that lend its fields to the runtime.

use super::code::literal;
use super::external::External;
use super::scope::Scope;
use crate::codegen::model::{Field, Ident, Presence, Rest, Struct, Type};

const WIDTH: usize = 100;

#[derive(Clone, Copy)]
enum Access {
    Shared,
    Mutable,
}

impl Access {
    fn borrow(self) -> &'static str {
        match self {
            Self::Shared => "&",
            Self::Mutable => "&mut ",
        }
    }
}

/// The members of an impl. `header` has the constant fields, and `shape_path` is how they find the table.
pub(super) fn of_struct(
    scope: &Scope<'_>,
    header: &[(&str, &str)],
    object: &Struct,
    shape_path: &str,
) -> String {
    let lend_all = |receiver: &str, access: Access, end: &str| {
        let borrow = access.borrow();
        let constants = header.iter().map(|(_, value)| {
            [
                borrow,
                &scope.get(External::Constant),
                "(",
                &literal(value),
                ")",
            ]
            .concat()
        });
        let fields = constants.chain(object.fields.iter().map(|field| lend(scope, field, access)));
        let (method, rest) = match &object.rest {
            None => ("object", String::new()),
            Some(rest) => (
                "open_object",
                format!(", {}", lend_rest(scope, rest, access)),
            ),
        };
        let head = [receiver, ".", method, "(&", shape_path, ", ", borrow, "["].concat();
        list(
            "        ",
            &head,
            fields.collect(),
            &["]", &rest, ")", end].concat(),
        )
    };
    let write = lend_all("out", Access::Shared, ";");
    let read = lend_all("input", Access::Mutable, "");
    let wires = header.iter().map(|(wire, _)| *wire).collect();
    [
        &shape(scope, object, wires),
        "\n\n",
        &methods(scope, &write, &read),
    ]
    .concat()
}

/// Each body comes with its margin.
pub(super) fn methods(scope: &Scope<'_>, write: &str, read: &str) -> String {
    let [output, input, outcome] =
        [External::Output, External::Input, External::Outcome].map(|item| scope.get(item));
    format!(
        "    fn write(&self, out: {output}<'_>) {{
{write}
    }}

    fn read(&mut self, input: {input}<'_>) -> {outcome} {{
{read}
    }}
"
    )
}

fn shape(scope: &Scope<'_>, object: &Struct, header: Vec<&str>) -> String {
    let required: Vec<String> = (header.len()..)
        .zip(&object.fields)
        .filter(|(_, field)| field.presence == Presence::Required)
        .map(|(position, _)| position.to_string())
        .collect();
    let mut tail = "])".to_owned();
    if !required.is_empty() {
        tail.extend([".required(&[", &required.join(", "), "])"]);
    }
    if object.rest.as_ref().is_some_and(|rest| !rest.is_declared) {
        tail.push_str(".keeping_undeclared()");
    }
    let wires = header
        .into_iter()
        .chain(object.fields.iter().map(|field| &*field.wire));
    let shape = scope.get(External::Shape);
    let head = ["const SHAPE: ", &shape, " = ", &shape, "::new(&["].concat();
    list("    ", &head, wires.map(literal).collect(), &(tail + ";"))
}

/// On one line if that fits, else with a line for each item.
fn list(margin: &str, head: &str, items: Vec<String>, tail: &str) -> String {
    let items_width: usize = items.iter().map(|item| item.len() + ", ".len()).sum();
    if margin.len() + head.len() + items_width + tail.len() <= WIDTH + ", ".len() {
        return [margin, head, &items.join(", "), tail].concat();
    }
    let lines = items.iter().flat_map(|item| [margin, "    ", item, ",\n"]);
    [margin, head, "\n"]
        .into_iter()
        .chain(lines)
        .chain([margin, tail])
        .collect()
}

fn lend(scope: &Scope<'_>, field: &Field, access: Access) -> String {
    let stand_in = match (field.ty.unboxed(), field.presence, access) {
        (ty, Presence::Nullable, Access::Shared) if is_foreign(scope, ty) => {
            Some(format!("{}(", scope.get(External::NullableForeign)))
        }
        (Type::ObjectMeta, Presence::Required | Presence::Implied | Presence::Optional, _) => {
            Some(format!("{}(", scope.meta()))
        }
        (ty, ..) => stand_in(scope, ty),
    };
    let lent = borrowed(&field.name, stand_in, access);
    match access {
        Access::Mutable if field.takes_null_for_empty => {
            format!("&mut {}({lent})", scope.get(External::OrEmpty))
        }
        _ => lent,
    }
}

fn lend_rest(scope: &Scope<'_>, rest: &Rest, access: Access) -> String {
    borrowed(&rest.name, stand_in(scope, &rest.values), access)
}

/// How the value begins that is lent in the place of a field, up to the field itself.
fn stand_in(scope: &Scope<'_>, ty: &Type) -> Option<String> {
    if ty.built_in().is_some() {
        return Some(format!("{}({}, ", scope.get(External::Via), scope.marker()));
    }
    is_foreign(scope, ty).then(|| format!("{}(", scope.get(External::Foreign)))
}

fn borrowed(field: &Ident, stand_in: Option<String>, access: Access) -> String {
    let plain = [access.borrow(), "self.", &field.as_code()].concat();
    match stand_in {
        Some(stand_in) => format!("{}{stand_in}{plain})", access.borrow()),
        None => plain,
    }
}

/// Whether the type is another crate's, and known only through serde.
fn is_foreign(scope: &Scope<'_>, ty: &Type) -> bool {
    let leaf = ty.innermost();
    *leaf == Type::ObjectMeta || scope.model.is_users(leaf)
}
