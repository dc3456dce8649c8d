"""A command or a host's action that reports failure has changed nothing, then or later."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

from bunco.host.past_nights import mark_practice, start_season
from bunco.rules.errors import Refused
from bunco.service import one_writer, running
from bunco.service.orders import Order, as_json, place_order
from bunco.store.journal import Journal
from tests.faults.table import HEADER, Table, store, stored
from tests.ordering import import_order
from tests.rig import wait_for
from tests.web.served import Served

OTHER = import_order(HEADER + "223")


@pytest.fixture
def box(tmp_path):
    with Served(tmp_path, HEADER + "114") as served:
        yield served


@contextmanager
def stalled(box):
    free = threading.Event()
    box.loop.call(free.wait)
    try:
        yield
    finally:
        free.set()


def untouched(box):
    place_order(box.data, Order(start_season(None)))  # orders are taken in turn
    return box.on_loop(lambda app: app.history.id) == 1 and stored(box.data) == ["114"]


def refuse_writes(monkeypatch, *, after):
    write, left = Journal.write, iter(range(after))

    def failing(journal, changes):
        if next(left, None) is None:
            raise OSError(28, "No space left on device")
        write(journal, changes)

    monkeypatch.setattr(Journal, "write", failing)


def test_an_order_that_times_out_in_the_queue_is_never_carried_out(box, monkeypatch):
    with stalled(box), monkeypatch.context() as patch:
        patch.setattr(one_writer, "QUEUE_S", 0.05)
        for order in (OTHER, Order(mark_practice(1))):
            with pytest.raises(Refused, match="nothing was changed"):
                place_order(box.data, order)
    assert untouched(box) and "practice" not in box.on_loop(lambda app: app.history.notes)


def test_the_order_of_a_command_that_was_killed_is_never_carried_out(box):
    with stalled(box), one_writer.connected(box.data) as service:
        service.sendall(json.dumps(as_json(OTHER)).encode() + b"\n")
    assert untouched(box)


def test_a_hosts_action_that_the_page_gave_up_on_is_never_carried_out(box):
    sent = json.dumps({"do": "enter", "entry": "223", **box.moment()})
    head = f"POST /api/host HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {box.codes.host}\r\n"
    with stalled(box), socket.create_connection(("127.0.0.1", box.port)) as page:
        page.sendall(f"{head}Content-Length: {len(sent)}\r\n\r\n{sent}".encode())
        box.ask("/api/join")
    assert untouched(box)


def test_an_order_is_refused_by_a_box_that_cannot_save(box, monkeypatch):
    with monkeypatch.context() as patch:
        refuse_writes(patch, after=0)
        with pytest.raises(Refused, match=r"No space left.*nothing was changed"):
            place_order(box.data, OTHER)
    assert untouched(box)


def test_what_is_done_just_as_the_disk_fails_is_reported_as_done(box, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        refuse_writes(patch, after=1)
        assert place_order(box.data, OTHER).number == 2 and "done, but the box cannot save" in caplog.text
        answer = box.host("enter", entry="114")
        assert (answer.status, answer.body["done"]) == (503, True) and "was done" in answer.body["message"]
    box.enter("234")
    assert stored(box.data) == ["223", "114", "234"]


def test_a_command_with_nowhere_to_print_still_succeeds(tmp_path):
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "bunco", "import", "-", "--data", tmp_path]
        assert subprocess.run(command, input=HEADER + "114", text=True, stdout=full).returncode == 0
    assert stored(tmp_path) == ["114"]


@pytest.mark.soak
@pytest.mark.parametrize("fault", ["fail", "refuse"])
def test_with_no_service_the_exit_status_says_whether_a_failed_commit_landed(tmp_path, shim, fault):
    store(tmp_path, "114")
    shim.set(fault)
    command = [sys.executable, "-m", "bunco", "import", "-", "--replace", "--data", tmp_path]
    done = subprocess.run(command, input=HEADER + "223", text=True, env={**os.environ, **shim.env})
    assert stored(tmp_path) == (["114"] if done.returncode else ["223"])


@pytest.mark.soak
def test_a_real_service_that_was_frozen_drops_the_order_when_it_thaws(tmp_path, monkeypatch):
    with Table(tmp_path, "114") as box:
        with monkeypatch.context() as patch:
            patch.setattr(one_writer, "QUEUE_S", 0.2)
            os.kill(box.pid, signal.SIGSTOP)
            with pytest.raises(Refused, match="nothing was changed"):
                place_order(box.data, OTHER)
        os.kill(box.pid, signal.SIGCONT)
        place_order(box.data, Order(start_season(None)))
        assert stored(box.data) == ["114"]


def test_an_order_that_was_saved_succeeds_though_the_service_never_answers(box, monkeypatch):
    answer = running._answer

    def dying(*arguments):
        answer(*arguments)
        raise OSError

    monkeypatch.setattr(running, "_answer", dying)
    assert place_order(box.data, OTHER).number == 2
    wait_for(lambda: stored(box.data) == ["223"])
