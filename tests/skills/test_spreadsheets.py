import io
import unicodedata
from functools import partial
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook, load_workbook

from skills.documents import duplicate, write_ruleset
from skills.files.exports import skill_rows
from skills.files.spreadsheets import read_spreadsheet, write_spreadsheet
from skills.files.transfer import MOST_BYTES
from skills.models import Ruleset
from skills.rules.refusal import Refusal
from tests.skills import workbooks
from tests.skills.admin_site import latest, url
from tests.skills.workbooks import confirm

load = partial(workbooks.load, skills_only=True)


def workbook(*rows, merge=None, before=None):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    if merge:
        book.active.merge_cells(merge)
    if before:
        book.create_sheet("Read me", 0).append(before)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("key", ["x-in-6", "trained"])
def test_an_export_rebuilds_the_list_and_changes_nothing_in_its_own(db, key, kind):
    ruleset = Ruleset.objects.get(key=key)
    data, copy = write_spreadsheet(skill_rows(ruleset), kind), duplicate(ruleset)
    assert not load(ruleset, data).differs
    copy.skills.all().delete()
    load(copy, data)
    copy.refresh_from_db()
    for name in ("skills", "categories"):
        assert write_ruleset(copy)[name] == write_ruleset(ruleset)[name]


@pytest.mark.parametrize("character", ["\x02", "\uffff"])
def test_a_character_that_xlsx_cannot_hold_is_exported_as_a_space(trained, character):
    trained.skills.create(name=f"Lock{character}picking")
    [lines] = read_spreadsheet(write_spreadsheet(skill_rows(trained), "xlsx")).values()
    assert any("Lock picking" in line.cells for line in lines)


RISKY = ["=1+1", "==1", "+1 to hit", "-1 to hit", "@home", "'=quoted", "'tis", "#N/A", 'a "b",\nc']


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_text_never_becomes_a_formula_and_comes_back_as_it_was(x_in_six, kind):
    skills = list(x_in_six.skills.all())[: len(RISKY)]
    for skill, text in zip(skills, RISKY, strict=True):
        x_in_six.skills.filter(pk=skill.pk).update(description=text)
    data = write_spreadsheet(skill_rows(x_in_six), kind)
    if kind == "csv":
        assert not any(f",{text}".encode() in data for text in RISKY[:5])
    else:
        rows = load_workbook(io.BytesIO(data)).active.iter_rows()
        assert {cell.data_type for row in rows for cell in row} == {"s", "n"}
    x_in_six.skills.update(description="")
    load(x_in_six, data)
    assert [latest(x_in_six).skills[skill.key].description for skill in skills] == RISKY


def test_a_name_that_holds_a_separator_or_is_shared_round_trips(trained):
    trained.categories.filter(key="wilds").update(name="Arms, Shadows")
    trained.skills.filter(key="hide").update(name="Spot", retired=True)
    assert not load(trained, write_spreadsheet(skill_rows(trained), "csv")).differs


