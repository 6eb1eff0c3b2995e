//! The `pub use` statements that give a type another name.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use crate::codegen::model::{Ident, ModulePath};
use crate::codegen::render::doc_attributes;

/// rustc cannot resolve a derive while an import of that name waits for the derived type.
const DERIVES: [&str; 8] = [
    "Clone",
    "Debug",
    "Default",
    "Eq",
    "Hash",
    "Ord",
    "PartialEq",
    "PartialOrd",
];

/// Another module's item, under a name of this module.
pub(super) struct ReExport<'a> {
    /// As this module names it.
    pub module: ModulePath,
    pub there: Ident,
    pub here: &'a Ident,
}

/// One statement for each module. Inlined, each name would be a page of docs.
pub(super) fn statements(items: Vec<ReExport<'_>>) -> impl Iterator<Item = TokenStream> {
    let mut by_module: BTreeMap<ModulePath, Vec<TokenStream>> = BTreeMap::new();
    let mut aliases = Vec::new();
    for ReExport {
        module,
        there,
        here,
    } in items
    {
        if DERIVES.contains(&here.as_str()) {
            let docs = doc_attributes(&[format!("Another name for `{there}`.")]);
            aliases.push(quote!(#docs pub type #here = #module::#there;));
        } else {
            let renaming = (there != *here).then(|| quote!(as #here));
            by_module
                .entry(module)
                .or_default()
                .push(quote!(#there #renaming));
        }
    }
    let imports = by_module
        .into_iter()
        .map(|(module, names)| match &names[..] {
            [only] => quote!(#[doc(no_inline)] pub use #module::#only;),
            _ => quote!(#[doc(no_inline)] pub use #module::{#(#names),*};),
        });
    imports.chain(aliases)
}
