from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import msgspec
import pytest
from msgspec.structs import replace
from sqlalchemy import func, select

from kiosk.journal.database import Damaged
from kiosk.journal.packing import pack
from kiosk.journal.schema import entries
from kiosk.people.roles import Identity
from kiosk.pit.audit import verify
from kiosk.pit.sync.messages import Report
from kiosk.pit.sync.pit import Pit
from tests.pit.support import LOST, WON, Floor


def test_a_pit_holds_a_round_in_one_row_and_reads_it_as_the_table_does(rig, floor):
    table = rig()
    forwarder = floor.forwarder(table.table, table.journal)
    for step in (WON, "STAKE 1 5", "PAID 1 10", "TS", "6H", "FLOOR", "CONFIRM", "9D KC", "8C", "PAY", LOST, "TS"):
        floor.hear(table.do(step), forwarder)
    own, copy = table.journal, floor.journal
    for seq in range(table.table.state.seq + 2):
        assert copy.latest("T", before=seq) == own.latest("T", before=seq)
        assert list(copy.read("T", after=seq)) == list(own.read("T", after=seq))
    assert [copy.rounds("T", range(2, 4)), copy.record("T", 2)] == [own.rounds("T", range(2, 4)), own.record("T", 2)]
    with floor.database.reading() as connection:
        assert connection.scalar(select(func.count()).where(entries.c.round == 3)) == 1


def test_a_change_to_a_packed_entry_is_found(rig, floor):
    floor.hear(rig().do(WON))
    with floor.database.writing() as connection:
        run = floor.journal.rounds("T", range(1, 2))[2:]
        forged = pack([replace(entry, body=entry.body.replace('"card":"9D"', '"card":"8D"')) for entry in run])
        connection.execute(entries.update().filter_by(kind="round").values(packed=forged))
    assert "does not follow" in verify(floor.journal, "T").problems[0]
    with floor.database.writing() as connection:
        connection.execute(entries.update().filter_by(kind="round").values(packed=forged[:-9]))
    with pytest.raises(Damaged, match="T: entry 10 is damaged"):
        verify(floor.journal, "T")


def test_a_batch_leaves_out_a_malformed_report_and_a_table_whose_turn_is_held(postgres):
    floor, hello = Floor(postgres.create()), msgspec.json.encode(Report((0, "")))
    with floor.database.writing("held"):
        answers = floor.pit.receive_together({"held": hello, "free": hello, "odd": b"{", "also free": hello})
    assert (sorted(answers), floor.pit.tables()) == (["also free", "free"],) * 2
    floor.database.close()


def test_reports_that_come_together_are_each_answered_as_their_route_would(serve):
    pit, hello = serve(name=None), msgspec.json.encode(Report((0, ""))).decode()
    names = [f"Salón {number}" for number in range(40)]
    pit.tokens |= {name: pit.issuer.issue("table", name) for name in names} | {"wrong": "bk_wrong"}
    pit.tokens["cookie"] = pit.issuer.sign_in(Identity("x", "table", "Salón 3"))
    odd = [("Salón 0", hello, "Salón 1"), ("Salón 1", "{", "Salón 1"), ("Other", hello, "pit")]
    odd += [("Salón 2", hello, "wrong"), ("Salón 3", hello, "cookie")]

    def status(asked):
        return pit.call(f"/api/v1/tables/{quote(asked[0])}/journal", *asked[1:])[0]

    with ThreadPoolExecutor(45) as pool:
        assert list(pool.map(status, [(name, hello, name) for name in names] + odd)) == [200] * 40 + [
            403,
            400,
            403,
            401,
            401,
        ]
    assert list(map(status, odd)) == [403, 400, 403, 401, 401]
    assert Pit(pit.database).tables() == names
