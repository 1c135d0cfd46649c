"""A file's choices, made again one at a time by the rules' own moves."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace

from skills.rules.builds import Build, Choice, Move
from skills.rules.catalogue import Catalogue, Row
from skills.rules.refusal import Refusal
from skills.rules.x_in_six import RANKS

# The list that each kind of choice names a row of. Each kind rests only on those above it.
LISTS = {
    "class": "classes",
    "sign": "origins",
    "social_class": "origins",
    "skill": "skills",
    "category": "categories",
    "rank": "skills",
    "trade": "skills",
    "feat": "feats",
}
_ONE_A_LEVEL = ("category", "feat")


def rows_named(choice: Choice, catalogue: Catalogue) -> dict[str, Row | None]:
    """Each key in a choice, with its row if the catalogue has one."""
    named = ((choice.key, getattr(catalogue, LISTS[choice.kind])), (choice.skill, catalogue.skills))
    return {key: rows.get(key) for key, rows in named if key}


def replay(empty: Build, choices: Iterable[Choice], *, by_gm: bool) -> Build:
    """The build with these choices, in their own order, if the rules allow every one."""
    made = dict(enumerate(choices))
    for place, choice in made.items():
        _check_listed(choice, empty.catalogue, f"choices[{place}]", by_gm=by_gm)
    build = replace(empty, catalogue=_with_nothing_retired(empty.catalogue), finished=False)
    for place, choice in sorted(made.items(), key=lambda entry: _turn(entry[1])):
        try:
            made[place] = _make(build, choice)
        except Refusal as refusal:
            what = f"{choice.kind.replace('_', ' ')} {choice.key or choice.name}"
            raise Refusal(f"choices[{place}], {what}: {refusal}") from refusal
        build = replace(build, choices=(*build.choices, made[place]))
    return replace(empty, choices=tuple(made.values()))


def _check_listed(choice: Choice, catalogue: Catalogue, place: str, *, by_gm: bool) -> None:
    if choice.kind not in LISTS:
        raise Refusal(f"{place}: “kind” must be one of {', '.join(LISTS)}.")
    for key, row in rows_named(choice, catalogue).items():
        if row is None:
            raise Refusal(f"{place}: this table's ruleset has no “{key}”. It must be added first.")
        if row.retired and not by_gm:
            raise Refusal(f"{row.name} is retired at this table. Ask the GM to import the file.")


def _with_nothing_retired(catalogue: Catalogue) -> Catalogue:
    lists = {field.name: getattr(catalogue, field.name) for field in fields(catalogue)}
    for name in set(LISTS.values()):
        rows: Mapping[str, Row] = lists[name]
        lists[name] = {key: replace(row, retired=False) for key, row in rows.items()}
    return Catalogue(**lists)


def _turn(choice: Choice) -> tuple[bool, int, int]:
    """Grants go first, since a later choice may have come to overlap one."""
    return not choice.granted, list(LISTS).index(choice.kind), choice.level


def _move(build: Build, choice: Choice) -> Move:
    if choice.kind == "rank":
        rank = RANKS[0] + sum(other.key == choice.key for other in build.chosen("rank"))
        return Move(kind="rank", keys=(choice.key,), rank=rank + 1, by_gm=True)
    if choice.kind == "trade":
        return Move(kind="trade", keys=(choice.key, choice.skill))
    return Move(
        kind=f"grant_{choice.kind}" if choice.granted else choice.kind,
        keys=(choice.key,) if choice.key else (),
        skill=choice.skill,
        name=choice.name,
        note=choice.note,
        by_gm=choice.granted,
    )


def _make(build: Build, choice: Choice) -> Choice:
    if choice.kind in _ONE_A_LEVEL and not choice.granted:
        # A move fills the first level that is owed, and a sheet may have left earlier ones empty.
        earlier = [Choice(kind=choice.kind, level=level) for level in range(1, choice.level)]
        level = min(choice.level, build.level)
        build = replace(build, level=level, choices=(*build.choices, *earlier))
    after = build.after(_move(build, choice)).choices
    if len(after) != len(build.choices) + 1:
        raise Refusal("A character has only one of those.")
    if choice.kind == "rank":
        # Whether the points stretch to it is judged on the whole build.
        return replace(after[-1], level=choice.level, granted=choice.granted)
    if after[-1].level != choice.level:
        raise Refusal(f"That choice does not come with level {choice.level}.")
    return after[-1]
