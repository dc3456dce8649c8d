"""An evening in a strange house, with the real NetworkManager on radios that the kernel makes up.

One wait is shortened: a lost network gets 75 s to come back, where the box as shipped gives it 180.
"""

from tests.systemd.trial import images
from tests.systemd.trial.box import DATA, Box
from tests.systemd.trial.machine import step, wait_until
from tests.systemd.trial.radios import Phone, Router, add_radios

MINUTES = 8

HOUSE, PASSWORD, WRONG = "-Zoë's: $(id) \\ Wi-Fi", ' ter\\101 "rible" $ecret: #1 ', "not-the-password"
ON_HOTSPOT, IN_HOUSE = "10.42.0.1", "192.168.7.23"
PARTY = "mode: party\nplayers: Ann, Bea, Cy, Di, Eve, Flo, Gus, Hal\n"

_PYTHON = "/opt/bunco/current/bin/python"
_PREPARE = """
    plan=$(echo /opt/bunco/current/lib/*/site-packages/bunco/network/plan.py)
    sed -i 's/^ROUTER_S = 180/ROUTER_S = 75/' $plan && grep -q '^ROUTER_S = 75' $plan
    echo secret >/etc/bunco/link-password
    printf '[link]\\nbroker = "127.0.0.1:1883"\\npassword_file = "/etc/bunco/link-password"\\n' \
        >>/etc/bunco/config.toml
"""
_CODES = f"""
from pathlib import Path
from bunco.scorekeeper.changes import BOX_NOTES
from bunco.store.journal import Journal
from bunco.web.codes import Codes
codes = Codes(**Journal.for_reading(Path("{DATA}")).notes(BOX_NOTES)["web"])
print(codes.host, *codes.wifi)
"""
_FIND_HOST = """
from bunco.link import finding, logins
for _ in range(10):
    if host := finding.find_host(2, logins.table_login("secret", 2).password):
        break
print(host)
"""


def run():
    with Box(images.installed()) as box:
        evening = Evening(box)
        evening.starts_its_hotspot()
        evening.hears_the_house()
        evening.is_refused()
        evening.joins_in_mid_round()
        evening.waits_for_the_router()
        evening.loses_the_house_and_goes_back()
        evening.forgets_the_house()
        evening.kept_the_passwords_to_itself()


