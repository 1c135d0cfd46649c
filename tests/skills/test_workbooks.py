"""A whole ruleset as one workbook, out and in."""

import io

import pytest
from openpyxl import load_workbook

from skills.documents import LISTS, duplicate, write_ruleset
from skills.files.exports import write_workbook
from skills.models import Ruleset
from skills.rules.builds import offered
from skills.rules.refusal import Refusal
from skills.shipped import SHIPPED
from tests.skills.admin_site import latest
from tests.skills.test_saved_files import SAVED
from tests.skills.workbooks import BOOK, exported, fill, load, made, plan, saved


def names(rows):
    return [row.name for row in offered(rows)]


def contents(ruleset):
    """Without its name, or the order of the numbers on a line, which means nothing."""
    document = write_ruleset(ruleset)
    for line in (line for row in document["classes"] for line in row["levels"]):
        line |= {name: sorted(line[name].split(", ")) for name in ("stats", "ranks")}
    return document | {"key": "", "name": ""}


def section(planned, title):
    return next(each for each in planned.sections if each.title == title)


@pytest.mark.parametrize("key", SHIPPED)
def test_an_export_rebuilds_a_ruleset_and_changes_nothing_in_its_own(db, key):
    ruleset = Ruleset.objects.get(key=key)
    data, copy, before = write_workbook(ruleset), duplicate(ruleset), latest(ruleset)
    planned = load(ruleset, data, replace=True)
    assert (planned.differs, planned.unread, planned.notes) == (False, [], [])
    assert latest(ruleset) is before

    copy.categories.update(prerequisite=None)
    for name in (*LISTS, "bands"):
        getattr(copy, name).all().delete()
    Ruleset.objects.filter(pk=copy.pk).update(notice="", score_formula="d6", difficulties=[])
    load(copy, data)
    copy.refresh_from_db()
    assert contents(copy) == contents(ruleset)


def test_an_export_speaks_in_names_and_plain_words(trained, x_in_six):
    book = exported(trained)
    assert book.sheetnames[:4] == ["Skills", "Categories", "Signs", "Social classes"]
    assert next(book["Categories"].values)[:3] == ("Name", "Prerequisite", "Description")
    assert ("The Bear", "Arms, Wilds") in [row[:2] for row in book["Signs"].values]
    assert ("Difficulties", "10, 15, 20, 25, 30") in book["Settings"].values
    headings, *lines = exported(x_in_six)["Class tables"].values
    fighter = dict(zip(headings, next(r for r in lines if r[:2] == ("Fighter", 4)), strict=True))
    assert (fighter["Needs"], fighter["Attack"], fighter["Poison save"]) == (8000, 5, 10)


@pytest.mark.parametrize("how", ["made here", "saved by LibreOffice"])
def test_a_hand_made_workbook_replaces_the_starter_catalogue(trained, how):
    data = made(BOOK) if how == "made here" else (SAVED / "hand-made.xlsx").read_bytes()
    planned = load(trained, data, replace=True)
    catalogue = latest(trained)
    assert names(catalogue.skills) == ["Gunnery", "Sail", "Spot", "Swim"]
    assert names(catalogue.categories) == ["Piracy", "Seafaring", "Watch"]
    assert sorted(names(catalogue.origins)) == ["Sailor", "The Gull"]
    assert catalogue.categories["piracy"].prerequisite == "seafaring"
    assert catalogue.categories["seafaring"].skills == ("sail", "swim")
    assert (catalogue.origins["sailor"].kind, catalogue.notice) == ("social_class", "")
    assert planned.unread == ["The column “Type” of Categories is not read."]
    assert section(planned, "Social classes").retired == ["Outcast", "Peasant", "Burgher", "Noble"]
    assert section(planned, "Feats").kept == ["Increased Skill Points", "Recover Lost"]
    assert not load(trained, data, replace=True).differs


def test_without_replace_the_rest_is_kept_and_named(trained):
    planned = load(trained, made(BOOK))
    assert section(planned, "Social classes").kept == ["Outcast", "Peasant", "Burgher", "Noble"]
    assert "starter catalogue" in latest(trained).notice
    assert "Alchemy" in names(latest(trained).skills)


def test_replacing_keeps_a_notice_that_the_group_wrote(trained):
    load(trained, made({"Settings": [["Notice", "Ask Ada."]]}))
    load(trained, made(BOOK), replace=True)
    assert latest(trained).notice == "Ask Ada."


