"""What the GM posts about monsters and fights."""

from typing import Any

from django import forms
from django.http import QueryDict

from characters.fields import name_field, number_field
from characters.forms import ActionForm, key_field, switch_field
from config.forms import LineField, ListField
from config.names import unnumbered
from rolls.fights.attacks import Attack
from rolls.fights.monsters import MOST_AT_ONCE
from rolls.forms import AttemptForm
from rolls.models import Fight, Monster
from rolls.models.fights import LONGEST_MONSTER_NAME
from skills.rules.builds import offered
from skills.rules.catalogue import MOST_HEALTH, Catalogue, Stat
from skills.rules.notation import MOST_CHARACTERS
from skills.rules.refusal import Refusal

LARGEST_INITIATIVE = 999


def stats_to_ask(catalogue: Catalogue) -> list[Stat]:
    """Those that the screen has a column for."""
    return [stat for stat in offered(catalogue.stats) if stat.pinned]


class MonsterForm(ActionForm):
    name = name_field(LONGEST_MONSTER_NAME)
    count = number_field(1, MOST_AT_ONCE, required=False, label="How many")
    health = LineField(
        max_length=MOST_CHARACTERS,
        error_messages={"required": "Type dice, such as 2d8, or a number."},
    )
    attacks = LineField(max_length=400, required=False)
    others = LineField(label="Anything else", max_length=400, required=False)
    shown = switch_field()

    def __init__(self, data: QueryDict, catalogue: Catalogue) -> None:
        super().__init__(data)
        for stat in stats_to_ask(catalogue):
            field = number_field(-MOST_HEALTH, MOST_HEALTH, required=False, label=stat.name)
            self.fields[f"stat-{stat.key}"] = field

    def clean_name(self) -> str:
        """The monsters are numbered here, so "Goblin 1" is a Goblin."""
        return unnumbered(self.cleaned_data["name"])

    def monster(self) -> Monster:
        given = self.given()
        own = {name: given.pop(name) for name in self.base_fields if name in given}
        return Monster(**own, stats={name.removeprefix("stat-"): given[name] for name in given})


class WhoForm(ActionForm):
    who = ListField(LineField(max_length=4000), label="Character")

    def clean_who(self) -> list[str]:
        """One box may stand for all the monsters of a kind."""
        return " ".join(self.cleaned_data["who"]).split()


class StartForm(WhoForm):
    sharing = forms.ChoiceField(label="Initiative", choices=Fight.Sharing.choices)


class EndForm(WhoForm):
    fight = key_field("Fight")


class TurnForm(ActionForm):
    moment = forms.CharField(max_length=200, strip=False)
    from_screen = LineField(label="Page", max_length=64, required=False)
    back = switch_field()
    reroll = switch_field()


class InitiativeForm(ActionForm):
    initiative = number_field(-LARGEST_INITIATIVE, LARGEST_INITIATIVE)


class AttacksForm(AttemptForm):
    attacker = ListField(key_field("Attacker"), label="Attacker")
    weapon = ListField(key_field("Weapon"), label="Weapon")
    victim = ListField(key_field("Target"), label="Target")

    def attacks(self) -> list[Attack]:
        """Each attacker has a weapon and a target, in the same order."""
        lists: list[Any] = [self.read()[name] for name in ("attacker", "weapon", "victim")]
        if len(set(map(len, lists))) > 1:
            raise Refusal("Choose a weapon and a target for each attacker.")
        return [Attack(*each) for each in zip(*lists, strict=True) if each[-1]]
