//! The adapter from a serde `Deserializer` to an [`Input`].

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, Unexpected,
    VariantAccess, Visitor,
};

use super::input::{Cause, Entries, Event, Items};
use super::{
    Capture, FromInput, Input, Notes, PathSegment, Place, Read, ReadError, ReadResult,
    arbitrary_precision,
};

/// The body of a generated `Deserialize`.
pub fn deserialize<'de, T: Read + Default, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    let mut value = T::default();
    fill_document(from, &mut value)?;
    Ok(value)
}

/// The same for a type that has no default.
pub fn deserialize_with<'de, T: FromInput, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    let mut capture = Capture(None);
    fill_document(from, &mut capture)?;
    capture.finish()
}

// So that even an optimised program reuses the instances of `prebuilt`.
#[inline(never)]
pub(super) fn fill_document<'de, D: Deserializer<'de>>(
    from: D,
    target: &mut dyn Read,
) -> Result<(), D::Error> {
    fill(from, target, &Place::root(&Notes::default()))
}

pub(crate) fn fill<'de, D: Deserializer<'de>>(
    from: D,
    target: &mut dyn Read,
    place: &Place<'_>,
) -> Result<(), D::Error> {
    Fill { target, place }.deserialize(from)
}

struct Fill<'a> {
    target: &'a mut dyn Read,
    place: &'a Place<'a>,
}

impl<'a> Fill<'a> {
    #[inline]
    fn scalar<'e, E: Error>(self, event: Event<'e>) -> Result<(), E>
    where
        'a: 'e,
    {
        match self.target.read(Input(event, self.place)) {
            Ok(()) => Ok(()),
            Err(error) => Err(failure(None, error, self.place)),
        }
    }
}

/// The format's own errors pass unchanged: kube tells a cut-off watch event by its category.
#[cold]
fn failure<E: Error>(from_format: Option<E>, error: ReadError, place: &Place<'_>) -> E {
    match from_format {
        Some(error) => error,
        None => E::custom(error.message(place)),
    }
}