def test_replacing_brings_back_what_the_file_lists(trained):
    original = made({"Skills": [["Name"], *([name] for name in names(latest(trained).skills))]})
    load(trained, made({"Skills": [["Name"], ["Spot"]]}), replace=True)
    load(trained, original, replace=True)
    assert not any(skill.retired for skill in latest(trained).skills.values())


def test_either_sheet_may_say_what_a_category_holds(trained):
    sheets = {
        "Skills": [["Name", "Category 1", "Category 2"], ["Sail", "Athletics", "Wilds"], ["Row"]],
        "Categories": [["Name", "Skills"], ["Athletics", "Row; Swim"]],
    }
    load(trained, made(sheets))
    categories = latest(trained).categories
    assert categories["athletics"].skills == ("row", "sail", "swim")
    assert {"sail", "track"} < {*categories["wilds"].skills}


def test_a_category_that_the_file_refills_loses_the_retired_skills(trained):
    load(trained, made(BOOK | {"Categories": [["Name"], ["Arms"], ["Athletics"]]}), replace=True)
    assert latest(trained).categories["athletics"].skills == ()


def test_a_renamed_row_is_still_found_by_the_cells_that_use_its_old_name(x_in_six):
    book, before = exported(x_in_six), latest(x_in_six)
    fill(book["Stats"], ("Poison save",), {"Name": "Venom"})
    fill(book["Stats"], ("Ranged AC",), {"Name": "Cover"})
    planned = load(x_in_six, saved(book), replace=True)
    assert planned.summary.startswith("0 rows added, 2 changed")
    assert (latest(x_in_six).classes, latest(x_in_six).items) == (before.classes, before.items)


def test_a_class_table_changes_line_by_line_and_is_replaced_whole(x_in_six):
    table = [["Class", "Level", "Attack", "Climb"], ["Fighter", 4, 7, 2]]
    load(x_in_six, made({"Class tables": table}))
    line = latest(x_in_six).classes["fighter"].at(4)
    assert (dict(line.stats)["attack"], dict(line.stats)["poison_save"]) == (7, 10)
    assert (line.needs, line.ranks) == (8000, (("climb", 2),))
    planned = load(x_in_six, made({"Class tables": table}), replace=True)
    assert "Fighter 5" in section(planned, "Class tables").removed
    assert [line.level for line in latest(x_in_six).classes["fighter"].levels] == [4]


def test_a_retired_item_that_names_a_deleted_stat_does_not_stop_an_import(x_in_six):
    x_in_six.items.create(name="Relic", adds="sanctity +1", retired=True)
    assert not load(x_in_six, saved(exported(x_in_six))).differs


def test_new_pools_are_emptied_in_the_order_listed(x_in_six):
    load(x_in_six, made({"Pools": [["Name"], ["Vigour"], ["Flesh"], ["Bone"]]}), replace=True)
    assert names(latest(x_in_six).pools) == ["Vigour", "Flesh", "Bone"]


def test_a_csv_file_is_the_list_that_it_is_named_after(trained):
    load(trained, "Name,Needs\nPiracy,Arms\n", name="categories.csv")
    assert latest(trained).categories["piracy"].prerequisite == "arms"


def test_everything_unread_is_named(trained):
    skills = [["Our skills"], ["Name", None, "Page"], ["Sail", "see Ada", 4]]
    sheets = {"Skills": skills, "Spells": [["Name"]], "Feats": [["Name"], ["Tough"]]}
    book = load_workbook(io.BytesIO(made(sheets | {"Settings": [["Author", "Ada"]]})))
    book["Feats"].sheet_state = "hidden"
    assert [note for note in plan(trained, saved(book)).unread if "not read" in note] == [
        "The sheet “Spells” is not read.",
        "The sheet “Feats” is hidden or empty, and is not read.",
        "Row 1 of Skills is above the headings, and not read.",
        "The column B of Skills is not read.",
        "The column “Page” of Skills is not read.",
        "Settings, row 1, “Author”, is not read.",
    ]


def test_importing_skills_alone_names_the_sheets_that_it_passes_over(trained):
    planned = plan(trained, made(BOOK), skills_only=True, replace=True)
    assert "The sheet “Signs” is not read." in planned.unread
    assert "The Owl would train a new character in no skill." in planned.notes


@pytest.mark.parametrize(("answer", "key"), [("athletics", "athletics"), ("Athletic", "athletic")])
def test_a_near_miss_waits_for_its_answer(trained, answer, key):
    data = made({"Skills": [["Name", "Categories"], ["Vault", "Athletic"], ["Dive", "athletic"]]})
    assert len(plan(trained, data).questions.open) == 1
    with pytest.raises(Refusal, match="Is it “Athletics”"):
        load(trained, data)
    load(trained, data, {"Athletic": answer})
    assert {"vault", "dive"} <= {*latest(trained).categories[key].skills}


