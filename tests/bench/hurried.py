"""Run in the box before it starts: no pause to read a round's result, and none between presses."""

from bunco.console import announcer, pressing

announcer.READING_S = pressing.AFTER_PRESS_S = pressing.AFTER_RELEASE_S = 0.0
