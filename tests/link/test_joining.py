import subprocess
import sys

import pytest

from bunco.link import finding
from bunco.rules.errors import Refused
from bunco.sync.box_codes import code_of, grouped, host_in, password_in, read_code
from tests.console.desk import FOUR, TWELVE
from tests.link.broker import LOOPBACK, PROJECT
from tests.link.simulated import Simulated
from tests.rig import wait_for


@pytest.fixture
def on_loopback(broker, monkeypatch):
    """A code then leads to the test's broker."""
    monkeypatch.setattr(finding, "own_address", lambda: LOOPBACK)
    monkeypatch.setattr(finding, "PORT", broker.port)


def test_a_code_finds_the_host_from_anywhere_on_its_network():
    code = code_of("192.168.4.23", "0012345")
    assert grouped(code) == "0104 7001 2345"
    assert host_in(read_code("0104-7001 2345"), "192.168.7.200") == "192.168.4.23"
    assert password_in(code) == "0012345"
    with pytest.raises(Refused, match="no code starts like that"):
        host_in("999990012345", "192.168.7.200")


def test_a_box_joins_with_three_buttons_remembers_and_leaves(club, on_loopback):
    club.host.menu("Linked boxes", "Bottom")
    code = read_code(club.host.view.title)
    box = club.unjoined("bottom")
    box.menu("Join a party")
    box.press("next", "roll")
    for digit in code:
        box.press(*["next"] * int(digit), "roll")
    box.says("Bottom: Ivy, Jo, Kit, Lou")
    club.host.press("skip")
    club.host.says("> Bottom: Linked")

    box.restart().wait_linked()
    box.type("114")
    club.host.has("table 3: 114")
    box.menu("Leave the party", "Leave")
    club.host.menu("Linked boxes")
    wait_for(lambda: [item.value for item in club.host.view.items[:3]] == ["Code", "Code", "No link"])
    assert box.words.startswith("Bunco |") and box.restart().words.startswith("Bunco |")


def test_a_wrong_code_is_said_to_be_and_is_mended_on_the_keypad(club, on_loopback):
    box = club.unjoined("middle")
    box.menu("Join a party")
    box.type("2#" + club.broker.code(3))
    box.says("The host refused the code")
    box.menu("Join again")
    box.type("2# 7*" + club.broker.code(2))
    box.says("Middle: Eve")


def test_a_box_waits_for_the_party_and_asks_for_a_code_that_was_not_given(empty_club):
    box = empty_club.unjoined("box", args=empty_club.broker.joining(4)[:4])
    box.type(empty_club.broker.code(4))
    box.says("Waiting for the host to start a party")
    empty_club.host.begin(TWELVE)
    box.says("this party has only 3 tables")
    empty_club.host.begin(TWELVE.replace("Lou", "Lou, May"))
    box.says("Bottom: May, Ghost, Ghost, Ghost")


def test_a_joined_box_that_is_given_a_game_plays_that(club):
    box = club.box(2)
    box.begin(FOUR)
    box.type("114")
    assert box.entries == ["114"] and "NO LINK" not in box.words
    club.host.says("No link to Middle")
    box.stop()
    box.args = club.broker.joining(2)
    with pytest.raises(Refused, match=r"unfinished.*add --replace"):
        box.start()
    box.args.append("--replace")
    box.start().says("Middle: Eve")


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        ("--join 127.0.0.1", "both --join HOST and --table N"),
        ("--table 2", "both --join HOST and --table N"),
        ("--join 127.0.0.1 --table 0", "use 1 to 500"),
        ("--join 127.0.0.1:x --table 2", "write HOST:PORT"),
        ("--join a..b --table 2", "give the host's name or address"),
        ("--join 127.0.0.1 --table 2 --code 1234", "12 digits"),
    ],
)
def test_flags_that_cannot_be_right_are_explained(tmp_path, args, complaint):
    with pytest.raises(Refused, match=complaint):
        Simulated(tmp_path, args=args.split()).start()


def test_a_host_with_no_password_file_plays_on_and_says_why_nothing_links(tmp_path):
    config = f'[link]\nbroker = "{LOOPBACK}:1"\npassword_file = "{tmp_path}/none"\n'
    with Simulated(tmp_path, config=config) as box:
        box.menu("Linked boxes")
        assert "password file cannot be read" in box.words


def test_a_box_on_its_own_loads_nothing_of_the_link(tmp_path):
    program = "import sys; from bunco.cli.main import main; main(); print(*sys.modules)"
    command = [sys.executable, "-c", program, "play", "--data", tmp_path]
    done = subprocess.run(command, input="rm", capture_output=True, text=True, cwd=PROJECT, check=True)
    loaded = done.stdout.splitlines()[-1].split()
    assert "bunco.cli.linking" in loaded
    assert not [
        name for name in loaded if name.startswith(("paho", "cattrs", "bunco.link", "bunco.console.linked"))
    ]
