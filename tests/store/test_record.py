import io
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunco.rules.errors import Illegal, Malformed, Refused
from bunco.rules.state import state
from bunco.store.record import LARGEST_RECORD, read_record, written_record
from bunco.store.text import decoded, read_limited

CLEAN = "mode: teams\nplayers: Zoë, Chip (computer), Bea, Dot\nwipeout: on\n\n114\n235\none two miss\nundo\n"
HEADER = "mode: teams\nplayers: A, B, C, D\n"
PARTY = "mode: party\nplayers: A, B, C, D, E\n"
EXAMPLES = [path.read_text() for path in sorted((Path(__file__).parent.parent / "examples").glob("*.txt"))]

FORMS = {
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "windows": CLEAN.encode("cp1252"),
    "decomposed": CLEAN.replace("ë", "e\u0308").encode(),
    "capitals": CLEAN.upper().replace("ZOË, CHIP", "Zoë, Chip").replace("BEA, DOT", "Bea, Dot").encode(),
    "spaces": CLEAN.replace("\n", " \t\n\n  ").replace(":", " :  ").replace(",", "\xa0, ").encode(),
    "spaces in the brackets": CLEAN.replace(" (computer)", "(  Computer )").encode(),
    "semicolons": CLEAN.replace(",", ";").encode(),
    "tabs": CLEAN.replace(", ", "\t").encode(),
    "trailing comma": CLEAN.replace("Dot", "Dot,").encode(),
    "quoted": CLEAN.replace("Chip", '"Chip"').replace("Bea", '"Bea"').encode(),
    "title": ("Thursday at Ann's, 7:30\n" + CLEAN).encode(),
    "comments": CLEAN.replace("114", "# the first roll\n114").encode(),
    "header reordered": ("wipeout: on\n" + CLEAN.replace("wipeout: on\n", "")).encode(),
    "dice apart": CLEAN.replace("114", "1,1,4").replace("235", "2 - 3 - 5").encode(),
    "no last newline": CLEAN.strip().encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_record_means_the_same_however_it_was_saved(form):
    assert written_record(read_record(decoded(FORMS[form]))) == written_record(read_record(CLEAN))


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("", "line 1: the record is empty"),
        ("mode: teams\n114", "line 2: the header has no players"),
        ("mode: pairs\nplayers: A, B", "line 1: mode cannot be 'pairs'"),
        (HEADER + "gaol: 21", "line 3: 'gaol' is not a header key"),
        (HEADER + "Mode: solo", "line 3: mode is given twice"),
        (HEADER + "goal: 100", "line 3: goal cannot be '100'"),
        (HEADER + "pod: 1", "line 3: pod cannot be '1'"),
        (HEADER + "114\ngoal: 9", "line 4: 'goal:' belongs in the header"),
        (HEADER + "\n174", "line 4: '174' is not a roll"),
        (HEADER + "1 1 4 2", "line 3: '1' is not a roll"),
        (HEADER + "bunko", "line 3: 'bunko' is not an entry"),
        (HEADER + "table 1: 114", "line 3: only a party has tables"),
        (HEADER + "score 1 -2", "line 3: cannot read '1 -2'"),
        ("mode: teams\nplayers: A, B, C", "line 2: teams takes 4 players, not 3"),
        ("mode: solo\nplayers: Ann, ANN", "line 2: 'ANN' is listed twice"),
        ("mode: solo\nplayers: A, B (computer).", "line 2: the name .* cannot hold"),
        ("mode: solo\nplayers: A, , B", "line 2: a name is missing"),
        ('mode: solo\nplayers: A, "B', "line 2: a quote is not closed"),
        ("mode: solo\nplayers: A, B\x1b[2J", "line 2: the name .* holds a control character"),
        ("mode: solo\nplayers: A, " + "B" * 41, "line 2: the name .* is over 40"),
        ("mode: party\nplayers: A, B, C, D, ghost", "line 2: a party takes 5 players or more, not 4"),
        ("mode: party\nplayers: " + ",".join(map(str, range(2001))), "line 2: there are 2001"),
        (PARTY + "opener: winner", "line 3: opener: winner is for a table game"),
        (PARTY + "114", "line 3: in a party, say which table"),
        (PARTY + "table 1: winner 1 buncos", "line 3: cannot read"),
        (PARTY + "swap 1.1", "line 3: a swap takes two seats"),
        (PARTY + 'award most_wins "A", "C"', "line 3: an award takes a prize and one name"),
        (PARTY + "award most_wins", "line 3: an award takes a prize and one name"),
        (PARTY + "amend 1 table 1: 114", "line 3: an amendment takes"),
    ],
)
def test_a_malformed_record_is_refused_with_its_line(record, message):
    with pytest.raises(Malformed, match=message):
        read_record(record)


