"""Real browsers. The `server` that they talk to is in the conftest above this one."""

import re
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.group import TABLE, Group, connected
from tests.server import Server

# Chromium reports every 4xx answer as an error, and a refusal is one.
REFUSAL = re.compile(r"(status of|Response Status Error Code) 4\d\d")
# Lets a page be served over plain HTTP from somewhere that is not localhost, as on a LAN.
LAN_NAME = "table.test"

expect.set_options(timeout=10_000)


@pytest.fixture(scope="package")
def browser():
    # Playwright keeps an event loop running, and Django refuses queries beside one.
    # So it lasts for this package only, and tests here reach data through the server.
    with sync_playwright() as playwright:
        path = chromium.find(playwright) or pytest.fail(chromium.MISSING)
        browser = playwright.chromium.launch(
            executable_path=path, args=[f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1"]
        )
        yield browser
        browser.close()


@pytest.fixture
def console_errors():
    """What browsers have complained of. A test that provokes a complaint must remove it."""
    errors = []
    yield errors
    assert not errors


@pytest.fixture
def device(idle_server, browser, console_errors):
    """Each call opens a page in a new browser, with cookies of its own."""
    contexts = []

    def note(message):
        if message.type in ("error", "warning") and not REFUSAL.search(message.text):
            console_errors.append(message.text)

    def open_page(**options):
        context = browser.new_context(base_url=idle_server.url, **options)
        context.set_default_timeout(10_000)
        context.on("console", note)
        context.on("weberror", lambda failure: console_errors.append(str(failure.error)))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def phone(device):
    size = {"width": 360, "height": 740}
    return lambda **options: device(viewport=size, is_mobile=True, has_touch=True, **options)


@pytest.fixture
def desktop(device):
    return lambda **options: device(viewport={"width": 1280, "height": 800}, **options)


@pytest.fixture
def gather(server, desktop):
    """`gather("trained")` makes the host's account and a campaign, and opens the GM's screen."""
    return lambda system: Group.gather(server, system, desktop())


@pytest.fixture(scope="package")
def seated_once(browser, prepared_data, tmp_path_factory):
    """Seating a table by hand takes longer than most tests, so its data and cookies are kept."""
    server = Server(tmp_path_factory.mktemp("seated"))
    shutil.copytree(prepared_data, server.data)
    server.start()
    with ExitStack() as closing:
        closing.callback(server.stop)
        gm, player = (closing.enter_context(browser.new_context()) for _ in range(2))
        group = Group.gather(server, "x-in-6", gm.new_page())
        group.seat(player.new_page(), "Bea", "Maud")
        return group, gm.storage_state(), player.storage_state()


@pytest.fixture
def group(seated_once, idle_server, desktop):
    """An X-in-6 table at which Bea plays Maud, with the GM's screen open."""
    first, gm_state, _ = seated_once
    shutil.copytree(first.server.data, idle_server.data, dirs_exist_ok=True)
    idle_server.start()
    gm = desktop(storage_state=gm_state)
    gm.on("dialog", lambda question: question.accept())
    gm.goto(TABLE)
    invitation = first.invitation.replace(first.server.url, idle_server.url)
    return Group(idle_server, first.system, connected(gm), invitation)


@pytest.fixture
def maud(seated_once, group, phone):
    page = phone(storage_state=seated_once[2])
    page.goto(TABLE)
    return connected(page)
