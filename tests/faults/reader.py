"""Runs inside the box's process, and writes down each frame in words as it leaves for the panel."""

import json
import os

from bunco.devices.box import Box
from bunco.screens.in_words import describe

_file, _show = os.open("frames", os.O_WRONLY | os.O_CREAT | os.O_APPEND), Box.show


def show(box, frame):
    _show(box, frame)
    os.write(_file, json.dumps(describe(frame)).encode() + b"\n")


Box.show = show
