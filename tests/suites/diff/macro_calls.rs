//! The public items that a call of one of a generated crate's macros stands for.

use proc_macro2::{TokenStream, TokenTree};

use crate::surface::text;

#[derive(Default)]
pub struct Call {
    /// The names of new types.
    pub defined: Vec<String>,
    /// Each with its owner, its name unless it is an impl, and its signature.
    pub members: Vec<(TokenTree, Option<String>, String)>,
}

impl Call {
    pub fn read(call: &syn::Macro) -> Self {
        let tokens = Vec::from_iter(call.tokens.clone());
        let names = Vec::from_iter(
            tokens
                .iter()
                .filter(|one| matches!(one, TokenTree::Ident(_))),
        );
        let body = match tokens.last() {
            Some(TokenTree::Group(body)) => Vec::from_iter(body.stream()),
            _ => Vec::new(),
        };
        let mut this = Self::default();
        match &*text(&call.path) {
            "macros::impls" => {
                let traits = names[1..].iter().filter(|form| text(form) == "serde");
                this.members
                    .extend(traits.map(|form| (names[0].clone(), None, text(form))));
            }
            "macros::default" => this
                .members
                .push((names[0].clone(), None, "Default".into())),
            "macros::json_schemas" => {
                let impls = body
                    .chunks(3)
                    .map(|line| (line[0].clone(), None, "JsonSchema".into()));
                this.members.extend(impls);
            }
            "macros::accessors" => this.add_methods(names[0], &body),
            "macros::builder" => {
                this.defined.push(text(names[1]));
                let starters = names[2..].iter().map(text).chain(["builder".to_owned()]);
                this.members.extend(
                    starters.map(|name| (names[0].clone(), Some(name + "()"), text(names[1]))),
                );
                this.add_methods(names[1], &body);
            }
            other => panic!("a macro of a new sort: {other}"),
        }
        this
    }

    /// A line is `form(field: types => names)`, and its form and types make the signatures.
    fn add_methods(&mut self, owner: &TokenTree, body: &[TokenTree]) {
        for line in body.chunks(2) {
            let TokenTree::Group(arguments) = &line[1] else {
                panic!(
                    "a line of a new sort: {}",
                    TokenStream::from_iter(line.to_vec())
                );
            };
            let arguments = text(arguments.stream());
            let (field, names) = arguments.rsplit_once(" => ").unwrap();
            let types = field.rsplit_once(" : ").map_or("", |(_, types)| types);
            let names = names.split([';', '.']).next().unwrap().split(',');
            for name in names.filter_map(|name| name.split_whitespace().next()) {
                let signature = format!("{} {types}", line[0]);
                self.members
                    .push((owner.clone(), Some(format!("{name}()")), signature));
            }
        }
    }
}
