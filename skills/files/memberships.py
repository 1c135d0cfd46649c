"""Which category holds which skill. A document says it of categories; a file, of either."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from skills.files.shapes import Document

Said = dict[str, bool]  # The key of each row that a file has, and whether it has the column.


def _pairs(rows: Iterable[Document], member: str) -> set[tuple[str, str]]:
    return {(row["key"], key) for row in rows for key in row[member]}


def _hold(document: Document, pairs: Collection[tuple[str, str]]) -> Document:
    skills, categories = defaultdict(list), defaultdict(list)
    for category, skill in sorted(pairs):
        skills[category].append(skill)
        categories[skill].append(category)
    for row in document["categories"]:
        row["skills"] = skills[row["key"]]
    for row in document["skills"]:
        row["categories"] = categories[row["key"]]
    return document


def mirrored(document: Document) -> Document:
    """The document, in which each skill now lists its categories too."""
    return _hold(document, _pairs(document["categories"], "skills"))


def reconcile(before: Document, after: Document, skills: Said, categories: Said) -> None:
    """A pair holds if either sheet says so, or if it held and neither sheet speaks of it."""
    retired = {
        name: {row["key"] for row in after[name] if row["retired"]} - said.keys()
        for name, said in (("skills", skills), ("categories", categories))
    }

    def stays(category: str, skill: str) -> bool:
        # Only characters from before hold a category that a file's own have replaced.
        if categories and category in retired["categories"]:
            return True
        # Whoever takes one of the file's categories must not be trained in the skills it replaced.
        if category in categories and any(skills.values()) and skill in retired["skills"]:
            return False
        return not (categories.get(category) or skills.get(skill))

    pairs = {pair for pair in _pairs(before["categories"], "skills") if stays(*pair)}
    pairs |= _pairs((row for row in after["categories"] if categories.get(row["key"])), "skills")
    listed = _pairs((row for row in after["skills"] if skills.get(row["key"])), "categories")
    _hold(after, pairs | {(category, skill) for skill, category in listed})
