import pytest
from django.db import IntegrityError, transaction

from skills import catalogues
from skills.catalogues import catalogue_of
from skills.models import Category, ModifierBand, Ruleset, Skill


def latest(ruleset):
    return catalogue_of(Ruleset.objects.get(pk=ruleset.pk))


def test_a_catalogue_is_read_once(trained, django_assert_num_queries):
    first = latest(trained)
    with django_assert_num_queries(0):
        assert catalogue_of(trained) is first


@pytest.mark.parametrize(
    "edit",
    [
        lambda rules: rules.save(),
        lambda rules: Ruleset.objects.filter(pk=rules.pk).update(starting_points=5),
        lambda rules: rules.skills.create(name="Lore"),
        lambda rules: rules.skills.get(key="swim").delete(),
        lambda rules: rules.skills.filter(retired=False).update(retired=True),
        lambda rules: rules.feats.all().delete(),
        lambda rules: rules.skills.get(key="swim").quick_modifiers.create(label="Mail", value=-2),
        lambda rules: ModifierBand.objects.filter(ruleset=rules, lowest=30).delete(),
        lambda rules: rules.categories.get(key="arms").skills.add(rules.skills.get(key="swim")),
        lambda rules: rules.skills.get(key="swim").categories.clear(),
        lambda rules: rules.origins.get(key="owl").categories.set([]),
    ],
)
def test_every_kind_of_edit_renews_its_own_catalogue_only(trained, x_in_six, edit):
    before, other = latest(trained), latest(x_in_six)
    edit(trained)
    assert latest(trained) is not before
    assert latest(x_in_six) is other


def test_an_edit_that_was_rolled_back_is_forgotten(x_in_six):
    with transaction.atomic():
        Skill.objects.create(ruleset_id=x_in_six.pk, name="Lore")
        assert "lore" in latest(x_in_six).skills
        assert "lore" in catalogue_of(x_in_six).skills
        transaction.set_rollback(True)
    assert "lore" not in catalogue_of(x_in_six).skills


def test_an_edit_during_a_read_is_not_missed(x_in_six, monkeypatch):
    write = catalogues.write_ruleset

    def write_then_edit(ruleset):
        document = write(ruleset)
        Skill.objects.get_or_create(ruleset_id=ruleset.pk, name="Lore")
        return document

    x_in_six.save()
    monkeypatch.setattr(catalogues, "write_ruleset", write_then_edit)
    assert "lore" in catalogue_of(x_in_six).skills


def test_a_retired_skill_still_reads_but_no_observer_uses_it(trained, x_in_six):
    Skill.objects.filter(key__in=["spot", "search"]).update(retired=True)
    assert latest(trained).skills["spot"].retired
    assert latest(trained).skills["hide"].opposed_by == latest(x_in_six).observer_skill == ""


def test_rows_are_listed_by_position_and_then_by_name(x_in_six):
    x_in_six.skills.create(name="acrobatics")
    x_in_six.skills.create(name="Zeal", position=-1)
    assert list(catalogue_of(x_in_six).skills)[:3] == ["zeal", "acrobatics", "bushcraft"]


@pytest.mark.parametrize("name", ["Climb", "Épée", "Скрытность", "隠密", "???", "a" * 80])
def test_any_name_gives_a_key_of_its_own(x_in_six, name):
    first, second = (x_in_six.skills.create(name=name) for _ in range(2))
    assert first.key != second.key
    second.clean_fields()


def test_a_key_outlasts_a_new_name_and_cannot_be_changed(x_in_six):
    skill = x_in_six.skills.get(key="first-aid")
    skill.name = "Leechcraft"
    skill.save()
    assert latest(x_in_six).skills["first-aid"].effect == "heal"
    skill.key = "leechcraft"
    with pytest.raises(ValueError, match="fixed"):
        skill.save()


@pytest.mark.parametrize(
    ("model", "values"),
    [
        (Skill, {"name": "Again", "key": "swim"}),
        (Skill, {"name": "Luck", "attribute": "luck"}),
        (Skill, {"name": "Lore", "second_attribute": "wisdom"}),
        (Skill, {"name": "Lore", "retry_limit": "level"}),
        (Skill, {"name": "Tough", "passive": True, "free_when_asked": True}),
        (Category, {"name": "Loop", "id": 9999, "prerequisite_id": 9999}),
        (ModifierBand, {"lowest": 40, "highest": 39, "modifier": 0}),
    ],
)
def test_the_database_refuses_nonsense(trained, model, values):
    with pytest.raises(IntegrityError):
        model.objects.create(ruleset=trained, **values)
