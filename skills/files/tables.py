"""A workbook's sheets and their columns, worked out from the shape of a ruleset document."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any

from django.db import models
from django.utils.text import capfirst

from skills.documents import LISTS, SHAPE
from skills.files import columns
from skills.files.columns import Column
from skills.files.shapes import Document
from skills.models import Category, ModifierBand, Ruleset
from skills.rules.names import name_key
from skills.rules.resolver import SYSTEMS
from skills.systems import unread

LIST_OF: dict[Any, str] = {model: name for name, model in LISTS.items()}

# A list whose rows are of several kinds has a sheet for each kind.
_SPLIT = {
    "origins": {
        ("Signs", "Sign", "Ancient Signs", "Ancient Sign"): {"kind": "sign"},
        ("Social classes", "Social class"): {"kind": "social_class"},
    }
}
_OTHER_HEADINGS = {
    "attribute": ("attr", "ability", "stat", "first attribute"),
    "second_attribute": ("attribute 2", "2nd attribute"),
    "categories": ("category", "skill category", "skill categories", "grants"),
    "description": ("used for",),
    "prerequisite": ("requires", "needs", "basic category", "advanced from", "parent"),
    "skills": ("skill",),
}
# Members that are stored as text, and yet name rows of these lists.
_NAMING: dict[str, tuple[type[Column], tuple[str, ...]]] = {
    "adds": (columns.Bonuses, ("stats", "rolls", "skills")),
    "worn_adds": (columns.Bonuses, ("stats", "rolls", "skills")),
    "hit": (columns.LinkOrText, ("rolls",)),
    "against": (columns.Link, ("stats",)),
    "stats": (columns.Figures, ("stats",)),
    "ranks": (columns.Figures, ("skills",)),
}
_PART_TITLES = {"levels": ("Class tables", "line", "Class table")}
# What a ruleset is called stays its own, so that one workbook can go into any of its copies.
_NOT_SETTINGS = ("key", "name")
_PLACES = {"name": -1, "description": 1, "position": 2, "retired": 3, "key": 4}


@dataclass(frozen=True, eq=False)
class Table:
    system: str
    titles: tuple[str, ...]  # Its own first, and then others that people give it.
    model: Any
    columns: Mapping[str, Column]
    member: str = ""  # Its list in the document, or in each row of `parent`. Empty for settings.
    parent: str = ""
    fixed: Mapping[str, str] = field(default_factory=dict)  # What all of its rows have in common.

    @property
    def title(self) -> str:
        return self.titles[0]

    @property
    def first(self) -> Column:
        """The column that says which row a line is for."""
        return self.columns.get("name") or next(iter(self.columns.values()))

    @property
    def is_list(self) -> bool:
        return self.model in LIST_OF

    @property
    def noun(self) -> str:
        return self.titles[1].lower()

    @property
    def system_name(self) -> str:
        return SYSTEMS[self.system]

    @property
    def blank(self) -> Document:
        return {**{name: column.blank for name, column in self.columns.items()}, **self.fixed}

    @property
    def unread(self) -> set[str]:
        return unread(self.system, self.model._meta.model_name)

    @cached_property
    def shown(self) -> list[Column]:
        # Which category holds which skill may be said on either sheet, and is written on one.
        hidden = self.unread | ({"skills"} if self.model is Category else set())
        return [column for name, column in self.columns.items() if name not in hidden]

    @cached_property
    def headings(self) -> dict[str, Column]:
        """By the `name_key` of each heading that a column may have."""
        own = [(word, c) for c in self.columns.values() for word in (c.name, c.heading)]
        nouns = (*self.titles, *(f"{title} name" for title in self.titles)) if self.is_list else ()
        others = [(w, c) for c in self.columns.values() for w in _OTHER_HEADINGS.get(c.name, ())]
        words = (*others, *((noun, self.first) for noun in nouns), *own)
        return {name_key(word): column for word, column in words}

    def entries(self, document: Document) -> list[Document]:
        if self.parent:
            rows = document[self.parent]
            return [{self.first.name: row["key"]} | e for row in rows for e in row[self.member]]
        entries = document[self.member] if self.member else [document]
        return [entry for entry in entries if self.fixed.items() <= entry.items()]


def plain_values(model: Any, entry: Document) -> Document:
    """What of an entry goes into its own row of the database."""
    fields = model._meta.concrete_fields
    return {f.name: entry[f.name] for f in fields if f.name in entry and not f.is_relation}


def _kind(field: Any, shape: object) -> type[Column] | None:
    if field.related_model in LIST_OF:
        return columns.Link if shape is str else columns.Links
    if shape == [{"label": str, "value": int}]:
        return columns.Labelled
    if shape == [int]:
        return columns.Numbers
    if field.is_relation:
        return None  # Its rows need a sheet of their own.
    if field.choices:
        return columns.Choice
    if shape is str:
        return columns.Paragraphs if isinstance(field, models.TextField) else Column
    return columns.YesOrNo if shape is bool else columns.Number


def _column(field: Any, shape: object) -> Iterator[Column]:
    if kind := _kind(field, shape):
        related = (LIST_OF[field.related_model],) if field.related_model in LIST_OF else ()
        kind, lists = _NAMING.get(field.name, (kind, related))
        words = getattr(field, "verbose_name", field.name.replace("_", " "))
        yield kind(field.name, capfirst(words), field, lists)


def _columns(model: Any, shape: Document, *without: str) -> dict[str, Column]:
    fields = (model._meta.get_field(name) for name in shape if name not in without)
    found = [column for field in fields for column in _column(field, shape[field.name])]
    found.sort(key=lambda column: _PLACES.get(column.name, 0))
    return {column.name: column for column in found}


def _titles(model: Any, member: str) -> tuple[str, ...]:
    return capfirst(str(model._meta.verbose_name_plural)), str(model._meta.verbose_name), member


def _lists(system: str, name: str) -> Iterator[Table]:
    model = LISTS[name]
    shape: Document = SHAPE[name][0]
    if name == "skills":
        shape = {"categories": [str], **shape}
    for titles, fixed in _SPLIT.get(name, {_titles(model, name): {}}).items():
        found = _columns(model, shape, *fixed)
        yield Table(system, titles, model, found, name, fixed=fixed)
    for member in shape:
        link: Any = model._meta.get_field(member)
        if not _kind(link, shape[member]):
            part = link.related_model
            heading = str(capfirst(model._meta.verbose_name))
            owner = columns.Link(link.field.name, heading, link.field, (name,))
            found = {owner.name: owner} | _columns(part, shape[member][0])
            titles = _PART_TITLES.get(member, _titles(part, member))
            yield Table(system, titles, part, found, member, parent=name)


@cache
def workbook_tables(system: str) -> tuple[Table, ...]:
    settings = _columns(Ruleset, SHAPE, *_NOT_SETTINGS, *LISTS, "modifiers")
    bands = _columns(ModifierBand, SHAPE["modifiers"][0])
    return (
        *(table for name in LISTS if name not in unread(system) for table in _lists(system, name)),
        Table(system, ("Modifiers", "band", "Modifier table"), ModifierBand, bands, "modifiers"),
        Table(system, ("Settings", "setting"), Ruleset, settings),
    )


@cache
def table_of(system: str, member: str) -> Table:
    return next(_lists(system, member)) if member else workbook_tables(system)[-1]


@cache
def skill_list(system: str) -> Table:
    """The Skills sheet as a file of its own, in the order and the words that scripts rely on."""
    table = table_of(system, "skills")
    order = (
        *("key", "name", "attribute", "second_attribute", "categories", "description", "passive"),
        *("trained_only", "free_when_asked", "effect", "retry_limit", "subject", "minutes"),
        *("opposed_by", "quick_modifiers", *table.columns),
    )
    found = {name: replace(table.columns[name], heading=name, spelled_out=False) for name in order}
    return replace(table, columns=found)
