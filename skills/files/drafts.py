"""A ruleset's document as a file would leave it. Nothing here touches the database."""

from collections import ChainMap, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from functools import partial

from skills.documents import SHAPE
from skills.files.columns import Column
from skills.files.layouts import Layout, Record
from skills.files.memberships import Said, reconcile
from skills.files.names import NOTHING, Index, Names
from skills.files.shapes import Document
from skills.files.spreadsheets import tidy
from skills.files.tables import Table, table_of
from skills.files.transfer import MOST_FAULTS, MOST_ROWS, Faults
from skills.models.rows import KEYED_TOGETHER
from skills.rules.names import name_key
from skills.rules.refusal import Refusal


class Draft:
    def __init__(
        self,
        before: Document,
        layout: Layout,
        *,
        replace: bool,
    ) -> None:
        self.before, self.questions, self.replace = before, layout.questions, replace
        self.records: dict[Table, list[Record]] = {}
        self.document = deepcopy(before)
        self.names, self._old_names = Names(self.document), Names(before)
        self.read: list[tuple[Table, Record, Document]] = []  # Each sound line, and its row.
        self.lines: dict[str, dict[str, Record]] = defaultdict(dict)  # By list, and then by key.
        self.retiring: dict[str, set[str]] = defaultdict(set)
        self.notes: list[str] = []
        self._faults: list[tuple[str, int, str]] = []
        self._offered: dict[tuple[str, ...], dict[str, str]] = {}

        # Every row has its name before any cell refers to one.
        for table in layout.titles:
            if table.is_list:
                self.records[table] = layout.records(table, self.names)
                self._read_list(table)
        self.names.clear()
        for table in layout.titles:
            if not table.is_list:
                self.records[table] = layout.records(table, self.names)
                self._read_parts(table)
        for table, record, entry in self.read:
            self._set(table, record, entry, links=True)
        skills, categories = self._said("skills", "categories"), self._said("categories", "skills")
        reconcile(before, self.document, skills, categories)

    def fault(self, record: Record, heading: str, reason: str) -> None:
        self._faults.append((record.sheet, record.number, f"{record.at(heading)}: {reason}"))
        if len(self._faults) > MOST_FAULTS:
            self.insist()

    def insist(self) -> None:
        if self._faults:
            raise Faults([fault[2] for fault in sorted(self._faults, key=lambda f: f[:2])])

    @contextmanager
    def _reading(self, record: Record, column: Column) -> Iterator[None]:
        try:
            yield
        except Faults:
            raise
        except Refusal as refusal:
            self.fault(record, column.heading, str(refusal))

    def _said(self, name: str, column: str) -> Said:
        return {key: column in record.cells for key, record in self.lines[name].items()}

    def _is_whole(self, table: Table, record: Record) -> bool:
        if record.overflow:
            reason = "It has no heading. If a cell holds the separator, put that cell in quotes."
            self.fault(record, record.overflow, reason)
        elif table.member and not record.cells[table.first.name]:
            what = "a name" if table.is_list else "this"
            article = "An" if table.noun[0] in "aeiou" else "A"
            self.fault(record, table.first.heading, f"{article} {table.noun} needs {what}.")
        else:
            return True
        return False

    def _read_list(self, table: Table) -> None:
        lines, index = self.lines[table.member], Index(table.entries(self.document))
        records = [record for record in self.records[table] if self._is_whole(table, record)]
        # Keys first, so that a row with none cannot take a row or a key that another names.
        for record in sorted(records, key=lambda record: not record.cells.get("key")):
            entry = self._entry(table, index, record)
            by = table.columns["key" if record.cells.get("key") else "name"].heading
            if not table.fixed.items() <= entry.items():
                self.fault(record, by, f"That is the key of {entry['name']}, of another kind.")
            elif (earlier := lines.setdefault(entry["key"], record)) is not record:
                self.fault(record, by, f"Row {earlier.number} is also for {entry['name']}.")
            else:
                entry["retired"] &= not self.replace
                self._set(table, record, entry, links=False)
                self.read.append((table, record, entry))
        for entry in table.entries(self.document):
            if self.replace and entry["key"] not in lines and not entry["retired"]:
                entry["retired"] = True
                self.retiring[table.member].add(entry["key"])
        if table.member != "skills":  # Skills are looked up, so they stay in order of name.
            self._place_new_rows(table)

    def _entry(self, table: Table, index: Index, record: Record) -> Document:
        """The row with the line's key or, if it has no key, its name. Failing that, a new one."""
        key, name = record.cells.get("key", ""), record.cells["name"]
        every = self.names[(table.member,)]
        entry = every.keyed(key) if key else index.by_name.get(name_key(name))
        # Another line may have renamed it, which frees the name.
        if entry is None or not (key or name_key(entry["name"]) == name_key(name)):
            entry = self._add(table, name, key)
            index.add(entry)
        return entry

    def _add(self, table: Table, name: str, key: str = "") -> Document:
        index = self.names[(table.member,)]
        if len(index.by_key) >= MOST_ROWS:
            raise Faults([f"{table.title} would pass the limit of {MOST_ROWS:,} rows."])
        entry: Document = {member: [] for member in SHAPE[table.member][0]} | table.blank
        peers = KEYED_TOGETHER if table.member in KEYED_TOGETHER else (table.member,)
        taken = ChainMap(*(self.names[(peer,)].by_key for peer in peers))
        entry |= {"name": " ".join(name.split()), "key": key or table.model.key_for(name, taken)}
        self.document[table.member].append(entry)
        index.add(entry)
        return entry

    def _place_new_rows(self, table: Table) -> None:
        """A new row with no position follows the line above it. For pools, order is a rule."""
        old, last = self._old_names[(table.member,)].by_key, 0
        read = sorted((each for each in self.read if each[0] is table), key=lambda e: e[1].number)
        for _, record, entry in read:
            if entry["key"] not in old and not record.cells.get("position"):
                entry["position"] = last + 1
            last = entry["position"]

    def _read_parts(self, table: Table) -> None:
        records = [record for record in self.records[table] if self._is_whole(table, record)]
        if not table.member:
            entries = [self.document] * len(records)
        elif not table.parent:
            entries = self.document[table.member] = [table.blank for _ in records]
        else:
            return self._read_nested(table, records)
        for record, entry in zip(records, entries, strict=True):
            self._set(table, record, entry, links=False)
            self.read.append((table, record, entry))
        return None

    def _read_nested(self, table: Table, records: list[Record]) -> None:
        """A line is for the part that has the values of its first two columns."""
        owner, own = list(table.columns.values())[:2]
        rows = self.names[owner.lists].by_key
        lines: dict[tuple[str, object], Record] = {}
        for record in records:
            probe = table.blank
            self._set(table, record, probe, links=True, only=(owner, own))
            if not (row := rows.get(probe.pop(owner.name))):
                continue
            if (identity := (row["key"], probe[own.name])) in lines:
                self.fault(record, own.heading, f"Row {lines[identity].number} is also for that.")
                continue
            lines[identity], parts = record, row[table.member]
            entry = next((part for part in parts if part[own.name] == probe[own.name]), probe)
            parts += [probe] if entry is probe else []
            cells = {name: text for name, text in record.cells.items() if name != owner.name}
            self._set(table, record := record._replace(cells=cells), entry, links=False)
            self.read.append((table, record, entry))
        for key, row in rows.items():
            # A retired row keeps its parts, for the sheets that still have it.
            if self.replace and not row["retired"]:
                row[table.member] = [p for p in row[table.member] if (key, p[own.name]) in lines]

    def _set(
        self,
        table: Table,
        record: Record,
        entry: Document,
        *,
        links: bool,
        only: tuple[Column, ...] = (),
    ) -> None:
        cells = (
            (table.columns[name], text) for name, text in record.cells.items() if name != "key"
        )
        for column, text in (*cells, *record.figures):
            if column in only if only else bool(column.lists) == links:
                with self._reading(record, column):
                    self._set_cell(table, record, entry, column, text)

    def _set_cell(
        self, table: Table, record: Record, entry: Document, column: Column, text: str
    ) -> None:
        find, held = partial(self._find, record.at(column.heading)), entry[column.name]
        if column.name in table.unread:
            if text.casefold() not in NOTHING and (
                column.lists or column.read(text, self.names, find) != column.blank
            ):
                raise Refusal(f"{table.system_name} has no use for this. Leave it empty.")
            return
        try:
            value = column.put(column.read(text, self.names, find), held)
        except Refusal:
            # A retired item may name a stat that has been deleted, and its export must come back.
            if not text or text != column.write(held, self.names):
                raise
            return
        if column.name == "system" and value != held:
            raise Refusal(f"That is for another system. This ruleset's is {table.system_name}.")
        # Neither what nobody can see nor a name in another case is a change to what players read.
        fold = str.casefold if column.name in ("name", "subject") else str
        written = (fold(tidy(str(column.write(each, self.names)))) for each in (value, held))
        if value != held and len(set(written)) > 1:
            entry[column.name] = value

    def _find(self, place: str, lists: tuple[str, ...], text: str) -> str:
        index, table = self.names[lists], table_of(self.document["system"], lists[0])
        if lists not in self._offered:
            in_play = (row for row in index.by_key.values() if not row["retired"])
            self._offered[lists] = {name_key(row["name"]): row["name"] for row in in_play}
        # A row that the file renames may still go by its old name in other cells.
        if row := index.find(text) or self._old_names[lists].find(text):
            if any(row["key"] in self.retiring[name] for name in lists):
                self.notes.append(f"{row['name']} is retired, though the file still refers to it.")
            return str(row["key"])
        # A category needs nothing but its name, so naming one is enough to make it.
        otherwise = f"add {text[:80]} as a new Basic category" if lists == ("categories",) else ""
        noun = " or ".join(table_of(table.system, name).noun for name in lists)
        if meant := self.questions.meant(text, noun, self._offered[lists], place, otherwise):
            return str(index.by_name[name_key(meant)]["key"])
        if not otherwise:
            raise Refusal(f"No {noun} is called “{text[:80]}”, in the file or the ruleset.")
        if len(text) > (most := table.first.field.max_length):
            raise Refusal(f"A {table.noun}'s name can have at most {most} characters.")
        self.notes.append(f"{text} has no row of its own, so it is added as a Basic category.")
        return str(self._add(table, text)["key"])
