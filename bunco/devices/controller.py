"""The OLED's controller chip and the bus to it, through luma.oled, with only changed bytes sent.

The panel's memory is eight pages of 128 bytes. A byte is a column of eight pixels, lowest bit on top.
"""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import TYPE_CHECKING, Any, NamedTuple

from bunco.devices.gpio import Gpio
from bunco.devices.wiring import Panel
from bunco.face.views import Light

if TYPE_CHECKING:
    from PIL.Image import Image

WIDTH, PAGES = 128, 8
Pages = Sequence[bytes]

_STATUS_DARK = 0x40

_NOTHING, _SH1106_PAGE, _SH1106_MARGIN = 0xE3, 0xB0, 2  # luma has no names for these
_DIM = 1  # some panels go black at 0

# A panel that cannot be asked whether it lost power is simply painted again after this long.
# That takes a millisecond on SPI, but up to a tenth of a second on I2C, where a lost panel also fails writes.
# It is done at the next half-second check, so SPI's comes every 1.5 s however long a paint takes.
REPAINT_S = {"spi": 1.25, "i2c": 30.0}


class Window(NamedTuple):
    """Columns and pages to send; `right` and `bottom` are one past the end."""

    left: int
    right: int
    top: int
    bottom: int

    @property
    def size(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)

    def cut(self, pages: Pages) -> bytes:
        return b"".join(page[self.left : self.right] for page in pages[self.top : self.bottom])


def pack(image: "Image", *, upside_down: bool = False) -> Pages:
    from PIL.Image import Transpose

    # Turned on its side, each row of the picture is one column's eight bytes, last page first.
    columns = image.transpose(Transpose.ROTATE_90 if upside_down else Transpose.ROTATE_270).tobytes()
    return [columns[PAGES - 1 - page :: PAGES] for page in range(PAGES)]


def changes(old: Pages | None, new: Pages, *, overhead: int, tall: bool) -> list[Window]:
    """Windows that cover every changed byte, or everything when `old` is unknown.

    Addressing a window costs `overhead` bytes, so unchanged bytes ride along where that is cheaper.
    With `tall`, a window may span pages. Those on the same pages come together.
    """
    windows: list[Window] = []
    for page in range(PAGES):
        for left, right in [(0, WIDTH)] if old is None else _runs(old[page], new[page], overhead):
            run = Window(left, right, page, page + 1)
            if not (tall and _absorb(windows, run, overhead)):
                windows.append(run)
    return sorted(windows, key=lambda window: (window.top, window.bottom))


def _runs(old: bytes, new: bytes, gap: int) -> Iterator[tuple[int, int]]:
    if old != new:
        differences = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(WIDTH)
        for run in re.finditer(rb"[^\0]+(?:\0{1,%d}[^\0]+)*" % gap, differences):
            yield run.span()


def _absorb(windows: list[Window], run: Window, overhead: int) -> bool:
    """Stretch a window over the run, if that costs no more than sending the run by itself."""
    for index, window in enumerate(windows):
        if window.bottom >= run.top:
            both = Window(min(window.left, run.left), max(window.right, run.right), window.top, run.bottom)
            if both.size <= window.size + run.size + overhead:
                windows[index] = both
                return True
    return False


class SpiPins:
    """The little of RPi.GPIO that luma's `spi` uses. RPi.GPIO itself fails on a Pi 5."""

    LOW, HIGH, OUT = 0, 1, 0

    def __init__(self, gpio: Gpio, panel: Panel) -> None:
        self._pins = {panel.dc_pin: gpio.output("OLED's DC line", panel.dc_pin)}
        if panel.reset_pin is not None:
            self._pins[panel.reset_pin] = gpio.output("OLED's reset line", panel.reset_pin)

    def setup(self, number: int, direction: int) -> None:
        """The pins are outputs already, and stay claimed from one connection to the next."""

    def output(self, number: int, level: int) -> None:
        self._pins[number].state = bool(level)


