"""Four people cross a tidal marsh to look for a missing father."""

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
from config.demo.fighting import Battle, Cliffhanger, Monsters
from config.demo.table import Evening
from skills.rules.builds import Move

PREPARATIONS = (Stage("Wight", "on_stage", to=False),)

_LOW_TIDE = (
    Note("Odo the Elder walked out to the barrows at midsummer. His boots came back on the tide."),
    Consult(
        "Reaction",
        7,
        "Hob the ferryman likes them, and is sorry to be counting them.",
        "Hob the ferryman dislikes them on sight.",
    ),
    Try(
        "Ysolde",
        "streetwise",
        "The eel-wives say that the ferryman has been paying in very old silver.",
        "Nobody on the quay will talk to a nun.",
    ),
    Note("Hob rows them as far as the causeway, and will not say why he goes no farther."),
    Stage("Hob", "on_stage", to=False),
    Try(
        "Wren",
        "navigation",
        "Found the old marker posts. Dry feet so far.",
        "Lost the marker posts in the fog. We wade.",
    ),
    Ask(
        "swim",
        "The tide comes over the causeway",
        "The tide caught them halfway. {} reached the first barrow unaided.",
        "The tide caught them halfway, and threw all four of them up on the first barrow.",
        harm="1d3 # Cold water",
    ),
    Try("Wren", "bushcraft", "Driftwood fire, and samphire for supper.", "Nothing here will burn."),
    Light(),
    Monsters("Barrow crab", 3, "1d6 + 2", "claw +1 d4", "AC 12, Morale 7"),
    Try(
        "Wren",
        "search",
        "A pick marked O, wedged in the lintel. He came this way.",
        at="The first barrow",
    ),
    Try(
        "Maud",
        "climb",
        "Down the shaft without a sound. The floor is moving.",
        "Went down the shaft faster than planned. The floor is moving.",
    ),
    Stage("Barrow crab", "shown"),
    Battle("Barrow crab", at=("Maud", "Odo")),
    Try(
        "Maud",
        "tinker",
        "The burial chest had a lock worth meeting.",
        "The lock beat me. Odo opened the chest with a rock.",
    ),
    Note("In the chest: grave silver, and a note in the Elder's writing. “Ask at the chapel.”"),
    Note(
        "My green key has the same mark as that chest. Not telling the others yet.",
        "Maud",
        "private",
    ),
    Reward("The first barrow", {"xp": 1600, "silver": 90}),
)

_THE_DROWNED_CHAPEL = (
    Camp(healing=12),
    Note("The chapel stands clear of the water for two hours a day. Its bell is still wet."),
    Try(
        "Ysolde",
        "language",
        "Over the door: “We keep the ninth shut.”",
        "Cannot read the words over the door. I should have attended to my lessons.",
        at="Old Liturgy",
    ),
    Light(),
    Try("Odo", "tinker", mistake="The door was open all along"),
    Try(
        "Wren",
        "search",
        "Nine hollows in the altar. Eight have a green key in them.",
        at="The altar",
    ),
    Try(
        "Maud",
        "search",
        "Someone has slept here this summer, and left a cheese rind.",
        at="The vestry",
    ),
    Monsters("Drowned monk", 3, "2d6 + 2", "bell rope +4 d8", "AC 11, Morale 12"),
    Turns(2),
    Note(
        "Ysolde rings the bell, to see what happens. Three of the brothers come up for the service."
    ),
    Stage("Drowned monk", "shown"),
    Battle("Drowned monk", at=("Ysolde",), falls="Ysolde"),
    Dose("Wren", "Ysolde"),
    Note("I would like it written down that the bell was a reasonable idea.", "Ysolde"),
    Ask(
        "magic",
        "The bell rings again by itself",
        "The bell rang again. {} heard only a bell, and no name in it.",
        "The bell rang again, and each of them heard their own name in it.",
    ),
    Note("The second bell woke the Barrow Wight. It follows a day behind them.", seen_by="gm"),
    Reward("The abbot's plate", {"xp": 3200, "silver": 150}),
    Level(
        "Ysolde",
        (
            Move(kind="rank", keys=("first-aid",), rank=5),
            Move(kind="rank", keys=("language",), rank=4),
        ),
    ),
)

_WHAT_THE_FERRYMAN_KNEW = (
    Camp(healing=12),
    Stage("Hob", "on_stage"),
    Note("Back at the quay, Hob's boat is tied up and his shutters are closed at noon."),
    Try(
        "Maud",
        "climb",
        "In by the smoke hole. Unbarred the door for the others.",
        "The thatch gave way. I am in, at any rate.",
    ),
    Try(
        "Wren",
        "search",
        "A tally stick under the bed: five gone out, none come back.",
        at="Ferryman's hut",
    ),
    Try(
        "Maud",
        "sleight-of-hand",
        "Pocketed Hob's spare oarlock. He goes nowhere without us.",
        "Tried for Hob's purse and got a fish hook.",
        seen_by="private",
    ),
    Note("Hob comes out of the eel barrel and confesses. Wreckers pay him to count who crosses."),
    Monsters("Wrecker", 2, "2d6 + 3", "cudgel +2 d6", "AC 12, Morale 8", shown=True),
    Note("His employers arrive to collect."),
    Battle("Wrecker", at=("Odo", "Wren")),
    Try(
        "Ysolde",
        "language",
        "Their chart is in runes. It marks a stair on the north side of the ninth barrow.",
        "Their chart is in runes. Hob points to the ninth barrow and will not touch it.",
        at="Barrow Runes",
    ),
    Note("Hob saw my father alive nine days ago. NINE DAYS.", "Odo"),
    Try(
        "Wren",
        "bushcraft",
        "Smoked enough eel for a week underground.",
        "The gulls had the eels. Short rations.",
    ),
    Reward("The wreckers' purse", {"xp": 1000, "silver": 61}),
    Stage("Hob", "on_stage", to=False),
)

_UNDER_THE_NINTH_BARROW = (
    Camp(healing=12),
    Note("Hob rows them all the way this time. The ninth barrow has a green door."),
    Note("So, about this key.", "Maud"),
    Turns(4),
    Light(),
    Try("Wren", "search", "Bare footprints going down, the Elder's size.", at="North stair"),
    Consult("Wandering", 2, "", "Something is coming. Goblins, once they reach the ossuary."),
    Turns(5),
    Light(),
    Monsters("Goblin", 3, "1d6 + 2", "spear +1 d6", "AC 13, Morale 7"),
    Try(
        "Maud",
        "climb",
        "Across the broken gallery, and a rope fixed for the rest.",
        "The gallery will not hold. We go the long way round.",
    ),
    Turns(3),
    Try("Wren", "search", "One of these skulls is a lid.", at="The ossuary"),
    Ask("poison", "Grave dust fills the ossuary", harm="1d4 # Grave dust"),
    Stage("Goblin", "shown"),
    Note("The goblins came down the north stair. One is wearing the Elder's hat."),
    Cliffhanger("Goblin", at=("Odo", "Odo", "Maud")),
)

EVENINGS = (
    Evening("Low tide", _LOW_TIDE),
    Evening("The drowned chapel", _THE_DROWNED_CHAPEL),
    Evening("What the ferryman knew", _WHAT_THE_FERRYMAN_KNEW),
    Evening("Under the ninth barrow", _UNDER_THE_NINTH_BARROW),
)
