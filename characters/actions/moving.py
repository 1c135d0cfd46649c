"""Moving a campaign to another ruleset, when every character can come along whole."""

from characters.campaigns.events import Event, announce
from characters.campaigns.models import Campaign
from characters.campaigns.writes import writing
from characters.losses import losses_in
from skills.catalogues import catalogue_of
from skills.files.transfer import Faults
from skills.models import Ruleset
from skills.rules.refusal import Refusal
from skills.systems import BY_KEY


def check_move(campaign: Campaign, ruleset: Ruleset) -> None:
    """Refuse, with everything that would be lost. Retired characters count: they can return."""
    if ruleset.system != campaign.ruleset.system:
        raise Refusal(
            f"{ruleset} is a ruleset for {ruleset.get_system_display()}, and this campaign's "
            f"sheets are for {campaign.ruleset.get_system_display()}."
        )
    old, new = catalogue_of(campaign.ruleset), catalogue_of(ruleset)
    faults = [f"It offers new characters no {what}." for what in BY_KEY[new.system].lacks(new)]
    for character, lost in losses_in(campaign, old, new):
        faults += [f"{character.name} {loss}" for loss in lost]
    faults += [
        f"The campaign lists {language.name}, whose skill or kind is not in that ruleset."
        for language in campaign.languages.all()
        if language.skill in old.skills.keys() - new.skills.keys()
        or language.kind in old.language_kinds.keys() - new.language_kinds.keys()
    ]
    if faults:
        advice = f"Put that right in {ruleset}, or move to a fresh duplicate and edit that."
        raise Faults([*faults, advice])


def move_campaign(campaign_id: int, ruleset: Ruleset, user_id: int | None) -> None:
    with writing(campaign_id):
        campaign = Campaign.objects.select_related("ruleset").get(pk=campaign_id)
        if campaign.ruleset == ruleset:
            return
        check_move(campaign, ruleset)
        names, keys = [campaign.ruleset.name, ruleset.name], [campaign.ruleset.key, ruleset.key]
        campaign.ruleset = ruleset
        campaign.save(update_fields=["ruleset"])
        # Every entry is a seat's, and the host may have none at this table.
        own = campaign.seats.of(user_id or 0).first()
        seat = own or campaign.seats.order_by("-is_gm", "pk").first()
        if seat:
            event = Event.RULESET_CHANGED if own else Event.RULESET_GIVEN
            announce(seat, event, names=names, keys=keys)