impl<'de> DeserializeSeed<'de> for Fill<'_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Fill<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a JSON value at `{}`", self.place)
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        if self.place.takes_null_for_empty() {
            Input(Event::Null, self.place).remember();
            return Ok(());
        }
        self.scalar(Event::Null)
    }

    fn visit_none<E: Error>(self) -> Result<(), E> {
        self.visit_unit()
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<(), E> {
        self.scalar(Event::Bool(value))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<(), E> {
        self.scalar(Event::Integer(value))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<(), E> {
        self.scalar(match i64::try_from(value) {
            Ok(value) => Event::Integer(value),
            Err(_) => Event::Unsigned(value),
        })
    }

    fn visit_i128<E: Error>(self, value: i128) -> Result<(), E> {
        self.scalar(i64::try_from(value).map_or(Event::Float(value as f64), Event::Integer))
    }

    fn visit_u128<E: Error>(self, value: u128) -> Result<(), E> {
        match u64::try_from(value) {
            Ok(value) => self.visit_u64(value),
            Err(_) => self.visit_f64(value as f64),
        }
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<(), E> {
        self.scalar(Event::Float(value))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        self.scalar(Event::Text(text))
    }

    /// The API server's CBOR has byte strings for text.
    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<(), E> {
        let text = utf8(bytes, &self)?;
        self.scalar(Event::Text(text))
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        self.deserialize(from)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        self.deserialize(from)
    }

    /// CBOR and YAML readers pass a tagged value as an enum.
    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<(), A::Error> {
        let mut name = Cow::default();
        let ((), value) = access.variant_seed(Key(&mut name))?;
        if name == cbor::TAGGED {
            return value.tuple_variant(2, cbor::Tagged(self));
        }
        value.newtype_variant_seed(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, access: A) -> Result<(), A::Error> {
        let mut items = Adapter::new(access, self.place);
        match self.target.read(Input(Event::List(&mut items), self.place)) {
            Ok(()) => Ok(()),
            Err(error) => Err(failure(items.error, error, self.place)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, access: A) -> Result<(), A::Error> {
        let mut entries = Adapter::new(access, self.place);
        let outcome = match *arbitrary_precision::IS_IN_USE {
            true => arbitrary_precision::read(&mut entries, self.target, self.place),
            false => self
                .target
                .read(Input(Event::Map(&mut entries), self.place)),
        };
        match outcome {
            Ok(()) => Ok(()),
            Err(error) => Err(failure(entries.error, error, self.place)),
        }
    }
}

fn utf8<'a, E: Error>(bytes: &'a [u8], expected: &dyn serde::de::Expected) -> Result<&'a str, E> {
    std::str::from_utf8(bytes).map_err(|_| E::invalid_value(Unexpected::Bytes(bytes), expected))
}

/// A format's list or map, with its error kept aside for the visitor to return.
struct Adapter<'p, 'de, A, E> {
    access: A,
    place: &'p Place<'p>,
    error: Option<E>,
    input: PhantomData<&'de ()>,
}

impl<'p, A, E> Adapter<'p, '_, A, E> {
    fn new(access: A, place: &'p Place<'p>) -> Self {
        Self {
            access,
            place,
            error: None,
            input: PhantomData,
        }
    }

    #[cold]
    fn keep(&mut self, error: E) -> ReadError {
        self.error = Some(error);
        ReadError::new(Cause::Format)
    }
}

impl<'de, A: SeqAccess<'de>> Items for Adapter<'_, 'de, A, A::Error> {
    fn drain(&mut self, target: &mut dyn Read) -> ReadResult {
        let mut index = 0;
        loop {
            let place = &self.place.child(PathSegment::Index(index));
            match self.access.next_element_seed(Fill { target, place }) {
                Ok(Some(())) => index += 1,
                Ok(None) => return Ok(()),
                Err(error) => return Err(self.keep(error)),
            }
        }
    }
}

impl<'a, 'de: 'a, A: MapAccess<'de>> Entries<'a> for Adapter<'_, 'de, A, A::Error> {
    #[inline]
    fn next_key(&mut self, key: &mut Cow<'a, str>) -> Result<bool, ReadError> {
        match self.access.next_key_seed(Key(key)) {
            Ok(found) => Ok(found.is_some()),
            Err(error) => Err(self.keep(error)),
        }
    }

    #[inline]
    fn next_value(&mut self, step: PathSegment<'_>, target: &mut dyn Read) -> ReadResult {
        let place = &self.place.child(step);
        match self.access.next_value_seed(Fill { target, place }) {
            Ok(()) => Ok(()),
            Err(error) => Err(self.keep(error)),
        }
    }
}

/// Reads a key as text. YAML passes a bare `404` as a number.
struct Key<'k, 'a>(&'k mut Cow<'a, str>);

impl<'a, 'de: 'a> DeserializeSeed<'de> for Key<'_, 'a> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_any(self)
    }
}

impl<'a, 'de: 'a> Visitor<'de> for Key<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string key")
    }

    #[inline]
    fn visit_borrowed_str<E: Error>(self, key: &'de str) -> Result<(), E> {
        *self.0 = Cow::Borrowed(key);
        Ok(())
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<(), E> {
        self.visit_string(key.to_owned())
    }

    fn visit_string<E: Error>(self, key: String) -> Result<(), E> {
        *self.0 = Cow::Owned(key);
        Ok(())
    }

    fn visit_bytes<E: Error>(self, key: &[u8]) -> Result<(), E> {
        let key = utf8(key, &self)?;
        self.visit_str(key)
    }

    fn visit_bool<E: Error>(self, key: bool) -> Result<(), E> {
        self.visit_string(key.to_string())
    }

    fn visit_i64<E: Error>(self, key: i64) -> Result<(), E> {
        self.visit_string(key.to_string())
    }

    fn visit_u64<E: Error>(self, key: u64) -> Result<(), E> {
        self.visit_string(key.to_string())
    }
}

mod cbor {
    use super::{Error, Fill, SeqAccess, Visitor, fmt};

    /// The variant under which ciborium passes a tag's number and its value.
    pub(super) const TAGGED: &str = "@@TAGGED@@";

    /// Marks raw bytes whose JSON form is base64, such as a Secret's data.
    const BINARY: u64 = 22;

    pub(super) struct Tagged<'a>(pub(super) Fill<'a>);

    impl<'de> Visitor<'de> for Tagged<'_> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a tag and its value")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<(), A::Error> {
            if access.next_element()? == Some(BINARY) {
                let message = "binary data cannot be read from CBOR; ask the server for JSON";
                return Err(Error::custom(self.0.place.locate(message)));
            }
            access
                .next_element_seed(self.0)?
                .ok_or_else(|| Error::custom("a tag has no value"))
        }
    }
}
