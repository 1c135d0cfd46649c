"""What a card says, which rolls share one, and which cards a feed keeps."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from characters.actions.sheet import set_field
from rolls.actions import points, rulings
from rolls.actions.corrections import void
from rolls.fragments.page import Page
from rolls.live.hub import Watcher
from rolls.live.reader import HistoryReader
from rolls.sessions.actions import start_play_session
from rolls.visibility.feed import FEED_LENGTH
from tests.game import cards
from tests.rolls.history.reading import roll, story, words
from tests.rolls.test_leaks import CHANCE
from tests.rolls.test_weapons import SPELL, SWORD, give, use
from tests.table import client_for


def feed(seat, character=None):
    return Page(seat, character and character.pk).render("feed")


def read(seat):
    """Each card's words, without the faces of its dice or the small print that the dock hides."""
    shown = re.sub(r'<svg.*?</svg>|<p class="foot">.*?</p>', "", feed(seat), flags=re.S)
    return [words(card) for card in re.findall(r"<article.*?</article>", shown, re.S)]


def rows(html):
    return re.findall(r'id="row-(\w+)"', html)


def listener(seat):
    reader, watcher = HistoryReader(seat.campaign), Watcher(Page(seat), "")

    def listen():
        return "".join(frame for _, frame in reader.read([watcher], False))

    listen()
    return listen


@pytest.fixture
def party(x_in_six):
    seats = {"Maud": x_in_six.player, "Odo": x_in_six.teammate}
    return [x_in_six.character(seat, name, ranks={"climb": 3}) for name, seat in seats.items()]


@pytest.mark.parametrize(
    ("strength", "said"),
    [(13, "4 − 1 Str = 3, needed 3 or less ✓ Success"), (10, "4, needed 3 or less ✗ Failure")],
)
def test_a_sum_is_in_words_with_no_zero_terms(x_in_six, faces, strength, said):
    maud = x_in_six.character(x_in_six.player, "Maud", strength=strength, ranks={"climb": 3})
    faces(4)
    x_in_six.roll(maud, "climb")
    assert read(x_in_six.teammate) == [f"Maud Climb {said}"]
    assert f'data-colour="{maud.colour}"' in feed(x_in_six.teammate)


def test_the_audience_shows_only_when_it_is_not_everyone(x_in_six, party, faces):
    faces(1)
    x_in_six.roll(party[0], formula="d6", visibility="private")
    assert read(x_in_six.player) == ["Maud 1d6 the roller and the GM 1"]


def test_a_hit_has_its_damage_under_it_and_a_miss_has_none(x_in_six, party, guard, faces):
    sword, spell = give(party[0], **SWORD), give(party[0], **SPELL)
    faces(17, 5, 2, 5, 3)
    use(x_in_six, sword, target=guard.pk)
    use(x_in_six, sword, target=guard.pk)
    use(x_in_six, spell)
    assert read(x_in_six.teammate) == [
        "Maud Mend 3 + 1 Level = 4 4 healing",
        "Maud Sword at Guard 2 + 1 Attack = 3 ✗ Miss",
        "Maud Sword at Guard 17 + 1 Attack = 18 ✓ Hit 5 damage",
    ]


def test_a_hidden_npcs_die_is_blank_and_has_no_colour(x_in_six, faces):
    faces(1)
    x_in_six.roll(x_in_six.npc("Lurker", colour="rose"), "swim", visibility="everyone")
    assert 'data-colour="rose"' in feed(x_in_six.gm)
    assert read(x_in_six.player) == ["Someone Swim ✓ Success"]
    assert re.findall(r'data-(?:colour|of)="(\w*)"', feed(x_in_six.player)) == ["", ""]
    assert 'aria-label="d6' not in feed(x_in_six.player)


def test_at_rank_6_the_lower_die_counts(x_in_six, faces):
    maud = x_in_six.character(x_in_six.player, "Maud", ranks={"climb": 6})
    faces(5, 2)
    made = x_in_six.roll(maud, "climb")
    assert re.findall(r'aria-label="(d6.*?)"', feed(x_in_six.player)) == ["d6: 5, dropped", "d6: 2"]
    assert "Counted for the total The lower die, 2" in story(x_in_six.player, made)


