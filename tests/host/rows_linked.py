"""The action of a box that joins another's party. tests/link runs `--join`, which needs a broker."""

from types import SimpleNamespace

from bunco.console.linked.link_menus import JoiningMenu
from bunco.host.starting import make_way_for_party
from tests.console.desk import FOUR
from tests.host.rows import Row

ROWS = {
    "join a party": Row(
        make_way_for_party,
        FOUR + "114",
        box=lambda desk: JoiningMenu(desk.app, SimpleNamespace(last_joined=(2, ""))).join(),
        api=None,
        asks=[("A game is unfinished. Put it aside?", "Join")],
        makes=[],
    ),
}
