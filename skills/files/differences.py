"""What an import does to each list, in the words and cells of the file."""

from typing import NamedTuple

from skills.files.drafts import Draft
from skills.files.shapes import Document
from skills.files.tables import Table


class Difference(NamedTuple):
    name: str
    cells: list[tuple[str, str | int, str | int]]  # Heading, before and after.


class Section(NamedTuple):
    title: str
    is_in_file: bool
    added: list[Difference]
    changed: list[Difference]
    retired: list[str]
    removed: list[str]  # Parts of a table, which no sheet refers to.
    kept: list[str]  # Still in play, though the file leaves them out.
    unchanged: int

    @property
    def differs(self) -> bool:
        return bool(self.added or self.changed or self.retired or self.removed)


def section(draft: Draft, table: Table) -> Section:
    def identities(document: Document) -> dict[object, Document]:
        if table.is_list or not table.member:
            return {entry["key"]: entry for entry in table.entries(document)}
        names = list(table.columns)[:2]
        return {tuple(entry[name] for name in names): entry for entry in table.entries(document)}

    def name(entry: Document) -> str:
        if "name" in entry:
            return str(entry["name"])
        first, second = (c.write(entry[c.name], draft.names) for c in table.shown[:2])
        return f"{first} {second}" if table.parent else f"{first} to {second}"

    def difference(old: Document, new: Document) -> Difference:
        cells = [
            (c.heading, c.write(old[c.name], draft.names), c.write(new[c.name], draft.names))
            for c in table.shown
            if old[c.name] != new[c.name]
        ]
        return Difference(name(new), cells)

    before, after = identities(draft.before), identities(draft.document)
    lines, retiring = draft.lines[table.member], draft.retiring[table.member]
    # A new row's heading is its name, and its key and place follow from the file.
    obvious = ("name", "key", "position")
    added = [
        difference(table.blank | {n: new[n] for n in obvious if n in new}, new)
        for key, new in after.items()
        if key not in before
    ]
    staying = {key: new for key, new in after.items() if key in before and key not in retiring}
    changed = [d for key, new in staying.items() if (d := difference(before[key], new)).cells]
    left_out = (new for key, new in staying.items() if table.is_list and key not in lines)
    return Section(
        table.title,
        table in draft.records,
        added,
        changed,
        retired=[name(new) for key, new in after.items() if key in retiring],
        removed=[name(old) for key, old in before.items() if key not in after],
        kept=[name(new) for new in left_out if not new["retired"]],
        unchanged=len(staying) - len(changed),
    )
