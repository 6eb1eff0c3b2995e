//! The tables by which a crate reads and writes k8s-openapi's types.
//!
//! Their own serde impls would be compiled again in each program, and give errors no path.

use super::external::External;
use super::lending;
use super::scope::Scope;
use crate::codegen::model::{Model, Presence, Struct, Table, TableForm, Type, Versions};
use crate::codegen::render::{Declaration, Source, indented};

pub(super) const MARKER: &str = "K8s";

pub(super) fn emit(model: &Model) -> Option<Source> {
    let tables = &model.tables;
    if tables.all.is_empty() {
        return None;
    }
    let scope = Scope::new(model, tables.path.clone(), [MARKER]);
    let marker = format!(
        "/// Makes the impls below this crate's own.\n#[derive(Default)]\npub struct {MARKER};\n"
    );
    let impls = tables.all.iter().map(|one| table(&scope, one));
    let blocks = [marker].into_iter().chain(impls).map(Ok).collect();
    Some(Source {
        path: tables.path.clone(),
        docs: vec![
            "Reads and writes k8s-openapi's types by the same tables as the generated ones."
                .to_owned(),
        ],
        declaration: Declaration::private_allowing("dead_code, unused_imports"),
        blocks: scope.finish(blocks),
    })
}

fn table(scope: &Scope<'_>, table: &Table) -> String {
    let name = scope.generic(External::Table, MARKER);
    let time = "Self(Default::default())";
    let instant = |digits: usize| format!("input.instant({digits}).map(|time| self.0 = time)");
    let (blank, members) = match &table.form {
        TableForm::Struct(object) => {
            let shape = format!("<Self as {name}>::SHAPE");
            (
                blank(scope, object),
                lending::of_struct(scope, None, object, &shape),
            )
        }
        TableForm::IntOrString => (
            "Self::default()".to_owned(),
            lending::methods(
                scope,
                &indented(
                    &format!(
                        "match self {{\n    Self::Int(value) => {}::write(value, out),\n    \
                     Self::String(text) => out.text(text),\n}}",
                        scope.get(External::Write)
                    ),
                    2,
                ),
                "        input.int_or_string(Self::Int, Self::String).map(|value| *self = value)",
            ),
        ),
        TableForm::Quantity => (
            "Self::default()".to_owned(),
            one_line_each(
                scope,
                "out.text(&self.0);",
                "input.quantity().map(|text| self.0 = text)",
            ),
        ),
        TableForm::Time => (
            time.to_owned(),
            one_line_each(scope, "out.instant(&self.0);", &instant(0)),
        ),
        // Go wants exactly six digits of its fraction.
        TableForm::MicroTime => {
            let [write, foreign] = [External::Write, External::Foreign].map(|item| scope.get(item));
            let write = format!("{write}::write(&{foreign}(self), out);");
            (time.to_owned(), one_line_each(scope, &write, &instant(6)))
        }
    };
    let (ty, blank) = (table.ty, indented(&blank, 2));
    let text = format!(
        "impl {name} for {ty} {{\n{members}\n    fn blank() -> Self {{\n{blank}\n    }}\n}}\n"
    );
    only_in(table.versions, text)
}

fn one_line_each(scope: &Scope<'_>, write: &str, read: &str) -> String {
    lending::methods(scope, &indented(write, 2), &indented(read, 2))
}

/// Their `Default` would be compiled here, with a call for each field, and some have none.
fn blank(scope: &Scope<'_>, object: &Struct) -> String {
    let inner = format!("{}::<{MARKER}>::blank()", scope.get(External::Table));
    let fields = object.fields.iter().map(|field| {
        let value = match (field.presence, &field.ty) {
            (Presence::Optional, _) => "None",
            (_, Type::BuiltIn(_)) => &inner,
            _ => "Default::default()",
        };
        format!("    {}: {value},\n", field.name)
    });
    format!("Self {{\n{}}}", String::from_iter(fields))
}

/// Leaves items out where the program has chosen another version of Kubernetes.
pub(super) fn only_in(versions: Versions, items: String) -> String {
    let bounds = [("le", versions.last), ("ge", versions.first)];
    bounds
        .into_iter()
        .fold(items, |items, (comparison, bound)| match bound {
            Some(version) => {
                let (version, items) = (version.suffix(), indented(&items, 1));
                format!("k8s_openapi::k8s_if_{comparison}_{version}! {{\n{items}}}\n")
            }
            None => items,
        })
}
