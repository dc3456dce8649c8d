"""Runs inside the box's process, and writes down what each action did and when a picture left for the panel.

It asks neither the saver nor the journal, so its word can be set against theirs.
"""

import json
import os

from bunco.devices.box import Box
from bunco.rules.notation import written
from bunco.service.loop import Loop

_file = os.open("witness", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
_gather, _run, _show = Loop._gather, Loop.run, Box.show
_told = {}  # by game: how many entries


def _tell(*words):
    os.write(_file, json.dumps(words).encode() + b"\n")


def _tell_game(kind, history):
    if history:
        new = history.game.entries[_told.get(history.id, 0) :]
        _told[history.id] = len(history.game.entries)
        _tell(kind, history.id, [written(entry, party=history.party) for entry in new], dict(history.notes))


def run(loop, outputs):
    _tell_game("resumed", loop.app.host.latest)
    _run(loop, outputs)


def gather(loop):
    _gather(loop)
    _tell_game("acted", loop.app.host.latest)


def show(box, frame):
    _tell("shown", frame.warning)
    _show(box, frame)


Loop._gather, Loop.run, Box.show = gather, run, show
