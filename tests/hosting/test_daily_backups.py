import shutil
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.core.management import CommandError
from filelock import FileLock

from config.models import SecretKey
from config.storage import daily
from config.storage.faults import Damaged
from rolls.models import Entry
from tests.game import eventually
from tests.hosting.load import Load
from tests.hosting.storage import on_every_storage, rolls_in
from tests.server import Server

FRIDAY = datetime(2031, 1, 3, 20, tzinfo=UTC)
OFTEN = {"config.storage.daily.FIRST_LOOK_SECONDS": 0, "config.storage.daily.LOOK_SECONDS": 0.2}


def backups_in(data):
    return sorted((data / "backups" / "daily").glob("*.sqlite3"))


@on_every_storage
def test_a_server_backs_up_play_unasked_and_the_backup_restores(idle_game, tmp_path):
    game = idle_game
    game.server.tune(OFTEN)
    game.server.start()
    load = Load(game)
    with load.running():
        load.wait_for(30)
    rolls = set(game.saved_rolls())
    eventually(lambda: any(rolls_in(file) == rolls for file in backups_in(game.server.data)))
    assert "ERROR" not in game.server.output
    new = Server(tmp_path / "new")
    new.run("restore", str(backups_in(game.server.data)[-1]))
    assert rolls_in(new.database) == rolls


@pytest.mark.postgres
def test_processes_that_share_a_folder_make_one_backup_between_them(idle_game, tmp_path):
    game, other = idle_game, Server(tmp_path / "other")
    game.server.tune(OFTEN)
    other.environment = game.server.environment
    game.server.start()
    other.start()
    game.callback(other.kill)
    roll = game.person("player", other.url).roll()
    eventually(lambda: [rolls_in(file) for file in backups_in(game.server.data)] == [{roll}])
    assert "ERROR" not in game.server.output + other.output


def test_a_backup_that_fails_is_logged_and_tried_again(idle_game):
    game, in_the_way = idle_game, idle_game.server.data / "backups"
    in_the_way.touch()
    game.server.tune(OFTEN)
    game.server.start()
    game.server.wait_for("The daily backup was not made")
    in_the_way.unlink()
    eventually(lambda: backups_in(game.server.data))


@pytest.mark.sqlite
class TestWhichAreKept:
    @pytest.fixture(autouse=True)
    def installation(self, transactional_db, x_in_six, settings, monkeypatch, tmp_path):
        settings.DATA_DIR = self.data = tmp_path
        self.table, self.now = x_in_six, FRIDAY
        monkeypatch.setattr("django.utils.timezone.now", lambda: self.now)
        SecretKey.objects.create(value="ours")

    def play(self, day=0):
        self.now = FRIDAY + timedelta(days=day)
        self.table.npc("Guard")
        daily.back_up_new_play()

    def names(self):
        return [file.stem for file in backups_in(self.data)]

    def files(self):
        return {file.name: file.read_bytes() for file in backups_in(self.data)}

    def test_one_for_each_of_the_last_five_days_with_play(self):
        for day in (0, 0, 7, 14, 14, 15, 21, 28):
            self.play(day)
        assert self.names() == [
            *("0002-2031-01-10", "0003-2031-01-17", "0004-2031-01-18"),
            *("0005-2031-01-24", "0006-2031-01-31"),
        ]

    def test_days_without_play_add_nothing_and_delete_nothing(self):
        self.play()
        before = backups_in(self.data)[0].stat()
        self.now += timedelta(days=400)
        daily.back_up_new_play()
        assert [file.stat().st_ino for file in backups_in(self.data)] == [before.st_ino]

    def test_play_just_before_a_stop_is_kept_under_its_own_day(self):
        self.table.npc("Guard")
        self.now += timedelta(days=7)
        daily.back_up_new_play()
        assert self.names() == ["0001-2031-01-03"]

    @pytest.mark.parametrize("wrong_day", [3650, -3650, 1])
    def test_a_wrong_clock_costs_no_more_than_a_right_one(self, wrong_day):
        for day in range(5):
            self.play(day)
        _, *good = self.files().items()
        self.play(wrong_day)
        assert list(self.files().items())[:-1] == good
        self.play(5)
        assert [name[:4] for name in self.names()] == ["0003", "0004", "0005", "0006", "0007"]
        assert self.names()[-1] == "0007-2031-01-08"

    def test_those_of_an_earlier_installation_are_left_alone(self):
        self.play()
        theirs = self.files()
        SecretKey.objects.update(value="a new one")
        for day in range(6):
            self.play(day)
        assert len(self.names()) == 6
        assert self.files().items() >= theirs.items()

    def test_a_damaged_database_pushes_out_no_good_one(self):
        for day in range(5):
            self.play(day)
        good = self.files()
        Entry.objects.filter(number=1).update(text="{}")
        with pytest.raises(Damaged):
            self.play(5)
        assert self.files() == good

    def test_none_is_made_on_a_disk_that_is_nearly_full(self, monkeypatch):
        monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=50 * 10**6))
        with pytest.raises(CommandError, match=r"Free 5\d MB"):
            self.play()
        assert self.names() == []

    def test_a_draft_is_cleared_away_unless_another_process_is_at_work_on_it(self):
        self.play()
        draft = backups_in(self.data)[0].with_name(".boxcars-unfinished.draft")
        draft.touch()
        with FileLock(draft.with_name(".lock")):
            self.play(1)
        assert (draft.exists(), len(self.names())) == (True, 1)
        daily.back_up_new_play()
        assert (draft.exists(), len(self.names())) == (False, 2)
