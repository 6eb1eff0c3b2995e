//! IP addresses and networks.

use std::fmt::{self, Display};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use super::Function as F;
use crate::engine::cel::fault::{Fault, Outcome};
use crate::engine::cel::meter::Meter;
use crate::engine::cel::value::Value;

/// The address may have bits set beyond the prefix.
#[derive(Clone, Copy, PartialEq)]
pub struct Cidr {
    address: IpAddr,
    prefix: u8,
}

impl Cidr {
    fn parse(text: &str) -> Result<Self, Fault> {
        let parsed = text.rsplit_once('/').and_then(|(address, digits)| {
            let (address, prefix) = (parse_ip(address).ok()?, digits.parse::<u8>().ok()?);
            let most = if address.is_ipv4() { 32 } else { 128 };
            (prefix <= most && prefix.to_string() == digits).then_some(Self { address, prefix })
        });
        parsed.ok_or_else(|| Fault::not_a(text, "a CIDR"))
    }

    fn masked(self) -> Self {
        let mask = !u128::MAX.unbounded_shr(self.prefix.into());
        let address = match self.address {
            IpAddr::V4(plain) => Ipv4Addr::from_bits(plain.to_bits() & (mask >> 96) as u32).into(),
            IpAddr::V6(plain) => Ipv6Addr::from_bits(plain.to_bits() & mask).into(),
        };
        Self { address, ..self }
    }

    fn contains(self, address: IpAddr) -> bool {
        Self { address, ..self }.masked() == self.masked()
    }

    fn covers(self, other: Self) -> bool {
        self.prefix <= other.prefix && self.contains(other.address)
    }
}

impl Display for Cidr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.address, self.prefix)
    }
}

/// Kubernetes refuses an IPv4 address in IPv6's clothing.
fn parse_ip(text: &str) -> Result<IpAddr, Fault> {
    let address = text.parse::<IpAddr>().ok();
    (address.filter(|address| address.to_canonical() == *address))
        .ok_or_else(|| Fault::not_a(text, "an IP address"))
}

pub fn call<'a>(function: F, arguments: &[Value<'a>], _: &mut Meter) -> Outcome<'a> {
    use Value::{Bool, Cidr as Network, Int, Ip, String};
    Ok(match (function, arguments) {
        (F::Ip, [String(text)]) => Ip(parse_ip(text)?),
        (F::IsIp, [String(text)]) => Bool(parse_ip(text).is_ok()),
        (F::IsCanonical, [String(text)]) => Bool(parse_ip(text)?.to_string() == **text),
        (F::Family, [Ip(address)]) => Int(if address.is_ipv4() { 4 } else { 6 }),
        (F::IsUnspecified, [Ip(address)]) => Bool(address.is_unspecified()),
        (F::IsLoopback, [Ip(address)]) => Bool(address.is_loopback()),
        (F::IsLinkLocalUnicast, [Ip(address)]) => Bool(is_link_local_unicast(*address)),
        (F::IsLinkLocalMulticast, [Ip(address)]) => Bool(is_link_local_multicast(*address)),
        (F::IsGlobalUnicast, [Ip(address)]) => Bool(is_global_unicast(*address)),
        (F::Cidr, [String(text)]) => Network(Cidr::parse(text)?),
        (F::IsCidr, [String(text)]) => Bool(Cidr::parse(text).is_ok()),
        (F::Ip, [Network(network)]) => Ip(network.address),
        (F::PrefixLength, [Network(network)]) => Int(network.prefix.into()),
        (F::Masked, [Network(network)]) => Network(network.masked()),
        (F::ContainsIp, [Network(network), Ip(address)]) => Bool(network.contains(*address)),
        (F::ContainsIp, [Network(network), String(text)]) => {
            Bool(network.contains(parse_ip(text)?))
        }
        (F::ContainsCidr, [Network(network), Network(other)]) => Bool(network.covers(*other)),
        (F::ContainsCidr, [Network(network), String(text)]) => {
            Bool(network.covers(Cidr::parse(text)?))
        }
        _ => return Err(Fault::no_overload()),
    })
}

fn is_link_local_unicast(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => address.is_link_local(),
        IpAddr::V6(address) => address.is_unicast_link_local(),
    }
}

fn is_link_local_multicast(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => address.octets().starts_with(&[224, 0, 0]),
        IpAddr::V6(address) => address.segments()[0] & 0xff0f == 0xff02,
    }
}

/// A private address counts as global.
fn is_global_unicast(address: IpAddr) -> bool {
    !(address.is_unspecified()
        || address.is_loopback()
        || address.is_multicast()
        || address == Ipv4Addr::BROADCAST
        || is_link_local_unicast(address))
}
