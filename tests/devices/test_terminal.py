import os
import random
import select
import signal
import subprocess
import sys
import termios
from contextlib import contextmanager

import pyte
import pytest

from bunco.devices.keyboard import Control, Keyboard
from bunco.devices.terminal import page
from bunco.face.inputs import Gesture
from bunco.face.views import Light
from bunco.screens.draw import draw
from tests.console.desk import Desk
from tests.devices.samples import turns
from tests.rig import wait_for
from tests.rig.process import ROOT

ECHO = [sys.executable, "-m", "tests.devices.echo"]
FRAME = list(turns(random.Random(1), 9))[-1]
GIVEN_BACK = b"\x1b[?25h\x1b[?1049l"


class Window:
    def __init__(self, command=ECHO):
        self.near, self.far = os.openpty()
        self.found = termios.tcgetattr(self.far)
        self.screen, self.raw = pyte.Screen(80, 24), b""
        self._stream = pyte.ByteStream(self.screen)
        termios.tcsetwinsize(self.far, (24, 80))
        # In a group of its own, as a shell would start it: the kernel does not stop an orphaned group.
        self.child = subprocess.Popen(
            command, cwd=ROOT, stdin=self.far, stdout=self.far, stderr=subprocess.DEVNULL, process_group=0
        )

    @property
    def text(self):
        while select.select([self.near], [], [], 0)[0]:
            self.raw += (data := os.read(self.near, 65536))
            self._stream.feed(data)
        return "\n".join(self.screen.display)

    def see(self, words):
        wait_for(lambda: words in self.text, explain=lambda: self.text, every=0.02)

    def type(self, keys):
        os.write(self.near, keys)

    def is_as_found(self):
        return self.text and self.raw.endswith(GIVEN_BACK) and termios.tcgetattr(self.far) == self.found


@contextmanager
def opened(command):
    window = Window(command)
    try:
        window.see("# next")
        yield window
    finally:
        window.child.kill()
        window.child.wait()
        os.close(window.near)
        os.close(window.far)


@pytest.fixture
def window():
    with opened(ECHO) as window:
        yield window


def test_bunco_play_shows_the_digits_that_pick_from_a_menu(tmp_path):
    frame = Desk().plug_in_keypad().frame
    picture = page(frame, draw(frame), sound="", news=(), columns=80, rows=24)[1:17]
    with opened([sys.executable, "-m", "bunco", "play", "--data", str(tmp_path)]) as window:
        for line in picture:
            window.see("".join(dots for dots in line if "\u2800" <= dots <= "\u28ff"))


def test_the_oleds_own_pixels_are_shown_in_braille_and_in_blocks_when_the_window_grows(window):
    lit, dots = draw(FRAME).load(), ((0, 3), (1, 4), (2, 5), (6, 7))
    pixels = [[bool(lit[x, y]) for x in range(128)] for y in range(64)]
    rows = window.screen.display[1:17]
    assert pixels == [
        [bool(ord(rows[y // 4][1 + x // 2]) >> dots[y % 4][x % 2] & 1) for x in range(128)] for y in range(64)
    ]
    window.screen.resize(40, 132)
    termios.tcsetwinsize(window.far, (40, 132))
    window.child.send_signal(signal.SIGWINCH)
    window.see("█")
    window.see("# next")
    rows = window.screen.display[1:33]
    assert pixels == [[rows[y // 2][1 + x] in ("▀█", "▄█")[y % 2] for x in range(128)] for y in range(64)]


def test_a_bunco_rings_the_terminals_bell_and_a_name_cannot_clear_the_screen(window):
    window.type(b"\x1b[A\x1bOBrd")
    window.see("rolled")
    news = [line.strip() for line in window.screen.display[20:] if line.strip()]
    assert news == ["got ROLL", "got D", "Zoë?[2J?2J??rolled"]
    wait_for(lambda: window.text and "♪ fanfare, bell".encode() in window.raw)  # it may be a paint behind
    assert window.raw.count(b"\a") == 1


@pytest.mark.parametrize(("keys", "status"), [(b"q", 0), (b"\x03", 0), (b"\x04", 0), (b"9", 1)])
def test_the_terminal_is_left_as_it_was_found(window, keys, status):
    assert not window.is_as_found()
    window.type(keys)
    wait_for(window.is_as_found)
    assert window.child.wait() == status


def test_ctrl_z_gives_the_terminal_back_until_fg(window):
    window.child.send_signal(signal.SIGTSTP)
    os.waitpid(window.child.pid, os.WUNTRACED)
    wait_for(window.is_as_found)
    window.screen.reset()
    window.child.send_signal(signal.SIGCONT)
    window.see("# next")
    window.type(b"n")
    window.see("got NEXT")


@pytest.mark.parametrize(
    ("change", "columns", "words"),
    [({"lamp": True}, 80, "● Roll"), ({"light": Light.ASLEEP}, 80, "Asleep"), ({}, 40, "80x24")],
)
def test_the_page_says_what_the_pixels_cannot(change, columns, words):
    lines = page(FRAME._replace(**change), draw(FRAME), sound="", news=["x"] * 9, columns=columns, rows=24)
    assert len(lines) <= 24
    assert words in "".join(lines)


@pytest.mark.parametrize(
    "sequence",
    [b"\x1b[A", b"\x1bOD", b"\x1b[1;5C", b"\x1b[15~", b"\x1b[[B", b"\x1b(B", b"\x1b]0;Bad 1\a", b"\xc3\x84"],
)
@pytest.mark.parametrize("pause", [0, 0.5])
def test_no_part_of_an_escape_sequence_is_a_key_however_slowly_it_comes(sequence, pause):
    keyboard = Keyboard()
    keys = [key for n, byte in enumerate(sequence + b"a") for key in keyboard.read(bytes([byte]), n * pause)]
    assert keys == ["A"]


def test_escape_by_itself_does_not_swallow_the_next_key():
    keyboard = Keyboard()
    assert [*keyboard.read(b"\x1br\x1b", 1), *keyboard.read(b"uq", 2)] == [Gesture.UNDO, Control.QUIT]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        (b"r 1\x1b[D\xff#\r\nM", ["ROLL", "1", "#", "paused", "MENU", "paused"]),
        (b"s\nQr\n", ["SKIP", "paused"]),
        (b"", []),
    ],
)
def test_a_script_is_read_to_its_end_or_to_q(keys, said):
    done = subprocess.run(ECHO, cwd=ROOT, input=keys, capture_output=True, check=True)
    assert done.stdout.decode().splitlines() == [f"got {key}" for key in said]


def test_a_script_is_answered_as_it_comes_and_ends_quietly_when_nobody_reads():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(ECHO, cwd=ROOT, bufsize=0, **pipes) as child:
        child.stdin.write(b"u")
        assert child.stdout.readline() == b"got UNDO\n"
        child.stdout.close()
        child.stdin.write(b"u")
        assert (child.wait(), child.stderr.read()) == (0, b"")
