"""What the GM's screen shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Q

from characters.campaigns.claims import pending_claims
from characters.campaigns.models import Campaign, Seat
from characters.on_stage import on_stage
from characters.sheets import AnySheet
from characters.visibility import known_languages
from rolls.models import Answer, Outcome, Request
from rolls.visibility import seen
from rolls.visibility.redacted import Audience, SeenRoll
from skills.catalogues import catalogue_of
from skills.rules.builds import offered
from skills.rules.catalogue import NamedRoll, Skill
from skills.rules.names import name_key

_ROWS_AT_FIRST = 12
_LONGEST_QUEUE = 30
_CAST_FIELDS = ("campaign", "name", "retired", "finished", "shown", "on_stage")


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


def setup(seat: Seat) -> dict[str, Any]:
    """Everyone but the party, the campaign's languages, and the play session in progress."""
    catalogue, languages = catalogue_of(seat.campaign.ruleset), known_languages(seat)
    not_in_party = Q(retired=True) | Q(finished=False) | Q(owner=None)
    cast = seat.campaign.characters.filter(not_in_party).only(*_CAST_FIELDS)
    return {
        "campaign": seat.campaign,
        "cast": cast.order_by("retired", "name"),
        "play_session": seat.campaign.play_sessions.last(),
        "kinds": offered(catalogue.language_kinds),
        "lists": [
            (skill, [language for language in languages if language.skill == skill.key])
            for skill in offered(catalogue.skills)
            if skill.learns
        ],
    }


def queue(seat: Seat) -> dict[str, Any]:
    """Rolls that cannot go on without the GM, and then those that the GM may declare."""
    rolls = seat.campaign.rolls.select_related("seat", "character")
    waiting = [*rolls.waiting()[:_LONGEST_QUEUE], *rolls.open().filter(awaits="")[:_LONGEST_QUEUE]]
    return {
        "campaign": seat.campaign,
        "slug": seat.campaign.slug,
        "claims": pending_claims(seat.campaign),
        "rolls": [seen(roll, Audience.GM) for roll in waiting],
    }


@dataclass(frozen=True)
class Results:
    """A request's answers: by total where there are totals to rank, as for initiative."""

    request: Request
    answers: list[tuple[Answer, SeenRoll | None]]

    @property
    def due(self) -> int:
        return sum(answer.is_due for answer, _ in self.answers)

    @property
    def judged(self) -> int:
        return sum(bool(roll.outcome) for roll in self._standing)

    @property
    def succeeded(self) -> int:
        return sum(roll.outcome == Outcome.SUCCESS for roll in self._standing)

    @property
    def unshared(self) -> bool:
        return any(roll.has_verdict_to_share for roll in self._standing)

    @property
    def _standing(self) -> list[SeenRoll]:
        return [roll for _, roll in self.answers if roll and not roll.void_reason]


def _place(entry: tuple[Answer, SeenRoll | None]) -> tuple[bool, int, str]:
    answer, roll = entry
    ranked = roll and not (roll.check and roll.check.rolls_under)
    return roll is None, -(roll.total or 0) if roll and ranked else 0, answer.character.name


def results(seat: Seat) -> list[Results]:
    by_request: dict[Request, list[tuple[Answer, SeenRoll | None]]] = {}
    answers = Answer.objects.filter(request__campaign=seat.campaign, request__closed=False)
    related = ("request", "character", "roll__seat", "roll__character")
    for answer in answers.select_related(*related).order_by("-request__number"):
        if answer.roll:
            answer.roll.campaign = seat.campaign
        roll = seen(answer.roll, Audience.GM) if answer.roll else None
        by_request.setdefault(answer.request, []).append((answer, roll))
    return [Results(request, sorted(rows, key=_place)) for request, rows in by_request.items()]
