//! CEL's values. Values from the object are borrowed, so that naming one takes constant time.

mod document;
mod equality;
mod list;
mod metered;
mod text;

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::rc::Rc;

use super::error::EvalError;
use super::meter::Meter;
use super::types::{Cidr, NamedFormat, Quantity, Timestamp, Url};
use crate::engine::schema::ListType;
pub use document::Fields;
pub use list::List;
pub use text::Text;

#[derive(Clone)]
pub enum Value<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    String(Text<'a>),
    Bytes(Rc<[u8]>),
    /// In nanoseconds.
    Duration(i64),
    Timestamp(Timestamp),
    List(List<'a>),
    /// An object or map in the document.
    Fields(Fields<'a>),
    /// A map that the expression made.
    Map(Rc<Map<'a>>),
    Optional(Option<Rc<Value<'a>>>),
    Type(&'static str),
    Quantity(Rc<Quantity>),
    Semver(Rc<semver::Version>),
    Ip(IpAddr),
    Cidr(Cidr),
    Url(Rc<Url>),
    Format(&'static NamedFormat),
}

pub type EvalResult<'a> = Result<Value<'a>, EvalError>;

pub type Map<'a> = BTreeMap<Key<'a>, Value<'a>>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key<'a> {
    Bool(bool),
    Int(i64),
    Uint(u64),
    /// The bits of the double.
    Double(u64),
    String(Text<'a>),
}

/// A list's indices and items, or a map's keys and values. An unreadable value is an error only once it is used.
pub type Entries<'v, 'a> = Box<dyn Iterator<Item = (Value<'a>, EvalResult<'a>)> + 'v>;

impl<'a> Value<'a> {
    pub fn list(items: Vec<Self>) -> Self {
        Self::List(List::Owned(items.into(), &ListType::Atomic))
    }

    pub fn optional(value: Option<Self>) -> Self {
        Self::Optional(value.map(Rc::new))
    }

    pub fn count(count: usize) -> Self {
        Self::Int(i64::try_from(count).unwrap_or(i64::MAX))
    }

    pub fn as_bool(&self) -> Result<bool, EvalError> {
        match self {
            Self::Bool(flag) => Ok(*flag),
            _ => Err(EvalError::no_overload()),
        }
    }

    pub fn as_str(&self) -> Result<&str, EvalError> {
        match self {
            Self::String(text) => Ok(text),
            _ => Err(EvalError::no_overload()),
        }
    }

    pub fn size(&self) -> Option<usize> {
        Some(match self {
            Self::String(text) => text.chars().count(),
            Self::Bytes(bytes) => bytes.len(),
            Self::List(list) => list.len(),
            Self::Fields(fields) => fields.json.len(),
            Self::Map(map) => map.len(),
            _ => return None,
        })
    }

    /// The approximate size of this value in bytes, without the items of a container.
    pub fn byte_size(&self) -> usize {
        match self {
            Self::String(text) => text.len(),
            Self::Bytes(bytes) => bytes.len(),
            Self::Quantity(quantity) => quantity.byte_size(),
            Self::Semver(version) => version.pre.len(),
            Self::Url(url) => url.byte_size(),
            _ => 0,
        }
    }

    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Null => "null_type",
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Uint(_) => "uint",
            Self::Double(_) => "double",
            Self::String(_) => "string",
            Self::Bytes(_) => "bytes",
            Self::Duration(_) => "google.protobuf.Duration",
            Self::Timestamp(_) => "google.protobuf.Timestamp",
            Self::List(_) => "list",
            Self::Fields(_) | Self::Map(_) => "map",
            Self::Optional(_) => "optional_type",
            Self::Type(_) => "type",
            Self::Quantity(_) => "kubernetes.Quantity",
            Self::Semver(_) => "kubernetes.Semver",
            Self::Ip(_) => "net.IP",
            Self::Cidr(_) => "net.CIDR",
            Self::Url(_) => "kubernetes.URL",
            Self::Format(_) => "kubernetes.NamedFormat",
        }
    }

    /// A field of an object, the value of a map's key, or the item at an index. Anything else has no members.
    pub fn get(&self, key: &Self, meter: &mut Meter) -> Result<Option<Self>, EvalError> {
        meter.scan(key.byte_size())?;
        let found = match self {
            Self::List(list) => {
                let index = key.whole().ok_or_else(EvalError::no_overload)?;
                let index = usize::try_from(index).ok();
                index.and_then(|index| list.get(index)).transpose()?
            }
            Self::Fields(fields) => fields.get(key.as_str()?).transpose()?,
            Self::Map(map) => key.equal_keys().find_map(|key| map.get(&key)).cloned(),
            _ => None,
        };
        // Reading bytes decodes them.
        if let Some(Self::Bytes(bytes)) = &found {
            meter.allocate(bytes.len())?;
        }
        Ok(found)
    }

    pub fn entries(&self) -> Result<Entries<'_, 'a>, EvalError> {
        Ok(match self {
            Self::List(list) => Box::new((0..).map(Self::Int).zip(list.iter())),
            Self::Fields(fields) => Box::new(fields.entries()),
            Self::Map(map) => Box::new(
                map.iter()
                    .map(|(key, value)| (key.to_value(), Ok(value.clone()))),
            ),
            _ => return Err(EvalError::no_overload()),
        })
    }

    pub fn to_key(&self) -> Result<Key<'a>, EvalError> {
        Ok(match self {
            Self::Bool(flag) => Key::Bool(*flag),
            Self::Int(number) => Key::Int(*number),
            Self::Uint(number) => Key::Uint(*number),
            Self::Double(number) => Key::Double(number.to_bits()),
            Self::String(text) => Key::String(text.clone()),
            _ => return Err(EvalError::unsupported("a key of this type")),
        })
    }

    /// A number finds an integer key of either sign that has its value.
    fn equal_keys(&self) -> impl Iterator<Item = Key<'a>> {
        let whole = self.whole();
        let signed = whole.and_then(|whole| whole.try_into().ok()).map(Key::Int);
        let unsigned = whole.and_then(|whole| whole.try_into().ok()).map(Key::Uint);
        [self.to_key().ok(), signed, unsigned].into_iter().flatten()
    }

    fn whole(&self) -> Option<i128> {
        match *self {
            Self::Int(number) => Some(number.into()),
            Self::Uint(number) => Some(number.into()),
            Self::Double(number) if number.fract() == 0.0 => Some(number as i128),
            _ => None,
        }
    }
}

impl<'a> Key<'a> {
    fn to_value(&self) -> Value<'a> {
        match self {
            Self::Bool(flag) => Value::Bool(*flag),
            Self::Int(number) => Value::Int(*number),
            Self::Uint(number) => Value::Uint(*number),
            Self::Double(bits) => Value::Double(f64::from_bits(*bits)),
            Self::String(text) => Value::String(text.clone()),
        }
    }
}

/// Returns whether the key is new.
pub fn insert<'a>(
    map: &mut Map<'a>,
    key: &Value<'a>,
    value: Value<'a>,
    meter: &mut Meter,
) -> Result<bool, EvalError> {
    // A B-tree's first node has room for eleven entries, and later ones are at least half full.
    let slots = if map.is_empty() { 11 } else { 2 };
    meter.allocate(slots * size_of::<(Key, Value)>())?;
    meter.scan(key.byte_size())?;
    Ok(map.insert(key.to_key()?, value).is_none())
}
