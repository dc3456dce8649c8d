"""The second port, and the size of the codes on the box's screen."""

import shutil
import socket
import subprocess

import pytest
from PIL import ImageOps

from bunco.console.menus.phones_menu import link_parts, modules_of, wifi_parts
from bunco.face.views import Code, Frame
from bunco.screens.draw import draw
from bunco.web.server import SECOND_PORT
from tests.rig.network import free_port
from tests.web.served import Served, Site

LONGEST = "http://192.168.100.123"
CODES = [
    (link_parts(f"{LONGEST}/"), 21),
    (link_parts(f"{LONGEST}/host#012345"), 25),
    (link_parts(f"{LONGEST}/table/500#012345"), 25),
    (wifi_parts("Bunco-123", "0123456789"), 25),
]


def test_the_box_answers_on_both_ports_and_gives_out_the_second(tmp_path, monkeypatch):
    monkeypatch.setenv(SECOND_PORT, str(port := free_port()))
    with Served(tmp_path) as box:
        second = Site(tmp_path, port).wait_until_up()
        assert {each.ask("/api/join").body["address"] for each in (box, second)} == {f"127.0.0.1:{port}"}


def test_a_second_port_that_is_taken_leaves_the_first(tmp_path, monkeypatch, caplog):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        monkeypatch.setenv(SECOND_PORT, str(squatter.getsockname()[1]))
        with Served(tmp_path) as box:
            assert box.ask("/api/join").body["address"] == f"127.0.0.1:{box.port}"
    assert f"on port {box.port} only" in caplog.text


def picture_of(parts):
    return draw(Frame(Code(modules_of(parts), "Host", ("192.168.100.123", "Code 012345")))).convert("L")


@pytest.mark.parametrize(("parts", "size"), CODES)
def test_a_code_is_small_and_has_a_quiet_zone_of_four_modules_as_far_as_the_panel_goes(parts, size):
    assert len(modules_of(parts)) == size
    left, top, right, bottom = ImageOps.invert(picture_of(parts).crop((0, 0, 66, 64))).getbbox()
    assert min(left, 66 - right) >= 8
    assert min(top, 64 - bottom) >= (8 if size == 21 else 7)


@pytest.mark.skipif(not shutil.which("zbarimg"), reason="needs zbarimg, from zbar-tools")
@pytest.mark.parametrize("parts", [parts for parts, _ in CODES])
def test_a_decoder_reads_its_parts_as_one_text(parts, tmp_path):
    ImageOps.expand(picture_of(parts), 20).resize((504, 312), 0).save(tmp_path / "panel.png")
    read = subprocess.run(["zbarimg", "-q", "--raw", "--nodbus", tmp_path / "panel.png"], capture_output=True)
    assert read.stdout.decode().strip() == "".join(parts)
