import csv
import json
import socket
import threading
from datetime import UTC
from functools import partial

import pytest
from prometheus_client.parser import text_string_to_metric_families

from kiosk.accounts.calendar import Calendar
from kiosk.clock import millis
from kiosk.formats.config import RecorderConfig
from kiosk.journal.schema import entries
from kiosk.pit import recorder
from kiosk.pit.projections import feed as feeding
from kiosk.pit.projections.rebuilding import rebuild
from kiosk.pit.queries import feed
from tests.pit.support import LOST, WON, Floor
from tests.support import eventually, free_port, lines

MOVES = "/api/v1/tables/BJ-1/moves"
INSURED = "bet 1 10;side 1 perfect_pairs 5;bet 1b;bet 3 25;card 8S AH AD 8H KS;insure 1 5;stand;card 9C"
PAIRS = 'side_bets = ["perfect_pairs"]'


def post(kiosk, script):
    assert kiosk.call(MOVES, "\n".join(lines(script))).status_code == 200


def read(kiosk, query=""):
    return list(map(json.loads, kiosk.call(f"/api/v1/feed{query}", role="surveillance").text.splitlines()))


def all_of(floor, after=0):
    with floor.database.reading() as connection:
        return feed.page(connection, after)


def test_a_round_has_a_line_with_each_bet_and_a_correction_has_another(desk):
    kiosk = desk(settings=PAIRS)
    with kiosk.site.stations["BJ-1"].table() as table:
        table.take_over("Dealer 1", kiosk.site.staff.add("Dealer 1", "dealer", "1111", None, 2))
    post(kiosk, INSURED)
    [line] = read(kiosk)
    day = kiosk.site.config.calendar.day_of(millis(line["time"]) / 1000)
    told = {"type": "round", "table": "BJ-1", "round": 1, "revision": 1, "gaming_day": str(day), "dealer": "2"}
    assert line.items() >= (told | {"outcome": "sure", "currency": "EUR"}).items()
    assert [(bet["who"], bet["bet"], bet["stake"], bet["net"], bet["late"]) for bet in line["bets"]] == [
        ("1a", "main", "10.00", "-10.00", False),
        ("1a", "insurance", "5.00", "-5.00", False),
        ("1a", "perfect_pairs", "5.00", "30.00", False),
        ("1b", "main", None, None, False),
        ("3a", "main", "25.00", "37.50", False),
    ]
    assert "8S" not in str(line)

    kiosk.call("/api/v1/tables/BJ-1/keys", "SUM 1b 20")
    kiosk.call("/api/v1/tables/BJ-1/keys", "FLOOR")
    revised, alert = read(kiosk, f"?after={line['cursor']}")
    assert (revised["revision"], revised["bets"][3]["net"], revised["bets"][3]["late"]) == (2, "-20.00", True)
    assert (alert["type"], alert["code"], alert["round"]) == ("alert", "floor", 1)
    assert (read(kiosk, f"?after={alert['cursor']}"), read(kiosk, "?limit=2")) == ([], [line, revised])
    for path, revisions in (("/api/v1/feed.csv", "1111122222"), ("/pit/reports/bets.csv", "22222")):
        rows = list(csv.DictReader(kiosk.call(path, role="pit").text.lstrip("\ufeff").splitlines()))
        assert ("".join(row["revision"] for row in rows), rows[-1]["net"]) == (revisions, "37.50")
    kiosk.tokens["pit"] = kiosk.site.tokens.issue("pit", "BJ-2")
    assert kiosk.call("/api/v1/feed", role="pit").text == ""


@pytest.mark.parametrize("query", ["after=x", "after=-1", f"after={10**30}", "limit=0", "limit=1001"])
def test_a_bad_cursor_or_limit_is_refused(desk, query):
    assert desk().call(f"/api/v1/feed?{query}", role="pit").status_code == 400


def test_a_rebuild_adds_no_line_and_moves_none(rig, floor):
    before = all_of(floor.hear(rig().do(WON).do("PAID 1 5").do(LOST)))
    rebuild(floor.database, "T", 0)
    assert (len(before), all_of(floor)) == (4, before)


def test_no_line_can_be_read_while_an_earlier_one_has_yet_to_be_committed(postgres):
    floor = Floor(postgres.create())

    def add(table):
        with floor.database.writing(table) as connection:
            feeding.add(connection, table)

    with floor.database.writing("slow") as connection:
        feeding.add(connection, "slow")
        (quick := threading.Thread(target=add, args=["quick"])).start()
        waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted"
        eventually(lambda: connection.exec_driver_sql(waiting).scalar(), 5)
    quick.join()
    with floor.database.reading() as connection:
        order = connection.exec_driver_sql("SELECT table_name FROM pit_feed ORDER BY cursor").scalars().all()
    assert order == ["slow", "quick"]
    floor.database.close()


