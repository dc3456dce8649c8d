"""A date as a host or a record writes it."""

import pytest

from bunco.club.dates import iso_date, read_date


@pytest.mark.parametrize(
    "text",
    ["2026-09-14", "Sept 14, 2026", "Monday, 14th Sep. 2026", "14/09/2026", "9/14/2026", "2026-09-14T19:30"],
)
def test_a_date_that_can_be_only_one_day_is_read(text):
    assert iso_date(text) == "2026-09-14"


@pytest.mark.parametrize(
    "text",
    ["01/02/2026", "14 Sept 26", "Sept 14", "September 2026", "2026-14-09", "2026-02-30", "", "9" * 99],
)
def test_no_part_of_a_date_is_guessed(text):
    assert read_date(text) is None
