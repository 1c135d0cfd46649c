"""What the channel is told."""

import re

import pytest

from characters.actions.sheet import set_field
from characters.models import Colour
from rolls.actions import corrections, points, requests, rulings
from rolls.attempts import Attempt
from rolls.awards.actions import give_award
from rolls.awards.shares import Award
from rolls.discord.messages import SHADES
from rolls.fights import actions as fights
from rolls.fights.attacks import Attack, attack
from rolls.fights.order import order_of
from rolls.notes.actions import withdraw_note, write_note
from tests.rolls.discord.conftest import Channel
from tests.rolls.fights.conftest import monsters
from tests.server import ROOT


def test_a_roll_goes_under_its_characters_name_and_colour(x_in_six, channel, maud, faces):
    faces(3)
    roll = x_in_six.roll(maud, "climb")
    assert channel.deliver() == ["**Maud** · Climb — ✓ Success\n3, needed 4 or less"]
    [embed] = channel.last.body["embeds"]
    assert (channel.last.body["username"], embed["color"]) == ("Maud", SHADES[maud.colour])
    assert embed["timestamp"] == roll.rolled_at.isoformat()


def test_the_shades_are_those_of_the_pages():
    css = (ROOT / "static/css/base.css").read_text()
    found = re.findall(r"\[data-colour=?(\w*)\] {.*--by-night: #(\w+)", css)
    assert {colour: int(shade, 16) for colour, shade in found} == SHADES
    assert set(SHADES) == {"", *Colour.values}


def test_a_spend_a_verdict_and_a_void_edit_the_one_message(trained, scout, discord, faces):
    channel = Channel(trained, discord)
    faces(9, 4)
    roll = trained.roll(scout, "spot")
    assert channel.deliver() == ["**Isa** · Spot — 14 · Still open\n9 + 5 = 14"]
    points.spend_point(trained.player, roll.pk)
    assert "= 18" in channel.deliver()[0]
    rulings.declare(trained.gm, roll.pk, "success")
    assert "✓ Success" in channel.deliver()[0]
    corrections.void(trained.gm, roll.pk, "Wrong skill")
    [text] = channel.deliver()
    assert text.startswith("**Isa** · Spot — Void")
    assert text.endswith("Void: Wrong skill")
    assert channel.methods == ["POST", "PATCH", "PATCH", "PATCH"]


@pytest.mark.parametrize("visibility", ["private", "gm"])
def test_a_secret_takes_its_turn_when_it_is_revealed(x_in_six, channel, maud, faces, visibility):
    faces(3, 5)
    x_in_six.roll(maud, "swim", visibility=visibility)
    write_note(x_in_six.gm, "The ferryman lies", visibility)
    assert (channel.deliver(), channel.methods) == ([], [])
    secret = x_in_six.roll(maud, "climb", visibility=visibility)
    write_note(x_in_six.player, "Meanwhile")
    rulings.reveal(x_in_six.gm, secret.pk)
    note, roll = channel.deliver()
    assert (note, roll.split("\n")[0]) == ("“Meanwhile”", "**Maud** · Climb — ✗ Failure")


def test_a_hidden_npc_is_someone_until_the_gm_names_them(x_in_six, channel, faces):
    lurker = x_in_six.npc("Lurker")
    faces(1)
    roll = x_in_six.roll(lurker, "climb", visibility="everyone")
    set_field(x_in_six.gm, lurker.pk, "shown", True)
    assert channel.deliver() == ["**Someone** · Climb — ✓ Success"]
    assert "Lurker" not in str(channel.discord.requests)
    rulings.reveal(x_in_six.gm, roll.pk)
    assert channel.deliver() == ["**Lurker** · Climb — ✓ Success"]


def test_nothing_is_posted_of_what_came_before_the_webhook(x_in_six, discord, maud, faces):
    faces(3)
    roll, note = x_in_six.roll(maud, "climb"), write_note(x_in_six.gm, "Old news")
    channel = Channel(x_in_six, discord)
    corrections.void(x_in_six.gm, roll.pk, "A slip")
    withdraw_note(x_in_six.gm, note.at)
    assert channel.deliver() == []


def test_a_request_links_to_the_table_and_fills_with_its_answers(
    x_in_six, channel, maud, odo, faces, settings
):
    settings.SITE_URL = "https://dice.example.org"
    faces(1)
    request = x_in_six.ask([maud, odo, x_in_six.npc("Lurker")], "climb", reason="The rope frays")
    link = f"[Answer in Boxcars](https://dice.example.org{x_in_six.url('table')})"
    call = f"The GM asks for **Climb**\n“The rope frays”\nNo roll yet from %s · {link}"
    assert channel.deliver() == [call % "Maud and Odo"]
    faces(3, 3)
    x_in_six.answer(request, maud)
    assert channel.deliver()[0].startswith(call % "Odo" + "\n\n**Maud** · Climb — ✓ Success")
    x_in_six.answer(request, odo)
    [text] = channel.deliver()
    assert text.split("\n") == [
        "**Climb** — 1 of 2 succeeded",
        "**Maud** — ✓ Success · 3, needed 4 or less",
        "**Odo** — ✗ Failure · 3, needed 2 or less",
    ]


def test_a_reason_is_kept_for_those_who_were_asked(x_in_six, channel, maud):
    request = x_in_six.ask([maud], "climb", reason="Odo cut the rope")
    assert channel.deliver()[0].startswith("The GM asks for **Climb**\nNo roll yet from Maud")
    requests.close_request(x_in_six.gm, request.pk)
    assert channel.deliver() == ["The GM no longer asks for **Climb**."]


