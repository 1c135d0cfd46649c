"""The sheets of everyone who is in the scene, read together."""

from characters.campaigns.models import Campaign
from characters.sheets import AnySheet
from characters.systems import sheet_of


def on_stage(campaign: Campaign, *, with_hidden: bool) -> list[AnySheet]:
    """The party, and then the NPCs."""
    present = campaign.characters.in_the_scene()
    if not with_hidden:
        present = present.not_hidden()
    characters = sorted(present.prefetch_related("items"), key=lambda each: each.is_npc)
    return [sheet_of(character) for character in characters]
