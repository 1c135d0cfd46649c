"""The sheets of everyone who is in the scene, read together."""

from django.db.models import Q

from characters.campaigns.models import Campaign
from characters.sheets import AnySheet
from characters.systems import sheet_of


def on_stage(campaign: Campaign, *, with_hidden: bool) -> list[AnySheet]:
    """The party, and then the NPCs."""
    npcs = Q(on_stage=True) if with_hidden else Q(on_stage=True, shown=True)
    present = campaign.characters.in_play().filter(Q(owner__isnull=False) | npcs)
    characters = sorted(present.prefetch_related("items"), key=lambda each: each.is_npc)
    return [sheet_of(character) for character in characters]
