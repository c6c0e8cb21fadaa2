"""This machine's address on the home network. It is read from the interfaces, and nobody is contacted."""

from ipaddress import IPv4Address

import ifaddr

LOOPBACK = "127.0.0.1"


def home_address() -> str:
    """Home routers mostly give out 192.168.x.x, and containers 172.x.x.x. A public address is never chosen."""
    found = (IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))
    private = [str(each) for each in found if each.is_private and not (each.is_loopback or each.is_link_local)]
    return min(private, key=lambda it: (not it.startswith("192.168."), it.startswith("172.")), default=LOOPBACK)
