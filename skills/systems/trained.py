from typing import Any

from skills.rules.builds import name_of, offered
from skills.rules.catalogue import Catalogue
from skills.rules.checks import Term, signed
from skills.rules.odds import chance, percent
from skills.rules.trained import D20Check, level_bonus
from skills.rules.training import MILESTONES, ORIGINS
from skills.systems.chances import Chance

UNREAD = {
    "ruleset": {"no_sure_things", "two_dice_harm", "top_level", "classes", "language_kinds"},
    "skill": {"effect"},
}


def lacks(catalogue: Catalogue) -> list[str]:
    kinds = {origin.kind for origin in offered(catalogue.origins)}
    return [label for kind, label in ORIGINS.items() if kind not in kinds]


def _odds(catalogue: Catalogue, bonuses: range, *, trained: bool) -> dict[str, Any]:
    """For each bonus and difficulty, the face needed, and the chance without a point and with."""

    def cell(bonus: int, difficulty: int) -> Chance:
        check = D20Check(
            level=0, trained=trained, modifiers=(Term("", bonus),), difficulty=difficulty
        )
        odds = chance(check)
        face = "any" if odds == 1 else f"{21 - odds * 20}+" if odds else "none"
        plain, helped = percent(odds), percent(chance(check.with_point()))
        return Chance(face, f"{plain}%" if plain == helped else f"{plain}–{helped}%")

    return {
        signed(bonus): [cell(bonus, difficulty) for difficulty in catalogue.difficulties]
        for bonus in bonuses
    }


def tables(catalogue: Catalogue) -> dict[str, Any]:
    skills, categories = offered(catalogue.skills), offered(catalogue.categories)
    return {
        "bonuses": [
            (level, level_bonus(level, trained=True), level_bonus(level, trained=False))
            for level in range(1, catalogue.top_level + 1)
        ],
        "odds": {
            "Trained": _odds(catalogue, range(5, 26, 2), trained=True),
            "Untrained": _odds(catalogue, range(0, 11, 2), trained=False),
        },
        "milestones": MILESTONES,
        "free_skills": [skill for skill in skills if skill.free_when_asked],
        "categories": [
            {
                "row": category,
                "needs": name_of(catalogue.categories, category.prerequisite),
                "skills": [skill for skill in skills if skill.key in category.skills],
            }
            for category in categories
        ],
        "origins": {
            label: [
                (origin, [name_of(catalogue.categories, key) for key in origin.categories])
                for origin in offered(catalogue.origins)
                if origin.kind == kind
            ]
            for kind, label in ORIGINS.items()
        },
        "feats": offered(catalogue.feats),
    }
