"""A real Mosquitto and its gate on loopback, with the config and rights that the installer writes."""

import getpass
import os
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from bunco.link.logins import home_login, host_login, read_secret, table_login
from bunco.sync.box_codes import code_of
from tests.rig.network import free_port
from tests.rig.waiting import wait_for

PROJECT = Path(__file__).parents[2]
LOOPBACK = "127.0.0.1"
MOSQUITTO = shutil.which("mosquitto", path=f"{os.environ.get('PATH', '')}:/usr/sbin:/usr/local/sbin")
MISSING = "" if MOSQUITTO and shutil.which("mosquitto_passwd") else "mosquitto is not installed"


def setup(root, action, **env):
    env = os.environ | {"ROOT": str(root), "BUNCO_PYTHON": sys.executable, "PYTHONPATH": str(PROJECT)} | env
    command = [PROJECT / "systemd/mosquitto/setup", action]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)


class Broker:
    def __init__(self, folder):
        self.root, self.port, self._own_port = Path(folder), free_port(), free_port()
        done = setup(self.root, "install", BROKER_PORT=str(self._own_port))
        assert done.returncode == 0, done.stderr
        self._secret_file = secret_file = self.root / "etc/bunco/link-password"
        self.secret = read_secret(secret_file)
        self.host, self.home = host_login(self.secret), home_login(self.secret)
        self.host_config = f'[link]\nbroker = "{LOOPBACK}:{self.port}"\npassword_file = "{secret_file}"\n'
        # What Debian's own mosquitto.conf does, but as this user.
        self._config, self._log = self.root / "mosquitto.conf", self.root / "mosquitto.log"
        self._config.write_text(
            f"user {getpass.getuser()}\npersistence true\npersistence_location {self.root}/\n"
            f"include_dir {self.root}/etc/mosquitto/conf.d\n"
        )
        self._process, self._listeners = None, []

    def __enter__(self):
        where = map(str, (self._secret_file, self._own_port, self.port, LOOPBACK))
        command = [sys.executable, "-m", "bunco.link.gate", *where]
        self._gate = subprocess.Popen(command, cwd=PROJECT, stdout=subprocess.PIPE)
        assert self._gate.stdout.readline()
        return self.start()

    def __exit__(self, *_):
        for listener in self._listeners:
            listener.client.disconnect()
        self.kill()
        self._gate.kill()
        self._gate.communicate()

    def start(self):
        with self._log.open("w") as log:
            self._process = subprocess.Popen([MOSQUITTO, "-c", self._config], stderr=log, stdout=log)
        wait_for(lambda: " running" in self._log.read_text() or self._process.poll() is not None)
        assert self._process.poll() is None, self._log.read_text()
        return self

    def kill(self):
        self._process.kill()
        self._process.wait()

    def login(self, table):
        return table_login(self.secret, table)

    def code(self, table):
        return code_of(LOOPBACK, self.login(table).password)

    def joining(self, table, port=None):
        return [
            "--join",
            f"{LOOPBACK}:{port or self.port}",
            "--table",
            str(table),
            "--code",
            self.code(table),
        ]

    def listener(self, login, topic="bunco/#"):
        self._listeners.append(Listener(self.port, login, topic))
        return self._listeners[-1]


class Listener:
    """A plain MQTT client, such as a home-automation system is."""

    def __init__(self, port, login, topic):
        self.messages, self.refused, ready = [], False, threading.Event()
        self.client = client = Client(CallbackAPIVersion.VERSION2, reconnect_on_failure=False)

        def connected(_client, _data, _flags, reason, _properties):
            self.refused = reason.is_failure
            ready.set() if self.refused else client.subscribe(topic)

        if login:
            client.username_pw_set(*login)
        client.on_socket_open = lambda _c, _d, line: line.setsockopt(
            socket.IPPROTO_TCP, socket.TCP_NODELAY, 1
        )
        client.on_connect, client.on_subscribe = connected, lambda *_: ready.set()
        client.on_message = lambda _client, _data, message: self.messages.append(message)
        client.connect(LOOPBACK, port)
        client.loop_start()
        wait_for(ready.is_set)

    def on(self, topic):
        return [message.payload for message in list(self.messages) if message.topic == topic]

    def publish(self, topic, payload, **options):
        """Returns once the broker has dealt with it."""
        self.client.publish(topic, payload, qos=1, **options).wait_for_publish(30)


class Wifi:
    """Stands between one box and the broker, so that a test can take the network away from that box alone."""

    def __init__(self, broker):
        self._to, self._lines = broker.port, []
        self._server = socket.create_server((LOOPBACK, 0))
        self.port, self.up, self.deaf = self._server.getsockname()[1], True, False
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._lines.append(self._server)
        self.cut()

    def cut(self):
        self.up = False
        while self._lines:
            _hang_up(self._lines.pop())

    def mend(self):
        self.up, self.deaf = True, False

    def _accept(self):
        with suppress(OSError):
            while True:
                box, _ = self._server.accept()
                try:
                    broker = socket.create_connection((LOOPBACK, self._to))
                except OSError:
                    box.close()
                    continue
                self._lines += [box, broker]
                for ends in ((box, broker, False), (broker, box, True)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, to_the_box):
        with suppress(OSError):
            while self.up and (data := source.recv(65536)) and self.up:
                if not (self.deaf and to_the_box):
                    sink.sendall(data)
        _hang_up(source)
        _hang_up(sink)


def _hang_up(line):
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)
    line.close()
