//! The tokens of paths and version bounds.

use proc_macro2::TokenStream;
use quote::{ToTokens, TokenStreamExt, format_ident, quote};

use crate::codegen::model::{BuiltIn, ModulePath, UserPath, Versions};
use crate::codegen::render::{Block, wrap_in_macro_call};

impl ToTokens for ModulePath {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.append_separated(self.segments(), quote!(::));
    }
}

/// Its full path.
impl ToTokens for BuiltIn {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        ModulePath::parse(&self.to_string()).to_tokens(tokens);
    }
}

impl ToTokens for UserPath {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        // It was parsed when it was made, so nothing is lost here.
        tokens.extend(self.as_str().parse::<TokenStream>());
    }
}

/// Leaves items out where the program has chosen another version of Kubernetes.
pub(super) fn only_in(versions: Versions, mut items: Block) -> Block {
    for (comparison, bound) in [("le", versions.last), ("ge", versions.first)] {
        if let Some(version) = bound {
            let name = format_ident!("k8s_if_{comparison}_{}", version.suffix());
            items = wrap_in_macro_call(quote!(k8s_openapi::#name), items);
        }
    }
    items
}
