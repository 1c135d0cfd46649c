"""What characters would lose by a change to their ruleset, for whoever is about to make it."""

from typing import Any

from characters.actions.moving import losses
from characters.campaigns.models import Campaign
from characters.systems import sheet_type
from config.accounts.models import User
from skills.catalogues import catalogue_of
from skills.models import Ruleset
from skills.rules.builds import counted
from skills.rules.catalogue import Catalogue


def losses_under(ruleset: Ruleset, catalogue: Catalogue, user: User | None, **_: Any) -> list[str]:
    """An editor is told names only where they are the GM, since other tables have secrets."""
    old, named, others = catalogue_of(ruleset), [], 0
    for campaign in Campaign.objects.filter(ruleset=ruleset).select_related("ruleset"):
        sheet = sheet_type(campaign)
        may_know = (
            not user or user.is_superuser or campaign.seats.of(user).filter(is_gm=True).exists()
        )
        for character in campaign.characters.prefetch_related("items", "marks"):
            lost = losses(sheet(character, old), sheet(character, catalogue))
            if may_know:
                named += [f"{character.name}, in {campaign.name}, {loss}" for loss in lost]
            elif lost and not character.is_npc:
                others += 1
    if others:
        whose = f"{counted(others, 'character')} in campaigns that you do not run"
        named.append(f"{whose} would lose something.")
    return named
