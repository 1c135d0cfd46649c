"""Rolls that are read together, and what their card says of them all."""

from dataclasses import dataclass

from rolls.models import Outcome
from rolls.visibility.answers import SeenRequest
from rolls.visibility.redacted import SeenRoll


def is_a_save(heading: str) -> bool:
    """Whether a ruleset's rolls under this heading are spoken of as saves."""
    return not {"save", "saves", "saving"}.isdisjoint(heading.casefold().split())


def full_title(title: str, heading: str) -> str:
    return f"{title} save" if is_a_save(heading) and not is_a_save(title) else title


@dataclass(frozen=True)
class SeenCard:
    """Its rolls are oldest first. It knows nothing of any that are not seen."""

    parts: tuple[tuple[SeenRoll, ...], ...]  # Each is a roll, or the two sides of a contest.
    request: SeenRequest | None = None  # For the GM, who has its card before there is any roll.
    request_id: str | None = None  # For the GM too, even where nobody was asked.
    heading: str = ""  # Under which the ruleset lists the roll, such as "Saves".

    @property
    def first(self) -> SeenRequest | SeenRoll:
        """What gives the card its id and its time."""
        return self.request or self.parts[0][0]

    @property
    def rolls(self) -> list[SeenRoll]:
        return [roll for part in self.parts for roll in part]

    @property
    def leads(self) -> list[SeenRoll]:
        """Without their observers."""
        return [roll for roll, *_ in self.parts]

    @property
    def is_group(self) -> bool:
        return len(self.parts) > 1 or self.request is not None

    @property
    def is_volley(self) -> bool:
        """Several attack at once."""
        return len(self.parts) > 1 and all(roll.aim.is_attack for roll in self.leads)

    @property
    def title(self) -> str:
        if not self.is_group:
            return " against ".join(roll.title for roll in self.rolls)
        if self.is_volley:
            return ", ".join(dict.fromkeys(roll.title for roll in self.leads))
        titles = (roll.what for roll in self.rolls)
        title = self.request.title if self.request else next(filter(None, titles), "Group roll")
        return full_title(title, self.heading)

    @property
    def subject(self) -> str:
        """The area, patient or language that a whole group's rolls are on."""
        if self.request and self.request.subject:
            return self.request.subject
        names = {roll.aim.name for roll in self.leads}
        is_one = self.is_group and len(names) == 1 and not (self.request and self.request.due)
        return names.pop() if is_one else ""

    @property
    def is_opposed(self) -> bool:
        return self.request.is_opposed if self.request else self.leads[0].aim.opposed

    @property
    def notes(self) -> tuple[str, ...]:
        """The small print that all of a group's rolls have, which is then said once."""
        if len(self.parts) < 2:
            return ()
        first, *others = (roll.notes for roll in self.leads)
        return tuple(note for note in first if all(note in notes for notes in others))

    @property
    def tally(self) -> str:
        """How many of a group succeeded, or who won a contest."""
        if not self.is_group:
            winners = (roll for roll in self.rolls if roll.standing == Outcome.SUCCESS)
            return next((f"{roll.name} wins" for roll in winners), "")
        standings = [roll.standing for roll in self.leads if not roll.void_reason]
        is_attack = self.is_volley or "attack" in self.heading.casefold()
        did = "hit" if is_attack else "saved" if is_a_save(self.heading) else "succeeded"
        counts = [
            (f"{standings.count(Outcome.SUCCESS)} of {len(standings)} {did}", any(standings)),
            (f"{standings.count('')} undecided", any(standings) and not all(standings)),
            (f"{len(standings)} rolled", standings and not any(standings)),
        ]
        return ", ".join(words for words, applies in counts if applies)

    @property
    def has_verdicts_to_share(self) -> bool:
        return any(roll.has_verdict_to_share and not roll.void_reason for roll in self.leads)

    @property
    def hits_to_apply(self) -> int:
        return sum(roll.to_apply is not None for roll in self.leads)
