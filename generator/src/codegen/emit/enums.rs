//! A string enum, which keeps the values that it does not know.

use indoc::formatdoc;

use super::code::literal;
use super::external::External;
use super::scope::Scope;
use super::{docs, lending, structs};
use crate::codegen::markdown::code;
use crate::codegen::model::{Delegated, Enum, Ident, TypeDef};

pub(super) fn emit(scope: &Scope<'_>, ty: &TypeDef, choice: &Enum, docs: &[String]) -> String {
    let name = &ty.name;
    let mut items = vec![
        definition(scope, ty, choice, docs),
        to_text(scope, name, choice),
        from_text(scope, name, choice),
    ];
    if !lists_its_default(choice) {
        items.push(unlisted_default(scope, name, &choice.default));
    }
    items.push(node(scope, ty));
    items.push(structs::impls(scope, name, Delegated::default()));
    items.join("\n")
}

fn lists_its_default(choice: &Enum) -> bool {
    choice.variants.iter().any(|one| one.wire == choice.default)
}

fn definition(scope: &Scope<'_>, ty: &TypeDef, choice: &Enum, docs: &[String]) -> String {
    let mut comment = String::new();
    docs::push_comment(&mut comment, "", docs);

    let mut derives = vec!["Clone", "Debug"];
    derives.extend(lists_its_default(choice).then_some("Default"));
    derives.extend(["PartialEq", "Eq", "Hash"]);
    let chosen = ty.derives.iter().map(|path| path.as_str());
    derives.extend(chosen.filter(|path| !matches!(*path, "Eq" | "Hash")));
    let derives = derives.join(", ");

    let mut variants = String::new();
    for one in &choice.variants {
        docs::push_comment(&mut variants, "    ", &[code(&format!("{:?}", one.wire))]);
        if one.wire == choice.default {
            variants.push_str("    #[default]\n");
        }
        variants.extend(["    ", &one.name.as_code(), ",\n"]);
    }
    let (name, string) = (&ty.name, scope.get(External::String));
    formatdoc! {"
        {comment}#[derive({derives})]
        #[non_exhaustive]
        pub enum {name} {{
        {variants}    /// A value that the schema did not list, kept as it came.
            Unrecognized({string}),
        }}
    "}
}

/// A line for each variant, made from its name and the literal of its value.
fn arms(choice: &Enum, arm: impl Fn(&Ident, &str) -> String) -> String {
    let arms = (choice.variants.iter()).map(|one| arm(&one.name, &literal(&one.wire)));
    Vec::from_iter(arms).join("\n            ")
}

fn to_text(scope: &Scope<'_>, name: &Ident, choice: &Enum) -> String {
    let arms = arms(choice, |variant, wire| {
        format!("Self::{variant} => {wire},")
    });
    let fmt = scope.get(External::fmt);
    formatdoc! {"
        impl {name} {{
            /// The value on the wire.
            #[inline]
            pub fn as_str(&self) -> &str {{
                match self {{
                    {arms}
                    Self::Unrecognized(text) => text,
                }}
            }}
        }}

        impl {fmt}::Display for {name} {{
            #[inline]
            fn fmt(&self, f: &mut {fmt}::Formatter<'_>) -> {fmt}::Result {{
                f.pad(self.as_str())
            }}
        }}
    "}
}

fn from_text(scope: &Scope<'_>, name: &Ident, choice: &Enum) -> String {
    let arms = arms(choice, |variant, wire| {
        format!("{wire} => Self::{variant},")
    });
    let [from, from_str, infallible] =
        [External::From, External::FromStr, External::Infallible].map(|item| scope.get(item));
    let parsed = scope.generic(External::Result, &format!("Self, {infallible}"));
    formatdoc! {"
        impl {from}<&str> for {name} {{
            fn from(text: &str) -> Self {{
                match text {{
                    {arms}
                    _ => Self::Unrecognized(text.to_owned()),
                }}
            }}
        }}

        impl {from_str} for {name} {{
            type Err = {infallible};

            #[inline]
            fn from_str(text: &str) -> {parsed} {{
                Ok(text.into())
            }}
        }}
    "}
}

fn unlisted_default(scope: &Scope<'_>, name: &Ident, value: &str) -> String {
    let default = scope.get(External::Default);
    let value = match value {
        "" => format!("{}::new()", scope.get(External::String)),
        _ => format!("{}.to_owned()", literal(value)),
    };
    formatdoc! {"
        impl {default} for {name} {{
            fn default() -> Self {{
                Self::Unrecognized({value})
            }}
        }}
    "}
}

fn node(scope: &Scope<'_>, ty: &TypeDef) -> String {
    let write = match ty.members.delegated.eq {
        true => "        out.member(self.as_str(), !matches!(self, Self::Unrecognized(_)));",
        false => "        out.text(self.as_str());",
    };
    let methods = lending::methods(scope, write, "        input.text(self)");
    let (node, name) = (scope.get(External::Node), &ty.name);
    format!("impl {node} for {name} {{\n{methods}}}\n")
}
