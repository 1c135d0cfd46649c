"""Rows are typed with names in them, and stored with keys, so that renaming breaks nothing."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.db.models import QuerySet

from skills.models import ClassLevel, Ruleset
from skills.rules.catalogue import Catalogue, Numbers
from skills.rules.numbers import write_numbers
from skills.rules.references import RulesVocabulary
from skills.rules.refusal import Refusal


def store_by_key(ruleset: Ruleset, catalogue: Catalogue) -> None:
    """The catalogue is the ruleset's own, in which the names are already resolved."""
    vocabulary = RulesVocabulary(catalogue, by_key=True)

    def formula(text: str) -> str:
        # That of a retired row may be past reading.
        with suppress(Refusal):
            return vocabulary.stored(text)
        return text

    def numbers(pairs: Numbers, *, signs: bool = True) -> str:
        return write_numbers(pairs, {}, signs=signs)

    def item(row: Any) -> dict[str, str]:
        known = catalogue.items[row.key]
        return {
            "adds": numbers(known.adds),
            "worn_adds": numbers(known.worn_adds),
            "hit": known.hit if known.hit in catalogue.rolls else formula(known.hit),
            "against": known.against,
            "formula": formula(known.formula),
        }

    def line(row: Any) -> dict[str, str]:
        table = catalogue.classes[row.character_class.key].levels
        level = next(each for each in table if each.level == row.level)
        return {
            "hit_die": formula(level.hit_die),
            "stats": numbers(level.stats, signs=False),
            "ranks": numbers(level.ranks, signs=False),
        }

    for rows in (ruleset.stats.all(), ruleset.rolls.all()):
        _rewrite(rows, lambda row: {"formula": formula(row.formula)})
    _rewrite(ruleset.items.all(), item)
    lines = ClassLevel.objects.filter(character_class__ruleset=ruleset)
    _rewrite(lines.select_related("character_class__ruleset"), line)


def _rewrite(rows: QuerySet[Any], texts: Callable[[Any], dict[str, str]]) -> None:
    changed, fields = {}, set()
    for row in rows:
        for field, text in texts(row).items():
            if text != getattr(row, field):
                setattr(row, field, text)
                changed[row.pk] = row
                fields.add(field)
    if changed:
        rows.model.objects.bulk_save(changed.values(), fields)
