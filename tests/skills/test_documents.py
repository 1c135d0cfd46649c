import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from skills.documents import duplicate, read_ruleset, write_ruleset
from skills.files.shapes import from_json
from skills.models import Ruleset
from skills.rules.refusal import Refusal
from skills.shipped import SHIPPED
from tests.skills.admin_site import url


@pytest.mark.parametrize("key", SHIPPED)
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
        ({"version": 3}, "not a version 2"),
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


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"skills": {}}, "skills must be a list"),
        ({"skills": ["Swim"]}, r"skills\[0\] must be an object"),
        ({"skills": [{"name": "A", "passive": "no"}]}, r"skills\[0\].passive must be true or"),
        ({"skills": [{"name": "A", "atribute": "wisdom"}]}, "Is it “attribute”"),
        ({"skills": [{"name": "A\0"}]}, "not text"),
        ({"skills": [{"name": "A", "minutes": 10**30}]}, r"skills\[0\].minutes"),
        ({"skills": [{"name": "A", "retry_limit": "level"}]}, "needs a subject"),
        ({"skills": [{"name": "A", "effect": "heal"}]}, "Trained d20 has no use"),
        ({"skills": [{"name": "A"}, {"name": "a"}]}, "two rows are named A"),
        ({"skills": [{"name": "A"}] * 5001}, "5,000 rows"),
        ({"skills": [{}]}, r"skills\[0\].name"),
        ({"modifiers": [{"lowest": 3}]}, r"modifiers\[0\].highest"),
        ({"origins": [{"name": "A", "kind": "sign", "retired": True}]}, "every Ancient Sign is"),
        ({"starting_points": 100}, "from 0 to 99"),
    ],
)
def test_a_misshapen_document_is_refused_with_the_place(trained, change, reason):
    with pytest.raises(Refusal, match=reason):
        read_ruleset(write_ruleset(trained) | change)
    assert Ruleset.objects.count() == len(SHIPPED)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b'{\n"a": 1,}', "line 2"),
        (b'{"a": 1, "a": 2}', "twice"),
        (b"[" * 100_000, "nested too deeply"),
        (b"[]", "not a Boxcars ruleset"),
    ],
    ids=["comma", "twice", "deep", "list"],
)
def test_a_file_that_is_no_document_is_refused(db, data, reason):
    with pytest.raises(Refusal, match=reason):
        read_ruleset(from_json(data))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_admin_site_exports_and_imports_a_whole_ruleset(host, trained, encoding):
    trained.skills.filter(key="swim").update(name="Épée")
    text = host.get(url(Ruleset, "export", trained.pk)).text
    file = SimpleUploadedFile("rules.json", text.replace("\n", "\r\n").encode(encoding))
    host.post(url(Ruleset, "import"), {"file": file})
    made = {"key": "trained-d20-copy", "name": "Trained d20 (copy)"}
    assert write_ruleset(Ruleset.objects.last()) == write_ruleset(trained) | made
