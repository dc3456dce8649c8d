"""Work done in a child process, which keeps it off the loop and gives its memory back.

A job is a function at the top of a module. Its arguments and its result are pickled.
"""

import asyncio
import os
import pickle
import sqlite3
import sys
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout, suppress
from functools import partial
from subprocess import PIPE
from typing import ParamSpec, TypeVar, cast

from bunco.rules.errors import Refused
from bunco.store.database import JournalError

P = ParamSpec("P")
T = TypeVar("T")

LONGEST_S = 180.0
LONGEST_OF_OURS_S = 900.0  # restoring the largest night takes half a minute on a desktop


class Failed(Exception):
    """Its text is the child's own last sentence."""


async def output_of(
    program: str,
    *arguments: str,
    env: Mapping[str, str] | None = None,
    given: bytes = b"",
    cause: str = "bunco: ",
    longest_s: float = LONGEST_S,
) -> bytes:
    """One that fails gives its reason on the last line that starts with `cause`, or else on its last line."""
    try:
        child = await asyncio.create_subprocess_exec(
            program, *arguments, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=env
        )
    except OSError as error:
        raise Failed(f"cannot start {program}: {error.strerror}") from None
    try:
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, child.pid, 10)  # the game comes first
        output, complaint = await asyncio.wait_for(child.communicate(given), longest_s)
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
    return output


class Children:
    """One at a time: two would not fit in the smallest Pi."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def job(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """What `work` returns. If it refuses, raises Failed with the refusal's words for a page."""
        given = pickle.dumps(partial(work, *args, **kwargs))
        async with self._turn:
            output = await output_of(sys.executable, "-m", __name__, given=given, longest_s=LONGEST_OF_OURS_S)
        result, why_not = pickle.loads(output)
        if why_not:
            raise Failed(why_not)
        return cast(T, result)


def _result_of(given: bytes) -> tuple[object, str]:
    """In the child: the job's result, or why there is none."""
    try:
        with redirect_stdout(sys.stderr):
            return pickle.loads(given)(), ""
    except Refused as refusal:
        return None, refusal.plain
    except JournalError as error:
        return None, str(error)
    except (OSError, sqlite3.Error) as error:
        return None, f"the box cannot use its card: {error}"
    except MemoryError:
        return None, "the box has not enough memory for that"


if __name__ == "__main__":
    pickle.dump(_result_of(sys.stdin.buffer.read()), sys.stdout.buffer)
