"""Who and what is in the demo. Only here and in `scripts` are the shipped rulesets' keys named."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from skills.rules.builds import Move

GM = "demo-gm"
PEOPLE = {GM: "Greta", "demo-1": "Anna", "demo-2": "Ben", "demo-3": "Chidi", "demo-4": "Dara"}


@dataclass(frozen=True, kw_only=True)
class Part:
    """A character, as whoever plays it would fill in the sheet."""

    name: str
    player: str = GM
    level: int
    scores: tuple[int, ...]  # In the order of ATTRIBUTES.
    moves: tuple[Move, ...]
    fields: Mapping[str, object]
    health: tuple[int, ...]  # The maximums of the ruleset's last pools, in order.
    gear: str = ""  # A list, as it is typed.
    abilities: str = ""
    numbers: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # Of those, by name.
    counters: Mapping[str, int] = field(default_factory=dict)  # Each starts at this maximum.
    modifiers: tuple[tuple[str, str, int], ...] = ()  # Name, skill and value.
    formulas: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Story:
    ruleset: str
    name: str
    parts: tuple[Part, ...]
    pinned: tuple[str, ...]
    native_tongue: str = ""
    languages: Mapping[str, str] = field(default_factory=dict)  # Name and kind.
    areas: tuple[str, ...] = ()

    @property
    def slug(self) -> str:
        return f"demo-{self.ruleset}"


FORMULAS = (
    "1d6 # Wandering monsters",
    "2d6 # Reaction",
    "1d20 # Saving throw",
    "2d20kh1 + 2 # From the high ground",
    "d% # Loot",
    "3d6 * 10 # Silver in the strongbox",
    "1d12 # Hours of rain",
    "1d8 + 1d4 - 1 # Falling masonry",
)
VOID_REASONS = ("Rolled for the wrong character", "The door was open all along", "Tapped twice")


def _pick(kind: str, *keys: str) -> Move:
    return Move(kind=kind, keys=keys)


def _class(key: str, **ranks: int) -> tuple[Move, ...]:
    raised = (Move(kind="rank", keys=(k.replace("_", "-"),), rank=r) for k, r in ranks.items())
    return (_pick("class", key), *raised)


def _born(sign: str, social_class: str) -> tuple[Move, ...]:
    return (_pick("sign", sign), _pick("social_class", social_class))


def _feats(*names: str) -> tuple[Move, ...]:
    return tuple(Move(kind="feat", name=name) for name in names)


def _healing(formula: str) -> dict[str, str]:
    return {"formula": formula, "does": "healing"}


def _weapon(hit: str, damage: str, against: str = "defence") -> dict[str, str]:
    return {"hit": hit, "formula": damage, "against": against}


_SALT_BARROWS = Story(
    ruleset="x-in-6",
    name="The Salt Barrows",
    pinned=("bushcraft", "climb", "search", "stealth", "tinker", "poison", "magic"),
    native_tongue="Marsh Cant",
    languages={
        "Marsh Cant": "common",
        "Harbour Pidgin": "common",
        "Dwarvish": "exotic",
        "Sea Elvish": "exotic",
        "Barrow Runes": "obscure",
        "Old Liturgy": "obscure",
    },
    areas=("The altar", "Ferryman's hut", "North stair", "The ossuary", "Behind the tapestry"),
    parts=(
        Part(
            name="Maud Ashgrove",
            player="demo-1",
            level=5,
            scores=(13, 16, 10, 12, 9, 11),
            moves=_class("specialist", tinker=6, stealth=4, climb=3, sneak_attack=3),
            health=(14, 6),
            fields={
                "notes": "Owes the Locksmiths' Guild 200 silver.\nThe green key fits nothing yet.",
                "gm_notes": "The green key opens the ninth barrow.",
            },
            gear="Short sword, Dagger, Leather, Lockpicks, 6 iron spikes, 16400 XP, 85 silver",
            counters={"Torches": 6},
            formulas={"Dice with the guards": "2d6"},
        ),
        Part(
            name="Odo the Younger",
            player="demo-2",
            level=3,
            scores=(17, 9, 15, 8, 11, 13),
            moves=_class("fighter"),
            health=(15, 8),
            fields={"notes": "Looking for Odo the Elder."},
            gear="Polearm, Sword, Chain, Shield, 7 rations, Cheese x2, 5100 XP, 12 silver",
            numbers={"Chain": {"worn_adds": "AC +4, Swim -1"}},
        ),
        Part(
            name="Wren",
            player="demo-3",
            level=4,
            scores=(9, 13, 12, 11, 14, 8),
            moves=_class("specialist", bushcraft=5, search=4, navigation=2, swim=3),
            health=(10, 5),
            fields={"notes": "The causeway floods at dusk."},
            gear="Short bow, 30 arrows, Spear, Leather, Tide table, Tonic x2, 7300 XP, 40 silver",
            numbers={"Tonic": _healing("1d6 + 1")},
            formulas={"Days of food": "1d4"},
        ),
        Part(
            name="Sister Ysolde",
            player="demo-4",
            level=2,
            scores=(8, 10, 11, 15, 16, 14),
            moves=_class("specialist", first_aid=4, language=3, streetwise=2),
            health=(6, 5),
            fields={"notes": "Left the abbey with its only map."},
            gear="Staff, Surgeon's roll, Psalter, 2 healing draughts, 1900 XP, 6 silver",
            abilities="Mending touch x2",
            counters={"Bandages": 8},
        ),
        Part(
            name="Hob the Ferryman",
            level=2,
            scores=(14, 10, 13, 9, 13, 7),
            moves=_class("fighter", search=2, swim=4),
            health=(9,),
            fields={"shown": True, "gm_notes": "Paid to count who crosses."},
            gear="Boathook, Lantern",
            numbers={"Boathook": _weapon("Melee", "1d6", "ac")},
        ),
        Part(
            name="The Barrow Wight",
            level=6,
            scores=(16, 13, 10, 12, 14, 3),
            moves=_class("fighter", search=3, stealth=5),
            health=(18,),
            fields={"gm_notes": "Has followed them since the chapel."},
            gear="Chain",
            abilities="Cold grasp",
            numbers={"Cold grasp": _weapon("Melee", "2d6", "ac")},
        ),
    ),
)

_LANTERN_ROAD = Story(
    ruleset="trained",
    name="The Lantern Road",
    pinned=("spot", "listen", "sneak", "open", "climb", "persuade"),
    parts=(
        Part(
            name="Tamsin Vale",
            player="demo-1",
            level=5,
            scores=(10, 17, 12, 13, 14, 9),
            moves=(
                *_born("hare", "outcast"),
                _pick("category", "burglary"),
                *_feats("Light Step", "Quick Draw", "Night Eyes", "Cat's Fall", "Nimble Fingers"),
            ),
            fields={
                "notes": "Wanted in Emberwick under two other names.",
                "gm_notes": "The Margravine knows both.",
                "stat-defence": 14,
            },
            gear="2 daggers, Lockpicks, Grey cloak, Rope, 34 coins",
            numbers={
                "Dagger": _weapon("d20 + DEX + 3", "1d4 + DEX"),
                "Grey cloak": {"worn_adds": "Hide +1", "worn": "on"},
            },
            health=(26,),
            counters={"Lamp oil": 4},
        ),
        Part(
            name="Brannoc",
            player="demo-2",
            level=3,
            scores=(18, 11, 16, 8, 12, 10),
            moves=(
                *_born("bear", "peasant"),
                _pick("trade", "ride", "navigate"),
                *_feats("Shield Wall", "Cleave", "Iron Stomach"),
            ),
            fields={
                "notes": "Does not trust horses, or maps.",
                "stat-defence": 15,
            },
            gear="Maul, Scale coat, Crowbar, 5 rations, 9 coins",
            numbers={"Maul": _weapon("d20 + STR + 3", "1d12 + STR")},
            health=(31,),
            modifiers=(("Scale coat", "sneak", -2),),
        ),
        Part(
            name="Ilsabet Crane",
            player="demo-3",
            level=7,
            scores=(8, 12, 10, 18, 15, 13),
            moves=(
                *_born("owl", "burgher"),
                _pick("category", "mysteries"),
                _pick("feat", "increased-skill-points"),
                *_feats("Keen Memory", "Brewer", "Stargazer", "Steady Hands", "Cipher", "Warding"),
            ),
            fields={
                "notes": "Eleven lanterns are lit. The almanac lists twelve.",
                "stat-defence": 11,
            },
            gear="Staff, Almanac, Brass astrolabe, Cordial x3, 3 Flash powder, 61 coins",
            abilities="Warding x2",
            numbers={
                "Staff": _weapon("d20 + STR + 3", "1d6"),
                "Cordial": _healing("2d4 + 2"),
                "Flash powder": {"formula": "2d8", "does": "damage"},
            },
            health=(28,),
            formulas={"Hours at the eyepiece": "1d4"},
        ),
        Part(
            name="Perrin de Lisle",
            player="demo-4",
            level=2,
            scores=(13, 14, 11, 10, 8, 17),
            moves=(*_born("ram", "noble"), *_feats("Duellist", "Good Name")),
            fields={
                "notes": "Fourth son. Has a letter of introduction to everybody.",
                "stat-defence": 12,
            },
            gear="Rapier, Signet ring, Letters of introduction x9, 240 coins",
            numbers={"Rapier": _weapon("d20 + DEX + 2", "1d8 + DEX")},
            health=(15,),
        ),
        Part(
            name="Captain Orla Finch",
            level=4,
            scores=(14, 12, 13, 10, 14, 12),
            moves=_born("fox", "burgher"),
            fields={
                "shown": True,
                "gm_notes": "Honest, and three months unpaid.",
                "stat-defence": 15,
            },
            health=(30,),
            gear="Halberd",
            numbers={"Halberd": _weapon("d20 + STR + 3", "1d10 + STR")},
        ),
        Part(
            name="The Lamplighter",
            level=10,
            scores=(11, 18, 12, 16, 15, 14),
            moves=_born("owl", "outcast"),
            fields={
                "gm_notes": "Puts out one lantern each new moon.",
                "stat-defence": 16,
            },
            health=(52,),
            abilities="Witchfire x3",
            numbers={"Witchfire": _weapon("d20 + 8", "3d6")},
        ),
    ),
)

STORIES = (_SALT_BARROWS, _LANTERN_ROAD)
