"""The party against the skills and rolls that the GM asks for."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.campaigns.models import Campaign, Seat
from characters.models import Character
from characters.sheets import AnySheet
from characters.systems import sheet_of
from skills.catalogues import catalogue_of
from skills.rules.builds import offered
from skills.rules.catalogue import NamedRoll, Skill
from skills.rules.checks import total_of
from skills.rules.names import name_key
from skills.rules.x_in_six import RANKS

_COLUMNS_AT_FIRST = 9
_MOST_ROLLS_AT_FIRST = 5


def rolled_skills(campaign: Campaign) -> list[Skill]:
    return [skill for skill in offered(catalogue_of(campaign.ruleset).checks) if not skill.passive]


def pinned_skills(campaign: Campaign) -> list[Skill]:
    """Until the GM pins or unpins any: those that a GM most often asks for."""
    skills = rolled_skills(campaign)
    if campaign.pinned_skills is not None:
        return [skill for skill in skills if skill.key in campaign.pinned_skills]
    rolls = [skill for skill in skills if isinstance(skill, NamedRoll)]
    saves = [roll for roll in rolls if roll.group and roll.group == rolls[0].group]
    saves = saves[:_MOST_ROLLS_AT_FIRST]
    likeliest = _by_use([skill for skill in skills if skill not in rolls])
    chosen = likeliest[: _COLUMNS_AT_FIRST - len(saves)]
    return [skill for skill in skills if skill in chosen or skill in saves]


def _by_use(skills: Sequence[Skill]) -> list[Skill]:
    """A GM mostly asks who notices and who is noticed, and seldom for what needs a patient."""
    observing = {skill.opposed_by for skill in skills}
    hiding = {skill.opposed_by for skill in skills if skill.free_when_asked and skill.opposed_by}

    def place(skill: Skill) -> tuple[bool, ...]:
        is_of_a_place = bool(skill.subject or skill.minutes) and not skill.effect
        hides_or_seeks = skill.is_always_opposed or bool(hiding & {skill.key, skill.opposed_by})
        is_usual = skill.free_when_asked or hides_or_seeks or is_of_a_place
        return is_usual, skill.key in observing, bool(skill.opposed_by), not skill.effect

    return sorted(skills, key=place, reverse=True)


def matching_skills(campaign: Campaign, text: str) -> list[Skill]:
    """With nothing to look for: all that are not pinned."""
    if key := name_key(text):
        return [skill for skill in rolled_skills(campaign) if key in name_key(skill.name)]
    pinned = pinned_skills(campaign)
    return [skill for skill in rolled_skills(campaign) if skill not in pinned]


class Cell(NamedTuple):
    character: Character
    skill: Skill
    figure: str  # Empty for a skill that the character cannot roll.
    is_raised: bool


def _cell(sheet: AnySheet, skill: Skill) -> Cell:
    row = sheet.row_of(skill)
    is_raised = not isinstance(skill, NamedRoll) and (
        sheet.is_trained(skill) if row.status else row.number + total_of(row.terms) > RANKS[0]
    )
    return Cell(sheet.character, skill, row.figure if row.rollable else "", is_raised)


def grid(seat: Seat, skills: Sequence[Skill]) -> dict[str, Any]:
    party = list(seat.campaign.characters.party().prefetch_related("items"))
    cells = [[_cell(sheet, skill) for skill in skills] for sheet in map(sheet_of, party)]
    return {
        "campaign": seat.campaign,
        "skills": skills,
        "party": party,
        "by_character": list(zip(party, cells, strict=True)),
        "by_skill": [(skill, [row[i] for row in cells]) for i, skill in enumerate(skills)],
    }


def render(seat: Seat) -> SafeString:
    return render_to_string("rolls/screen/_party.html", grid(seat, pinned_skills(seat.campaign)))
