"""The house rules that the next table game and the next party will have."""

from collections.abc import Mapping
from dataclasses import dataclass

from bunco.host.action import Ask, Done
from bunco.host.host import Host
from bunco.rules.errors import Refused
from bunco.rules.house import HouseRules, applying, house_rules
from bunco.scorekeeper.changes import BOX_NOTES


def _key(*, party: bool) -> str:
    return "party_rules" if party else "table_rules"


def chosen_settings(host: Host, *, party: bool) -> dict[str, str]:
    """Those that were chosen in the menu or on the host's page."""
    stored = host.box_notes.get(_key(party=party))
    return dict(stored) if isinstance(stored, dict) else {}


def chosen_rules(host: Host, *, party: bool) -> HouseRules:
    """The config's rules, under any that were chosen."""
    settings = applying({**host.world.house_rules, **chosen_settings(host, party=party)}, party=party)
    try:
        return house_rules(settings, party=party)
    except Refused:
        return house_rules({}, party=party)  # a stray remembered value never stops a game


def adopt_stored_choices(host: Host) -> None:
    """Up to version 0.2 they were stored among the menus' choices, which the console writes over."""
    choices = host.box_notes.get("choices")
    for key in (_key(party=True), _key(party=False)):
        if isinstance(choices, dict) and choices.get(key) and key not in host.box_notes:
            host.note(BOX_NOTES, key, choices[key])


@dataclass(frozen=True, slots=True)
class ChooseRules:
    settings: Mapping[str, str]
    party: bool

    def do(self, host: Host, ask: Ask) -> Done:
        house_rules(self.settings, party=self.party)
        settings = {name: text.strip() for name, text in self.settings.items()}
        host.note(BOX_NOTES, _key(party=self.party), settings)
        return Done()
