import re
from urllib.parse import urldefrag

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from characters.actions.health import damage, heal
from characters.actions.items import count_item
from characters.actions.sheet import set_field
from rolls.actions import corrections, levels
from rolls.actions.table import allow_real_dice
from rolls.awards.actions import give_award
from rolls.awards.shares import Award
from rolls.fights import actions as fights
from rolls.fights.order import order_of
from rolls.notes.actions import withdraw_note, write_note
from rolls.sessions.actions import start_play_session
from tests.rolls.history.reading import articles, roll, words
from tests.rolls.sessions.reading import health, links, page, told
from tests.rolls.test_leaks import CHANCE
from tests.table import client_for


@pytest.fixture
def table(x_in_six, maud, odo):
    start_play_session(x_in_six.gm, "The crypt")
    return x_in_six


def award(table, who, *, split=False, why="", **amounts):
    ids = [character.pk for character in who]
    give_award(table.gm, Award(amounts=amounts, who=ids, split=split, why=why))
    return table.last_entry()


def start_fight(table, *characters):
    fights.start_fight(table.gm, [character.pk for character in characters], "sides")


def next_round(table):
    fights.next_turn(table.gm, order_of(table.campaign).moment, reroll=True)


def end_fight(table):
    fights.end_fight(table.gm, order_of(table.campaign).fight.pk)


def test_a_campaign_with_no_rolls_says_what_to_do(x_in_six):
    assert "The first roll starts a session" in page(x_in_six.player)
    assert "Start a new session" in page(x_in_six.gm)
    assert "Start a new session" not in page(x_in_six.player)


def test_it_opens_on_the_latest_session_and_says_who_played(table, maud, odo):
    table.roll(odo, "climb")
    start_play_session(table.gm, "The tower")
    table.roll(maud, "climb")
    write_note(table.gm, "Up we go")
    text = words(page(table.teammate))
    assert re.search("1 roll The tower Bea as Maud ?Ada as GM", text)
    assert "The crypt" in text


def test_each_reader_gets_the_notes_that_are_theirs_and_stand(table):
    write_note(table.player, "For all")
    write_note(table.player, "For me", "private")
    write_note(table.gm, "For the GM", "gm")
    withdraw_note(table.player, write_note(table.player, "A slip").at)
    assert told(table.teammate) == ["For all Bea"]
    assert told(table.player) == ["For all Bea", "For me Bea Private"]
    assert told(table.gm) == ["For all Bea", "For me Bea Private", "For the GM Ada Private"]


def test_a_fight_has_its_foes_and_rounds_and_who_fell(table, maud, odo):
    goblins = [table.npc(f"Goblin {number}", shown=True) for number in (1, 2, 3)]
    start_fight(table, maud, odo, *goblins, table.npc("Assassin"))
    next_round(table)
    for fallen in (odo, *goblins[:2]):
        damage(table.gm, fallen.pk, 50)
    next_round(table)
    heal(table.gm, odo.pk, 2)
    assert told(table.player)[0] == "The fight, unfinished: 3 rounds against 3 × Goblin."
    end_fight(table)
    damage(table.gm, maud.pk, 10)
    fight, *falls = story = [
        "The fight: 3 rounds against 3 × Goblin, of whom 2 fell.",
        "Odo went down in round 2, and was later healed.",
        "Maud went down.",
    ]
    assert told(table.player) == story
    assert told(table.gm) == [fight, "Hidden in the fight: Assassin. Private", *falls]
    assert health(table.player) == {
        "Maud": "began at 10 of 10, was last at 0 of 10, having gone down",
        "Odo": "began at 10 of 10, was as low as 0, was last at 2 of 10, having gone down",
    }


def test_a_fight_that_runs_over_is_in_both_sessions(table, maud):
    first = table.campaign.play_sessions.get()
    start_fight(table, maud, table.npc("Wight", shown=True))
    start_play_session(table.gm)
    next_round(table)
    end_fight(table)
    assert told(table.player, session=first) == ["The fight, unfinished: 1 round against Wight."]
    assert told(table.player) == ["The fight: 2 rounds against Wight."]


