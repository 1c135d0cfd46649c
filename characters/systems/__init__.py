"""The rule systems, by the key that a ruleset names."""

from typing import Any

from characters.campaigns.models import Campaign
from characters.models import Character
from characters.sheets import AnySheet, Sheet
from characters.systems.trained import TrainedSheet
from characters.systems.x_in_six import XInSixSheet
from skills.catalogues import catalogue_of

SHEETS: dict[str, type[Sheet[Any]]] = {"x-in-6": XInSixSheet, "trained": TrainedSheet}


def sheet_type(campaign: Campaign) -> type[AnySheet]:
    return SHEETS[campaign.ruleset.system]


def sheet_of(character: Character) -> AnySheet:
    campaign = character.campaign
    return sheet_type(campaign)(character, catalogue_of(campaign.ruleset))
