import pytest

from bunco.store.text import decoded
from tests.names import REAL_NAMES

NAMES = [*REAL_NAMES, "José", "Éilis", "Anaïs", "Raúl", "Begoña", "O’Neil", "Weiß", "Øyvind", "Ελένη", "李娜"]
RECORDS = [
    "mode: solo\nplayers: {}",
    "mode: teams\r\nplayers: {}, Ann, Bea, Dot\r\n\r\n114\r\n235\r\n",
    "title: {} +1, $20\nmode: party\nplayers: A, B, C, D, E\n",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_short_record_keeps_its_names(encoding):
    for text in (record.format(name) for record in RECORDS for name in NAMES):
        data = text.encode(encoding, "replace")
        assert decoded(data) == data.decode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_at_the_end_of_a_long_record_counts(encoding):
    text = "114\n" * 100_000 + "rename Ann Zoë\n"
    assert decoded(text.encode(encoding)) == text
