import pytest
from django.urls import reverse

from characters.models import Character
from characters.systems import sheet_of
from skills.documents import duplicate
from skills.models import Ruleset
from tests.factories import UserFactory
from tests.rolls.history.reading import json_entries
from tests.table import Table, fresh


@pytest.fixture
def move(client, db):
    client.force_login(UserFactory(is_staff=True, is_superuser=True))

    def move(table, ruleset):
        address = reverse("admin:campaigns_campaign_change", args=[table.campaign.pk])
        return client.post(address, {"ruleset": ruleset.pk})

    return move


def assert_refused(table, answer, reason):
    assert reason in " ".join(answer.context["adminform"].form.errors["ruleset"])
    assert table.campaign in table.campaign.ruleset.campaigns.all()


def test_a_campaign_moves_with_its_characters_and_the_history_says_so(x_in_six, move):
    maud = x_in_six.character(x_in_six.player, "Maud", ranks={"climb": 3})
    copy = duplicate(x_in_six.campaign.ruleset)
    copy.skills.filter(key="climb").update(name="Scale")
    copy.skills.filter(key="swim").delete()
    assert move(x_in_six, copy).status_code == 302
    sheet = sheet_of(Character.objects.get(pk=maud.pk))
    assert {row.skill.name: row.number for row in sheet.rows}["Scale"] == 3
    line = {"label": "Ruleset", "before": "X-in-6", "after": "X-in-6 (copy)"}
    assert json_entries(x_in_six.teammate)[-1]["lines"] == [line]


def test_another_system_is_refused(x_in_six, move):
    assert_refused(x_in_six, move(x_in_six, Ruleset.objects.get(key="trained")), "Trained d20")


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda copy: copy.skills.filter(key="climb").delete(), "Maud would lose Climb"),
        (lambda copy: copy.classes.filter(key="specialist").delete(), "would lose Specialist"),
        (lambda copy: copy.classes.update(first_points=1), "1 skill point more than"),
        (lambda copy: copy.classes.update(first_points=3), "2 skill points to spend"),
    ],
)
def test_a_move_that_costs_ranks_or_points_is_refused(x_in_six, move, edit, reason):
    x_in_six.character(x_in_six.player, "Maud", ranks={"climb": 3}, retired=True)
    edit(copy := duplicate(x_in_six.campaign.ruleset))
    assert_refused(x_in_six, move(x_in_six, copy), reason)


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda copy: copy.categories.get(key="wilds").skills.clear(), "no longer be trained in"),
        (lambda copy: Ruleset.objects.filter(pk=copy.pk).update(starting_points=2), "2 Skill"),
        (lambda copy: copy.origins.filter(key="fox").delete(), "would lose The Fox"),
    ],
)
def test_a_move_that_costs_training_is_refused(trained, move, edit, reason):
    trained.character(trained.player, "Odo")
    edit(copy := duplicate(trained.campaign.ruleset))
    assert_refused(trained, move(trained, copy), reason)


def test_a_retired_skill_that_is_trained_does_not_slip_past(trained, move):
    trained.character(trained.player, "Odo")
    ruleset = trained.campaign.ruleset
    ruleset.skills.filter(key="track").update(retired=True)
    ruleset.refresh_from_db()
    (copy := duplicate(ruleset)).skills.filter(key="track").delete()
    assert_refused(trained, move(trained, copy), "no longer be trained in Track")


def test_ranks_come_along_to_rules_that_have_retired_their_skill(x_in_six, move):
    maud = x_in_six.character(x_in_six.player, "Maud", ranks={"climb": 3})
    (copy := duplicate(x_in_six.campaign.ruleset)).skills.filter(key="climb").update(retired=True)
    assert move(x_in_six, copy).status_code == 302
    assert {row.skill.key: row.number for row in sheet_of(fresh(maud)).rows}["climb"] == 3


@pytest.mark.parametrize(
    ("item", "listed", "key", "reason"),
    [
        ({"kind": "modifier", "skill": "swim", "value": 1}, "skills", "swim", "lose Swim"),
        ({"kind": "modifier", "skill": "poison", "value": 1}, "rolls", "poison", "lose Poison"),
        ({"kind": "gear", "worn_adds": {"move": 10}}, "stats", "move", "lose Move"),
        ({"kind": "gear", "adds": {"breath": 1}}, "rolls", "breath", "lose Breath"),
        ({"kind": "gear", "hit": "melee"}, "rolls", "melee", "lose Melee"),
        ({"kind": "gear", "against": "ranged_ac"}, "stats", "ranged_ac", "lose Ranged AC"),
        ({"kind": "gear"}, "pools", "grit", "lose Grit"),
    ],
)
def test_a_move_is_refused_if_a_row_in_use_is_retired_or_lacking(
    x_in_six, move, item, listed, key, reason
):
    x_in_six.character(x_in_six.player, "Maud").items.create(name="Charm", **item)
    copy = duplicate(x_in_six.campaign.ruleset)
    rows = getattr(copy, listed).filter(key=key)
    rows.update(retired=True)
    assert_refused(x_in_six, move(x_in_six, copy), reason)
    rows.delete()
    assert_refused(x_in_six, move(x_in_six, copy), reason)


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda copy: copy.stats.filter(key="ac").delete(), "would lose AC"),
        (lambda copy: copy.counters.filter(key="xp").delete(), "would lose XP"),
        (lambda copy: copy.stats.filter(key="move").delete(), "could no longer roll Dash"),
        (lambda copy: copy.classes.get(key="specialist").levels.all().delete(), "Poison save"),
        (lambda copy: copy.classes.get(key="specialist").levels.update(hit_die=""), "a hit die"),
        (
            lambda copy: copy.classes.get(key="specialist").levels.update(needs=None),
            "level 2 needs",
        ),
    ],
)
def test_a_move_that_costs_a_number_is_refused(x_in_six, move, edit, reason):
    maud = x_in_six.character(x_in_six.player, "Maud")
    Character.objects.filter(pk=maud.pk).update(stats={"ac": 15})
    maud.items.create(kind="counter", name="XP", key="xp", value=900)
    maud.items.create(kind="formula", name="Dash", formula="1d6 + Move")
    edit(copy := duplicate(x_in_six.campaign.ruleset))
    assert_refused(x_in_six, move(x_in_six, copy), reason)


def test_a_move_that_costs_a_free_rank_is_refused(db, move):
    table = Table.of("classic")
    table.choose(table.character(table.player, "Brok"), "class", "dwarf")
    copy = duplicate(table.campaign.ruleset)
    copy.classes.get(key="dwarf").levels.update(ranks="")
    assert_refused(table, move(table, copy), "class table: Architecture 3")
