"""Who sees what of rolls, requests and the history.

Pages, pushes, exports and statistics all read through this package, and nothing that a person
may not see is in what it returns. characters.visibility does the same for sheets.
"""

from rolls.visibility.history import visible_entries
from rolls.visibility.open_rolls import OpenRoll, open_rolls
from rolls.visibility.requests import Prompt, prompt, prompts
from rolls.visibility.rolls import (
    audience,
    find_roll,
    recent_subjects,
    seen,
    seen_by,
    visible_rolls,
)

__all__ = [
    "OpenRoll",
    "Prompt",
    "audience",
    "find_roll",
    "open_rolls",
    "prompt",
    "prompts",
    "recent_subjects",
    "seen",
    "seen_by",
    "visible_entries",
    "visible_rolls",
]
