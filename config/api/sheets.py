"""A sheet's derived numbers and odds, as JSON."""

from typing import TypedDict

from characters.layout import Layout
from characters.models import Item
from characters.sheets import AnySheet, SkillRow
from characters.usables import Usable
from rolls.history.objects import TermObject, term_objects
from skills.rules.odds import known_chance


class NumberObject(TypedDict):
    key: str
    name: str
    value: int


class GaugeObject(TypedDict):
    name: str
    value: int
    maximum: int | None


class KeyedGauge(GaugeObject):
    """A counter that the ruleset does not list has an empty key."""

    key: str


class AttributeObject(TypedDict):
    key: str
    score: int
    modifier: int


class OddsObject(TypedDict):
    """The chance of success with no modifier: exactly, as in "2/3", and from 0 to 1."""

    fraction: str
    probability: float
    difficulty: int | None


class CheckObject(TypedDict):
    """Its key is a roll's `skill`. Its figure is what the sheet shows, as in "4 in 6" or "+11"."""

    key: str
    name: str
    figure: str
    terms: list[TermObject]
    rollable: bool
    reason: str
    odds: OddsObject | None


class SkillObject(CheckObject):
    """Its number is the rank, or the bonus."""

    number: int
    trained: bool


class NamedRollObject(CheckObject):
    group: str


class ItemObject(TypedDict):
    """Its id is a roll's `item`. A weapon's first figure is its roll to hit."""

    id: str
    name: str
    figures: list[str]


class SheetObject(TypedDict):
    title: str
    finished: bool
    retired: bool
    attributes: list[AttributeObject]
    pools: list[KeyedGauge]
    stats: list[NumberObject]
    counters: list[KeyedGauge]
    skill_points: int
    skills: list[SkillObject]
    rolls: list[NamedRollObject]
    weapons: list[ItemObject]
    abilities: list[ItemObject]
    formulas: list[ItemObject]


def _odds(sheet: AnySheet, row: SkillRow, difficulty: int | None = None) -> OddsObject | None:
    chance = known_chance(sheet.check(row.skill, difficulty=difficulty))
    if chance is None:
        return None
    fraction = f"{chance.numerator}/{chance.denominator}"
    return {"fraction": fraction, "probability": float(chance), "difficulty": difficulty}


def _check(row: SkillRow, odds: OddsObject | None) -> CheckObject:
    return {
        "key": row.skill.key,
        "name": row.skill.name,
        "figure": row.figure,
        "terms": term_objects(row.terms),
        "rollable": row.rollable,
        "reason": row.reason,
        "odds": odds,
    }


def _skill(sheet: AnySheet, row: SkillRow) -> SkillObject:
    """It has odds where the sheet shows them, and against the same difficulty."""
    odds = _odds(sheet, row, getattr(sheet, "usual_difficulty", None)) if row.odds else None
    return {**_check(row, odds), "number": row.number, "trained": sheet.is_trained(row.skill)}


def _usable(usable: Usable) -> ItemObject:
    return {"id": usable.item.pk, "name": usable.item.name, "figures": list(usable.figures)}


def sheet_object(sheet: AnySheet) -> SheetObject:
    layout, items = Layout(sheet), sheet.items
    return {
        "title": sheet.title,
        "finished": sheet.character.finished,
        "retired": sheet.character.retired,
        "attributes": [
            {"key": key, "score": score, "modifier": modifier}
            for key, score, modifier in sheet.attributes.values()
        ],
        "pools": [
            {"key": pool.key, "name": pool.name, "value": pool.value, "maximum": pool.maximum}
            for pool in sheet.pools
        ],
        "stats": [
            {"key": row.key, "name": row.name, "value": row.value} for row in sheet.stat_rows
        ],
        "counters": [
            {"key": item.key, "name": item.name, "value": item.value, "maximum": item.maximum}
            for item in items[Item.Kind.COUNTER]
        ],
        "skill_points": sheet.points_left,
        "skills": [_skill(sheet, row) for row in sheet.rows],
        "rolls": [
            {**_check(row, _odds(sheet, row) if row.rollable else None), "group": group}
            for group, rows in sheet.roll_groups
            for row in rows
        ],
        "weapons": list(map(_usable, layout.weapons)),
        "abilities": list(map(_usable, layout.abilities)),
        "formulas": [
            {"id": item.pk, "name": item.name, "figures": [item.formula]}
            for item in items[Item.Kind.FORMULA]
        ],
    }
