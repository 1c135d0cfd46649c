from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from characters.campaigns.models import Campaign
from characters.campaigns.prepared import prepared
from characters.models import Character
from tests.table import Table


def named(campaign, name, finished):
    characters = Character.objects.filter(campaign=campaign, finished=finished)
    return characters.select_related("owner").filter(**{"name": name} if name else {})


def test_each_call_gets_the_rows_that_the_queryset_would(x_in_six, trained):
    for table in (x_in_six, trained):
        for name in ("Maud", "O'Do %s"):
            table.character(table.player, name)
    query = prepared(named)

    for campaign in (x_in_six.campaign, trained.campaign):
        for name, count in (("Maud", 1), ("O'Do %s", 1), ("Nobody", 0), (None, 2)):
            rows, expected = query(campaign, name, True), named(campaign, name, True)
            assert len(rows) == count
            assert [(c.pk, c.choices, c.created_at, c.owner) for c in rows] == [
                (c.pk, c.choices, c.created_at, c.owner) for c in expected
            ]
            assert query(campaign, name, False) == []


def test_rows_are_given_the_argument_that_they_refer_to(trained, django_assert_num_queries):
    trained.character(trained.player, "Maud")
    with django_assert_num_queries(1):
        [maud] = prepared(named)(trained.campaign, "Maud", True)
        assert maud.campaign is trained.campaign
        assert maud.owner == trained.player


@pytest.mark.django_db(transaction=True)
def test_a_query_prepared_in_one_thread_runs_on_the_connection_of_another():
    campaign = Table.of("trained").campaign
    query = prepared(lambda pk: Campaign.objects.filter(pk=pk))
    assert query(campaign.pk) == [campaign]

    def elsewhere():
        try:
            return query(campaign.pk)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(elsewhere).result() == [campaign]
