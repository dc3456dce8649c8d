"""Two broken versions fail to replace the last release, which plays on."""

from contextlib import contextmanager

from tests.systemd.trial import images
from tests.systemd.trial.box import DATA, GAME, Box, Keypad
from tests.systemd.trial.machine import step

MINUTES = 12

# Packages and groups stay after a failure, so the rest of /etc may change.
PUT_BACK = ("/opt", "/boot", "/usr/local", "/etc/bunco", "/etc/systemd", "/etc/udev", "/etc/polkit-1")


def run():
    with Box(images.released()) as box:
        step("the release begins a game")
        box.wait_until_ready()
        keypad = Keypad(box)
        keypad.plug_in()
        box.ann("import", "-", input=GAME)
        keypad.enter("114")
        box.put_checkout()
        before, service, record = box.files(), box.service("MainPID"), box.ann("export")

        step("an upgrade that cannot be imported: the service never notices")
        with edited(box, "cli/playing.py", "import logging", "import no_such_library"):
            said = box.install(status=1)
        assert "no_such_library" in said, said
        check_put_back(box, before)
        assert box.service("MainPID") == service

        step("an upgrade that converts the journal and then crashes: all is put back")
        crash = "        loop.saver.journal.write([])\n        raise OSError(5, 'a bad day')\n"
        with edited(box, "cli/playing.py", "        loop.run(box)\n", crash):
            said = box.install("--spi", status=1)
        assert "a bad day" in said and "Not all of it went back" not in said, said
        check_put_back(box, before)
        box.run(f"test -s {DATA}/failed-upgrade/journal.sqlite3")
        assert box.ann("export") == record and box.journal_version() == 2
        keypad.wait_until_open()
        keypad.enter("236")
        assert "236" in box.ann("export")


def check_put_back(box, before):
    changed = [path for path in box.changed_since(before) if path.startswith(PUT_BACK)]
    assert not changed, changed[:20]


@contextmanager
def edited(box, name, old, new):
    path = f"/src/bunco/{name}"
    text = box.read(path).decode()
    assert old in text, f"{name} no longer holds {old!r}"
    box.write(path, text.replace(old, new, 1))
    yield
    box.write(path, text)
