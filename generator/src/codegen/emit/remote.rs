//! The private modules through which a crate reads and writes k8s-openapi's types.
//!
//! Their own serde impls would be compiled again in each program, and would give errors no path.

use proc_macro2::TokenStream;
use quote::quote;

use super::external::External;
use super::nodes;
use super::scope::{Context, Scope};
use super::tokens::only_in;
use crate::codegen::model::{BuiltIn, Ident, Presence, ScalarForm, Table, TableForm, Tables};
use crate::codegen::render::syntax::literal;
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
    for runs in tables.by_type() {
        if !tables.release.is_known() && matches!(runs[0].form, TableForm::Struct(_)) {
            blocks.push(print(by_serde(&scope, &marker, tables, runs[0].ty)));
            continue;
        }
        blocks.extend(runs.iter().map(|Table { ty, form, versions }| {
            let item = match form {
                TableForm::Struct(object) => Ok(nodes::of_remote(&scope, tables, *ty, object)),
                TableForm::Scalar(form) => print(scalar(&scope, &marker, *ty, *form)),
            };
            only_in(*versions, item)
        }));
    }
    let declaration = Declaration::private_allowing(Lint::DeadCode);
    scope.finish(vec![docs.to_owned()], declaration, blocks)
}

/// A struct of an unknown release, whose own serde impls know its fields.
fn by_serde(scope: &Scope<'_>, marker: &Ident, tables: &Tables, ty: BuiltIn) -> TokenStream {
    // Only a time is ever required, and it leaves the struct without a `Default`.
    let fields = tables.structs(ty).flat_map(|object| &object.fields);
    let times = fields.filter(|field| field.presence == Presence::Required);
    let times = times.map(|field| (field.wire.to_string(), "1970-01-01T00:00:00.000000Z".into()));
    let times = serde_json::Map::from_iter(times);
    let empty = if times.is_empty() {
        quote!(Self::default())
    } else {
        let json = literal(&serde_json::Value::from(times).to_string());
        let parse = scope.get(External::parse_embedded);
        quote!(#parse(#json))
    };
    let (write_trait, by_serde) = (scope.get(External::Write), scope.get(External::BySerde));
    let write = quote!(#write_trait::write(&#by_serde(self), out););
    let read = quote!(*self = input.remote_by_serde()?);
    node(scope, marker, ty, [empty, write, read])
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
    node(scope, marker, ty, [empty, write, read])
}

fn node(
    scope: &Scope<'_>,
    marker: &Ident,
    ty: BuiltIn,
    [empty, write, read]: [TokenStream; 3],
) -> TokenStream {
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
