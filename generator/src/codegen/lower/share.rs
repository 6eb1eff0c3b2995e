//! Finds identical shapes within a group's version, and defines each once.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::codegen::model::{
    Body, Constraints, Feature, Gate, Model, Module, Role, Type, TypeId, UserPath,
};
use crate::codegen::naming;

/// The sets of identical types. The first type of a set gives the set its name.
pub(crate) struct IdenticalTypes(Vec<Vec<TypeId>>);

/// What must be equal for two types to be identical. A type's own description may differ, as it belongs to the field above.
#[derive(PartialEq, Eq, Hash)]
struct Key<'a> {
    group: &'a str,
    version: &'a str,
    body: Body,
    constraints: &'a [Constraints],
    derives: &'a BTreeSet<UserPath>,
}

impl IdenticalTypes {
    pub fn find(model: &Model) -> Self {
        let mut sets: HashMap<Key<'_>, Vec<TypeId>> = HashMap::new();
        let mut representatives: HashMap<TypeId, TypeId> = HashMap::new();
        let mut replacements: HashMap<&UserPath, TypeId> = HashMap::new();
        // Children follow their parents, so in reverse each is known when its parent needs it.
        for id in model.ids().rev().filter(|id| id.index > 0) {
            let (module, definition) = (&model.modules[id.module], &model[id]);
            let representative = match (&module.role, &definition.body) {
                (Role::Resource(_), Body::Replaced(path)) => {
                    *replacements.entry(path).or_insert(id)
                }
                (Role::Resource(_), Body::Struct(_) | Body::Enum(_)) => {
                    let mut body = definition.body.clone();
                    body.redirect(|child| representatives.get(&child).copied().unwrap_or(child));
                    let key = Key {
                        group: &module.group,
                        version: &module.version,
                        body,
                        constraints: &definition.docs.constraints,
                        derives: &definition.derives,
                    };
                    let set = sets.entry(key).or_default();
                    set.push(id);
                    set[0]
                }
                _ => continue,
            };
            representatives.insert(id, representative);
        }
        let mut sets: Vec<Vec<TypeId>> = sets.into_values().filter(|set| set.len() > 1).collect();
        for set in &mut sets {
            set.sort_by_key(|&id| (model[id].name.as_str().len(), &model[id].name, id));
        }
        sets.sort();
        Self(sets)
    }

    /// How many definitions sharing would save.
    pub fn repeats(&self) -> usize {
        self.0.iter().map(|set| set.len() - 1).sum()
    }

    /// A shape that several kinds have moves to a module that any of their features enables.
    pub fn share(self, model: &mut Model) {
        let mut across_kinds: BTreeMap<BTreeSet<usize>, Vec<Vec<TypeId>>> = BTreeMap::new();
        for set in self.0 {
            let users: BTreeSet<usize> = set.iter().map(|id| id.module).collect();
            if users.len() > 1 {
                across_kinds.entry(users).or_default().push(set);
                continue;
            }
            for &id in &set[1..] {
                model[id].body = Body::Alias(set[0]);
            }
        }
        let first_shared = model.modules.len();
        for (users, sets) in across_kinds {
            move_to_new_module(model, &users, &sets);
        }
        for id in model.ids().filter(|id| id.module >= first_shared) {
            let mut body = model[id].body.clone();
            body.redirect(|child| model.resolve(child));
            // The alias of a replaced type is in one kind's module, which may be turned off.
            for leaf in body.innermost_types_mut() {
                if let Type::Named(child) = *leaf
                    && let Body::Replaced(path) = &model[child].body
                    && child.index > 0
                {
                    *leaf = Type::Replaced(path.clone());
                }
            }
            model[id].body = body;
        }
    }
}

fn move_to_new_module(model: &mut Model, users: &BTreeSet<usize>, sets: &[Vec<TypeId>]) {
    let users: Vec<&Module> = users.iter().map(|&user| &model.modules[user]).collect();
    let features: Option<BTreeSet<Feature>> =
        users.iter().map(|user| user.feature().cloned()).collect();
    let kinds = users.iter().map(|user| user.subject.clone()).collect();
    let mut shared = Module {
        group: users[0].group.clone(),
        version: users[0].version.clone(),
        subject: users[0].subject.clone(),
        role: Role::Shared { kinds },
        path: naming::shared_module(&model.modules, &users[0].path),
        gate: features.map_or(Gate::Always, Gate::Any),
        types: Vec::new(),
    };

    let module = model.modules.len();
    let mut names = BTreeSet::new();
    for (index, set) in sets.iter().enumerate() {
        let mut definition = model[set[0]].clone();
        let location = &model.modules[set[0].module];
        let neutral =
            naming::shared_type(&definition.name, location.root_name(), &location.subject);
        // Paths in two kinds can join to one name.
        definition.name = naming::claim(neutral, &mut names);
        // Descriptions that differ are about one kind or field, so they do not fit the shared type.
        let differs = |own: &mut _| {
            set.iter()
                .any(|&id| model[id].docs.description.as_ref() != Some(own))
        };
        definition.docs.description.take_if(differs);
        shared.types.push(definition);
        for &id in set {
            model[id].body = Body::Alias(TypeId { module, index });
        }
    }
    model.modules.push(shared);
}
