"""Where phones find the box, and the names that it answers to."""

import ipaddress
import socket
from contextlib import suppress
from dataclasses import dataclass

import ifaddr

_EVERYWHERE = ("0.0.0.0", "::")
_HOME_DOMAINS = ("", ".lan", ".home", ".home.arpa", ".internal", ".localdomain", ".fritz.box")


@dataclass(slots=True)
class Address:
    listen: str
    port: int

    def short(self, *, by_name: bool = False) -> str:
        """Asked afresh each time, since it changes with the network. The name is the same in any house."""
        host = self.listen
        if by_name or host in _EVERYWHERE:
            host = (not by_name and own_number()) or f"{_own_name()}.local"
        return (f"[{host}]" if ":" in host else host) + ("" if self.port == 80 else f":{self.port}")

    def link(self, path: str = "/", *, by_name: bool = False) -> str:
        return f"http://{self.short(by_name=by_name)}{path}"

    def table_link(self, table: int, code: str, *, by_name: bool = False) -> str:
        """Browsers keep what follows the # to themselves, so no log or proxy sees the code."""
        return self.link(f"/table/{table}#{code}", by_name=by_name)

    def answers_to(self, host_header: str) -> bool:
        """Never a name that a stranger's DNS could point here."""
        name = host_header.lower()
        name = name[1:].partition("]")[0] if name.startswith("[") else name.partition(":")[0].rstrip(".")
        if name in ("localhost", self.listen.lower(), socket.gethostname().lower()) or name.endswith(
            ".local"
        ):
            return True
        with suppress(ValueError):
            ipaddress.ip_address(name)
            return True
        return any(name == _own_name() + domain for domain in _HOME_DOMAINS)


def _own_name() -> str:
    return socket.gethostname().partition(".")[0].lower()


def own_interfaces() -> list[ipaddress.IPv4Interface]:
    """Wi-Fi before cable before the rest. It needs no route to anywhere, which a hotspot lacks."""
    try:
        adapters = sorted(ifaddr.get_adapters(), key=lambda each: (each.name[0] != "w", each.name[0] != "e"))
    except OSError:
        return []
    numbers = (ip for adapter in adapters for ip in adapter.ips if ip.is_IPv4)
    found = (ipaddress.IPv4Interface((each.ip, each.network_prefix)) for each in numbers)
    return [each for each in found if not (each.ip.is_loopback or each.ip.is_link_local)]


def own_number() -> str:
    """Empty if the box is on no network."""
    return next((str(each.ip) for each in own_interfaces()), "")
