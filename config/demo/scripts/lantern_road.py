"""Four people are hired to find out who is putting out the lanterns of a mountain road."""

from config.demo.beats import (
    Ask,
    Camp,
    Consult,
    Dose,
    Level,
    Light,
    Note,
    Reward,
    Stage,
    Try,
    Turns,
)
from config.demo.fighting import Battle, Monsters
from config.demo.table import Evening
from skills.rules.builds import Move

PREPARATIONS = (Stage("Lamplighter", "on_stage", to=False),)

_THE_TOLL_AT_EMBERWICK = (
    Note("Twelve lanterns keep the road over the pass. The one at Emberwick has gone out."),
    Consult(
        "Reaction", 7, "Finch is glad of any help.", "Finch takes them for the culprits, at first."
    ),
    Try(
        "Perrin",
        "persuade",
        "Captain Finch has heard of my family, and waives the toll.",
        "Captain Finch has heard of my family, and doubles the toll.",
        difficulty=15,
    ),
    Try(
        "Tamsin",
        "disguise",
        "Walked past my own wanted poster.",
        "The gate clerk looked at me twice.",
        difficulty=15,
        seen_by="private",
    ),
    Note("Finch hires them to look into it. She cannot spare a guard, or pay in advance."),
    Stage("Finch", "on_stage", to=False),
    Try(
        "Tamsin",
        "pick-locks",
        "The lantern house is open, and not a scratch on it.",
        "The lock held. Brannoc has a crowbar.",
        difficulty=15,
    ),
    Light(),
    Try(
        "Ilsabet",
        "search",
        "The oil is full and the wick is whole. It was pinched out.",
        "Soot, pigeons, and no clue.",
        difficulty=15,
    ),
    Turns(2),
    Monsters("Oil thief", 3, "2d6 + 3", "knife +3 d6", "Defence 12"),
    Ask(
        "listen",
        "Something creaks in the loft",
        "{} heard whispering overhead.",
        "Nobody heard the whispering overhead.",
        difficulty=15,
    ),
    Stage("Oil thief", "shown"),
    Battle("Oil thief", at=("Brannoc", "Tamsin")),
    Try(
        "Brannoc",
        "intimidate",
        "Woke one up. They only came for the oil. A tall man told them when.",
        "Woke one up. He fainted again.",
        difficulty=10,
    ),
    Note(
        "On the sill lies a brass snuffer, engraved with a list of dates. The next is the new moon."
    ),
    Reward("The toll house's thanks", {"xp": 600, "coins": 50}),
)

_WOLVES_IN_THE_PASS = (
    Camp(healing=30),
    Note("Three days' climb to the second lantern, and four until the new moon."),
    Try(
        "Brannoc",
        "navigate",
        "Did not use the map. Got there.",
        "Used the map. Lost half a day.",
        difficulty=15,
    ),
    Ask(
        "climb",
        "The road has slid into the gorge",
        "The road had slid into the gorge. {} crossed without a slip.",
        "The road had slid into the gorge, and all four followed it.",
        harm="1d4 # Scree",
        difficulty=10,
    ),
    Try("Perrin", "swim", mistake="Meant Spot. There is no water here"),
    Try(
        "Perrin",
        "spot",
        "Paw prints, and a man's boots walking among them.",
        "A very fine view.",
        difficulty=10,
    ),
    Light(),
    Monsters("Wolf", 3, "2d6 + 6", "bite +6 d6+1", "Defence 12"),
    Turns(3),
    Note("Perrin goes ahead with the torch, since someone of rank should."),
    Stage("Wolf", "shown"),
    Battle("Wolf", at=("Perrin",), falls="Perrin"),
    Dose("Ilsabet", "Perrin"),
    Note("In my letter home there will have been nine wolves.", "Perrin"),
    Try(
        "Ilsabet",
        "arcane-lore",
        "Their collars are plaited from lamp wick. Someone called them here.",
        "They wear collars. I do not know the work.",
        difficulty=20,
    ),
    Note("The Lamplighter watched from the ridge, and now knows their faces.", seen_by="gm"),
    Reward("Silver from the wolves' collars", {"xp": 1200, "coins": 85}),
    Level("Perrin", (Move(kind="feat", name="Hard to Kill"),)),
)

_THE_NEW_MOON = (
    Camp(healing=30),
    Note("The second lantern is still burning. Its keeper has laid the table for five, and gone."),
    Light("Lantern", 24),
    Try(
        "Tamsin",
        "search",
        "The keeper's log is under the hearthstone. The last page is about us.",
        "Turned the place over. Only spoons.",
        difficulty=15,
    ),
    Turns(3),
    Try(
        "Ilsabet",
        "history",
        "The lanterns were not built to light the road. They were built to close it.",
        "The almanac does not say who built the lanterns.",
        difficulty=15,
    ),
    Note("If it comes to it, I can be over the pass by morning. Alone.", "Tamsin", "private"),
    Monsters("Soot hound", 2, "2d6 + 9", "bite +4 d6", "Defence 13", shown=True),
    Note("At moonset, two shapes climb out of the chimney."),
    Battle("Soot hound", at=("Brannoc", "Ilsabet")),
    Ask(
        "resolve",
        "The flame leans towards the door",
        "The flame leaned towards the door. {} stood firm.",
        "The flame leaned towards the door, and all four backed away.",
        difficulty=15,
    ),
    Note("Someone knocks, politely."),
)

EVENINGS = (
    Evening("The toll at Emberwick", _THE_TOLL_AT_EMBERWICK),
    Evening("Wolves in the pass", _WOLVES_IN_THE_PASS),
    Evening("The new moon", _THE_NEW_MOON),
)
