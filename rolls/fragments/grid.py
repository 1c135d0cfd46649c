"""The party against the skills and rolls that the GM asks for."""

from collections.abc import Sequence
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.campaigns.models import Campaign, Seat
from characters.on_stage import on_stage
from characters.sheets import AnySheet
from skills.catalogues import catalogue_of
from skills.rules.builds import offered
from skills.rules.catalogue import NamedRoll, Skill
from skills.rules.names import name_key

_ROWS_AT_FIRST = 12


def rolled_skills(campaign: Campaign) -> list[Skill]:
    return [skill for skill in offered(catalogue_of(campaign.ruleset).checks) if not skill.passive]


def pinned_skills(campaign: Campaign) -> list[Skill]:
    """Until the GM pins or unpins any: those that a GM most often asks for."""
    skills = rolled_skills(campaign)
    if campaign.pinned_skills is not None:
        return [skill for skill in skills if skill.key in campaign.pinned_skills]
    rolls = [skill for skill in skills if isinstance(skill, NamedRoll)]
    skills = [skill for skill in skills if skill not in rolls]
    contested = {key for s in skills if s.opposed_by for key in (s.key, s.opposed_by)}
    skills.sort(key=lambda skill: (not skill.free_when_asked, skill.key not in contested))
    first_group = [roll for roll in rolls if roll.group == rolls[0].group]
    return [*sorted(skills[:_ROWS_AT_FIRST], key=lambda skill: skill.name), *first_group]


def matching_skills(campaign: Campaign, text: str) -> list[Skill]:
    key = name_key(text)
    return [skill for skill in rolled_skills(campaign) if key and key in name_key(skill.name)]


def _readings(sheet: AnySheet) -> dict[str, str]:
    """A counter may have the name of a pool, and must not hide it."""
    gauges = sheet.gauges
    return {g.name: ", ".join(str(same) for same in gauges if same.name == g.name) for g in gauges}


def grid(seat: Seat, skills: Sequence[Skill]) -> dict[str, Any]:
    sheets = on_stage(seat.campaign, with_hidden=True)
    gauges = [_readings(sheet) for sheet in sheets]
    names = dict.fromkeys(name for readings in gauges for name in readings)
    return {
        "campaign": seat.campaign,
        "sheets": sheets,
        "has_party": any(not sheet.character.is_npc for sheet in sheets),
        "vitals": [(name, [readings.get(name, "") for readings in gauges]) for name in names],
        "rows": [(skill, [(s.character, s.row_of(skill)) for s in sheets]) for skill in skills],
    }


def render(seat: Seat) -> SafeString:
    return render_to_string("rolls/screen/_party.html", grid(seat, pinned_skills(seat.campaign)))
