"""A script's roll, read by the pages' form and made by their actions."""

from functools import partial
from typing import Annotated

from django.http import Http404, QueryDict
from django.utils.http import urlencode
from pydantic import BaseModel, ConfigDict, Field

from characters.campaigns.access import Archived
from characters.campaigns.models import Seat
from characters.campaigns.repeats import once_for_key
from characters.fields import LARGEST_MODIFIER
from config.api.refusals import Denied
from rolls.actions import rolling
from rolls.effects.stealth import Mode
from rolls.forms import LARGEST_DIFFICULTY, RollForm
from rolls.history.objects import RollObject, roll_object
from rolls.models import Visibility
from rolls.visibility import seen_by
from skills.catalogues import catalogue_of

# The form and the dice notation have tighter limits of their own, and say what they are.
Text = Annotated[str, Field(min_length=1, max_length=1000)]
Modifier = Annotated[int, Field(strict=True, ge=-LARGEST_MODIFIER, le=LARGEST_MODIFIER)]
Difficulty = Annotated[int, Field(strict=True, ge=1, le=LARGEST_DIFFICULTY)]

_IN_THE_FORM = {"modifier": "situational", "item": "saved"}
_FOR_ANY_ROLL = {"character", "visibility", "modifier"}


class NewRoll(BaseModel):
    """Give a `skill`, a `formula` or an `item`. Only a formula can do without a `character`."""

    model_config = ConfigDict(
        extra="forbid", json_schema_extra={"examples": [{"formula": "2d6 + 1"}]}
    )

    character: Text | None = Field(None, description="The id of whoever rolls.")
    skill: Text | None = Field(None, description="A key from the sheet's skills or rolls.")
    formula: Text | None = Field(None, description="Dice, or a Sneak Attack's normal damage.")
    item: Text | None = Field(None, description="The id of a weapon, ability or saved formula.")
    visibility: Visibility | None = Field(None, description="Unless given, gm for an NPC.")
    modifier: Modifier | None = Field(None, description="Positive helps.")
    difficulty: Difficulty | None = None
    target: Text | None = Field(None, description="The id of the character that it is tried on.")
    subject: Text | None = Field(None, description="A patient, place or language, by name.")
    attribute: Text | None = Field(None, description="Its key, where the skill offers two.")
    opposed: bool = False
    point: bool = Field(False, description="Spend a Skill Point on a blind roll.")
    mode: Mode | None = Field(None, description="Which use of Stealth.")
    kind: Text | None = Field(None, description="Of a language that is not yet listed.")
    elsewhere: bool = Field(False, description="The subject is not the place that was tried.")


def roll(seat: Seat, wanted: NewRoll, key: str | None) -> RollObject:
    if seat.campaign.archived:
        raise Archived
    given = wanted.model_dump(mode="json", exclude_defaults=True)
    _require_one_roll(seat, wanted, set(given))
    posted = urlencode({_IN_THE_FORM.get(name, name): value for name, value in given.items()})
    form = RollForm(QueryDict(posted))
    attempt, fields = form.attempt(), form.read()
    character_id, item_id = fields["character"], fields["saved"]
    if wanted.item:
        action = partial(rolling.roll_saved, seat, character_id, item_id, attempt)
    else:
        action = partial(rolling.roll, seat, character_id, attempt)
    try:
        seen = seen_by(seat, once_for_key(seat, key, posted, action) if key else action())
    except Http404:
        raise Denied("not_found", "There is no such character or item that you can see.") from None
    if seen is None:
        raise Http404  # They made it as a GM, and have sent it again as a player.
    return roll_object(seen, seat.campaign.ruleset.system)


def _require_one_roll(seat: Seat, wanted: NewRoll, given: set[str]) -> None:
    """A page posts every control that it has, so the actions pass over what does not apply."""
    if wanted.item:
        what, spare = "an item", given - {"item", "target", "difficulty"}
    elif wanted.skill:
        skill = catalogue_of(seat.campaign.ruleset).checks.get(wanted.skill)
        if skill is None:
            raise Denied("refused", "skill: Give the key of one of the sheet’s skills or rolls.")
        what, spare = "that skill", set() if skill.multiplies_damage else given & {"formula"}
    elif wanted.formula:
        what, spare = "a formula", given - {"formula"}
    else:
        raise Denied("invalid", "Give a skill, a formula or an item to roll.")
    if names := sorted(spare - _FOR_ANY_ROLL):
        raise Denied("invalid", f"{', '.join(names)}: This does not go with {what}.")
    if not wanted.character and (wanted.item or wanted.skill):
        raise Denied("invalid", "character: Give the id of whoever rolls it.")
