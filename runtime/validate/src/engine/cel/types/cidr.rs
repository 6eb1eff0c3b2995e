//! IP addresses and networks, as Kubernetes parses them for CEL.

use std::fmt::{self, Display};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use crate::engine::cel::error::EvalError;

/// The address may have bits set beyond the prefix.
#[derive(Clone, Copy, PartialEq)]
pub struct Cidr {
    pub address: IpAddr,
    pub prefix: u8,
}

impl Cidr {
    pub fn parse(text: &str) -> Result<Self, EvalError> {
        let parsed = text.rsplit_once('/').and_then(|(address, digits)| {
            let (address, prefix) = (parse_ip(address).ok()?, digits.parse::<u8>().ok()?);
            let max_prefix = if address.is_ipv4() { 32 } else { 128 };
            (prefix <= max_prefix && prefix.to_string() == digits)
                .then_some(Self { address, prefix })
        });
        parsed.ok_or_else(|| EvalError::not_a(text, "a CIDR"))
    }

    pub fn masked(self) -> Self {
        let mask = !u128::MAX.unbounded_shr(self.prefix.into());
        let address = match self.address {
            IpAddr::V4(plain) => Ipv4Addr::from_bits(plain.to_bits() & (mask >> 96) as u32).into(),
            IpAddr::V6(plain) => Ipv6Addr::from_bits(plain.to_bits() & mask).into(),
        };
        Self { address, ..self }
    }

    pub fn contains(self, address: IpAddr) -> bool {
        Self { address, ..self }.masked() == self.masked()
    }

    pub fn covers(self, other: Self) -> bool {
        self.prefix <= other.prefix && self.contains(other.address)
    }
}

impl Display for Cidr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.address, self.prefix)
    }
}

/// Kubernetes refuses an IPv4-mapped IPv6 address, such as `::ffff:1.2.3.4`.
pub fn parse_ip(text: &str) -> Result<IpAddr, EvalError> {
    let address = text.parse::<IpAddr>().ok();
    (address.filter(|address| address.to_canonical() == *address))
        .ok_or_else(|| EvalError::not_a(text, "an IP address"))
}
