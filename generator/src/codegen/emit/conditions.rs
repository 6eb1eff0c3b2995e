//! The runtime's `Conditions`, for which a struct only has to give its list.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::external::External;
use super::fields;
use super::scope::{Context, Scope};
use crate::codegen::model::{ConditionShape, Impl, StatusForm, TypeId};
use crate::codegen::render::{Source, print};
use crate::options::Helper;

pub(super) fn emit(context: Context<'_>, module: usize) -> Option<Source> {
    let model = context.model;
    let scope = Scope::new(
        context,
        model.modules[module].path_of(Helper::Conditions),
        [],
    );
    let impls = model.ids_in(module).filter_map(|id| conditions(&scope, id));
    let impls = impls.map(print).collect();
    let docs = "The runtime's `Conditions`, for each struct with a list of them.";
    scope.finish_helper(Helper::Conditions, docs, impls)
}

fn conditions(scope: &Scope<'_>, id: TypeId) -> Option<TokenStream> {
    let object = scope.model[id].body.as_struct()?;
    let [shared, mutable] =
        [External::ConditionsRef, External::ConditionsMut].map(|item| move || scope.get(item));
    let mut impls = scope.model[id].members.impls.iter();
    let (read, change) = impls.find_map(|item| match *item {
        Impl::Conditions {
            list,
            observed_generation,
        } => {
            let (shared, mutable, list) = (shared(), mutable(), &object.fields[list]);
            let observed = observed_generation.map(|field| {
                let name = &object.fields[field].name;
                quote!(.observed(&self.#name))
            });
            let (value, filled) = (fields::value(list), fields::filled(list));
            let borrow = (!list.may_be_unset()).then(|| quote!(&mut));
            let shape = shape(scope, list.condition_shape()?);
            let limit = list
                .list
                .as_ref()?
                .max_message
                .map(Literal::usize_unsuffixed);
            let limit = limit.map(|limit| quote!(.max_message(#limit)));
            Some((
                quote!(#shared::new(#value) #observed),
                quote!(#mutable::new(#borrow self.#filled, #shape #limit)),
            ))
        }
        Impl::ConditionsOfStatus(status) => {
            let (shared, status) = (shared(), &object.fields[status]);
            let (value, filled) = (fields::value(status), fields::filled(status));
            // The status may have an accessor of the method's name.
            let conditions = scope.get(External::Conditions);
            let borrow = (!status.may_be_unset()).then(|| quote!(&mut));
            Some((
                quote!(#shared::of_status(#value)),
                quote!(#conditions::condition_list_mut(#borrow self.#filled)),
            ))
        }
        _ => None,
    })?;
    let generation = object
        .is_resource
        .then(|| quote!(.generation(self.metadata.generation)));
    let (name, conditions) = (scope.named(id), scope.get(External::Conditions));
    let (shared, mutable) = (shared(), mutable());
    Some(quote! {
        impl #conditions for #name {
            #[inline]
            fn condition_list(&self) -> #shared<'_> {
                #read #generation
            }

            #[inline]
            fn condition_list_mut(&mut self) -> #mutable<'_> {
                #change
            }
        }
    })
}

fn shape(scope: &Scope<'_>, shape: &ConditionShape) -> TokenStream {
    let name = scope.get(External::ConditionShape);
    let ConditionShape::Other {
        fields,
        status,
        empty_values,
        required_times,
    } = shape
    else {
        return quote!(#name::STANDARD);
    };
    let status = match status {
        StatusForm::Usual => None,
        StatusForm::Words(words) => {
            let words = words.iter().map(|word| &**word);
            Some(quote!(.words([#(#words),*])))
        }
        StatusForm::Boolean => Some(quote!(.boolean())),
    };
    let empty_values = empty_values
        .as_ref()
        .map(|json| quote!(.empty_values(#json)));
    let times = required_times.iter().map(|time| &**time);
    let times = (!required_times.is_empty()).then(|| quote!(.required_times(&[#(#times),*])));
    quote!(#name::with_status_and(&[#(#fields),*]) #status #empty_values #times)
}
