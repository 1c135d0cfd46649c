"""The sheets of everyone who is in the scene, read together."""

from collections import defaultdict

from django.db.models import Q, QuerySet

from characters.campaigns.models import Campaign
from characters.campaigns.prepared import prepared
from characters.models import Character, Item
from characters.sheets import AnySheet, by_kind
from characters.systems import sheet_of


def _present(campaign: Campaign, with_hidden: bool) -> QuerySet[Character]:
    npcs = Q(on_stage=True) if with_hidden else Q(on_stage=True, shown=True)
    return Character.objects.filter(Q(owner__isnull=False) | npcs, campaign=campaign).in_play()


_characters = prepared(_present)


@prepared
def _items(campaign: Campaign, with_hidden: bool) -> QuerySet[Item]:
    return Item.objects.filter(character__in=_present(campaign, with_hidden))


def on_stage(campaign: Campaign, *, with_hidden: bool) -> list[AnySheet]:
    """The party, and then the NPCs."""
    carried = defaultdict(list)
    for item in _items(campaign, with_hidden):
        carried[item.character_id].append(item)
    characters = sorted(_characters(campaign, with_hidden), key=lambda character: character.is_npc)
    sheets = [sheet_of(character) for character in characters]
    for sheet in sheets:
        sheet.items = by_kind(carried[sheet.character.pk])
    return sheets
