import asyncio

import pytest

from config import guards


def outcome(guard, scope, *messages):
    """What the app behind the guard received, and what the guard answered by itself."""
    passed, answered = [], []

    async def app(scope, receive, send):
        passed.append((dict(scope["headers"]), await receive()))

    async def send(message):
        answered.append(message)

    async def connect():
        inbox = asyncio.Queue()
        for message in messages:
            inbox.put_nowait(message)
        await guard(app)(scope, inbox.get, send)

    asyncio.run(connect())
    return passed, answered


def post(*messages):
    return outcome(guards.whole_body, {"path": "/", "headers": []}, *messages)


def part(body, more=True):
    return {"type": "http.request", "body": body, "more_body": more}


def test_a_body_sent_in_parts_arrives_whole():
    [(headers, message)], _ = post(part(b"name="), part(b"Maud", more=False))
    assert (headers[b"content-length"], message["body"]) == (b"9", b"name=Maud")


def test_half_a_request_is_never_acted_on():
    assert post(part(b"formula=1d2"), {"type": "http.disconnect"}) == ([], [])


def test_a_body_that_is_too_large_is_refused():
    passed, answered = post(part(bytes(guards.BODY_BYTES)), part(b"!"))
    assert (passed, answered[0]["status"]) == ([], 413)


def test_a_body_that_stalls_is_given_up_on(monkeypatch):
    monkeypatch.setattr(guards, "BODY_SECONDS", 0)
    passed, answered = post(part(b"name="))
    assert (passed, answered[0]["status"]) == ([], 408)


@pytest.mark.parametrize(
    ("host", "origin", "admitted"),
    [
        ("localhost:8000", "http://localhost:8000", True),
        ("localhost:8000", "https://public.test", True),
        ("localhost:8000", "http://localhost:9000", False),
        ("localhost:8000", "http://elsewhere.test:8000", False),
        ("elsewhere.test:8000", "http://elsewhere.test:8000", False),
        ("localhost:8000", "null", False),
        ("localhost:8000", None, False),
    ],
)
def test_a_socket_opens_only_from_our_own_pages(settings, host, origin, admitted):
    settings.CSRF_TRUSTED_ORIGINS = ["https://public.test"]
    headers = [(b"host", host.encode()), *([(b"origin", origin.encode())] if origin else [])]
    scope = {"scheme": "ws", "headers": headers}
    passed, answered = outcome(guards.same_origin, scope, {"type": "websocket.connect"})
    assert (bool(passed), bool(answered)) == (admitted, not admitted)


def test_a_cookie_that_a_script_set_gets_through_and_an_old_message_does_not():
    headers = [(b"cookie", b"who-sees=gm; messages=old"), (b"cookie", b"sessionid=old")]
    [(passed, _)], _ = outcome(guards.own_cookies, {"headers": headers}, part(b""))
    assert passed[b"cookie"] == b"who-sees=gm; sessionid=old"
