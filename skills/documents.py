"""A whole ruleset as versioned JSON data, in which rows name each other by key."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, models, transaction

from skills.models import (
    Category,
    CategorySkill,
    CharacterClass,
    Feat,
    LanguageKind,
    ModifierBand,
    Origin,
    OriginCategory,
    QuickModifier,
    Row,
    Ruleset,
    Skill,
)
from skills.models.rulesets import check_modifier_table
from skills.rules.refusal import Refusal

FORMAT = "boxcars-ruleset"
VERSION = 1

# Each list's name in a document, in a Catalogue and on a Ruleset.
LISTS: dict[str, type[Row]] = {
    "skills": Skill,
    "categories": Category,
    "origins": Origin,
    "classes": CharacterClass,
    "feats": Feat,
    "language_kinds": LanguageKind,
}

Document = dict[str, Any]


def _plain_fields(model: type[models.Model]) -> list[str]:
    return [
        field.name
        for field in model._meta.fields
        if field.editable and not field.is_relation and not field.primary_key
    ]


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
        "classes": [_values(row) for row in ruleset.classes.all()],
        "feats": [_values(row) for row in ruleset.feats.all()],
        "language_kinds": [_values(row) for row in ruleset.language_kinds.all()],
    }


def read_ruleset(document: Mapping[str, Any]) -> Ruleset:
    """Create a ruleset, whole or not at all. A field that is left out takes its default."""
    if document.get("format") != FORMAT or document.get("version") != VERSION:
        raise Refusal(f"That is not a version {VERSION} Boxcars ruleset.")
    try:
        with transaction.atomic():
            return _create(document)
    except ValidationError as error:
        raise Refusal(f"That ruleset cannot be used. {' '.join(error.messages)}") from error
    except IntegrityError as error:
        raise Refusal(f"That ruleset cannot be used: {error}.") from error


def duplicate(ruleset: Ruleset) -> Ruleset:
    """A copy whose rows have the same keys, so that any sheet reads the same under both."""
    taken = set(Ruleset.objects.values_list("name", flat=True))
    names = (f"{ruleset.name[:68]} (copy{f' {n}' if n > 1 else ''})" for n in range(1, 10_000))
    name = next(name for name in names if name not in taken)
    return read_ruleset(write_ruleset(ruleset) | {"key": "", "name": name})


def _unsaved(model: Any, entry: Mapping[str, Any], **owner: models.Model) -> Any:
    row = model(**{name: entry[name] for name in _plain_fields(model) if name in entry}, **owner)
    row.clean_fields(exclude=owner)
    return row


def _insert(model: Any, entries: Iterable[Mapping[str, Any]], **owner: models.Model) -> list[Any]:
    return list(model.objects.bulk_create(_unsaved(model, entry, **owner) for entry in entries))


def _find(rows: Mapping[str, Any], key: str) -> Any:
    if key not in rows:
        raise ValidationError(f"It refers to “{key}”, which it does not list.")
    return rows[key]


def _create(document: Mapping[str, Any]) -> Ruleset:
    ruleset: Ruleset = _unsaved(Ruleset, document)
    ruleset.save()
    bands = _insert(ModifierBand, document.get("modifiers", ()), ruleset=ruleset)
    check_modifier_table(bands, ruleset.score_formula)
    rows = {
        name: {row.key: row for row in _insert(model, document.get(name, ()), ruleset=ruleset)}
        for name, model in LISTS.items()
    }
    skills, categories = rows["skills"], rows["categories"]

    for name, link in (("skills", "opposed_by"), ("categories", "prerequisite")):
        for entry in document.get(name, ()):
            if entry.get(link):
                setattr(rows[name][entry["key"]], link, _find(rows[name], entry[link]))
        linked = [row for row in rows[name].values() if getattr(row, link)]
        for row in linked:
            row.clean()
        LISTS[name]._default_manager.bulk_update(linked, [link])

    QuickModifier.objects.bulk_create(
        _unsaved(QuickModifier, quick, skill=skills[entry["key"]])
        for entry in document.get("skills", ())
        for quick in entry.get("quick_modifiers", ())
    )
    CategorySkill.objects.bulk_create(
        CategorySkill(category=categories[entry["key"]], skill=_find(skills, key))
        for entry in document.get("categories", ())
        for key in entry.get("skills", ())
    )
    OriginCategory.objects.bulk_create(
        OriginCategory(origin=rows["origins"][entry["key"]], category=_find(categories, key))
        for entry in document.get("origins", ())
        for key in entry.get("categories", ())
    )

    if observer := document.get("observer_skill"):
        ruleset.observer_skill = _find(skills, observer)
    ruleset.clean()
    ruleset.save()
    return ruleset
