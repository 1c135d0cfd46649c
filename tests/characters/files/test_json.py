import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from characters.actions.items import add_item
from characters.actions.marks import add_native_tongue
from characters.actions.sheet import choose
from characters.files.arrival import import_character
from characters.files.documents import write_character
from characters.models import Character, Mark
from characters.systems import sheet_of
from rolls.models import Entry
from skills.rules.builds import Move
from skills.rules.refusal import Refusal
from tests.table import client_for


def exported(seat, character):
    return json.loads(json.dumps(write_character(seat, Character.objects.get(pk=character.pk))))


def upload(seat, document, **options):
    file = SimpleUploadedFile("maud.json", json.dumps(document).encode())
    address = reverse("import-character", args=[seat.campaign.slug])
    return client_for(seat).post(address, {"file": file, **options})


@pytest.fixture
def maud(x_in_six):
    seat = x_in_six.player
    maud = x_in_six.character(
        seat, "Maëlle", ranks={"climb": 4}, level=2, max_flesh=9, flesh=2, notes=" Owes\nOdo "
    )
    add_item(seat, maud.pk, "gear", {"name": "Rope", "value": 0})
    add_item(seat, maud.pk, "counter", {"name": "Luck", "value": 1200, "pinned": True})
    add_item(seat, maud.pk, "modifier", {"name": "Load", "value": -1, "skill": "climb"})
    add_item(seat, maud.pk, "formula", {"name": "Dagger", "formula": "1d4+1"})
    add_native_tongue(seat, maud.pk, "language", "Old Elvish")
    maud.marks.create(kind="treated", skill="first-aid", subject=maud.pk, name="Maud", position=9)
    return maud


@pytest.fixture
def secrets(maud):
    Character.objects.filter(pk=maud.pk).update(gm_notes="A changeling")
    held = {"subject": "crypt", "name": "Crypt", "level": 2, "held": True, "position": 10}
    maud.marks.create(kind="locked", skill="search", **held)


@pytest.fixture
def odo(trained):
    """Level 10, with a trade, a recovery, an Advanced category and a level left without a feat."""
    odo = trained.character(trained.player, "Odo", draft=True, level=10)
    for move in [
        Move(kind="trade", keys=("open", "track")),
        Move(kind="category", keys=("shadows",)),
        Move(kind="category", keys=("burglary",)),
        Move(kind="feat", keys=("increased-skill-points",)),
        Move(kind="feat", name="Lucky", note="Once a day"),
        Move(kind="feat", keys=("recover-lost",), skill="open"),
        Move(kind="drop", keys=("feat:increased-skill-points:1:0",)),
        Move(kind="sign", keys=("wolf",)),
    ]:
        choose(trained.player, odo.pk, move)
    Character.objects.filter(pk=odo.pk).update(finished=True, points_spent=6)
    return odo


def test_a_player_takes_a_character_to_another_table_whole(x_in_six, maud):
    x_in_six.outsider.is_gm = False
    document = exported(x_in_six.player, maud)
    copy = import_character(x_in_six.outsider, document)
    assert exported(x_in_six.outsider, copy) == document
    assert (sheet_of(copy).build.rank("climb"), copy.pools["flesh"], copy.notes) == (
        4,
        [2, 9],
        " Owes\nOdo ",
    )
    assert [mark.subject for mark in copy.marks.all()] == ["oldelvish", copy.pk]
    assert Entry.objects.filter(mentions__character=copy, event="sheet.imported").count() == 1


def test_a_sheet_whose_choices_were_changed_along_the_way_round_trips(trained, odo):
    document = exported(trained.player, odo)
    copy = import_character(trained.teammate, document)
    assert (exported(trained.teammate, copy), copy.owner) == (document, trained.teammate)


@pytest.mark.parametrize("kind", [{"npc": True, "level": 30}, {"draft": True}])
def test_npcs_and_drafts_round_trip(x_in_six, kind):
    character = x_in_six.character(x_in_six.gm, "Guard", ranks={"search": 6}, **kind)
    document = exported(x_in_six.gm, character)
    assert exported(x_in_six.gm, import_character(x_in_six.gm, document)) == document


