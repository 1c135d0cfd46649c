"""The campaign's list of languages."""

from characters.campaigns.access import require_gm
from characters.campaigns.events import Event, announce
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.models import Language
from skills.catalogues import catalogue_of
from skills.rules.builds import pick
from skills.rules.names import name_key
from skills.rules.refusal import Refusal

MOST_LANGUAGES = 500


def find_language(seat: Seat, skill: str, name: str) -> Language | None:
    return seat.campaign.languages.filter(skill=skill, key=name_key(name)).first()


def _listing(language: Language) -> dict[str, object]:
    return {"kind": language.kind, "met": language.met}


def keep_language(seat: Seat, skill: str, name: str, **values: object) -> Language:
    """Add a language to the list, or change its entry. Call inside `writing`."""
    language = find_language(seat, skill, name)
    before = language and _listing(language)
    if language is None:
        if seat.campaign.languages.count() >= MOST_LANGUAGES:
            raise Refusal(f"A campaign lists at most {MOST_LANGUAGES} languages.")
        language = Language(campaign=seat.campaign, skill=skill, name=name, key=name_key(name))
    for field, value in values.items():
        setattr(language, field, value)
    language.save()
    if (after := _listing(language)) != before:
        announce(seat, Event.LANGUAGE_LISTED, name=language.name, listings=[before, after])
    return language


def mark_as_met(seat: Seat, skill: str, name: str, **values: bool) -> None:
    """Let every player see a listed language. Call inside `writing`."""
    if find_language(seat, skill, name):
        keep_language(seat, skill, name, met=True, **values)


def unlist(seat: Seat, language: Language) -> None:
    """Sheets keep what they know of it. Call inside `writing`."""
    announce(seat, Event.LANGUAGE_REMOVED, name=language.name, listings=[_listing(language), None])
    language.delete()


def set_language(seat: Seat, skill: str, name: str, kind: str, *, met: bool) -> None:
    require_gm(seat)
    catalogue = catalogue_of(seat.campaign.ruleset)
    pick(catalogue.skills, skill, "skill")
    pick(catalogue.language_kinds, kind, "kind of language")
    with writing(seat.campaign_id):
        keep_language(seat, skill, name, kind=kind, met=met, met_by_gm=met)


def remove_language(seat: Seat, language_id: str) -> None:
    require_gm(seat)
    with writing(seat.campaign_id):
        for language in seat.campaign.languages.filter(pk=language_id):
            unlist(seat, language)