@pytest.mark.parametrize("visibility", ["private", "gm"])
def test_a_request_for_a_secret_roll_is_a_secret(x_in_six, channel, maud, odo, visibility):
    request = x_in_six.ask([maud, odo], "climb", visibility=visibility)
    requests.close_request(x_in_six.gm, request.pk)
    assert channel.deliver() == []


def test_an_answer_that_the_gm_rolls_in_secret_changes_nothing(x_in_six, channel, maud, faces):
    request = x_in_six.ask([maud], "climb")
    channel.deliver()
    faces(3)
    x_in_six.answer(request, maud, by=x_in_six.gm, visibility="gm")
    channel.deliver()
    assert channel.methods == ["POST"]


def test_a_contest_is_one_message(x_in_six, channel, thief, odo, faces):
    faces(1, 6)
    x_in_six.roll(thief, "stealth", target=odo.pk, by=x_in_six.gm)
    [text] = channel.deliver()
    assert text.startswith("**Stealth against Search** — Fen wins\n**Fen**")
    assert "\n**Odo** · Search" in text


def test_an_observer_who_was_revealed_first_is_voided_too(x_in_six, channel, thief, odo, faces):
    faces(1, 6)
    sneak = x_in_six.roll(thief, "stealth", target=odo.pk, by=x_in_six.gm, visibility="private")
    rulings.reveal(x_in_six.gm, sneak.opponent_id)
    [alone] = channel.deliver()
    assert alone.startswith("**Odo** · Search")
    rulings.reveal(x_in_six.gm, sneak.pk)
    corrections.void(x_in_six.gm, sneak.pk, "A slip")
    assert [text.count("Void: A slip") for text in channel.deliver()] == [2, 2]


def test_a_hundred_attacks_are_one_message_that_fits(x_in_six, channel, maud, faces):
    horde = [
        each
        for name in ("Goblin of the Long Northern Marches", "Wolf")
        for each in monsters(x_in_six, name, count=50, health="4", attacks="Spear +1 d6")
    ]
    faces(*[20, 3] * 100)
    attack(
        x_in_six.gm,
        [Attack(each.pk, "", maud.pk) for each in horde],
        Attempt(visibility="everyone"),
    )
    [text] = channel.deliver()
    assert text.startswith("**Spear at Maud** — 100 of 100 hit\n")
    assert text.endswith("The rest is in Boxcars.")
    assert channel.methods == ["POST"]


def test_notes_awards_and_fights_are_told_and_taken_back(x_in_six, channel, maud, faces):
    gm, [goblin] = x_in_six.gm, monsters(x_in_six, health="4")
    note = write_note(x_in_six.player, "We fell in")
    faces(5, 2)
    fights.start_fight(gm, [maud.pk, goblin.pk], "kinds")
    fights.end_fight(gm, order_of(x_in_six.campaign).fight.pk, [])
    give_award(gm, Award(amounts={"xp": 100}, who=[maud.pk], split=False, why="Goblins"))
    award = x_in_six.campaign.entries.get(event="table.awarded")
    noted, began, _, ended, awarded = channel.deliver()
    assert (noted, began) == ("“We fell in”", "**A fight begins**")
    assert ended == "**The fight ends in round 1**\nAgainst: Goblin"
    assert awarded == "**100 XP to Maud** · Goblins"
    withdraw_note(x_in_six.player, note.at)
    corrections.undo(gm, award.number, "A slip")
    noted, *_, undone = channel.deliver()
    assert (noted, undone) == ("*This note was withdrawn.*", f"~~{awarded}~~\nUndone")


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("@everyone <@123> <#4>", "@\u200beveryone \\<@\u200b123\\> \\<\\#4\\>"),
        ("**a** ||b|| `c` _d_", r"\*\*a\*\* \|\|b\|\| \`c\` \_d\_"),
        ("[x](https://e.test) :skull:", r"\[x\](https\://e.test) \:skull:"),
        ("-# R&D <b>", r"\-\# R\&D \<b\>"),
    ],
)
def test_what_people_type_stays_text(x_in_six, channel, faces, typed, written):
    character = x_in_six.character(x_in_six.player, typed)
    faces(3)
    corrections.void(x_in_six.gm, x_in_six.roll(character, "climb").pk, f"So {typed}")
    write_note(x_in_six.player, typed)
    roll, note = channel.deliver()
    assert roll.startswith(f"**{written}** · Climb")
    assert roll.endswith(written.removeprefix("\\-"))
    assert note == f"“{written}”"


@pytest.mark.parametrize(
    ("name", "posted"),
    [
        ("Clyde of DISCORDIA", "Cly·de of DIS·CORDIA"),
        ("Everyone", "Everyone·"),
        ("@here #1: ```", "＠here ＃1꞉ ˋˋˋ"),
        ("🎲" * 60, "🎲" * 40),
    ],
)
def test_a_name_that_discord_forbids_is_changed_a_little(x_in_six, channel, faces, name, posted):
    faces(3)
    x_in_six.roll(x_in_six.character(x_in_six.player, name), "climb")
    channel.deliver()
    assert (channel.methods, channel.last.body["username"]) == (["POST"], posted)


def test_nobody_is_awaited_for_a_skill_that_they_cannot_roll(trained, discord, later, faces):
    isa, tam = (
        trained.character(seat, name)
        for seat, name in ((trained.player, "Isa"), (trained.teammate, "Tam"))
    )
    trained.choose(isa, "grant_skill", "pick-locks", by=trained.gm)
    channel = Channel(trained, discord)
    trained.ask([isa, tam], "pick-locks")
    assert "No roll yet from Isa · " in channel.deliver()[0]
