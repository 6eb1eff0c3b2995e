//! Carries the choices of one release over to the next.
//!
//! `lower` keeps the choices that it is given. This module reads all of them off a model, and finds the few
//! that a lock must store.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::lower;
use super::model::{
    Body, Choice, Choices, Field, Ident, MethodSet, Model, Named, PathKey, Places, PlainType,
    Presence, Role, Struct, Type, TypeDef, TypeId,
};
use crate::diagnostic::Report;
use crate::options::{Options, Product};
use crate::read::catalog::Catalog;
use crate::read::schema::{PathSegment, SchemaPath};

/// Every choice in the crate that these arguments give.
pub(crate) fn made(catalog: &Catalog, options: &Options, kept: &Choices) -> Choices {
    // `rename` matches the names that were chosen, so it must find them again.
    let mut options = options.clone();
    options.renames.clear();
    let model = lower::model(
        catalog,
        &options,
        kept,
        Product::Crate,
        &mut Report::default(),
    );
    let twins = model.twin_modules();
    let modules = model.modules.par_iter().enumerate();
    let of_module = modules
        .filter(|(_, module)| module.has_root())
        .map(|(position, module)| {
            let mut reader = Reader {
                model: &model,
                twins: &twins,
                places: Places::new(),
            };
            reader.module(position);
            (module.kept.subject.clone(), reader.places)
        });
    Choices::of_whole_release(of_module.collect::<Vec<_>>())
}

/// The choices that make `catalog` give the same crate as all those of `released` do, and that a fresh run
/// would not make.
pub(crate) fn carried(released: &Choices, catalog: &Catalog, options: &Options) -> Choices {
    let wanted = made(catalog, options, released);
    let mut kept = Choices::default();
    loop {
        let got = made(catalog, options, &kept);
        let missing = Vec::from_iter(wanted.iter().filter(|(subject, path, choice)| {
            !got.contains(subject, path, choice) && !kept.contains(subject, path, choice)
        }));
        // An earlier choice often brings the later ones with it, as a struct that stays ours brings its fields.
        let Some(first) = missing.iter().map(|entry| Stage::of(entry.2)).min() else {
            return kept;
        };
        for (subject, path, choice) in missing {
            if Stage::of(choice) == first {
                kept.insert(subject, path, choice);
            }
        }
    }
}

/// A choice depends only on those of its own and earlier stages.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Origins,
    Types,
    Names,
    Sharing,
    Defaults,
    Methods,
}

impl Stage {
    fn of(choice: &Choice) -> Self {
        match choice {
            Choice::BuiltIn(_) | Choice::Generated => Self::Origins,
            Choice::Plain(_)
            | Choice::MapAlias
            | Choice::Optional
            | Choice::Nullable
            | Choice::Variant { .. } => Self::Types,
            Choice::Name(Named::Union | Named::TwinUnion | Named::UnionEnum, _) => Self::Methods,
            Choice::Name(..) => Self::Names,
            Choice::Shared(_) | Choice::Unshared | Choice::Undeclared => Self::Sharing,
            Choice::Default(_) => Self::Defaults,
            Choice::Method { .. } => Self::Methods,
        }
    }
}

/// Reads the choices of one module.
struct Reader<'a> {
    model: &'a Model,
    twins: &'a BTreeMap<usize, usize>,
    places: Places,
}

