"""Whether a draft is a ruleset that could be played, by the models' own validation."""

from collections.abc import Iterable
from typing import Any

from django.core.exceptions import ValidationError

from skills.documents import LISTS
from skills.files.checking import Checker, repeated_names
from skills.files.columns import Labelled, Link
from skills.files.drafts import Draft
from skills.files.layouts import Record
from skills.files.shapes import Document
from skills.files.tables import Table, plain_values, table_of
from skills.files.transfer import Faults
from skills.models import ModifierBand, Ruleset
from skills.models.rulesets import check_modifier_table


def check(draft: Draft, ruleset: Ruleset) -> None:
    checker = Checker()
    for table, record, entry in draft.read:
        _check_line(draft, checker, table, record, entry)
    draft.insist()

    document, system = draft.document, ruleset.system
    settings = Ruleset(pk=ruleset.pk, **plain_values(Ruleset, document))
    rows: dict[str, dict[str, Any]] = {
        name: {e["key"]: model(ruleset=settings, **plain_values(model, e)) for e in document[name]}
        for name, model in LISTS.items()
    }
    for table in draft.records:
        if table.is_list:
            _check_names(draft, table, rows[table.member].values())
    tables = {table.member: table for table in draft.records}
    for name in LISTS:
        linking = [(entry, rows[name][entry["key"]]) for entry in document[name]]
        _check_links(draft, tables.get(name, table_of(system, name)), linking, rows)
    _check_links(draft, table_of(system, ""), [(document, settings)], rows)
    draft.insist()

    for listed in rows.values():
        in_play = {row.essential for row in listed.values() if not row.retired}
        if gone := sorted({row.essential for row in listed.values()} - in_play - {""}):
            raise Faults([f"That would leave no {what}, and characters need one." for what in gone])
    try:
        bands = [ModifierBand(**band) for band in document["modifiers"]]
        check_modifier_table(bands, settings.score_formula)
    except ValidationError as error:
        raise Faults([f"Modifiers: {reason}" for reason in error.messages]) from error


def _check_line(
    draft: Draft, checker: Checker, table: Table, record: Record, entry: Document
) -> None:
    for fields, reason in checker.faults(table.model(**plain_values(table.model, entry))):
        # The lines of settings share one row, and each answers for its own.
        if table.member or record.cells.keys() & fields:
            shown = {column.name: column.heading for column in table.shown if table.member}
            draft.fault(record, " or ".join(shown[n] for n in fields if n in shown), reason)
    for column in table.shown:
        for pair in entry[column.name] if isinstance(column, Labelled) else ():
            for _, reason in checker.faults(column.field.related_model(**pair)):
                draft.fault(record, column.heading, f"{pair['label']}: {reason}")
    # People mark an Advanced category in a column of their own, which cannot say what it needs.
    if entry.get("prerequisite") == "" and "advanced" in map(str.casefold, record.unread):
        reason = f"{entry['name']} is marked Advanced. Name the Basic category that it needs."
        draft.fault(record, table.columns["prerequisite"].heading, reason)


def _check_names(draft: Draft, table: Table, rows: Iterable[Any]) -> None:
    lines = draft.lines[table.member]
    for first, second in repeated_names(rows):
        ours, other = (second, first) if second.key in lines else (first, second)
        if lines.get(ours.key) in draft.records[table]:
            noun = other._meta.verbose_name
            reason = f"The {noun} with the key “{other.key}” is also called {other.name}."
            draft.fault(lines[ours.key], table.first.heading, reason)


def _check_links(
    draft: Draft, table: Table, linking: list[tuple[Document, Any]], rows: dict[str, dict[str, Any]]
) -> None:
    settings = (record for of, record, _ in draft.read if not of.member)
    own_lines = {name: record for record in settings for name in record.cells}
    for column in table.columns.values():
        if not isinstance(column, Link) or not column.field.is_relation:
            continue
        [name] = column.lists
        linked = [(row, rows[name][e[column.name]]) for e, row in linking if e[column.name]]
        for row, target in linked:
            setattr(row, column.name, target)
        for row, target in linked:
            try:
                row.clean()
            except ValidationError as error:
                line = draft.lines[table.member].get(row.key) or own_lines.get(column.name)
                if line and column.name in line.cells:
                    draft.fault(line, column.heading if table.member else "", error.messages[0])
                elif line := draft.lines[name].get(target.key):
                    _blame_target(draft, line, row, target, error.messages[0])


def _blame_target(draft: Draft, line: Record, row: Any, target: Any, reason: str) -> None:
    """The file left the link alone, and changed the row that it leads to."""
    if getattr(target, "is_check", True):
        return draft.fault(line, "", reason)
    [table] = (table for table in draft.records if table.member == "skills")
    why = "Observers roll it" if isinstance(row, Ruleset) else f"It opposes {row}"
    heading = table.columns["passive" if target.passive else "effect"].heading
    return draft.fault(line, heading, f"{why}, so {target} must stay a check.")
