import pytest

from skills.models import Ruleset
from tests.factories import UserFactory


@pytest.fixture
def x_in_six(db):
    return Ruleset.objects.get(key="x-in-6")


@pytest.fixture
def trained(db):
    return Ruleset.objects.get(key="trained")


@pytest.fixture
def host(client, db):
    client.force_login(UserFactory(is_staff=True, is_superuser=True))
    return client
