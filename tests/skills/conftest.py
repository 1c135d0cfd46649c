import pytest

from skills.models import Ruleset


@pytest.fixture
def x_in_six(db):
    return Ruleset.objects.get(key="x-in-6")


@pytest.fixture
def trained(db):
    return Ruleset.objects.get(key="trained")
