import json

import pytest

from skills.documents import duplicate, read_ruleset, write_ruleset
from skills.models import Ruleset
from skills.rules.refusal import Refusal


@pytest.mark.parametrize("key", ["x-in-6", "trained"])
def test_a_round_trip_through_json_loses_nothing(db, key):
    document = write_ruleset(Ruleset.objects.get(key=key)) | {"key": "ours", "name": "Ours"}
    assert write_ruleset(read_ruleset(json.loads(json.dumps(document)))) == document


def test_copies_have_names_and_rows_of_their_own(trained):
    first, second = duplicate(trained), duplicate(trained)
    assert (first.name, second.name) == ("Trained d20 (copy)", "Trained d20 (copy 2)")
    assert first.skills.get(key="hide").opposed_by.ruleset == first
    assert first.categories.get(key="burglary").prerequisite.ruleset == first


def category(key, **values):
    return {"key": key, "name": key.title(), **values}


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"version": 2}, "not a version 1"),
        ({"system": "gurps"}, "not a valid choice"),
        ({"modifiers": []}, "at least one band"),
        ({"observer_skill": "smell"}, "“smell”, which the file does not list"),
        ({"observer_skill": "awake"}, "never rolled"),
        ({"categories": [category("a", skills=["smell"])]}, "“smell”"),
        (
            {"categories": [category("a", prerequisite="b"), category("b", prerequisite="a")]},
            "A needs B needs A",
        ),
        ({"categories": [category("a"), category("a")]}, "cannot be used"),
    ],
)
def test_a_faulty_document_creates_nothing(trained, change, reason):
    with pytest.raises(Refusal, match=reason):
        read_ruleset(write_ruleset(trained) | {"key": "ours"} | change)
    assert not Ruleset.objects.filter(key="ours").exists()
