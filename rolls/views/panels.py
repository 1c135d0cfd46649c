"""The dialogs that ask for what a roll still needs."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.campaigns.access import gm_only, seated
from characters.campaigns.models import Seat
from characters.on_stage import on_stage
from characters.sheets import AnySheet
from characters.systems import sheet_of, sheet_type
from characters.visibility import known_characters, open_character, visible_marks
from rolls.actions.requests import find_answer
from rolls.effects import effect_of
from rolls.fragments import screen
from rolls.play.hidden_names import can_be_named
from rolls.visibility import find_roll, prompt, recent_subjects, seen_by
from skills.catalogues import catalogue_of
from skills.rules.builds import pick
from skills.rules.catalogue import Skill
from skills.rules.names import name_key
from skills.systems import takes_difficulties


def _choices(seat: Seat, skill: Skill | None) -> dict[str, Any]:
    """What can be offered as a skill's subject or observer."""
    effect = effect_of(skill)
    present = known_characters(seat).in_play()
    recent = recent_subjects(seat, skill.key) if skill else []
    context: dict[str, Any] = {
        "seat": seat,
        "slug": seat.campaign.slug,
        "skill": skill,
        "targets": [(c.pk, c.name) for c in present if c.on_stage or not c.is_npc],
        "effect": effect,
        "recent": {name: name_key(name) for name in recent},
        "stand_in_label": sheet_type(seat.campaign).stand_in_label,
        "observer_skills": [
            other for other in screen.rolled_skills(seat.campaign) if not other.multiplies_damage
        ],
    }
    return context | (effect.choices(seat, skill) if skill else {})


def _rolling(seat: Seat, sheet: AnySheet, skill: Skill, after: str = "") -> dict[str, Any]:
    """`after` is the roll whose surprise is being followed up."""
    marks, surprised = visible_marks(seat, sheet), sheet.surprises
    latest = surprised[-1] if surprised else None
    return _choices(seat, skill) | {
        "sheet": sheet,
        "character": sheet.character,
        "row": sheet.row(skill),
        "attributes": [sheet.attributes[key] for key in skill.attributes],
        "surprised": surprised,
        "victim": next((mark for mark in surprised if mark.roll_id == after), latest),
        "tried": {mark.subject: mark.title for mark in marks if mark.skill == skill.key},
    }


@seated
@require_safe
def skill_panel(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    sheet = sheet_of(open_character(seat, character_id))
    skill = pick(sheet.catalogue.skills, request.GET.get("skill", ""), "skill")
    context = _rolling(seat, sheet, skill, request.GET.get("after", ""))
    context |= {flag: flag in request.GET for flag in ("from_screen", "about")}
    return render(request, "rolls/panels/_skill.html", context)


@seated
@require_safe
def answer_panel(request: HttpRequest, seat: Seat, answer_id: str) -> HttpResponse:
    asked = prompt(seat, find_answer(seat, answer_id))
    sheet = sheet_of(open_character(seat, asked.character_id))
    skill = pick(sheet.catalogue.skills, asked.attempt.skill, "skill")
    context = _rolling(seat, sheet, skill) | {"prompt": asked}
    return render(request, "rolls/panels/_answer.html", context)


@gm_only
@require_safe
def ask_panel(request: HttpRequest, seat: Seat) -> HttpResponse:
    catalogue, key = catalogue_of(seat.campaign.ruleset), request.GET.get("skill")
    skill = pick(catalogue.skills, key, "skill") if key else None
    context = _choices(seat, skill) | {
        "characters": [sheet.character for sheet in on_stage(seat.campaign, with_hidden=True)],
        "only": request.GET.get("character"),
        "takes_difficulties": takes_difficulties(catalogue.system),
        "usual_formula": sheet_type(seat.campaign).initiative,
        "is_pinned": skill in screen.pinned_skills(seat.campaign),
    }
    return render(request, "rolls/panels/_ask.html", context)


def _likeliest(targets: list[tuple[str, str]], subject: str) -> str | None:
    """The character of that name, or else the only one whose name is in it, as in "the guard"."""
    keys = {pk: name_key(name) for pk, name in targets}
    namesakes = [pk for pk, key in keys.items() if subject in (key, pk)]
    within = [pk for pk, key in keys.items() if key in subject]
    return next(iter(namesakes), within[0] if len(within) == 1 else None)


@gm_only
@require_safe
def ruling_panel(request: HttpRequest, seat: Seat, roll_id: str) -> HttpResponse:
    roll, context = find_roll(seat, roll_id), _choices(seat, None)
    context |= {
        "roll": seen_by(seat, roll),
        "effect": effect_of(roll.aim),
        "likely": _likeliest(context["targets"], roll.aim.subject),
        "witness": roll.witness,
        "can_be_named": can_be_named(roll),
    }
    return render(request, "rolls/panels/_ruling.html", context)
