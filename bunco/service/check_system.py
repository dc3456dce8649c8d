"""Looks at the system around the box for `bunco doctor`: its service, its rights and its network."""

import grp
import shutil
import socket
import subprocess
from collections.abc import Iterator
from pathlib import Path

from bunco.devices.probes import INSTALL, Finding, system_text
from bunco.service.settings import Settings

_UNIT = "bunco.service"
_GROUPS = ("gpio", "i2c", "spi", "dialout", "input")
_LOG = "read the cause in `journalctl -u bunco -n 30`"
_POLKIT_RULES = "etc/polkit-1/rules.d"


def service(root: Path) -> Iterator[Finding]:
    wanted = "LoadState,ActiveState,SubState,UnitFileState,NRestarts"
    lines = _printed("systemctl", "show", f"--property={wanted}", _UNIT).splitlines()
    unit = dict(line.split("=", 1) for line in lines if "=" in line)
    if unit.get("LoadState") == "masked":
        yield Finding("FAULT", "it is masked", "run `sudo systemctl unmask bunco`")
        return
    if unit.get("LoadState") != "loaded":
        yield Finding("FAULT", "it is not installed", INSTALL)
        return
    restarts = unit.get("NRestarts", "0")
    if unit["ActiveState"] == "active":
        if restarts == "0":
            yield Finding("ok", "running")
        else:
            yield Finding("note", f"running, after {restarts} restart{'s' * (restarts != '1')}", _LOG)
    elif unit["ActiveState"] == "inactive":
        yield Finding("FAULT", "it is stopped", "run `sudo systemctl start bunco`")
    elif unit["SubState"].startswith("start") and restarts == "0":
        yield Finding("note", "it is still starting", "run `bunco doctor` again in a moment")
    else:
        yield Finding("FAULT", "it keeps failing", f"fix any fault above, or {_LOG}")
    if unit["UnitFileState"] != "enabled":
        yield Finding(
            "FAULT", "it will not start when the box is plugged in", "run `sudo systemctl enable bunco`"
        )
    yield from _rights(root)


def _rights(root: Path) -> Iterator[Finding]:
    """Those of the service. The user's own are tried on each device and file."""
    if missing := sorted(set(_GROUPS) - {group.gr_name for group in grp.getgrall()}):
        mend = "use Raspberry Pi OS, whose devices belong to them"
        yield Finding("FAULT", f"it needs groups that this system lacks: {', '.join(missing)}", mend)
    try:
        (root / _POLKIT_RULES / "50-bunco.rules").stat()
        ruled = True
    except OSError as error:
        ruled = isinstance(error, PermissionError)  # only root may look in there
    if not (ruled and (root / "usr/lib/polkit-1/polkitd").exists()):
        yield Finding(
            "FAULT", "polkit or its rule is missing, so Power off and the hotspot are refused", INSTALL
        )


def network(root: Path, settings: Settings) -> Iterator[Finding]:
    if settings.hotspot:
        yield _hotspot(root)
    brokers = [settings.broker] if settings.broker else []
    if brokers and (root / "etc/mosquitto/conf.d/bunco.conf").exists():
        brokers.append(("127.0.0.1", 1884))  # Mosquitto itself, behind the gate
    for host, port in brokers:
        try:
            socket.create_connection((host, port), timeout=3).close()
        except (OSError, UnicodeError) as error:
            mend = "on the host, run `sudo systemctl restart mosquitto bunco-gate`; elsewhere, check Wi-Fi"
            yield Finding(
                "FAULT", f"the broker for linked boxes at {host}:{port} does not answer ({error})", mend
            )
        else:
            yield Finding("ok", f"the broker for linked boxes answers at {host}:{port}")
    if settings.broker_password_file and not Path(settings.broker_password_file).exists():
        mend = "run `sudo systemd/install --host-boxes`, or correct `password_file` under [link]"
        yield Finding("FAULT", f"there is no {settings.broker_password_file}", mend)


def _hotspot(root: Path) -> Finding:
    """Only notes: the pages also work over the home's network, and the box plays without them."""
    radios = [each for each in root.glob("sys/class/rfkill/*") if system_text(each, "type") == "wlan"]
    if not shutil.which("nmcli"):
        return Finding("note", "the hotspot needs NetworkManager", "run `sudo apt install network-manager`")
    if not radios:
        return Finding(
            "note", "there is no Wi-Fi radio for the hotspot", "look for disable-wifi in config.txt"
        )
    if all(system_text(radio, "soft") == "1" for radio in radios):
        mend = "run `sudo raspi-config nonint do_wifi_country XX`, with your country's two letters"
        return Finding("note", "Wi-Fi is off, as it is until it has a country", mend)
    return Finding("ok", "Wi-Fi is on, for the hotspot")


def _printed(*command: str) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True, timeout=20).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
