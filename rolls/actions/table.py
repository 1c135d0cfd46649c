"""What the GM does to the whole table."""

from characters.actions.health import rest_party
from characters.actions.marks import end_encounter
from characters.campaigns.access import require_gm
from characters.campaigns.changes import Change
from characters.campaigns.models import Campaign, Seat
from characters.campaigns.writes import writing
from characters.visibility import keep_names_hidden
from rolls.fragments.screen import pinned_skills
from rolls.history.chain import record_change
from rolls.history.corrections import Event
from rolls.models import Entry, PlaySession
from rolls.play.settling import settle_all
from skills.catalogues import catalogue_of
from skills.rules.builds import pick
from skills.rules.refusal import Refusal


def _tell_everyone(seat: Seat, summary: str, **data: str) -> Entry:
    return record_change(Change(seat=seat, kind="table", summary=summary, public=True, data=data))


def new_encounter(seat: Seat) -> Entry:
    require_gm(seat)
    with writing(seat.campaign_id):
        settle_all(seat)
        entry = _tell_everyone(seat, "started a new encounter", event=Event.ENCOUNTER)
        end_encounter(seat)
    return entry


def rest(seat: Seat) -> Entry:
    require_gm(seat)
    with writing(seat.campaign_id):
        entry = _tell_everyone(seat, "called a Rest", event=Event.REST)
        rest_party(seat)
    return entry


def start_play_session(seat: Seat, name: str = "", after: str | None = None) -> PlaySession:
    """`after` is the id of the session that the GM means to end, or empty for none."""
    require_gm(seat)
    with writing(seat.campaign_id):
        keep_names_hidden(seat, name)
        sessions = seat.campaign.play_sessions
        if after is not None and (current := sessions.last()) and current.pk != after:
            raise Refusal(f"“{current}” has only just been started.")
        settle_all(seat)
        name = name or f"Session {sessions.count() + 1}"
        entry = _tell_everyone(seat, f"started the play session “{name}”")
        return sessions.create(name=name, started_at=entry.at)


def allow_real_dice(seat: Seat, *, allowed: bool) -> Campaign:
    require_gm(seat)
    with writing(seat.campaign_id):
        differing = Campaign.objects.filter(pk=seat.campaign_id).exclude(real_dice=allowed)
        if differing.update(real_dice=allowed):
            _tell_everyone(seat, "allowed real dice" if allowed else "stopped allowing real dice")
    seat.campaign.real_dice = allowed
    return seat.campaign


def pin_skill(seat: Seat, key: str, *, pinned: bool) -> Campaign:
    """Give a skill a row on the GM's screen, or take it away."""
    require_gm(seat)
    skill = pick(catalogue_of(seat.campaign.ruleset).skills, key, "skill")
    with writing(seat.campaign_id):
        campaign = seat.campaign
        campaign.refresh_from_db(fields=["pinned_skills"])
        others = [other.key for other in pinned_skills(campaign) if other != skill]
        campaign.pinned_skills = [*others, key] if pinned else others
        campaign.save(update_fields=["pinned_skills"])
        summary = f"{'pinned' if pinned else 'unpinned'} {skill.name}"
        record_change(Change(seat=seat, kind="table", summary=summary))
    return campaign
