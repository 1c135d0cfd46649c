"""Who gets how much of an award. The dialog's preview and the award itself both ask here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.text import get_text_list

from characters.campaigns.models import Campaign
from characters.models import Character
from skills.catalogues import catalogue_of
from skills.rules.builds import pick
from skills.rules.catalogue import Counter
from skills.rules.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class Award:
    amounts: Mapping[str, int]  # By the key of a counter.
    who: Sequence[str]
    split: bool = False
    why: str = ""


class Shares(NamedTuple):
    """One counter's part of an award."""

    counter: Counter
    amount: int
    by_character: dict[Character, int]

    def __str__(self) -> str:
        least = min(self.by_character.values())
        each = f"{least:,} {self.counter.name}"
        lucky = [one.name for one, share in self.by_character.items() if share > least]
        if lucky and not least:
            return f"1 {self.counter.name} for {get_text_list([*lucky], 'and')}."
        if lucky:
            return f"{each} each, and 1 more for {get_text_list([*lucky], 'and')}."
        first, *others = self.by_character
        return f"{each} each." if others else f"{each} for {first.name}."


def share_out(campaign: Campaign, award: Award) -> list[Shares]:
    """What a split leaves over goes one apiece to the first in the party's order."""
    if not award.amounts:
        raise Refusal("Type an amount to award.")
    if not award.who:
        raise Refusal("Choose who gets the award.")
    party = list(campaign.characters.party().filter(pk__in=award.who))
    if len(party) < len(set(award.who)):
        raise Refusal("One of those is no longer in the party. Open Award again to see who is.")
    counters, shares = catalogue_of(campaign.ruleset).counters, []
    for key, amount in award.amounts.items():
        each, odd = divmod(amount, len(party)) if award.split else (amount, 0)
        by_character = {character: each + (place < odd) for place, character in enumerate(party)}
        shares.append(Shares(pick(counters, key, "counter"), amount, by_character))
    return shares
