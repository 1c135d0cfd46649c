"""What the GM does to the whole table."""

from django.db.models import Q

from characters.campaigns.access import require_gm
from characters.campaigns.events import Event, announce
from characters.campaigns.models import Campaign, Seat
from characters.campaigns.writes import writing
from characters.changes.edits import Edit
from characters.changes.operations import END_OF_ENCOUNTER, Rest
from rolls.fragments.grid import pinned_skills
from rolls.play.settling import settle_all
from skills.catalogues import catalogue_of
from skills.rules.builds import pick


def new_encounter(seat: Seat) -> None:
    """Every treatment limit and every surprise ends."""
    require_gm(seat)
    with writing(seat.campaign_id):
        settle_all(seat)
        edit = Edit(seat)
        edit.do_to_everyone(END_OF_ENCOUNTER, may_change=Q(marks__isnull=False))
        edit.save(Event.ENCOUNTER)


def rest(seat: Seat) -> None:
    require_gm(seat)
    with writing(seat.campaign_id):
        edit = Edit(seat)
        tired = Q(owner__isnull=False) | Q(points_spent__gt=0) | Q(items__refills=True)
        edit.do_to_everyone([Rest()], may_change=tired)
        edit.save(Event.REST)


def allow_real_dice(seat: Seat, *, allowed: bool) -> Campaign:
    require_gm(seat)
    with writing(seat.campaign_id):
        differing = Campaign.objects.filter(pk=seat.campaign_id).exclude(real_dice=allowed)
        if differing.update(real_dice=allowed):
            announce(seat, Event.REAL_DICE_ALLOWED if allowed else Event.REAL_DICE_STOPPED)
    seat.campaign.real_dice = allowed
    return seat.campaign


def pin_skill(seat: Seat, key: str, *, pinned: bool) -> Campaign:
    """Give a skill a row on the GM's screen, or take it away."""
    require_gm(seat)
    skill = pick(catalogue_of(seat.campaign.ruleset).checks, key, "skill")
    with writing(seat.campaign_id):
        campaign = seat.campaign
        campaign.refresh_from_db(fields=["pinned_skills"])
        others = [other.key for other in pinned_skills(campaign) if other != skill]
        campaign.pinned_skills = [*others, key] if pinned else others
        campaign.save(update_fields=["pinned_skills"])
        announce(seat, Event.PINNED if pinned else Event.UNPINNED, skill=key, name=skill.name)
    return campaign
