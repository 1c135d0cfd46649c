"""Put an entry's facts into words. What a reader may not know is taken out beforehand."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.text import capfirst

from characters.campaigns.events import Event
from characters.campaigns.models import Campaign
from characters.changes.lines import Line, lines_of
from config.names import listed
from rolls.attempts import Attempt
from rolls.awards.words import award_in_words
from rolls.history.records import Record
from rolls.models import Visibility
from skills.catalogues import catalogue_of
from skills.rules.builds import name_of
from skills.rules.checks import signed

_SEAT = "{seat}"
FOR_A_ROLL = " for"  # Ends the words of a move of the clock, to lead up to the roll that made it.
IN_PASSING: dict[Event | None, str] = {
    Event.DAMAGED: Event.AFFECTED.label,
    Event.GAVE: "gave gear to",
}
_HEADLINES: dict[Event | None, str] = {
    Event.AWARDED: "{award}",
    Event.FIGHT_STARTED: "A fight begins",
    Event.ROUND_BEGUN: "Round {round}",
    Event.FIGHT_ENDED: "The fight ends in round {round}",
    Event.TIMER_RAN_OUT: "{name} ran out",
}
STAGING = (Event.SHOWN, Event.HIDDEN, Event.BROUGHT_ON, Event.TAKEN_OFF)
# Their words say all that they did to any sheet.
_WITHOUT_LINES = (*STAGING, Event.MONSTERS_ADDED, Event.MONSTERS_CLEARED)
_TYPED: dict[Event | None, str] = {Event.NOTED: "text", Event.AWARDED: "why"}


def typed_in(record: Record) -> str:
    """A note's text, or an award's reason."""
    return str(record.facts.get(_TYPED.get(record.event, ""), ""))


def _names(who: list[list[str]]) -> str:
    return listed([name for _, name in who])


class Words(NamedTuple):
    summary: str
    character: str  # Whose sheet the summary leads up to.
    lines: tuple[Line, ...]


class _Character(NamedTuple):
    name: str
    owner: int | None
    colour: str


class Wording:
    """Reads the campaign's names once, so make it after fetching the entries."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @cached_property
    def seats(self) -> dict[int, str]:
        return dict(self.campaign.seats.values_list("pk", "name"))

    @cached_property
    def characters(self) -> dict[str, _Character]:
        rows = self.campaign.characters.order_by().values_list("pk", *_Character._fields)
        return {pk: _Character(*fields) for pk, *fields in rows}

    def name(self, character_id: str) -> str:
        return self.characters[character_id].name

    def colour(self, character_id: str) -> str:
        return self.characters[character_id].colour

    def of(self, record: Record, sheets: list[dict[str, Any]]) -> Words:
        """`sheets` are those of the record's that the reader sees, without their secrets."""
        is_about_a_sheet = sheets and record.filed["kind"] == "sheet"
        subject = sheets[0]["character"] if is_about_a_sheet else None
        if record.said:
            lines = tuple(Line(*line) for line in record.said[1])
        elif record.event in _WITHOUT_LINES:
            lines = ()
        else:
            lines = (*self._lines(record), *self._sheet_lines(sheets, subject))
        # Someone whose sheet was only touched in passing is not told what was done to another.
        in_passing = record.event in IN_PASSING and subject != record.sheets[0]["character"]
        summary = IN_PASSING[record.event] if in_passing else self.summary(record)
        named = sheets if record.event in STAGING else sheets[:1] if subject else []
        return Words(summary, listed([self.name(each["character"]) for each in named]), lines)

    def summary(self, record: Record, **names: str) -> str:
        facts = self._in_words(record, **names)
        if record.said:
            return record.said[0].replace(_SEAT, facts.get("seat", _SEAT))
        assert record.event is not None
        is_by_a_roll = record.event == Event.CLOCK_MOVED and record.filed["roll_id"]
        return record.event.label.format_map(facts) + (FOR_A_ROLL if is_by_a_roll else "")

    def headline(self, record: Record) -> str:
        headline = _HEADLINES.get(record.event, "")
        return headline and capfirst(headline.format_map(self._in_words(record)))

    def _in_words(self, record: Record, **names: str) -> dict[str, Any]:
        facts = dict(record.facts)
        if "seat" in facts:
            facts["seat"] = names.get("seat") or self.seats[facts["seat"]]
        if record.said:
            return facts
        if "character" in facts:
            facts["character"] = self.name(facts["character"])
        if "who" in facts:
            facts["who"] = _names(facts["who"])
        if record.event == Event.AWARDED:
            facts.pop("why", None)  # It is shown by itself, as a note's text is.
            facts["award"] = award_in_words(facts)
        return facts

    def _sheet_lines(self, sheets: list[dict[str, Any]], subject: str | None) -> Iterator[Line]:
        for sheet in sheets:
            character = self.characters[sheet["character"]]
            whose = "" if sheet["character"] == subject else f"{character.name}: "
            for line in lines_of(sheet["changed"], self.campaign, is_npc=character.owner is None):
                yield line._replace(label=whose + line.label)

    def _lines(self, record: Record) -> list[Line]:
        facts = record.facts
        match record.event:
            case Event.CAMPAIGN_RENAMED:
                return [Line("Name", *facts["names"])]
            case Event.RULESET_CHANGED | Event.RULESET_GIVEN:
                return [Line("Ruleset", *facts["names"])]
            case Event.LANGUAGE_LISTED | Event.LANGUAGE_REMOVED:
                return [Line(facts["name"], *map(self._listing, facts["listings"]))]
            case Event.FIGHT_ENDED | Event.ENDED_UNSEEN:
                foes = facts["who"] if record.event == Event.FIGHT_ENDED else []
                sides = {"Against": foes, "Fell": facts["fallen"]}
                return [Line(label, "", _names(who)) for label, who in sides.items() if who]
            case Event.TIMER_STARTED:
                return [Line("Turns", "", str(facts["turns"]))]
            case Event.ASKED:
                return self._terms(
                    facts["of"], facts.get("why", ""), Attempt.of(**facts["attempt"])
                )
        return []

    def _listing(self, listing: dict[str, Any] | None) -> str:
        if listing is None:
            return ""
        kind = name_of(catalogue_of(self.campaign.ruleset).language_kinds, listing["kind"])
        return f"{kind}, {'met' if listing['met'] else 'not yet met'}"

    def _terms(self, asked: list[str], reason: str, attempt: Attempt) -> list[Line]:
        difficulty = "" if attempt.difficulty is None else str(attempt.difficulty)
        words = {
            "Of": ", ".join(map(self.name, asked)),
            "Reason": reason,
            "On": self.name(attempt.target)
            if attempt.target in self.characters
            else attempt.subject,
            "Modifier": signed(attempt.situational) if attempt.situational else "",
            "Secret difficulty" if attempt.gm.secret else "Difficulty": difficulty,
            "Verdict": "secret" if attempt.gm.secret else "",
            "Who sees it": Visibility(attempt.visibility).label,
        }
        return [Line(label, "", value) for label, value in words.items() if value]
