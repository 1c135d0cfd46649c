import re

import pytest

from skills.catalogues import catalogue_of
from skills.documents import LISTS, duplicate
from skills.models import Ruleset, Skill
from tests.factories import CampaignFactory, UserFactory
from tests.skills.admin_site import act, add, edit, latest, refusal, submit, url


@pytest.mark.parametrize("model", [Ruleset, *LISTS.values()])
def test_every_list_can_be_searched_and_its_rows_saved_unchanged(host, model):
    for row in (model.objects.first(), model.objects.last()):
        page = host.get(url(model, "changelist"), {"q": row.name})
        assert row in page.context["cl"].result_list
        assert "Boxcars" in page.text
        before = model.objects.values().get(pk=row.pk) | {"revision": None}
        assert edit(host, row).status_code == 302
        assert model.objects.values().get(pk=row.pk) | {"revision": None} == before


def test_a_new_row_is_first_asked_for_a_ruleset_that_can_use_it(host, trained):
    copy = duplicate(trained)
    assert host.get(url(LISTS["feats"], "add")).context["rulesets"] == [trained, copy]


def test_a_list_filtered_by_ruleset_adds_to_that_ruleset(host, trained):
    address = f"{url(Skill, 'add')}?_changelist_filters=ruleset__id__exact%3D{trained.pk}"
    submit(host, address, name="Juggle")
    assert "juggle" in latest(trained).skills


def test_a_new_category_and_skill_reach_the_catalogue(host, trained):
    latest(trained)
    add(host, trained, "categories", name="Sailing", skills=[trained.skills.get(key="swim").pk])
    sailing = trained.categories.get(key="sailing")
    quick = {"quick_modifiers-0-label": "Cold hands", "quick_modifiers-0-value": -2}
    add(host, trained, "skills", name="Knots", categories=[sailing.pk], **quick)
    assert latest(trained).categories["sailing"].skills == ("knots", "swim")
    assert latest(trained).skills["knots"].quick_modifiers == (("Cold hands", -2),)


def test_a_form_asks_only_for_what_the_system_reads(host, trained, x_in_six):
    def asked(ruleset):
        return host.get(url(Skill, "add"), {"ruleset": ruleset.pk}).text

    assert ('name="passive"' in asked(trained), 'name="effect"' in asked(trained)) == (True, False)
    assert 'name="passive"' not in asked(x_in_six)


def test_a_key_cannot_be_edited(host, x_in_six):
    edit(host, x_in_six.skills.get(key="first-aid"), name="Leechcraft", key="leechcraft")
    assert latest(x_in_six).skills["first-aid"].name == "Leechcraft"


@pytest.mark.parametrize(
    ("kind", "values", "reason"),
    [
        ("skills", {"name": " pick  LOCKS"}, "already has Pick Locks"),
        ("skills", {"name": "Paddle", "key": "swim"}, "already has the key"),
        ("skills", {"name": "Lore", "retry_limit": "level"}, "needs a subject"),
        ("skills", {"name": "Lore", "second_attribute": "wisdom"}, "needs a first one"),
        ("skills", {"name": "Tough", "passive": True, "free_when_asked": True}, "never rolled"),
        ("skills", {"name": "Research", "minutes": 43200}, "32,?767"),
        ("feats", {"name": "Lucky", "position": -40000}, "32,?76[78]"),
        ("feats", {"name": "Lucky", "effect": "points"}, "needs 1 or more"),
        ("feats", {"name": "Lucky", "points": 2}, "any other feat needs 0"),
    ],
)
def test_a_row_that_makes_no_sense_is_refused(host, trained, kind, values, reason):
    assert re.search(reason, refusal(add(host, trained, kind, **values)))


def test_a_prerequisite_cycle_is_refused(host, trained):
    shadows, burglary = (trained.categories.get(key=key) for key in ("shadows", "burglary"))
    answer = edit(host, shadows, prerequisite=burglary.pk)
    assert "Shadows needs Burglary needs Shadows" in refusal(answer)
    assert "Shadows needs Shadows" in refusal(edit(host, shadows, prerequisite=shadows.pk))


def test_a_row_from_another_ruleset_is_refused(host, trained, x_in_six):
    answer = edit(host, trained.categories.first(), skills=[x_in_six.skills.first().pk])
    assert "another ruleset" in refusal(answer)
    answer = edit(host, x_in_six, observer_skill=trained.skills.first().pk)
    assert "another ruleset" in refusal(answer)


