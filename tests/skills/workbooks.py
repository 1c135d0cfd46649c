"""Workbooks, made and filled in as a GM would."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook, load_workbook

from skills.files.exports import write_workbook
from skills.files.imports import Plan, Upload
from skills.files.questions import Questions
from skills.files.transfer import contents
from skills.models import Ruleset
from tests.skills.admin_site import url

BOOK = {
    "Skills": [
        ["Skill", "Attribute", "Category"],
        ["Sail", "Dex", "Seafaring"],
        ["Swim", "Str", "Seafaring"],
        ["Spot", "Wis", "Watch"],
        ["Gunnery", "Int", "Piracy"],
    ],
    "Categories": [
        ["Category", "Type", "Requires"],
        ["Piracy", "Advanced", "Seafaring"],
        ["Seafaring", "Basic"],
        ["Watch", "Basic"],
    ],
    "Signs": [["Sign", "Categories"], ["The Gull", "Watch"]],
    "Social classes": [["Name", "Grants"], ["Sailor", "Seafaring"]],
}


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def made(sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return saved(book)


def exported(ruleset):
    ruleset.refresh_from_db()
    return load_workbook(io.BytesIO(write_workbook(ruleset)))


def fill(sheet, first, cells):
    """Type into the row that starts with those cells, which is added if there is none."""
    rows = [row[: len(first)] for row in sheet.values]
    if first not in rows:
        sheet.append(first)
    number = [*rows, first].index(first) + 1
    for heading, value in cells.items():
        headings = [cell.value for cell in sheet[1]]
        column = [*headings, heading].index(heading) + 1
        sheet.cell(1, column).value = heading
        sheet.cell(number, column).value = value


def plan(ruleset, data, answers=None, **options):
    data = data.encode() if isinstance(data, str) else data
    return Plan(ruleset, Upload(contents(io.BytesIO(data)), **options), Questions(answers))


def load(ruleset, data, answers=None, **options):
    planned = plan(ruleset, data, answers, **options)
    planned.carry_out()
    return planned


def upload(host, ruleset, data, **fields):
    file = SimpleUploadedFile("rules.xlsx", data)
    return host.post(url(Ruleset, "import_workbook", ruleset.pk), {"file": file, **fields})


def confirm(host, preview, **fields):
    sent = {"previewed": preview.context["previewed"], **fields}
    return host.post(preview.request["PATH_INFO"], sent, follow=True)