@pytest.mark.parametrize("is_undone_later", [False, True])
def test_damage_that_was_undone_fells_nobody(table, odo, is_undone_later):
    session = table.campaign.play_sessions.get()
    damage(table.gm, odo.pk, 7)
    slip = table.last_change()
    damage(table.gm, odo.pk, 3)
    if is_undone_later:
        start_play_session(table.gm)
    corrections.undo(table.gm, slip.number, "Wrong sheet")
    assert told(table.player, session=session) == []
    assert health(table.player, session) == {"Odo": "began at 10 of 10, was last at 7 of 10"}


def test_an_old_chart_is_not_changed_by_later_sessions(table, odo):
    session = table.campaign.play_sessions.get()
    damage(table.gm, odo.pk, 1)
    start_play_session(table.gm)
    set_field(table.gm, odo.pk, "max-flesh", 30)
    assert health(table.player, session) == {"Odo": "began at 10 of 10, was last at 9 of 10"}


def test_the_chart_has_no_npc_and_no_draft(table, maud):
    draft = table.character(table.teammate, "Wren", draft=True, max_flesh=9)
    for character in (maud, draft, table.npc("Guard", shown=True, max_flesh=9)):
        damage(table.gm, character.pk, 1)
    assert [*health(table.player)] == [*health(table.gm)] == ["Maud"]


def test_awards_add_up_less_those_undone(table, maud, odo):
    award(table, [maud, odo], xp=100, why="the goblins")
    award(table, [maud, odo], split=True, xp=1000, silver=25)
    corrections.undo(table.gm, award(table, [odo], xp=5000).number, "Too much")
    assert told(table.player) == [
        "Maud and Odo got 100 XP each: the goblins",
        "Maud and Odo shared 1,000 XP and 25 Silver.",
    ]
    assert told(table.player, "spoils") == ["1,200 XP 600 each", "25 Silver in all"]


def test_the_party_is_those_who_were_in_it_at_the_time(table, maud, odo):
    session, wren = table.campaign.play_sessions.get(), table.character(table.player, "Wren")
    award(table, [maud, odo, wren], xp=5)
    start_play_session(table.gm)
    table.character(table.teammate, "Ysolde")
    assert told(table.player, session=session) == ["The party got 5 XP each."]


def test_a_counter_changed_by_hand_is_for_its_player_and_the_gm(table, maud):
    silver = table.sheet(maud).counters["silver"].pk
    for by in (30, -5, 900):
        count_item(table.player, maud.pk, silver, by)
    corrections.undo_slip(table.player, maud.pk, table.last_change().at)
    own = ["Maud +25 Silver by hand Private"]
    assert told(table.player, "spoils") == told(table.gm, "spoils") == own
    assert told(table.teammate, "spoils") == []


def test_levels_languages_and_locks_are_told_unless_void(table, maud, odo, faces):
    faces(1, 6, 6, 6, 1)
    table.roll(maud, "language", subject="Old Marsh")
    table.roll(maud, "search", subject="the ossuary")
    table.roll(odo, "search", subject="The Ossuary")
    corrections.void(table.gm, table.roll(odo, "search", subject="the well").pk, "A slip")
    table.roll(odo, "language", subject="Cant", visibility="private")
    faces(3, 3)
    levels.change_level(table.teammate, odo.pk, 2, 1)
    levels.change_level(table.player, maud.pk, 2, 1)
    levels.change_level(table.gm, maud.pk, 1, 2)
    assert told(table.player) == [
        "Maud turned out to know Old Marsh.",
        "The ossuary is locked to Maud and Odo until the next level, after a failed Search roll.",
        "Odo reached level 2.",
    ]
    assert "Odo turned out to know Cant. Private" in told(table.teammate)


