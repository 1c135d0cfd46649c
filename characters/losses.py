"""What a character would lose by being read against another catalogue."""

from collections.abc import Iterator

from characters.campaigns.models import Campaign
from characters.models import Character, Item
from characters.sheets import AnySheet
from characters.systems import sheet_type
from skills.rules.builds import name_of, offered
from skills.rules.catalogue import Catalogue
from skills.rules.notation import recall
from skills.rules.refusal import Refusal


def losses_in(
    campaign: Campaign, old: Catalogue, new: Catalogue
) -> Iterator[tuple[Character, list[str]]]:
    """Each loss is the rest of a sentence that starts with the character's name."""
    sheet, characters = sheet_type(campaign), campaign.characters.prefetch_related("items", "marks")
    # Each reading needs items of its own, since a sheet ties them to its ruleset's counters.
    twins = characters.in_bulk()
    for character in characters:
        twin = twins.get(character.pk, character)
        yield character, _losses(sheet(character, old), sheet(twin, new))


def _losses(before: AnySheet, after: AnySheet) -> list[str]:
    if missing := dict.fromkeys([*_chosen(before, after), *_held(before, after)]):
        return [f"would lose {', '.join(missing)}, which the new rules lack or retire."]
    found = (*_skills(before, after), *_class_table(before, after), *_formulas(before, after))
    return list(dict.fromkeys(found))


def _chosen(before: AnySheet, after: AnySheet) -> Iterator[str]:
    for choice in before.build.choices:
        for key, row in before.build.rows_named(choice).items():
            if row and not after.build.rows_named(choice)[key]:
                yield row.name


def _in_play(sheet: AnySheet) -> set[str]:
    """The keys of the skills, rolls and stats that it shows."""
    checks = (c for c in sheet.catalogue.checks.values() if not c.retired or sheet.has(c))
    return {check.key for check in checks} | {row.key for row in sheet.stat_rows}


def _held(before: AnySheet, after: AnySheet) -> Iterator[str]:
    """Rows that the sheet keeps a number for, or that its items and marks name."""
    old, new, character = before.catalogue, after.catalogue, before.character
    # One that is already out of play is still lost if it can never be brought back.
    gone = (_in_play(before) - _in_play(after)) | (old.modifiable.keys() - new.modifiable.keys())
    named = [*character.stats, *(mark.skill for mark in character.marks.all())]
    for item in before.all_items:
        named += [item.skill, *item.adds, *item.worn_adds, item.hit, item.against]
    yield from (name_of(old.modifiable, key) for key in named if key in gone)

    shown = {pool.key for pool in before.pools} - {pool.key for pool in after.pools}
    pools = shown | (character.pools.keys() - new.pools.keys())
    yield from (pool.name for key, pool in old.pools.items() if key in pools)

    for key, counter in before.counters.items():
        is_kept = key in after.counters and after.counters[key].value == counter.value
        if counter.value and not is_kept:
            yield counter.name


def _skills(before: AnySheet, after: AnySheet) -> Iterator[str]:
    new = after.catalogue.skills
    untrained = [
        skill.name
        for key, skill in before.catalogue.skills.items()
        if before.is_trained(skill) and not (key in new and after.is_trained(new[key]))
    ]
    if untrained:
        yield f"would no longer be trained in {', '.join(untrained)}."
    if after.build.max_points < before.build.max_points:
        yield f"would have {after.build.max_points} Skill Points, not {before.build.max_points}."
    if len(after.build.problems()) > len(before.build.problems()):
        yield f"would be against the rules. {' '.join(after.build.problems())}"
    elif after.build.unspent < before.build.unspent:
        yield f"would no longer have {' and '.join(before.build.owed())}."


def _class_table(before: AnySheet, after: AnySheet) -> Iterator[str]:
    """Another number for a stat is a house rule, and no loss. Having no number is one."""
    old, new, rows = before.build.table_line, after.build.table_line, before.catalogue.modifiable
    ranks = {key: rank for key, rank in new.ranks if key in after.catalogue.skills}
    stats = dict(new.stats).keys() & {stat.key for stat in offered(after.catalogue.stats)}
    shown = {row.key for row in before.stat_rows}
    lost = [
        *(f"{name_of(rows, key)} {rank}" for key, rank in old.ranks if ranks.get(key, 1) < rank),
        *(name_of(rows, key) for key, _ in old.stats if key in shown - stats),
    ]
    old, new = (sheet.build.table_line_at(old.level + 1) for sheet in (before, after))
    if old.hit_die and not new.hit_die:
        lost.append("a hit die")
    if old.needs is not None and new.needs is None and after.can_level_up:
        lost.append(f"what level {old.level} needs")
    if lost:
        yield f"would no longer get from the class table: {', '.join(lost)}."


def _formulas(before: AnySheet, after: AnySheet) -> Iterator[str]:
    for item in before.all_items:
        if not _fault(before, item) and (fault := _fault(after, item)):
            yield f"could no longer roll {item.name}. {fault}"


def _fault(sheet: AnySheet, item: Item) -> str:
    try:
        for text in (item.formula, item.hit):
            if text and text not in sheet.catalogue.rolls:
                recall(text, sheet.vocabulary)
    except Refusal as refusal:
        return str(refusal)
    return ""
