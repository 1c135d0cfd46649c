"""An id from another campaign does nothing, even for someone who is the GM of both."""

import pytest

from tests.factories import SeatFactory
from tests.security.routes import IN_A_CAMPAIGN, RULES
from tests.security.scene import Scene, undone
from tests.security.test_access import send
from tests.table import everything_played

REMOVALS = {("remove-language", "language_id"), ("cut-off", "user_id")}


@pytest.fixture
def elsewhere(scene):
    other = Scene()
    SeatFactory(campaign=other.campaign, user=scene.table.gm.user, is_gm=True)
    return other


def test_an_id_in_an_address_must_be_of_its_campaign(scene, elsewhere):
    client, before = scene.client("gm"), everything_played()
    for route in IN_A_CAMPAIGN:
        for name in scene.ids.keys() & route.arguments:
            for method in RULES[route.name][1]:
                address = scene.address(route, **{name: elsewhere.ids[name]})
                status = send(scene, client, method, address).status_code
                # Removing what is not on the list is no error: it may just have been removed.
                removes = (route.name, name) in REMOVALS
                assert status in (404, 422) or removes, (route.name, name)
                assert everything_played() == before, (route.name, name)


def forms_with_ids(here, ids):
    """Each is sent to `here`, with one field that names something in `ids`."""
    url, maud = here.table.url, here.maud.pk
    roll, hide = url("new-roll"), {"skill": "hide", "opposed": "on"}
    lend, seat = url("pass-character", maud), ids.table.teammate.pk
    return {
        "who rolls": (roll, {"character": ids.maud.pk, "formula": "1d6"}),
        "saved formula": (roll, {"character": maud, "saved": ids.saved.pk}),
        "target": (roll, {"character": maud, "target": ids.npc.pk, **hide}),
        "who is asked": (url("ask"), {"who": ids.maud.pk, "skill": "climb"}),
        "request's target": (url("ask"), {"who": maud, "target": ids.npc.pk, **hide}),
        "observer": (url("name-observer", here.unopposed.pk), {"target": ids.npc.pk}),
        "who fights": (url("join-fight"), {"who": ids.maud.pk}),
        "who is awarded": (url("award"), {"who": ids.maud.pk, "amount-xp": 5}),
        "who is staged": (url("stage", ids.npc.pk), {"shown": "false"}),
        "attacker": (url("attack"), {"attacker": ids.npc.pk, "weapon": "", "victim": maud}),
        "victim": (url("attack"), {"attacker": here.npc.pk, "weapon": "", "victim": ids.maud.pk}),
        "receiver": (url("give-item", maud, here.ids["item_id"]), {"to": ids.osric.pk}),
        "borrower": (lend, {"to": seat}),
        "new owner": (lend, {"to": seat, "for_good": "on"}),
        "importer": (url("import-character"), {"file": here.character_file(), "player": seat}),
        "claimed seat": (f"/join/{here.invitation.token}/again/", {"seat": seat}),
    }


def test_an_id_in_a_form_must_be_of_its_campaign(scene, elsewhere):
    before = everything_played()
    for ids, statuses in ((scene, {302}), (elsewhere, {404, 422})):
        for field, (address, posted) in forms_with_ids(scene, ids).items():
            with undone():
                client = scene.client("anonymous" if field == "claimed seat" else "gm")
                assert client.post(address, posted).status_code in statuses, field
                assert (everything_played() == before) == (ids is elsewhere), field


def test_an_answer_cannot_aim_at_another_campaign(scene, elsewhere):
    answer = scene.table.ask([scene.maud], "hide", opposed=True).answers.get()
    client, address = scene.client("owner"), scene.table.url("answer", answer.pk)
    assert client.post(address, {"target": elsewhere.npc.pk}).status_code == 422
    assert client.post(address, {"target": scene.npc.pk}).status_code == 302


def test_an_id_in_a_filter_must_be_of_its_campaign(scene, elsewhere):
    client, url = scene.client("gm"), scene.table.url
    for ids in (scene, elsewhere):
        named = {"character": ids.maud, "player": ids.table.player, "session": ids.session}
        pages = [(url("history"), name) for name in named] + [(url("statistics"), "session")]
        for address, name in pages + [(url("export-history", "csv"), name) for name in named]:
            status = client.get(address, {name: named[name].pk}).status_code
            assert status in ((200,) if ids is scene else (400, 404, 422)), (address, name)


def test_the_host_cannot_appoint_a_gm_from_another_campaign(scene, elsewhere, admin_client):
    scene.campaign.seats.update(is_gm=False)
    posted = {"ruleset": scene.campaign.ruleset_id, "new_gm": elsewhere.table.player.pk}
    address = f"/admin/campaigns/campaign/{scene.campaign.pk}/change/"
    assert "Select a valid choice" in admin_client.post(address, posted).text
