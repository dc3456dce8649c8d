"""The host's list of tables that have yet to report."""

import random

import pytest
from playwright.sync_api import expect

from bunco.rules.state import state
from bunco.store.record import read_record
from tests.names import guests
from tests.rig import wait_for
from tests.web.browser import press, sees
from tests.web.layout import layout_faults
from tests.web.test_shares import first

HEADER = f"mode: party\nsets: 1\ntargets: 1 2\nplayers: {', '.join(guests(120))}\n"


def test_pages_are_told_of_an_unsettled_table_and_of_no_guess(party):
    party.enter("table 1: winner 1", "table 3: winner 2", "next anyway")
    room, eve = party.room, first(party, "?guest=Eve")
    assert [(each["name"], each["round"], each["names"]) for each in room["unsettled"]] == [
        ("Middle", 1, ["Eve", "Flo", "Gus", "Hal"])
    ]
    assert [room[f"table {n}"]["waits_for"] for n in (1, 2, 3)] == [2, 2, None]
    assert (eve["my_table"], eve["me"]["unsettled"]["goes"]) == (None, ["Head", "Middle"])
    party.enter("amend 1 table 2: winner 1")
    assert (party.room["unsettled"], first(party, "?guest=Eve")["my_table"]["name"]) == ([], "Head")
    party.restart()
    assert party.state["tables"][0]["seats"] == ["Ann", "Eve", "Cy", "Gus"]


def tap_winners(host, name, side):
    host.get_by_role("button", name=f" won at {name}").and_(host.locator(f".side-{side}")).and_(
        host.locator(f'[aria-label$="at {name}"]')
    ).click()


@pytest.mark.soak
@pytest.mark.timeout(300)
def test_one_tap_a_table_in_any_order_with_one_settled_late(browser, box):
    box.load(HEADER + "table 1: bunco\nshout 5.2")
    host, luck, true = browser.hosting(box), random.Random(1), [HEADER, "table 1: bunco\nshout 5.2"]
    host.set_viewport_size({"width": 320, "height": 568})

    def report(tables):
        for table in luck.sample(tables, len(tables)):
            tap_winners(
                host, {1: "Head", 30: "Bottom"}.get(table, f"Table {table}"), side := luck.choice((1, 2))
            )
            true.append(f"table {table}: winner {side}" + " buncos 3" * (table == 9 and "next" not in true))

    report([table for table in range(2, 31) if table != 12])
    assert layout_faults(host) == []
    sees(host, "Waiting for Table 12")
    press(host, "Buncos and points at Table 9")
    press(host, f"More Buncos for {box.room['table 9']['names'][2]}")
    press(host, "Save the result")
    press(host, "Go on without them")
    press(host, "^Go on$")
    true += ["table 12: winner 2", "next"]
    sees(host, "Who won the last round?")
    box.enter("bell")
    expect(host.get_by_text("Waits for the last round's result")).to_have_count(2)
    assert layout_faults(host) == []
    tap_winners(host, "Table 12", 2)
    expect(host.get_by_text("Who won the last round?")).to_have_count(0)
    box.enter("table 1: winner 1")
    true.append("table 1: winner 1")
    report([*range(2, 31)])
    wait_for(lambda: box.state["phase"] == "game_over", every=0.1)
    assert box.state == state(read_record("\n".join(true)))

    host.get_by_label("Find a table or a guest").fill(guests(120)[0])
    expect(host.locator("section[aria-label*='able']")).to_have_count(1)
