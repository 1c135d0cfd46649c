"""Random gestures through a relay that delays, drops, half-closes and cuts, with reloads.

The seed fixes the gestures and the sequence of faults. Which packet meets which fault is up to
the timing, and the result must not depend on it.
"""

import re
import socket
import threading
import time
from collections import Counter
from contextlib import suppress
from random import Random
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.browser.group import (
    TABLE,
    add_gear,
    button,
    cards,
    connected,
    enter,
    field,
    key_in,
    open_editor,
    open_tab,
    press,
    reading,
    settled,
    sheet_url,
    type_in,
)

FAULTS = {"none": 15, "delay": 5, "cut": 2, "half-close": 2, "straggle": 2, "drop": 1}
NOISE = re.compile("ERR_|WebSocket")


class BadLine(ThreadingTCPServer):
    """Spares the loading of pages, which has no second try."""

    daemon_threads = True
    request_queue_size = 32

    def __init__(self, server_port, seed):
        super().__init__(("127.0.0.1", 0), Connection)
        self.server_port, self.url = server_port, f"http://localhost:{self.server_address[1]}"
        self.chance, self.met, self.is_calm = Random(seed), Counter(), False
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        super().__exit__(*error)

    def next_fault(self):
        [fault] = ["none"] if self.is_calm else self.chance.choices([*FAULTS], FAULTS.values())
        self.met[fault] += 1
        return fault


class Connection(BaseRequestHandler):
    def handle(self):
        self.is_spared, self.is_socket = True, False
        with socket.create_connection(("127.0.0.1", self.server.server_port)) as upstream:
            back = threading.Thread(target=self.relay, args=(upstream, self.request), daemon=True)
            back.start()
            self.relay(self.request, upstream)
            back.join()

    def relay(self, source, sink):
        with suppress(OSError):
            while (data := source.recv(1 << 16)) and self.pass_on(data, sink):
                pass
        with suppress(OSError):
            sink.shutdown(socket.SHUT_WR)

    def pass_on(self, data, sink):
        """Whether this direction is still open."""
        if data.startswith((b"GET /", b"POST /")):
            self.is_socket = b"/live/" in data.partition(b"\r\n")[0]
            self.is_spared = data.startswith(b"GET") and not self.is_socket
        fault = "none" if self.is_spared else self.server.next_fault()
        if fault == "drop" and not self.is_socket:  # A silent socket takes 35 s to notice.
            while self.request.recv(1 << 16):
                pass
            return False
        if fault in ("cut", "straggle"):
            self.request.shutdown(socket.SHUT_RDWR)
        if fault in ("cut", "half-close"):
            return False
        # A straggler arrives after its sender has given up on it and moved on.
        time.sleep({"delay": 0.3, "straggle": 1.5}.get(fault, 0))
        sink.sendall(data)
        return True


