"""The room in play: the table on show, then the other tables' results, then the move."""

from bunco.console.acting import act
from bunco.console.menus.party_menu import ask_undo
from bunco.console.menus.widgets import Question
from bunco.console.scenes import timing
from bunco.console.scenes.asking import ask_first
from bunco.console.scenes.between_rounds import FirstSeating, Moves
from bunco.console.scenes.finale import Finale
from bunco.console.scenes.table_play import TablePlay
from bunco.console.scenes.table_scene import TableScene
from bunco.console.scenes.tables_due import resume_results, take_results
from bunco.face import views
from bunco.host.rounds import ring_bell
from bunco.rules.entries import Award, Bell, Next, Shout
from bunco.rules.errors import Illegal
from bunco.rules.game import Phase
from bunco.rules.words import listed
from bunco.scorekeeper.events import LiveTable
from bunco.scorekeeper.scorers import ScoredBy

_JUST_NOW_S = 10.0


class PartyPlay(TablePlay):
    def greet(self, *, ready: bool) -> None:
        """Shows the first seating, or goes back to a result that was half entered."""
        if not self.history.under_way:
            self.console.open(FirstSeating(self.app, ready=ready))
        else:
            resume_results(self.app, self._after_result)

    def roll(self) -> None:
        if self.app.table is None and self.game.phase is Phase.PLAYING and self.game.round.bell is None:
            act(self.app, ring_bell(unless_rung=True), lambda _: self.advance())
            if isinstance(question := self.console.scene, Question):
                question.move_to(1)  # the screen has just said that Roll rings
        else:
            super().roll()

    def skip(self) -> None:
        if self.app.table is None and timing.skip_hint(self.app):
            timing.pause_or_go_on(self.app)
        else:
            super().skip()

    def tick(self) -> None:
        timing.tick(self.app)
        super().tick()

    def deadline(self) -> float:
        return min(super().deadline(), timing.deadline(self.app))

    def clock(self) -> str:
        return timing.clock_words(self.app) if self.app.table else ""

    def in_play(self) -> bool:
        waiting = self.history.under_way and self.game.round.bell is None and self.app.table is None
        return super().in_play() or (waiting and not self.game.over)

    def undo(self) -> None:
        """At the table on show. The host's own slips, such as Next, can be undone too, after a question."""
        latest, table = self.game.latest(), self.app.table
        just_now = self.console.now < self.announcer.entered_at + _JUST_NOW_S
        slip = latest and (
            isinstance(latest.entry, Next | Award) or (isinstance(latest.entry, Bell | Shout) and just_now)
        )
        if table is None or slip:
            ask_undo(self.app)
        else:
            super().undo()

    def why_no_roll(self) -> str:
        if self.app.table is None and self.game.phase is Phase.PLAYING:
            return "no table is scored on this box"
        return super().why_no_roll()

    def advance(self) -> None:
        if ask_first(self.app):
            return
        now, shown = self.game.round, self.app.table
        here = [table for table in self._unfinished(ScoredBy.BOX) if table != shown]
        if self.game.over:
            self.console.open(Finale(self.app))
        elif not (now.playing or now.guests.unsettled):
            self.console.open(Moves(self.app))
        elif not self.history.under_way:
            self.console.open(FirstSeating(self.app, ready=False))
        elif here:
            self.app.chosen_table = next((table for table in here if table > (shown or 0)), here[0])
            self.console.dice.clear()
        elif now.bell is None and not now.guests.unsettled:
            self.console.tell("Hold Next for the menu")
        elif now.bell and shown in self._unfinished(ScoredBy.BOX):
            raise Illegal("finish the turns here first")
        elif not take_results(self.app, self._after_result):
            self.console.tell(f"Waiting for {self._still_playing()}")

    def _after_result(self) -> None:
        if not self.roll_is_due():
            self.advance()

    def _unfinished(self, way: ScoredBy) -> list[int]:
        return [table for table in self.history.tables(way) if self.game.round.table(table).winner is None]

    def _still_playing(self) -> str:
        now = self.game.round
        if now.playing > 3:
            return f"{now.playing} tables"
        return listed([self.history.table_name(n) for n, each in enumerate(now.tables, 1) if not each.winner])

    def view(self) -> views.View:
        now, table = self.game.round, self.live()
        if now.ended:
            return views.Message("The night is over", "It was ended early.", self.next_hint())
        if table is not None:
            return self.table_view(table)
        title = f"Round {now.in_set} of {len(self.rules.targets)}"
        if now.in_question:
            return views.Message(title, "There is a question about a table.", "Next: answer it")
        if now.guests.unsettled and not now.playing:
            return views.Message(title, f"A result is missing from round {now.number - 1}.", self.next_hint())
        if not now.playing:
            return views.Message(title, "Every table has a winner.", self.next_hint())
        if clock := timing.clock_words(self.app):
            return views.Target(title, now.target, clock, f"Roll: bell  {timing.skip_hint(self.app)}".strip())
        if now.bell is None:
            return views.Message(title, f"Everyone is rolling for {now.target}s.", "Roll: ring the bell")
        return views.Message(
            title, f"The bell has rung. Waiting for {self._still_playing()}.", self.next_hint()
        )

    def table_label(self, table: LiveTable) -> str:
        return table.name if self.history.tables(ScoredBy.BOX) != [1] else ""

    def play_hint(self, table: LiveTable) -> str:
        return "Next: other table" if len(self.history.tables(ScoredBy.BOX)) > 1 else super().play_hint(table)

    def result_title(self, table: LiveTable) -> str:
        return TableScene.result_title(self, table)

    def next_hint(self) -> str:
        if any(question.urgent for question in self.app.host.questions):
            return "Next: a question"
        if self.game.over:
            return "Next: the prizes"
        return "Next: other tables" if self.game.phase is Phase.PLAYING else "Next: who moves"
