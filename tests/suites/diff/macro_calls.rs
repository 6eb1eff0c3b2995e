//! The public items that a call of one of the runtime's macros stands for.

use syn::parse::Parser;
use syn::{Attribute, Block, Expr, ExprMethodCall, Stmt};

use crate::surface::text;

#[derive(Default)]
pub struct Call {
    /// The names of new types.
    pub defined: Vec<String>,
    /// Each with its owner's path, its name unless it is an impl, and its signature.
    pub members: Vec<(String, Option<String>, String)>,
}

impl Call {
    pub fn read(call: &syn::Macro) -> Self {
        let body = Block::parse_within.parse2(call.tokens.clone()).unwrap();
        let name = text(&call.path).replace("crdsmith_runtime::", "");
        let mut this = Self::default();
        match (&*name, &body[..]) {
            ("impl_struct" | "impl_resource", [Stmt::Expr(Expr::Struct(object), _)]) => {
                this.add_impl(&text(&object.path), "Default and serde");
            }
            ("impl_enum", [Stmt::Item(syn::Item::Enum(choice))]) => {
                this.add_impl(&text(&choice.ident), "text and serde");
            }
            ("impl_remote" | "unions", _) => {}
            ("json_schemas", [_document, _root, types @ ..]) => {
                for line in types {
                    this.add_impl(text(line).split(' ').next().unwrap(), "JsonSchema");
                }
            }
            ("accessors" | "defaults", [Stmt::Expr(Expr::Struct(object), _)]) => {
                let owner = format!("super::{}", text(&object.path));
                object
                    .fields
                    .iter()
                    .for_each(|field| this.add_methods(&owner, &field.expr));
            }
            ("choice", [Stmt::Expr(Expr::Struct(object), _)]) => {
                let (choice, method) = two_names(&object.attrs[0]);
                let owner = format!("super::{}", text(&object.path));
                (this.members).push((owner, Some(format!("{method}()")), choice.clone()));
                for field in &object.fields {
                    this.add_methods(&choice, &field.expr);
                }
                this.defined.push(choice);
            }
            ("builder", [Stmt::Expr(Expr::Struct(object), _)]) => {
                let (builder, to_builder) = two_names(&object.attrs[0]);
                for name in ["builder", &to_builder] {
                    let owner = format!("super::{}", text(&object.path));
                    this.members
                        .push((owner, Some(format!("{name}()")), builder.clone()));
                }
                object
                    .fields
                    .iter()
                    .for_each(|field| this.add_methods(&builder, &field.expr));
                this.defined.push(builder);
            }
            _ => panic!("a macro of a new sort: {}", text(call)),
        }
        this
    }

    fn add_impl(&mut self, owner: &str, traits: &str) {
        self.members
            .push((format!("super::{owner}"), None, traits.to_owned()));
    }

    /// A call is `.form::<types>(names)`, and its form and types make the signatures.
    fn add_methods(&mut self, owner: &str, mut chain: &Expr) {
        while let Expr::MethodCall(call) = chain {
            let ExprMethodCall {
                method,
                turbofish,
                args,
                ..
            } = call;
            let types = turbofish
                .iter()
                .flat_map(|generics| &generics.args)
                .map(text);
            let signature = format!("{method} {}", Vec::from_iter(types).join(" "));
            let count = match &*text(method) {
                "get" => 2,
                "items" => 3,
                _ => 1,
            };
            for name in args.iter().take(count) {
                self.members.push((
                    owner.to_owned(),
                    Some(format!("{}()", text(name))),
                    signature.clone(),
                ));
            }
            chain = &call.receiver;
        }
    }
}

fn two_names(attribute: &Attribute) -> (String, String) {
    let names = text(&attribute.meta.require_list().unwrap().tokens);
    let (builder, to_builder) = names.split_once(" , ").unwrap();
    (builder.to_owned(), to_builder.to_owned())
}
