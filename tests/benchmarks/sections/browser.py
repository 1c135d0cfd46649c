"""A player's sheet in Chromium, at a phone's size."""

from itertools import cycle, islice
from statistics import median
from time import perf_counter

from playwright.sync_api import sync_playwright

from tests.benchmarks.installations import SYSTEMS
from tests.benchmarks.meter import Meter
from tests.benchmarks.report import Row, bounded, compared
from tests.browser import chromium
from tests.browser.group import connected

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
CPU_SLOWDOWN, ROUND_TRIP, MEGABITS = 4, 0.15, 1.6
NETWORK = {
    "offline": False,
    "latency": 0,  # The meter adds it.
    "downloadThroughput": MEGABITS * 1e6 / 8,
    "uploadThroughput": 750_000 / 8,
}
SETTLE_MILLISECONDS = 500

# Timed in the page, from the tap until the frame that shows a new card has been drawn.
AWAIT_CARD = """() => {
  const ids = () => [...document.querySelectorAll("[role=log] article")].map((card) => card.id);
  const before = new Set(ids());
  let tappedAt;
  addEventListener("click", (event) => (tappedAt = event.timeStamp), { capture: true, once: true });
  window.shown = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (ids().every((id) => before.has(id))) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - tappedAt) / 1000)));
    }).observe(document.body, { childList: true, subtree: true });
    setTimeout(resolve, 30_000);
  });
}"""


def measure(installations, rounds):
    with installations.serving() as site, sync_playwright() as playwright:
        path = chromium.find(playwright)
        assert path, chromium.MISSING
        with playwright.chromium.launch(executable_path=path) as browser:
            slow = f"CPU ÷ {CPU_SLOWDOWN}, {ROUND_TRIP} s round trip, {MEGABITS} Mbit/s"
            yield Row(f"Chromium {browser.version}. Slow means {slow}.", "")
            for system in SYSTEMS:
                yield from _traffic(system, browser, site)
                yield from _waiting(system, browser, site, rounds(10))


def _new_phone(browser, url, table):
    context = browser.new_context(base_url=url, **PHONE)
    cookies = table.players[0].cookies
    context.add_cookies([{"name": k, "value": v, "url": url} for k, v in cookies.items()])
    return context.new_page()


def _visit(page, table):
    """Seconds until the sheet is live."""
    page.goto("about:blank")
    began = perf_counter()
    page.goto(f"/c/{table.slug}/")
    connected(page)
    seconds = perf_counter() - began
    page.wait_for_timeout(SETTLE_MILLISECONDS)
    return seconds


def _tap(page, skill):
    page.evaluate(AWAIT_CARD)
    page.locator(f'button[name="skill"][value="{skill}"]').first.tap()
    seconds = page.evaluate("window.shown")
    assert seconds, f"No card came for {skill}"
    page.wait_for_timeout(SETTLE_MILLISECONDS)  # Any sooner, the next tap is half of a double one.
    return seconds


def _kilobytes(count):
    return f"{count / 1000:.1f} kB"


def _traffic(system, browser, site):
    table = site.demo(system)
    with Meter(site.server.port) as meter, _new_phone(browser, meter.url, table) as page:
        _visit(page, table)
        received, sent = (sum(map(len, log)) for log in (meter.received, meter.sent))
        first = f"{system}: first visit, received, with headers and socket frames"
        yield bounded(first, received, 45_000, _kilobytes)
        yield Row(f"  sent, in {len(meter.requests)} requests", _kilobytes(sent))
        meter.reset()
        _visit(page, table)
        static = [path for path in meter.requests if path.startswith("/static/")]
        yield bounded(f"{system}: later visit, static files not from cache", len(static), 0)
        yield Row("  received", _kilobytes(sum(map(len, meter.received))))
        meter.reset()
        _tap(page, table.players[0].skills[0])
        yield bounded(f"{system}: requests for one roll", len(meter.requests), 1)


def _waiting(system, browser, site, taps):
    table = site.demo(system)

    def play(slow):
        meter = Meter(site.server.port, ROUND_TRIP if slow else 0)
        with meter, _new_phone(browser, meter.url, table) as page:
            if slow:
                tools = page.context.new_cdp_session(page)
                tools.send("Network.enable")
                tools.send("Network.emulateNetworkConditions", NETWORK)
                tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
            visits = _visit(page, table), _visit(page, table)
            on_tab = page.locator('button[name="skill"]:visible').all()
            skills = cycle([each.get_attribute("value") for each in on_tab])
            return *visits, median(_tap(page, skill) for skill in islice(skills, taps))

    works = ("first visit", "later visit", "tap to result")
    for work, slow, fast in zip(works, play(slow=True), play(slow=False), strict=True):
        yield compared(f"{system}: {work}, slow against unthrottled", slow, fast)
