"""A GM who may edit one ruleset, and nothing else."""

import pytest
from django.contrib.auth.models import Permission
from django.test import Client
from django.urls import reverse

from skills.documents import LISTS, duplicate
from skills.models import Ruleset, Skill
from skills.shipped import SHIPPED
from tests.factories import CampaignFactory, SeatFactory
from tests.skills.admin_site import act, add, edit, latest, refusal, url


@pytest.fixture
def ours(trained):
    copy = duplicate(trained)
    Ruleset.objects.filter(pk=copy.pk).update(name="Ours")
    return copy


@pytest.fixture
def seat(ours):
    return SeatFactory(campaign=CampaignFactory(ruleset=ours), is_gm=True)


@pytest.fixture
def gm(host, ours, seat):
    assert edit(host, ours, editors=[seat.user.pk]).status_code == 302
    client = Client()
    client.force_login(seat.user)
    return client


def test_the_rules_page_leads_in_until_the_host_says_otherwise(host, gm, ours, seat):
    rules, form = reverse("campaign-rules", args=[seat.campaign.slug]), url(ours, "change", ours.pk)
    assert form in gm.get(rules).text
    edit(host, ours, editors=[])
    assert form not in gm.get(rules).text
    assert gm.get("/admin/", follow=True).status_code == 403


def test_an_editor_edits_the_ruleset_its_rows_and_their_parts(gm, ours):
    edit(gm, ours, starting_points=5, **{"bands-0-modifier": -6})
    quick = {"quick_modifiers-0-label": "Cold hands", "quick_modifiers-0-value": -2}
    add(gm, ours, "skills", name="Knots", **quick)
    act(gm, "retire", ours.skills.get(key="swim"))
    catalogue = latest(ours)
    assert (catalogue.starting_points, catalogue.modifiers[1]) == (5, -6)
    assert catalogue.skills["knots"].quick_modifiers == (("Cold hands", -2),)
    assert catalogue.skills["swim"].retired


def test_an_editor_edits_the_rest_of_the_sheet_in_their_own_ruleset_only(gm, ours, trained):
    add(gm, ours, "stats", name="Nerve", formula="10 + WIS")
    add(gm, ours, "rolls", name="Fear", formula="d20 <= Nerve")
    add(gm, ours, "counters", name="Fame")
    add(gm, ours, "items", name="Banner", adds="Nerve +1")
    catalogue = latest(ours)
    assert catalogue.items["banner"].adds == (("nerve", 1),)
    assert "fear" in catalogue.rolls
    assert "fame" in catalogue.counters
    theirs = trained.stats.get()
    gm.post(url(theirs, "change", theirs.pk), {"name": "Taken", "position": 0})
    assert trained.stats.get().name == "Defence"


def test_an_editor_sees_only_the_lists_of_their_ruleset(gm, ours):
    [app] = gm.get("/admin/").context["app_list"]
    shown = [entry["model"] for entry in app["models"]]
    assert {model.__name__ for model in shown} == {
        "Ruleset",
        "Skill",
        "Category",
        "Origin",
        "Feat",
        "Pool",
        "Stat",
        "NamedRoll",
        "Counter",
        "KnownItem",
    }
    for model in shown:
        page = gm.get(url(model, "changelist"))
        assert {getattr(row, "ruleset", row) for row in page.context["cl"].result_list} == {ours}
        assert "(copy)" not in page.text
    for address in ("/admin/accounts/user/", "/admin/campaigns/campaign/", "/admin/auth/group/"):
        assert gm.get(address).status_code == 403


@pytest.mark.parametrize("page", ["change", "history", "delete"])
def test_no_page_of_another_ruleset_opens(gm, trained, page):
    for row in (trained, *(getattr(trained, name).first() for name in LISTS)):
        if row:
            for send in (gm.get, gm.post):
                answer = send(url(row, page, row.pk), {"post": "yes", "name": "Mine"})
                assert answer.status_code == 403 or answer.url == "/admin/"
            assert type(row).objects.get(pk=row.pk).name == row.name


def test_another_ruleset_cannot_be_added_to_linked_to_or_acted_on(gm, ours, trained):
    before, swim = latest(trained), trained.skills.get(key="swim")
    gm.post(f"{url(Skill, 'add')}?ruleset={trained.pk}", {"name": "Knots", "position": 0})
    act(gm, "retire", swim)
    act(gm, "delete_selected", swim, post="yes")
    assert "another ruleset" in refusal(edit(gm, ours.skills.first(), opposed_by=swim.pk))
    assert latest(trained) is before


def test_another_ruleset_cannot_be_exported_or_imported_into(gm, ours, trained):
    pages = ("export", "import_skills", "export_workbook", "import_workbook")
    for page, *more in (("export_skills", "csv"), *zip(pages)):
        assert gm.get(url(Ruleset, page, ours.pk, *more)).status_code == 200
        assert gm.get(url(Ruleset, page, trained.pk, *more)).status_code == 404


def test_autocomplete_offers_only_their_rows(gm, ours):
    asked = {"app_label": "skills", "model_name": "skill", "field_name": "opposed_by"}
    found = gm.get(reverse("admin:autocomplete"), asked | {"term": "Pick Locks"}).json()["results"]
    assert [row["id"] for row in found] == [str(ours.skills.get(key="pick-locks").pk)]


def test_an_editor_makes_no_rulesets_and_names_no_editors(gm, ours, seat):
    assert gm.get(url(Ruleset, "add")).status_code == 403
    assert gm.get(url(Ruleset, "import")).status_code == 403
    assert gm.get(url(Ruleset, "delete", ours.pk)).status_code == 403
    act(gm, "copy", ours)
    edit(gm, ours, editors=[SeatFactory().user.pk])
    assert (Ruleset.objects.count(), list(ours.editors.all())) == (len(SHIPPED) + 1, [seat.user])


def test_leave_to_view_every_skill_is_not_leave_to_retire_them(gm, seat, trained):
    seat.user.user_permissions.add(Permission.objects.get(codename="view_skill"))
    assert act(gm, "retire", trained.skills.first()).status_code == 403


def test_a_duplicate_has_no_editors(gm, ours):
    assert not duplicate(ours).editors.exists()
