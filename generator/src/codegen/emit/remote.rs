//! The private modules through which a crate reads and writes k8s-openapi's types.
//!
//! Their own serde impls would be compiled again in each program, and would give errors no path.

use proc_macro2::TokenStream;
use quote::quote;

use super::external::External;
use super::nodes;
use super::scope::{Context, Scope};
use super::tokens::only_in;
use crate::codegen::model::{BuiltIn, Ident, ScalarForm, TableForm, Tables};
use crate::codegen::render::{Declaration, Lint, Source, doc_attributes, print};

pub(super) fn emit(context: Context<'_>) -> impl Iterator<Item = Source> {
    let modules = [
        (
            &context.model.metadata_tables,
            "Reads and writes k8s-openapi's `ObjectMeta` in the same way as the generated types.",
        ),
        (
            &context.model.tables,
            "Reads and writes k8s-openapi's types in the same way as the generated ones.",
        ),
    ];
    let needed = modules
        .into_iter()
        .filter(|(tables, _)| !tables.all.is_empty());
    needed.map(move |(tables, docs)| module(context, tables, docs))
}

fn module(context: Context<'_>, tables: &Tables, docs: &str) -> Source {
    let scope = Scope::new(context, tables.path.clone(), [tables.marker]);
    let marker = Ident::new(tables.marker);
    let marker_docs = doc_attributes(&[
        "Rust allows the impls below only because they name a type of this crate.",
    ]);
    let mut blocks = vec![print(
        quote!(#marker_docs #[derive(Default)] pub struct #marker;),
    )];
    blocks.extend(tables.all.iter().map(|table| {
        let item = match &table.form {
            TableForm::Struct(object) => Ok(nodes::of_remote(&scope, tables, table.ty, object)),
            TableForm::Scalar(form) => print(scalar(&scope, &marker, table.ty, *form)),
        };
        only_in(table.versions, item)
    }));
    let declaration = Declaration::private_allowing(Lint::DeadCode);
    scope.finish(vec![docs.to_owned()], declaration, blocks)
}

fn scalar(scope: &Scope<'_>, marker: &Ident, ty: BuiltIn, form: ScalarForm) -> TokenStream {
    let write_trait = || scope.get(External::Write);
    let (write, read) = match form {
        ScalarForm::IntOrString => {
            let write_trait = write_trait();
            let write = quote! {
                match self {
                    Self::Int(value) => #write_trait::write(value, out),
                    Self::String(text) => out.text(text),
                }
            };
            (
                write,
                quote!(*self = input.int_or_string(Self::Int, Self::String)?),
            )
        }
        ScalarForm::Json => {
            let (write_trait, read_trait) = (write_trait(), scope.get(External::Read));
            (
                quote!(#write_trait::write(&self.0, out);),
                quote!(#read_trait::read(&mut self.0, input)?),
            )
        }
        ScalarForm::Quantity => (
            quote!(out.text(&self.0);),
            quote!(self.0 = input.quantity()?),
        ),
        ScalarForm::MetadataTime => (quote!(out.time(&self.0);), quote!(self.0 = input.time()?)),
        ScalarForm::Time => (
            quote!(out.instant(&self.0);),
            quote!(self.0 = input.instant()?),
        ),
        // Go wants exactly six digits of the fraction, as the type's own impl writes.
        ScalarForm::MicroTime => {
            let (write_trait, by_serde) = (write_trait(), scope.get(External::BySerde));
            (
                quote!(#write_trait::write(&#by_serde(self), out);),
                quote!(self.0 = input.micro_instant()?),
            )
        }
    };
    let empty = match form {
        ScalarForm::IntOrString => quote!(Self::default()),
        _ => quote!(Self(Default::default())),
    };
    let [node, output, input, outcome] = [
        External::RemoteNode,
        External::Output,
        External::Input,
        External::ReadResult,
    ]
    .map(|item| scope.get(item));
    quote! {
        impl #node<#marker> for #ty {
            fn empty() -> Self {
                #empty
            }

            fn write(&self, out: #output<'_>) {
                #write
            }

            fn read(&mut self, input: #input<'_>) -> #outcome {
                #read;
                Ok(())
            }
        }
    }
}