def test_a_sheet_or_a_heading_can_be_a_near_miss(trained):
    data = made({"Classes": [["Name", "Catagories"], ["Sailor", "Wilds"]]})
    load(trained, data, {"Classes": "Social classes", "Catagories": "Categories"})
    assert latest(trained).origins["sailor"].categories == ("wilds",)


def test_no_text_on_any_sheet_becomes_a_formula(x_in_six):
    for name in LISTS:
        getattr(x_in_six, name).update(description="=1+1")
    x_in_six.stats.filter(key="attack").update(name="=Attack")
    Ruleset.objects.filter(pk=x_in_six.pk).update(notice="=2+2")
    book = exported(x_in_six)
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}
    assert not load(x_in_six, saved(book)).differs


@pytest.mark.parametrize(
    ("sheets", "reason"),
    [
        ({"Sheet1": [["Name"], ["A"]]}, "No sheet is named after a list. .* Skills, Categories"),
        ({"Signs": [["Name"], ["A"]], "Ancient Signs": [["Name"], ["B"]]}, "are one list"),
        ({"Signs": [["Title"], ["A"]]}, "one column of Signs must be headed “Name”"),
        ({"Signs": [["Name"]]}, "no Ancient Sign, and characters need one"),
        ({"Signs": [["Name"], ["Noble"]]}, "Signs, row 2, column Name: .* also called Noble"),
        ({"Signs": [["Name", "Key"], ["A", "noble"]]}, "column Key: That is the key of Noble"),
        ({"Categories": [["Name", "Kind"], ["A", "Advanced"]]}, "A is marked Advanced"),
        (
            {"Categories": [["Name", "Needs"], ["A", "B"], ["B", "A"]]},
            "row 2, .* A needs B needs A",
        ),
        ({"Feats": [["Name", "Points"], ["A", 2]]}, "Feats, row 2, column Effect or Points"),
        ({"Settings": [["System", "X-in-6"]]}, "Settings, row 1.*: That is for another system"),
        ({"Settings": [["Starting points", 100]]}, "Settings, row 1: .* from 0 to 99"),
        ({"Settings": [["No sure things", "yes"]]}, "Trained d20 has no use for this"),
        ({"Settings": [["Observer skill", "Awake"]]}, "Settings, row 1: Awake is never rolled"),
        ({"Settings": [["Score formula", "d100"]]}, "Modifiers: d100 rolls from 1 to 100"),
        ({"Modifiers": [["Lowest", "Highest", "Modifier"], [3, 18]]}, "It needs a number"),
        ({"Stats": [["Name", "Formula"], ["Aa", "Bb"], ["Bb", "Aa"]]}, "go in a circle"),
        ({"Rolls": [["Name", "Formula"], ["A", "d20 + Luck"]]}, "the roll A: .*Luck"),
        ({"Items": [["Name", "Adds"], ["A", "Luck +1"]]}, "column Adds: No stat or .* “Luck”"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_fault_is_placed_and_nothing_on_any_sheet_is_imported(trained, sheets, reason):
    before = latest(trained)
    sound = {} if "Sheet1" in sheets else {"Counters": [["Name"], ["Fame"]]}
    with pytest.raises(Refusal, match=reason):
        load(trained, made(sheets | sound), replace=True)
    assert latest(trained) is before


def test_the_commands_export_ask_and_import(idle_server, tmp_path):
    run, file = idle_server.run, tmp_path / "rules.xlsx"
    run("export-rules", "trained", "--output", str(file))
    book = load_workbook(file)
    fill(book["Skills"], ("Vault",), {"Categories": "Athletic"})
    book.save(file)
    asked = run("import-rules", "trained", str(file), check=False)
    assert (asked.returncode, '--answer "Athletic=Athletics"' in asked.stderr) == (1, True)
    done = run("import-rules", "trained", str(file), "--answer", "Athletic=Athletics")
    assert "Add Vault\n    Categories: 'Athletics'" in done.stdout


def test_an_export_that_was_filled_in_with_libreoffice_adds_what_was_typed(x_in_six):
    # "1/2" and "+3 Luck" were typed as they are, into the first empty row of each sheet.
    load(x_in_six, (SAVED / "filled-in.xlsx").read_bytes())
    catalogue = latest(x_in_six)
    assert (catalogue.stats["luck"].pinned, catalogue.rolls["fortune"].description) == (True, "1/2")
    assert catalogue.items["rabbits-foot"].adds == (("luck", 3),)
