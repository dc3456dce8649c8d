"""Work done in a child process, which keeps it off the loop and gives its memory back."""

import asyncio
import os
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from subprocess import DEVNULL, PIPE

LONGEST_S = 180.0
LONGEST_OF_OURS_S = 900.0  # restoring the largest night takes half a minute on a desktop
_TERMINAL_ADVICE = re.compile(r"; [^;]*(?: --[a-z]|'bunco )[^;]*")  # "; add --replace to ..."


class Failed(Exception):
    """Its text is the child's own last sentence."""


async def output_of(
    program: str,
    *arguments: str,
    env: Mapping[str, str] | None = None,
    warnings: list[str] | None = None,
    cause: str = "bunco: ",
    longest_s: float = LONGEST_S,
) -> bytes:
    """What a child that succeeds wrote to standard error is added to `warnings`.

    One that fails gives its reason on the last line that starts with `cause`, or else on its last line.
    """
    try:
        child = await asyncio.create_subprocess_exec(
            program, *arguments, stdin=DEVNULL, stdout=PIPE, stderr=PIPE, env=env
        )
    except OSError as error:
        raise Failed(f"cannot start {program}: {error.strerror}") from None
    try:
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, child.pid, 10)  # the game comes first
        output, complaint = await asyncio.wait_for(child.communicate(), longest_s)
    except TimeoutError:
        raise Failed("that took too long; try again") from None
    finally:
        if child.returncode is None:
            with suppress(ProcessLookupError):
                child.kill()
            await child.communicate()
    lines = complaint.decode(errors="replace").strip().splitlines()
    if child.returncode:
        lines = [line for line in lines if line.startswith(cause)] or lines
        raise Failed(lines[-1].removeprefix(cause) if lines else "that failed; try again")
    if warnings is not None:
        warnings += lines
    return output


class Children:
    """One at a time: two would not fit in the smallest Pi."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def run(self, module: str, *arguments: object, warnings: list[str] | None = None) -> bytes:
        async with self._turn:
            utf8 = {**os.environ, "PYTHONUTF8": "1"}
            command = sys.executable, "-m", module, *map(str, arguments)
            try:
                return await output_of(*command, env=utf8, warnings=warnings, longest_s=LONGEST_OF_OURS_S)
            except Failed as failure:  # a page has no flags or commands
                raise Failed(_TERMINAL_ADVICE.sub("", str(failure))) from None