def test_a_roll_after_the_round_is_won_is_illegal_not_malformed():
    with pytest.raises(Illegal, match="line 4: the round is already won"):
        read_record(HEADER + "111\n234")


def test_awkward_names_survive_an_export():
    names = '"Smith, Ann", "Bea ""B"" Day" (computer), "Cy; Jr", =1+1, #5, Ζωή'
    game = read_record(f'mode: party\nplayers: {names}\nreplace "smith, ann", "Di, Sr"\ntable 1: bunco\nend')
    assert list(state(game)["players"]) == [
        "Smith, Ann",
        'Bea "B" Day',
        "Cy; Jr",
        "=1+1",
        "#5",
        "Ζωή",
        "Di, Sr",
    ]
    again = read_record(written_record(game))
    assert (state(again), again.setup) == (state(game), game.setup)


def test_a_file_that_is_not_text_says_so():
    with pytest.raises(Malformed, match="not a text file"):
        decoded(b"SQLite format 3\0\x10\0\x02\x02\0@  \0\0\0\x01")


def test_one_stray_zero_does_not_turn_a_file_into_utf_16():
    with pytest.raises(Malformed, match="not a text file"):
        decoded(b"Name\nAnn Baker\0\nBea Cole\n\n")


def test_an_endless_file_is_refused_after_the_limit():
    with open("/dev/zero", "rb") as endless, pytest.raises(Malformed, match="over 16 MB"):
        read_limited(endless, LARGEST_RECORD)
    assert read_limited(io.BytesIO(b"114"), 3) == b"114"


@pytest.mark.parametrize(
    "start", ["mode: party\nplayers: ", HEADER, HEADER + "score ", HEADER + "title: ", ""]
)
@pytest.mark.parametrize("filler", ["x", "7 ", '"', "a,", '""x'])
def test_one_enormous_line_is_refused_in_bounded_memory(start, filler):
    record = start + filler * (1_000_000 // len(filler))
    tracemalloc.start()
    with pytest.raises(Refused) as refusal:
        read_record(record)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * len(record)
    assert len(str(refusal.value)) < 300


@settings(max_examples=600)
@given(
    st.sampled_from(EXAMPLES),
    st.lists(
        st.tuples(
            st.floats(0, 1),
            st.integers(0, 6),
            st.binary(max_size=4)
            | st.sampled_from(
                [b'"', b",", b":", b"\n", b"0", b"9", b" ", b"undo\n", b"ghost", b"\t", b"(computer)"]
            ),
        ),
        min_size=1,
        max_size=3,
    ),
)
def test_a_damaged_record_is_read_whole_or_refused_clearly(record, cuts):
    data = record.encode()
    for place, length, patch in cuts:
        start = int(place * len(data))
        data = data[:start] + patch + data[start + length :]
    try:
        game = read_record(decoded(data))
    except Refused as refusal:
        assert str(refusal).startswith(("line ", "this is not a text file"))
        assert str(refusal).isprintable()
    else:
        assert state(read_record(written_record(game))) == state(game)
