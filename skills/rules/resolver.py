"""The front door: store a check as plain data, read it back, and resolve it against faces."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

from skills.rules.checks import Check, Die, Result, Term
from skills.rules.formulas import FormulaRoll, ScoreRoll, SheetRoll, SneakAttack, Use
from skills.rules.trained import D20Check
from skills.rules.x_in_six import RankCheck

# Stored with every entry. Raise it when the same check and faces would give another result.
VERSION = 1

SYSTEMS = {"x-in-6": "X-in-6", "trained": "Trained d20"}
_CHECKS: dict[str, type[Check]] = {
    check.kind: check
    for check in (FormulaRoll, SheetRoll, Use, ScoreRoll, SneakAttack, RankCheck, D20Check)
}


def resolve(check: Check, faces: Sequence[int]) -> Result:
    """The result of a check. The faces must be exactly those of the dice that it calls for."""
    sides = check.sides
    if len(faces) != len(sides) or not all(1 <= f <= s for f, s in zip(faces, sides, strict=True)):
        raise ValueError(f"The faces {list(faces)} do not fit the dice {list(sides)}.")
    return check.resolve(faces)


def _as_data(value: Any) -> Any:
    return [_as_data(part) for part in value] if isinstance(value, tuple) else value


def describe(value: Check | Result) -> dict[str, Any]:
    """A check or result as it reads after a trip through JSON."""
    data = {field.name: _as_data(getattr(value, field.name)) for field in fields(value)}
    # A roll that uses neither reads just as it did before there were such fields.
    data = {name: held for name, held in data.items() if held or name not in ("values", "totals")}
    return {"kind": value.kind, **data} if isinstance(value, Check) else data


def read_check(data: Mapping[str, Any]) -> Check:
    values = dict(data)
    values["attribute"] = Term(*data["attribute"]) if data["attribute"] else None
    values["modifiers"] = tuple(Term(*term) for term in data["modifiers"])
    if "values" in data:
        values["values"] = tuple(Term(*term) for term in data["values"])
    return _CHECKS[values.pop("kind")](**values)


def read_result(data: Mapping[str, Any]) -> Result:
    values = dict(data)
    values["dice"] = tuple(Die(*die) for die in data["dice"])
    values["terms"] = tuple(Term(*term) for term in data["terms"])
    values["totals"] = tuple(data.get("totals", ()))
    return Result(**values)
