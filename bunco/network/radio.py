"""Carries out the plan, and what the host asks for, one thing at a time. It runs on the pages' thread."""

import asyncio
import logging
import re
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bunco.network import nmcli
from bunco.network.duties import LoopBox
from bunco.network.nmcli import Network, Profile, Security, Status
from bunco.network.plan import Plan, State, Step
from bunco.rules.errors import Illegal, Malformed
from bunco.service.children import Failed
from bunco.service.loop import NotSaved

LOOK_EVERY_S = 10.0
REPLY_S = 1.0  # for the page to get its answer before its network goes
PROBLEM_S = 600.0  # for how long the host's page tells of a failure
_LONGEST_NAME = 32  # bytes

_log = logging.getLogger(__name__)


class Radio:
    def __init__(self, box: LoopBox, clock: Callable[[], float] = time.monotonic) -> None:
        self.box, self._clock, self._plan = box, clock, Plan()
        self.status = Status(State.UNKNOWN)
        self.hotspot = box.hotspot(starting=False)
        self.in_range: list[Network] = []  # as last heard; a hotspot cannot scan
        self.known: list[Profile] = []
        self.problem = ""  # why the host's last request failed
        self._problem_until = 0.0
        self._request: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()
        self._complaint = ""
        self._events: asyncio.AbstractEventLoop | None = None  # once it is watching

    @property
    def hosting(self) -> bool:
        return self.status.state is State.HOTSPOT

    @property
    def busy(self) -> bool:
        return self._request is not None and not self._request.done()

    @property
    def network(self) -> str:
        return next((each.name for each in self.known if each.uuid == self.status.profile), "")

    async def watch(self) -> None:
        self._events = asyncio.get_running_loop()
        while True:
            with suppress(NotSaved):  # which here means only that the box is stopping
                await self.look()
            await asyncio.sleep(LOOK_EVERY_S)

    async def look(self) -> None:
        async with self._turn:
            if self._clock() >= self._problem_until:
                self.problem = ""
            silence = await self._read_status()
            visitors = self.hosting and await nmcli.has_visitors(self.status.radio)
            step = self._plan.step(
                self._clock(), self.status.state, await self.box.duties(), visitors=visitors
            )
            try:
                if step is Step.COMPLAIN:
                    self._complain(silence)
                elif step is Step.ADVISE:
                    self.box.tell("No Wi-Fi. To start the box's own, see Phones & TV")
                elif step is not Step.WAIT:
                    await self._seek(or_host=step is Step.SEEK_OR_HOST)
            except Failed as failure:
                self._complain(str(failure))

    async def survey(self) -> None:
        """Brings the lists up to date, as far as that disturbs nobody."""
        if not self.busy:
            async with self._turn:
                self.known = await nmcli.known()
                if self.status.radio and not self.hosting:
                    await self._scan()

    def expect_visitor(self) -> None:
        self._plan.expect_visitor(self._clock())

    def ask(self, work: Callable[[], Awaitable[None]]) -> asyncio.Task[None]:
        """Starts one of the requests below. It outlives the page that asked, which may lose the box."""

        async def carry_out() -> None:
            await asyncio.sleep(REPLY_S)
            async with self._turn:
                try:
                    await self._read_status()
                    await work()
                except Failed as failure:
                    self.problem = self.problem or f"NetworkManager could not do that: {failure}"
                    self._complain(str(failure))
                await self._read_status()
                self.expect_visitor()
                self._problem_until = self._clock() + PROBLEM_S

        if self.busy:
            raise Illegal("the box is already changing its Wi-Fi; try again in a minute")
        self.problem, self._request = "", asyncio.create_task(carry_out())
        return self._request

    def switch_soon(self, on: bool) -> None:
        """From any thread."""

        def ask() -> None:
            try:
                self.ask(partial(self.switch, on))
            except Illegal:
                self.box.tell("Wi-Fi is busy. Try again in a minute")

        if self._events:
            self._events.call_soon_threadsafe(ask)

    def to_join(self, name: str, password: str) -> tuple[Network, str]:
        """What join() needs. Whatever is sure to fail is refused now, while the phone still has the box."""
        typed = Network(name.encode(), Security.PSK if password else Security.OPEN)
        network = next((each for each in self.in_range if each.name == name), typed)
        if not 0 < len(network.ssid) <= _LONGEST_NAME or "\0" in name:
            raise Malformed(f"a Wi-Fi network's name has 1 to {_LONGEST_NAME} characters")
        if not password and any(each.name == name for each in self.known):
            return network, ""
        if network.security is Security.UNSUPPORTED:
            raise Illegal("that network needs a user name or uses WEP, so the box cannot join it")
        if not network.locked:
            return network, ""
        shortest = 8 if network.security is Security.PSK else 1
        fits = shortest <= len(password.encode()) <= 63 or re.fullmatch("[0-9a-fA-F]{64}", password)
        if not fits or "\0" in password:
            raise Malformed(f"that network's password has {shortest} to 63 characters")
        return network, password

    async def switch(self, on: bool) -> None:
        self._plan.switched_by_hand(on=on)
        if on and not self.hosting:
            await self._scan()
            await self._host()
        elif not on and self.hosting:
            await nmcli.stop_hotspot()
            self.box.tell("Own Wi-Fi is off")

    async def rescan(self) -> None:
        """Takes the hotspot away for as long as the scan lasts."""
        if self.hosting:
            await nmcli.stop_hotspot()
            await self._scan()
            await self._host()

    async def join(self, network: Network, password: str) -> None:
        """With no password, a known network is joined with the one that it has."""
        before = self.status
        earlier = [each.uuid for each in await nmcli.known() if each.name == network.name]
        self.box.tell(f"Joining {network.name}")
        try:
            if earlier and not password:
                await nmcli.activate(before.radio, earlier.pop())
            else:
                await nmcli.join(before.radio, network, password)
                for uuid in earlier:
                    with suppress(Failed):  # the box has joined all the same
                        await nmcli.forget(uuid)
        except Failed as failure:
            _log.warning("could not join a Wi-Fi network: %s", failure)
            notice, self.problem = _why_not(network, failure)
            try:
                await self._go_back(before)
            finally:
                self.box.tell(notice)
        else:
            self.known = await nmcli.known()
            await self._read_status(asked=True)

    async def forget(self, name: str) -> None:
        uuids = [each.uuid for each in await nmcli.known() if each.name == name]
        for uuid in uuids:
            await nmcli.forget(uuid)
        self.known = await nmcli.known()
        if self.status.profile in uuids:
            self._plan.switched_by_hand(on=False)
            await self._read_status()
            if self.status.state is not State.JOINED:
                await self._seek(or_host=not (await self.box.duties()).member)

    async def _go_back(self, before: Status) -> None:
        if before.state is State.JOINED:
            with suppress(Failed):
                if before.profile:
                    await nmcli.activate(before.radio, before.profile)
                return
        if not (await self.box.duties()).member:
            await self._host()

    async def _seek(self, *, or_host: bool) -> None:
        self.known = await nmcli.known()
        if self.hosting:
            if or_host and not (self.known or self.status.spare):
                return
            await nmcli.stop_hotspot()
        await self._scan()
        heard = [each for network in self.in_range for each in self.known if each.name == network.name]
        for profile in heard[:2]:  # each can take half a minute to fail
            with suppress(Failed):
                await nmcli.activate(self.status.radio, profile.uuid)
                break
        was_hosting = self.hosting
        await self._read_status()
        if or_host and self.status.state is not State.JOINED:
            await self._host(quietly=was_hosting)

    async def _scan(self) -> None:
        with suppress(Failed):
            self.in_range = await nmcli.scan(self.status.radio)

    async def _host(self, *, quietly: bool = False) -> None:
        self.hotspot = self.box.hotspot(starting=True)
        await nmcli.start_hotspot(self.status.radio, *self.hotspot)
        self._complaint = ""
        await self._read_status()
        if not quietly:
            self.box.tell("Own Wi-Fi is on. See Phones & TV in the menu")

    async def _read_status(self, *, asked: bool = False) -> str:
        """Returns why NetworkManager gave no answer, if it gave none."""
        try:
            self.status = await nmcli.status()
        except Failed as failure:
            self.status = Status(State.UNKNOWN)
            return str(failure)
        if self.status.state is State.JOINED:
            self.box.joined(asked=asked)
        elif self.hosting:
            self.box.hosted()
        return ""

    def _complain(self, complaint: str) -> None:
        if not self._complaint:
            self.box.tell("Cannot run the box's own Wi-Fi")
        if complaint != self._complaint:
            _log.warning("no hotspot: %s; check NetworkManager and the Wi-Fi country", complaint)
        self._complaint = complaint


def _why_not(network: Network, failure: Failed) -> tuple[str, str]:
    """For the box's screen, and for the host's page."""
    name, said = network.name, str(failure)
    if isinstance(failure, nmcli.WrongPassword):
        return "Wrong Wi-Fi password", f"{name} refused the password. Check it and try again."
    if "could not be found" in said:
        return "Wi-Fi not found", f"The box could not find {name}. Check the name, or move the box nearer."
    if "Timeout" in said or "IP configuration" in said:
        return "Could not join that Wi-Fi", f"{name} gave the box no address. Try again nearer the router."
    return "Could not join that Wi-Fi", f"The box could not join {name}: {failure}"
