//! Joins the types that have one label, as far as one Rust type can stand for them.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use super::labels::{self, Label};
use super::{exclusions, identical, union};
use crate::codegen::model::{Body, Choice, Field, Ident, Model, Named, Type, TypeId};

/// The types that become aliases of one shared type.
pub(super) struct Set {
    pub places: Vec<TypeId>,
    /// With no docs. Each field holds the first place of its type's set.
    pub body: Body,
    pub kept_name: Option<Ident>,
    /// The modules of the resources that can reach it. Empty if it is not shared.
    pub users: BTreeSet<usize>,
}

struct Search<'a> {
    model: &'a Model,
    sets: Vec<Set>,
    /// The position of each type's set.
    set_of: HashMap<TypeId, usize>,
}

pub(super) fn find(model: &Model) -> Vec<Set> {
    let classes = identical::classes(model);
    let labels = labels::assign(model, &classes);
    let mut search = Search {
        model,
        sets: Vec::new(),
        set_of: HashMap::new(),
    };
    let mut by_label: HashMap<Label<'_>, Vec<usize>> = HashMap::new();
    // Children follow their parents, so in reverse each has its set when its parent needs it.
    for id in model.ids().rev() {
        if classes.contains_key(&id) && model[id].body.is_defined() {
            let mut body = union::without_docs(&model[id].body);
            body.redirect(|child| match search.set_of.get(&child) {
                Some(&set) => search.sets[set].places[0],
                None => classes.get(&child).copied().unwrap_or(child),
            });
            match labels.get(&id) {
                Some(&label) => search.add(id, body, by_label.entry(label).or_default()),
                None => search.add(id, body, &mut Vec::new()),
            }
        }
    }
    for (label, sets) in by_label {
        // Of the parts of a shape that has split, the one with the most places keeps the name.
        let heir = sets
            .into_iter()
            .min_by_key(|&set| Reverse(search.sets[set].places.len()));
        if let (Label::Released(_, name), Some(heir)) = (label, heir) {
            search.sets[heir].kept_name = Some(name.clone());
        }
    }
    search.into_shared()
}

impl Search<'_> {
    /// Puts a type in the first of the `candidates` that it fits, or else in a new one.
    fn add(&mut self, id: TypeId, body: Body, candidates: &mut Vec<usize>) {
        let fitting =
            (candidates.iter()).find_map(|&set| Some((set, self.joined(set, id, &body)?)));
        let set = match fitting {
            Some((set, joined)) => {
                self.sets[set].body = joined;
                set
            }
            None => {
                candidates.push(self.sets.len());
                self.sets.push(Set {
                    places: Vec::new(),
                    body,
                    kept_name: None,
                    users: BTreeSet::new(),
                });
                self.sets.len() - 1
            }
        };
        self.sets[set].places.push(id);
        self.set_of.insert(id, set);
    }

    /// The body that would serve both a set and one more type.
    fn joined(&self, position: usize, id: TypeId, body: &Body) -> Option<Body> {
        let (model, set) = (self.model, &self.sets[position]);
        let (own, first) = (&model[id], &model[set.places[0]]);
        if own.derives != first.derives || !exclusions::are_declared_alike(&own.body, &first.body) {
            return None;
        }
        let joined = union::of(&set.body, body)?;
        // Only what was released as the shape may add to it.
        let may_grow = joined == set.body || labels::released_name(model, id).is_some();
        let fits = may_grow
            && union::added_fields(body, &joined).all(|field| self.may_lack(id, field))
            && union::added_fields(&set.body, &joined).all(|field| {
                set.places.iter().all(|&place| self.may_lack(place, field))
                    && !self.below(&field.ty).contains(&position)
            });
        fits.then_some(joined)
    }

    /// A place may lack a field that is new at another. If it lost the field, its users must learn of that.
    fn may_lack(&self, place: TypeId, field: &Field) -> bool {
        let kept = &self.model.modules[place.module].kept;
        let at_field = kept.at_field(&self.model[place].path, &field.wire);
        let is_new = kept.is_whole_release && at_field.name(Named::Field).is_none();
        self.model.hidden_field.is_some() && (is_new || at_field.has(&Choice::Undeclared))
    }

    /// The sets that a field of this type holds, at any depth.
    fn below(&self, ty: &Type) -> HashSet<usize> {
        let (mut found, mut pending) = (HashSet::new(), vec![ty]);
        while let Some(ty) = pending.pop() {
            if let Some(&set) = ty.named().and_then(|id| self.set_of.get(&id))
                && found.insert(set)
            {
                pending.extend(self.sets[set].body.field_types());
            }
        }
        found
    }

    /// The sets that have several places or a released name, with all that those hold.
    fn into_shared(mut self) -> Vec<Set> {
        for position in 0..self.sets.len() {
            let set = &self.sets[position];
            if set.places.len() > 1 || set.kept_name.is_some() {
                let users = BTreeSet::from_iter(set.places.iter().map(|id| id.module));
                for held in self.below(&Type::Named(set.places[0])) {
                    self.sets[held].users.extend(&users);
                }
            }
        }
        self.sets.retain(|set| !set.users.is_empty());
        self.sets.iter_mut().for_each(|set| set.places.sort());
        self.sets
    }
}
