"""The campaign's list of languages."""

from characters.campaigns.access import require_gm
from characters.campaigns.changes import Change, Line, announce
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.models import Language
from skills.catalogues import catalogue_of
from skills.rules.builds import name_of, pick
from skills.rules.names import name_key
from skills.rules.refusal import Refusal

MOST_LANGUAGES = 500


def find_language(seat: Seat, skill: str, name: str) -> Language | None:
    return seat.campaign.languages.filter(skill=skill, key=name_key(name)).first()


def keep_language(seat: Seat, skill: str, name: str, kind: str, *, met: bool) -> Language:
    """Add a language to the list, or change its entry. Call inside `writing`."""
    kinds = catalogue_of(seat.campaign.ruleset).language_kinds

    def in_words(language: Language) -> str:
        return f"{name_of(kinds, language.kind)}, {'met' if language.met else 'not yet met'}"

    language = find_language(seat, skill, name)
    before = in_words(language) if language else ""
    if language is None:
        if seat.campaign.languages.count() >= MOST_LANGUAGES:
            raise Refusal(f"A campaign lists at most {MOST_LANGUAGES} languages.")
        language = Language(campaign=seat.campaign, skill=skill, name=name, key=name_key(name))
    language.kind, language.met = kind, met
    if in_words(language) != before:
        language.save()
        line = Line(language.name, before, in_words(language))
        announce(Change(seat=seat, kind="table", summary="listed a language", lines=[line]))
    return language


def mark_as_met(seat: Seat, skill: str, name: str) -> None:
    """Let every player see a listed language. Call inside `writing`."""
    if language := find_language(seat, skill, name):
        keep_language(seat, skill, language.name, language.kind, met=True)


def set_language(seat: Seat, skill: str, name: str, kind: str, *, met: bool) -> None:
    require_gm(seat)
    catalogue = catalogue_of(seat.campaign.ruleset)
    pick(catalogue.skills, skill, "skill")
    pick(catalogue.language_kinds, kind, "kind of language")
    with writing(seat.campaign_id):
        keep_language(seat, skill, name, kind, met=met)


def remove_language(seat: Seat, language_id: str) -> None:
    """Sheets keep what they know of it."""
    require_gm(seat)
    with writing(seat.campaign_id):
        for language in seat.campaign.languages.filter(pk=language_id):
            line = Line(language.name, "listed", "")
            language.delete()
            announce(Change(seat=seat, kind="table", summary="removed a language", lines=[line]))
