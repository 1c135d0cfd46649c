"""Where this server can be reached."""

import socket
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr

# Containers, virtual machines and VPNs have private addresses too, but no phone is on them.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "bridge", "tun", "utun", "wg")
VIRTUAL_ON_WINDOWS = ("virtual", "vpn")


def parse_public_url(text: str) -> str:
    """BOXCARS_URL as a browser writes an origin: lower case, no default port, no slash."""
    if not text:
        return ""
    try:
        url = urlsplit(text.strip().lower())
        default_port = {"http": 80, "https": 443}[url.scheme]
        host = url.netloc.removesuffix(f":{default_port}")
        if url.hostname and url.port != 0 and not url.path.strip("/") and not {*"*@ "} & {*host}:
            return f"{url.scheme}://{host}"
    except KeyError, ValueError:
        pass
    raise SystemExit(f"BOXCARS_URL should look like https://dice.example.org, not {text!r}.")


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be the room's network first."""
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(VIRTUAL) or any(word in name for word in VIRTUAL_ON_WINDOWS)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                at_home = str(address).startswith("192.168.")
                found.append((virtual, not address.is_private, not at_home, address))
    return [str(address) for *_, address in sorted(found)]


def lan_names() -> list[str]:
    name = socket.gethostname().lower().removesuffix(".local")
    return [name, f"{name}.local"]
