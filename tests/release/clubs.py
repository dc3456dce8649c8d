"""Has a release keep a club's nights, and asks any version about them.

`python -m tests.release.clubs` writes fixtures/clubs afresh. Given a count, it compares random clubs.
"""

import json
import random
import shutil
import sys
import tempfile
from pathlib import Path
from zlib import crc32

from tests.link.broker import PROJECT
from tests.release.first import COMMIT, FIXTURES, Playing, output, unpacked
from tests.release.program import lines_of

SECOND = "6e3b617"
CLUBS = FIXTURES / "clubs"
GROUP = ["Ann Baker", "Bea", "Cy", "Di", "Eve", "Flo"]
NAMES = [*GROUP, "Gus", "Hal", "Ida", "Jo", "Kit", "Lou", "Mo", "Nan", "Oz", "Pat", "Ray", "Sue"]
CONTACTS = {"Ann Lee": "ann@example.org", "Ann Lee (2)": "lee@example.org"}
IDENTITIES = {name: f"{crc32(address.encode()):08x}" for name, address in CONTACTS.items()}
ROUND = ("table 1: winner 1 buncos 2", "table 2: winner 2")


class Club(Playing):
    """It says yes to every question."""

    def __init__(self, code, data):
        super().__init__(code, data, "", web=True)
        self.code, self.host_code = code, self.wait_until_up().codes.host

    def get(self, path):
        return self.ask(f"/api/host/{path}", code=self.host_code).body

    def post(self, path, **sent):
        answer = self.ask(f"/api/host{path}", sent, code=self.host_code)
        return self.post(path, **sent | {"sure": answer.body["sure"]}) if "sure" in answer.body else answer

    def do(self, do, **fields):
        return self.post("", do=do, **self.moment(), **fields)

    def make(self, *entries):
        return all(self.do("enter", entry=entry).status == 200 for entry in entries)

    def people(self, do, name, **fields):
        return self.post("/people", do=do, name=name, **fields)

    def door(self, do, **fields):
        return self.post("/check-in", do=do, list=self.get("check-in")["list"], **fields)

    def seat(self, names, day):
        self.do("start", mode="party", players=names, date=f"2026-01-{day:02}", rules={"sets": "1"})

    def night(self, names, day):
        self.seat(names, day)
        assert self.make(*ROUND, "end")

    def command(self, *args):
        return output(self.code, *args, *self.storage)


def answers(code, data, *, pages=True):
    """What a club would miss. Without `pages`, only what the first release could tell."""
    with Club(code, data) as club:
        season, history = json.loads(club.command("season", "--json")), club.command("history")
        games = range(1, len(history.splitlines()))
        records = [club.ask(f"/api/host/games/{n}/record.txt", code=club.host_code).body for n in games]
        told = {
            "season": {key: season[key] for key in ("nights", "players", "records", "merged")},
            "history": history,
            "records": [lines_of(record.decode()) for record in records],
            "standings": club.state["players"],
            "codes": [club.host_code, club.table_code(1), club.table_code(2)],
        }
        if pages:
            door = club.get("check-in")
            told["door"] = [door["list"], door.get("title"), door.get("guests")]
            told["people"] = [
                [each["name"], each["kind"], sorted(each["also"])] for each in club.get("people")["people"]
            ]
            told["winners"] = [sorted(each["winners"]) for each in club.get("nights")["games"]]
    merged = season["merged"].items()  # the release could list a name as merged into itself
    told["season"]["merged"] = {key: name for key, name in merged if key != name.lower()}
    for record in told["season"]["records"].values():
        record["holders"].sort(key=json.dumps)
    return told


def first_club(code, data):
    def night(day, names, *entries):
        record = f"mode: party\ndate: 2026-01-{day:02}\nplayers: {', '.join(names)}\n\n" + "\n".join(entries)
        output(code, "import", "-", "--data", data, input=record + "\n")

    night(1, [*GROUP, "Ann Lee", "Ann Lee (2)"], *ROUND, "end")
    night(2, ["Ann Bakr", *GROUP[1:], "Gus", "Hal"], *ROUND, "next", "replace Gus, Ida", *ROUND, "end")
    night(3, [*GROUP, "O'Brien", "O’Brien"], *ROUND, "end")
    output(code, "season", "--merge", "Ann Bakr", "Ann Baker", "--data", data)
    output(code, "season", "--merge", "Hal", "Harriet", "--data", data)
    night(4, [*GROUP, "Hal", "Ida"], *ROUND, "next", "table 1: 222")


