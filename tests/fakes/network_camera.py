"""A network camera on loopback, which sends pictures over and over as Motion JPEG."""

import time
from base64 import b64encode
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from threading import Thread

PASSWORD = "s3cret"


class NetworkCamera(ThreadingHTTPServer):
    """Set `jpegs` to change what it shows, or to nothing to cut it off."""

    daemon_threads = True

    def __init__(self, jpegs):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.jpegs = jpegs
        self.address = f"http://ann:{PASSWORD}@127.0.0.1:{self.server_port}/video"
        Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.jpegs = []
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if (
            self.headers["Authorization"]
            != f"Basic {b64encode(f'ann:{PASSWORD}'.encode()).decode()}"
        ):
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="camera"')
            return self.end_headers()
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=picture")
        self.end_headers()
        with suppress(OSError):
            while jpegs := self.server.jpegs:
                self._send(jpegs)
        return None

    def _send(self, jpegs):
        for jpeg in cycle(jpegs):
            if self.server.jpegs is not jpegs:
                return
            part = f"--picture\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
            self.wfile.write(part.encode() + jpeg + b"\r\n")
            time.sleep(1 / 30)

    def log_message(self, *_):
        pass
