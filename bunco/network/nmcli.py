"""NetworkManager, by way of nmcli. Whatever fails raises Failed.

Any user can read a command line, so a password reaches nmcli only in a private file.
"""

import os
import re
from contextlib import suppress
from enum import StrEnum, auto
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from bunco.network.plan import State
from bunco.service.children import Failed, output_of

HOTSPOT = "bunco-hotspot"
JOIN_S = 30  # so that the hotspot is back within a minute of a wrong password

_UUID = "[0-9a-f-]{36}"
# A Pi's radio fails with protected management frames on, and some countries' phones cannot see channel 13.
_ACCESS_POINT = {
    "wifi.mode": "ap",
    "wifi.band": "bg",
    "wifi.channel": "6",
    "wifi-sec.key-mgmt": "wpa-psk",
    "wifi-sec.proto": "rsn",
    "wifi-sec.pairwise": "ccmp",
    "wifi-sec.group": "ccmp",
    "wifi-sec.pmf": "disable",
    "ipv4.method": "shared",
    "ipv6.method": "ignore",
}


class WrongPassword(Failed):
    pass


class Security(StrEnum):
    OPEN = auto()
    OWE = auto()  # open, but encrypted
    PSK = "wpa-psk"
    SAE = auto()  # WPA3 alone
    UNSUPPORTED = auto()  # WEP, or a login for each user


class Status(NamedTuple):
    state: State
    radio: str = ""  # the interface
    profile: str = ""  # the UUID of the one that the radio is on
    spare: bool = False  # the radio is a hotspot, though a cable has the box on a network


class Network(NamedTuple):
    ssid: bytes
    security: Security
    signal: int = 0  # per cent; 0 for one that was typed and not heard

    @property
    def locked(self) -> bool:
        return self.security in (Security.PSK, Security.SAE)

    @property
    def name(self) -> str:
        """As nmcli prints a profile's, or a known network would not be recognised."""
        try:
            return self.ssid.decode()
        except UnicodeDecodeError:
            return self.ssid.decode("latin-1")


class Profile(NamedTuple):
    """A network that NetworkManager joins by itself."""

    uuid: str
    name: str


async def status() -> Status:
    listing = await _nmcli("--fields", "DEVICE,TYPE,STATE,CON-UUID,CONNECTION", "device", "status")
    devices = re.findall(r"^([^:\n]+):(wifi|ethernet):(\w+)[^:\n]*:([^:\n]*):(.*)", listing, re.MULTILINE)
    radios = sorted((each for each in devices if each[1] == "wifi"), key=lambda each: each[2] != "connected")
    if not radios:
        return Status(State.NO_RADIO)
    radio, _, radio_state, profile, name = radios[0]
    if (name, radio_state) == (HOTSPOT, "connected"):
        cable = any(each[1:3] == ("ethernet", "connected") for each in devices)
        return Status(State.HOTSPOT, radio, profile, cable)
    states = {state for _, _, state, _, _ in devices}
    if "connected" in states:
        return Status(State.JOINED, radio, profile if radio_state == "connected" else "")
    return Status(State.JOINING if "connecting" in states else State.ALONE, radio)


async def has_visitors(radio: str) -> bool:
    """True also when there is no telling, since the hotspot must not be taken from under anyone."""
    try:
        return b"Station" in await output_of("iw", "dev", radio, "station", "dump")
    except Failed:
        return True


async def scan(radio: str) -> list[Network]:
    """Strongest first, and each name once."""
    fields = "--fields", "SSID-HEX,SIGNAL,SECURITY"
    listing = await _nmcli(*fields, "device", "wifi", "list", "ifname", radio, "--rescan", "yes")
    rows = re.findall(r"^((?:[0-9A-Fa-f]{2})+):(\d+):(.*)", listing, re.MULTILINE)
    heard = (Network(bytes.fromhex(ssid), _security(kinds), int(signal)) for ssid, signal, kinds in rows)
    networks: dict[bytes, Network] = {}
    for network in sorted(heard, key=lambda each: -each.signal):
        if b"\0" not in network.ssid:  # a hidden network may send zeros for its name
            networks.setdefault(network.ssid, network)
    return list(networks.values())


