"""Moves that no page offers, sent straight to the server."""

import html

import pytest
from django.db import connection

from characters.actions.creation import create_character
from characters.actions.items import add_item
from characters.actions.sheet import set_field
from rolls.actions.rulings import declare
from tests.table import client_for, everything_played

JUNK = ("a\x00b", "9" * 5000, "-1e999")


@pytest.fixture(autouse=True)
def no_nul_in_a_query(db):
    """PostgreSQL raises an error on one, where SQLite would let it pass."""

    def execute(run, sql, params, many, context):
        assert not any("\x00" in str(p) or "\\u0000" in str(p) for p in params or ()), sql
        return run(sql, params, many, context)

    with connection.execute_wrapper(execute):
        yield


@pytest.fixture
def refuses(faces):
    """Each move is a URL, what is posted, and either words of the reason or a status."""

    def refuses(seat, *moves):
        client, before = client_for(seat), everything_played()
        for url, posted, expected in moves:
            response = client.post(url, posted)
            move = f"{url} {str(posted)[:200]}"
            if isinstance(expected, int):
                assert response.status_code == expected, move
            else:
                assert response.status_code == 422, move
                assert expected in html.unescape(response.text), move
        assert everything_played() == before

    return refuses


def test_illegal_trades(trained, refuses):
    draft = trained.character(trained.player, "Isa", draft=True)
    url = trained.url("choose", draft.pk)

    def trade(keys, reason):
        return url, {"kind": "trade", "key": keys.split()}, reason

    refuses(
        trained.player,
        trade("", "two different skills"),
        trade("spot", "two different skills"),
        trade("spot listen track", "two different skills"),
        trade("spot spot", "two different skills"),
        trade("spot listen track forage open endure", "two different skills"),
        trade("spot climb", "it is untrained"),
        trade("spot flying", "no such skill"),
    )
    trained.choose(draft, "trade", "spot", "listen")
    refuses(
        trained.player,
        trade("spot track", "already traded"),
        trade("track forage open endure", "at most twice"),
    )
    trained.choose(draft, "trade", "track", "forage")
    refuses(trained.player, trade("open endure", "at most twice"))


def test_illegal_advancement(trained, scout, refuses):
    set_field(trained.player, scout.pk, "level", 5)
    url = trained.url("choose", scout.pk)
    refuses(
        trained.player,
        (url, {"kind": "category", "key": "burglary"}, "must hold Shadows"),
        (url, {"kind": "category", "key": "wilds"}, "already held"),
        (url, {"kind": "category", "key": ["arms", "shadows"]}, "Choose one"),
        (url, {"kind": "sign", "key": "noble"}, "no such Ancient Sign"),
        (url, {"kind": "trade", "key": ["spot", "listen"]}, "only open at creation"),
        (url, {"kind": "feat", "key": "recover-lost", "skill": "climb"}, "was traded"),
        (url, {"kind": "feat"}, "Choose a feat"),
        (url, {"kind": "grant_skill", "key": "swim", "by_gm": "1"}, "Only the GM"),
        (url, {"kind": "grant_category", "key": "arms"}, "Only the GM"),
        (url, {"kind": "drop", "key": "sign:fox:1:0"}, "Only the GM"),
        (url, {"kind": "rank", "key": "spot", "rank": 2}, "not part of this rule system"),
    )


def test_illegal_trained_rolls(trained, scout, faces, refuses):
    faces(1)
    declared = declare(trained.gm, trained.roll(scout, "track").pk, "failure")

    def roll(reason, **posted):
        return trained.url("new-roll"), {"character": scout.pk, **posted}, reason

    refuses(
        trained.player,
        (trained.url("spend", declared.pk), {}, "already declared"),
        (trained.url("keep", declared.pk), {}, "already declared"),
        roll("nothing untrained", skill="running"),
        roll("never rolled", skill="awake"),
        roll("cannot be tried untrained", skill="alchemy"),
        roll("cannot also be opposed", skill="open", opposed="on", difficulty=10),
        roll("Only a blind roll", skill="open", point="on"),
        roll("from 1 to 99", skill="open", difficulty=0),
        roll("character's sheet", skill="open", character=""),
    )


