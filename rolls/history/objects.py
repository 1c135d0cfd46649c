"""Rolls and entries as JSON, for the export and the API. docs/history.md describes the fields."""

from collections.abc import Iterable
from typing import Literal, NotRequired, TypedDict

from rolls.models import Roll
from rolls.visibility.entries import SeenEntry
from rolls.visibility.redacted import SeenRoll
from skills.rules.checks import Term, total_of


class DieObject(TypedDict):
    sides: int
    face: int
    kept: bool
    label: str


class TermObject(TypedDict):
    label: str
    value: int


class RollObject(TypedDict):
    """What does not apply, and what the reader may not know, is null or empty."""

    kind: Literal["roll"]
    roll_id: str
    time: str
    player: str
    character: str
    system: str
    skill: str
    level: int | None
    rank: int | None
    trained: bool | None
    attribute_modifier: int | None
    situational: int | None
    formula: str
    dice: list[DieObject]
    point_die: str | None
    point_roll: int | None
    total: int | None
    difficulty: int | None
    opposed_by: str
    outcome: str
    waits_for: Literal["", "point", "gm"]
    visibility: str
    note: str
    subject: str
    effects: list[str]
    asked: bool
    entered: bool
    ruled: bool
    void_reason: str
    totals: list[int]
    terms: list[TermObject]
    values: list[TermObject]


class LineObject(TypedDict):
    label: str
    before: str
    after: str


class EntryObject(TypedDict):
    kind: str
    time: str
    player: str
    summary: str
    subject: str
    text: str
    visibility: str
    roll_id: str | None
    lines: list[LineObject]
    reason: str
    undone: str
    undoes: str
    number: NotRequired[int]


def term_objects(terms: Iterable[Term]) -> list[TermObject]:
    return [{"label": label, "value": value} for label, value in terms]


def roll_object(roll: SeenRoll, system: str) -> RollObject:
    check, result, aim = roll.check, roll.result, roll.aim
    dice, terms = (result.dice, result.terms) if result else ((), ())
    has_point = bool(getattr(check, "point", ""))
    point = dice[-1] if dice and has_point else None
    target = result.target if result else None
    attribute = (check.attribute.value if check.attribute else 0) if check else None
    return {
        "kind": "roll",
        "roll_id": roll.id,
        "time": roll.at.isoformat(),
        "player": roll.player,
        "character": roll.character,
        "system": system,
        "skill": roll.title if roll.skill else "",
        "level": roll.level,
        "rank": getattr(check, "rank", None),
        "trained": getattr(check, "trained", None),
        "attribute_modifier": attribute if roll.skill else None,
        "situational": total_of(check.modifiers) if check else None,
        "formula": getattr(check, "formula", ""),
        "dice": [
            {"sides": d.sides, "face": d.face, "kept": d.kept, "label": d.label} for d in dice
        ],
        "point_die": f"d{point.sides}" if point else None,
        "point_roll": point.face if point else None,
        "total": roll.total,
        "difficulty": target if hasattr(check, "formula") else getattr(check, "difficulty", None),
        "opposed_by": aim.name if aim.opposed else "",
        "outcome": roll.standing,
        "waits_for": "gm" if roll.awaits else "point" if roll.state == Roll.State.OPEN else "",
        "visibility": roll.visibility,
        "note": roll.use if roll.skill else roll.title,
        "subject": "" if aim.opposed else aim.name,
        "effects": list(roll.effects),
        "asked": roll.asked,
        "entered": roll.entered,
        "ruled": roll.ruled,
        "void_reason": roll.void_reason,
        "totals": list(roll.totals),
        "terms": term_objects(terms),
        "values": term_objects(getattr(roll.check, "values", ())),
    }


def entry_object(entry: SeenEntry) -> EntryObject:
    written: EntryObject = {
        "kind": entry.kind,
        "time": entry.at.isoformat(),
        "player": entry.player,
        "summary": entry.summary,
        "subject": entry.subject,
        "text": entry.text,
        "visibility": entry.visibility,
        "roll_id": entry.roll.id if entry.roll else None,
        "lines": [{"label": label, "before": old, "after": new} for label, old, new in entry.lines],
        "reason": entry.reason,
        "undone": entry.undone,
        "undoes": entry.undoes,
    }
    if entry.number:
        written["number"] = entry.number
    return written