def test_a_restored_pit_gives_no_cursor_out_again(rig, tmp_path):
    table, floor = rig(), Floor(tmp_path / "pit")
    (tmp_path / "backup").mkdir()
    floor.hear(table.do(WON)).database.back_up(tmp_path / "backup" / "journal.sqlite3")
    last = all_of(floor.hear(table.do(WON)))[-1].cursor
    again = all_of(Floor(tmp_path / "backup").hear(table.do(LOST)), last)
    assert [line.told.number for line in again] == [2, 3]


def test_the_feed_passes_over_rounds_that_were_cut_from_the_journal(rig, floor):
    floor.hear(rig().do(WON).do(LOST))
    with floor.database.writing() as connection:
        connection.execute(entries.delete().filter_by(round=1))
        assert [line.told.number for line in feed.page(connection, 0, 1)] == [2]


def test_an_overlay_is_short_plain_and_says_when_it_is_late(rig, floor):
    table = (
        rig(settings=PAIRS).do(f"post {INSURED}").do("FLOOR, post bet 2 10;card 2S 6H 2D 2C 2H 3S 3D 3C 2S;stand;void")
    )
    table.do("post bet 2 12.50;card 2S 6H 2D 2C 2H 3S 3D 3C 2S;stand;card KC 8C")
    told, now = all_of(floor.hear(table)), millis(table.clock())
    overlay = partial(recorder.overlay, calendar=Calendar(UTC))
    assert [text for line in told for text in overlay(line._replace(table="BJ-1"), now=now)] == [
        "BJ-1 R1 BANK AD 9C 20",
        "BJ-1 R1 B1 8S 8H 16 PAY 15",
        "BJ-1 R1 B1b 8S 8H 16",
        "BJ-1 R1 B3 AH KS BJ PAY 37.50",
        "BJ-1 R1 ALERT FLOOR",
        "BJ-1 R2 ALERT VOID",
        "BJ-1 R2 VOID",
        "BJ-1 R3 BANK 6H KC 8C BUST",
        "BJ-1 R3 B2 19 PAY 12.50",
    ]
    late = list(overlay(told[-1]._replace(table="Le grand salon privé numéro 12"), now=now + 60_000))
    assert late[-1] == " prive numero 12 R3 B2 PAY 12.50 @20:00"


def test_recorders_get_their_lines_over_serial_and_tcp_and_a_dead_one_catches_up(desk, cable, monkeypatch):
    monkeypatch.setattr(recorder, "_RETRY", 0.05)
    port = free_port()
    others = RecorderConfig(f"socket://127.0.0.1:{port}"), RecorderConfig(str(cable.path), tables=("BJ-1",))
    kiosk = desk(recorders=others)
    eventually(lambda: [each.online for each in kiosk.site.recorders] == [False, True])
    kiosk.call("/api/v1/tables/BJ-2/keys", "FLOOR")
    post(kiosk, WON[5:])
    expected = [b"BJ-1 R1 BANK 6H KC 8C BUST\r\n", b"BJ-1 R1 B1 TS 9D 19 PAY 10\r\n"]
    with open(cable.master, "rb", closefd=False) as serial:
        assert [serial.readline(), serial.readline()] == expected
    assert 'kiosk_recorder_up{recorder="1"} 0.0' in kiosk.call("/metrics", role="technician").text
    with socket.create_server(("127.0.0.1", port)) as listener:
        listener.settimeout(30)
        with listener.accept()[0] as peer, peer.makefile("rb") as tcp:
            assert {tcp.readline() for _ in range(3)} == {*expected, b"BJ-2 R1 ALERT FLOOR\r\n"}
        with listener.accept()[0] as peer, peer.makefile("rb") as tcp:  # it has noticed the hang-up
            post(kiosk, LOST[5:])
            assert tcp.readline().startswith(b"BJ-1 R2 BANK")


def test_metrics_tell_of_tables_devices_and_forwarding(serve):
    def scraped(server):
        families = text_string_to_metric_families(server.fetch("/metrics"))
        return {
            (each.name, *sorted(each.labels.values())): each.value for family in families for each in family.samples
        }

    pit = serve(name=None)
    kiosk = serve(pit=pit)
    kiosk.post("bet 1 37.50;card TS 6H 9D;stand;card KC 8C")
    eventually(lambda: scraped(pit).get(("kiosk_rounds_total", "BJ-1")) == 1)
    assert scraped(pit)["kiosk_device_online", "BJ-1", "shoe"] == scraped(pit)["kiosk_table_up", "BJ-1"] == 1
    assert 37.5 not in scraped(pit).values()
    eventually(lambda: scraped(kiosk)["kiosk_forwarding_backlog_entries", "BJ-1"] == 0)
    pit.kill()
    kiosk.key("FLOOR")
    eventually(lambda: scraped(kiosk)["kiosk_forwarding_up", "BJ-1"] == 0)
    assert scraped(kiosk)["kiosk_forwarding_backlog_entries", "BJ-1"] == 1
