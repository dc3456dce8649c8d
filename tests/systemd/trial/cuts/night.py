"""Runs in the virtual machine, as root: plays each night on a new disk whose writes are logged."""

import fcntl
import gzip
import hashlib
import os
import shutil
import struct
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bunco.store.database import COPY_NAME, FILE_NAME
from bunco.store.journal import Journal
from tests.systemd.trial.cuts.box import Box, bunco, games_in
from tests.systemd.trial.cuts.disks import BLOCK, DISK_BYTES, read_log
from tests.systemd.trial.cuts.witness import Witness

DATA, BACKUP = "bunco", "backup.zip"
FIXTURES = Path(__file__).parents[3] / "store/fixtures"
_DEVICE = "bunco-cuts"
_DM_TARGET_MSG = 0xC138FD0E
_KEYS = ["0", "0", "0", "A", "A", "B", "114", "236", "456", "555", "*"]
_TABLE = 'mode: teams\nplayers: Zoë, Mary Ann, Nguyễn Thị Hoa, "Dot, Jr"\n'


def first_night(disk, witness):
    witness.tell("part", "a first start")
    with Box(disk / DATA, witness.watch) as box:
        box.play(20, _KEYS)
        box.stop()


def careless_night(disk, witness):
    """The same with synchronous=OFF, which the check must catch."""
    open_writer = Journal._open_writer

    def careless(journal):
        writer = open_writer(journal)
        writer.execute("PRAGMA synchronous = OFF")
        return writer

    Journal._open_writer = careless
    try:
        first_night(disk, witness)
    finally:
        Journal._open_writer = open_writer


def long_night(disk, witness):
    data = disk / DATA
    _store_version_1(data, witness)
    witness.tell("part", "a migration")
    with Box(data, witness.watch) as box, TemporaryDirectory() as scratch:
        box.play(8, "0A")  # the party that version 1 left unfinished

        witness.tell("part", "play")
        (record := Path(scratch, "record")).write_text(_TABLE, "utf-8")
        bunco("import", record, "--replace", "--data", data)
        log = data / f"{FILE_NAME}-wal"
        salts = _salts(log)
        box.play(400, _KEYS)
        assert _salts(log) != salts, "SQLite never folded its log in, and wrote over it"

        witness.tell("part", "a backup")
        bunco("backup", "-o", disk / BACKUP, "--data", data)
        witness.tell("backed up", hashlib.sha256((disk / BACKUP).read_bytes()).hexdigest())
        box.play(10, _KEYS)

        witness.tell("part", "a restore")
        witness.tell("restoring")
        bunco("restore", disk / BACKUP, "--replace", "--data", data)
        box.wait_for_restart()
        box.play(10, _KEYS)

        witness.tell("part", "a start after a kill")
        box.die_before_fsync()
    with Box(data, witness.watch) as box:
        box.play(10, _KEYS)

    witness.tell("part", "a recovery")
    witness.tell("damaging")
    with (data / FILE_NAME).open("r+b", buffering=0) as file:
        file.write(bytes(100))
        os.fsync(file.fileno())
    with Box(data, witness.watch) as box:
        box.play(10, _KEYS)
        witness.tell("part", "switching off")
        box.stop()


def _salts(log):
    with log.open("rb") as file:
        return file.read(24)[16:]


def _store_version_1(data, witness):
    data.mkdir()
    for name in (FILE_NAME, COPY_NAME):
        shutil.copyfile(FIXTURES / "version-1.sqlite3", data / name)
    os.sync()
    with TemporaryDirectory() as scratch:  # a reader migrates in memory; tests/store checks what it finds
        shutil.copyfile(FIXTURES / "version-1.sqlite3", Path(scratch, FILE_NAME))
        with closing(Journal.for_reading(Path(scratch))) as journal:
            games = games_in(journal)
    witness.tell("stored", games)


NIGHTS = {"first": first_night, "long": long_night, "careless": careless_night}


def _run(*command):
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True).stdout


def _mark(text):
    """What `dmsetup message` does, without a new process for every picture."""
    message = struct.pack("Q", 0) + f"mark {text}\0".encode()
    header = struct.pack("3I2I28x128s136x", 4, 0, 0, 312 + len(message), 312, _DEVICE.encode())
    with open("/dev/mapper/control", "rb", buffering=0) as control:
        fcntl.ioctl(control, _DM_TARGET_MSG, header + message)


@contextmanager
def _logged_disk(packed_log):
    """Yields the mounted disk. The log starts before mke2fs, so it alone rebuilds the disk."""
    with TemporaryDirectory(dir="/dev/shm") as name:
        image, log, disk = Path(name, "image"), Path(name, "log"), Path(name, "disk")
        with ExitStack() as stack:
            loops = []
            for path, size in (image, DISK_BYTES), (log, 8 * DISK_BYTES):
                path.touch()
                os.truncate(path, size)
                loops.append(_run("losetup", "--find", "--show", "--sector-size", BLOCK, path).strip())
                stack.callback(_run, "losetup", "--detach", loops[-1])
            table = f"0 {DISK_BYTES // 512} log-writes {' '.join(loops)}"
            _run("dmsetup", "create", _DEVICE, "--table", table)
            stack.callback(_run, "dmsetup", "remove", "--retry", _DEVICE)
            device, eager = f"/dev/mapper/{_DEVICE}", "nodiscard,lazy_itable_init=0,lazy_journal_init=0"
            _run("mke2fs", "-q", "-t", "ext4", "-T", "default", "-N", 128, "-E", eager, device)
            disk.mkdir()
            _run("mount", "-o", "noatime", device, disk)  # as Raspberry Pi OS does
            stack.callback(_run, "umount", disk)
            os.sync()
            yield disk
        with log.open("rb") as file, gzip.open(packed_log, "wb", compresslevel=1) as packed:
            for _ in read_log(file):
                pass
            used = file.tell()
            file.seek(0)
            for start in range(0, used, 1 << 20):
                packed.write(file.read(min(1 << 20, used - start)))


def main(folder):
    _run("modprobe", "--all", "loop", "dm-log-writes")
    folder.mkdir()
    for name, night in NIGHTS.items():
        with _logged_disk(folder / f"{name}.log.gz") as disk:
            night(disk, Witness(folder / f"{name}.said", _mark))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
