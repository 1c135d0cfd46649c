import pytest


@pytest.fixture
def healer(x_in_six):
    return x_in_six.character(x_in_six.player, "Mira", ranks={"first-aid": 3})


@pytest.fixture
def patient(x_in_six):
    """At 5 Flesh of 10, with 4 Grit."""
    return x_in_six.character(x_in_six.teammate, "Osric", max_flesh=10, flesh=5)


@pytest.fixture
def thief(x_in_six):
    return x_in_six.character(x_in_six.player, "Fen", ranks={"stealth": 3, "sneak-attack": 3})


@pytest.fixture
def guard(x_in_six):
    """Shown to the players, with Search 2, 4 Grit and 20 Flesh."""
    return x_in_six.npc("Guard", ranks={"search": 2}, max_flesh=20, shown=True)


@pytest.fixture
def scout(trained):
    """Level 1, with 3 Skill Points: +5 at Spot, Listen, Track and Open, and +0 at Climb."""
    return trained.character(trained.player, "Isa")


@pytest.fixture
def ranger(trained):
    """The teammate's character, with the scout's numbers."""
    return trained.character(trained.teammate, "Tam")
