"""A client light enough to share a small machine with the server.

It has one thread. While a request is in flight it only notes what arrives and when, and leaves
inflating and decoding until afterwards.
"""

import gzip
import selectors
import socket
from dataclasses import dataclass, field
from functools import cached_property
from time import perf_counter

from httptools import HttpResponseParser
from websockets.client import ClientProtocol
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

PATIENCE = 300


class Wire:
    """Every connection of one measurement."""

    def __init__(self):
        self._selector = selectors.DefaultSelector()

    def connect(self, port, receiver):
        connection = socket.create_connection(("127.0.0.1", port))
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._selector.register(connection, selectors.EVENT_READ, receiver)
        return connection

    def hang_up(self, connection):
        self._selector.unregister(connection)
        connection.close()

    def close(self):
        for key in list(self._selector.get_map().values()):
            self.hang_up(key.fileobj)
        self._selector.close()

    def until(self, condition, patience=PATIENCE):
        deadline = perf_counter() + patience
        while not condition():
            if perf_counter() > deadline:
                raise TimeoutError("The server did not send what was expected.")
            self._listen(0.1)

    def pause(self, seconds):
        end = perf_counter() + seconds
        while (left := end - perf_counter()) > 0:
            self._listen(left)

    def _listen(self, timeout):
        ready = self._selector.select(timeout)
        now = perf_counter()
        for key, _ in ready:
            if data := key.fileobj.recv(1 << 16):
                key.data.receive(now, data)
            else:
                self.hang_up(key.fileobj)
                key.data.connection = None


@dataclass
class Answer:
    sent_at: float = 0.0
    done_at: float | None = None
    status: int = 0
    headers: dict[str, str] = field(default_factory=dict)
    body: bytearray = field(default_factory=bytearray)

    @property
    def seconds(self):
        return self.done_at - self.sent_at

    @cached_property
    def text(self):
        zipped = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.body) if zipped else self.body).decode()


class Requests:
    """A kept-alive HTTP connection. The `on_` methods are the parser's."""

    def __init__(self, wire, port):
        self._wire, self._port = wire, port
        self.connection = self.answer = None

    @property
    def is_free(self):
        return not self.answer or self.answer.done_at

    def send(self, method, path, headers, body=b""):
        if not self.connection:
            self.connection = self._wire.connect(self._port, self)
        headers = {"Host": f"localhost:{self._port}", "Content-Length": len(body), **headers}
        lines = [f"{method} {path} HTTP/1.1", *(f"{k}: {v}" for k, v in headers.items()), "", ""]
        request = "\r\n".join(lines).encode() + body
        self._parser, self.answer = HttpResponseParser(self), Answer()
        self.answer.sent_at = perf_counter()
        self.connection.sendall(request)
        return self.answer

    def receive(self, now, data):
        self._now = now
        self._parser.feed_data(data)

    def on_header(self, name, value):
        self.answer.headers[name.decode().lower()] = value.decode()

    def on_body(self, body):
        self.answer.body += body

    def on_message_complete(self):
        self.answer.status, self.answer.done_at = self._parser.get_status_code(), self._now


class Watcher:
    """A WebSocket that offers the compression that Chromium does."""

    def __init__(self, wire, port, path, cookie):
        self._protocol = ClientProtocol(
            parse_uri(f"ws://localhost:{port}{path}"),
            origin=f"http://localhost:{port}",
            extensions=[ClientPerMessageDeflateFactory(client_max_window_bits=True)],
            max_size=None,
        )
        handshake = self._protocol.connect()
        handshake.headers["Cookie"] = cookie
        self._protocol.send_request(handshake)
        self.unread, self._frames = [], []
        self.connection = wire.connect(port, self)
        self._reply()

    def receive(self, now, data):
        self.unread.append((now, data))
        # The server drops a socket that leaves a ping unanswered.
        if data[0] == 0x80 | Opcode.PING:
            self._read()

    def frames(self):
        """Each frame since `forget`, after the time at which its last byte arrived."""
        self._read()
        return self._frames

    def forget(self):
        self.frames().clear()

    def _read(self):
        for at, data in self.unread:
            self._protocol.receive_data(data)
            for event in self._protocol.events_received():
                if isinstance(event, Frame) and event.opcode is Opcode.TEXT and event.data.strip():
                    self._frames.append((at, event.data.decode()))
        self.unread.clear()
        self._reply()

    def _reply(self):
        if (data := b"".join(self._protocol.data_to_send())) and self.connection:
            self.connection.sendall(data)
