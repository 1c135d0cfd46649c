"""The dialogs that ask for what a roll still needs."""

import re
from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.campaigns.access import gm_only, seated
from characters.campaigns.models import Seat
from characters.models import Item
from characters.on_stage import on_stage
from characters.sheets import AnySheet
from characters.systems import sheet_of, sheet_type
from characters.usables import find_usable, usables
from characters.visibility import known_characters, open_character, visible_marks
from rolls.actions.requests import find_answer, has_player
from rolls.effects import effect_of
from rolls.fragments import grid
from rolls.models import Visibility
from rolls.play.hidden_names import can_be_named
from rolls.visibility import find_roll, prompt, recent_subjects, seen_by
from skills.catalogues import catalogue_of
from skills.rules.builds import pick
from skills.rules.catalogue import Skill
from skills.rules.names import name_key
from skills.systems import takes_difficulties


def targets(seat: Seat, apart_from: str | None = None) -> list[tuple[str, str]]:
    present = known_characters(seat).in_play().exclude(pk=apart_from or "")
    return [(c.pk, c.name) for c in present if c.on_stage or not c.is_npc]


def _choices(seat: Seat, skill: Skill | None) -> dict[str, Any]:
    """What can be offered as a skill's subject or observer."""
    effect = effect_of(skill)
    recent = recent_subjects(seat, skill.key) if skill else []
    context: dict[str, Any] = {
        "seat": seat,
        "slug": seat.campaign.slug,
        "skill": skill,
        "targets": targets(seat),
        "effect": effect,
        "recent": {name: name_key(name) for name in recent},
        "stand_in_label": sheet_type(seat.campaign).stand_in_label,
        "observer_skills": [
            other
            for other in grid.rolled_skills(seat.campaign)
            if other.may_be_opposed and not other.multiplies_damage
        ],
    }
    return context | (effect.choices(seat, skill) if skill else {})


def _damages(sheet: AnySheet) -> dict[str, str]:
    """Weapons' damage, and then any saved formula that is one total with no d20 in it."""
    weapons = (
        each.item for each in usables(sheet) if each.item.hit and each.does == Item.Does.DAMAGE
    )
    saved = sheet.items[Item.Kind.FORMULA]
    plain = (item for item in saved if not re.search(r"[;#≥≤]|d20\b", item.formula))
    return {item.name: item.formula for item in (*weapons, *plain)}


def _rolling(seat: Seat, sheet: AnySheet, skill: Skill, after: str = "") -> dict[str, Any]:
    """`after` is the roll whose surprise is being followed up."""
    marks, surprised = visible_marks(seat, sheet), sheet.surprises
    latest = surprised[-1] if surprised else None
    return _choices(seat, skill) | {
        "sheet": sheet,
        "character": sheet.character,
        "row": sheet.row_of(skill),
        "attributes": [sheet.attributes[key] for key in skill.attributes],
        "damages": _damages(sheet) if skill.multiplies_damage else {},
        "surprised": surprised,
        "victim": next((mark for mark in surprised if mark.roll_id == after), latest),
        "tried": {mark.subject: mark.title for mark in marks if mark.skill == skill.key},
    }


@seated
@require_safe
def skill_panel(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    sheet = sheet_of(open_character(seat, character_id))
    skill = sheet.find_check(request.GET.get("skill", ""))
    context = _rolling(seat, sheet, skill, request.GET.get("after", ""))
    context |= {flag: flag in request.GET for flag in ("from_screen", "about")}
    context["visibilities"] = Visibility.choices
    return render(request, "rolls/panels/_skill.html", context)


@seated
@require_safe
def answer_panel(request: HttpRequest, seat: Seat, answer_id: str) -> HttpResponse:
    asked = prompt(seat, find_answer(seat, answer_id))
    sheet = sheet_of(open_character(seat, asked.character_id))
    skill = sheet.find_check(asked.attempt.skill, is_asked=True)
    context = _rolling(seat, sheet, skill) | {"prompt": asked}
    return render(request, "rolls/panels/_answer.html", context)


@seated
@require_safe
def item_target_panel(
    request: HttpRequest, seat: Seat, character_id: str, item_id: str
) -> HttpResponse:
    usable = find_usable(sheet_of(open_character(seat, character_id)), item_id)
    attacker = character_id if usable.item.hit else None
    context = {"slug": seat.campaign.slug, "usable": usable, "targets": targets(seat, attacker)}
    return render(request, "rolls/panels/_item_target.html", context)


def _by_kind(npcs: Iterable[AnySheet]) -> list[tuple[str, list[AnySheet]]]:
    kinds: dict[str, list[AnySheet]] = {}
    for sheet in npcs:
        kinds.setdefault(sheet.character.kind, []).append(sheet)
    return list(kinds.items())


@gm_only
@require_safe
def ask_panel(request: HttpRequest, seat: Seat) -> HttpResponse:
    catalogue, key = catalogue_of(seat.campaign.ruleset), request.GET.get("skill")
    skill = pick(catalogue.checks, key, "skill") if key else None
    sheets = on_stage(seat.campaign, with_hidden=True)
    only = next((s for s in sheets if s.character.pk == request.GET.get("character")), None)
    party = [sheet.character for sheet in sheets if not sheet.character.is_npc]
    present = [character for character in party if has_player(character)]
    context = _rolling(seat, only, skill) if only and skill else _choices(seat, skill)
    context |= {
        "party": party,
        "present": present,
        "chosen": [only.character] if only else present,
        "kinds_of_npc": _by_kind(sheet for sheet in sheets if sheet.character.is_npc),
        "has_hidden": any(sheet.character.is_hidden for sheet in sheets),
        "takes_difficulties": takes_difficulties(catalogue.system),
        "usual_formula": sheet_type(seat.campaign).initiative,
        "is_pinned": skill in grid.pinned_skills(seat.campaign),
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
        "amount": roll.amount,
        "applied": [pk for pk, _ in context["targets"] if roll.is_applied_to(pk)],
        "witness": roll.witness,
        "can_be_named": can_be_named(roll),
    }
    return render(request, "rolls/panels/_ruling.html", context)
