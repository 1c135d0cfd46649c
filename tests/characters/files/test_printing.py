from django.urls import reverse

from tests.table import client_for


def test_paper_holds_the_sheet_and_none_of_the_gms_secrets(x_in_six):
    maud = x_in_six.character(x_in_six.player, "Maud", notes="Owes Odo", gm_notes="A changeling")
    maud.marks.create(kind="locked", skill="search", name="Crypt", level=1, held=True)
    address = reverse("print-character", args=[x_in_six.campaign.slug, maud.pk])
    page = client_for(x_in_six.gm).get(address).text
    assert [word in page for word in ("Owes Odo", "changeling", "Crypt")] == [True, False, False]
    assert client_for(x_in_six.teammate).get(address).status_code == 403


def test_a_blank_sheet_lists_the_skills_in_play(trained):
    trained.campaign.ruleset.skills.filter(key="swim").update(retired=True)
    address = reverse("print-blank", args=[trained.campaign.slug])
    page = client_for(trained.player).get(address).text
    assert [word in page for word in ("Pick Locks", "starter", "Swim")] == [True, True, False]
    assert client_for(trained.outsider).get(address).status_code == 404
