from fractions import Fraction

import pytest

from rolls.actions.corrections import void
from rolls.actions.points import keep, spend_point
from rolls.actions.requests import ask
from rolls.actions.rolling import roll
from rolls.actions.rulings import declare
from rolls.actions.table import allow_real_dice, rest
from rolls.attempts import Attempt
from rolls.models import Outcome
from rolls.statistics.figures import figures
from rolls.statistics.luck import Fortune
from rolls.statistics.points import Points
from tests.rolls.fights.conftest import monsters

# Untrained for the tests' cast, so +0 at level 1: 3/10 against 15, and 17/40 with a d4.
CLIMB = Attempt(skill="climb", difficulty=15)


def luck(seat):
    return {f.name: (f.checks, f.successes, f.expected) for f in figures(seat).fortunes}


def test_each_check_counts_at_its_own_odds(x_in_six, faces):
    seat = x_in_six.player
    maud = x_in_six.character(seat, "Maud", ranks={"climb": 3, "swim": 6}, strength=13)
    faces(4, 4, 5, 6, 6)
    for skill in ("climb", "climb", "climb", "swim"):
        roll(seat, maud.pk, Attempt(skill=skill))
    assert luck(seat) == {"Maud": (4, 2, 3 * Fraction(2, 3) + Fraction(35, 36))}


def test_a_spent_point_is_not_luck(trained, faces):
    maud = trained.character(trained.player, "Maud")
    faces(14, 4)
    spend_point(trained.player, roll(trained.player, maud.pk, CLIMB).pk)
    assert luck(trained.player) == {"Maud": (1, 0, Fraction(3, 10))}


def test_a_free_point_is_part_of_the_odds(trained, faces):
    maud = trained.character(trained.player, "Maud", wisdom=14)  # Trained: +7.
    faces(5, 3)
    ask(trained.gm, [maud.pk], Attempt(skill="spot", difficulty=15), roll_now=True)
    assert luck(trained.player) == {"Maud": (1, 1, Fraction(139, 160))}
    assert figures(trained.player).points.spent == 0


def test_a_ruling_changes_the_outcome_but_not_the_luck(trained, faces):
    maud = trained.character(trained.player, "Maud")
    faces(2)
    declare(trained.gm, roll(trained.player, maud.pk, CLIMB).pk, Outcome.SUCCESS)
    assert luck(trained.gm) == {"Maud": (1, 0, Fraction(3, 10))}
    assert figures(trained.gm).usage.skills[0].successes == 1


def test_void_automatic_entered_and_unmeasured_rolls_are_not_luck(trained, faces):
    gm, maud = trained.gm, trained.character(trained.player, "Maud")
    allow_real_dice(gm, allowed=True)
    faces(20, 20)
    void(gm, roll(gm, maud.pk, CLIMB).pk, "A slip")
    roll(gm, maud.pk, Attempt(skill="climb"))
    roll(gm, maud.pk, Attempt.of(skill="climb", difficulty=15, automatic="success"))
    roll(gm, maud.pk, Attempt(skill="climb", difficulty=15, faces=(20,)))
    assert luck(gm) == {}
    usage = figures(gm).usage
    assert (usage.checks, usage.void, usage.skills[0].successes) == (3, 1, 2)


def test_an_opposed_check_counts_for_those_who_see_both_sides(x_in_six, faces):
    maud = x_in_six.character(x_in_six.player, "Maud", ranks={"stealth": 3}, dexterity=13)
    guard = x_in_six.npc("Guard", ranks={"search": 2}, shown=True)
    faces(1, 6)
    roll(x_in_six.player, maud.pk, Attempt(skill="stealth", target=guard.pk))
    assert luck(x_in_six.gm) == {"Maud": (1, 1, Fraction(7, 12)), "Guard": (1, 0, Fraction(5, 12))}
    assert luck(x_in_six.player) == {}


def test_a_point_that_wins_a_contest_has_turned_it(trained, faces):
    maud = trained.character(trained.player, "Maud")
    odo = trained.character(trained.teammate, "Odo")
    faces(10, 10, 1)
    made = roll(trained.player, maud.pk, Attempt(skill="climb", opposed=True, target=odo.pk))
    spend_point(trained.player, made.pk)
    assert luck(trained.gm) == {}
    keep(trained.teammate, made.opponent_id)
    # Of 400 pairs of faces, 190 favour the actor, and the 20 ties go to the defender.
    assert luck(trained.player) == {
        "Maud": (1, 0, Fraction(190, 400)),
        "Odo": (1, 1, Fraction(210, 400)),
    }
    assert figures(trained.player).points == Points(turned=1)


def test_points_are_sorted_by_what_the_viewer_knows_they_bought(trained, faces):
    gm, maud = trained.gm, trained.character(trained.player, "Maud")
    secret = Attempt.of(skill="climb", difficulty=15, secret=True)
    for attempt, dice in ((CLIMB, (13, 2)), (CLIMB, (13, 1)), (secret, (15, 1)), (CLIMB, (14, 1))):
        rest(gm)
        faces(*dice)
        last = spend_point(trained.player, roll(gm, maud.pk, attempt).pk)
    void(gm, last.pk, "A slip")
    assert figures(gm).points == Points(turned=1, too_little=1, not_needed=1)
    assert figures(trained.player).points == Points(turned=1, too_little=1, unknown=1)


@pytest.mark.parametrize(
    ("checks", "successes", "verdict"),
    [
        (19, 19, "Too few to say"),
        (100, 60, "Ordinary luck"),
        (100, 61, "Lucky"),
        (100, 39, "Unlucky"),
    ],
)
def test_luck_is_remarkable_beyond_two_standard_deviations(checks, successes, verdict):
    even_chances = Fortune("Maud", checks, successes, Fraction(checks, 2), Fraction(checks, 4))
    assert even_chances.verdict == verdict


def test_numbered_monsters_share_a_row(x_in_six, faces):
    faces(1, 6)
    for goblin in monsters(x_in_six, count=2):
        x_in_six.roll(goblin, "swim")
    assert luck(x_in_six.gm) == {"Goblin": (2, 1, Fraction(1, 3))}
