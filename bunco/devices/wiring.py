"""Where each part is connected. Pins are BCM numbers; each class is a section of the config."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Pins:
    """None stands for a part that is not fitted."""

    roll: int = 17
    next: int = 27
    skip: int = 22
    buzzer: int | None = 18
    bell: int | None = 23
    lamp: int | None = 12


@dataclass(frozen=True, slots=True)
class Panel:
    driver: Literal["ssd1306", "sh1106", "ssd1309"] = "ssd1306"
    interface: Literal["i2c", "spi"] = "i2c"
    upside_down: bool = False
    i2c_bus: int = 1
    i2c_address: int = 0x3C
    spi_bus: int = 0
    spi_device: int = 0
    dc_pin: int = 24
    reset_pin: int | None = 25


KEYPAD_PORT = "/dev/bunco-keypad"
KEYPAD_BAUD = 9600
BELL_PULSE_MS = 30
BELL_PULSE_CEILING_MS = 60  # a solenoid made for pulses overheats when held
HIGH_AT_BOOT = (*range(9), 14)  # a bell on one of these would be held on while the Pi boots
