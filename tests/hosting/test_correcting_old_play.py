"""Mistakes that were made under 0.1.0 are corrected under this release.

The database was written by 0.1.0, and the comments below say what was played.
"""

import gzip
import json
from pathlib import Path

from tests.server import Server

PLAYED = Path(__file__).with_name("uncorrected-0.1.0.sqlite3.gz")
CORRECT = """
import json
from characters.campaigns.models import Seat
from characters.systems import sheet_of
from rolls.actions.corrections import undo, void

def correct(slug, name, *numbers):
    gm = Seat.objects.get(campaign__slug=slug, is_gm=True)
    for entry in (gm.campaign.entries.get(number=number) for number in numbers):
        if entry.kind == "roll":
            void(gm, entry.roll_id, "A slip")
        else:
            undo(gm, entry.number, "A slip")
    sheet = sheet_of(gm.campaign.characters.get(name=name))
    print(json.dumps({
        "pools": [pool.value for pool in sheet.pools],
        "points": sheet.points_left,
        "marks": [mark.name for mark in sheet.marks],
        "items": [[item.name, item.value] for item in sheet.character.items.all()],
        "notes": sheet.character.notes,
        "met": [each.name for each in gm.campaign.languages.filter(met=True)],
    }))

for step in %r:
    correct(*step)
"""
# The campaign, the character and the entries to strike, with what must then be so.
STEPS = {
    # 7 damage, and First Aid for 2.
    ("x-in-6", "Osric", 17, 18): {"pools": [4, 4], "marks": []},
    # Sneak Attacks of 3 and of 10.
    ("x-in-6", "Fen", 22): {"pools": [4, 0]},
    ("x-in-6", "Fen", 26): {"pools": [4, 4]},
    # Rolls for Elvish, and for Dwarvish, which the GM had listed as met.
    ("x-in-6", "Mira", 32, 36): {"marks": [], "met": ["Dwarvish"]},
    # The middle one of three edits to a note; using two torches; removing the rest.
    ("x-in-6", "Tam", 40, 43, 44): {"notes": "Paid Odo.", "items": [["Torch", 5]]},
    # 2 damage, after 1 damage that 0.1.0 had undone.
    ("x-in-6", "Tam", 46): {"pools": [4, 4]},
    # 3 off the Hit points counter, which then lost 4 more; a Rest after a spent point; its roll.
    ("trained", "Isa", 7, 13): {"pools": [6], "items": [], "points": 2},
    ("trained", "Isa", 10): {"points": 3},
}


def test_sheets_end_as_if_the_struck_events_had_never_happened(tmp_path):
    server = Server(tmp_path)
    server.environment.pop("DATABASE_URL", None)
    server.data.mkdir()
    server.database.write_bytes(gzip.decompress(PLAYED.read_bytes()))
    assert "Applying rolls.0004" in server.run("verify").stderr

    sheets = map(json.loads, server.shell(CORRECT % list(STEPS)).splitlines())
    for (step, expected), sheet in zip(STEPS.items(), sheets, strict=True):
        assert {name: sheet[name] for name in expected} == expected, step
    server.run("verify")
