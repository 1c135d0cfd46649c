"""Set a story's table, by the same actions as its people would use."""

from collections.abc import Mapping

from characters.actions.creation import create_character, finish
from characters.actions.items import add_item, add_list, edit_item
from characters.actions.languages import set_language
from characters.actions.marks import add_native_tongue
from characters.actions.sheet import choose, set_field
from characters.campaigns.actions import add_seat, create_campaign
from characters.campaigns.models import Seat
from characters.models import Character, Item
from characters.systems import sheet_of
from config.accounts.models import User
from config.demo.stories import GM, PEOPLE, Part, Story
from rolls.actions.table import pin_skill
from rolls.fragments.grid import pinned_skills
from skills.models import Ruleset
from skills.rules.catalogue import ATTRIBUTES


def found(story: Story, people: Mapping[str, User]) -> Seat:
    """Return the GM's seat. A campaign that is there already is left as it is."""
    if gm := people[GM].seats.filter(campaign__slug=story.slug).first():
        return gm
    ruleset = Ruleset.objects.get(key=story.ruleset)
    gm = create_campaign(people[GM], story.name, ruleset, story.slug)
    seats = {key: add_seat(gm.campaign, user, PEOPLE[key]) for key, user in people.items()}
    for part in story.parts:
        seat = seats[part.player]
        character = _create(gm, seat, part)
        _equip(seat, character, part)
        learning = sheet_of(character).learning_skills if story.native_tongue else []
        for skill in learning:
            add_native_tongue(seat, character.pk, skill.key, story.native_tongue)
    for skill in learning:
        for name, kind in story.languages.items():
            set_language(gm, skill.key, name, kind, met=name == story.native_tongue)
    usual = [skill.key for skill in pinned_skills(gm.campaign)]
    for key in dict.fromkeys([*story.pinned, *usual]):
        if (key in story.pinned) != (key in usual):
            pin_skill(gm, key, pinned=key in story.pinned)
    return gm


def _create(gm: Seat, seat: Seat, part: Part) -> Character:
    character = create_character(seat, part.name, npc=seat.is_gm)
    for name, value in (("level", part.level), *zip(ATTRIBUTES, part.scores, strict=True)):
        set_field(seat, character.pk, name, value)
    for move in part.moves:
        choose(seat, character.pk, move)
    for name, typed in part.fields.items():
        set_field(seat if name == "notes" else gm, character.pk, name, typed)
    for pool, most in zip(reversed(sheet_of(character).pools), reversed(part.health), strict=False):
        set_field(gm, character.pk, f"max-{pool.key}", most)
    return finish(seat, character.pk)


def _equip(seat: Seat, character: Character, part: Part) -> None:
    def add(kind: str, **typed: object) -> None:
        add_item(seat, character.pk, kind, typed)

    for kind, text in ((Item.Kind.GEAR, part.gear), (Item.Kind.ABILITY, part.abilities)):
        if text:
            add_list(seat, character.pk, kind, text)
    for name, numbers in part.numbers.items():
        edit_item(seat, character.pk, character.items.get(name=name).pk, numbers)
    for name, most in part.counters.items():
        add(Item.Kind.COUNTER, name=name, maximum=most)
    for name, skill, value in part.modifiers:
        add(Item.Kind.MODIFIER, name=name, skill=skill, value=value)
    for name, formula in part.formulas.items():
        add(Item.Kind.FORMULA, name=name, formula=formula)