def _security(kinds: str) -> Security:
    words = set(kinds.split())
    if words & {"WEP", "802.1X"}:
        return Security.UNSUPPORTED
    if words & {"WPA1", "WPA2"}:
        return Security.PSK
    return Security.SAE if "WPA3" in words else Security.OWE if "OWE" in words else Security.OPEN


async def known() -> list[Profile]:
    listing = await _nmcli("--fields", "UUID,TYPE,AUTOCONNECT", "connection", "show")
    uuids = re.findall(f"^({_UUID}):802-11-wireless:yes$", listing, re.MULTILINE)
    if not uuids:
        return []
    fields = "--fields", "connection.uuid,802-11-wireless.ssid,802-11-wireless.mode"
    details = await _nmcli(*fields, "connection", "show", *uuids)
    profile = f"connection.uuid:({_UUID})\n802-11-wireless.ssid:(.*?)\n802-11-wireless.mode:(\\w*)"
    found = re.findall(profile, details, re.DOTALL)
    return [Profile(uuid, name) for uuid, name, mode in found if mode in ("", "infrastructure")]


async def start_hotspot(radio: str, name: str, password: str) -> None:
    with suppress(Failed):  # there is none, or it is an earlier version's, with other settings
        await _nmcli("connection", "delete", "id", HOTSPOT)
    await activate(radio, await _add(HOTSPOT, name, _ACCESS_POINT), password)


async def stop_hotspot() -> None:
    await _nmcli("connection", "down", "id", HOTSPOT)


async def join(radio: str, network: Network, password: str) -> str:
    """Returns its new profile. Until it has worked, nothing is saved and nothing joins it unasked."""
    settings = {"wifi.hidden": "no" if network.signal else "yes"}
    if network.security is not Security.OPEN:
        settings["wifi-sec.key-mgmt"] = network.security
    uuid = await _add(f"Wi-Fi {network.name}", os.fsdecode(network.ssid), settings)
    try:
        await activate(radio, uuid, password)
        await _nmcli("connection", "modify", "uuid", uuid, "connection.autoconnect", "yes")
    except Failed:
        with suppress(Failed):
            await forget(uuid)
        raise
    return uuid


async def activate(radio: str, uuid: str, password: str = "") -> None:
    command = "--wait", str(JOIN_S), "connection", "up", "uuid", uuid, "ifname", radio
    try:
        await (_nmcli_with(password, *command) if password else _nmcli(*command))
    except Failed as failure:
        # nmcli offers a refused password again and again, so then the only sign is where it has got stuck.
        stuck = str(failure).startswith("Timeout") and await _is_authenticating(radio)
        if stuck or "Secrets were required" in str(failure):
            raise WrongPassword("the password was refused") from None
        raise


async def _is_authenticating(radio: str) -> bool:
    state = await _nmcli("--fields", "GENERAL.STATE", "device", "show", radio)
    return re.search(r":(40|50|60) ", state) is not None  # prepare, configure, need authentication


async def _nmcli_with(password: str, *command: str) -> None:
    # In octal, since nmcli would strip spaces and read backslashes.
    escaped = "".join(f"\\{byte:03o}" for byte in password.encode())
    try:
        # The service's own folder is in memory, so this works with a full card and leaves nothing on it.
        with NamedTemporaryFile("w", prefix="bunco-", dir=os.environ.get("RUNTIME_DIRECTORY")) as file:
            print(f"802-11-wireless-security.psk:{escaped}", file=file, flush=True)
            await _nmcli(*command, "passwd-file", file.name)
    except OSError as error:
        raise Failed(f"cannot hand the password to nmcli: {error.strerror}") from None


async def forget(uuid: str) -> None:
    await _nmcli("connection", "delete", "uuid", uuid)


async def _add(title: str, ssid: str, settings: dict[str, str]) -> str:
    settings = {"con-name": title, "autoconnect": "no", "ssid": ssid, **settings}
    pairs = (word for pair in settings.items() for word in pair)
    said = await _nmcli("connection", "add", "save", "no", "type", "wifi", *pairs)
    if not (uuids := re.findall(rf"\(({_UUID})\)", said)):
        raise Failed("NetworkManager did not add the network")
    return str(uuids[-1])


async def _nmcli(*arguments: str) -> str:
    english = {**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": ""}  # plain C would print é as ?
    command = "nmcli", "--terse", "--escape", "no", *arguments
    return (await output_of(*command, env=english, cause="Error: ")).decode(errors="replace")
