"""What differs between rule systems in the admin site and on the reference page."""

from typing import Any, Protocol

from skills.rules.catalogue import Catalogue
from skills.systems import trained, x_in_six


class System(Protocol):
    # By model, the fields and lists that this system never reads. Nobody is asked for them.
    UNREAD: dict[str, set[str]]

    def lacks(self, catalogue: Catalogue) -> list[str]:
        """What a new character must choose, and the catalogue offers none of."""

    def tables(self, catalogue: Catalogue) -> dict[str, Any]:
        """The figures that this system's `_rules.html` shows."""


BY_KEY: dict[str, System] = {"x-in-6": x_in_six, "trained": trained}


def unread(system: str, model: str = "ruleset") -> set[str]:
    return BY_KEY[system].UNREAD.get(model, set())


def takes_difficulties(system: str) -> bool:
    """Whether a check can be given one, even under a ruleset that suggests none."""
    return "difficulties" not in unread(system)


def takes_points(system: str) -> bool:
    return "starting_points" not in unread(system)
