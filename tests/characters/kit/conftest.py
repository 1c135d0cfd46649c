import pytest


@pytest.fixture
def table(x_in_six):
    return x_in_six


@pytest.fixture
def maud(table):
    return table.character(table.player, "Maud")


@pytest.fixture
def osric(table):
    return table.character(table.teammate, "Osric")


@pytest.fixture
def gear(table):
    """A character's gear in order, as names with their counts."""
    return lambda who: [(item.name, item.value) for item in table.sheet(who).items["gear"]]


@pytest.fixture
def line(table):
    return lambda who, name: next(item for item in table.sheet(who).all_items if item.name == name)
