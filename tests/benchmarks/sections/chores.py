"""Other pages: a long campaign with 200 more NPCs and 1,000 more skills, against a small one."""

import html
import re
from itertools import cycle
from statistics import median

from tests.benchmarks.installations import SYSTEMS
from tests.benchmarks.report import compared
from tests.benchmarks.sampling import interleave
from tests.benchmarks.spreadsheets import NEW_SKILLS, skill_list

NEW_NPCS = (0, 200)
ADMIN_LISTS = (
    "skills/skill",
    "skills/category",
    "skills/feat",
    "skills/ruleset",
    "campaigns/campaign",
    "accounts/user",
)


def measure(installations, rounds):
    with installations.serving_both_sizes() as sites:
        hosts = [site.demo("trained").gm for site in sites]
        small, large = map(_import_skills, hosts, NEW_SKILLS, strict=False)
        for step in small:
            yield compared(f"skill import, {step} (once)", large[step], small[step])
        for system in SYSTEMS:
            tables = [site.demo(system) for site in sites]
            for table, npcs in zip(tables, NEW_NPCS, strict=True):
                for number in range(npcs):
                    table.gm.post("new-npc/", name=f"Bandit {number}")
            yield from _compare(sites[0].wire, *map(_at_the_table, tables), rounds(5), system)
        yield from _compare(sites[0].wire, *map(_in_the_admin, hosts), rounds(3), "admin")


def _compare(wire, small, large, rounds, place):
    for name in small:
        answers = interleave(wire, {"large": large[name], "small": small[name]}, rounds)
        figures = (median(a.seconds for a in answers[size]) for size in ("large", "small"))
        yield compared(f"{place}: {name}", *figures)


def _trained_rules(host):
    listed = host.get("/admin/skills/ruleset/").text
    return re.search(r'href="(/admin/skills/ruleset/\d+/)change/">Trained d20<', listed)[1]


def _import_skills(host, count):
    path = f"{_trained_rules(host)}skills/import/"
    preview = host.upload(path, skill_list(count))
    previewed = html.unescape(re.search(r'name="previewed" value="([^"]+)"', preview.text)[1])
    return {"preview": preview.seconds, "confirm": host.post(path, previewed=previewed).seconds}


def _at_the_table(table):
    """Players take turns, since each may have only so many characters."""
    gm, player, players = table.gm, table.players[0], cycle(table.players)
    file = player.get(f"{player.sheet}export/").text
    new = player.post("random-character/").headers["hx-redirect"]

    def level_up():
        gm.post(f"{new}fields/level/", value=1)
        return player.post(f"{new}fields/level/", value=2)

    def choose_the_rest():
        owner = next(players)
        draft = owner.post("new-character/", name="Draft").headers["hx-redirect"]
        return owner.post(f"{draft}choose-the-rest/")

    return {
        "sheet page": lambda: player.get(player.sheet),
        "GM screen": lambda: gm.get("screen/"),
        "rules page": lambda: player.get("rules/"),
        "new character": lambda: next(players).post("new-character/", name="Draft"),
        "choose the rest of a draft": choose_the_rest,
        "random character": lambda: next(players).post("random-character/"),
        "new NPC": lambda: gm.post("new-npc/", name="Guard"),
        "level up": level_up,
        "print a sheet": lambda: player.get(f"{player.sheet}print/"),
        "export a character": lambda: player.get(f"{player.sheet}export/"),
        "import a character": lambda: next(players).upload("import-character/", file),
    }


def _in_the_admin(host):
    rules = _trained_rules(host)
    file = host.get(f"{rules}export/").text
    pages = {f"list of {name}": f"/admin/{name}/" for name in ADMIN_LISTS} | {
        "export skills as CSV": f"{rules}skills.csv",
        "export skills as XLSX": f"{rules}skills.xlsx",
        "export a ruleset": f"{rules}export/",
    }
    return {name: lambda path=path: host.get(path) for name, path in pages.items()} | {
        "import a ruleset": lambda: host.upload("/admin/skills/ruleset/import/", file)
    }
