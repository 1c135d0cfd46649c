"""A character's equipment in a file, and what another ruleset makes of it."""

import pytest

from characters.actions.items import add_list, edit_item
from characters.actions.sheet import set_field
from characters.files.arrival import import_character
from characters.files.losses import Losses
from tests.characters.files.test_json import exported, upload
from tests.table import Table, client_for, refused


@pytest.fixture
def file(x_in_six):
    seat = x_in_six.player
    maud = x_in_six.character(seat, "Maud", ranks={"climb": 3, "first-aid": 2})
    add_list(seat, maud.pk, "gear", "Chain, Shield, Bow, 20 arrows, 75 silver, Cloak")
    add_list(seat, maud.pk, "ability", "Mending touch, Night sight")
    cloak = {"worn_adds": "Stealth +1, Swim -2", "hit": "d20 + attack", "formula": "d4"}
    edit_item(seat, maud.pk, maud.items.get(name="Cloak").pk, cloak)
    set_field(seat, maud.pk, "stat-move", "150")
    return exported(seat, maud)


def test_items_counters_and_typed_stats_arrive_whole(x_in_six, file):
    copy = import_character(x_in_six.teammate, file)
    sheet = x_in_six.sheet(copy)
    assert exported(x_in_six.teammate, copy) == file
    assert (sheet.stats["ac"].value, sheet.stats["move"].value) == (12 + 4 + 1, 150)
    assert {key: item.value for key, item in sheet.counters.items()} == {"xp": 0, "silver": 75}


def test_another_ruleset_says_what_is_lost_and_goes_on_only_if_asked(file):
    classic = Table.of("classic")
    page = upload(classic.player, file)
    assert [fault.split(" has no ")[1] for fault in page.context["faults"]] == [
        "health pool “grit”.",
        "health pool “flesh”.",
        "stat, roll or skill “swim”.",
        "“first-aid”.",
    ]
    assert not classic.campaign.characters.exists()
    again = {"document": page.context["resent"], "accept_losses": "1"}
    assert (
        client_for(classic.player).post(classic.url("import-character"), again).status_code == 302
    )
    sheet = classic.sheet(classic.campaign.characters.get())
    assert (sheet.build.rank("climb"), sheet.stats["ac"].value) == (3, 17)
    assert sheet.items["gear"][-1].worn_adds == {"stealth": 1}


def test_a_weapon_keeps_what_it_can(x_in_six, file):
    lance = {"hit": "joust", "against": "poise", "formula": "1d8 + Poise"}
    file |= {
        "ruleset": "Knights",
        "stats": [{"key": "poise", "value": 3}],
        "items": [
            {"kind": "gear", "name": "Lance", "value": 1, **lance},
            {"kind": "counter", "name": "Glory", "key": "glory", "value": 9},
        ],
    }
    with refused("(?s)stat “poise”.*against.*no roll “joust”.*The roll of Lance", Losses):
        import_character(x_in_six.player, file)
    lance, glory = import_character(x_in_six.player, file, accept_losses=True).items.all()
    assert (lance.hit, lance.against, lance.formula) == ("", "", "1d8 + Poise")
    assert (glory.key, glory.value) == ("", 9)


def test_whoever_loses_their_class_arrives_as_a_draft(x_in_six, file):
    file["choices"][0]["key"] = "knight"
    with refused("(?s)no “knight”.*The rank “climb”.*arrives as a draft", Losses):
        import_character(x_in_six.player, file)
    assert not import_character(x_in_six.player, file, accept_losses=True).finished


@pytest.mark.parametrize(
    ("items", "reason"),
    [
        ([{"kind": "counter", "name": "XP", "key": "xp", "value": 1}] * 2, "listed twice"),
        ([{"kind": "gear", "name": "A", "value": 1, "key": "xp"}], "has no “key”"),
        ([{"kind": "gear", "name": "A", "value": 1, "hit": "d20 +"}], r"items\[0\].hit"),
        ([{"kind": "gear", "name": "A", "value": 1, "adds": [{"key": "ac"}]}], r"adds\[0\].value"),
    ],
)
def test_accepting_losses_accepts_no_fault(x_in_six, file, items, reason):
    with refused(reason):
        import_character(x_in_six.player, file | {"items": items}, accept_losses=True)
