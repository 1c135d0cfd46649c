"""What the usual things cost on a small phone, from the open sheet."""

import pytest
from playwright.sync_api import expect

from tests.browser.group import button, connected, dialog, field, latest, settled, tap
from tests.browser.thumbs import SMALL_PHONE, Thumb, equipped, in_view

DOUBLE_TAP = 400
HEALTH = "Damage or heal"


@pytest.fixture
def thumb(group, maud):
    return Thumb(equipped(group, maud))


def skills(page):
    return page.get_by_role("region", name="Skills").get_by_role("button", name="Roll ")


def test_all_twelve_skills_are_in_view_with_my_last_result_and_each_is_one_tap(group, thumb):
    maud = thumb.page
    group.server.load_dice(2)
    assert thumb.tap("Roll Climb").taps() == 1
    expect(latest(maud)).to_contain_text("Success")
    assert [in_view(skill) for skill in skills(maud).all()] == [True] * 12
    assert in_view(latest(maud).get_by_text("Success"))
    assert maud.evaluate("scrollY") == 0


def test_so_they_are_while_a_choice_is_owed(maud):
    maud.set_viewport_size(SMALL_PHONE)
    Thumb(maud).tap("Roll Climb").taps()
    assert in_view(maud.get_by_role("link", name="Owed"))
    assert [in_view(skill) for skill in skills(maud).all()] == [True] * 12


def test_so_they_are_after_a_contest(group, thumb):
    maud = thumb.page
    group.add_npc("Guard", shown=True)
    tap(maud, "Roll Stealth")
    dialog(maud).get_by_label("Guard").check()
    group.server.load_dice(1, 6)
    tap(dialog(maud), "Roll")
    assert in_view(latest(maud).get_by_text("Won"))
    assert [in_view(skill) for skill in skills(maud).all()] == [True] * 12


def test_classics_ten_skills_and_one_pool_are_in_view(gather, phone):
    page = gather("classic").seat(phone(), "Bea", "Maud")
    page.set_viewport_size(SMALL_PHONE)
    thumb = Thumb(page)
    assert thumb.tap("Roll Open Doors").taps() == 1
    assert [in_view(skill) for skill in skills(page).all()] == [True] * 10
    assert thumb.tap(HEALTH, exact=False).key_in(3).tap("Damage").taps() == 2
    expect(page.locator("#health")).to_contain_text("Hit points 1 / 4")


def test_trained_skills_come_first_and_every_other_is_a_short_scroll_away(gather, phone):
    page = gather("trained").seat(phone(), "Bea", "Maud")
    page.set_viewport_size(SMALL_PHONE)
    said = skills(page).all_inner_texts()
    trained = [", trained." in text for text in said]
    assert trained == sorted(trained, reverse=True)
    assert 4 <= sum(trained) < len(trained)
    assert in_view(skills(page).first)
    assert skills(page).last.bounding_box()["y"] < 2 * SMALL_PHONE["height"]

    folded = page.get_by_role("listitem").filter(has_text="Strength Training 2")
    expect(folded).to_be_hidden()
    page.get_by_text("that need training").click()
    expect(folded).to_be_visible()


@pytest.mark.parametrize(
    ("tab", "name"), [("Fight", "Poison"), ("Fight", "Short sword"), ("Dice", "d20")]
)
def test_a_save_an_attack_or_a_die_takes_two_taps_and_then_one(group, thumb, tab, name):
    maud = thumb.page
    group.server.load_dice(17, 4)
    assert thumb.tap(tab, "tab").tap(f"Roll {name}").taps() == 2
    expect(latest(maud).get_by_role("img", name="d20: 17")).to_be_visible()

    maud.reload()
    maud.wait_for_timeout(700)
    group.server.load_dice(9, 4)
    assert Thumb(connected(maud)).tap(f"Roll {name}").taps() == 1
    expect(latest(maud).get_by_role("img", name="d20: 9")).to_be_visible()


def test_damage_and_xp_take_the_number_and_two_taps_and_no_request_to_open(thumb):
    maud, requests = thumb.page, []
    maud.on("request", lambda request: requests.append(request.method))
    thumb.tap("Gear", "tab").taps()
    thumb.tap(HEALTH, exact=False).key_in(11)
    expect(dialog(maud)).to_contain_text("Damage leaves 0 Grit, 4 Flesh")
    assert not requests
    thumb.tap("Delete a digit").tap("Delete a digit").tap("Close").taps()

    assert thumb.tap(HEALTH, exact=False).key_in(7).tap("Damage").taps() == 2
    expect(maud.locator("#health")).to_contain_text("Grit 2 / 9")
    assert thumb.tap("0 XP").key_in(320).tap("Gain").taps() == 2
    expect(button(maud, "320 XP")).to_be_visible()
    assert requests == ["POST", "POST"]


def test_a_target_is_chosen_once_and_each_attack_on_it_is_one_tap(group, thumb):
    maud = thumb.page
    group.add_npc("Goblin", shown=True)
    group.add_npc("Lurker")
    thumb.tap("Fight", "tab").taps()
    target = field(maud, "Target for weapons")
    expect(target.locator("option")).to_have_text(["No target", "at Goblin"])
    target.select_option(label="at Goblin")

    # Each shot spends an arrow, and so redraws the sheet around the choice.
    for face, verdict in ((19, "Hit"), (2, "Miss")):
        group.server.load_dice(face, 4)
        maud.wait_for_timeout(DOUBLE_TAP)
        assert thumb.tap("Roll Short bow").taps() == 1
        expect(latest(maud)).to_contain_text(verdict)
        expect(latest(maud)).to_contain_text("Goblin")
    expect(button(maud, "Roll Short bow")).to_contain_text("12 Arrows")
    maud.reload()
    expect(target.locator(":checked")).to_have_text("at Goblin")
    connected(maud)

    with group.set_up() as set_up:
        tap(set_up, "Hide Goblin from players")
    expect(target.locator("option")).to_have_text(["No target"])
    expect(target).to_have_value("")


def test_a_hireling_is_one_tap_away_and_costs_no_row(thumb):
    maud = thumb.page
    alone = skills(maud).last.bounding_box()
    button(maud, "Menu").click()
    tap(maud, "Your characters…")
    field(maud, "Character's name").fill("Pip")
    button(dialog(maud), "Make a random one").click()
    expect(maud.get_by_role("heading", name="Pip", level=1)).to_be_visible()
    maud.wait_for_timeout(700)

    assert thumb.tap("Maud", "link").taps() == 1
    expect(maud.get_by_role("heading", name="Maud", level=1)).to_be_visible()
    assert skills(settled(maud)).last.bounding_box() == alone
    assert in_view(maud.get_by_role("link", name="Pip", exact=True))
