import pytest

from config.sqlite import journal_mode


@pytest.mark.parametrize("version", [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 53, 0)])
def test_wal_is_used_where_it_is_fixed(version):
    assert journal_mode(version) == "WAL"


@pytest.mark.parametrize("version", [(3, 40, 1), (3, 44, 5), (3, 45, 0), (3, 50, 6), (3, 51, 2)])
def test_wal_is_avoided_where_it_can_lose_a_commit(version):
    assert journal_mode(version) == "TRUNCATE"
