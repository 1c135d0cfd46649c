"""A whole ruleset as versioned JSON data, in which rows name each other by key."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models, transaction

from skills.files.checking import Checker, repeated_names
from skills.files.shapes import Document, conform, from_json, shape_of
from skills.files.transfer import Faults
from skills.models import (
    Category,
    CategorySkill,
    CharacterClass,
    ClassLevel,
    Counter,
    Feat,
    KnownItem,
    LanguageKind,
    ModifierBand,
    NamedRoll,
    Origin,
    OriginCategory,
    Pool,
    QuickModifier,
    Row,
    Ruleset,
    Skill,
    Stat,
)
from skills.models.rows import KEYED_TOGETHER
from skills.models.rulesets import check_modifier_table
from skills.references import store_by_key
from skills.rules.consistency import faults
from skills.rules.refusal import Refusal
from skills.systems import unread
from skills.upgrades import version_2
from skills.values import catalogue_from

FORMAT = "boxcars-ruleset"
VERSION = 2

# Each list's name in a document, in a Catalogue and on a Ruleset.
LISTS: dict[str, type[Row]] = {
    "skills": Skill,
    "categories": Category,
    "origins": Origin,
    "classes": CharacterClass,
    "feats": Feat,
    "language_kinds": LanguageKind,
    "pools": Pool,
    "stats": Stat,
    "rolls": NamedRoll,
    "counters": Counter,
    "items": KnownItem,
}


@cache
def _plain_fields(model: type[models.Model]) -> list[str]:
    return [
        field.name
        for field in model._meta.fields
        if field.editable and not field.is_relation and not field.primary_key
    ]


def _shape(model: type[models.Model], **links: object) -> Document:
    return shape_of(model, _plain_fields(model)) | links


_FIRST_SHAPE = _shape(
    Ruleset,
    difficulties=[int],
    observer_skill=str,
    modifiers=[_shape(ModifierBand)],
    skills=[_shape(Skill, opposed_by=str, quick_modifiers=[_shape(QuickModifier)])],
    categories=[_shape(Category, prerequisite=str, skills=[str])],
    origins=[_shape(Origin, categories=[str])],
    classes=[_shape(CharacterClass)],
    feats=[_shape(Feat)],
    language_kinds=[_shape(LanguageKind)],
    pools=[_shape(Pool)],
)
SHAPE = _FIRST_SHAPE | {
    "classes": [_shape(CharacterClass, levels=[_shape(ClassLevel)])],
    "stats": [_shape(Stat)],
    "rolls": [_shape(NamedRoll)],
    "counters": [_shape(Counter)],
    "items": [_shape(KnownItem)],
}


def _values(row: models.Model) -> Document:
    return {name: getattr(row, name) for name in _plain_fields(type(row))}


def _key(row: Row | None) -> str:
    return row.key if row else ""


def write_ruleset(ruleset: Ruleset) -> Document:
    skills = ruleset.skills.select_related("opposed_by").prefetch_related("quick_modifiers")
    categories = ruleset.categories.select_related("prerequisite").prefetch_related("skills")
    return {
        "format": FORMAT,
        "version": VERSION,
        **_values(ruleset),
        "observer_skill": _key(ruleset.observer_skill),
        "modifiers": [_values(band) for band in ruleset.bands.all()],
        "skills": [
            _values(skill)
            | {
                "opposed_by": _key(skill.opposed_by),
                "quick_modifiers": [_values(quick) for quick in skill.quick_modifiers.all()],
            }
            for skill in skills
        ],
        "categories": [
            _values(category)
            | {
                "prerequisite": _key(category.prerequisite),
                "skills": [skill.key for skill in category.skills.all()],
            }
            for category in categories
        ],
        "origins": [
            _values(origin) | {"categories": [held.key for held in origin.categories.all()]}
            for origin in ruleset.origins.prefetch_related("categories")
        ],
        "classes": [
            _values(row) | {"levels": [_values(line) for line in row.levels.all()]}
            for row in ruleset.classes.prefetch_related("levels")
        ],
        **{
            name: [_values(row) for row in getattr(ruleset, name).all()]
            for name in ("feats", "language_kinds", "pools", "stats", "rolls", "counters", "items")
        },
    }


def faults_in(ruleset: Ruleset) -> list[str]:
    """Of its rows as they stand in this transaction."""
    return faults(catalogue_from(write_ruleset(ruleset)))


def settle(ruleset: Ruleset, excused: Collection[str] = ()) -> None:
    """End a transaction that wrote rows: refuse any fault, and store by key what they name."""
    catalogue = catalogue_from(write_ruleset(ruleset))
    if found := [fault for fault in faults(catalogue) if fault not in excused]:
        raise Faults(found)
    store_by_key(ruleset, catalogue)


def read_ruleset(document: object) -> Ruleset:
    """Create a ruleset, whole or not at all. A field that is left out takes its default.

    It replaces nothing: a key or a name that is taken gives way to a new one.
    """
    if isinstance(document, dict) and document.get("version") == 1:
        checked = version_2.upgraded(conform(document, "ruleset", 1, _FIRST_SHAPE))
    else:
        checked = conform(document, "ruleset", VERSION, SHAPE)
    with transaction.atomic():
        return _Reading(checked).create()


def duplicate(ruleset: Ruleset) -> Ruleset:
    """A copy whose rows have the same keys, so that any sheet reads the same under both."""
    return read_ruleset(write_ruleset(ruleset))


def shipped_document(key: str) -> Document:
    """Each system has one under its own key."""
    document: Document = from_json((files("skills") / "data" / f"{key}.json").read_bytes())
    return document


def _free_name(name: str) -> str:
    taken = set(Ruleset.objects.values_list("name", flat=True))
    copies = (f"{name[:68]} (copy{f' {n}' if n > 1 else ''})" for n in range(1, len(taken) + 2))
    return next(free for free in (name, *copies) if free not in taken)


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise Refusal(f"{place}: {' '.join(error.messages)}") from error


def _find(rows: Mapping[str, Any], key: str) -> Any:
    if key not in rows:
        raise ValidationError(f"It refers to “{key[:80]}”, which the file does not list.")
    return rows[key]


class _Reading:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.checker = Checker()
        self.ruleset: Ruleset = self._unsaved(Ruleset, document, "")
        self.rows: dict[str, dict[str, Any]] = {}

    def create(self) -> Ruleset:
        ruleset = self.ruleset
        self._refuse_unread(Ruleset, self.document, "")
        if Ruleset.objects.filter(key=ruleset.key).exists():
            ruleset.key = ""
        ruleset.name = _free_name(ruleset.name)
        ruleset.save()

        bands = [
            self._unsaved(ModifierBand, entry, place, ruleset=ruleset)
            for place, entry in self._entries("modifiers")
        ]
        with _at("modifiers"):
            check_modifier_table(bands, ruleset.score_formula)
        ModifierBand.objects.bulk_create(bands)
        # Order is a rule for pools, so without positions they stay as the file lists them.
        pools = self.document.get("pools") or shipped_document(ruleset.system)["pools"]
        self.document["pools"] = [{"position": n} | pool for n, pool in enumerate(pools, start=1)]
        for name in LISTS:
            self._insert(name)
        self._link("skills", "opposed_by")
        self._link("categories", "prerequisite")
        self._join(CategorySkill, "categories", "skills")
        self._join(OriginCategory, "origins", "categories")
        self._insert_parts(QuickModifier, "skills", "quick_modifiers", "skill", "label")
        self._insert_parts(ClassLevel, "classes", "levels", "character_class", "level")

        with _at("observer_skill"):
            if observer := self.document.get("observer_skill"):
                ruleset.observer_skill = _find(self.rows["skills"], observer)
            ruleset.clean()
        settle(ruleset)
        ruleset.save()
        return ruleset

    def _entries(self, name: str) -> list[tuple[str, Document]]:
        return [(f"{name}[{i}]", entry) for i, entry in enumerate(self.document.get(name, ()))]

    def _unsaved(self, model: Any, entry: Document, place: str, **owner: models.Model) -> Any:
        values = {name: entry[name] for name in _plain_fields(model) if name in entry}
        for name in values.keys() & {"name", "subject", "label", "group", "ammunition"}:
            values[name] = " ".join(values[name].split())
        row = model(**values, **owner)
        for fields, reason in self.checker.faults(row):
            raise Refusal(f"{place}.{' and '.join(fields)}: {reason}".lstrip("."))
        return row

    def _refuse_unread(self, model: type[models.Model], entry: Document, place: str) -> None:
        defaults = {field.name: field.default for field in model._meta.fields}
        for name in sorted(unread(self.ruleset.system, str(model._meta.model_name))):
            if entry.get(name) and entry[name] != defaults.get(name):
                system = self.ruleset.get_system_display()
                raise Refusal(f"{place}.{name}: {system} has no use for this.".lstrip("."))

    def _insert(self, name: str) -> None:
        model, entries = LISTS[name], self._entries(name)
        rows = self.rows[name] = {}
        peers = KEYED_TOGETHER if name in KEYED_TOGETHER else (name,)
        taken = {entry.get("key", "") for peer in peers for _, entry in self._entries(peer)}
        for place, entry in entries:
            self._refuse_unread(model, entry, place)
            entry["key"] = entry.get("key") or model.key_for(entry.get("name", ""), taken)
            taken.add(entry["key"])
            if entry["key"] in rows:
                raise Refusal(f"{place}.key: “{entry['key']}” cannot be used twice in one list.")
            rows[entry["key"]] = self._unsaved(model, entry, place, ruleset=self.ruleset)
        for first, _ in repeated_names(rows.values()):
            raise Refusal(f"{name}: two rows are named {first.name}. Rename or retire one.")
        in_play = {row.essential for row in rows.values() if not row.retired}
        for row in rows.values():
            if row.essential and row.essential not in in_play:
                raise Refusal(f"{name}: every {row.essential} is retired, and characters need one.")
        model._default_manager.bulk_create(rows.values())

    def _link(self, name: str, link: str) -> None:
        """Point rows at others in their own list."""
        rows, linked = self.rows[name], {}
        for place, entry in self._entries(name):
            if entry.get(link):
                linked[place] = rows[entry["key"]]
                with _at(f"{place}.{link}"):
                    setattr(linked[place], link, _find(rows, entry[link]))
        for place, row in linked.items():
            with _at(f"{place}.{link}"):
                row.clean()
        model: Any = LISTS[name]
        model.objects.bulk_save(linked.values(), [link])

    def _join(self, through: Any, name: str, members: str) -> None:
        links = []
        for place, entry in self._entries(name):
            for key in dict.fromkeys(entry.get(members, ())):
                with _at(f"{place}.{members}"):
                    ends = (self.rows[name][entry["key"]], _find(self.rows[members], key))
                links.append(through(**{end._meta.model_name: end for end in ends}))
        through.objects.bulk_create(links)

    def _insert_parts(self, model: Any, name: str, parts: str, owner: str, unique: str) -> None:
        """The rows that are nested in each of a list's rows."""
        made: dict[tuple[str, object], models.Model] = {}
        for place, entry in self._entries(name):
            row = self.rows[name][entry["key"]]
            for i, values in enumerate(entry.get(parts, ())):
                at = f"{place}.{parts}[{i}]"
                part = self._unsaved(model, values, at, **{owner: row})
                if made.setdefault((row.key, getattr(part, unique)), part) is not part:
                    raise Refusal(f"{at}: {part} is listed twice.")
        model.objects.bulk_create(made.values())
