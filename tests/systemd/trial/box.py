"""A machine that is a Bunco box, as Ann its owner sees it."""

import json
from pathlib import Path
from textwrap import dedent

from tests.systemd.trial import images
from tests.systemd.trial.machine import Machine, wait_until

GAME = "mode: solo\nplayers: Ann, Bea\n"
DATA, CONFIG, BOOT_CONFIG = "/var/lib/bunco", "/etc/bunco/config.toml", "/boot/firmware/config.txt"

_GADGET = "/sys/kernel/config/usb_gadget/pico"
_MAKE_PICO = f"""
    modprobe -a dummy_hcd libcomposite usb_f_acm
    mountpoint -q /sys/kernel/config || mount -t configfs none /sys/kernel/config
    mkdir {_GADGET} && cd {_GADGET}
    echo 0x2e8a >idVendor && echo 0x0005 >idProduct
    mkdir configs/c.1 functions/acm.0 && ln -s functions/acm.0 configs/c.1
"""
# Everything that the installer could touch. A program's thousands of files are told apart by size and time.
_FILES = """
    find /etc /boot /usr/local /var/lib/dpkg/status -type f -exec md5sum {} + -o -printf '%y%l  %p\\n'
    find /opt /src -type f -printf '%s,%T@  %p\\n' -o -printf '%y%l  %p\\n'
"""


class Box(Machine):
    """If `wired`, it has board.c's buttons and OLED. If not, it has gpiozero's mock pins and no screen."""

    def __init__(self, image, *, wired=False, kernel="", **options):
        pins = "wired" if wired else "systemd.setenv=GPIOZERO_PIN_FACTORY=mock"
        super().__init__(image, kernel=f"{pins} {kernel}", **options)

    def by_hand(self, code):
        """Runs lines of Python that use the names in guest/hands.py."""
        hands = Path(__file__).with_name("guest").joinpath("hands.py").read_text()
        return self.run(["/opt/bunco/current/bin/python", "-B", "-"], input=hands + dedent(code))

    def files(self):
        return {path: mark for mark, path in (line.split("  ", 1) for line in self.run(_FILES).splitlines())}

    def changed_since(self, before):
        after = self.files()
        return sorted(path for path in before | after if before.get(path) != after.get(path))

    def wait_until_ready(self):
        """The service is active once it has made its first picture."""
        wait_until(lambda: self.service("ActiveState") == "active", "the service to start", every_s=2)

    def service(self, name):
        """One of the unit's properties, such as MainPID."""
        return self.run(["systemctl", "show", "--value", f"--property={name}", "bunco"]).strip()

    def log(self):
        """What the service, and systemd about it, have said since this boot."""
        return self.run(["journalctl", "--boot", "--unit=bunco", "--output=cat"])

    def ann(self, *words, **options):
        """Runs a `bunco` command as the owner."""
        return self.run(["bunco", *words], user="ann", **options)

    def install(self, *options, status=0):
        return self.run(["sudo", "/src/systemd/install", *options], user="ann", status=status)

    def put_checkout(self):
        """Replaces /src, as `git pull` would."""
        self.run("rm -r /src")
        for name in images.SOURCES:
            self.put(images.PROJECT / name, "/src")

    def check_uninstalled(self):
        left = {path for path in self.files() if "bunco" in path and not path.startswith("/src")}
        assert left == {"/etc/bunco", CONFIG}, left

    def saved_entries(self):
        return self._ask_journal("SELECT count(*) FROM entries")

    def journal_version(self):
        return self._ask_journal("PRAGMA user_version")

    def _ask_journal(self, query):
        journal = f"file:{DATA}/journal.sqlite3?mode=ro"
        answer = f"sqlite3.connect('{journal}', uri=True).execute('{query}').fetchone()"
        return int(self.run(["python3", "-Sc", f"import sqlite3; print(*{answer})"], user="bunco"))

    def page(self, path, port=8080):
        """Waits for the pages, which come after the first picture."""
        patient = ["--retry", "300", "--retry-delay", "1", "--retry-connrefused", "--no-progress-meter"]
        status, body, complaints = self.attempt(["curl", "-f", *patient, f"http://127.0.0.1:{port}{path}"])
        assert status == 0, complaints
        return body.decode()

    def state(self):
        return json.loads(self.page("/api/state"))


class Keypad:
    """A USB serial device with a Pico's ids, on a USB port that the kernel makes up."""

    PLUG, UNPLUG = f"echo dummy_udc.0 >{_GADGET}/UDC", f"echo >{_GADGET}/UDC"

    def __init__(self, box):
        self._box = box
        box.run(_MAKE_PICO)

    def plug_in(self):
        self._box.run(self.PLUG)
        self.wait_until_open()

    def unplug(self):
        self._box.run(self.UNPLUG)

    def wait_until_open(self):
        pid = "$(systemctl show --value --property=MainPID bunco)"
        self._box.wait_for(f'port=$(readlink -e /dev/bunco-keypad); ls -l /proc/{pid}/fd | grep -q "$port$"')

    def press(self, keys):
        self._box.run("sleep 1.2")  # the box ignores a port just opened, and Next just after a round
        self._box.run(f"exec 3<>/dev/ttyGS0; stty raw -echo <&3; printf %s '{keys}' >&3")

    def enter(self, keys):
        """Types one entry of a game, and waits until the box has taken it."""
        before = self._box.state()
        self.press(keys)
        wait_until(lambda: self._box.state() != before, f"the box to take {keys}")