def test_a_refused_check_leaves_the_open_roll_open(trained, scout, faces, refuses):
    faces(1)
    trained.roll(scout, "track")
    posted = {"character": scout.pk, "skill": "running"}
    refuses(trained.player, (trained.url("new-roll"), posted, "nothing untrained"))


def test_illegal_x_in_six_rolls(x_in_six, healer, faces, refuses):
    hidden = x_in_six.npc("Lurker")
    faces(6)
    failed = x_in_six.roll(healer, "language", subject="Elvish")

    def roll(reason, **posted):
        return x_in_six.url("new-roll"), {"character": healer.pk, **posted}, reason

    refuses(
        x_in_six.player,
        (x_in_six.url("spend", failed.pk), {}, "Too late"),
        (x_in_six.url("lift-mark", healer.pk, healer.marks.get().pk), {}, "Only the GM"),
        roll("again at level 2", skill="language", subject="ELVISH"),
        roll("cannot also be opposed", skill="language", subject="Elvish", opposed="on"),
        roll("no such kind", skill="language", subject="Orcish", kind="easy"),
        roll("no difficulties", skill="language", subject="Orcish", difficulty=5),
        roll("language named", skill="language"),
        roll("patient named", skill="first-aid"),
        roll("not at the table", skill="first-aid", target=hidden.pk),
        roll("other than Mira", skill="stealth", target=healer.pk),
        roll("normal damage", skill="sneak-attack", subject="Ogre"),
        roll("no situational", skill="sneak-attack", subject="Ogre", formula="1", situational=2),
        roll("no such modifier", skill="swim", quick="Climbing gear"),
        roll("not allowed real dice", skill="swim", faces="1"),
        roll("from -20 to 20", skill="swim", situational=21),
    )


def test_a_formula_that_is_unclear_or_endless_is_refused(x_in_six, refuses):
    formulas = ("", "d1!", "999999d6", "1d0", "1d6 1d8", "d1001", "7", "(" * 150, "d6+" * 99 + "1")
    refuses(x_in_six.player, *((x_in_six.url("new-roll"), {"formula": f}, 422) for f in formulas))


def test_a_player_cannot_do_what_only_the_gm_may(trained, scout, ranger, faces, refuses):
    faces(1)
    roll, request = trained.roll(scout, "track"), trained.ask([scout], "climb")
    attempts = [
        {"automatic": "success"},
        {"difficulty": 5, "secret": "on"},
        {"observer_number": 0},
        {"opposed": "on", "observer_skill": "climb"},
        {"character": ranger.pk},
    ]
    urls = [
        *(trained.url(name, roll.pk) for name in ("declare", "name-observer", "reveal", "void")),
        *map(trained.url, ("ask", "rest", "new-encounter", "start-play-session", "new-npc")),
        *map(trained.url, ("allow-real-dice", "pin-skill", "set-language")),
        *(trained.url("set-field", scout.pk, name) for name in ("granted_points", "gm_notes")),
        trained.url("set-field", ranger.pk, "name"),
        trained.url("undo", trained.last_change().number),
        trained.url("waive", request.answers.get().pk),
        trained.url("close-request", request.pk),
    ]
    own = {"character": scout.pk, "skill": "open"}
    refuses(
        trained.player,
        *((trained.url("new-roll"), own | attempt, 403) for attempt in attempts),
        *((url, {"value": "1", "outcome": "success", "reason": "Mine"}, 403) for url in urls),
    )


def test_ids_from_another_campaign_lead_nowhere(trained, scout, faces, refuses):
    add_item(trained.player, scout.pk, "formula", {"name": "Bow", "formula": "d6"})
    faces(1)
    roll, request = trained.roll(scout, "track"), trained.ask([scout], "climb")
    bow, answer = scout.items.get(name="Bow"), request.answers.get()
    own = create_character(trained.outsider, "Ogre", npc=True)
    ruling = {"outcome": "success", "reason": "Mine"}

    def at_home(name, *args):
        return trained.url(name, *args).replace(
            trained.campaign.slug, trained.outsider.campaign.slug
        )

    rulings = ("spend", "keep", "declare", "name-observer", "reveal", "void")
    opposing = {"character": own.pk, "skill": "open", "opposed": "on", "target": scout.pk}
    refuses(
        trained.outsider,
        (trained.url("new-roll"), {"formula": "d6"}, 404),
        *((at_home(name, roll.pk), ruling, 404) for name in rulings),
        *((at_home(name, answer.pk), {}, 404) for name in ("answer", "waive")),
        *((at_home(name, scout.pk), {}, 404) for name in ("choose", "finish", "change-health")),
        (at_home("close-request", request.pk), {}, 404),
        (at_home("new-roll"), {"character": scout.pk, "skill": "open"}, 404),
        (at_home("new-roll"), {"character": own.pk, "saved": bow.pk}, 404),
        (at_home("new-roll"), opposing, "not at the table"),
        (at_home("remove-item", own.pk, bow.pk), {}, "has been removed"),
        (at_home("ask"), {"who": scout.pk, "skill": "open"}, "at least one"),
    )


