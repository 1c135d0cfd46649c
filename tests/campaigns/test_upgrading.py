import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from characters.campaigns.leaving import delete_account
from tests.table import fresh


@pytest.mark.django_db(transaction=True)
def test_someone_removed_under_the_first_release_is_told_and_can_be_forgotten(maud, client_of):
    latest, first = MigrationExecutor(connection).loader.graph.leaf_nodes(), "0001_initial"
    try:
        then = MigrationExecutor(connection).migrate([("campaigns", first)]).apps
        seats = then.get_model("campaigns", "Seat").objects
        seats.filter(pk=maud.pk).update(user=None, left_by=maud.user_id)
    finally:
        MigrationExecutor(connection).migrate(latest)

    assert "The GM removed you" in client_of(maud.user).get("/c/keep/").text
    delete_account(maud.user)
    assert fresh(maud).name == "Former player 2"
