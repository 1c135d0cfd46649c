"""The parts of making a character that take chance."""

from characters.actions.creation import create_character, finish
from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.changes.edits import Edit, edit_sheet, editing
from characters.changes.operations import Choose, Put
from characters.models import Character
from characters.sheets import AnySheet
from characters.systems import sheet_of
from characters.visibility import open_character
from rolls import dice
from rolls.history.chain import record_roll
from rolls.models import Roll
from rolls.play.hit_dice import roll_hit_dice
from rolls.play.throwing import new_roll, throw
from skills.rules.builds import HIT_DIE
from skills.rules.catalogue import ATTRIBUTES
from skills.rules.formulas import ScoreRoll
from skills.rules.refusal import Refusal

_NAME_STARTS = ("Ad", "Bel", "Cor", "Dun", "Ed", "Fen", "Gis", "Hal", "Is", "Mor", "Os", "Tam")
_NAME_ENDS = ("a", "bert", "da", "en", "ric", "win", "et", "mund", "is", "ard", "ith", "o")


def roll_attributes(seat: Seat, character_id: str) -> Roll:
    """Roll all six scores in order, in the open. Rolling again is allowed, and also recorded."""
    with writing(seat.campaign_id):
        character = open_character(seat, character_id)
        if character.finished and not seat.is_gm:
            raise Refusal("Attributes are rolled at creation, and this character is finished.")
        catalogue = sheet_of(character).catalogue
        roll = new_roll(seat, character, "")
        roll.title = "Attributes"
        throw(seat, roll, ScoreRoll.of(catalogue.score_formula))
        record_roll(seat, roll, Event.ROLLED)
        assert roll.result is not None
        least, most = min(catalogue.modifiers), max(catalogue.modifiers)
        edit = Edit(seat)
        for attribute, score in zip(ATTRIBUTES, roll.result.terms, strict=True):
            edit.do(character, Put(attribute, max(least, min(most, score.value))))
        edit.save(Event.AFFECTED, roll_id=roll.pk)
    return roll


def choose_the_rest(seat: Seat, character_id: str) -> Character:
    """Roll a draft's untouched attributes and health, and make its choices among the legal ones.

    No move is made twice: ten of the one feat on offer would be legal, and nobody's character.
    """
    with writing(seat.campaign_id):
        character = open_character(seat, character_id)
        untouched = all(getattr(character, a) == getattr(Character(), a) for a in ATTRIBUTES)
        if untouched and not character.finished:
            roll_attributes(seat, character_id)
        with editing(seat, character_id) as sheet:
            build, made = sheet.build, set()
            while moves := [move for move in build.next_moves() if move not in made]:
                made.add(move := dice.pick_one(moves))
                build = build.after(move)
            operations = Choose.to_reach(sheet.build, build)
            edit_sheet(seat, sheet, *operations, event=Event.CHOSEN_AT_RANDOM)
        with editing(seat, character_id) as sheet:
            if not (character.finished or _has_typed_health(sheet)):
                roll_hit_dice(seat, sheet, sheet.build.unrolled_levels)
            return sheet.character


def _has_typed_health(sheet: AnySheet) -> bool:
    pools = sheet.catalogue.pools
    is_changed = any(pool.maximum != pools[pool.key].start for pool in sheet.pools)
    return is_changed and not sheet.build.chosen(HIT_DIE)


def random_character(seat: Seat, name: str = "") -> Character:
    with writing(seat.campaign_id):
        name = name or dice.pick_one(_NAME_STARTS) + dice.pick_one(_NAME_ENDS)
        character = create_character(seat, name)
        choose_the_rest(seat, character.pk)
        return finish(seat, character.pk)
