//! The string formats that the API server knows. It ignores any other.

macro_rules! formats {
    ($($format:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Format { $($format,)* }

        impl Format {
            const ALL: &[Self] = &[$(Self::$format,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$format => $name,)*
                }
            }
        }
    };
}

formats! {
    BsonObjectId = "bsonobjectid",
    Byte = "byte",
    Cidr = "cidr",
    CreditCard = "creditcard",
    Date = "date",
    DateTime = "date-time",
    Duration = "duration",
    Email = "email",
    HexColor = "hexcolor",
    Hostname = "hostname",
    Ipv4 = "ipv4",
    Ipv6 = "ipv6",
    Isbn = "isbn",
    Isbn10 = "isbn10",
    Isbn13 = "isbn13",
    K8sLongName = "k8s-long-name",
    K8sShortName = "k8s-short-name",
    Mac = "mac",
    Password = "password",
    RgbColor = "rgbcolor",
    Ssn = "ssn",
    Uri = "uri",
    Uuid = "uuid",
    Uuid3 = "uuid3",
    Uuid4 = "uuid4",
    Uuid5 = "uuid5",
}

impl Format {
    /// The server ignores hyphens in a format's name, so `datetime` is `date-time`.
    pub fn named(name: &str) -> Option<Self> {
        fn letters(name: &str) -> impl Iterator<Item = char> {
            name.chars().filter(|c| *c != '-')
        }
        let mut all = Self::ALL.iter().copied();
        all.find(|format| letters(format.name()).eq(letters(name)))
    }
}

/// What a CEL rule sees in place of a formatted string.
#[derive(Clone, Copy)]
pub enum CelType {
    Bytes,
    /// A timestamp at midnight.
    Date,
    DateTime,
    Duration,
}

impl CelType {
    /// Here the server wants a format's exact name, so a `datetime` stays a string.
    pub fn of_format(name: &str) -> Option<Self> {
        match Format::named(name).filter(|format| format.name() == name)? {
            Format::Byte => Some(Self::Bytes),
            Format::Date => Some(Self::Date),
            Format::DateTime => Some(Self::DateTime),
            Format::Duration => Some(Self::Duration),
            _ => None,
        }
    }
}
