"""What a character file holds that this table's ruleset has no place for."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from characters.files.choices import in_turn, remake
from characters.files.items import ADDING
from characters.sheets import AnySheet
from skills.files.shapes import Document
from skills.files.transfer import Faults
from skills.rules.builds import Build, Choice
from skills.rules.catalogue import Catalogue, Row
from skills.rules.notation import recall
from skills.rules.refusal import Refusal
from skills.rules.vocabulary import UnknownName

MOST_CHOICES_TO_SIFT = 200


class Losses(Faults):
    """The file can be imported without these, if whoever brings it agrees."""

    def __init__(self, losses: list[str]) -> None:
        super().__init__(losses)
        self.faults = losses  # Nobody can agree to what they were not shown.


def fit(file: Document, catalogue: Catalogue) -> list[str]:
    """Take out of the file what the ruleset lacks, choices apart, and say what that was."""
    losses = []
    for pool in _sift(file, "pools", "key", catalogue.pools):
        losses.append(_lacks(f"{pool.get('maximum', 0)} of health", "health pool", pool["key"]))
    for stat in _sift(file, "stats", "key", catalogue.stats):
        losses.append(_lacks(f"A typed number, {stat.get('value', '')}", "stat", stat["key"]))
    for mark in _sift(file, "marks", "skill", catalogue.skills):
        losses.append(_lacks(f"The record of {_name(mark)}", "skill", mark["skill"]))
    for item in _sift(file, "items", "skill", catalogue.checks):
        losses.append(_lacks(f"The modifier {_name(item)}", "skill or roll", item["skill"]))
    for item in file["items"]:
        losses += _fit_item(item, catalogue)
    return losses


def _fit_item(item: Document, catalogue: Catalogue) -> Iterator[str]:
    for member in (member for member in ADDING if member in item):
        for lost in _sift(item, member, "key", catalogue.modifiable):
            what = f"The {lost.get('value', 0):+} that {_name(item)} adds"
            yield _lacks(what, "stat, roll or skill", lost["key"])
    if item.get("against", "") not in ("", *catalogue.stats):
        yield _lacks(f"What {_name(item)} is rolled against", "stat", item.pop("against"))
    if item.get("hit", "") not in ("", *catalogue.rolls) and _is_a_key(item["hit"]):
        yield _lacks(f"The roll to hit of {_name(item)}", "roll", item.pop("hit"))
    if item.get("key", "") not in ("", *catalogue.counters):
        del item["key"]  # It stays, as a counter of the player's own.


def _is_a_key(hit: str) -> bool:
    with suppress(Refusal):
        return not recall(hit).dice
    return bool(re.fullmatch(r"[\w-]+", hit))


def unreadable(sheet: AnySheet) -> Iterator[str]:
    """Formulas are kept whatever they name, since the player can put them right."""
    for item in sheet.all_items:
        for formula in (item.formula, "" if item.hit in sheet.catalogue.rolls else item.hit):
            try:
                if formula:
                    recall(formula, sheet.vocabulary)
            except UnknownName as unknown:
                yield f"The roll of {item.name}, until its formula is changed. {unknown}"
            except Refusal:
                continue  # It depends on a number of the sheet's, and not on the ruleset.


def fit_choices(
    empty: Build, choices: list[Choice], *, by_gm: bool
) -> tuple[list[Choice], list[str]]:
    """Without those that name a missing row, and any that rested on them."""
    gone = {i: key for i, each in enumerate(choices) if (key := _missing_key(empty, each))}
    if not gone or len(choices) > MOST_CHOICES_TO_SIFT:
        return choices, []
    losses = [_lacks(_choice_name(choices[i]), "", key) for i, key in gone.items()]
    kept: dict[int, Choice] = {}
    for i, choice in in_turn(empty, {i: c for i, c in enumerate(choices) if i not in gone}):
        try:
            build = remake(empty, [*kept.values(), choice], by_gm=by_gm)
            faults = [] if by_gm else replace(build, finished=False).problems()
        except Refusal as refusal:
            faults = [str(refusal.__cause__ or refusal)]
        if faults:
            losses.append(f"{_choice_name(choice)}: {faults[0]}")
        else:
            kept[i] = choice
    return [kept[i] for i in sorted(kept)], losses


def _missing_key(build: Build, choice: Choice) -> str:
    named = build.rows_named(choice) if choice.kind in build.named_lists else {}
    return next((key for key, row in named.items() if row is None), "")


def _choice_name(choice: Choice) -> str:
    return f"The {choice.kind.replace('_', ' ')} “{(choice.key or choice.name)[:50]}”"


def _sift(holder: Document, member: str, naming: str, rows: Mapping[str, Row]) -> list[Document]:
    """Take out of a list the entries that name a row which is not there, and return them."""
    lost, kept = list[Document](), list[Document]()
    for entry in holder.get(member, []):
        (lost if entry.get(naming) and entry[naming] not in rows else kept).append(entry)
    holder[member] = kept
    return lost


def _name(entry: Document) -> str:
    return str(entry.get("name", ""))[:80]


def _lacks(what: str, kind: str, key: str) -> str:
    return f"{what}: this table's ruleset has no {f'{kind} '.lstrip()}“{key[:50]}”."