def test_a_skill_that_observers_roll_must_stay_a_check(host, trained):
    assert "must stay a check" in refusal(edit(host, trained.skills.get(key="hide"), passive=True))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"bands-1-highest": 4}, "no band holds a score of 5"),
        ({"bands-1-DELETE": True}, "no band holds a score of 4"),
        ({"bands-1-highest": 6}, "4 to 6 and 6 to 8 overlap"),
        ({"bands-1-highest": 2}, "cannot be above the highest"),
        ({"bands-1-highest": ""}, "required"),
        ({"score_formula": "d20"}, "rolls from 1 to 20"),
        ({"score_formula": "3d6!"}, "Exploding"),
        ({"score_formula": "d66"}, "rolls from 11 to 66"),
        ({"score_formula": "6x3d6"}, "disagree"),
    ],
)
def test_every_score_must_have_exactly_one_modifier(host, x_in_six, changes, reason):
    assert reason in refusal(edit(host, x_in_six, **changes))


def test_a_score_formula_is_kept_as_it_was_understood(host, x_in_six):
    edit(host, x_in_six, score_formula="4d6d1")
    assert latest(x_in_six).score_formula == "4d6dl1"


def test_the_modifier_table_and_the_house_rule_can_be_edited(host, x_in_six):
    band = {"bands-7-lowest": 19, "bands-7-highest": 20, "bands-7-modifier": 4}
    edit(host, x_in_six, no_sure_things=True, **band)
    assert (latest(x_in_six).modifiers[20], latest(x_in_six).no_sure_things) == (4, True)


def test_difficulties_are_typed_as_a_list(host, trained):
    edit(host, trained, difficulties="18; 8, 12 12")
    assert latest(trained).difficulties == (8, 12, 18)
    assert "whole numbers" in refusal(edit(host, trained, difficulties="easy, 15"))
    edit(host, trained, difficulties="")
    assert latest(trained).difficulties == ()


def test_a_ruleset_can_be_made_from_nothing(host):
    band = {"bands-0-lowest": 3, "bands-0-highest": 18, "bands-0-modifier": 0}
    submit(host, url(Ruleset, "add"), name="Ours", system="trained", **band)
    assert catalogue_of(Ruleset.objects.get(key="ours")).modifier(18) == 0


def test_a_ruleset_is_duplicated_in_one_action(host, trained):
    act(host, "copy", trained)
    assert catalogue_of(Ruleset.objects.last()).skills == catalogue_of(trained).skills
    assert Ruleset.objects.last() != trained


def test_rows_of_a_ruleset_in_use_are_retired_and_not_deleted(host, x_in_six):
    CampaignFactory(ruleset=x_in_six)
    swim = x_in_six.skills.get(key="swim")
    assert "Retire it instead" in host.post(url(swim, "delete", swim.pk), {"post": "yes"}).text
    assert "Retire it instead" in act(host, "delete_selected", swim, post="yes").text
    assert "still needed" in act(host, "delete_selected", x_in_six, post="yes").text
    act(host, "retire", swim)
    assert latest(x_in_six).skills["swim"].retired


def test_an_unused_ruleset_and_its_rows_can_be_deleted(host, trained):
    act(host, "delete_selected", trained.skills.get(key="spot"), post="yes")
    assert "spot" not in latest(trained).skills
    act(host, "delete_selected", trained, post="yes")
    assert not Ruleset.objects.filter(key="trained").exists()


def test_staff_without_permission_can_add_nothing(client, db):
    client.force_login(UserFactory(is_staff=True))
    assert client.get(url(Skill, "add")).status_code == 403


def test_the_last_class_cannot_be_retired_or_deleted(host, x_in_six):
    first, *others = classes = list(x_in_six.classes.all())
    assert "Nothing was retired" in act(host, "retire", *classes).text
    act(host, "retire", *others)
    assert "with no class" in refusal(edit(host, first, retired=True))
    assert "with no class" in host.post(url(first, "delete", first.pk), {"post": "yes"}).text
    assert list(x_in_six.classes.filter(retired=False)) == [first]


def test_the_last_social_class_stays_however_many_signs_there_are(host, trained):
    last, *others = trained.origins.filter(kind="social_class")
    act(host, "retire", *others)
    assert "with no Social Class" in refusal(edit(host, last, retired=True))
    assert "with no Social Class" in refusal(edit(host, last, kind="sign"))


def test_a_ruleset_that_cannot_make_a_character_yet_says_so(host, x_in_six):
    x_in_six.classes.all().delete()
    assert "there is no class to choose" in host.get(url(x_in_six, "change", x_in_six.pk)).text
