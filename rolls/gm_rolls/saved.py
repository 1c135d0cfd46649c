"""One saved roll, as `Campaign.gm_rolls` holds it."""

from typing import NamedTuple

from characters.campaigns.models import Campaign

MOST_SAVED = 12
LONGEST_NAME = 30


class SavedRoll(NamedTuple):
    name: str
    formula: str
    secret: bool

    @property
    def version(self) -> str:
        """An edit names the version that it was made to, so that it cannot overwrite a newer."""
        return f"{self.formula}, {'GM only' if self.secret else 'everyone'}"


def saved_rolls(campaign: Campaign) -> list[SavedRoll]:
    return [SavedRoll(**stored) for stored in campaign.gm_rolls]
