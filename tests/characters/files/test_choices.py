from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.files.choices import remake
from characters.systems import SHEETS
from skills.catalogues import catalogue_of
from skills.models import Ruleset
from skills.rules.builds import Move
from skills.rules.refusal import Refusal


def detours(build):
    """Changes of mind and the GM's gifts, many of which the rules will refuse."""
    catalogue = build.catalogue
    skills = list(catalogue.skills)[::3]
    taught = list(getattr(build, "taught", ()))
    return [
        *(Move(kind=row.kind, keys=(key,)) for key, row in catalogue.origins.items()),
        *(Move(kind="grant_category", keys=(key,), by_gm=True) for key in catalogue.categories),
        *(Move(kind="grant_skill", keys=(key,), by_gm=True) for key in skills),
        *(Move(kind="rank", keys=(key,), rank=n, by_gm=True) for key in skills for n in (1, 6)),
        *(Move(kind="trade", keys=pair) for pair in pairwise(taught)),
        *(Move(kind="drop", keys=(choice.token,), by_gm=True) for choice in build.choices),
    ]


@pytest.mark.parametrize("system", SHEETS)
def test_every_sheet_replays_to_itself_for_the_gm_however_it_was_reached(db, system):
    catalogue = catalogue_of(Ruleset.objects.get(key=system))

    @given(st.randoms(use_true_random=True), st.integers(1, 20))
    def check(random, level):
        build = empty = SHEETS[system].build_type(catalogue=catalogue, level=level)
        for _ in range(25):
            moves = (random.random() < 0.5 and build.next_moves()) or detours(build)
            try:
                build = build.after(random.choice(moves))
            except Refusal:
                continue
            assert remake(empty, build.choices, by_gm=True).choices == build.choices
        lowest = replace(empty, level=1)
        assert remake(lowest, build.choices, by_gm=True).choices == build.choices

    check()
