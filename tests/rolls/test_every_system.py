"""What any registered rule system must be able to do. Nothing here knows one from another."""

import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from characters.actions.moving import move_campaign
from characters.actions.sheet import set_field
from characters.campaigns.models import Campaign
from characters.systems import SHEETS
from rolls.actions.creation import choose_the_rest
from rolls.history.verify import verify
from skills.documents import duplicate, write_ruleset
from skills.models import Ruleset
from skills.rules.resolver import SYSTEMS
from skills.systems import BY_KEY
from tests.factories import UserFactory
from tests.table import Table, client_for, fresh


@pytest.fixture(params=SYSTEMS)
def table(request, db):
    return Table.of(request.param)


@pytest.fixture
def maud(table):
    client_for(table.player).post(table.url("random-character"), {"name": "Maud"})
    return table.campaign.characters.get(name="Maud", finished=True)


@pytest.fixture
def skill(table, maud):
    skills = table.sheet(maud).rollable_skills
    return next(skill for skill in skills if not (skill.effect or skill.subject))


def page(client, url, **query):
    answer = client.get(url, query)
    assert answer.status_code == 200, url
    return answer.getvalue().decode("utf-8-sig")


def test_each_layer_registers_the_same_systems():
    assert SYSTEMS.keys() == SHEETS.keys() == BY_KEY.keys()


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_host_starts_a_campaign_and_opens_its_ruleset(client, db, system):
    client.force_login(UserFactory(is_staff=True, is_superuser=True))
    client.post(reverse("home"), {"name": "The Marches", "ruleset": system})
    ruleset = Campaign.objects.get().ruleset
    assert ruleset.system == system
    page(client, reverse("admin:skills_ruleset_change", args=[ruleset.pk]))
    page(client, reverse("admin:skills_skill_change", args=[ruleset.skills.first().pk]))
    page(client, reverse("admin:skills_ruleset_export_skills", args=[ruleset.pk, "csv"]))


def test_a_draft_is_drawn_for_its_player_and_the_gm(table):
    client_for(table.player).post(table.url("new-character"), {"name": "Maud"})
    draft = table.campaign.characters.get(finished=False)
    for seat in (table.player, table.gm):
        assert "Making <bdi>Maud" in page(client_for(seat), table.url("sheet", draft.pk))


def test_the_sheet_the_screen_the_reference_and_paper_list_a_skill(table, maud, skill):
    gm = client_for(table.gm)
    assert f'aria-label="Roll {skill.name}"' in page(client_for(table.player), table.url("table"))
    assert skill.name in page(gm, table.url("skill-panel", maud.pk), skill=skill.key)
    assert skill.name in page(gm, table.url("find-skills"), find=skill.name)
    assert skill.name in page(gm, table.url("print-character", maud.pk))
    for name in ("campaign-rules", "print-blank"):
        assert skill.name in page(gm, table.url(name))


def test_a_roll_reaches_the_screen_the_history_the_export_and_the_statistics(table, maud, skill):
    gm, posted = client_for(table.gm), {"character": maud.pk, "skill": skill.key}
    card = client_for(table.player).post(table.url("new-roll"), posted).content.decode()
    roll = table.campaign.rolls.get(skill=skill.key)
    assert f'id="roll-{roll.pk}"' in card
    for url in (table.url("screen"), table.url("history"), table.url("roll", roll.pk)):
        assert f'id="roll-{roll.pk}"' in page(gm, url)
    assert skill.name in page(gm, table.url("statistics"))
    *_, row = csv.DictReader(io.StringIO(page(gm, table.url("export-history", "csv"))))
    assert (row["system"], row["skill"]) == (table.campaign.ruleset.system, skill.name)
    assert row["dice"].split() == [str(face) for face in roll.faces]
    assert not verify(table.campaign).faults


def test_the_gm_asks_for_a_roll_and_sets_an_observer_against_another(table, maud, skill):
    assert skill.name in page(client_for(table.gm), table.url("ask-panel"), skill=skill.key)
    assert table.answer(table.ask([maud], skill.key), maud).result
    opposed = table.roll(maud, skill.key, by=table.gm, opposed=True, observer_number=2)
    assert fresh(opposed).opponent.result
    assert not verify(table.campaign).faults


@pytest.mark.parametrize("suggested", [[], [10]])
def test_the_controls_follow_the_system_whatever_difficulties_are_suggested(
    table, maud, skill, suggested
):
    Ruleset.objects.filter(pk=table.campaign.ruleset_id).update(difficulties=suggested)
    check = table.sheet(maud).check(skill)
    sheet = page(client_for(table.player), table.url("table"))
    asking = page(client_for(table.gm), table.url("ask-panel"), skill=skill.key)
    assert ('name="point"' in sheet) == check.takes_points
    for html in (sheet, asking):
        assert ('name="difficulty"' in html) == hasattr(check, "difficulty")


def test_a_character_comes_back_from_its_file_unchanged(table, maud):
    player = client_for(table.player)
    set_field(table.gm, maud.pk, "level", 5)
    choose_the_rest(table.player, maud.pk)
    text = page(player, table.url("export-character", maud.pk))
    file = SimpleUploadedFile("maud.json", text.encode())
    answer = player.post(table.url("import-character"), {"file": file})
    assert answer.status_code == 302, answer.context["faults"]
    twin = table.campaign.characters.exclude(pk=maud.pk).get()
    assert page(player, table.url("export-character", twin.pk)) == text


def test_a_campaign_moves_to_a_copy_of_its_ruleset(table, maud):
    copy = duplicate(table.campaign.ruleset)
    assert write_ruleset(copy)["skills"] == write_ruleset(table.campaign.ruleset)["skills"]
    move_campaign(table.campaign.pk, copy, None)
    assert fresh(table.campaign).ruleset == copy
