from playwright.sync_api import expect

from tests.browser.group import TABLE, button, dialog, field, tap
from tests.browser.test_every_page import inspect

SESSIONS = f"{TABLE}sessions/"
LONG_EVENING = """
from characters.actions.health import damage, heal
from rolls.actions.rolling import roll
from rolls.attempts import Attempt
from rolls.notes.actions import write_note
gm, maud = Seat.objects.get(is_gm=True), Character.objects.get()
for _ in range(12):
    roll(maud.owner, maud.pk, Attempt(formula="d2 vs 2"))
for number in range(30):
    write_note(maud.owner, f"Note {number} " + "W" * 6 * number)
write_note(gm, "The ferryman lies", "gm")
damage(gm, maud.pk, 99)
heal(maud.owner, maud.pk, 1)
"""
# Runs after the page's own listeners, with what the browser is about to put on the clipboard.
NOTE_COPIES = """() => addEventListener("copy", ({ target }) => {
    window.copied = target.value.slice(target.selectionStart, target.selectionEnd);
})"""


def title(page):
    return page.get_by_role("heading", level=1)


def test_a_roll_starts_a_session_which_the_gm_renames_and_ends(group, maud):
    gm = group.gm
    tap(maud, "Roll Climb")
    expect(gm.get_by_role("log")).to_contain_text("Climb")
    gm.get_by_role("link", name="Sessions").click()
    expect(title(gm)).to_have_text("Session 1")
    expect(gm.get_by_role("list", name="Who played")).to_have_text("Bea as Maud")

    button(gm, "Rename").click()
    field(dialog(gm), "Play session's name").fill("The crypt")
    button(dialog(gm), "Save").click()
    expect(title(gm)).to_have_text("The crypt")

    gm.get_by_role("link", name="The crypt").click()
    gm.get_by_text("Start a new session").click()
    button(gm, "Start").click()
    expect(title(gm)).to_have_text("Session 2")
    gm.go_back()
    expect(title(gm)).to_have_text("The crypt")


def test_a_long_recap_is_usable_and_unfolds(group, maud):
    group.server.run("shell", "-c", LONG_EVENING)
    for page in (maud, group.gm):
        page.goto(SESSIONS)
        inspect(page)
    story = group.gm.get_by_role("region", name="What happened")
    expect(story.get_by_role("link")).to_have_count(11)
    story.get_by_label("Show all 32").check()
    expect(story.get_by_role("link")).to_have_count(32)
    expect(group.gm.get_by_role("img", name="was as low as 0")).to_be_visible()
    button(group.gm, "Copy as Markdown").click()
    inspect(group.gm)


def test_over_plain_http_the_gm_copies_the_tables_recap_and_only_then_their_own(group):
    group.server.run("shell", "-c", LONG_EVENING)
    gm = group.gm
    gm.add_init_script("delete Navigator.prototype.clipboard")
    gm.goto(SESSIONS)
    assert gm.evaluate("navigator.clipboard") is None
    gm.evaluate(NOTE_COPIES)
    button(gm, "Copy as Markdown").click()
    expect(dialog(gm).get_by_role("status")).to_have_text("Copied what every player may see.")
    copied = gm.evaluate("copied")
    assert copied.startswith("# Session 1\n")
    assert "ferryman" not in copied
    button(gm, "Copy mine, with secrets").click()
    assert "The ferryman lies" in gm.evaluate("copied")
