import csv
import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.group import (
    TABLE,
    Group,
    button,
    dialog,
    editing,
    field,
    roll_formula,
    tap,
    type_in,
)

HISTORY = f"{TABLE}history/"


@pytest.fixture
def group(server, desktop):
    return Group.gather(server, "trained", desktop())


def line(page, text):
    return page.get_by_role("article").filter(has_text=text)


def assert_usable(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()


def test_a_player_spends_and_the_gm_voids_undoes_and_verifies(group, phone):
    gm, bea = group.gm, group.seat(phone(), "Bea", "Maud")
    with editing(bea):
        type_in(bea, "Wisdom", 18)
    group.server.load_dice(9, 4)
    tap(bea, "Roll Open")

    bea.goto(HISTORY)
    assert_usable(bea)
    bea.get_by_role("button", name="Spend a Skill Point").click()
    bea.get_by_text("Point spent").click()
    expect(line(bea, "Bea spent a Skill Point on")).to_contain_text("total 18")

    gm.goto(HISTORY)
    button(gm, "Rule on this roll").click()
    field(dialog(gm), "Reason").fill("Wrong door")
    button(dialog(gm), "Void").click()
    expect(line(gm, "Ada voided")).to_contain_text("Wrong door")

    for fold in gm.locator(".fold > summary").all():
        fold.click()
    edit = line(gm, "10 → 18")
    edit.get_by_text("Undo", exact=True).click()
    field(edit, "Reason").fill("Wishful")
    button(edit, "Undo this change").click()
    expect(edit).to_contain_text("Undone: Wishful")
    expect(edit.locator("dl")).to_have_css("text-decoration-line", "line-through")
    assert_usable(gm)

    button(gm, "Verify the history").click()
    expect(gm.get_by_role("heading", name="The history is intact")).to_be_visible()
    assert "the-keep: intact" in group.server.run("verify").stdout

    bea.get_by_role("link", name="Maud Open").click()
    expect(bea.get_by_role("heading", name="What happened")).to_be_visible()
    assert_usable(bea)


def test_a_devices_clock_does_not_reorder_the_log_and_days_are_its_own(group, phone):
    zone = "Pacific/Kiritimati"
    bea = group.seat(phone(timezone_id=zone, locale="en-GB"), "Bea", "Maud")
    group.server.load_dice(1, 2, 3)
    for label, year in [("first", 2090), ("second", 2001), ("third", 2050)]:
        bea.clock.set_system_time(datetime(year, 1, 1, tzinfo=UTC))
        roll_formula(bea, f"d6 # {label}")

    bea.goto(f"{HISTORY}?kind=roll")
    expect(bea.get_by_role("article")).to_contain_text(["third", "second", "first"])
    time = line(bea, "third").locator("time")
    local = datetime.fromisoformat(time.get_attribute("datetime")).astimezone(ZoneInfo(zone))
    expect(time).to_contain_text(f"{local:%H:%M}")

    bea.get_by_text("Filters", exact=True).click()
    field(bea, "From").fill(f"{local:%Y-%m-%d}")
    field(bea, "Search the history").fill("third")
    button(bea, "Apply").click()
    expect(bea).to_have_url(re.compile(r"\?text=third&kind=roll&since=[\d-]+&zone=Pacific"))
    expect(bea.get_by_role("article")).to_have_count(1)

    with bea.expect_download() as download:
        bea.get_by_role("link", name="Rolls as CSV").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [(row["note"], row["total"]) for row in rows] == [("third", "3")]
