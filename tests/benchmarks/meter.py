"""A relay in front of the server that counts what passes, and can delay it.

Chromium's own figures give socket frames as they are after inflating. Its own latency holds back
a POST's answer but not the push, so a card would arrive in less than one round trip.
"""

import re
import socket
import threading
import time
from contextlib import suppress
from queue import SimpleQueue
from socketserver import BaseRequestHandler, ThreadingTCPServer


class Meter(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 32

    def __init__(self, server_port, round_trip=0.0):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.server_port, self.url = server_port, f"http://localhost:{self.server_address[1]}"
        self.sent, self.received, self.round_trip = [], [], round_trip
        _in_background(self.serve_forever)

    def __exit__(self, *error):
        self.shutdown()
        super().__exit__(*error)

    def reset(self):
        self.sent.clear()
        self.received.clear()

    @property
    def requests(self):
        """The path of each request since `reset`."""
        paths = re.findall(rb"(?:GET|HEAD|POST) (/\S*) HTTP/1\.1\r\n", b"".join(self.sent))
        return [path.decode() for path in paths]


class _Relay(BaseRequestHandler):
    def handle(self):
        meter, browser, there, back = self.server, self.request, SimpleQueue(), SimpleQueue()
        with socket.create_connection(("127.0.0.1", meter.server_port)) as server:
            _in_background(_take, browser, there, meter.sent)
            _in_background(_hand_on, there, server, meter.round_trip / 2)
            _in_background(_take, server, back, meter.received)
            _hand_on(back, browser, meter.round_trip / 2)


def _in_background(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()


def _take(source, line, log):
    with suppress(OSError):
        while data := source.recv(1 << 16):
            log.append(data)
            line.put((time.monotonic(), data))
    line.put(None)


def _hand_on(line, sink, delay):
    with suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for taken_at, data in iter(line.get, None):
            time.sleep(max(0, taken_at + delay - time.monotonic()))
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)
