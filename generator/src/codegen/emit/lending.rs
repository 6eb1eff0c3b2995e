//! A struct's table of wire names, and the two methods that lend its fields to the runtime.

use super::code::literal;
use super::external::External;
use super::scope::Scope;
use crate::codegen::model::{Fact, Field, Ident, Module, Presence, Resource, Rest, Struct, Type};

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

/// The members of an impl. `shape_path` is how they find the table.
pub(super) fn of_struct(
    scope: &Scope<'_>,
    resource: Option<(&Module, &Resource)>,
    object: &Struct,
    shape_path: &str,
) -> String {
    let header = resource.map_or_else(Vec::new, |(module, resource)| {
        vec![
            ("apiVersion", &*resource.api_version),
            ("kind", &*module.subject),
        ]
    });
    let margin = "    ".repeat(2 + usize::from(object.remembered.is_some()));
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
            &margin,
            &head,
            fields.collect(),
            &["]", &rest, ")", end].concat(),
        )
    };
    let mut write = lend_all("out", Access::Shared, ";");
    let mut read = lend_all("input", Access::Mutable, "");
    if let Some(name) = &object.remembered {
        write = format!("        out.resource(&self.{name}, &|out| {{\n{write}\n        }});");
        read = format!(
            "        let differences = input.resource(&mut |input| {{
{read}
        }})?;
        self.{name} = differences.against(self);
        Ok(())"
        );
    }
    let wires = header.iter().map(|(wire, _)| *wire).collect();
    let is_converted = resource.is_some_and(|(_, resource)| resource.is_converted_by_server);
    [
        &shape(scope, object, wires, facts(scope, object, is_converted)),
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

fn shape(scope: &Scope<'_>, object: &Struct, header: Vec<&str>, facts: Vec<String>) -> String {
    let has_rule = |position| {
        object
            .if_absent
            .binary_search_by_key(&position, |rule| rule.0)
            .is_ok()
    };
    let required: Vec<String> = (object.fields.iter().enumerate())
        .filter(|(position, field)| field.presence == Presence::Required && !has_rule(*position))
        .map(|(position, _)| (header.len() + position).to_string())
        .collect();
    let mut tail = "])".to_owned();
    if !required.is_empty() {
        tail.extend([".required(&[", &required.join(", "), "])"]);
    }
    let rules = (object.if_absent.iter()).map(|(position, rule)| {
        let position = header.len() + position;
        format!("({position}, {}::{rule:?})", scope.get(External::IfAbsent))
    });
    for (method, items) in [("if_absent", rules.collect()), ("facts", facts)] {
        if !items.is_empty() {
            tail.extend([
                "\n",
                &list("        ", &format!(".{method}(&["), items, "])"),
            ]);
        }
    }
    let wires = header
        .into_iter()
        .chain(object.fields.iter().map(|field| &*field.wire));
    let shape = scope.get(External::Shape);
    let head = ["const SHAPE: ", &shape, " = ", &shape, "::new(&["].concat();
    list("    ", &head, wires.map(literal).collect(), &(tail + ";"))
}

fn facts(scope: &Scope<'_>, object: &Struct, is_converted_by_server: bool) -> Vec<String> {
    fn literals<T: AsRef<str>>(texts: &[T]) -> String {
        let texts = Vec::from_iter(texts.iter().map(|text| literal(text.as_ref())));
        format!("&[{}]", texts.join(", "))
    }
    let lists = object.fields.iter().filter_map(|field| {
        let keys = Some(field.item_keys()).filter(|keys| !keys.is_empty())?;
        Some(format!(
            "ListKeys({}, {})",
            literal(&field.wire),
            literals(&keys)
        ))
    });
    let stated = object.facts.iter().map(|fact| match fact {
        Fact::Required(path) => format!("Required({})", literals(path)),
        Fact::Undeclared(path) => format!("Undeclared({})", literals(path)),
        Fact::InOtherVersion(wire) => format!("InOtherVersion({})", literal(wire)),
    });
    let keeps_undeclared = object.rest.as_ref().is_some_and(|rest| !rest.is_declared);
    let flags = [
        ("KeepsUndeclared", keeps_undeclared),
        ("ConvertedByServer", is_converted_by_server),
    ];
    let flags = flags
        .into_iter()
        .filter(|(_, holds)| *holds)
        .map(|(name, _)| name.to_owned());
    let all = lists.chain(stated).chain(flags);
    all.map(|fact| format!("{}::{fact}", scope.get(External::Fact)))
        .collect()
}

/// On one line if that fits, else with a line for each item.
fn list(margin: &str, head: &str, items: Vec<String>, tail: &str) -> String {
    let items_width: usize = items.iter().map(|item| item.len() + ", ".len()).sum();
    let tail_width = tail.find('\n').unwrap_or(tail.len());
    if margin.len() + head.len() + items_width + tail_width <= WIDTH + ", ".len() {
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
