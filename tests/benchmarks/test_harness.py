import hashlib

from tests.benchmarks.installations import Installations
from tests.benchmarks.people import arrival
from tests.game import cards


def test_the_baseline_does_its_work_and_the_product_can_be_measured_beside_it(tmp_path):
    with Installations(tmp_path).serving(rolls=0) as site:
        baseline, table = site.baseline("trained"), site.demo("trained").watch()
        for _ in range(3):
            baseline.roll()
            table.roll()
        links = site.sql("SELECT text, hash FROM baseline_link ORDER BY number")

        previous = ""
        for text, sealed in links:
            assert sealed == hashlib.sha256(f"{previous}\n{text}".encode()).hexdigest()
            previous = sealed
        assert len(links) == 3
        heard = [cards(frame) for watcher in baseline.watchers for _, frame in watcher.frames()]
        assert heard == [[previous[:12]]] * 6

        refused = table.gm.start_post("/baseline/another-table/rolls/", skill="climb")
        site.wire.until(lambda: refused.done_at)
        assert refused.status == 404

        assert len(table.watchers) == 6
        last_roller = table.watchers[3]
        assert arrival(last_roller, "Spend a Skill Point")
        for edit in (table.edit_notes, table.edit_score, table.edit_name):
            edit()
        assert table.gm.queries("history/") > 0
