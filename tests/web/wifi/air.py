"""Stands in for nmcli and iw, in this process. The installer's trial has the real ones."""

import asyncio
import codecs
import os
import uuid
from pathlib import Path

from bunco.network import nmcli
from bunco.network.plan import Duties
from bunco.network.radio import LOOK_EVERY_S, Radio
from bunco.service.children import Failed

HOME, HOME_PASSWORD = "Ann: home", "correct horse"


def _printed(ssid):
    """nmcli takes a name that is not UTF-8 for Latin-1."""
    return ssid if ssid.encode(errors="replace") == os.fsencode(ssid) else os.fsencode(ssid).decode("latin-1")


class Air:
    """Unlike NetworkManager it never joins a network by itself, which is the worst case."""

    def __init__(self):
        self.routers = {}  # by name: security as nmcli lists it, and password
        self.profiles, self.active = {}, None
        self.running, self.blocked, self.joining, self.visitors = True, False, False, 0
        self.more_devices, self.commands, self.hotspots = "", [], 0

    def at_home(self):
        self.routers[HOME] = "WPA2", HOME_PASSWORD
        self.active = self.add({"con-name": "preconfigured", "ssid": HOME, "psk": HOME_PASSWORD})
        return self

    def add(self, settings):
        self.profiles[key := str(uuid.UUID(int=len(self.commands) + 1))] = {"autoconnect": "yes"} | settings
        return key

    @property
    def on(self):
        profile = self.profiles.get(self.active)
        if profile and profile.get("wifi.mode") == "ap":
            return "hotspot"
        self.active = self.active if profile and profile["ssid"] in self.routers else None
        return self.active and profile["ssid"]

    async def output_of(self, program, *words, **_):
        self.commands.append([program, *words])
        if program == "iw":
            return b"Station 02:00:00:00:01:00 (on wlan0)\n" * self.visitors
        if not self.running:
            raise Failed("NetworkManager is not running.")
        first = min(words.index(each) for each in ("device", "connection") if each in words)
        return os.fsencode(self._nmcli(*words[first:]) or "")

    def _nmcli(self, *words):
        match words:
            case "device", "status":
                state = "connecting (configuring)::" if self.joining else "disconnected::"
                if self.on:
                    state = f"connected:{self.active}:{self.profiles[self.active]['con-name']}"
                return f"wlan0:wifi:{state}\nlo:loopback:connected (externally):x:lo\n{self.more_devices}"
            case "device", "show", "wlan0":
                return "GENERAL.STATE:50 (connecting (configuring))\n"
            case "device", "wifi", "list", *_:
                assert self.on != "hotspot", "a hotspot cannot scan"
                routers = enumerate(self.routers.items())
                return "".join(
                    f"{os.fsencode(s).hex().upper()}:{90 - 20 * n}:{k}\n" for n, (s, (k, _)) in routers
                )
            case "connection", "show":
                return "".join(
                    f"{key}:802-11-wireless:{p['autoconnect']}\n" for key, p in self.profiles.items()
                )
            case "connection", "show", *keys:
                form = (
                    "connection.uuid:{}\n802-11-wireless.ssid:{ssid}\n802-11-wireless.mode:infrastructure\n"
                )
                return "\n".join(form.format(key, ssid=_printed(self.profiles[key]["ssid"])) for key in keys)
            case "connection", "add", *pairs:
                return f"Connection 'x' ({self.add(dict(zip(pairs[::2], pairs[1::2], strict=True)))}) added."
            case "connection", "modify", "uuid", key, "connection.autoconnect", "yes":
                self.profiles[key] |= {"autoconnect": "yes", "save": "yes"}
            case "connection", "delete", _, which:
                self.profiles = {k: p for k, p in self.profiles.items() if which not in (k, p["con-name"])}
            case "connection", "down", "id", nmcli.HOTSPOT:
                self.active = None
            case "connection", "up", "uuid", key, "ifname", "wlan0", *more:
                self._up(key, more)
            case _:
                raise AssertionError(words)

    def _up(self, key, more):
        profile, self.active = self.profiles[key], None
        if self.blocked:
            raise Failed("Connection activation failed: device is not available")
        if more:
            escaped = Path(more[1]).read_text().strip().removeprefix("802-11-wireless-security.psk:")
            profile["psk"] = codecs.decode(escaped, "unicode_escape").encode("latin-1").decode()
        if profile.get("wifi.mode") == "ap":
            self.hotspots += 1
        elif profile["ssid"] not in self.routers:
            raise Failed("Connection activation failed: The Wi-Fi network could not be found")
        elif self.routers[profile["ssid"]][1] != profile.get("psk", ""):
            if more:
                raise Failed("Timeout expired (30 seconds)")
            raise Failed("Connection activation failed: Secrets were required, but not provided")
        self.active = key


class Evening:
    """The radio on a simulated clock."""

    def __init__(self):
        self.now, self.scoring, self.member, self.notices = 0.0, False, False, []
        self.was_joined = False
        self.power_on()

    def power_on(self):
        self.radio = Radio(self, lambda: self.now)

    def hotspot(self, *, starting):
        return "Bunco-123", "0123456789"

    async def duties(self):
        return Duties(self.scoring, self.member, self.was_joined)

    def tell(self, notice):
        self.notices.append(notice)

    def joined(self, *, asked):
        self.was_joined = True

    def hosted(self):
        self.was_joined = False

    def wait(self, seconds):
        async def wait():
            for _ in range(round(seconds / LOOK_EVERY_S)):
                await self.radio.look()
                self.now += LOOK_EVERY_S

        asyncio.run(wait())

    def ask(self, work, *arguments):
        async def ask():
            await self.radio.ask(lambda: work(*arguments))

        asyncio.run(ask())
