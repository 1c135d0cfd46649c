"""A ruleset's document as the plain values that the rules work on."""

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from types import MappingProxyType
from typing import Any

from skills.files.shapes import Document
from skills.rules import catalogue as plain
from skills.rules.catalogue import Catalogue, Numbers
from skills.rules.names import name_key
from skills.rules.numbers import spellings, split_numbers


class _Keys:
    """Gives a row's key for its name. Any other text stays, for `consistency.faults` to judge."""

    def __init__(self, rows: Mapping[str, plain.Row]) -> None:
        self.rows, self.spelt = rows, spellings(rows)

    def key(self, typed: str) -> str:
        row = self.rows.get(typed) or self.spelt.get(name_key(typed))
        return row.key if row else typed

    def numbers(self, text: str) -> Numbers:
        return tuple((self.key(name), number) for name, number in split_numbers(text))


def _rows[R: plain.Row](
    kind: type[R], entries: list[Document], /, **readers: Callable[[Document], Any]
) -> Mapping[str, R]:
    """Each field comes from its reader if it has one, and otherwise from the entry as it is."""

    def row(entry: Document) -> R:
        values = entry | {name: read(entry) for name, read in readers.items()}
        return kind(
            **{field.name: values[field.name] for field in fields(kind) if field.name in values}
        )

    return MappingProxyType({entry["key"]: row(entry) for entry in entries})


def catalogue_from(document: Document) -> Catalogue:
    """The document has every member, as `write_ruleset` gives it."""
    named = _named(document)
    skills, rolls, stats = _Keys(named.skills), _Keys(named.rolls), _Keys(named.stats)
    modifiable = _Keys(named.modifiable)

    def line(entry: Document) -> plain.Level:
        return replace(
            plain.Level(**entry),
            stats=stats.numbers(entry["stats"]),
            ranks=skills.numbers(entry["ranks"]),
        )

    return replace(
        named,
        classes=_rows(
            plain.CharacterClass,
            document["classes"],
            levels=lambda e: tuple(sorted(map(line, e["levels"]), key=lambda each: each.level)),
        ),
        items=_rows(
            plain.KnownItem,
            document["items"],
            adds=lambda e: modifiable.numbers(e["adds"]),
            worn_adds=lambda e: modifiable.numbers(e["worn_adds"]),
            hit=lambda e: rolls.key(e["hit"]),
            against=lambda e: stats.key(e["against"]),
        ),
    )


def _named(document: Document) -> Catalogue:
    """All but the classes and items, which name the rest."""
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
        classes={},
        feats=_rows(
            plain.Feat,
            document["feats"],
            effect=lambda e: plain.FeatEffect(e["effect"]) if e["effect"] else None,
        ),
        language_kinds=_rows(plain.LanguageKind, document["language_kinds"]),
        pools=_rows(plain.Pool, document["pools"]),
        stats=_rows(plain.Stat, document["stats"]),
        rolls=_rows(plain.NamedRoll, document["rolls"]),
        counters=_rows(plain.Counter, document["counters"]),
    )
