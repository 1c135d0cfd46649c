"""A long campaign (the figure) against one of 1,000 rolls (medians)."""

from datetime import datetime
from functools import partial
from statistics import median

from tests.benchmarks.installations import SYSTEMS
from tests.benchmarks.report import compared
from tests.benchmarks.sampling import interleave
from tests.game import cards


def measure(installations, rounds):
    with installations.serving_both_sizes() as sites:
        for system in SYSTEMS:
            tables = small, large = [site.demo(system).watch() for site in sites]
            # Found first, while the history ends with the demo's rolls and not with these.
            pages = list(map(_pages, sites, tables, strict=False))
            rolls = interleave(small.wire, {"small": small.roll, "large": large.roll}, rounds(150))
            yield compared(f"{system}: roll", median(rolls["large"]), median(rolls["small"]), 1.1)
            for name in pages[0]:
                both = (visits[name] for visits in pages)
                yield _compare(f"{system}: {name}", small.wire, *both, rounds(20))


def _pages(site, table):
    player = table.players[0]
    history = {
        "first page": "",
        "deep page": f"before={_deep_mark(site, table)}",
        "by character": f"character={player.character}",
        "by skill": "skill=climb",
        "by outcome": "outcome=failure",
        "by a rare outcome": "outcome=void",
        "matching nothing": "skill=(dice)&outcome=success",
    }
    pages = {"sheet": (player, player.sheet), "GM screen": (table.gm, "screen/")}
    for role, person in (("GM", table.gm), ("player", player)):
        for name, query in history.items():
            pages[f"{role}'s history, {name}"] = (person, f"history/?{query}")
    return pages


def _deep_mark(site, table):
    """Five eighths of the way through, which at either size is the middle of a play session."""
    rolls = site.sql(
        "SELECT rolled_at FROM rolls_roll JOIN campaigns_campaign c ON c.id = campaign_id"
        " WHERE slug = ? ORDER BY number",
        table.slug,
    )
    [at] = rolls[len(rolls) * 5 // 8]
    return round(datetime.fromisoformat(f"{at}Z").timestamp() * 1e6)


def _compare(work, wire, small, large, rounds):
    def visit(person, path):
        return person.get(path).seconds

    works = {"small": partial(visit, *small), "large": partial(visit, *large)}
    samples = interleave(wire, works, rounds)
    queries = [person.queries(path) for person, path in (large, small)]
    shown = [len(cards(person.get(path).text)) for person, path in (large, small)]
    work += "; queries {}:{}".format(*queries)
    # A filter may fill a page in the long campaign only, which then has more to draw.
    if shown[0] != shown[1]:
        work += "; cards {}:{}".format(*shown)
    row = compared(work, median(samples["large"]), median(samples["small"]), 1.3)
    row.met &= queries[0] == queries[1]
    return row
