"""The real `bunco`, forked from a process that has done its imports, since those are most of a start.

The pins and the I2C bus are the rig's fakes. Keys are handed straight to the loop.
"""

import importlib
import logging
import multiprocessing
import os
import random
import signal
import sys
import threading
import time
from logging.handlers import BufferingHandler

import smbus2
from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPWMPin

from bunco.cli.main import main
from bunco.face.inputs import Gesture, Paused, Typed
from bunco.rules.notation import written
from bunco.service.loop import Loop
from tests.rig.buses import Wire
from tests.systemd.trial.cuts.witness import notes_of

PATIENCE_S = 120
_FORK = multiprocessing.get_context("fork")
_IMPORTED_LATE = """
    bunco.cli.playing bunco.cli.backups bunco.cli.records bunco.console.scenes.party_play bunco.devices.box
    bunco.devices.keypad bunco.screens.draw bunco.service.systemd bunco.store.recovery
    bunco.service.orders bunco.store.migration cattrs.preconf.json
    luma.core.interface.serial luma.oled.device PIL.ImageFile tomllib
"""

for _name in _IMPORTED_LATE.split():
    importlib.import_module(_name)
Device.pin_factory = MockFactory(pin_class=MockPWMPin)


def described(history):
    entries = [written(entry, party=history.party) for entry in history.game.entries]
    return {"key": history.key, "entries": entries, "notes": notes_of(history)}


def games_in(journal):
    return {game: described(journal.load(game)) for game in journal.game_ids()}


def bunco(*arguments):
    command = _FORK.Process(target=lambda: sys.exit(main(list(map(str, arguments)))))
    command.start()
    command.join(PATIENCE_S)
    command.kill()
    assert command.exitcode == 0, f"bunco {arguments} ended with {command.exitcode}"


class Box:
    """`bunco run`, from its first picture. `prepare(loop)` runs in it just before the loop does."""

    def __init__(self, data, prepare=lambda loop: None):
        self._pipe, theirs = _FORK.Pipe()
        self._process = _FORK.Process(target=_live, args=(data, theirs, prepare), daemon=True)
        self._process.start()
        theirs.close()

    def __enter__(self):
        try:
            self.found = self._answer()  # the games that it started with
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def play(self, moves, keys):
        """Each move makes an entry or starts a game, and is shown before the next. Rolls are from `keys`."""
        self._pipe.send(("play", moves, keys))
        self._answer()

    def wait_for_restart(self):
        self._pipe.send(("wait_for_restart",))
        self._answer()

    def die_before_fsync(self):
        """As under the watchdog: one more roll is in the kernel's cache, and has not been shown."""
        self._pipe.send(("die_before_fsync",))
        self._process.join(PATIENCE_S)
        assert self._process.exitcode == -signal.SIGKILL

    def stop(self):
        """Returns its latest game, by id, and the warnings that it logged."""
        self._process.terminate()
        answer = self._answer()
        self._process.join(PATIENCE_S)
        assert self._process.exitcode == 0, f"the box ended with {self._process.exitcode}"
        return answer

    def _answer(self):
        assert self._pipe.poll(PATIENCE_S), "the box hangs"
        try:
            answer = self._pipe.recv()
        except EOFError:
            raise AssertionError("the box has died") from None
        if isinstance(answer, Exception):
            raise AssertionError(f"the box failed: {answer!r}")
        return answer


def _live(data, pipe, prepare):
    os.environ |= {"BUNCO_STRICT": "1", "BUNCO_USB_ROOT": str(data)}  # this computer keeps its keyboard
    logging.basicConfig(level=logging.WARNING, handlers=[log := BufferingHandler(1000)], force=True)
    hands, run = _Hands(pipe), Loop.run
    smbus2.SMBus = Wire(deliver=hands.see, status=lambda: 0, level=None).smbus

    def watched(loop, outputs):
        loop.outputs = outputs
        prepare(loop)
        hands.start(loop)
        run(loop, outputs)

    Loop.run = watched
    status = main(["run", "--data", str(data), "--config", os.devnull, "--keypad", f"{data}/no-keypad"])
    pipe.send((hands.latest(), [record.getMessage() for record in log.buffer]))
    sys.exit(status)


class _Hands:
    def __init__(self, pipe):
        self._pipe, self._lit, self._luck = pipe, threading.Event(), random.Random(1)
        self._loop, self._restarted = None, threading.Event()

    def see(self, is_data, payload, sent):
        if is_data and any(payload):
            self._lit.set()

    def start(self, loop):
        self._loop, restarted = loop, self._loop is not None
        if restarted:
            self._restarted.set()
            return
        found = games_in(loop.saver.journal) | self.latest()
        threading.Thread(target=self._obey, args=[found], daemon=True).start()

    def latest(self):
        history = self._loop.app.host.latest
        return {history.id: described(history)} if history else {}

    def _obey(self, found):
        try:
            assert self._lit.wait(PATIENCE_S), "no picture"
            self._pipe.send(found)
            while True:
                order, *details = self._pipe.recv()
                self._pipe.send(getattr(self, order)(*details))
        except Exception as error:
            self._pipe.send(error)

    def play(self, moves, keys):
        for _ in range(moves):
            before = self._progress()
            for tried in (self._luck.choice(keys), *[[Gesture.NEXT], [Gesture.ROLL], "0"] * 3):
                self._loop.send(Paused(time.monotonic()))
                for key in tried:
                    self._loop.send(Typed(key, time.monotonic()))
                if self._progress() != before:
                    break
            else:
                raise AssertionError(f"no key does anything on {self._loop.frame}")
            assert not self._loop.frame.warning, self._loop.frame.warning

    def wait_for_restart(self):
        assert self._restarted.wait(PATIENCE_S), "the box did not start again"

    def die_before_fsync(self):
        loop, before = self._loop, self._progress()
        loop.call(lambda: loop.saver.journal._writer.execute("PRAGMA synchronous = OFF")).result()
        loop.after_save.append(lambda: self._made() == before or os.kill(os.getpid(), signal.SIGKILL))
        self.play(1, "0")

    def _progress(self):
        """Once all that was sent has been shown."""
        return self._loop.call(self._made).result(PATIENCE_S)

    def _made(self):
        history = self._loop.app.host.latest
        return history and (history.id, len(history.game.entries))
