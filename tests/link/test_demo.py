import subprocess
import sys

import pytest

from tests.link.broker import MISSING, PROJECT


@pytest.mark.skipif(bool(MISSING), reason=MISSING)
@pytest.mark.soak
def test_the_demo_plays_a_party_on_three_boxes():
    command = [sys.executable, "-m", "tests.link.demo", "0"]
    done = subprocess.run(command, cwd=PROJECT, capture_output=True, text=True, timeout=150)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Middle | The bell rings" in done.stdout and "Bottom | The bell rings" in done.stdout
    assert "Head | Most wins" in done.stdout
