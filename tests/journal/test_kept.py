"""A journal of each format, which every later release must open whole. A file in `kept/` is never edited.

Each is named by its last migration, holds the same night at one table, and ends in mid-round with a hole card down.
A later one has other tables too, with the kinds of entry, the rules and the packing that came with it.
"""

import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from kiosk.accounts.calendar import Calendar
from kiosk.journal.database import FILE
from kiosk.journal.entries import read
from kiosk.people.staff import Staff
from kiosk.people.tokens import Tokens
from kiosk.pit.audit import verify
from kiosk.pit.projections.alerts import Alert
from kiosk.pit.projections.rebuilding import refile_some
from kiosk.pit.queries.dispute import lay_open
from kiosk.pit.queries.reports import Question, report
from kiosk.pit.queries.takings import filed_card
from kiosk.school.classroom.course import Course
from kiosk.school.classroom.runs import Runs
from tests.floor.test_feed import all_of
from tests.pit.support import Floor
from tests.support import Rig

KEPT = sorted((Path(__file__).parent / "kept").glob("*.sql"))
NETS = [{"1a": "25.00"}, {"1a": "42.00", "1b": "10.00"}, {"1a": "11.50", "2a": None}, {"3a": "0.00"}]


def rows(folder):
    with closing(sqlite3.connect(folder / FILE)) as connection:
        tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {name: connection.execute(f"SELECT * FROM {name}").fetchall() for name in tables}


@pytest.mark.parametrize("dump", KEPT, ids=lambda path: path.stem)
def test_a_kept_journal_opens_whole_and_play_goes_on(dump, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE)) as connection:
        connection.executescript(dump.read_text("utf-8"))
    before, own_pit = rows(tmp_path), Floor(tmp_path)
    after = rows(tmp_path)
    assert [name for name in before if len(after[name]) < len(before[name])] == []
    assert [problem for table in own_pit.journal.tables() for problem in verify(own_pit.journal, table).problems] == []

    staff = Staff(own_pit.database)
    assert [staff.recognise(*code).name for code in (("1", "1111"), ("BADGE42",))] == ["Dealer 1", "Supervisor 1"]
    assert Tokens(own_pit.database).identify("bk_for-this-test-only", browser=False).role == "dealer"

    if "school_runs" in before:
        run, course = Runs(own_pit.database).get(1), Course(own_pit.database)
        assert [answer.correction is None for answer in run.answers] == [True, False]
        assert (course.plan().rules.decks, course.lessons()[0].setup().rules.decks) == (6, 6)

    if "pit_cards" in before:
        packed, own = ([entry.body for entry in own_pit.journal.read(name)] for name in ("Far", "Own"))
        assert packed[: len(own)] == own
        with own_pit.database.reading() as connection:
            assert filed_card(connection, "Far", 1).takings.unexplained == 0

    table = Rig(tmp_path)
    assert (table.felt, table.view()["dealer"]) == ({1: "TS 9D", "bank": "6H ??"}, "Dealer 1")
    table.do("CONFIRM, BANK, 2C, PAY")
    assert table.last["hands"]["bank"] == [["6H", "QD", "2C"]]
    assert [round["net"] for round in table.exported()] == [*NETS, {"1a": "10.00"}]

    while refile_some(own_pit.database):
        pass
    assert verify(own_pit.journal, "T").problems == []
    for round in own_pit.hear(table).rounds():
        assert lay_open(*own_pit.told(round)).log
    with own_pit.database.reading() as connection:
        totals = report(connection, Calendar(), Question(date(2029, 12, 31), date(2030, 1, 2))).totals
    assert [(line.figures.win, line.figures.counts["rounds"]) for line in totals] == [(-88.5, 5), (-10, 1)]
    assert totals[0].figures.amount("side_staked") == 2
    fed = [line.told for line in all_of(own_pit) if line.table == "T"]
    assert [each.code for each in fed if isinstance(each, Alert)][-4:] == [
        "mispay",
        "correction",
        "not_followed",
        "void",
    ]
    written = [(entry.round, read(entry).revision) for entry in own_pit.journal.read("T", "round")]
    assert [(each.number, each.revision) for each in fed if not isinstance(each, Alert)] == written
    assert [alert.code for alert in own_pit.alerts()][-4:] == ["mispay", "correction", "not_followed", "void"]
