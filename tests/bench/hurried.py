"""Run in the box before it starts: no pause to read a round's result, and none between presses."""

from bunco.console import announcer
from bunco.console.input import gestures

announcer.READING_S = gestures.AFTER_PRESS_S = gestures.AFTER_RELEASE_S = 0.0
