"""What characters would lose by a change to their ruleset, for whoever is about to make it."""

from typing import Any

from characters.campaigns.models import Campaign
from characters.losses import losses_in
from config.accounts.models import User
from skills.catalogues import catalogue_of
from skills.models import Ruleset
from skills.rules.builds import counted
from skills.rules.catalogue import Catalogue


def losses_under(ruleset: Ruleset, catalogue: Catalogue, user: User | None, **_: Any) -> list[str]:
    """An editor is told names only where they are the GM, since other tables have secrets."""
    old, named, others = catalogue_of(ruleset), [], 0
    for campaign in Campaign.objects.filter(ruleset=ruleset).select_related("ruleset"):
        may_know = (
            not user or user.is_superuser or campaign.seats.of(user).filter(is_gm=True).exists()
        )
        for character, lost in losses_in(campaign, old, catalogue):
            if may_know:
                named += [f"{character.name}, in {campaign.name}, {loss}" for loss in lost]
            elif lost and not character.is_npc:
                others += 1
    if others:
        whose = f"{counted(others, 'character')} in campaigns that you do not run"
        named.append(f"{whose} would lose something.")
    return named