class Bus:
    """I2C or SPI, as a luma serial interface. While closed, it keeps commands in `unsent` and drops data."""

    def __init__(self, gpio: Gpio, panel: Panel) -> None:
        self._panel = panel
        self._spi_pins = SpiPins(gpio, panel) if panel.interface == "spi" else None
        self._serial: Any = None
        self._reader: Any = None  # luma only writes, so the status byte is read through an SMBus of our own
        self.unsent: list[tuple[int, ...]] = []

    @property
    def is_open(self) -> bool:
        return self._serial is not None

    def open(self) -> None:
        from luma.core.interface.serial import i2c, spi
        from smbus2 import SMBus

        panel = self._panel
        if panel.interface == "i2c":
            self._serial = i2c(port=panel.i2c_bus, address=panel.i2c_address)  # bus= sends 32 bytes at a time
            self._reader = SMBus(panel.i2c_bus)
        else:
            self._serial = spi(
                port=panel.spi_bus,
                device=panel.spi_device,
                gpio=self._spi_pins,
                gpio_DC=panel.dc_pin,
                gpio_RST=panel.reset_pin,
                reset_hold_time=0.1,
                reset_release_time=0.15,
            )

    def command(self, *codes: int) -> None:
        if self.is_open:
            self._serial.command(*codes)
        else:
            self.unsent.append(codes)

    def data(self, data: list[int]) -> None:
        if self.is_open:
            self._serial.data(data)

    def dark(self) -> bool | None:
        """What the panel's status byte says, or None where it cannot be read, as on SPI."""
        if self._reader is not None:
            with suppress(Exception):  # a module that cannot be read must still be written to
                return bool(self._reader.read_byte_data(self._panel.i2c_address, 0) & _STATUS_DARK)
        return None

    def cleanup(self) -> None:
        serial, reader, self._serial, self._reader = self._serial, self._reader, None, None
        with suppress(OSError):
            if serial:
                serial.cleanup()
        with suppress(OSError):
            if reader:
                reader.close()


class Controller:
    """`show` and `check` raise when the bus fails. Disconnect then, and the next `show` starts afresh."""

    def __init__(self, panel: Panel, bus: Bus) -> None:
        from luma.oled import const, device

        self._panel, self._bus, self._codes = panel, bus, const.ssd1306
        # A luma device sets its chip up only as it is made, and its exit hook then keeps it for good. So one
        # is made before the bus opens, and what it sent is sent again whenever the chip needs it.
        self._device = getattr(device, panel.driver)(bus)
        self._device.persist = True  # `disconnect` switches it off
        self._set_up = list(takewhile(lambda codes: codes[0] != self._codes.SETCONTRAST, bus.unsent))
        _, self._bright = bus.unsent[len(self._set_up)]
        if self._set_up[0][0] == self._codes.DISPLAYOFF:  # which would make each repaint blink
            self._set_up[0] = self._set_up[0][1:]
        self._memory: Pages | None = None
        self._light: Light | None = None
        self._tells = False  # whether its status byte follows the display going off and on
        self._painted_at = 0.0

    def show(self, pages: Pages, light: Light) -> None:
        if not self._bus.is_open:
            self._bus.open()
        if light is Light.ASLEEP:
            if light is not self._light:
                self._device.hide()
        elif self._light in (None, Light.ASLEEP):  # asleep, it could have lost power unnoticed
            self._device.hide()
            was_dark = self._bus.dark()
            self._paint(pages, light)
            if (dark := self._bus.dark()) and was_dark:  # a loose wire may have cut its power again already
                self._paint(pages, light)
                dark = self._bus.dark()
            self._tells = was_dark is True and dark is False
        else:
            if light is not self._light:
                self._set_contrast(light)
            self._send(pages)
        self._light = light

    def check(self) -> None:
        """Raise if the lit panel has gone or has lost power; paint it blindly if it cannot say."""
        if self._memory is None or self._light is None or self._light is Light.ASLEEP:
            return
        if self._tells:
            if self._bus.dark() is not False:
                raise OSError("it lost power")
        elif time.monotonic() - self._painted_at >= REPAINT_S[self._panel.interface]:
            self._paint(self._memory, self._light)
        elif self._panel.interface == "i2c":
            self._device.command(_NOTHING)

    def disconnect(self) -> None:
        self._light = None
        if self._bus.is_open:
            with suppress(Exception):
                self._device.hide()  # a picture left behind would burn in
        self._bus.cleanup()

    def _paint(self, pages: Pages, light: Light) -> None:
        """Everything from nothing. It goes on last, so that the noise in its memory is never seen."""
        self._painted_at = time.monotonic()
        for codes in self._set_up:
            self._device.command(*codes)
        self._set_contrast(light)
        self._memory = None
        self._send(pages)
        self._device.show()

    def _set_contrast(self, light: Light) -> None:
        self._device.contrast(_DIM if light is Light.DIM else self._bright)

    def _send(self, pages: Pages) -> None:
        sh1106 = self._panel.driver == "sh1106"
        # On I2C the command and the data each begin with an address and a control byte.
        overhead = (3 if sh1106 else 6) + (4 if self._panel.interface == "i2c" else 0)
        addressed = None
        for window in changes(self._memory, pages, overhead=overhead, tall=not sh1106):
            if sh1106:
                column = window.left + _SH1106_MARGIN
                self._device.command(_SH1106_PAGE + window.top, column & 0x0F, 0x10 | column >> 4)
            else:
                columns, rows = (window.left, window.right - 1), (window.top, window.bottom - 1)
                # A filled window leaves the chip back at its first page, so the same pages need no naming.
                paging = () if rows == addressed else (self._codes.PAGEADDR, *rows)
                self._device.command(self._codes.COLUMNADDR, *columns, *paging)
                addressed = rows
            self._device.data(list(window.cut(pages)))
        self._memory = pages
