"""The numbers of one sheet, as a formula reads them."""

from skills.rules.checks import Term
from skills.rules.formulas import FormulaRoll
from skills.rules.notation import parse
from skills.rules.vocabulary import Vocabulary, attribute_names

NAMES = {
    **attribute_names("strength", 16, 2),
    **attribute_names("dexterity", 7, -1),
    **{"Level": 5, "attack": 3, "Poison": 1, "Poison save": 12, "AC": 14, "Armour class": 14},
}
COUNTERS = {"XP": 2500, "Silver": 30, "Arrows (+1)": 4, "d6": 9, "Épées": 2, "level": 99}
SHEET = Vocabulary(NAMES, COUNTERS)


def rolled(typed, situation=0):
    formula, modifiers = parse(typed, SHEET), (Term("Situation", situation),) if situation else ()
    return FormulaRoll(formula=formula.text, values=formula.values, modifiers=modifiers)