def test_only_the_gm_exports_the_gms_secrets(x_in_six, maud, secrets):
    address = reverse("export-character", args=[x_in_six.campaign.slug, maud.pk])
    for secret in ("changeling", "Crypt"):
        assert secret in client_for(x_in_six.gm).get(address).text
        assert secret not in client_for(x_in_six.player).get(address).text
    assert client_for(x_in_six.teammate).get(address).status_code == 403
    assert client_for(x_in_six.outsider).get(address).status_code == 404


def test_the_gm_imports_for_a_player_who_learns_no_secret_from_it(x_in_six, maud, secrets):
    document = exported(x_in_six.gm, maud)
    copy = import_character(x_in_six.gm, document, player=str(x_in_six.teammate.pk))
    assert exported(x_in_six.gm, copy) == document
    [seen] = Entry.objects.filter(mentions__character=copy, mentions__witness=x_in_six.teammate)
    assert "changeling" not in seen.text
    assert "Crypt" not in seen.text


def test_a_player_brings_in_grants_only_by_leaving_them_out(trained, odo):
    choose(trained.gm, odo.pk, Move(kind="grant_skill", keys=("alchemy",)))
    choose(trained.gm, odo.pk, Move(kind="grant_category", keys=("might",)))
    Character.objects.filter(pk=odo.pk).update(granted_points=2, points_spent=8)
    document = exported(trained.player, odo)
    assert "only the GM can bring in" in upload(trained.teammate, document).text
    assert upload(trained.teammate, document, leave_out="on").status_code == 302
    build = sheet_of(trained.teammate.characters.get()).build
    assert ("alchemy" in build.taught, build.max_points) == (False, 6)
    assert exported(trained.player, import_character(trained.gm, document)) == document


def test_only_the_gm_brings_in_a_retired_choice(x_in_six, maud):
    document = exported(x_in_six.player, maud)
    x_in_six.campaign.ruleset.classes.filter(key="specialist").update(retired=True)
    assert "Specialist is retired" in upload(x_in_six.player, document).text
    assert upload(x_in_six.gm, document).status_code == 302


def test_only_the_gm_brings_in_overspent_ranks_and_the_sheet_says_what_to_fix(x_in_six, maud):
    x_in_six.choose(maud, "class", "fighter", by=x_in_six.gm)
    document = exported(x_in_six.player, maud)
    assert upload(x_in_six.player, document).status_code == 422
    copy = import_character(x_in_six.gm, document, player=str(x_in_six.player.pk))
    assert exported(x_in_six.player, copy) == document
    assert "To fix" in client_for(x_in_six.player).get(copy.get_absolute_url()).text


def test_only_the_gm_brings_in_a_category_that_has_lost_its_basic_one(trained, odo):
    trained.choose(odo, "drop", "category:shadows:5:0", by=trained.gm)
    document = exported(trained.player, odo)
    assert upload(trained.player, document).status_code == 422
    [problem] = sheet_of(import_character(trained.gm, document)).build.problems()
    assert "needs Shadows first" in problem


def test_a_player_imports_for_nobody_else(x_in_six, maud):
    answer = upload(x_in_six.player, exported(x_in_six.player, maud), player=x_in_six.gm.pk)
    assert answer.status_code == 422


def test_a_repeated_upload_makes_one_character(x_in_six, maud):
    for _ in range(2):
        upload(x_in_six.teammate, exported(x_in_six.player, maud), request_key="once")
    assert x_in_six.teammate.characters.count() == 1


def test_another_file_from_a_form_that_back_has_restored_is_another_character(x_in_six, maud):
    document = exported(x_in_six.player, maud)
    for name in ("Odo", "Isa"):
        upload(x_in_six.teammate, document | {"name": name}, request_key="once")
    assert [each.name for each in x_in_six.teammate.characters.all()] == ["Odo", "Isa"]


SPECIALIST = {"kind": "class", "key": "specialist"}


