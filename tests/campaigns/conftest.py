"""The cast: a GM, a player called Maud, and their table's invitation."""

import pytest
from django.test import Client

from characters.campaigns import actions
from characters.campaigns.models import Invitation
from skills.models import Ruleset
from tests.factories import UserFactory


@pytest.fixture
def gm(db):
    ruleset = Ruleset.objects.get(key="x-in-6")
    return actions.create_campaign(UserFactory(name="Ada"), "Keep", ruleset)


@pytest.fixture
def maud(gm):
    return actions.add_seat(gm.campaign, UserFactory(name="Maud"), "Maud")


@pytest.fixture
def invitation(gm):
    return Invitation.objects.get(campaign=gm.campaign)


@pytest.fixture
def client_of():
    def sign_in(user):
        client = Client()
        client.force_login(user)
        return client

    return sign_in