@pytest.mark.parametrize(
    ("dice", "winner", "verdicts"),
    [((2, 5), "Fen", ["✓ Won", "✗ Lost"]), ((4, 1), "Osric", ["✗ Lost", "✓ Won"])],
)
def test_a_contest_is_one_card_that_says_who_won(
    x_in_six, thief, patient, faces, dice, winner, verdicts
):
    listen = listener(x_in_six.teammate)
    faces(*dice)
    made = x_in_six.roll(thief, "stealth", target=patient.pk)
    for seat in (x_in_six.gm, x_in_six.player, x_in_six.teammate):
        [card] = read(seat)
        assert card.startswith(f"Stealth against Search {winner} wins Fen Stealth")
        assert re.findall(r"[✓✗] \w+", card) == verdicts
    pushed = listen()
    assert (cards(pushed), rows(pushed)) == ([made.pk], [made.pk, made.opponent_id])


def test_an_npcs_side_joins_the_card_only_when_it_is_revealed(x_in_six, thief, guard, faces):
    faces(2, 5)
    made = x_in_six.roll(thief, "stealth", target=guard.pk, mode="hide")
    assert read(x_in_six.player) == [
        "Fen Stealth, hide against Guard 2, needed 3 or less, margin 1 ✓ Won"
    ]
    assert rows(feed(x_in_six.gm)) == [made.pk, made.opponent_id]
    listen = listener(x_in_six.player)
    rulings.reveal(x_in_six.gm, made.opponent_id)
    assert cards(listen()) == [made.pk]
    assert read(x_in_six.player)[0].endswith("✓ Won Guard Search against Fen ✗ Lost")


def test_a_blind_roll_is_not_paired_with_its_observer(x_in_six, thief, patient, faces):
    faces(2, 5)
    made = x_in_six.roll(thief, "stealth", target=patient.pk, visibility="gm")
    rulings.reveal(x_in_six.gm, made.opponent_id)
    assert cards(feed(x_in_six.player)) == [made.opponent_id, made.pk]
    assert rows(feed(x_in_six.teammate)) == [made.opponent_id]
    rulings.reveal(x_in_six.gm, made.pk)
    assert cards(feed(x_in_six.player)) == cards(feed(x_in_six.teammate)) == [made.pk]


def test_a_contest_has_no_winner_while_it_is_open_or_once_it_is_void(trained, scout, ranger, faces):
    faces(15, 3)
    made = trained.roll(scout, "open", opposed=True, target=ranger.pk)
    points.keep(trained.player, made.pk)
    points.keep(trained.teammate, made.opponent_id)
    assert "wins" in read(trained.teammate)[0]
    void(trained.gm, made.pk, "Too soon")
    [card] = read(trained.teammate)
    assert ("wins" in card, card.count("Void: Too soon")) == (False, 2)

    faces(15, 3)
    trained.roll(scout, "open", opposed=True, target=ranger.pk)
    assert "wins" not in read(trained.teammate)[0]
    assert "The total stays hidden" in read(trained.teammate)[0]


def test_a_group_roll_is_one_card_that_fills_in_with_the_viewers_own_first(x_in_six, party, faces):
    request, listen = x_in_six.ask(party, "climb"), listener(x_in_six.player)
    faces(2, 5)
    first = x_in_six.answer(request, party[0])
    assert cards(listen()) == [first.pk]
    answer = request.answers.get(character=party[1])
    url = x_in_six.url("answer", answer.pk)
    answered = client_for(x_in_six.teammate).post(url, {"request_key": "tap"}).text
    second, pushed = x_in_six.campaign.rolls.latest("number"), listen()

    assert cards(answered) == cards(pushed) == [first.pk]
    assert (rows(pushed), rows(answered)) == ([first.pk, second.pk], [second.pk, first.pk])
    assert read(x_in_six.teammate) == [
        "Climb 1 of 2 succeeded Odo Climb 5, needed 3 or less ✗ Failure Maud Climb ✓ Success"
    ]
    for made in (first, second):
        assert x_in_six.url("ruling-panel", made.pk) in feed(x_in_six.gm)

    void(x_in_six.gm, second.pk, "Not there")
    assert read(x_in_six.player)[0].startswith("Climb 1 of 1 succeeded")
    assert "Void: Not there" in read(x_in_six.player)[0]


