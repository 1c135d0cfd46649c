import pytest

from rolls.fights.monsters import add_monsters
from rolls.models import Monster


def monsters(table, name="Goblin", count=1, *, health="5", shown=True, **details):
    """Add some by the real action, and return them."""
    before = list(table.campaign.characters.values_list("pk", flat=True))
    add_monsters(table.gm, Monster(name=name, count=count, health=health, shown=shown, **details))
    return list(table.campaign.characters.exclude(pk__in=before))


@pytest.fixture
def party(x_in_six):
    return x_in_six.character(x_in_six.player, "Maud"), x_in_six.character(x_in_six.teammate, "Odo")
