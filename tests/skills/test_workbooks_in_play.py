"""A workbook's way through the admin site, and what it does to the campaigns that play by it."""

import io
import re

import pytest
from openpyxl import load_workbook

from characters.actions.items import add_list
from skills.models import Category, Ruleset, Skill
from tests.skills.admin_site import edit, latest, refusal, submit, url
from tests.skills.workbooks import BOOK, confirm, fill, load, made, saved, upload
from tests.table import Table, client_for, fresh

CLIMBERS = made({"Skills": [["Name", "Categories"], ["Climb", "Wilds"]]})


def test_a_new_character_is_trained_in_the_groups_own_skills(host):
    table = Table.of("trained")
    confirm(host, upload(host, table.campaign.ruleset, made(BOOK), retire_missing="on"))
    client_for(table.player).post(table.url("random-character"), {"name": "Maud"})
    sheet = table.sheet(table.campaign.characters.get(name="Maud", finished=True))
    trained = [skill.name for skill in sheet.catalogue.skills.values() if sheet.is_trained(skill)]
    assert trained == ["Sail", "Spot", "Swim"]


def climber(table, seat, name, **details):
    character = table.character(seat, name, draft=True, **details)
    table.choose(character, "sign", "hare")
    return character


def test_the_preview_names_what_each_character_would_lose(host):
    table = Table.of("trained")
    climber(table, table.player, "Maud")
    preview = upload(host, table.campaign.ruleset, CLIMBERS)
    assert re.search(r"Maud, in .*, would no longer be trained in Climb\.", preview.text)
    assert "climb" in latest(table.campaign.ruleset).categories["athletics"].skills


def test_an_editor_is_told_no_names_from_a_table_that_is_not_theirs(db):
    ours, theirs = Table.of("trained"), Table.of("trained")
    climber(ours, ours.player, "Maud")
    climber(theirs, theirs.player, "Osric")
    theirs.character(theirs.teammate, "Unharmed")
    climber(theirs, theirs.gm, "Assassin", npc=True)
    ours.campaign.ruleset.editors.add(ours.gm.user)
    type(ours.gm.user).objects.filter(pk=ours.gm.user.pk).update(is_staff=True)
    page = upload(client_for(ours.gm), ours.campaign.ruleset, CLIMBERS).text
    assert [name for name in ("Maud", "Osric", "Assassin") if name in page] == ["Maud"]
    assert "1 character in campaigns that you do not run would lose something." in page


def test_each_new_answer_is_previewed_before_it_is_imported(host, trained):
    asked = upload(host, trained, made({"Skills": [["Name", "Category"], ["Vault", "Athletic"]]}))
    [field] = set(re.findall(r'name="(answer-\w+)"', asked.text))
    assert "Make these changes" not in confirm(host, asked).text
    as_new = confirm(host, asked, **{field: "Athletic"})
    assert "2 rows added" in as_new.text
    corrected = confirm(host, as_new, **{field: "Athletics"})
    assert "vault" not in latest(trained).skills
    confirm(host, corrected, **{field: "Athletics"})
    assert "vault" in latest(trained).categories["athletics"].skills


def test_a_question_is_offered_beside_the_fault_that_its_answer_clears(host, trained):
    asked = upload(host, trained, made({"Skills": [["Name", "Minute"], ["Vault", "long"]]}))
    assert "not a whole number" in asked.text
    confirm(host, confirm(host, asked, **{"answer-columnminute": "Minute"}))
    assert latest(trained).skills["vault"].minutes == 0


@pytest.mark.parametrize(
    ("model", "key", "sheets"),
    [
        (Skill, "swim", {"Skills": [["Name", "Minutes"], ["Swim", 5]]}),
        (Skill, "swim", {"Skills": [["Name", "Quick modifiers"], ["Swim", "Fins +2"]]}),
        (Category, "arms", {"Skills": [["Name", "Categories"], ["Fence", "Arms"]]}),
        (Ruleset, "trained", {"Settings": [["Notice", "Ours."]]}),
    ],
)
def test_a_form_left_open_does_not_undo_an_import(host, trained, model, key, sheets):
    row = model.objects.get(key=key, **({} if model is Ruleset else {"ruleset": trained}))
    page = host.get(url(model, "change", row.pk)).text
    [opened_as] = re.findall(r'name="opened_as" value="(\w+)"', page)
    load(trained, made(sheets))
    imported = latest(trained)
    refused = edit(host, row, name="Typed", opened_as=opened_as)
    assert "after this page was opened" in refusal(refused)
    assert ('value="Typed"' in refused.text, latest(trained)) == (True, imported)


def test_a_form_left_open_still_saves_after_an_import_of_other_rows(host, trained):
    address = url(Skill, "change", trained.skills.get(key="swim").pk)
    opened_as = host.get(address).context["adminform"].form["opened_as"].value()
    load(trained, CLIMBERS)
    submit(host, address, name="Paddle", opened_as=opened_as)
    assert latest(trained).skills["swim"].name == "Paddle"


def test_retired_rows_are_marked_in_forms_and_lists(host, trained):
    trained.skills.filter(key="ride").update(retired=True)
    arms = trained.categories.get(key="arms")
    for page in (url(Category, "change", arms.pk), url(Category, "changelist")):
        assert "Ride (retired)" in host.get(page).text


def test_a_stat_a_roll_and_an_item_come_from_a_workbook_alone_and_are_played(host, faces):
    table = Table.of("x-in-6")
    maud, ruleset = table.character(table.player, "Maud", charisma=16), table.campaign.ruleset
    book = load_workbook(io.BytesIO(host.get(url(Ruleset, "export_workbook", ruleset.pk)).content))
    fill(book["Stats"], ("Luck",), {"Formula": "1 + CHA"})
    fill(book["Rolls"], ("Fortune",), {"Formula": "d20 + Luck >= 15"})
    fill(book["Items"], ("Horseshoe",), {"Adds": "Luck +4"})
    assert "3 rows added, 0 changed" in confirm(host, upload(host, ruleset, saved(book))).text

    def fortune():
        faces(8)
        roll = table.roll(maud, "fortune", by=fresh(table.player))
        return table.sheet(maud).stats["luck"].value, roll.result.total, roll.outcome

    ruleset.refresh_from_db()
    assert "Roll Fortune" in client_for(table.player).get(maud.get_absolute_url()).text
    assert fortune() == (3, 11, "failure")
    add_list(fresh(table.player), maud.pk, "gear", "horseshoe")
    assert fortune() == (7, 15, "success")
