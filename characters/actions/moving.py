"""Moving a campaign to another ruleset, when every character can come along whole."""

from collections.abc import Iterator

from characters.campaigns.events import Event, announce
from characters.campaigns.models import Campaign
from characters.campaigns.writes import writing
from characters.sheets import AnySheet
from characters.systems import sheet_type
from skills.catalogues import catalogue_of
from skills.files.transfer import Faults
from skills.models import Ruleset
from skills.rules.builds import name_of, offered
from skills.rules.refusal import Refusal
from skills.systems import BY_KEY


def check_move(campaign: Campaign, ruleset: Ruleset) -> None:
    """Refuse, with everything that would be lost. Retired characters count: they can return."""
    if ruleset.system != campaign.ruleset.system:
        raise Refusal(
            f"{ruleset} is a ruleset for {ruleset.get_system_display()}, and this campaign's "
            f"sheets are for {campaign.ruleset.get_system_display()}."
        )
    old, new, sheet = catalogue_of(campaign.ruleset), catalogue_of(ruleset), sheet_type(campaign)
    faults = [f"It offers new characters no {what}." for what in BY_KEY[new.system].lacks(new)]
    for character in campaign.characters.prefetch_related("items", "marks"):
        lost = losses(sheet(character, old), sheet(character, new))
        faults += [f"{character.name} {loss}" for loss in dict.fromkeys(lost)]
    faults += [
        f"The campaign lists {language.name}, whose skill or kind is not in that ruleset."
        for language in campaign.languages.all()
        if language.skill in old.skills.keys() - new.skills.keys()
        or language.kind in old.language_kinds.keys() - new.language_kinds.keys()
    ]
    if faults:
        advice = f"Put that right in {ruleset}, or move to a fresh duplicate and edit that."
        raise Faults([*faults, advice])


def losses(before: AnySheet, after: AnySheet) -> Iterator[str]:
    old, new, character = before.catalogue, after.catalogue, before.character
    missing = [
        row.name
        for choice in before.build.choices
        for key, row in before.build.rows_named(choice).items()
        if row and not after.build.rows_named(choice)[key]
    ]
    gone = old.skills.keys() - new.skills.keys()
    rows = (*character.items.all(), *character.marks.all())
    missing += [name_of(old.skills, row.skill) for row in rows if row.skill in gone]
    held = {pool.key for pool in before.pools} | character.pools.keys()
    missing += [pool.name for key, pool in old.pools.items() if key in held - new.pools.keys()]
    if missing:
        yield f"would lose {', '.join(dict.fromkeys(missing))}, which that ruleset lacks."
        return
    untrained = [
        skill.name
        for skill in offered(old.skills)
        if before.is_trained(skill)
        and (skill.key in gone or not after.is_trained(new.skills[skill.key]))
    ]
    if untrained:
        yield f"would no longer be trained in {', '.join(untrained)}."
    if after.build.max_points < before.build.max_points:
        yield f"would have {after.build.max_points} Skill Points, not {before.build.max_points}."
    if len(after.build.problems()) > len(before.build.problems()):
        yield f"would be against the rules. {' '.join(after.build.problems())}"
    elif after.build.unspent < before.build.unspent:
        yield f"would no longer have {' and '.join(before.build.owed())}."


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
