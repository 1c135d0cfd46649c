"""A ruleset's rows as the plain values that the rules work on, read once per revision."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from types import MappingProxyType
from typing import Any, TypeVar
from uuid import UUID

from skills.documents import write_ruleset
from skills.files.shapes import Document
from skills.models import Ruleset
from skills.rules import catalogue as plain
from skills.rules.catalogue import Catalogue

R = TypeVar("R", bound=plain.Row)

_latest: dict[int, tuple[UUID, Catalogue]] = {}


def catalogue_of(ruleset: Ruleset) -> Catalogue:
    """At least as new as `ruleset` itself. Makes no query when that revision has been read."""
    if catalogue := _cached(ruleset):
        return catalogue
    while True:
        current = Ruleset.objects.select_related("observer_skill").get(pk=ruleset.pk)
        if catalogue := _cached(current):
            return catalogue
        document = write_ruleset(current)
        # An edit that landed between those queries could leave a link to a row that was not read.
        if Ruleset.objects.filter(pk=current.pk, revision=current.revision).exists():
            catalogue = _catalogue(document)
            _latest[current.pk] = (current.revision, catalogue)
            return catalogue


def _cached(ruleset: Ruleset) -> Catalogue | None:
    revision, catalogue = _latest.get(ruleset.pk, (None, None))
    return catalogue if revision == ruleset.revision else None


def _rows(
    kind: type[R], entries: list[Document], /, **readers: Callable[[Document], Any]
) -> Mapping[str, R]:
    """Each field comes from its reader if it has one, and otherwise from the entry as it is."""

    def row(entry: Document) -> R:
        values = entry | {name: read(entry) for name, read in readers.items()}
        return kind(
            **{field.name: values[field.name] for field in fields(kind) if field.name in values}
        )

    return MappingProxyType({entry["key"]: row(entry) for entry in entries})


def _catalogue(document: Document) -> Catalogue:
    modifiers = {
        score: band["modifier"]
        for band in document["modifiers"]
        for score in range(band["lowest"], band["highest"] + 1)
    }
    # An observer whose skill has been retired falls back on the next choice.
    in_play = {skill["key"]: skill["key"] for skill in document["skills"] if not skill["retired"]}
    return Catalogue(
        system=document["system"],
        notice=document["notice"],
        modifiers=MappingProxyType(modifiers),
        score_formula=document["score_formula"],
        no_sure_things=document["no_sure_things"],
        two_dice_harm=document["two_dice_harm"],
        top_level=document["top_level"],
        starting_points=document["starting_points"],
        difficulties=tuple(document["difficulties"]),
        observer_skill=in_play.get(document["observer_skill"], ""),
        skills=_rows(
            plain.Skill,
            document["skills"],
            attributes=lambda e: tuple(filter(None, (e["attribute"], e["second_attribute"]))),
            effect=lambda e: plain.Effect(e["effect"]) if e["effect"] else None,
            retry_limit=lambda e: plain.RetryLimit(e["retry_limit"]) if e["retry_limit"] else None,
            opposed_by=lambda e: in_play.get(e["opposed_by"], ""),
            quick_modifiers=lambda e: tuple((q["label"], q["value"]) for q in e["quick_modifiers"]),
        ),
        categories=_rows(
            plain.Category, document["categories"], skills=lambda e: tuple(e["skills"])
        ),
        origins=_rows(
            plain.Origin,
            document["origins"],
            kind=lambda e: plain.OriginKind(e["kind"]),
            categories=lambda e: tuple(e["categories"]),
        ),
        classes=_rows(plain.CharacterClass, document["classes"]),
        feats=_rows(
            plain.Feat,
            document["feats"],
            effect=lambda e: plain.FeatEffect(e["effect"]) if e["effect"] else None,
        ),
        language_kinds=_rows(plain.LanguageKind, document["language_kinds"]),
        pools=_rows(plain.Pool, document["pools"]),
    )