def ranks(**raises):
    return [{"kind": "rank", "key": key} for key, count in raises.items() for _ in range(count)]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"version": 3}, "not a version 2"),
        ({"system": "trained"}, "is for Trained d20"),
        ({"npc": True}, "Only the GM"),
        ({"level": 21}, "from 1 to 20"),
        ({"level": "2"}, "level must be a whole number"),
        ({"name": " "}, "Type a name"),
        ({"pools": [{"key": "flesh", "value": 10, "maximum": 9}]}, "from 0 to 9"),
        ({"pools": [{"key": "flesh", "maximum": 0}]}, "from 1 to 9,999"),
        ({"pools": [{"key": "mana"}]}, "no health pool “mana”"),
        ({"pools": [{"key": "grit"}, {"key": "grit"}]}, "listed twice"),
        ({"flesh": 1}, "unknown member, 'flesh'"),
        ({"version": "1"}, "version must be a whole number"),
        ({"attributes": {"strength": 9}}, "does not give the character's dexterity"),
        ({"points_spent": 1}, "points_spent"),
        ({"choices": []}, "needs a class"),
        ({"choices": [SPECIALIST, SPECIALIST]}, "only one"),
        ({"choices": [SPECIALIST, *ranks(climb=6)]}, "Ranks run from 1 to 6"),
        ({"choices": [SPECIALIST, *ranks(climb=5, swim=2)]}, "1 skill point more than"),
        ({"choices": [SPECIALIST, *ranks(fly=1)]}, "has no “fly”"),
        ({"choices": [{"kind": "drop"}]}, "must be one of"),
        ({"items": [{"kind": "formula", "name": "A", "formula": "d"}]}, r"items\[0\].formula"),
        ({"items": [{"kind": "gear", "name": "A", "value": 1}] * 501}, "at most 500"),
        ({"marks": [{"kind": Mark.Kind.SURPRISED.value, "name": "A"}]}, "a surprise"),
    ],
)
def test_a_file_against_the_rules_brings_nobody_in(x_in_six, maud, change, reason):
    with pytest.raises(Refusal, match=reason):
        import_character(x_in_six.player, exported(x_in_six.player, maud) | change)
    assert Character.objects.count() == 1


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ([{"kind": "category", "key": "burglary", "level": 5}], "must hold Shadows first"),
        ([{"kind": "category", "key": "arms", "level": 4}], "No category is owed"),
        ([{"kind": "category", "key": "arms", "level": 15}], "No category is owed"),
        ([{"kind": "feat", "name": "Lucky"}] * 2, "No feat is owed"),
        ([{"kind": "feat", "key": "recover-lost", "skill": "open"}], "needs a skill that was"),
        ([{"kind": "trade", "key": "open", "skill": "alchemy"}], "cannot be traded"),
        ([{"kind": "skill", "key": "alchemy"}], "not part of this rule system"),
    ],
)
def test_advancement_is_replayed_by_the_rules(trained, odo, choices, reason):
    origins = [{"kind": "sign", "key": "fox"}, {"kind": "social_class", "key": "peasant"}]
    with pytest.raises(Refusal, match=reason):
        import_character(
            trained.player, exported(trained.player, odo) | {"choices": origins + choices}
        )


def trades(*pairs):
    return [{"kind": "trade", "key": key, "skill": skill} for key, skill in pairs]


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ([{"kind": "category", "key": "flight", "level": 5}], "has no “flight”"),
        ([{"kind": "category", "key": "burglary", "level": 4}], "No category is owed"),
        ([{"kind": "feat", "name": "Lucky", "level": 15}] * 2, "No feat is owed"),
        (trades(("open", "track"), ("spot", "listen"), ("alchemy", "ride")), "at most twice"),
    ],
)
def test_not_even_the_gm_brings_in_what_no_sheet_could_hold(trained, odo, choices, reason):
    with pytest.raises(Refusal, match=reason):
        import_character(trained.gm, exported(trained.gm, odo) | {"choices": choices})
