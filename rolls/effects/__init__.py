"""The skills that do more than succeed or fail. Each is one module, behind `SkillEffect`."""

from rolls.attempts import Aim
from rolls.effects.first_aid import FirstAid
from rolls.effects.language import Language
from rolls.effects.plain import SkillEffect
from rolls.effects.sneak_attack import SneakAttack
from rolls.effects.stealth import Stealth
from skills.rules.catalogue import Effect, Skill

_EFFECTS: dict[str, SkillEffect] = {
    "": SkillEffect(),
    Effect.HEAL: FirstAid(),
    Effect.LEARN: Language(),
    Effect.SNEAK_ATTACK: SneakAttack(),
    Effect.STEALTH: Stealth(),
}
DETAILS = {name: field for each in _EFFECTS.values() for name, field in each.details.items()}


def effect_of(skill: Skill | Aim | None) -> SkillEffect:
    """A roll's aim keeps the effect that its skill had at the time."""
    return _EFFECTS[(skill and skill.effect) or ""]