def second_club(code, data):
    with Club(code, data) as club:
        club.night([*GROUP, "Ann Lee", "Ann Lee (2)"], 1)
        club.night(["Ann Bakr", *GROUP[1:], "O'Brien", "O’Brien"], 2)
        club.people("rename", "Bea", to="Beatrice")
        club.night(["Ann Baker", "Bea", "Beatrice", *GROUP[2:], "Gus"], 3)  # a newcomer has the freed name
        club.people("rename", "Ann Bakr", to="Ann Baker")
        club.command("season", "--merge", "Gus", "Augusta")
        club.people("remove", "Ann Lee (2)")
        club.people("add", "Zoe", kind="sub")
        club.seat([*GROUP, "Beatrice", "No. 8"], 4)
        assert club.make(*ROUND, "next", "rename No. 8, Hal", "table 1: 222")
        club.people("rename", "Cy", to="Cynthia")
        club.door("open", title="Gala", players=[*CONTACTS, "Di", "Una Noshow"], identities=IDENTITIES)
        club.door("tick", guest=1, here=True)
        club.door("walk_in", name="Vi")


def random_club(code, data, seed):
    luck = random.Random(seed)

    def name():
        return luck.choice(NAMES)

    with Club(code, data) as club:
        for day in range(1, luck.randint(4, 7)):
            club.seat(luck.sample(NAMES[:13], 7), day)
            steps = [
                *[lambda: club.people("rename", name(), to=name())] * 5,
                lambda: club.people("separate", luck.choice([*club.get("season")["merged"], "Zed"])),
                lambda: club.people("remove", name()),
                lambda: club.people("kind", name(), kind=luck.choice(["regular", "sub", "guest"])),
                lambda: club.make(f"rename {name()}, {name()}"),
                lambda: club.make(f"replace ghost, {name()}"),
                lambda: club.people("rename", name(), to=name()) and club.do("undo"),
            ]
            for step in luck.choices(steps, k=6):
                step()
            tables = range(1, len(club.state["tables"]) + 1)  # a guest with no result no longer has a night
            club.make(*(f"table {table}: winner {luck.randint(1, 2)} buncos 1" for table in tables), "end")
            for step in luck.choices(steps[:-2], k=3):
                step()


def compare(code, folder, seed):
    """What that release says of a random club, and what this code says."""
    random_club(code, folder / "club", seed)
    then, now = answers(code, folder / "club"), answers(PROJECT, folder / "club")
    # When one player's new name had been another's, the release listed the night's winner under her old one.
    del then["winners"], now["winners"]
    return then, now


def write_fixtures(folder):
    shutil.rmtree(CLUBS, ignore_errors=True)
    for commit, keep in ((COMMIT, first_club), (SECOND, second_club)):
        code, data = unpacked(folder / f"code-{commit}", commit), folder / commit
        keep(code, data)
        told = answers(code, data, pages=commit == SECOND)
        (CLUBS / commit).mkdir(parents=True)
        for file in data.glob("*.sqlite3"):
            shutil.copy(file, CLUBS / commit)
        lines = (f"{json.dumps(what)}: {json.dumps(each, ensure_ascii=False)}" for what, each in told.items())
        (CLUBS / f"{commit}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
    output(code, "backup", "-o", CLUBS / f"{SECOND}.zip", "--data", data)


def main(folder, count):
    code = unpacked(folder / "code", SECOND)
    for seed in range(count):
        (place := folder / str(seed)).mkdir()
        then, now = compare(code, place, seed)
        differences = {what: (then[what], now[what]) for what in then if then[what] != now[what]}
        print(seed, differences or "the same", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if sys.argv[1:]:
            main(Path(scratch), int(sys.argv[1]))
        else:
            write_fixtures(Path(scratch))
