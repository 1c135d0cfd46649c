"""A file's choices, made again one at a time by the rules' own moves."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace

from skills.rules.builds import Build, Choice
from skills.rules.catalogue import Catalogue, Row
from skills.rules.refusal import Refusal


def remake(empty: Build, choices: Iterable[Choice], *, by_gm: bool) -> Build:
    """The build with these choices, in their own order, if the rules allow every one.

    The GM may also bring in what the build's `problems` will then tell them to fix.
    """
    made = dict(enumerate(choices))
    for place, choice in made.items():
        _check_listed(choice, empty, f"choices[{place}]", by_gm=by_gm)
    build = replace(empty, catalogue=_with_nothing_retired(empty), finished=False)
    if by_gm:
        build = replace(build, level=max([empty.level, *(each.level for each in made.values())]))
    for place, choice in in_turn(empty, made):
        try:
            made[place] = build.remade(choice)
        except Refusal as refusal:
            if not (by_gm and build.tolerates(choice)):
                what = f"{choice.kind.replace('_', ' ')} {choice.key or choice.name}"
                raise Refusal(f"choices[{place}], {what}: {refusal}") from refusal
        build = replace(build, choices=(*build.choices, made[place]))
    return replace(empty, choices=tuple(made.values()))


def _check_listed(choice: Choice, build: Build, place: str, *, by_gm: bool) -> None:
    if choice.kind not in build.named_lists:
        raise Refusal(f"{place}: “kind” must be one of {', '.join(build.named_lists)}.")
    for key, row in build.rows_named(choice).items():
        if row is None:
            raise Refusal(f"{place}: this table's ruleset has no “{key}”. It must be added first.")
        if row.retired and not by_gm:
            raise Refusal(f"{row.name} is retired at this table. Ask the GM to import the file.")


def _with_nothing_retired(build: Build) -> Catalogue:
    lists = {field.name: getattr(build.catalogue, field.name) for field in fields(Catalogue)}
    for name in set(build.named_lists.values()):
        rows: Mapping[str, Row] = lists[name]
        lists[name] = {key: replace(row, retired=False) for key, row in rows.items()}
    return Catalogue(**lists)


def in_turn(build: Build, choices: Mapping[int, Choice]) -> list[tuple[int, Choice]]:
    return sorted(choices.items(), key=lambda entry: _turn(build, entry[1]))


def _turn(build: Build, choice: Choice) -> tuple[bool, int, int]:
    """Grants go first, since a later choice may have come to overlap one."""
    return not choice.granted, list(build.named_lists).index(choice.kind), choice.level
