//! The operators and functions of Kubernetes' environment for CRDs, each under the module that has its overloads.

mod conversions;
mod formats;
mod go_numbers;
mod interpolation;
mod lists;
mod network;
mod operators;
mod optionals;
mod quantity;
mod strings;
mod time;
mod urls;
mod versions;

use super::fault::Outcome;
use super::meter::Meter;
use super::value::Value;
pub use formats::NamedFormat;
pub use lists::sort_by;
pub use network::Cidr;
pub use quantity::Quantity;
pub use strings::search;
pub use time::Timestamp;
pub use urls::Url;

macro_rules! functions {
    ($($module:ident { $($function:ident = $name:literal),* $(,)? })*) => {
        #[derive(Clone, Copy, PartialEq)]
        pub enum Function { $($($function,)*)* }

        impl Function {
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($($name => Some(Self::$function),)*)*
                    _ => None,
                }
            }
        }

        /// A method's receiver is its first argument.
        pub fn call<'a>(function: Function, arguments: &[Value<'a>], meter: &mut Meter) -> Outcome<'a> {
            match function {
                $($(Function::$function)|* => $module::call(function, arguments, meter),)*
            }
        }
    };
}

// A name with `@` is one that no expression can write.
functions! {
    operators {
        Equals = "==", NotEquals = "!=", Less = "<", LessOrEqual = "<=", Greater = ">", GreaterOrEqual = ">=",
        In = "in", Plus = "+", Minus = "-", Times = "*", Divide = "/", Remainder = "%", Not = "!", Negate = "@-",
        Size = "size", CompareTo = "compareTo", IsLessThan = "isLessThan", IsGreaterThan = "isGreaterThan",
    }
    conversions {
        Bool = "bool", Bytes = "bytes", Double = "double", Duration = "duration", Dyn = "dyn", Int = "int",
        String = "string", Timestamp = "timestamp", Type = "type", Uint = "uint",
    }
    strings {
        Contains = "contains", StartsWith = "startsWith", EndsWith = "endsWith", CharAt = "charAt",
        IndexOf = "indexOf", LastIndexOf = "lastIndexOf", LowerAscii = "lowerAscii", UpperAscii = "upperAscii",
        Replace = "replace", Split = "split", Substring = "substring", Trim = "trim", Join = "join",
        Quote = "strings.quote", Matches = "matches", Find = "find", FindAll = "findAll",
    }
    interpolation { Format = "format" }
    lists {
        IsSorted = "isSorted", Sum = "sum", Min = "min", Max = "max", Slice = "slice", Flatten = "flatten",
        Sort = "sort", Distinct = "distinct", Reverse = "reverse", Range = "lists.range",
        Includes = "includes",
        SetsContains = "sets.contains", SetsEquivalent = "sets.equivalent", SetsIntersects = "sets.intersects",
    }
    optionals {
        OptionalOf = "optional.of", OptionalOfNonZero = "optional.ofNonZeroValue", OptionalNone = "optional.none",
        Unwrap = "optional.unwrap", UnwrapOpt = "unwrapOpt", HasValue = "hasValue", Value = "value",
        Or = "or", OrValue = "orValue", First = "first", Last = "last",
    }
    time {
        FullYear = "getFullYear", Month = "getMonth", Date = "getDate", DayOfMonth = "getDayOfMonth",
        DayOfWeek = "getDayOfWeek", DayOfYear = "getDayOfYear", Hours = "getHours", Minutes = "getMinutes",
        Seconds = "getSeconds", Milliseconds = "getMilliseconds",
    }
    quantity {
        Quantity = "quantity", IsQuantity = "isQuantity", Sign = "sign", IsInteger = "isInteger",
        AsInteger = "asInteger", AsApproximateFloat = "asApproximateFloat", Add = "add", Sub = "sub",
    }
    versions { Semver = "semver", IsSemver = "isSemver", Major = "major", Minor = "minor", Patch = "patch" }
    network {
        Ip = "ip", IsIp = "isIP", IsCanonical = "ip.isCanonical", Family = "family", IsLoopback = "isLoopback",
        IsUnspecified = "isUnspecified", IsLinkLocalMulticast = "isLinkLocalMulticast",
        IsLinkLocalUnicast = "isLinkLocalUnicast", IsGlobalUnicast = "isGlobalUnicast", Cidr = "cidr",
        IsCidr = "isCIDR", ContainsIp = "containsIP", ContainsCidr = "containsCIDR", Masked = "masked",
        PrefixLength = "prefixLength",
    }
    urls {
        Url = "url", IsUrl = "isURL", Scheme = "getScheme", Host = "getHost", Hostname = "getHostname",
        Port = "getPort", EscapedPath = "getEscapedPath", Query = "getQuery",
    }
    formats { NamedFormat = "format.named", ConstantFormat = "@format", Validate = "validate" }
}

impl Function {
    pub fn is_search(self) -> bool {
        matches!(self, Self::Matches | Self::Find | Self::FindAll)
    }

    pub fn is_conversion(self) -> bool {
        use Function::{Bool, Bytes, Double, Duration, Dyn, Int, String, Timestamp, Type, Uint};
        [
            Bool, Bytes, Double, Duration, Dyn, Int, String, Timestamp, Type, Uint,
        ]
        .contains(&self)
    }

    /// Whether `format.NAME()` is a function.
    pub fn is_format(name: &str) -> bool {
        formats::named(name).is_some()
    }
}
