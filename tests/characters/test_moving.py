import pytest
from django.urls import reverse

from characters.models import Character
from characters.systems import sheet_of
from skills.documents import duplicate
from skills.models import Ruleset
from tests.factories import UserFactory
from tests.rolls.history.reading import json_entries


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