def test_a_group_card_offers_a_skill_point_only_on_the_viewers_own_roll(
    trained, scout, ranger, faces
):
    request = trained.ask([scout, ranger], "open", difficulty=15)
    faces(3, 18)
    made = trained.answer(request, scout)
    trained.answer(request, ranger)
    assert read(trained.player)[0].startswith("Open 1 of 2 succeeded, 1 undecided")
    assert trained.url("spend", made.pk) in feed(trained.player)
    assert "spend" not in feed(trained.teammate)
    assert trained.url("declare", made.pk) in feed(trained.gm)


def test_a_group_card_does_not_tally_secret_verdicts(trained, scout, ranger, faces):
    faces(20, 1, 1, 1)
    request = trained.ask([scout, ranger], "spot", roll_now=True, difficulty=15, secret=True)
    assert read(trained.player)[0].startswith("Spot 2 rolled")
    assert read(trained.gm)[0].startswith("Spot 1 of 2 succeeded")
    panel = trained.url("ruling-panel", rows(feed(trained.gm))[0])
    assert "Share the verdict" in client_for(trained.gm).get(panel).text
    rulings.share_verdicts(trained.gm, request.pk)
    assert read(trained.player)[0].startswith("Spot 1 of 2 succeeded")


@pytest.mark.parametrize("players", [1, 2])
def test_a_hidden_npc_leaves_no_trace_on_a_group_card(x_in_six, party, faces, players):
    lurker, asked, drawn = x_in_six.npc("Lurker"), party[:players], []
    for npcs in ([], [lurker]):
        faces(*[1] * len(npcs), *[2] * players)
        request, listen = x_in_six.ask([*asked, *npcs], "climb"), listener(x_in_six.teammate)
        made = [x_in_six.answer(request, character) for character in asked]
        pushed = listen()
        assert cards(pushed) == [made[0].pk]
        drawn.append(CHANCE.sub("…", re.search(r"<article.*</article>", pushed, re.S)[0]))
    assert drawn[0] == drawn[1]

    hidden = request.answers.get(character=lurker).roll
    rulings.reveal(x_in_six.gm, hidden.pk)
    assert set(rows(listen())) == {hidden.pk, *(each.pk for each in made)}
    assert read(x_in_six.teammate)[0].startswith(f"Climb {players + 1} of {players + 1} succeeded")
    assert "Lurker" not in feed(x_in_six.teammate)


def test_in_a_blind_group_roll_a_player_knows_only_of_their_own(x_in_six, party, faces):
    request = x_in_six.ask(party, "climb", visibility="gm")
    faces(2, 5)
    x_in_six.answer(request, party[0])
    listen = listener(x_in_six.player)
    x_in_six.answer(request, party[1])
    assert cards(listen()) == []
    assert read(x_in_six.player) == [
        "Maud Climb Rolled blind. Only the GM sees the result. GM only"
    ]
    assert read(x_in_six.gm)[0].startswith("Climb 1 of 2 succeeded")


def bury(table):
    for _ in range(FEED_LENGTH):
        roll(table.gm, formula="1d6")


@pytest.mark.parametrize("by", ["player", "gm"])
def test_the_feed_reaches_back_for_my_latest_roll_until_it_is_old(x_in_six, party, monkeypatch, by):
    x_in_six.roll(party[0], "swim")
    mine = x_in_six.roll(party[0], "climb", by=getattr(x_in_six, by))
    bury(x_in_six)
    assert cards(feed(x_in_six.player, party[0]))[FEED_LENGTH:] == [mine.pk]
    assert cards(feed(x_in_six.teammate, party[1]))[FEED_LENGTH:] == []
    later = timezone.now() + timedelta(hours=2)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert cards(feed(x_in_six.player, party[0]))[FEED_LENGTH:] == []


def test_the_feed_does_not_reach_back_for_a_roll_that_is_kept_from_me(x_in_six, party):
    x_in_six.roll(party[0], "climb", by=x_in_six.gm, visibility="gm")
    bury(x_in_six)
    assert len(cards(feed(x_in_six.player, party[0]))) == FEED_LENGTH