class Player:
    """Makes gestures, and notes the line that each should add to the history."""

    def __init__(self, page, chance):
        self.page, self.chance, self.expected = page, chance, []
        self.grit, self.arrows, self.notes, self.gear = 500, 0, "", []
        self.is_editing = False

    def edit(self):
        self.page.goto(f"{sheet_url(self.page)}edit/")
        self.is_editing = True

    def play(self):
        if self.is_editing:
            self.page.goto(urljoin(self.page.url, TABLE))
        self.is_editing = False
        return self.page

    def roll(self):
        label = f"throw{len(self.expected)}"
        who_sees = self.chance.choice(["everyone", "private", "gm"])
        field(self.play(), "Who sees it").select_option(who_sees)
        enter(open_tab(self.page, "Dice"), "Dice", f"d20 # {label}")
        self.expected.append((label, who_sees))

    def change_health(self):
        amount, name = self.chance.randint(1, 9), self.chance.choice(["Damage", "Heal"])
        key_in(self.play(), name, amount)
        self.grit += amount if name == "Heal" else -amount
        self.expected.append(("Grit", str(self.grit)))

    def count(self):
        amount = self.chance.choice([1, 1, 20])
        if not self.is_editing:
            key_in(open_tab(self.page, "Gear"), "Gain", amount, of="Arrows")
        elif amount == 1:
            press(button(self.page, "Arrows: one more"))
        else:
            enter(self.page, "Arrows: now", f"+{amount}")
        self.arrows += amount
        self.expected.append(("Counter: Arrows", str(self.arrows)))

    def add_gear(self):
        self.gear.append(f"thing{len(self.expected)}")
        if self.is_editing:
            enter(self.page, "New gear", self.gear[-1])
        else:
            add_gear(self.page, self.gear[-1])
        self.expected.append((f"Gear: {self.gear[-1]}", "1"))

    def write(self):
        label, line = "Notes, in part" if self.notes else "Notes", f"Line {len(self.expected)}.\n"
        self.notes += line
        field(open_tab(self.page, "Story"), "Notes").fill(self.notes)
        field(self.page, "Notes").blur()
        self.expected.append((label, line))

    def reload(self):
        self.page.reload()

    def send_what_has_stopped(self):
        """A roll that stopped takes its place in the order when it is sent afresh."""
        deadline = time.monotonic() + 90
        while not self.page.evaluate("outbox.waiting().every((gesture) => gesture.stopped)"):
            assert time.monotonic() < deadline
            self.page.wait_for_timeout(100)
        for label in self.page.locator("#outbox b").all_inner_texts():
            button(self.page, f"Send: {label}").click()
            self.expected.sort(key=lambda line, label=label: label.endswith(f"# {line[0]}"))
            self.page.wait_for_timeout(800)


def history(gm):
    for entry in gm.request.get(f"{TABLE}history/export.json").json()["entries"]:
        if entry["kind"] == "roll":
            yield entry["note"], entry["visibility"]
        else:
            yield from ((line["label"], line["after"]) for line in entry["lines"])


def pytest_generate_tests(metafunc):
    metafunc.parametrize("sown", range(12 if metafunc.config.getoption("full") else 1))


@pytest.fixture
def line(group, sown, console_errors):
    with BadLine(group.server.port, sown) as line:
        yield line
    console_errors[:] = [error for error in console_errors if not NOISE.search(error)]


def test_the_database_and_the_page_end_with_exactly_what_was_tapped(group, maud, line, sown):
    type_in(open_editor(maud), "Maximum Grit", 999)
    type_in(maud, "Grit", 500)
    player = Player(maud, Random(sown))
    enter(maud, "New counter", "Arrows")
    settled(maud)
    before = len([*history(group.gm)])
    maud.goto(f"{line.url}{TABLE}")

    moves = [player.roll, player.change_health, player.count, player.add_gear, player.write]
    script = [*moves * 6, *[player.reload, player.edit] * 3]
    player.chance.shuffle(script)
    for move in script:
        move()
        maud.wait_for_timeout(player.chance.choice([0, 0, 100, 400]))
    player.play()
    expect(maud.locator("#outbox .sending")).to_have_count(0, timeout=240_000)
    line.is_calm = True
    player.send_what_has_stopped()
    connected(settled(maud))

    assert line.met.keys() == FAULTS.keys()
    assert [*history(group.gm)][before:] == player.expected
    expect(reading(maud, "Grit")).to_have_text(str(player.grit))
    expect(reading(maud, "Arrows")).to_have_text(str(player.arrows))
    expect(field(maud, "Notes")).to_have_value(player.notes)
    expect(maud.locator("[data-keypad=gear]")).to_have_count(len(player.gear))
    thrown = [label for label, _ in reversed(player.expected) if label.startswith("throw")]
    expect(cards(maud)).to_contain_text(thrown)
    expect(cards(maud)).to_have_count(len(thrown))
    expect(maud.locator(".refusal, .unsaved")).to_have_count(0)
