"""The history's filters: read from a URL, and turned into a selection for one seat."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, time, tzinfo
from functools import cache, cached_property
from typing import Any
from urllib.parse import urlencode
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Exists, F, Max, OuterRef, Q

from characters.campaigns.models import Seat
from characters.visibility import known_characters
from config.forms import LineField
from config.names import unnumbered
from rolls.history.search import Search
from rolls.history.timeline import Selection, Span
from rolls.models import NOT_PUBLIC, Entry, Outcome, PlaySession, Visibility
from rolls.sessions.listing import EARLIER, sessions_to_choose
from rolls.visibility import visible_entries, visible_rolls
from rolls.visibility.history import (
    known_to_be_by,
    known_to_concern,
    known_to_stand_as,
    visible_kinds,
)
from rolls.visibility.redacted import VOID
from skills.catalogues import catalogue_of

FORMULAS = "(dice)"  # No skill's key can look like this.
_MOST_WORDS = 10
_DAYS_END = time.max.replace(fold=1)  # The later one, where clocks go back at midnight.
_zones = cache(available_timezones)


def _choice(label: str, what: str) -> forms.ChoiceField:
    # The same words for a hidden NPC's id as for one that was made up.
    refusal = {"invalid_choice": f"There is no such {what} here. Choose one from the list."}
    return forms.ChoiceField(label=label, required=False, error_messages=refusal)


def _day(label: str) -> forms.DateField:
    refusal = "Give a date as year, month and day, such as 2025-03-14."
    return forms.DateField(
        label=label,
        required=False,
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}),
        error_messages={"invalid": refusal},
        validators=[
            MinValueValidator(date(1900, 1, 1), refusal),
            MaxValueValidator(date(9000, 1, 1), refusal),
        ],
    )


class Filters(forms.Form):
    text = LineField(label="Search", required=False, max_length=100, widget=forms.SearchInput)
    character = _choice("Character", "character")
    player = _choice("Player", "player")
    skill = _choice("Skill", "skill")
    outcome = _choice("Outcome", "outcome")
    visibility = _choice("Seen by", "visibility")
    kind = _choice("Kind", "kind of entry")
    session = _choice("Play session", "play session")
    since = _day("From")
    until = _day("To")
    zone = forms.CharField(label="Time zone", required=False, widget=forms.HiddenInput)

    def __init__(self, seat: Seat, query: Mapping[str, Any]) -> None:
        super().__init__(query, label_suffix="")
        self.seat, self._stretches = seat, sessions_to_choose(seat)
        skills = catalogue_of(seat.campaign.ruleset).checks.values()
        rolled = sorted((skill.name, skill.key) for skill in skills if not skill.passive)
        self._choices: dict[str, dict[str, str]] = {
            "character": self._characters(query.get("character")),
            "player": {str(pk): name for pk, name in seat.campaign.seats.values_list("pk", "name")},
            "skill": {key: name for name, key in rolled} | {FORMULAS: "Dice, with no skill"},
            "outcome": {standing: standing.title() for standing in (*Outcome.values, VOID)},
            "visibility": {each.value: each.label for each in Visibility}
            | {Visibility.PRIVATE.value: "The roller and the GM"},
            "kind": {kind.value: kind.label for kind in visible_kinds(seat)},
            "session": {pk: session.name for pk, session in self._stretches.items()},
        }
        for name, choices in self._choices.items():
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = [("", "Any"), *choices.items()]

    def _characters(self, chosen: str | None) -> dict[str, str]:
        """Numbered monsters that were cleared away would crowd out everyone else."""
        known = known_characters(self.seat).values_list("pk", "name", "retired", "owner")
        return {
            pk: name
            for pk, name, retired, owner in known
            if owner or not retired or pk == chosen or unnumbered(name) == name
        }

    @cached_property
    def sessions(self) -> list[PlaySession]:
        return [each for each in reversed(self._stretches.values()) if each.pk != EARLIER]

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        if len(text.split()) > _MOST_WORDS:
            raise forms.ValidationError(f"Search for at most {_MOST_WORDS} words.")
        return text

    def clean_zone(self) -> tzinfo:
        name = self.cleaned_data["zone"]
        # ZoneInfo takes a name for a path and then for a module, and fails in as many ways.
        if name and name not in _zones():
            raise forms.ValidationError("Name a zone such as Europe/Paris, or UTC.")
        return ZoneInfo(name) if name else UTC

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", "The last day comes before the first. Swap them.")

    @property
    def problems(self) -> list[str]:
        return [f"{field.label}: {error}" for field in self for error in field.errors]

    def query(self, without: str = "") -> str:
        """The filters that were understood, as they stand in an address."""
        names = (name for name in self.cleaned_data if name != without)
        return urlencode({name: self.data[name] for name in names if self.data.get(name)})

    @property
    def in_force(self) -> list[tuple[str, str]]:
        """Each filter that is set, in words, with the query that is left without it."""
        described = []
        for field in self.visible_fields():
            if value := self.cleaned_data.get(field.name):
                words = self._choices.get(field.name, {}).get(value, value)
                described.append((f"{field.label}: {words}", self.query(without=field.name)))
        return described

    def selection(self) -> Selection:
        """Call only when the form is valid."""
        seat, chosen = self.seat, self.cleaned_data
        rolls = visible_rolls(seat).filter(self._about_rolls())
        entries = visible_entries(seat).beside_rolls().filter(self._days("at"))
        if self._about_rolls() and chosen["kind"] == Entry.Kind.STEP:
            entries = entries.filter(Exists(rolls.filter(pk=OuterRef("roll"))))
        elif self._about_rolls() or chosen["kind"] == Entry.Kind.ROLL:
            entries = entries.none()
        if chosen["kind"] not in ("", Entry.Kind.ROLL):
            rolls, entries = rolls.none(), entries.filter(kind=chosen["kind"])
        if character := chosen["character"]:
            rolls = rolls.filter(known_to_be_by(seat, character))
            entries = entries.filter(known_to_concern(seat, character))
        entries = entries.alias(place=F("mentions__number" if character else "number"))
        if player := chosen["player"]:
            rolls, entries = rolls.filter(seat=player), entries.filter(seat=player)
        search = Search(seat, chosen["text"]) if chosen["text"] else None
        return Selection(seat, rolls.filter(self._days("rolled_at")), entries, search, self._span())

    def _about_rolls(self) -> Q:
        chosen, wanted = self.cleaned_data, Q()
        if skill := chosen["skill"]:
            wanted &= Q(skill="" if skill == FORMULAS else skill)
        if standing := chosen["outcome"]:
            wanted &= known_to_stand_as(self.seat, standing)
        if visibility := chosen["visibility"]:
            wanted &= Q(visibility=visibility)
            if visibility != Visibility.EVERYONE:
                wanted &= NOT_PUBLIC
        return wanted

    def _days(self, field: str) -> Q:
        chosen, ends = self.cleaned_data, {"since": ("gte", time.min), "until": ("lte", _DAYS_END)}
        bounds = (
            (f"{field}__{lookup}", datetime.combine(chosen[name], moment, chosen["zone"]))
            for name, (lookup, moment) in ends.items()
            if chosen[name]
        )
        return Q(*bounds)

    def _span(self) -> Span:
        latest = self.seat.campaign.entries.aggregate(latest=Max("number"))["latest"] or 0
        if session := self._stretches.get(self.cleaned_data["session"]):
            return Span(session.number, session.last_number() or latest)
        return Span(1, latest)
