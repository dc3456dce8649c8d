from pathlib import Path
from typing import NamedTuple

import pytest
from pypdf import PdfReader

from bunco.cli.main import main

NIGHT = (Path(__file__).parent / "examples/paper-party.txt").read_text()
TWELVE = ["Ann", "Bea", "Cy", "Di", "Eve", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"]
LONG_NAME = "Maria-Magdalena Wolfeschlegelsteinhausen"


class Ran(NamedTuple):
    status: int
    out: str
    err: str


class Home:
    """A host at her computer, with one folder of games."""

    def __init__(self, folder, capsys):
        self.folder, self._capsys = folder, capsys

    def attempt(self, *args):
        status = main([*map(str, args), "--data", str(self.folder / "games")])
        return Ran(status, *self._capsys.readouterr())

    def run(self, *args):
        ran = self.attempt(*args)
        assert ran.status == 0, ran.err
        return ran.out

    def refusal(self, *args):
        ran = self.attempt(*args)
        assert ran.status == 1
        return ran.err

    def file(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def store(self, record):
        self.run("import", self.file("record.txt", record), "--replace", "--again")

    def seat(self, names, **rules):
        settings = "".join(f"{name}: {value}\n" for name, value in rules.items())
        self.store(f"mode: party\nplayers: {', '.join(names)}\n{settings}")

    def pages(self, command, *args):
        """Each page's words, on one line."""
        self.run(command, "-o", self.folder / "out.pdf", *args)
        return [" ".join(page.extract_text().split()) for page in PdfReader(self.folder / "out.pdf").pages]


@pytest.fixture
def home(tmp_path, capsys):
    return Home(tmp_path, capsys)
