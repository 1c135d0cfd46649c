"""Who sees a roll that the GM makes from the screen."""

from characters.models import Character
from rolls.models import Visibility


def visibility_for(character: Character | None, wished: str) -> str:
    """`wished` is the choice that the GM has in view. No choice gives a hidden NPC away."""
    return Visibility.GM if character and character.is_hidden else wished
