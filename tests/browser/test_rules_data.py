import re

import pytest
from playwright.sync_api import expect

from tests.skills.workbooks import BOOK, made


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


@pytest.fixture
def host(server, desktop):
    page = desktop()
    page.goto(server.host_link)
    page.get_by_label("Your name").fill("Ada")
    press(page, "Create my account")
    return page


def start_campaign(host, ruleset):
    host.get_by_label("Campaign name").fill("The Keep")
    host.get_by_role("radio", name=ruleset, exact=True).check()
    press(host, "Create campaign")


def join(host, page, name):
    host.goto("/c/the-keep/people/")
    page.goto(host.get_by_role("textbox", name="Invitation link").input_value())
    page.get_by_label("Your name").fill(name)
    press(page, "Join")
    return page


def make_character(player, *choices):
    player.get_by_label("Character's name").first.fill("Maud")
    press(player, "Make a character")
    for choice in choices:
        button = player.get_by_role("button", name=re.compile(f"^{choice}"))
        button.click()
        expect(button).to_have_attribute("aria-pressed", "true")
    press(player, "Finish")
    expect(player.get_by_role("button", name="Roll Climb")).to_be_visible()


def test_a_gm_adds_a_category_and_skill_to_a_copy_and_a_player_rolls_it(server, host, phone):
    start_campaign(host, "Trained d20")
    player = join(host, phone(), "Bea")
    make_character(player, "The Fox", "Peasant")

    def open_ruleset():
        host.goto("/c/the-keep/rules/")
        follow(host, "Edit these rules")

    open_ruleset()
    press(host, "Duplicate")
    host.goto("/admin/campaigns/campaign/")
    follow(host, "The Keep")
    host.get_by_label("Ruleset:").select_option(label="Trained d20 (copy)")
    press(host, "Save")

    open_ruleset()
    follow(host, "Add a category")
    host.get_by_label("Name:").fill("Sailing")
    press(host, "Save")
    open_ruleset()
    follow(host, "Add a skill")
    host.get_by_label("Name:").fill("Knots")
    host.get_by_label("Sailing").check()
    press(host, "Save")
    open_ruleset()
    follow(host, "Signs and social classes (10)")
    follow(host, "Peasant")
    host.get_by_label("Sailing").check()
    press(host, "Save")
    expect(host.get_by_text("was changed successfully")).to_be_visible()

    player.reload()
    server.load_dice(12)
    player.get_by_role("button", name="Roll Knots").click()
    card = player.locator("[role=log] article").filter(has_text="Knots")
    expect(card.locator(".total")).to_have_text("17")  # Trained at level 1 is +5.


@pytest.mark.parametrize(
    ("ruleset", "choices"), [("X-in-6", ["Specialist"]), ("Trained d20", ["The Fox", "Peasant"])]
)
def test_a_new_character_and_a_blank_sheet_each_print_on_one_page(host, desktop, ruleset, choices):
    start_campaign(host, ruleset)
    player = join(host, desktop(), "Bea")
    make_character(player, *choices)
    own = player.locator("a[href$='/print/']").first.get_attribute("href")
    for address in (own, "/c/the-keep/blank-sheet/"):
        player.goto(address)
        expect(player.get_by_role("button", name="Print")).to_be_visible()
        for paper in ("A4", "Letter"):
            pages = re.findall(rb"/Type\s*/Page\b", player.pdf(format=paper))
            assert len(pages) == 1, (address, paper)


def test_a_host_answers_a_question_in_the_preview_and_replaces_the_catalogue(host, tmp_path):
    start_campaign(host, "Trained d20")
    host.set_viewport_size({"width": 360, "height": 640})
    host.goto("/admin/skills/ruleset/")
    follow(host.locator("#result_list"), "Trained d20")
    follow(host, "Import a workbook")
    file = tmp_path / "book.xlsx"
    file.write_bytes(made(BOOK | {"Signs": [["Sign", "Categories"], ["The Gull", "Seafarin"]]}))
    host.get_by_label("File").set_input_files(file)
    host.get_by_label("Replace the lists").check()
    press(host, "Preview")
    host.get_by_label("Yes, Seafaring").check()
    press(host, "Preview with these answers")
    assert host.evaluate("document.documentElement.scrollWidth") == 360
    press(host, "Make these changes")
    expect(host.get_by_text("7 rows added")).to_be_visible()
    expect(host.get_by_label("Notice")).to_be_empty()
