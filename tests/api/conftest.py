import pytest

from config.accounts.allowances import turns
from tests.rolls.conftest import guard, healer, patient, scout, thief
from tests.security.conftest import clock

__all__ = ["clock", "guard", "healer", "patient", "scout", "thief"]


@pytest.fixture(autouse=True)
def no_wrong_tokens_yet():
    turns.clear()
