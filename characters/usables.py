"""Weapons, spells and other items as things to tap: what each rolls, and what it uses up."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from characters.models import Item
from characters.sheets import AnySheet
from skills.rules.checks import Check, Term
from skills.rules.formulas import SheetRoll, Use
from skills.rules.named import figures
from skills.rules.names import name_key
from skills.rules.notation import MOST_CHARACTERS, recall
from skills.rules.refusal import Refusal


@dataclass(frozen=True)
class Usable:
    sheet: AnySheet
    item: Item

    def check(self, modifiers: Sequence[Term] = ()) -> Check:
        sheet, item = self.sheet, self.item
        roll = sheet.catalogue.rolls.get(item.hit)
        texts = [text for text in (roll.formula if roll else item.hit, item.formula) if text]
        if not texts:
            return Use()
        text = "; ".join(recall(text, sheet.vocabulary).text for text in texts)
        if len(text) > MOST_CHARACTERS:
            raise Refusal(f"The formulas of {item.name} are too long together. Shorten one.")
        formula = recall(text, sheet.vocabulary)
        return SheetRoll(
            formula=formula.text,
            values=formula.values,
            modifiers=(*(sheet.standing_modifiers(roll) if roll else ()), *modifiers),
            naturals=roll.naturals if roll else self._has_usual_naturals,
            does=self.does,
        )

    @property
    def _has_usual_naturals(self) -> bool:
        """A bonus that is typed in place of the ruleset's roll leaves its natural faces alone."""
        catalogue, item = self.sheet.catalogue, self.item
        usual = catalogue.usual_weapon and catalogue.rolls.get(catalogue.usual_weapon.hit)
        if not (usual and usual.naturals and item.hit and item.against):
            return False
        names = self.sheet.vocabulary
        return recall(item.hit, names).sides == recall(usual.formula, names).sides

    @property
    def does(self) -> str:
        """A weapon's formula is damage unless it says otherwise."""
        item = self.item
        return (item.does or (Item.Does.DAMAGE if item.hit else "")) if item.formula else ""

    @property
    def supply(self) -> Item | None:
        """The line that each use takes one from, if there is one."""
        item = self.item
        if item.ammunition:
            wanted = name_key(item.ammunition).removesuffix("s")
            gear = [*self.sheet.items[Item.Kind.GEAR], *self.sheet.items[Item.Kind.COUNTER]]
            lines = [line for line in gear if name_key(line.name).removesuffix("s") == wanted]
            return max(lines, key=lambda line: line.value > 0, default=None)
        is_counted = item.maximum is not None if item.kind == Item.Kind.ABILITY else not item.hit
        return item if is_counted else None

    def require_supply(self) -> None:
        """The GM need not count an NPC's arrows."""
        character, item, supply = self.sheet.character, self.item, self.supply
        if item.ammunition and supply is None and not character.is_npc:
            raise Refusal(f"{item.name} needs {item.ammunition}. Add them to the gear.")
        for line in filter(None, [supply, item if item.kind == Item.Kind.GEAR else None]):
            if line.value <= 0:
                until = " until the next Rest" if line.refills else ""
                raise Refusal(f"{character.name} has no {line.name} left{until}.")

    @cached_property
    def figures(self) -> tuple[str, ...]:
        """A weapon's first is its roll to hit."""
        try:
            check = self.check()
        except Refusal:
            return ("?",)  # A tap says why.
        return figures(check) if isinstance(check, SheetRoll) else ()

    @property
    def figure(self) -> str:
        return ", ".join(self.figures)


def usables(sheet: AnySheet) -> list[Usable]:
    """Weapons and other gear that rolls, and then spells and abilities."""
    gear = [item for item in sheet.items[Item.Kind.GEAR] if item.hit or item.formula]
    return [Usable(sheet, item) for item in (*gear, *sheet.items[Item.Kind.ABILITY])]


def find_usable(sheet: AnySheet, item_id: str) -> Usable:
    for usable in usables(sheet):
        if usable.item.pk == item_id:
            return usable
    raise Refusal("That line has nothing to roll, or has been removed from the sheet.")
