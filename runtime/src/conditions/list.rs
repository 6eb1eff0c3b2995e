//! How generated code passes the runtime a list of conditions.
//!
//! Items are reached through serde alone, so they may be of any type.

use std::any::type_name;

use jiff::Timestamp;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::condition::generation;
pub use super::shape::ConditionShape;
use super::shape::{Item, TYPE_FIELDS};
use super::{Condition, Conditions, Status};

/// A list to read, and the generations that its conditions are compared with.
#[derive(Default)]
pub struct ConditionsRef<'a> {
    list: Option<&'a dyn List>,
    observed_by_status: Option<i64>,
    pub(super) generation: Option<i64>,
}

impl<'a> ConditionsRef<'a> {
    /// Wraps a list, which may be unset.
    pub fn new<T: Serialize + DeserializeOwned>(list: Option<&'a Vec<T>>) -> Self {
        Self {
            list: list.map(|list| list as &dyn List),
            ..Self::default()
        }
    }

    /// Wraps the list of a status, which may be unset.
    pub fn of_status(status: Option<&'a impl Conditions>) -> Self {
        status.map(Conditions::condition_list).unwrap_or_default()
    }

    /// Adds the field `observedGeneration` that stands beside the list.
    pub fn observed(mut self, field: &impl Serialize) -> Self {
        self.observed_by_status = generation(&serde_json::to_value(field).unwrap_or_default());
        self
    }

    /// Adds the resource's `metadata.generation`.
    pub fn generation(mut self, generation: Option<i64>) -> Self {
        self.generation = generation;
        self
    }

    pub(super) fn get(&self, r#type: &str) -> Option<Condition> {
        let (_, item) = find(self.list?, r#type)?;
        Some(Condition::read(r#type, &item.into()))
    }

    pub(super) fn is_met(&self, r#type: &str) -> bool {
        self.get(r#type).is_some_and(|found| {
            let observed = found.observed_generation.or(self.observed_by_status);
            let is_stale = observed.is_some() && observed < self.generation;
            found.status == Status::True && !is_stale
        })
    }
}

/// A status that holds its own resource is boxed.
impl<T: Conditions> Conditions for Box<T> {
    fn condition_list(&self) -> ConditionsRef<'_> {
        T::condition_list(self)
    }

    fn condition_list_mut(&mut self) -> ConditionsMut<'_> {
        T::condition_list_mut(self)
    }
}

/// A list to change.
pub struct ConditionsMut<'a> {
    list: &'a mut dyn List,
    shape: ConditionShape,
}

impl<'a> ConditionsMut<'a> {
    /// Wraps a list whose items have this shape.
    pub fn new<T>(list: &'a mut Vec<T>, shape: ConditionShape) -> Self
    where
        T: Serialize + DeserializeOwned,
    {
        Self { list, shape }
    }

    pub(super) fn set(self, condition: &Condition) -> bool {
        let (list, shape, now) = (self.list, self.shape, Timestamp::now());
        let Some((index, old)) = find(list, &condition.r#type) else {
            list.store(None, shape.new_item(condition, now));
            return true;
        };
        let mut new = old.clone();
        shape.update(&mut new, condition, now);
        if new == old {
            return false;
        }
        shape.note_update(&mut new, now);
        list.store(Some(index), new);
        // A type that is not generated may have no field for what differed.
        list.load(index) != Some(old)
    }

    pub(super) fn remove(self, r#type: &str) {
        while let Some((index, _)) = find(self.list, r#type) {
            self.list.discard(index);
        }
    }
}

fn find(list: &dyn List, r#type: &str) -> Option<(usize, Item)> {
    let items = (0..).map_while(|index| list.load(index));
    items.enumerate().find(|(_, item)| {
        let own = TYPE_FIELDS.iter().find_map(|&field| item.get(field));
        own.is_some_and(|own| own == r#type)
    })
}

/// Hides the items' type, so that the logic is compiled once.
trait List {
    /// An item that is no object, such as a null, has no fields.
    fn load(&self, index: usize) -> Option<Item>;

    /// Replaces an item, or appends one.
    fn store(&mut self, index: Option<usize>, item: Item);

    fn discard(&mut self, index: usize);
}

impl<T: Serialize + DeserializeOwned> List for Vec<T> {
    fn load(&self, index: usize) -> Option<Item> {
        match serde_json::to_value(self.get(index)?) {
            Ok(Value::Object(item)) => Some(item),
            _ => Some(Item::new()),
        }
    }

    fn store(&mut self, index: Option<usize>, item: Item) {
        let item = serde_json::from_value(item.into()).unwrap_or_else(|error| {
            panic!("{} cannot hold the condition: {error}", type_name::<T>())
        });
        match index {
            Some(index) => self[index] = item,
            None => self.push(item),
        }
    }

    fn discard(&mut self, index: usize) {
        self.remove(index);
    }
}