@pytest.mark.parametrize("junk", JUNK, ids=["NUL", "huge", "not a number"])
def test_a_malformed_choice_or_number_is_refused(x_in_six, healer, refuses, junk):
    def url(name, *args):
        return x_in_six.url(name, healer.pk, *args)

    check = {"character": healer.pk, "who": healer.pk, "skill": "climb"}
    fields = (
        *("skill", "visibility", "situational", "attribute", "difficulty", "quick", "mode"),
        *("observer_number", "automatic"),
    )
    numbers = ("level", "strength", "pool-flesh", "max-flesh", "granted_points")
    refuses(
        x_in_six.gm,
        *((x_in_six.url(to), check | {f: junk}, 422) for to in ("new-roll", "ask") for f in fields),
        *((url("set-field", name), {"value": junk}, 422) for name in numbers),
        *((url("choose"), {"kind": "rank", "key": "swim", f: junk}, 422) for f in ("kind", "rank")),
        (url("choose"), {"kind": "class", "key": junk}, 422),
        (url("change-health"), {"amount": junk}, 422),
        (url("pass-character"), {"to": junk}, 422),
        (url("add-item"), {"kind": junk, "name": "Rope"}, 422),
        (url("add-item"), {"kind": "counter", "name": "Luck", "maximum": junk}, 422),
        (url("add-item"), {"kind": "formula", "name": "Axe", "formula": junk}, 422),
        (url("add-native-tongue"), {"skill": junk, "name": "Cant"}, 422),
        (x_in_six.url("new-roll"), check | {"faces": junk}, 422),
        (x_in_six.url("ask"), check | {"who": junk}, 422),
        (x_in_six.url("pin-skill"), {"skill": junk}, 422),
    )


@pytest.mark.parametrize("junk", ["a\x00b", "x" * 30_000], ids=["NUL", "huge"])
def test_text_that_cannot_be_kept_is_refused(x_in_six, healer, refuses, junk):
    def url(name, *args):
        return x_in_six.url(name, healer.pk, *args)

    search = {"character": healer.pk, "skill": "search"}
    fields = ("subject", "target", "kind", "request_key")
    named = ("new-character", "new-npc", "random-character", "start-play-session", "set-language")
    refuses(
        x_in_six.gm,
        *((x_in_six.url("new-roll"), search | {field: junk}, 422) for field in fields),
        *((x_in_six.url(name), {"name": junk}, 422) for name in named),
        *((url("set-field", name), {"value": junk}, 422) for name in ("name", "notes")),
        (x_in_six.url("new-roll"), {"formula": f"d6 # {junk}"}, 422),
        (x_in_six.url("undo", 1), {"reason": junk}, 422),
        (url("add-item"), {"kind": "gear", "name": junk}, 422),
        (url("add-native-tongue"), {"skill": "language", "name": junk}, 422),
    )


def test_ids_and_fields_that_cannot_exist_are_refused(x_in_six, healer, refuses):
    unlisted = ("choices", "points_spent", "finished", "owner_id", "id")
    refuses(
        x_in_six.gm,
        (x_in_six.url("new-roll"), {"character": "\x00", "skill": "swim"}, 422),
        (x_in_six.url("new-roll"), {"character": "\x00", "saved": "a"}, 422),
        (x_in_six.url("new-roll"), {"character": healer.pk, "saved": "\x00"}, 422),
        (x_in_six.url("undo", 10**30), {"reason": "A slip"}, 404),
        (x_in_six.url("undo", x_in_six.last_change().number), {"reason": "A slip"}, "cannot be"),
        *((x_in_six.url("set-field", healer.pk, n), {"value": 1}, "no such") for n in unlisted),
    )