impl Reader<'_> {
    fn module(&mut self, position: usize) {
        let (module, root) = (&self.model.modules[position], SchemaPath::default());
        let modules = [Named::GroupModule, Named::VersionModule, Named::Module].into_iter();
        let names = modules.zip(module.path.segments().iter().cloned());
        self.add(&root, names.map(|(named, name)| Choice::Name(named, name)));
        if let Role::Resource(resource) = &module.role {
            self.add(&root, [name(Named::ResourceVariant, &resource.variant)]);
        }
        for id in self.model.ids_in(position) {
            self.definition(id);
        }
    }

    fn definition(&mut self, id: TypeId) {
        let (model, path) = (self.model, &self.model[id].path);
        let defined = model.resolve(id);
        match &model[defined].body {
            Body::Omitted => return,
            Body::Struct(object) => {
                self.object(&model[id], object);
                self.methods(path, defined, |set| set);
                for getter in &model[defined].members.defaults {
                    let wire = object.fields[getter.field].wire.clone();
                    let choice = Choice::Default(getter.action.json.clone());
                    self.add(&path.child(PathSegment::Property(wire)), [choice]);
                }
                self.unions(path, defined, Named::Union);
                let enums = model[id].members.choices.iter();
                self.add(
                    path,
                    enums.map(|choice| name(Named::UnionEnum, &choice.name)),
                );
                if let Some(&module) = self.twins.get(&defined.module) {
                    self.methods(path, TypeId { module, ..defined }, MethodSet::of_twin);
                    self.unions(path, TypeId { module, ..defined }, Named::TwinUnion);
                }
            }
            Body::Enum(choice) => {
                let variants = choice.variants.iter().map(|variant| Choice::Variant {
                    name: variant.name.clone(),
                    wire: variant.wire.clone(),
                });
                self.add(path, variants);
            }
            Body::BuiltIn(ty) => self.add(path, [Choice::BuiltIn(ty.0.to_owned())]),
            Body::MapAlias => self.add(path, [Choice::MapAlias]),
            Body::Alias(_) | Body::Replaced(_) => {}
        }
        let sharing = match defined == id {
            true => Choice::Unshared,
            false => Choice::Shared(model[defined].name.clone()),
        };
        let sharing = model[defined].body.is_defined().then_some(sharing);
        self.add(
            path,
            sharing
                .into_iter()
                .chain([name(Named::Type, &model[id].name)]),
        );
    }

    fn object(&mut self, place: &TypeDef, object: &Struct) {
        let path = &place.path;
        let rest = object.rest.iter().map(|rest| name(Named::Rest, &rest.name));
        let remembered = (object.remembered.iter()).map(|field| name(Named::Remembered, field));
        self.add(path, rest.chain(remembered).chain([Choice::Generated]));
        for field in &object.fields {
            let path = path.child(PathSegment::Property(field.wire.clone()));
            match place.undeclared.contains(&field.wire) {
                true => self.add(&path, [Choice::Undeclared]),
                false => self.field(path, field),
            }
        }
        if let Some(rest) = &object.rest {
            self.value(path.child(PathSegment::Values), &rest.values);
        }
    }

    fn field(&mut self, path: SchemaPath, field: &Field) {
        let presence = match field.presence {
            Presence::Optional => Some(Choice::Optional),
            Presence::Nullable => Some(Choice::Nullable),
            Presence::Required | Presence::Implied => None,
        };
        self.add(
            &path,
            presence
                .into_iter()
                .chain([name(Named::Field, &field.name)]),
        );
        self.value(path, &field.ty);
    }

    fn value(&mut self, path: SchemaPath, ty: &Type) {
        match (PlainType::of(ty), ty) {
            (Some(plain), _) => self.add(&path, [Choice::Plain(plain)]),
            (None, Type::List(items)) => self.value(path.child(PathSegment::Items), items),
            (None, Type::Map(values)) => self.value(path.child(PathSegment::Values), values),
            (None, Type::OrNull(inner)) => self.value(path, inner),
            (None, _) => {}
        }
    }

    fn methods(&mut self, path: &SchemaPath, id: TypeId, of_this_type: fn(MethodSet) -> MethodSet) {
        let definition = &self.model[id];
        let Some(object) = definition.body.as_struct() else {
            return;
        };
        let methods = definition.members.named_after_fields(object);
        let choices = methods.map(|(set, field, name)| Choice::Method {
            set: of_this_type(set),
            field: field.clone(),
            name: name.clone(),
        });
        self.add(path, choices);
    }

    /// A union has no name upstream, so each member says which method it belongs to.
    fn unions(&mut self, path: &SchemaPath, id: TypeId, named: Named) {
        let definition = &self.model[id];
        let unions = definition
            .body
            .as_struct()
            .into_iter()
            .flat_map(|object| &object.unions);
        for (union, choice) in unions.zip(&definition.members.choices) {
            for member in &union.members {
                let path = path.child(PathSegment::Property(member.wire.clone()));
                self.add(&path, [name(named, &choice.method)]);
            }
        }
    }

    fn add(&mut self, path: &SchemaPath, choices: impl IntoIterator<Item = Choice>) {
        let place = self.places.entry(PathKey::of(path));
        place.or_default().extend(choices);
    }
}

fn name(named: Named, name: &Ident) -> Choice {
    Choice::Name(named, name.clone())
}
