//! A struct, its table of wire names, and the impls that lend out its fields.
//!
//! Without helpers this is nearly all of a crate, so it alone is written as text: as tokens, parsed
//! and printed, it took three quarters of the time of generation.

use super::code::Code;
use super::docs;
use super::external::External;
use super::scope::Scope;
use crate::codegen::model::{Field, Ident, Presence, Rest, Struct, Type, TypeId};

const WIDTH: usize = 100;

pub(super) fn emit(scope: &Scope<'_>, id: TypeId, object: &Struct, docs: &[String]) -> String {
    let name = &scope.model[id].name;
    [
        definition(scope, id, object, docs),
        node(scope, id, object),
        serde_impls(scope, name),
    ]
    .join("\n")
}

fn definition(scope: &Scope<'_>, id: TypeId, object: &Struct, docs: &[String]) -> String {
    let definition = &scope.model[id];
    let mut text = String::with_capacity(1024);
    docs::push_comment(&mut text, "", docs);
    text.push_str("#[derive(Clone, Debug, Default, PartialEq");
    text.extend(
        definition
            .derives
            .iter()
            .flat_map(|path| [", ", path.as_str()]),
    );
    text.push_str(")]\n");
    if scope.model.non_exhaustive {
        text.push_str("#[non_exhaustive]\n");
    }
    text.extend(["pub struct ", definition.name.as_str(), " {\n"]);
    let mut push_field = |docs: &[String], name: &Ident, ty: Code| {
        docs::push_comment(&mut text, "    ", docs);
        text.extend(["    pub ", &name.as_code(), ": ", &ty, ",\n"]);
    };
    for field in &object.fields {
        push_field(
            &docs::lines(&field.docs),
            &field.name,
            scope.field_type(field),
        );
    }
    if let Some(rest) = &object.rest {
        let docs = ["Every other field, by its wire name.".to_owned()];
        push_field(&docs, &rest.name, scope.map_of(&rest.values));
    }
    text + "}\n"
}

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

fn node(scope: &Scope<'_>, id: TypeId, object: &Struct) -> String {
    let header = match scope
        .model
        .resource_of(id.module)
        .filter(|_| object.is_resource)
    {
        Some((module, resource)) => vec![
            ("apiVersion", &resource.api_version),
            ("kind", &module.subject),
        ],
        None => Vec::new(),
    };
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
        let head = [receiver, ".", method, "(&Self::SHAPE, ", borrow, "["].concat();
        list(
            "        ",
            &head,
            fields.collect(),
            &["]", &rest, ")", end].concat(),
        )
    };
    let write = lend_all("out", Access::Shared, ";");
    let read = lend_all("input", Access::Mutable, "");
    let shape = shape(
        scope,
        object,
        header.iter().map(|(wire, _)| *wire).collect(),
    );
    let name = &scope.model[id].name;
    let [node, output, input, outcome] = [
        External::Node,
        External::Output,
        External::Input,
        External::Outcome,
    ]
    .map(|item| scope.get(item));
    format!(
        "\
impl {node} for {name} {{
{shape}

    fn write(&self, out: {output}<'_>) {{
{write}
    }}

    fn read(&mut self, input: {input}<'_>) -> {outcome} {{
{read}
    }}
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

/// The serde impls, which are the same for every type.
pub(super) fn serde_impls(scope: &Scope<'_>, name: &Ident) -> String {
    let [serialize_trait, serializer, serialize, result] = [
        External::Serialize,
        External::Serializer,
        External::serialize,
        External::Result,
    ]
    .map(|item| scope.get(item));
    let [deserialize_trait, deserializer, deserialize] = [
        External::Deserialize,
        External::Deserializer,
        External::deserialize,
    ]
    .map(|item| scope.get(item));
    format!(
        "\
impl {serialize_trait} for {name} {{
    fn serialize<S: {serializer}>(&self, to: S) -> {result}<S::Ok, S::Error> {{
        {serialize}(self, to)
    }}
}}

impl<'de> {deserialize_trait}<'de> for {name} {{
    fn deserialize<D: {deserializer}<'de>>(from: D) -> {result}<Self, D::Error> {{
        {deserialize}(from)
    }}
}}
"
    )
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

/// In ASCII, so that it does not depend on the compiler's Unicode tables.
fn literal(text: &str) -> String {
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return ["\"", text, "\""].concat();
    }
    format!("\"{}\"", text.escape_default())
}

fn lend(scope: &Scope<'_>, field: &Field, access: Access) -> String {
    let stand_in =
        is_foreign(scope, &field.ty).then(|| match (&field.ty, field.presence, access) {
            (_, Presence::Nullable, Access::Shared) => scope.get(External::NullableForeign),
            (Type::ObjectMeta, Presence::Required | Presence::Implied | Presence::Optional, _) => {
                scope.meta()
            }
            _ => scope.get(External::Foreign),
        });
    let lent = borrowed(&field.name, stand_in, access);
    match access {
        Access::Mutable if field.takes_null_for_empty => {
            format!("&mut {}({lent})", scope.get(External::OrEmpty))
        }
        _ => lent,
    }
}

fn lend_rest(scope: &Scope<'_>, rest: &Rest, access: Access) -> String {
    let stand_in = is_foreign(scope, &rest.values).then(|| scope.get(External::Foreign));
    borrowed(&rest.name, stand_in, access)
}

fn borrowed(field: &Ident, stand_in: Option<Code>, access: Access) -> String {
    let plain = [access.borrow(), "self.", &field.as_code()].concat();
    match stand_in {
        Some(stand_in) => format!("{}{stand_in}({plain})", access.borrow()),
        None => plain,
    }
}

/// Whether the type is another crate's, and so known only through serde.
fn is_foreign(scope: &Scope<'_>, ty: &Type) -> bool {
    match ty.named() {
        Some(id) => scope.model.is_replaced(id),
        None => *ty.innermost() == Type::ObjectMeta,
    }
}
