//! The state of a builder: a value, and the required fields that it still lacks.

use std::collections::BTreeMap;

use crate::MissingFields;

/// A value under construction. It is boxed because a builder moves at every call.
#[derive(Clone, Debug)]
pub struct Draft<T> {
    value: Box<T>,
    gaps: Gaps,
}

impl<T: Default> Draft<T> {
    /// Starts from the default value, with the `required` fields missing.
    pub fn new(required: &[&'static str]) -> Self {
        Self {
            value: Box::default(),
            gaps: Gaps::new(required),
        }
    }
}

impl<T> Draft<T> {
    /// Lends the value in order to change something that is never required.
    pub fn value(&mut self) -> &mut T {
        &mut self.value
    }

    /// Lends the value in order to replace `field`.
    pub fn set(&mut self, field: &str) -> &mut T {
        self.gaps.0.retain(|gap| gap.field != field);
        &mut self.value
    }

    /// Lends the value in order to add to the collection in `field`.
    pub fn add(&mut self, field: &str) -> &mut T {
        self.gaps.close(field, "");
        &mut self.value
    }

    /// Replaces `field` by another draft's value, and takes over its gaps.
    pub fn nest<U>(&mut self, field: &'static str, inner: Draft<U>, store: fn(&mut T, U)) {
        store(self.set(field), *inner.value);
        self.gaps.adopt(field, "", inner.gaps);
    }

    /// The same for a new item of a list.
    pub fn push<U, I: From<U>>(
        &mut self,
        field: &'static str,
        inner: Draft<U>,
        list: fn(&mut T) -> &mut Vec<I>,
    ) {
        let list = list(self.add(field));
        let item = format!("[{}]", list.len());
        list.push(I::from(*inner.value));
        self.gaps.adopt(field, &item, inner.gaps);
    }

    /// Lends the value in order to replace the entry `key` of the map in `field`.
    pub fn entry(&mut self, field: &str, key: &str) -> &mut T {
        self.gaps.close(field, &format!(".{key}"));
        self.add(field)
    }

    /// Replaces an entry of a map by another draft's value, and takes over its gaps.
    pub fn insert<U, I: From<U>>(
        &mut self,
        field: &'static str,
        key: String,
        inner: Draft<U>,
        map: fn(&mut T) -> &mut BTreeMap<String, I>,
    ) {
        let item = format!(".{key}");
        map(self.entry(field, &key)).insert(key, I::from(*inner.value));
        self.gaps.adopt(field, &item, inner.gaps);
    }

    /// Gives the value, unless something required is missing.
    pub fn finish(self, type_name: &'static str) -> Result<T, MissingFields> {
        match self.gaps.into_error(type_name) {
            Some(error) => Err(error),
            None => Ok(*self.value),
        }
    }
}

#[derive(Clone, Debug)]
struct Gaps(Vec<Gap>);

/// A missing field, whose path is these three parts joined.
#[derive(Clone, Debug)]
struct Gap {
    field: &'static str,
    item: String,
    below: String,
}

impl Gap {
    fn path(&self) -> String {
        [self.field, &self.item, &self.below].concat()
    }
}

impl Gaps {
    fn new(required: &[&'static str]) -> Self {
        let gap = |&field| Gap {
            field,
            item: String::new(),
            below: String::new(),
        };
        Self(required.iter().map(gap).collect())
    }

    fn close(&mut self, field: &str, item: &str) {
        self.0.retain(|gap| gap.field != field || gap.item != item);
    }

    fn adopt(&mut self, field: &'static str, item: &str, inner: Self) {
        self.0.extend(inner.0.iter().map(|gap| Gap {
            field,
            item: item.to_owned(),
            below: format!(".{}", gap.path()),
        }));
    }

    fn into_error(self, type_name: &'static str) -> Option<MissingFields> {
        let mut paths: Vec<String> = self.0.iter().map(Gap::path).collect();
        paths.sort();
        (!paths.is_empty()).then_some(MissingFields { type_name, paths })
    }
}
