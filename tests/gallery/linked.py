"""The screens of linked boxes, from the real console with the host's news handed to it."""

from dataclasses import replace

from bunco.console.linked.link_menus import BoxesMenu, CodeEntry
from bunco.console.linked.linked_play import LinkedPlay
from bunco.host.replica import Replica
from bunco.rules.game import Phase
from bunco.rules.house import house_rules
from bunco.scorekeeper.changes import Joined
from bunco.scorekeeper.scorers import ScoredBy
from bunco.sync.outbox import Outbox
from bunco.sync.table_state import Asked, Receipt, Room, TableNews
from tests.console.desk import TWELVE, Desk
from tests.console.doubts import question_of, two_versions, unsure_of_the_bell


def hosting():
    desk = Desk(TWELVE + "table 1: one")
    menu = BoxesMenu(desk.app, lambda table: "002764829153")
    menu.boxes.arrive(2, "a", "1")
    menu.option().action()
    return desk


def joining():
    desk = Desk()
    desk.console.open(CodeEntry(desk.console, "", print))
    return desk.type("002764")


def cut_off_at_middle():
    desk, room = Desk(), Room("5f", 3, Phase.PLAYING, started=True)
    names, rules = ("Eve", "Flo", "Gus", "Hal"), house_rules({}, party=True)
    news = TableNews(room=room, rules=rules, names=names, way=ScoredBy.LINK, box="a")
    replica = Replica(Outbox.begun(Joined(1, "key", 1, "Table 2", ""), "5f", "a", 2), 2, news)
    desk.console.home = LinkedPlay(desk.app, replica)
    desk.console.go_home()
    desk.console.warnings["link"] = "NO LINK"
    return desk.type("A0000")


def asked_at_middle():
    desk = cut_off_at_middle()
    replica, answers = desk.console.home.replica, question_of(two_versions()).answers
    asked = Asked("1", tuple((answer.label, answer.outcome) for answer in answers))
    replica.linked, receipts = True, {"a": Receipt("1", taken=5, saved=5)}
    replica.release()
    replica.hear(replace(replica.news, question=asked, receipts=receipts))
    del desk.console.warnings["link"]
    return desk


LINKED = [
    (name, caption, desk.wait(7).frame)
    for name, caption, desk in [
        ("linked-boxes", "The host sees which boxes are connected.", hosting()),
        ("linked-code", "A table's code, on the host.", hosting().choose("Bottom")),
        ("linked-joining", "Typing it on the table's box.", joining()),
        ("linked-cut-off", "Cut off, it keeps scoring.", cut_off_at_middle()),
        ("linked-bell", "The table can say that the bell rang.", cut_off_at_middle().press("next")),
        ("linked-moves", "Then it shows where its four go.", cut_off_at_middle().press("next").choose("Yes")),
        ("question-waits", "The box names no winner that it is unsure of.", asked_at_middle()),
        ("question-at-table", "A table's box asks its own four.", asked_at_middle().press("next")),
        ("question-on-host", "The host is asked the same way.", unsure_of_the_bell().press("next")),
        ("question-answer", "Each outcome has a page.", unsure_of_the_bell().press("next", "next", "next")),
    ]
]
