import pytest

from bunco.network import nmcli, radio
from tests.web.wifi.air import Air, Evening


@pytest.fixture(autouse=True)
def air(monkeypatch):
    made = Air()
    monkeypatch.setattr(nmcli, "output_of", made.output_of)
    monkeypatch.setattr(radio, "REPLY_S", 0)
    return made


@pytest.fixture
def evening():
    return Evening()
