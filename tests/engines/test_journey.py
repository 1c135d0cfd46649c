import json

import pytest

LATEST = "[role=log] article"

pytestmark = [
    pytest.mark.engines,
    # Selenium's WebKit driver makes a call that Selenium itself has deprecated.
    pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning"),
    # Selenium leaves open the answer to its own request that a driver shut down.
    pytest.mark.filterwarnings("ignore:Implicitly cleaning up <HTTPError:ResourceWarning"),
]


def test_an_evening_from_the_first_start(server, device, tmp_path):
    gm, maud = device(1280, 880), device(500, 800)
    start_a_campaign(server, gm)
    join_and_make_a_character(gm, maud)
    roll(server, gm, maud)
    answer_a_request(server, gm, maud)
    take_damage(gm, maud)
    fight(server, gm, maud)
    keep_gear_and_a_note(gm, maud)
    type_over_a_counter(gm, maud)
    keep_a_secret_after_going_back(server, gm, maud)
    go_back_to_a_page_from_before_the_choice(gm)
    import_two_characters_with_back_between(gm, maud, tmp_path)


def start_a_campaign(server, gm):
    gm.driver.get(server.host_link)
    gm.type("Your name", "Ada")
    gm.tap("Create my account")
    gm.type("Campaign name", "The Keep")
    gm.tap("X-in-6")
    gm.tap("Create campaign")


def join_and_make_a_character(gm, maud):
    gm.tap("Invite players")
    maud.driver.get(gm.value("Invitation link"))
    gm.tap("Screen")
    maud.type("Your name", "Bea")
    maud.tap("Join")
    maud.type("Character's name", "Maud")
    maud.tap("Make a character")
    maud.enter("Strength", "13")
    maud.tap("Specialist")
    maud.tap("Raise Climb")
    maud.tap("Finish")
    gm.expect(".roster", "Maud")


def roll(server, gm, maud):
    server.load_dice(3)
    maud.tap("Roll Climb")
    for page in (maud, gm):
        page.expect(LATEST, "Maud Climb")
        page.expect(LATEST, "3 − 1 Str = 2, needed 2 or less")


def answer_a_request(server, gm, maud):
    gm.tap("Ask for Search")
    gm.tap("Ask")
    server.load_dice(1)
    maud.tap("Roll as asked: Search")
    gm.expect(".request", "1 of 1 succeeded")


def take_damage(gm, maud):
    maud.tap("Damage or heal:")
    maud.tap("Set…")
    maud.expect("h1", "Editing Maud")
    maud.driver.back()  # The keypad must not come back over the sheet.
    maud.tap("Damage or heal:")
    maud.tap("5")
    maud.tap("Damage")
    maud.expect("#health", "Grit 0 / 4 Flesh 3 / 4")
    gm.expect(".roster .health", "3 / 8")


def fight(server, gm, maud):
    gm.tap("Add monsters")
    for name, typed in (("Name", "Rat"), ("Health", "2"), ("Attacks", "Bite d4")):
        gm.type(name, typed)
    gm.tap("Add shown")
    gm.expect(".roster", "Rat")
    server.load_dice(1, 6, 2, 1)
    gm.tap("Start a fight")
    gm.tap("Roll initiative")
    maud.expect("#order", "then Maud")
    gm.tap("at Maud")
    maud.expect("#ticker", "Miss")
    gm.tap("Next")
    maud.expect("#order", "Your turn")
    gm.tap("End the fight")
    gm.tap("End it")
    gm.expect(".turns", "Start a fight")


def keep_gear_and_a_note(gm, maud):
    maud.tap("Gear")
    maud.tap("Add to the gear")
    maud.type("New gear", "3 torches")
    maud.tap("Add gear")
    maud.tap("Torch")
    maud.enter("Amount", "1")
    maud.expect("#gear", "Torch × 2")
    maud.tap("Story")
    maud.type("Notes", "The cook lies.")
    maud.driver.refresh()
    gm.tap("Maud")
    gm.tap("Open the sheet")
    for page in (maud, gm):
        page.expect_value("Notes", "The cook lies.")
        page.expect("#gear", "Torch × 2")
    gm.tap("Screen")


def type_over_a_counter(gm, maud):
    maud.tap("Menu")
    maud.tap("Edit the sheet")
    maud.type("New counter", "Arrows")
    maud.type("New counter's maximum, if any", "20")
    maud.tap("Add counter")
    maud.tap("Pin Arrows")
    gm.expect(".roster", "20/20")
    maud.enter("Arrows: now", "7")
    gm.expect(".roster", "7/20")
    maud.tap("Done")
    maud.expect("#vitals", "Arrows 7 / 20")


def keep_a_secret_after_going_back(server, gm, maud):
    maud.choose("Who sees it", "GM only")
    maud.tap("Skills")
    maud.tap("Menu")
    maud.tap("History")
    maud.expect("h1", "History")
    maud.driver.back()
    server.load_dice(6)
    maud.tap("Roll Tinker")
    gm.expect(LATEST, "Maud Tinker")
    gm.expect(LATEST, "Failure")
    maud.expect(LATEST, "Rolled blind")
    assert "Failure" not in maud.text(LATEST)


def go_back_to_a_page_from_before_the_choice(gm):
    gm.tap("Maud")
    gm.tap("Open the sheet")
    gm.expect("h1", "Maud")
    gm.choose("Who sees it", "GM only")
    gm.driver.back()
    gm.expect("#clock", "Turn")
    gm.expect_value("Who sees it", "gm")


def import_two_characters_with_back_between(gm, maud, folder):
    maud.tap("Menu")
    maud.tap("Edit the sheet")
    maud.expect("h1", "Editing Maud")
    download = maud.driver.find_element("link text", "Download").get_property("href")
    script = "fetch(arguments[0]).then((answer) => answer.json()).then(arguments[1])"
    exported = maud.driver.execute_async_script(script, download)
    maud.tap("Menu")
    maud.tap("Your characters…")
    maud.tap("bring one from a file")
    for name in ("Odo", "Isa"):
        maud.expect("h1", "Import a character")
        (file := folder / f"{name}.json").write_text(json.dumps(exported | {"name": name}))
        maud.driver.find_element("id", "file").send_keys(str(file))
        maud.tap("Import")
        maud.expect("h1", name)
        gm.expect(".roster", name)
        maud.driver.back()
