from skills.models.rows import CharacterClass, Feat, LanguageKind, Pool, Row
from skills.models.rulesets import ModifierBand, Ruleset
from skills.models.sheets import ClassLevel, Counter, KnownItem, NamedRoll, Stat
from skills.models.skills import QuickModifier, Skill
from skills.models.training import Category, CategorySkill, Origin, OriginCategory

__all__ = [
    "Category",
    "CategorySkill",
    "CharacterClass",
    "ClassLevel",
    "Counter",
    "Feat",
    "KnownItem",
    "LanguageKind",
    "ModifierBand",
    "NamedRoll",
    "Origin",
    "OriginCategory",
    "Pool",
    "QuickModifier",
    "Row",
    "Ruleset",
    "Skill",
    "Stat",
]
