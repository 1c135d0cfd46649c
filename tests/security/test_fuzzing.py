"""Damaged files and odd formulas get a result or a refusal with a reason, and nothing else."""

import io
import json
import re
from copy import deepcopy
from zipfile import ZipFile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from characters.files.arrival import import_character
from characters.files.documents import write_character
from skills.catalogues import catalogue_of
from skills.documents import read_ruleset, write_ruleset
from skills.files.exports import skill_rows, write_workbook
from skills.files.shapes import from_json
from skills.files.spreadsheets import read_spreadsheet, write_spreadsheet
from skills.reference import reference_context
from skills.rules.refusal import Refusal
from tests.rolls.fights.conftest import monsters
from tests.security.scene import undone
from tests.skills.workbooks import load
from tests.table import Table, client_for

NUMBERS = st.sampled_from([-1, 0, 1, 21, 100, 2**15, 2**31, 2**63, -(2**63) - 1, 10**30])
WORDS = st.sampled_from(
    ["", " ", "\0", "\ud800", "²", "٣", "İ", "ß" * 80, "x" * 500, "=1+1", "1e999", "9" * 5000]
)
TEXT = WORDS | st.text(max_size=8)
VALUES = st.recursive(
    st.none() | st.booleans() | NUMBERS | st.floats() | TEXT,
    lambda values: st.lists(values, max_size=2) | st.dictionaries(TEXT, values, max_size=2),
    max_leaves=3,
)


@pytest.fixture(params=["x-in-6", "trained"])
def table(request, db):
    return Table.of(request.param)


@pytest.fixture
def fuzz(full):
    """Runs an attempt on many examples, undoing each. Some must be refused, and some not."""

    def run(attempt):
        outcomes = set()

        @settings(max_examples=1000 if full else 40, suppress_health_check=list(HealthCheck))
        @given(st.data())
        def each(data):
            with undone():
                try:
                    attempt(data.draw)
                except Refusal as refusal:
                    # A reason that cannot be encoded cannot be shown.
                    outcomes.add("refused" if str(refusal).encode() else "unexplained")
                else:
                    outcomes.add("accepted")

        each()
        assert outcomes == {"accepted", "refused"}

    return run


def places(value):
    members = value.items() if isinstance(value, dict) else enumerate(value)
    for key, member in members:
        yield value, key
        if isinstance(member, dict | list):
            yield from places(member)


def damaged_document(draw, document):
    document = deepcopy(document)
    for _ in range(draw(st.integers(1, 2))):
        found = list(places(document))
        # By name first, or the long lists would take nearly every blow.
        name = draw(st.sampled_from(sorted({key for _, key in found if isinstance(key, str)})))
        holder, key = draw(st.sampled_from([place for place in found if place[1] == name]))
        kind = type(holder[key])
        alike = st.sampled_from([each[at] for each, at in found if type(each[at]) is kind])
        extreme = st.just(holder[key] * 2) if kind is list else NUMBERS if kind is int else TEXT
        holder[key] = deepcopy(draw(draw(st.sampled_from([alike, extreme, VALUES]))))
    return from_json(json.dumps(document).encode())


def damaged_bytes(draw, data):
    start = draw(st.integers(0, len(data)))
    return data[:start] + draw(st.binary(max_size=6)) + data[start + draw(st.integers(0, 40)) :]


def load_skills(ruleset, data):
    load(ruleset, data, skills_only=True)


def test_a_damaged_ruleset(table, fuzz):
    document = write_ruleset(table.campaign.ruleset)

    def attempt(draw):
        ruleset = read_ruleset(damaged_document(draw, document))
        ruleset.refresh_from_db()
        catalogue_of(ruleset)
        reference_context(ruleset)

    fuzz(attempt)


def test_a_damaged_character(table, fuzz):
    maud = table.character(table.player, "Maud", level=3)
    maud.items.create(kind="formula", name="Axe", formula="1d8")
    maud.items.create(kind="modifier", name="Load", value=-1, skill="climb")
    if table.campaign.ruleset.system == "x-in-6":
        maud.marks.create(kind="known", skill="language", name="Elvish", subject="elvish")
    document, client = write_character(table.gm, maud), client_for(table.gm)

    def attempt(draw):
        seat = draw(st.sampled_from([table.gm, table.player]))
        character = import_character(seat, damaged_document(draw, document))
        for page in ("", "edit/"):
            assert client.get(character.get_absolute_url() + page).status_code == 200

    fuzz(attempt)


