"""Text in any encoding, and workbook cells as they show."""

import io
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from skills.files.cell_formats import show_moment, show_number
from skills.files.layouts import Layout
from skills.files.names import Names
from skills.files.questions import Questions
from skills.files.spreadsheets import read_spreadsheet
from skills.files.tables import skill_list
from skills.files.transfer import decode
from skills.rules.refusal import Refusal

SAVED = Path(__file__).parent / "saved"
LISTS = {
    "Épée": "cp1252 mac_roman",
    "Überleben, Schlösser öffnen, Klettern, Fährtenlesen": "cp1252 mac_roman cp850",
    "Persuasión, Engaño, Percepción, Sigilo": "cp1252 mac_roman",
    "Скрытность": "cp1251 koi8_r cp866",
    "Wspinaczka, Pływanie, Zręczność, Łucznictwo": "cp1250 iso8859_2",
    "Tırmanış, Yüzme, İz sürme, Dövüş": "cp1254",
    "Αναρρίχηση, Κολύμβηση, Επιβίωση": "cp1253",
    "טיפוס, שחייה, התגנבות": "cp1255",
    "التسلق, السباحة, التخفي": "cp1256",
    "隠密, 水泳, 聞き耳, 応急手当": "cp932 euc_jp",
    "潜行, 游泳, 攀爬, 急救": "gbk",
    "潛行, 游泳, 攀爬, 急救": "big5",
    "은신, 수영, 등반, 응급처치": "cp949",
}


def rows(data):
    layout, table = Layout(read_spreadsheet(data), Questions()), skill_list("trained")
    layout.find_skill_list(table)
    return [[*record.cells.values(), *record.unread] for record in layout.records(table, Names({}))]


def workbook(heading, value, code):
    book, file = Workbook(), io.BytesIO()
    book.active.append(["name", heading])
    book.active.append(["Swim", value])
    book.active["B2"].number_format = code
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("names", LISTS)
def test_a_short_list_reads_the_same_in_each_encoding_that_holds_it(names):
    text = "\r\n".join(["name", *names.split(", "), ""])
    for encoding in [*LISTS[names].split(), "utf-8", "utf-8-sig", "utf-16", "utf-16-le"]:
        assert decode(text.encode(encoding)) == text, encoding


def test_one_accent_at_the_end_of_a_long_file_counts():
    text = "name\n" + "Swim\n" * 60_000 + "Épée\n"
    assert decode(text.encode()) == text


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
        "name\nSwim".encode("utf-16")[:-1],
    ],
    ids=["a picture", "cut short"],
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(Refusal, match="cannot be read as text"):
        decode(data)


def test_a_workbook_reads_as_libreoffice_shows_it():
    # LibreOffice 7.4 saved the workbook, and then the CSV file with each cell as shown.
    shown = rows((SAVED / "libreoffice.csv").read_bytes())
    assert len(shown) == 38
    assert rows((SAVED / "libreoffice.xlsx").read_bytes()) == shown


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (date(2025, 3, 4), "mm-dd-yy", "2025-03-04"),
        (-0.25, "0%", "-25%"),
        (0.5, "# ?/?", "1/2"),
        (0.5, "#.00", ".50"),
        (12_500, '0.0,"k"', "12.5k"),
        (0, '0;-0;"none"', "none"),
        (5551234, "000-0000", "5551234"),
        (True, "General", "TRUE"),
    ],
)
def test_a_cell_of_text_reads_as_it_shows(value, code, shown):
    assert rows(workbook("description", value, code)) == [["Swim", shown]]


@pytest.mark.parametrize("code", ["#,##0", "0.000", '0" minutes"', ";;;"])
def test_a_number_is_the_same_number_in_any_format(code):
    assert rows(workbook("minutes", 1250, code)) == [["Swim", "1250"]]


@given(
    st.text('0#?,.%/ E+-;"\\_*[]$@ymdhs1', max_size=12), st.floats(-1e300, 1e300), st.datetimes()
)
def test_no_format_stops_a_cell_from_being_read(code, number, moment):
    assert isinstance(show_number(number, code), str)
    assert isinstance(show_moment(moment, code), str)
