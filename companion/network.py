"""The addresses at which a phone might reach this machine."""

from ipaddress import IPv4Address, ip_address, ip_network

import ifaddr

_HOME_RANGES = [ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# Linux and macOS name an adapter by its kind, and a real one begins like these. Windows gives a
# description, with spaces, in which a virtual adapter usually says what it is.
_REAL_NAMES = ("en", "eth", "wl")
_VIRTUAL_WORDS = ("virtual", "vmware", "vpn", "tunnel", "wintun", "tap-", "zerotier", "wireguard")


def is_loopback(host: str) -> bool:
    """Return whether this host means "this machine", and so is of no use to a phone."""
    name = host.strip("[]").rstrip(".").lower()
    try:
        address = ip_address(name)
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def listens_everywhere(listen_host: str) -> bool:
    return listen_host in ("0.0.0.0", "::", "*")


def addresses(listen_host: str) -> list[str]:
    """Return the addresses at which other devices can reach a server that listens on this host.

    The one most likely to be the Wi-Fi address comes first.
    """
    if not listens_everywhere(listen_host):
        return [] if is_loopback(listen_host) else [listen_host]
    found = [
        (_rank(adapter.nice_name.lower(), IPv4Address(each.ip)), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not is_loopback(each.ip)
    ]
    return list(dict.fromkeys(address for _, address in sorted(found)))


def http_url(host: str, port: int) -> str:
    name = f"[{host}]" if ":" in host else host
    return f"http://{name}" if port == 80 else f"http://{name}:{port}"


def own_url(listen_host: str, port: int) -> str:
    """Return the address for this machine's own browser.

    It is not `localhost`, which Windows would try over IPv6 first, and slowly.
    """
    return http_url("127.0.0.1" if listens_everywhere(listen_host) else listen_host, port)


def _rank(adapter: str, address: IPv4Address) -> tuple[bool, bool, int]:
    """Return a sort key that puts real adapters on home networks first."""
    if " " in adapter:
        is_virtual = any(word in adapter for word in _VIRTUAL_WORDS)
    else:
        is_virtual = not adapter.startswith(_REAL_NAMES)
    ranges = (place for place, home in enumerate(_HOME_RANGES) if address in home)
    home_range = next(ranges, len(_HOME_RANGES))
    return (address.is_link_local, is_virtual, home_range)
