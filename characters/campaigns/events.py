"""Everything that can happen at a table, and the one signal that tells the history above."""

from typing import Any

from django.db import models
from django.dispatch import Signal

from characters.campaigns.models import Seat


class Event(models.TextChoices):
    """A code is stored for ever, and starts with its entry's kind. The words can change freely.

    They follow the name of whoever acted. Braces hold a fact. A seat or a character is named as it
    is now, but `who` lists characters' ids with the names that they had. The words of a roll or a
    sheet change lead up to that roll or character.
    """

    ROLLED = "roll.rolled", "rolled"
    RULED_AUTOMATIC = "roll.automatic", "ruled automatic"

    # Whoever sees the roll reads these, so they give no number and no verdict.
    POINT_SPENT = "step.point-spent", "spent a Skill Point on"
    KEPT = "step.kept", "kept"
    SETTLED = "step.settled", "settled"
    OPPOSED = "step.opposed", "set an observer against"
    CONTEST_DECIDED = "step.contest-decided", "completed the contest for"
    DECLARED = "step.declared", "declared"
    SHARED = "step.shared", "shared the verdict of"
    REVEALED = "step.revealed", "revealed"
    NAMED = "step.named", "named who was in"
    AIMED = "step.aimed", "chose the target of"
    APPLIED = "step.applied", "applied"
    VOIDED = "step.voided", "voided"
    TIED = "tie.tied", "chose the sheet for"
    EFFECT_UNDONE = "effect.undone", "undid the effect of"

    CREATED = "sheet.created", "created"
    IMPORTED = "sheet.imported", "imported"
    SECRETS_IMPORTED = "sheet.secrets-imported", "imported the GM's records of"
    FINISHED = "sheet.finished", "finished"
    EDITED = "sheet.edited", "edited"
    CHOSEN_AT_RANDOM = "sheet.chosen-at-random", "chose at random for"
    LEVELLED_UP = "sheet.levelled-up", "levelled up"
    LEVEL_TAKEN_BACK = "sheet.level-taken-back", "took back a level from"
    DAMAGED = "sheet.damaged", "dealt {amount} damage to"
    HEALED = "sheet.healed", "healed"
    GAVE = "sheet.gave", "gave {to} gear from"
    SHOWN = "sheet.shown", "showed the players"
    HIDDEN = "sheet.hidden", "hid"
    BROUGHT_ON = "sheet.brought-on", "brought on"
    TAKEN_OFF = "sheet.taken-off", "sent off"
    REORDERED = "sheet.reordered", "reordered the lines of"
    LENT = "sheet.lent", "lent {seat} the character"
    LOAN_ENDED = "sheet.loan-ended", "ended the loan of"
    HANDED_OVER = "sheet.handed-over", "handed over to {seat} the character"
    AFFECTED = "sheet.affected", "changed"  # By the effects that a roll's card tells of.
    CHARGED = "sheet.charged", "changed"  # By what a roll used up: a Skill Point, or a surprise.
    HELD = "sheet.held", "changed"  # By a mark that holds a roll's place, or its release.
    UNCHANGED = "sheet.unchanged", "did not change"  # Nobody is shown it, but a replay needs it.
    UNDONE = "sheet.undone", "undid a change to"

    ASKED = "request.asked", "asked for {title}"
    # Nobody is shown it. It is where the card of rolls that were made together stands.
    ROLLED_TOGETHER = "request.rolled-together", "rolled {title} for several"
    WAIVED = "request.waived", "waived {title} for {character}"
    CANCELLED = "request.cancelled", "cancelled the request for {title}"
    CLOSED = "request.closed", "closed the request for {title}"

    REST = "table.rest", "called a Rest"
    REST_UNDONE = "table.rest-undone", "undid a Rest"
    ENCOUNTER = "table.encounter", "started a new encounter"
    ENCOUNTER_UNDONE = "table.encounter-undone", "undid the start of an encounter"
    SESSION_STARTED = "table.session-started", "started the play session “{name}”"
    SESSION_RENAMED = "table.session-renamed", "named the play session “{name}”"
    AWARDED = "table.awarded", "awarded {award}"
    AWARD_UNDONE = "table.award-undone", "undid an award"
    MONSTERS_ADDED = "table.monsters-added", "added {who}"
    MONSTERS_CLEARED = "table.monsters-cleared", "cleared away {who}"
    ROLL_SAVED = "table.roll-saved", "saved the roll {name}"
    ROLL_REMOVED = "table.roll-removed", "removed the saved roll {name}"
    REAL_DICE_ALLOWED = "table.real-dice-allowed", "allowed real dice"
    REAL_DICE_STOPPED = "table.real-dice-stopped", "stopped allowing real dice"
    RULESET_CHANGED = "table.ruleset-changed", "changed the ruleset"
    RULESET_GIVEN = "table.ruleset-given", "was given another ruleset by the host"
    PINNED = "table.pinned", "pinned {name}"
    UNPINNED = "table.unpinned", "unpinned {name}"
    LANGUAGE_LISTED = "table.language-listed", "listed a language"
    LANGUAGE_REMOVED = "table.language-removed", "removed a language"
    DISCORD_CONNECTED = "table.discord-connected", "connected the table to a Discord channel"
    DISCORD_TESTED = "table.discord-tested", "sent a test to Discord"
    DISCORD_SKIPPED = "table.discord-skipped", "skipped the messages that were waiting for Discord"
    DISCORD_REMOVED = "table.discord-removed", "stopped posting to Discord"
    RECAP_POSTED = "table.recap-posted", "posted the recap of “{name}” to Discord"

    NOTED = "note.noted", "noted"
    NOTE_WITHDRAWN = "note.withdrawn", "withdrew a note"

    # What concerns hidden NPCs goes in entries of its own, which are not public.
    FIGHT_STARTED = "fight.started", "started a fight"
    FIGHT_JOINED = "fight.joined", "brought {who} into the fight"
    FIGHT_LEFT = "fight.left", "took {who} out of the fight"
    INITIATIVE_SET = "fight.initiative-set", "set the initiative of {who} to {initiative}"
    TURN_PASSED = "fight.turn-passed", "passed the turn"  # Nobody is shown it, but pages follow it.
    ROUND_BEGUN = "fight.round-begun", "began round {round}"
    FIGHT_ENDED = "fight.ended", "ended the fight in round {round}"
    ENDED_UNSEEN = "fight.ended-unseen", "ended the fight for {who}, hidden from the players"

    CLOCK_MOVED = "clock.moved", "moved the clock to Turn {turn}"
    TIMER_STARTED = "clock.timer-started", "started the timer {name}"
    TIMER_RAN_OUT = "clock.timer-ran-out", "moved the clock, and {name} ran out"
    TIMER_REMOVED = "clock.timer-removed", "removed the timer {name}"

    CAMPAIGN_STARTED = "seat.campaign-started", "started the campaign"
    CAMPAIGN_RENAMED = "seat.campaign-renamed", "renamed the campaign"
    ARCHIVED = "seat.archived", "archived the campaign"
    REOPENED = "seat.reopened", "reopened the campaign"
    INVITATION_RENEWED = "seat.invitation-renewed", "renewed the invitation"
    INVITATION_REVOKED = "seat.invitation-revoked", "revoked the invitation"
    JOINED = "seat.joined", "joined the table"
    RENAMED = "seat.renamed", "changed their name"
    CLAIM_APPROVED = "seat.claim-approved", "let {seat} back in"
    CLAIM_DECLINED = "seat.claim-declined", "turned down a request for the seat of {seat}"
    DEVICE_CUT_OFF = "seat.device-cut-off", "cut off a device of {seat}"
    DEVICE_GIVEN_UP = "seat.device-given-up", "gave up one of their devices"
    DEVICE_DELETED = "seat.device-deleted", "deleted the account on one of their devices"
    MADE_GM = "seat.made-gm", "made {seat} a GM"
    MADE_PLAYER = "seat.made-player", "made {seat} a player"
    APPOINTED_GM = "seat.appointed-gm", "was made a GM by the host"
    REMOVED = "seat.removed", "removed {seat} from the table"
    LEFT = "seat.left", "left the table"
    ACCOUNT_DELETED = "seat.account-deleted", "left, and their account was deleted"

    @property
    def kind(self) -> str:
        return self.value.partition(".")[0]

    @property
    def is_public(self) -> bool:
        """Whether every player reads it, unless its entry says otherwise.

        Who reads of a roll or a sheet depends on which.
        """
        return self.kind in ("table", "seat", "fight") and self not in _THE_GMS_BUSINESS


_THE_GMS_BUSINESS = {
    *(Event.PINNED, Event.UNPINNED, Event.LANGUAGE_LISTED, Event.LANGUAGE_REMOVED),
    *(Event.INVITATION_RENEWED, Event.INVITATION_REVOKED, Event.CLAIM_DECLINED),
    *(Event.MONSTERS_ADDED, Event.MONSTERS_CLEARED, Event.ROLL_SAVED, Event.ROLL_REMOVED),
    *(Event.FIGHT_LEFT, Event.INITIATIVE_SET, Event.TURN_PASSED, Event.ENDED_UNSEEN),
    Event.DISCORD_TESTED,
}

happened = Signal()


def announce(seat: Seat, event: Event, /, **facts: Any) -> None:
    """Call inside `writing`, so that a change and its record commit together.

    The history is permanent, so no fact may be a person's name.
    """
    happened.send(sender=Event, seat=seat, event=event, facts=facts)
