"""A roll that the GM makes for a character without opening their sheet."""

from dataclasses import replace

from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.visibility import open_character
from rolls.actions import rolling
from rolls.attempts import Attempt
from rolls.models import Roll
from rolls.play.secrecy import visibility_for


def roll(seat: Seat, character_id: str, item_id: str, attempt: Attempt) -> Roll:
    with writing(seat.campaign_id):
        character = open_character(seat, character_id)
        attempt = replace(attempt, visibility=visibility_for(character, attempt.visibility))
        if item_id:
            return rolling.roll_saved(seat, character_id, item_id, attempt)
        return rolling.roll(seat, character_id, attempt)
