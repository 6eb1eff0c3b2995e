//! Functions on IP addresses and networks.

use std::net::{IpAddr, Ipv4Addr};

use super::Function as F;
use crate::engine::cel::error::EvalError;
use crate::engine::cel::meter::Meter;
use crate::engine::cel::types::{Cidr, parse_ip};
use crate::engine::cel::value::{EvalResult, Value};

pub fn call<'a>(function: F, arguments: &[Value<'a>], _: &mut Meter) -> EvalResult<'a> {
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
        _ => return Err(EvalError::no_overload()),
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
