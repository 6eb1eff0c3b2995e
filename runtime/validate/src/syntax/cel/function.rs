//! The operators and functions of Kubernetes' environment for CRDs.

macro_rules! functions {
    ($($library:ident { $($function:ident = $name:literal),* $(,)? })*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Function { $($($function,)*)* }

        /// A family of functions. The evaluator has a module for each.
        #[derive(Clone, Copy, PartialEq)]
        pub enum Library { $($library,)* }

        impl Function {
            pub(super) fn named(name: &str) -> Option<Self> {
                match name {
                    $($($name => Some(Self::$function),)*)*
                    _ => None,
                }
            }

            pub fn library(self) -> Library {
                match self {
                    $($(Self::$function)|* => Library::$library,)*
                }
            }
        }
    };
}

// A name with `@` is one that no expression can write.
functions! {
    Operators {
        Equals = "==", NotEquals = "!=", Less = "<", LessOrEqual = "<=", Greater = ">", GreaterOrEqual = ">=",
        In = "in", Plus = "+", Minus = "-", Times = "*", Divide = "/", Remainder = "%", Not = "!", Negate = "@-",
        Size = "size", CompareTo = "compareTo", IsLessThan = "isLessThan", IsGreaterThan = "isGreaterThan",
    }
    Conversions {
        Bool = "bool", Bytes = "bytes", Double = "double", Duration = "duration", Dyn = "dyn", Int = "int",
        String = "string", Timestamp = "timestamp", Type = "type", Uint = "uint",
    }
    Strings {
        Contains = "contains", StartsWith = "startsWith", EndsWith = "endsWith", CharAt = "charAt",
        IndexOf = "indexOf", LastIndexOf = "lastIndexOf", LowerAscii = "lowerAscii", UpperAscii = "upperAscii",
        Replace = "replace", Split = "split", Substring = "substring", Trim = "trim", Join = "join",
        Quote = "strings.quote", Matches = "matches", Find = "find", FindAll = "findAll",
    }
    Interpolation { Format = "format" }
    Lists {
        IsSorted = "isSorted", Sum = "sum", Min = "min", Max = "max", Slice = "slice", Flatten = "flatten",
        Sort = "sort", Distinct = "distinct", Reverse = "reverse", Range = "lists.range",
        Includes = "includes",
        SetsContains = "sets.contains", SetsEquivalent = "sets.equivalent", SetsIntersects = "sets.intersects",
    }
    Optionals {
        OptionalOf = "optional.of", OptionalOfNonZero = "optional.ofNonZeroValue", OptionalNone = "optional.none",
        Unwrap = "optional.unwrap", UnwrapOpt = "unwrapOpt", HasValue = "hasValue", Value = "value",
        Or = "or", OrValue = "orValue", First = "first", Last = "last",
    }
    Time {
        FullYear = "getFullYear", Month = "getMonth", Date = "getDate", DayOfMonth = "getDayOfMonth",
        DayOfWeek = "getDayOfWeek", DayOfYear = "getDayOfYear", Hours = "getHours", Minutes = "getMinutes",
        Seconds = "getSeconds", Milliseconds = "getMilliseconds",
    }
    Quantity {
        Quantity = "quantity", IsQuantity = "isQuantity", Sign = "sign", IsInteger = "isInteger",
        AsInteger = "asInteger", AsApproximateFloat = "asApproximateFloat", Add = "add", Sub = "sub",
    }
    Versions { Semver = "semver", IsSemver = "isSemver", Major = "major", Minor = "minor", Patch = "patch" }
    Network {
        Ip = "ip", IsIp = "isIP", IsCanonical = "ip.isCanonical", Family = "family", IsLoopback = "isLoopback",
        IsUnspecified = "isUnspecified", IsLinkLocalMulticast = "isLinkLocalMulticast",
        IsLinkLocalUnicast = "isLinkLocalUnicast", IsGlobalUnicast = "isGlobalUnicast", Cidr = "cidr",
        IsCidr = "isCIDR", ContainsIp = "containsIP", ContainsCidr = "containsCIDR", Masked = "masked",
        PrefixLength = "prefixLength",
    }
    Urls {
        Url = "url", IsUrl = "isURL", Scheme = "getScheme", Host = "getHost", Hostname = "getHostname",
        Port = "getPort", EscapedPath = "getEscapedPath", Query = "getQuery",
    }
    Formats { NamedFormat = "format.named", ConstantFormat = "@format", Validate = "validate" }
}

impl Function {
    /// Whether its second argument is a regular expression.
    pub fn takes_pattern(self) -> bool {
        matches!(self, Self::Matches | Self::Find | Self::FindAll)
    }
}
