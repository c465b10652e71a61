import zlib
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
from sqlalchemy import func, select

from kiosk.journal.database import Damaged
from kiosk.journal.schema import entries
from kiosk.pit.audit import verify
from kiosk.pit.sync.batches import Batches
from kiosk.pit.sync.messages import Answer, Report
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
        packed = zlib.decompress(connection.scalar(select(entries.c.packed).filter_by(kind="round")))
        forged = zlib.compress(packed.replace(b'"card":"9D"', b'"card":"8D"'))
        connection.execute(entries.update().filter_by(kind="round").values(packed=forged))
    assert "does not follow" in verify(floor.journal, "T").problems[0]
    with floor.database.writing() as connection:
        connection.execute(entries.update().filter_by(kind="round").values(packed=forged[:-9]))
    with pytest.raises(Damaged, match="T: entry 10 is damaged"):
        verify(floor.journal, "T")


def test_those_who_come_together_share_a_batch_and_a_failure_sends_each_on_alone():
    sizes = []

    def work(asked):
        sizes.append(len(asked))
        return {name: 6 // number for name, number in asked.items()}

    batches = Batches(work, 0.5)
    assert batches.join("alone", 6) == 1
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(batches.join, "abc", [1, 2, 3])) == [6, 3, 2]
        assert list(pool.map(batches.join, "abc", [1, 0, 3])) == [None] * 3
    assert sizes == [1, 3, 3]


def test_a_table_whose_turn_is_held_keeps_no_other_waiting(postgres):
    floor = Floor(postgres.create())
    pit, hello = Pit(floor.database, gather=0.3), msgspec.json.encode(Report((0, "")))
    pit.receive("first", hello)
    with ThreadPoolExecutor(2) as pool:
        with floor.database.writing("held"):
            held, free = (pool.submit(pit.receive, name, hello) for name in ("held", "free"))
            assert msgspec.json.decode(free.result(20), type=Answer).taken
            assert not held.done()
        assert msgspec.json.decode(held.result(20), type=Answer).taken
    floor.database.close()
