"""A monster's attacks and other numbers, as a GM types them from a book."""

import re
from typing import NamedTuple

from characters.changes.cells import choices_of
from characters.fields import read, sheet_fields
from characters.kit.fields import dialog_fields, line_fields, require_sense
from characters.kit.known import copy_of, find_known, named
from characters.kit.lists import read_one
from characters.models import LARGEST_NUMBER, Character, Item
from characters.numbers import read_number
from characters.sheets import AnySheet
from characters.systems import sheet_of
from rolls.fights.book_attacks import BookAttack, read_attacks, unclear
from rolls.models import Monster
from skills.rules.builds import Move, offered
from skills.rules.catalogue import ATTRIBUTES, Skill, Stat
from skills.rules.checks import numeral, signed
from skills.rules.names import name_key
from skills.rules.refusal import Refusal

MOST_ATTACKS = 12

# A comma divides nothing inside brackets or a number.
_BETWEEN_STATS = re.compile(r";|,(?![^()]*\))(?!\d{3}\b)")
_STAT = re.compile(
    r"(?P<name>\D+?)[ :=]*+(?P<number>[-+−]?\d[\d,]*) ?(?:\+|ft|feet|['’′]|in 6)?"
    r"\.?(?: ?\([^()]*\))?"
)
_SCORES = {spelling: key for key in ATTRIBUTES for spelling in (key, key[:3])} | {"level": "level"}


class StatBlock(NamedTuple):
    """What each monster of a kind is a copy of. None of it is saved."""

    character: Character
    items: list[Item]


def stat_block(monster: Monster) -> StatBlock:
    character = Character(
        campaign=monster.campaign,
        name=monster.name,
        finished=True,
        shown=monster.shown,
        stats=dict(monster.stats),
    )
    pieces = filter(None, (piece.strip(" .") for piece in _BETWEEN_STATS.split(monster.others)))
    matches = {piece: _STAT.fullmatch(piece) for piece in pieces}
    numbers = [(match["name"].strip(), match["number"]) for match in matches.values() if match]
    # A skill's bonus rests on the level and the scores, so those are set first.
    numbers.sort(key=lambda number: name_key(number[0]) not in _SCORES)
    items = [item for name, number in numbers if (item := _give(character, name, number))]

    attacks, sheet = list(read_attacks(monster.attacks)), sheet_of(character)
    if sum(attack.times for attack in attacks) > MOST_ATTACKS:
        raise Refusal(f"Attacks: a monster can have {MOST_ATTACKS} at most.")
    weapons = [_weapon(sheet, attack) for attack in attacks for _ in range(attack.times)]
    remarks = [f"{attack.name}: {attack.remark}" for attack in attacks if attack.remark]
    character.gm_notes = ", ".join([*remarks, *(piece for piece in matches if not matches[piece])])
    return StatBlock(character, [*weapons, *items])


def _give(character: Character, name: str, typed: str) -> Item | None:
    """Put a number where the sheet keeps it. Any other is a counter, which formulas can read."""
    sheet = sheet_of(character)
    fields, number = sheet_fields(sheet), read_number(typed)
    if field := _SCORES.get(name_key(name)):
        if field in ATTRIBUTES and not typed[0].isdigit():
            number = _score_with(sheet, name, number)
        setattr(character, field, read(fields[field], name, number))
    elif skill := named(offered(sheet.catalogue.skills), name):
        return _make_skilled(sheet, skill, number)
    elif stats := _stats_called(sheet, name):
        character.stats |= {s.key: read(fields[f"stat-{s.key}"], name, number) for s in stats}
    elif abs(number) > LARGEST_NUMBER:
        raise Refusal(f"{name}: that is over {LARGEST_NUMBER:,}.")
    else:
        return Item(kind=Item.Kind.COUNTER, name=read_one(name).name, value=number, pinned=True)
    return None


def _score_with(sheet: AnySheet, name: str, modifier: int) -> int:
    """A number with a sign is the modifier. Any score that gives it will do."""
    scores = sorted(
        score for score, gives in sheet.catalogue.modifiers.items() if gives == modifier
    )
    if not scores:
        raise Refusal(f"{name}: no score gives {signed(modifier)}. Type the score itself.")
    return scores[len(scores) // 2]


def _stats_called(sheet: AnySheet, name: str) -> list[Stat]:
    """The one of that name, or else all that have that word in theirs."""
    stats = offered(sheet.catalogue.stats)
    if stat := named(stats, name):
        return [stat]
    word = name_key(name).removesuffix("s")
    return [s for s in stats if word in (name_key(w).removesuffix("s") for w in s.name.split())]


def _make_skilled(sheet: AnySheet, skill: Skill, number: int) -> Item | None:
    """The number is a rank where there are ranks, and otherwise the whole bonus."""
    if "rank" in sheet.build.named_lists:
        ranked = sheet.build.after(Move(kind="rank", keys=(skill.key,), rank=number, by_gm=True))
        sheet.character.choices = choices_of(ranked)
        return None
    field = line_fields(Item.Kind.MODIFIER, sheet)["value"]
    by = read(field, f"{skill.name} {numeral(number)}", number - sheet.row(skill).number)
    return Item(kind=Item.Kind.MODIFIER, name=skill.name, skill=skill.key, value=by)


def _weapon(sheet: AnySheet, attack: BookAttack) -> Item:
    """What is not typed comes from the ruleset's weapon of that name, or else its usual one."""
    name, _, bonus, damage, _ = attack
    known, usual = find_known(sheet.catalogue, Item.Kind.GEAR, name), sheet.catalogue.usual_weapon
    if known and known.hit:
        weapon = copy_of(known, sheet)
    elif not (bonus or damage):
        raise unclear(name)
    else:
        weapon = Item(kind=Item.Kind.GEAR, value=1, tiny=True)
        weapon.hit, weapon.against = (usual.hit, usual.against) if usual else ("", "")
    weapon.name, fields = name, dialog_fields(Item.Kind.GEAR, sheet)
    if bonus or not weapon.hit:
        weapon.hit = read(fields["hit"], name, bonus or "+0")
    if damage:
        weapon.formula, weapon.does = read(fields["formula"], name, damage), Item.Does.DAMAGE
        require_sense(sheet, weapon, ["formula"])
    return weapon
