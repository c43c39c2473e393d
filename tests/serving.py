"""Real processes and real websocket clients."""

import json
import os
import re
import signal
import socket as sockets
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from websockets.sync.client import connect

from kinesic.sensors.formats.native import to_line
from tests.forking import launch
from tests.needs import ROOT

KINESIC = [sys.executable, "-m", "kinesic.service"]
PATIENCE_S = int(os.environ.get("KINESIC_TEST_PATIENCE_S", 60))
DEFAULTS = {"PYTHONPATH": ROOT, "BROWSER": "true"}


def environment(extra=None):
    extra = DEFAULTS | (extra or {})
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith("KINESIC_")
    }
    return inherited | {name: str(value) for name, value in extra.items()}


def kinesic(*arguments, env=None, program=KINESIC, cwd=None, timeout=None):
    """Run a command to its end."""
    with TemporaryDirectory() as folder:
        out, err = Path(folder, "out"), Path(folder, "err")
        process = launch([*program, *arguments], out, err, environment(env), cwd)
        try:
            status = process.wait(timeout)
        finally:
            process.kill()
        return subprocess.CompletedProcess(
            arguments, status, out.read_text("utf-8"), err.read_text("utf-8")
        )


def refusal(*arguments, **options):
    """The one line with which a command fails."""
    result = kinesic(*arguments, **options)
    assert result.returncode == 1, result.stderr
    (line,) = result.stderr.splitlines()
    return line


def eventually(probe):
    """The first true result of `probe`."""
    deadline = time.monotonic() + PATIENCE_S
    while not (result := probe()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


class Running:
    """A command that runs in the background, with ways to talk to it if it is a service."""

    def __init__(self, arguments, log_stem, env=None, program=KINESIC):
        # A service remembers its model, so each gets a data folder of its own.
        env = {"KINESIC_DATA_DIR": log_stem.with_suffix(".data")} | (env or {})
        self._out, self._err = log_stem.with_suffix(".out"), log_stem.with_suffix(".err")
        self.process = launch([*program, *arguments], self._out, self._err, environment(env))

    @property
    def stdout(self):
        return self._out.read_text("utf-8")

    @property
    def stderr(self):
        return self._err.read_text("utf-8")

    def ready(self):
        def announcement():
            assert self.process.poll() is None, self.stderr
            return re.search(r"ws://([\d.]+:(\d+))/", self.stderr)

        self.address, port = eventually(announcement).groups()
        self.port = int(port)
        assert self.http("/healthz")[0] == 200
        return self

    def http(self, path, method="GET", body=None, **headers):
        """The status and the body, parsed if it is JSON."""
        if isinstance(body, dict):
            body, headers = (
                json.dumps(body).encode(),
                {"Content-Type": "application/json"} | headers,
            )
        request = Request(f"http://{self.address}{path}", body, headers, method=method)
        try:
            response = build_opener(ProxyHandler({})).open(request, timeout=PATIENCE_S)
        except HTTPError as error:
            response = error
        with response:
            content = response.read()
            is_json = response.headers.get_content_type() == "application/json" and content
            return response.status, json.loads(content) if is_json else content

    def connect(self, path, **options):
        return connect(f"ws://{self.address}{path}", proxy=None, close_timeout=1, **options)

    def subscribe(self, query="", **options):
        return self.connect(f"/v1/events?{query}", **{"max_queue": None} | options)

    def pusher(self, stream, **options):
        return self.connect(f"/v1/streams/{stream}/frames", **options)

    def push(self, stream, recording, **options):
        with self.pusher(stream, **options) as socket:
            for entry in (recording.header, *recording):
                socket.send(to_line(entry))
            socket.ping().wait(PATIENCE_S)

    def stop(self, how=signal.SIGINT):
        """Ask it to stop, and check that it does so cleanly."""
        self.process.send_signal(how)
        assert self.process.wait(PATIENCE_S) == 0
        assert "Traceback" not in self.stderr

    def kill(self):
        self.process.kill()
        self.process.wait()


def receive(socket):
    return json.loads(socket.recv(PATIENCE_S))


def until(socket, **fields):
    """Every message up to and including the first that has these fields."""
    messages = [receive(socket)]
    while not fields.items() <= messages[-1].items():
        messages.append(receive(socket))
    return messages


def events(messages, stream=None):
    """Actions and their ends, without what may differ between two runs of the same events."""
    return [
        {name: value for name, value in message.items() if name not in ("id", "cursor", "stream")}
        for message in messages
        if message["type"] in ("action", "action_end") and stream in (None, message["stream"])
    ]


def as_replayed(events):
    return [event | {"replayed": True} for event in events]


def recognized(path, *options):
    result = kinesic("recognize", path, "--json", *options)
    assert result.returncode == 0, result.stderr
    return events(map(json.loads, result.stdout.splitlines()))


def labels(messages):
    return [message["label"] for message in messages if message["type"] == "action"]


def free_port():
    with sockets.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with sockets.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def metric(service, name):
    """The value of one line of /metrics, such as `frames_total{stream="a"}`."""
    lines = service.http("/metrics")[1].decode().splitlines()
    return next((float(x.split()[-1]) for x in lines if x.startswith(f"kinesic_{name} ")), None)


def patched(code):
    """A program that is `kinesic`, after some code has run."""
    return [sys.executable, "-c", f"{code}\nfrom kinesic.service.cli import main\nmain()"]


def lines_of(recording):
    return [to_line(entry) for entry in (recording.header, *recording)]


class Relay:
    """A TCP link to a port of ours, which a test can drop so that only the near side knows."""

    def __init__(self, port):
        self._listener, self._links = sockets.create_server(("127.0.0.1", 0)), []
        self.port = self._listener.getsockname()[1]
        Thread(target=self._accept, args=[port], daemon=True).start()

    def _accept(self, port):
        with suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                far = sockets.create_connection(("127.0.0.1", port))
                self._links.append((near, far))
                for ends in ((near, far, False), (far, near, True)):
                    Thread(target=self._copy, args=ends, daemon=True).start()

    def _copy(self, source, target, passes_on_the_end):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)
        with suppress(OSError):
            if passes_on_the_end:
                target.shutdown(sockets.SHUT_RDWR)

    def drop(self, far_side=False):
        """The first link."""
        self._links[0][far_side].shutdown(sockets.SHUT_RDWR)


def narrow_socket(service):
    socket = sockets.socket()
    socket.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
    socket.settimeout(20)
    socket.connect(("127.0.0.1", service.port))
    return socket


# A limit on file size fails a write just as a full disk does.
SMALL_DISK = patched("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))")