class Evening:
    def __init__(self, box):
        self.box, self.phone = box, Phone(box)
        box.run("systemctl stop bunco")
        box.run(_PREPARE)
        add_radios(box)
        self.router = Router(box, HOUSE, PASSWORD, IN_HOUSE)
        box.run("systemctl start bunco")
        self.pid = box.service("MainPID")

    def starts_its_hotspot(self):
        step("with no network the box starts a hotspot, and a phone joins it")
        self.wait_until_at(ON_HOTSPOT)
        self.code, *self.hotspot = self.box.run([_PYTHON, "-c", _CODES], user="bunco").split()
        self.phone.join(*self.hotspot, ON_HOTSPOT)
        assert [self.phone.ask("/api/join", port=port)["address"] for port in (80, 8080)] == [ON_HOTSPOT] * 2
        assert self.box.run(["ps", "-o", "user=", self.pid]).strip() == "bunco"
        heard = self.phone.run("iw dev wlan2 scan dump")
        assert "freq: 2437" in heard and "RSN:" in heard and "Pairwise ciphers: CCMP\n" in heard, heard
        assert "MFP" not in heard and "WPA:" not in heard, heard
        assert self.phone.run(f"{_PYTHON} -", input=_FIND_HOST).strip() == ON_HOTSPOT

    def hears_the_house(self):
        step("the house's network appears, and the host looks again")
        assert self.wifi()["in_range"] == []
        self.router.switch_on()
        now = self.do("scan")
        assert [(each["name"], each["locked"]) for each in now["in_range"]] == [(HOUSE, True)], now

    def is_refused(self):
        asked = self.seconds()
        now = self.do("join", name=HOUSE, password=WRONG)
        taken = self.seconds() - asked
        step(f"after a wrong password the phone had the box again in {taken:.0f} s")
        assert taken < 60
        assert now["problem"].startswith(f"{HOUSE} refused the password"), now
        assert (now["state"], self.wifi("?scan")["known"]) == ("hotspot", [])

    def joins_in_mid_round(self):
        step("the box joins the house's network in mid-round, and the night carries on")
        self.box.write("/tmp/party.txt", PARTY)
        self.box.ann("import", "/tmp/party.txt")
        self.tap(1, "two")
        self.phone.ask("/api/host/wifi", {"do": "join", "name": HOUSE, "password": PASSWORD}, self.code)
        self.wait_until_at(IN_HOUSE)
        self.phone.join(HOUSE, PASSWORD, IN_HOUSE)
        now = self.settled()
        assert (now["network"], now["known"], now["problem"], now["scoring"]) == (HOUSE, [HOUSE], "", True), (
            now
        )
        assert self.phone.ask("/api/join")["address"] == IN_HOUSE
        self.tap(2, "one")
        assert self.phone.ask("/api/state")["tables"][1]["scores"] == [3, 0]
        assert self.phone.run(f"{_PYTHON} -", input=_FIND_HOST).strip() == IN_HOUSE
        assert len(self.saved()) == 1 and "psk=" in self.box.read(self.saved()[0]).decode()

    def waits_for_the_router(self):
        step("the router is off for 50 s, with no phone scoring, and the box waits")
        self.box.write("/tmp/party.txt", "mode: solo\nplayers: Ann, Bea\n")
        self.box.ann("import", "--replace", "/tmp/party.txt")
        assert not self.wifi()["scoring"]
        hotspots = self.hotspots()
        self.router.switch_off()
        self.box.run("sleep 50")
        assert IN_HOUSE not in self.addresses()
        self.router.switch_on()
        self.wait_until_at(IN_HOUSE)
        wait_until(lambda: self.wifi()["state"] == "joined", "the box to notice", every_s=3)
        assert self.hotspots() == hotspots > 0

    def loses_the_house_and_goes_back(self):
        step("the network vanishes for good, and the hotspot takes its place")
        self.phone.leave()
        self.router.switch_off()
        self.wait_until_at(ON_HOTSPOT)
        step("it is back after all, and with nobody on the hotspot the box returns to it")
        self.router.switch_on()
        self.wait_until_at(IN_HOUSE)

    def forgets_the_house(self):
        step("the host has the box forget the house")
        self.phone.join(HOUSE, PASSWORD, IN_HOUSE)
        self.phone.ask("/api/host/wifi", {"do": "forget", "name": HOUSE}, self.code)
        self.wait_until_at(ON_HOTSPOT)
        self.phone.join(*self.hotspot, ON_HOTSPOT)
        assert self.settled()["known"] == self.saved() == []

    def kept_the_passwords_to_itself(self):
        step("no password is in the system's log or with the games")
        kept = self.box.run(f"journalctl --boot --output=export; cat {DATA}/*.sqlite3*")
        assert "bunco-hotspot" in kept
        assert not [each for each in ("rible", WRONG, self.hotspot[1]) if each in kept]
        assert self.box.service("MainPID") == self.pid
        assert "no hotspot" not in self.box.log() and "Traceback" not in self.box.log()

    def wifi(self, query=""):
        return self.phone.ask(f"/api/host/wifi{query}", code=self.code)

    def do(self, do, **fields):
        self.phone.ask("/api/host/wifi", {"do": do, **fields}, self.code)
        return self.settled()

    def settled(self):
        return wait_until(lambda: not (now := self.wifi())["busy"] and now, "the Wi-Fi to settle", every_s=2)

    def tap(self, sequence, entry):
        room, code = self.phone.room(), self.phone.ask("/api/host/tables/2", code=self.code)["code"]
        game = room["game"]
        tap = {"sequence": sequence, "entry": entry, "round": game["round_id"], "seen": room["seen"]}
        sent = {"phone": "aaaaaaaa", "taps": [tap | {"heard_bell": False}]}
        assert self.phone.ask(f"/api/games/{game['key']}/tables/2/taps", sent, code)["held"] == []

    def addresses(self):
        return self.box.run("ip -brief -4 address show wlan0")

    def wait_until_at(self, address):
        wait_until(lambda: f" {address}/" in self.addresses(), f"the box to be at {address}", every_s=3)

    def saved(self):
        return self.box.run("find /etc/NetworkManager/system-connections -type f").splitlines()

    def hotspots(self):
        log = self.box.run("journalctl --boot --unit=NetworkManager --output=cat")
        return log.count("starting connection 'bunco-hotspot'")

    def seconds(self):
        return float(self.box.read("/proc/uptime").split()[0])