def test_the_feed_reaches_back_for_a_surprise_and_for_damage(x_in_six, thief, guard, faces):
    faces(1, 6, 19, 4, *[1] * (1 + FEED_LENGTH))
    sneak = x_in_six.roll(thief, "stealth", mode="sneak", target=guard.pk)
    blow = use(x_in_six, give(guard, **SWORD), target=thief.pk, visibility="everyone")
    latest = x_in_six.roll(thief, "swim")
    bury(x_in_six)
    assert cards(feed(x_in_six.player, thief))[FEED_LENGTH:] == [latest.pk, blow.pk, sneak.pk]


def test_the_feed_reaches_back_for_an_open_roll(trained, scout, ranger):
    made = trained.roll(scout, "open")
    latest = trained.roll(scout, formula="1d6")
    bury(trained)
    assert cards(feed(trained.player, scout))[FEED_LENGTH:] == [latest.pk, made.pk]
    assert cards(feed(trained.teammate, ranger))[FEED_LENGTH:] == []


def test_the_feed_follows_a_change_of_colour_but_not_a_hidden_npcs(x_in_six, party):
    lurker = x_in_six.npc("Lurker")
    listen = listener(x_in_six.teammate)
    x_in_six.roll(party[0], "climb")
    listen()
    set_field(x_in_six.gm, lurker.pk, "colour", "rose")
    assert listen() == ""
    set_field(x_in_six.player, party[0].pk, "colour", "slate")
    assert 'class="roll" data-colour="slate"' in listen()


def test_an_old_card_does_not_tell_what_colour_a_hidden_npc_has_now(x_in_six, guard):
    made = x_in_six.roll(guard, "climb", visibility="everyone")
    set_field(x_in_six.gm, guard.pk, "shown", False)
    set_field(x_in_six.gm, guard.pk, "colour", "rose")
    for url in (x_in_six.url("table"), x_in_six.url("history"), x_in_six.url("roll", made.pk)):
        assert 'data-colour="rose"' not in client_for(x_in_six.player).get(url).text
    assert 'data-colour="rose"' in feed(x_in_six.gm)


def test_the_feed_follows_a_shown_npcs_colour(x_in_six, guard):
    listen = listener(x_in_six.player)
    x_in_six.roll(guard, "climb", visibility="everyone")
    listen()
    set_field(x_in_six.gm, guard.pk, "colour", "rose")
    assert 'class="roll" data-colour="rose"' in listen()


@pytest.mark.parametrize(
    ("attempt", "chance"), [({"skill": "poison"}, "25%"), ({"formula": "d20 vs 10"}, "55%")]
)
def test_a_rolls_page_gives_its_chance_once(x_in_six, party, attempt, chance):
    page = story(x_in_six.player, x_in_six.roll(party[0], **attempt))
    assert re.findall(r"Chance of success (\S+)", page) == [chance]


def test_the_feed_does_not_reach_back_for_a_blind_sneak(x_in_six, thief):
    x_in_six.roll(thief, "stealth", mode="sneak", visibility="gm")
    latest = x_in_six.roll(thief, "swim")
    bury(x_in_six)
    assert cards(feed(x_in_six.player, thief))[FEED_LENGTH:] == [latest.pk]


def test_the_gms_feed_takes_three_queries_however_many_contests_it_holds(
    trained, scout, ranger, faces, django_assert_num_queries
):
    for _ in range(3):
        faces(15, 3)
        trained.roll(scout, "open", opposed=True, target=ranger.pk)
    with django_assert_num_queries(3):  # Rolls, requests, and the lines between cards.
        feed(trained.gm)


def test_a_push_asks_once_for_each_seat_whether_it_was_hit(
    x_in_six, party, faces, django_assert_num_queries
):
    start_play_session(x_in_six.gm)
    sword, listen = give(party[0], **SWORD), listener(x_in_six.teammate)
    faces(19, 4)
    use(x_in_six, sword, target=party[1].pk)
    with django_assert_num_queries(2 + 1):
        assert "Apply 4 to Odo" in words(listen())
