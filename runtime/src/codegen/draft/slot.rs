//! The forms in which a field holds a struct.

use crate::Nullable;

/// A field that may hold a `T`.
pub trait Slot<T> {
    /// The value, unless the field is unset.
    fn held(&mut self) -> Option<&mut T>;
}

impl<T> Slot<T> for T {
    fn held(&mut self) -> Option<&mut T> {
        Some(self)
    }
}

impl<T> Slot<T> for Box<T> {
    fn held(&mut self) -> Option<&mut T> {
        Some(self)
    }
}

impl<T> Slot<T> for Option<T> {
    fn held(&mut self) -> Option<&mut T> {
        self.as_mut()
    }
}

impl<T> Slot<T> for Option<Box<T>> {
    fn held(&mut self) -> Option<&mut T> {
        self.as_deref_mut()
    }
}

impl<T> Slot<T> for Nullable<T> {
    fn held(&mut self) -> Option<&mut T> {
        match self {
            Self::Value(value) => Some(value),
            Self::Absent | Self::Null => None,
        }
    }
}

impl<T> Slot<T> for Nullable<Box<T>> {
    fn held(&mut self) -> Option<&mut T> {
        Slot::<Box<T>>::held(self).map(|boxed| &mut **boxed)
    }
}
