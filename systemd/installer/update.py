"""--update: fetches the latest version into the checkout, and hands over to that version's installer."""

import os
import sys
from pathlib import Path

from .changes import Failed, run, say


def fetch(checkout: Path) -> None:
    if not (checkout / ".git").exists():
        raise Failed(
            f"{checkout} did not come from `git clone`, so it cannot update itself. "
            "Copy the new version to the Pi, and run `sudo systemd/install` in it."
        )
    say("Fetching the latest version.")
    # As its owner, or root would leave files in it that she cannot change.
    owner = ["runuser", "-u", checkout.owner(), "--"] if checkout.stat().st_uid != os.geteuid() else []
    advice = (
        "Nothing was installed. Check the network, and `git status` for edits of your own. "
        "If you copied this folder to the Pi, copy the new version and leave out --update."
    )
    run(*owner, "git", "-C", checkout, "pull", "--ff-only", mend=advice, env={"GIT_TERMINAL_PROMPT": "0"})


def hand_over() -> None:
    sys.stdout.flush()
    os.execv(sys.executable, [sys.executable, *(each for each in sys.argv if each != "--update")])