CLEAN = (
    "name,attribute,categories,trained_only,description\n"
    'Épée,dexterity,"Arms, Athletics",yes,"It’s light; it\'s quick, too"\n'
    "Knots,dexterity,,no,\n"
)
HEADINGS = ["Name", "Attribute", "Categories", "Trained only", "Description"]
EPEE = ["Épée", "Dex", "Arms\nAthletics", True, "It’s light; it's quick, too"]
KNOTS = ["Knots", "Dex", None, False]
SEMICOLONS = (
    "name;attribute;categories;trained_only;description\r\n"
    'Épée;dexterity;Arms, Athletics;yes;"It’s light; it\'s quick, too"\r\nKnots;dexterity;;no;\r\n'
)
TABS = (
    "name\tattribute\tcategories\ttrained_only\tdescription\n"
    "Épée\tdexterity\tArms; Athletics\tyes\tIt’s light; it's quick, too\nKnots\tdexterity\n"
)
SAVED_AS = {
    "clean": CLEAN,
    "bom": CLEAN.encode("utf-8-sig"),
    "windows": SEMICOLONS.encode("cp1252"),
    "unicode text": TABS.encode("utf-16"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "old mac": CLEAN.replace("\n", "\r"),
    "sep line": f"sep=;\r\n{SEMICOLONS}",
    "title": f"Our skills, by Ada\n\n{CLEAN}",
    "title over semicolons": f"Skills\r\nBy Ada, Bea, Cal\r\n{SEMICOLONS}",
    "code fence": f"```csv\n{CLEAN}```\n",
    "empty rows": CLEAN.replace("\n", "\n,,,,\n\n"),
    "case": CLEAN.replace("name,attribute", "SKILL,Attribute").replace("Arms", "ARMS"),
    "spaces": CLEAN.replace(",dexterity,", " ,\xa0dexterity , ").replace("_only", " only "),
    "short words": CLEAN.replace("dexterity", "Dex").replace("yes", "x").replace(",no", ","),
    "TRUE": CLEAN.replace("yes", "TRUE").replace(",no", ",FALSE"),
    "repeated headings": CLEAN + CLEAN.splitlines()[0],
    "xlsx": workbook(HEADINGS, EPEE, KNOTS),
    "xlsx title": workbook(["Ours"], [], HEADINGS, EPEE, [], KNOTS, merge="A1:E1", before=["Hi"]),
    "xlsx merged": workbook(HEADINGS, EPEE, KNOTS, merge="B2:B3"),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(trained, how):
    assert load(trained, SAVED_AS[how]).summary.startswith("2 skills added, 0 changed")
    catalogue = latest(trained)
    epee, knots = catalogue.skills["epee"], catalogue.skills["knots"]
    assert (epee.name, epee.description) == ("Épée", "It’s light; it's quick, too")
    assert (epee.attributes, epee.trained_only) == (("dexterity",), True)
    assert (knots.attributes, knots.trained_only) == (("dexterity",), False)
    holders = [key for key, row in catalogue.categories.items() if "epee" in row.skills]
    assert holders == ["arms", "athletics"]


@pytest.mark.parametrize(
    "cell", ["Rope +1; Tier 2 load -2", "Rope: 1, Tier 2 load −2", "Rope (+1)\nTier 2 load-2"]
)
def test_quick_modifiers_are_read_as_people_write_them(x_in_six, cell):
    load(x_in_six, f'name,quick modifiers\nSwim,"{cell}"')
    assert latest(x_in_six).skills["swim"].quick_modifiers == (("Rope", 1), ("Tier 2 load", -2))


@pytest.mark.parametrize("cell", ["10", "+10", "10.0", "10,00", "1.00E+01"])
def test_a_number_is_read_however_it_was_formatted(x_in_six, cell):
    load(x_in_six, f"name;minutes\nSwim;{cell}\n")
    assert latest(x_in_six).skills["swim"].minutes == 10


@pytest.mark.parametrize("cell", ["1 200", "1\u202f200", "1’200"])
def test_thousands_that_cannot_be_a_fraction_are_read(x_in_six, cell):
    load(x_in_six, f"name;minutes\nSwim;{cell}\n")
    assert latest(x_in_six).skills["swim"].minutes == 1200


@pytest.mark.parametrize("name", ["Load −2", "É", "Naïve", "½ step", "Jump…", "Рома", "弓"])
def test_short_utf_8_is_never_taken_for_windows_text(x_in_six, name):
    load(x_in_six, f"key,name\nswim,{name}")
    assert latest(x_in_six).skills["swim"].name == name


def test_a_key_renames_and_a_column_left_out_changes_nothing(x_in_six):
    load(x_in_six, "key,name\nfirst-aid,Leechcraft\n,CLIMB\n")
    skills = latest(x_in_six).skills
    assert (skills["first-aid"].name, skills["first-aid"].effect) == ("Leechcraft", "heal")
    assert (len(skills), skills["climb"].name, len(skills["climb"].quick_modifiers)) == (
        12,
        "Climb",
        4,
    )


def test_a_group_replaces_the_list_with_its_own(trained):
    rows = "name,category,opposed by,page\nSail,Seafaring,Row,12\nRow,seafaring,,13\nSpot,,,\n"
    assert load(trained, rows, replace=True).unread == ["The column “page” is not read."]
    catalogue = latest(trained)
    assert [row.name for row in catalogue.skills.values() if not row.retired] == [
        "Row",
        "Sail",
        "Spot",
    ]
    assert catalogue.categories["seafaring"].skills == ("row", "sail")
    assert catalogue.skills["sail"].opposed_by == "row"


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ("Title\n\nname,attribute\nA,Dex\nB,Luck", "Row 5, column attribute: “Luck” is not one of"),
        ("name,passive\nA,maybe", "Row 2, column passive: “maybe” is neither yes nor no"),
        ("name;minutes\nA;1.000", "Row 2, column minutes: “1.000” is not a whole number"),
        ("name,minutes\nA,-1", "Row 2, column minutes: Ensure this value is greater"),
        ("name,minutes\nA,43200", "Row 2, column minutes: .*32,?767"),
        ("name,retry limit\nA,level", "Row 2, column retry_limit or subject: A retry limit needs"),
        ("name,categories\nA,Shadow", "Row 2, column categories: .* Is it “Shadows”"),
        ("name,opposed by\nA,Smell", "Row 2, column opposed_by: No skill is called “Smell”"),
        ("name,opposed by\nA,Awake", "Row 2, column opposed_by: Awake is never rolled"),
        ("name,passive\nHide,yes", "Row 2, column passive: It opposes"),
        ("name,effect\nA,heal", "Row 2, column effect: Trained d20 has no use"),
        ("name,quick modifiers\nA,Rope", "Row 2, column quick_modifiers: “Rope” is not a label"),
        ("name,quick modifiers\nA,Rope +11", "from -10 to 10"),
        ("name\nA\na", "Row 3, column name: Row 2 is also for A"),
        ("key,name\npaddle,Swim", "Row 2, column name: The skill with the key “swim”"),
        ("key,name\nno good,A", "Row 2, column key"),
        ("key,name\nswim,Swim\nTotal: 1,", "Row 3, column name: A skill needs a name"),
        ("name,description\nA,one, two\nB,three", "Row 2, column C: It has no heading"),
        ('name,description\nA,"open\nB,three', "Row 2 cannot be read"),
        ("name,atribute\nA,Dex", "Is it “attribute”"),
        ("name,skill\nA,B", "two columns give the name"),
        ("Swim,strength", "No row of headings"),
        ("name,attribute\n", "no skills"),
        ("name,minutes\nA,10\nTotal,10", "Row 3 looks like a total"),
        (CLEAN.replace("light", "li\0ght"), "cannot be read as text"),
        (workbook(["name", "minutes"], ["A", "=1+1"]), "Row 2, column B .* no saved result"),
        (workbook(["name", "description"], ["A", "#NAME?"]), "the error #NAME"),
        (workbook(["name"], ["A"], before=["name"]), "Several sheets"),
        (workbook(["name"], ["A"])[:900], "not a readable xlsx"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "xlsx",
)
def test_a_fault_is_placed_and_explained_and_nothing_changes(trained, rows, reason):
    before = latest(trained)
    with pytest.raises(Refusal, match=reason):
        load(trained, rows)
    assert latest(trained) is before


def test_files_past_the_limits_are_refused(x_in_six):
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * (MOST_BYTES + 1))
    for data, reason in [
        (b"x" * (MOST_BYTES + 1), "5 MB"),
        (packed.getvalue(), "5 MB once unpacked"),
        ("name\n" + "".join(f"Skill {n}\n" for n in range(5001)), "5,000 rows"),
    ]:
        with pytest.raises(Refusal, match=reason):
            load(x_in_six, data)


@pytest.fixture
def preview(host, x_in_six):
    file = SimpleUploadedFile("skills.csv", b"name;attribute\nSwim;Con\nLore;Int\n")
    return host.post(url(Ruleset, "import_skills", x_in_six.pk), {"file": file})


def test_the_admin_site_previews_before_it_changes(host, x_in_six, preview):
    assert "<ins>constitution</ins>" in preview.text
    assert "lore" not in latest(x_in_six).skills
    assert "1 skill added, 1 changed, 11 unchanged." in confirm(host, preview).text
    assert latest(x_in_six).skills["lore"].attributes == ("intelligence",)


def test_a_preview_is_void_once_the_ruleset_has_changed(host, x_in_six, preview):
    x_in_six.skills.filter(key="swim").update(attribute="strength")
    assert "has changed since the file was read" in confirm(host, preview).text
    assert "lore" not in latest(x_in_six).skills


def test_the_commands_export_and_import(idle_server, tmp_path):
    run, book, rows = idle_server.run, tmp_path / "skills.xlsx", tmp_path / "skills.csv"
    run("export-skills", "x-in-6", "--output", str(book))
    rows.write_text("name,attribute\nSwim,Str\n")
    assert "attribute: '' -> 'strength'" in run("import-skills", "x-in-6", str(rows)).stdout
    assert "1 changed" in run("import-skills", "x-in-6", str(book), "--dry-run").stdout
    assert "\nswim,Swim,strength," in run("export-skills", "X-IN-6").stdout
    refused = run("import-skills", "nope", str(rows), check=False)
    assert (refused.returncode, "x-in-6, trained" in refused.stderr) == (1, True)
