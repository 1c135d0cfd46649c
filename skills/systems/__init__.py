"""What differs between rule systems in the admin site and on the reference page."""

from typing import Any, Protocol

from skills.rules.catalogue import Catalogue
from skills.systems import trained, x_in_six


class System(Protocol):
    # By model, the fields and lists that this system never reads. Nobody is asked for them.
    UNREAD: dict[str, set[str]]

    def tables(self, catalogue: Catalogue) -> dict[str, Any]:
        """The figures that this system's `_rules.html` shows."""


BY_KEY: dict[str, System] = {"x-in-6": x_in_six, "trained": trained}