def test_a_csv_with_odd_cells_or_damaged_bytes(table, fuzz):
    ruleset = table.campaign.ruleset
    original = skill_rows(ruleset)[:6]
    cells = TEXT | NUMBERS | st.sampled_from([cell for row in original for cell in row])

    def attempt(draw):
        rows = [list(row) for row in original]
        row = draw(st.sampled_from(rows))
        row[draw(st.integers(0, len(row) - 1))] = draw(cells.filter(lambda c: c != "\ud800"))
        data = write_spreadsheet(rows, "csv")
        load_skills(ruleset, damaged_bytes(draw, data) if draw(st.booleans()) else data)

    fuzz(attempt)


def test_a_whole_workbook_with_an_odd_cell(table, fuzz):
    ruleset = table.campaign.ruleset
    original = {
        title: [line.cells for line in lines[:4]]
        for title, lines in read_spreadsheet(write_workbook(ruleset)).items()
    }
    known = st.sampled_from([cell for rows in original.values() for row in rows for cell in row])

    def attempt(draw):
        title = draw(st.sampled_from(list(original)))
        rows = deepcopy(original[title])
        row = draw(st.sampled_from(rows))
        odd = (TEXT | NUMBERS | known).filter(lambda cell: "\ud800" not in str(cell))
        row[draw(st.integers(0, len(row) - 1))] = draw(odd)
        data = write_spreadsheet(rows, "csv")
        load(ruleset, data, name=f"{title}.csv", replace=draw(st.booleans()))
        ruleset.refresh_from_db()
        reference_context(ruleset)

    fuzz(attempt)


def test_a_workbook_damaged_inside_or_out(table, fuzz):
    ruleset = table.campaign.ruleset
    original = write_spreadsheet(skill_rows(ruleset)[:4], "xlsx")
    with ZipFile(io.BytesIO(original)) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    values = st.sampled_from([b"", b"0", b"-1", b"e", b"d", b"b", b"XFD1048576", b"9" * 12])

    def attempt(draw):
        name = draw(st.just("xl/worksheets/sheet1.xml") | st.sampled_from(list(parts)))
        xml = parts[name]
        start, end = draw(st.sampled_from([m.span(1) for m in re.finditer(rb'="(.*?)"', xml)]))
        xml = (
            damaged_bytes(draw, xml)
            if draw(st.booleans())
            else xml[:start] + draw(values) + xml[end:]
        )
        with ZipFile(file := io.BytesIO(), "w") as book:
            for each, content in (parts | {name: xml}).items():
                book.writestr(each, content)
        data = file.getvalue()
        load_skills(ruleset, damaged_bytes(draw, data) if draw(st.booleans()) else data)

    fuzz(attempt)


def test_an_odd_formula_from_the_form_to_its_card(x_in_six, fuzz):
    client = client_for(x_in_six.player)
    pieces = st.sampled_from([*"d%+-*/()# \0٣²", "1000", "0", "kh", "kl", "d6", "+2d20", "9" * 99])

    def attempt(draw):
        formula = draw(st.sampled_from(["", "2d6"])) + "".join(draw(st.lists(pieces, max_size=5)))
        response = client.post(x_in_six.url("new-roll"), {"formula": formula})
        if response.status_code == 422:
            raise Refusal(response.context["refusal"])
        assert "<article" in response.text

    fuzz(attempt)


def test_an_odd_stat_block(table, fuzz):
    words = "bite|2 claws|+3|-|d6|1d8+1|2-8|(|)|,| or |/|DEX|Stealth|saves|15|99999999999|"
    typed = st.lists(st.sampled_from(words.split("|")), max_size=4).map(" ".join)

    def attempt(draw):
        field = draw(st.sampled_from(["health", "attacks", "others"]))
        monsters(table, **{field: draw(typed)})

    fuzz(attempt)
