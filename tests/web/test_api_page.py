"""docs/api.md against the server."""

import json
import re
from pathlib import Path

from bunco.web import actions, api, guard
from bunco.web.desk import Desk
from tests.test_docs import ROOT, example

PAGE = (ROOT / "docs/api.md").read_text()


def test_the_tap_shown_scores(party):
    path = f"/api/games/{party.room['game']['key']}/tables/2/taps"
    answer = party.ask(path, json.loads(example("api.md", "json")), code=party.table_code(2))
    assert answer.body == {"seen": 1, "taken": 1, "held": []}
    assert party.state["tables"][1]["scores"] == [2, 0]


def test_the_routes_described_are_the_routes_served():
    routes = api.routes(Desk(None, None, None, Path()))
    served = {(route.method, re.sub(r"\{\w+(:[^/]+)?\}(?=/|$)", "*", route.path)) for route in routes}
    described = re.findall(r"^\| `(GET|POST) ([^`?]+)", PAGE, re.MULTILINE)
    assert {(method, re.sub("[A-Z]+", "*", path)) for method, path in described} == served


def test_every_action_error_and_part_is_described(party):
    parts = [re.sub(r"\d+", "N", part) for part in party.room]
    names = [*actions._ACTIONS, *(name for _, _, name in guard._FAILURES), *parts]
    assert [name for name in names if f"`{name}`" not in PAGE] == []