def test_luck_goes_by_the_chance_of_results_that_the_reader_sees(table, maud, odo, faces):
    faces(3, 1, 6, 6, 20, 100)
    table.roll(maud, "climb", situational=-2)
    lucky = table.roll(odo, "swim")
    table.roll(maud, "climb")
    table.roll(odo, "swim")
    table.roll(odo, formula="d20 vs 20", visibility="gm")
    corrections.void(table.gm, table.roll(odo, formula="d100 vs 100").pk, "A slip")
    allow_real_dice(table.gm, allowed=True)
    table.roll(odo, formula="d100 vs 100", faces=(100,), by=table.gm)
    luckiest, unluckiest = links(table.teammate, "luck")
    assert luckiest[0] == "Odo succeeded at Swim, on a chance of 1 in 6. Luckiest"
    assert luckiest[1] == table.url("roll", lucky.pk)
    assert unluckiest[0] == "Maud failed at Climb, despite a chance of 5 in 6. Unluckiest"
    assert "on a chance of 5%. Luckiest Private" in told(table.gm, "luck")[0]


def test_every_line_leads_to_its_entries(table, maud, odo):
    write_note(table.player, "We gather")
    start_fight(table, maud, odo)
    end_fight(table)
    award(table, [maud, odo], xp=10)
    count_item(table.player, maud.pk, table.sheet(maud).counters["xp"].pk, 7)
    allow_real_dice(table.gm, allowed=True)
    table.roll(maud, formula="d8", faces=(8,))
    for number in range(45):
        set_field(table.gm, odo.pk, "notes", str(number))
    urls = [url for key in ("story", "spoils", "looks") for _, url in links(table.gm, key)]
    wanted = ["We gather", "A fight begins", "10 XP", "10 XP", "→ 17", "→ 17", "real dice"]
    for url, text in zip(urls, wanted, strict=True):
        assert text in " ".join(articles(client_for(table.gm).get(urldefrag(url).url))), url


def test_a_long_evening_folds_and_keeps_its_fights_in_view(table, maud):
    for number in range(60):
        write_note(table.player, f"Note {number}")
        if number in (20, 41):
            start_fight(table, maud)
            damage(table.gm, maud.pk, 5)
            end_fight(table)
    text = page(table.player)
    shown = re.findall(r'<li data-kind="(note|fight)">', text)
    assert (shown.count("note"), shown.count("fight")) == (8, 2)
    assert "went down in round 1 of fight 2" in text
    assert "Show all 63" in text
    assert len(told(table.player)) == 63


def test_only_the_end_of_a_huge_session_is_read(table, monkeypatch):
    monkeypatch.setattr("rolls.visibility.evenings.MOST_READ", 3)
    monkeypatch.setattr("rolls.visibility.evenings.BATCH", 2)
    for number in range(5):
        write_note(table.player, f"Note {number}")
        roll(table.player, formula="d6")
        roll(table.gm, formula="d6", visibility="gm")
    assert told(table.player) == [f"Note {number} Bea" for number in (2, 3, 4)]
    assert "· 3 rolls" in words(page(table.player))
    assert "only its end is told" in page(table.player)


def test_more_rolls_and_fights_take_no_more_queries(table, maud, odo):
    def queries():
        table.roll(maud, "climb", opposed=True, target=odo.pk)
        table.roll(odo, formula="d20 vs 10")
        start_fight(table, maud, odo)
        damage(table.gm, odo.pk, 1)
        end_fight(table)
        with CaptureQueriesContext(connection) as asked:
            page(table.gm)
        return len(asked)

    queries()
    assert queries() == queries()


def test_a_players_recap_does_not_depend_on_a_secret(table, maud, odo, monkeypatch):
    monkeypatch.setattr("rolls.dice.draw", lambda sides: [1] * len(sides))

    def evening(has_secrets):
        with transaction.atomic():
            guard = table.npc("Guard", shown=True, max_flesh=9 if has_secrets else 30)
            start_fight(table, maud, odo, guard, *[table.npc("Assassin")] * has_secrets)
            if has_secrets:
                write_note(table.teammate, "I have the gem", "private")
                table.roll(odo, "language", subject="Cant", visibility="private")
                count_item(table.teammate, odo.pk, table.sheet(odo).counters["xp"].pk, 50)
                set_field(table.gm, maud.pk, "gm_notes", "Cursed")
                table.roll(maud, "swim", by=table.gm, visibility="gm")
            for hurt in (guard, odo):
                damage(table.gm, hurt.pk, 3)
            end_fight(table)
            text = page(table.player)
            transaction.set_rollback(True)
        return CHANCE.sub("…", text)

    assert evening(True) == evening(False)
