//! Choices by the place that they are about. `lower` keeps each for as long as it is correct.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Choice, Ident, Named, PlainType};
use crate::read::schema::{PathSegment, SchemaPath};

/// The choices about one catalog.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(transparent)]
pub(crate) struct Choices {
    subjects: BTreeMap<SubjectKey, Places>,
    /// Whether these are all the choices of a release, so that a place with none is new. A lock has only
    /// those that a fresh run would not make.
    #[serde(skip)]
    is_whole_release: bool,
}

pub(crate) type Places = BTreeMap<PathKey, BTreeSet<Choice>>;

/// A kind's version or a named schema, such as `cert-manager.io/v1 Issuer`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, Serialize)]
pub(crate) struct SubjectKey(String);

/// A path such as `.spec.rules[].labels{}`, with a backslash before any such character of a name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub(crate) struct PathKey(String);

/// The choices about one subject.
#[derive(Clone, Debug, Default)]
pub(crate) struct Kept {
    pub subject: SubjectKey,
    places: Option<Arc<Places>>,
    pub is_whole_release: bool,
}

/// The choices about one place.
#[derive(Clone, Copy, Default)]
pub(crate) struct KeptAt<'a>(Option<&'a BTreeSet<Choice>>);

impl Choices {
    pub fn of_whole_release(subjects: impl IntoIterator<Item = (SubjectKey, Places)>) -> Self {
        Self {
            subjects: subjects.into_iter().collect(),
            is_whole_release: true,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.subjects.is_empty()
    }

    pub fn of(&self, subject: SubjectKey) -> Kept {
        Kept {
            places: self.subjects.get(&subject).cloned().map(Arc::new),
            subject,
            is_whole_release: self.is_whole_release,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&SubjectKey, &PathKey, &Choice)> {
        self.subjects.iter().flat_map(|(subject, places)| {
            let places = places.iter();
            places.flat_map(move |(path, all)| all.iter().map(move |one| (subject, path, one)))
        })
    }

    pub fn contains(&self, subject: &SubjectKey, path: &PathKey, choice: &Choice) -> bool {
        let at = || self.subjects.get(subject)?.get(path);
        KeptAt(at()).has(choice)
    }

    pub fn insert(&mut self, subject: &SubjectKey, path: &PathKey, choice: &Choice) {
        let places = self.subjects.entry(subject.clone()).or_default();
        let at = places.entry(path.clone()).or_default();
        at.insert(choice.clone());
    }
}

impl SubjectKey {
    /// Two packages of an OpenAPI document can end in the same words, so `repeat` counts the earlier namesakes.
    pub fn new(group: &str, version: &str, name: &str, repeat: usize) -> Self {
        let slash = if group.is_empty() { "" } else { "/" };
        let number = (repeat > 0).then(|| format!(" {}", repeat + 1));
        let number = number.unwrap_or_default();
        Self(format!("{group}{slash}{version} {name}{number}"))
    }
}

impl PathKey {
    pub fn of(path: &SchemaPath) -> Self {
        let mut key = String::new();
        for step in &path.0 {
            match step {
                PathSegment::Items => key.push_str("[]"),
                PathSegment::Values => key.push_str("{}"),
                PathSegment::Property(name) => {
                    key.push('.');
                    for c in name.chars() {
                        key.extend(matches!(c, '.' | '[' | '{' | '\\').then_some('\\'));
                        key.push(c);
                    }
                }
            }
        }
        Self(key)
    }
}

impl Kept {
    pub fn at(&self, path: &SchemaPath) -> KeptAt<'_> {
        let places = self.places.as_ref();
        KeptAt(places.and_then(|places| places.get(&PathKey::of(path))))
    }

    pub fn at_root(&self) -> KeptAt<'_> {
        self.at(&SchemaPath::default())
    }

    pub fn at_field(&self, parent: &SchemaPath, wire: &str) -> KeptAt<'_> {
        match self.places {
            Some(_) => self.at(&parent.child(PathSegment::Property(wire.into()))),
            None => KeptAt::default(),
        }
    }
}

impl<'a> KeptAt<'a> {
    pub fn iter(self) -> impl Iterator<Item = &'a Choice> {
        self.0.into_iter().flatten()
    }

    pub fn has(self, choice: &Choice) -> bool {
        self.0.is_some_and(|all| all.contains(choice))
    }

    pub fn name(self, sought: Named) -> Option<&'a Ident> {
        self.names(sought).next()
    }

    pub fn names(self, sought: Named) -> impl Iterator<Item = &'a Ident> {
        self.iter().filter_map(move |choice| match choice {
            Choice::Name(named, name) if *named == sought => Some(name),
            _ => None,
        })
    }

    pub fn default_json(self) -> Option<&'a str> {
        self.iter().find_map(|choice| match choice {
            Choice::Default(json) => Some(&**json),
            _ => None,
        })
    }

    pub fn plain_type(self) -> Option<PlainType> {
        self.iter().find_map(|choice| match choice {
            Choice::Plain(ty) => Some(*ty),
            _ => None,
        })
    }
}
