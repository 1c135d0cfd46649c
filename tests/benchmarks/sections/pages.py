"""Edits and pages, against the baseline roll (medians)."""

import secrets
from functools import partial
from statistics import median

from tests.benchmarks.installations import SYSTEMS
from tests.benchmarks.report import compared
from tests.benchmarks.sampling import LONG_PAUSE, PAUSE, interleave

CHARACTERS, NPCS = 8, 20
DEMO_NPCS = 2


def measure(installations, rounds):
    with installations.serving() as site:
        for system in SYSTEMS:
            table, baseline = site.demo(system), site.baseline(system)
            _fill_the_stage(table)
            yield from _pages(system, table, baseline, rounds(30))
            yield from _edits(system, table.watch(), baseline, rounds(25))


def _fill_the_stage(table):
    for player in table.players[: CHARACTERS - len(table.players)]:
        player.post("random-character/")
    for number in range(NPCS - DEMO_NPCS):
        table.gm.post("new-npc/", name=f"Bandit {number}")


def _pages(system, table, baseline, rounds):
    """Nobody is watching yet, so no push has drawn an edited page ahead of its request."""

    def after_an_edit_then_warm(person, path):
        table.edit_score()
        # By the GM, or the answer to the edit would have drawn the player's sheet already.
        table.gm.post(f"{player.sheet}fields/name/", value=f"Maud {secrets.token_hex(3)}")
        table.wire.pause(PAUSE)
        edited = person.get(path).seconds
        table.wire.pause(PAUSE)
        return edited, person.get(path).seconds

    player = table.players[0]
    pages = {
        "sheet page": (player, player.sheet, 3),
        f"GM screen, {CHARACTERS} characters, {NPCS} NPCs": (table.gm, "screen/", 6),
    }
    works = {name: partial(after_an_edit_then_warm, *page[:2]) for name, page in pages.items()}
    samples = interleave(table.wire, works | {"least": baseline.roll}, rounds)
    least = median(samples["least"])
    for name, (*_, most) in pages.items():
        edited, warm = map(median, zip(*samples[name], strict=True))
        yield compared(f"{system}: {name}, warm", warm, least, most)
        yield compared(f"{system}: {name}, after an edit", edited, least, most)


def _edits(system, table, baseline, rounds):
    edits = {
        "notes": (table.edit_notes, "the sheet"),
        "score": (table.edit_score, "the sheet"),
        "name": (table.edit_name, "all six"),
    }
    works = {name: edit for name, (edit, _) in edits.items()}
    samples = interleave(table.wire, works | {"least": baseline.roll}, rounds, LONG_PAUSE)
    least = median(samples["least"])
    for name, (_, watchers) in edits.items():
        answered, pushed = map(median, zip(*samples[name], strict=True))
        yield compared(f"{system}: {name} edit, answered", answered, least, 2)
        yield compared(f"{system}: {name} edit, pushed to {watchers}", pushed, least, 2)
