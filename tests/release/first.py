"""The first release, taken from git and run as real processes."""

import io
import shutil
import subprocess
import sys
import tarfile
import threading
from pathlib import Path

from tests.link.broker import PROJECT, Broker
from tests.rig.network import free_port
from tests.rig.waiting import wait_for
from tests.web.served import Site

COMMIT = "bdf6261"
FIXTURES = Path(__file__).with_name("fixtures")
LINK_SECRET = "onlyfortests"


def unpacked(folder, commit=COMMIT):
    """The folder, holding its package; None if this copy of the project has no such history."""
    if not shutil.which("git"):
        return None
    archive = subprocess.run(["git", "archive", commit, "bunco"], cwd=PROJECT, capture_output=True)
    if archive.returncode:
        return None
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extraction_filter = getattr(tarfile, "data_filter", None)
        files.extractall(folder)
    return folder


def known_broker(folder):
    """With the secret from which the fixtures' joining codes were made."""
    secret = folder / "etc/bunco/link-password"
    secret.parent.mkdir(parents=True)
    secret.write_text(LINK_SECRET)
    return Broker(folder)


def output(code, *args, input=None):
    """Of a command of the version in the folder `code`."""
    command = [sys.executable, "-m", "bunco", *map(str, args)]
    done = subprocess.run(command, cwd=code, input=input, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


class Playing(Site):
    """`bunco play`, of the version in the folder `code`."""

    def __init__(self, code, data, config, *args, web=False):
        super().__init__(data, free_port())
        settings = data.with_suffix(".toml")
        settings.write_text(config)
        self.storage, self.said = ["--data", data, "--config", settings], []
        command = [sys.executable, "-m", "bunco", "play", *self.storage, *args]
        command += ["--web", f"127.0.0.1:{self.port}"] * web
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        self._process = subprocess.Popen(command, cwd=code, **pipes)
        self._reader = threading.Thread(target=self._listen, daemon=True)
        self._reader.start()

    def _listen(self):
        for line in self._process.stdout:
            self.said.append(line)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self._process:
            self._process.stdin.close()
            self._reader.join(30)
            self._process.kill()

    def type(self, *lines):
        print(*lines, sep="\n", file=self._process.stdin, flush=True)

    def says(self, words):
        """Waits for a line with these words, and forgets all up to it."""

        def found():
            return next((count for count, line in enumerate(list(self.said), 1) if words in line), 0)

        del self.said[: wait_for(found, every=0.02, explain=lambda: f"Wanted {words!r} in {self.said}")]

    def choose(self, label):
        """In a menu that has just opened."""
        for _ in range(12):
            wait_for(lambda: any("> " in line for line in list(self.said)), explain=lambda: self.said)
            found = f"> {label}" in "".join(self.said)
            self.said.clear()
            self.type("R" if found else "N")
            if found:
                return
        raise AssertionError(f"{label} is not offered")
