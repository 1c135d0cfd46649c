"""A stand-in for Discord's webhooks, on loopback. It holds to the limits that Discord documents."""

import json
import re
import threading
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qsl, urlsplit

TOKEN = "s3cret-T0KEN_" + "x" * 55
HANG = "hang"  # Takes the message, and gives no answer until `release`.
_ROUTE = re.compile(r"/api/v10/webhooks/(\d+)/([\w-]+)(?:/messages/(\d+))?")
_FORBIDDEN_NAME = re.compile(r"discord|clyde|[@#:]|```|^(everyone|here)$", re.IGNORECASE)


def address(webhook="1"):
    """What a GM would paste."""
    return f"https://discord.com/api/webhooks/{webhook}/{TOKEN}"


def error(status, code=0, message="No", **headers):
    return status, {"code": code, "message": message}, headers


@dataclass
class Heard:
    method: str
    path: str
    query: dict
    body: dict
    at: float = field(compare=False)


@dataclass
class Message:
    webhook: str
    thread: str | None
    body: dict

    @property
    def text(self):
        return self.body["embeds"][0]["description"]


class StandInDiscord:
    def __init__(self):
        self.requests, self.messages = [], {}
        self.webhooks = {"1", "2"}
        self.next_answers = defaultdict(deque)  # By webhook: given in place of the usual ones.
        self.limit = None  # So many requests to a webhook, in so many seconds.
        self.filtered = None  # A word that the server's moderation blocks.
        self.archived = set()  # Threads, each until a new message is posted in it.
        self.turned_away = 0  # Requests that broke a documented rule.
        self._windows, self._ids = {}, count(1001)
        self._lock, self._released = threading.Lock(), threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.discord = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.release()
        self._server.shutdown()
        self._server.server_close()

    def release(self):
        self._released.set()

    def texts(self, webhook="1"):
        return [each.text for each in self.messages.copy().values() if each.webhook == webhook]

    def answer(self, heard, headers):
        route = _ROUTE.fullmatch(heard.path)
        with self._lock:
            self.requests.append(heard)
            if not route:
                return error(404, 0, "404: Not Found")
            loaded = self.next_answers[route[1]]
            instead = loaded.popleft() if loaded else None
            if instead not in (None, HANG):
                return instead
            answer = self._usual(heard, headers, *route.groups())
        if instead == HANG:
            self._released.wait(120)
        return answer

    def _usual(self, heard, headers, webhook, token, message_id):
        if webhook not in self.webhooks:
            return error(404, 10015, "Unknown Webhook")
        if token != TOKEN:
            return error(401, 50027, "Invalid Webhook Token")
        left, wait = self._count(webhook)
        limits = {"X-RateLimit-Remaining": max(0, left), "X-RateLimit-Reset-After": f"{wait:.3f}"}
        if left < 0:
            self.turned_away += 1
            return 429, {"retry_after": wait, "global": False}, limits
        if not _is_valid(heard, headers):
            self.turned_away += 1
            return error(400, 50035, "Invalid Form Body")
        if self.filtered and self.filtered in json.dumps(heard.body):
            return error(400, 200000, "Message was blocked by automatic moderation")
        thread = heard.query.get("thread_id")
        if message_id and thread in self.archived:
            return error(400, 50083, "Thread is archived")
        if message_id is None:
            self.archived.discard(thread)
            message_id = str(next(self._ids))
            self.messages[message_id] = Message(webhook, thread, heard.body)
            if heard.query.get("wait") != "true":
                return 204, None, limits
        elif (old := self.messages.get(message_id)) and (old.webhook, old.thread) == (
            webhook,
            thread,
        ):
            old.body = old.body | heard.body
        else:
            return error(404, 10008, "Unknown Message")
        return 200, {"id": message_id}, limits

    def _count(self, webhook):
        most, seconds = self.limit or (10**6, 1)
        ends, used = self._windows.get(webhook, (0, 0))
        if (now := time.monotonic()) >= ends:
            ends, used = now + seconds, 0
        self._windows[webhook] = ends, used + 1
        return most - used - 1, ends - now + 0.001


def _is_valid(heard, headers):
    body, is_edit = heard.body, heard.method == "PATCH"
    name = body.get("username", "Captain Hook")
    lengths = [len(each["description"].encode("utf-16-le")) // 2 for each in body.get("embeds", [])]
    return (
        re.match(r"DiscordBot \(\S+, \S+\)", headers["User-Agent"])
        and headers["Content-Type"] == "application/json"
        and is_edit == ("/messages/" in heard.path)
        and not (is_edit and "username" in body)
        and 1 <= len(name) <= 80
        and not _FORBIDDEN_NAME.search(name)
        and 1 <= len(lengths) <= 10
        and all(1 <= length <= 4096 for length in lengths)
        and sum(lengths) <= 6000
        # Discord would take this, and call whoever is mentioned.
        and body.get("allowed_mentions") == {"parse": []}
    )


class _Handler(BaseHTTPRequestHandler):
    def _serve(self):
        url, length = urlsplit(self.path), int(self.headers["Content-Length"] or 0)
        body = json.loads(self.rfile.read(length) or "{}")
        heard = Heard(self.command, url.path, dict(parse_qsl(url.query)), body, time.monotonic())
        status, said, headers = self.server.discord.answer(heard, self.headers)
        content = said if isinstance(said, bytes) else json.dumps(said).encode() if said else b""
        try:
            self.send_response(status)
            for name, value in {"Content-Length": len(content), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)
        except ConnectionError:
            pass  # Boxcars has stopped waiting.

    do_GET = do_POST = do_PATCH = _serve

    def log_message(self, *details):
        """Paths hold tokens, and the tests look for those in what is logged."""
