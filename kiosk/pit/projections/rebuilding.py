"""Filing entries again: all of a table's, or what an earlier release could not read or did not count."""

from collections.abc import Iterator
from contextlib import suppress

import msgspec
from sqlalchemy import ColumnElement, Connection, delete, func, select, update

from kiosk.journal.chain import Entry
from kiosk.journal.database import Database
from kiosk.journal.journal import COLUMNS, held_in
from kiosk.journal.schema import entries, settings
from kiosk.pit.projections.filing import UNREADABLE, refile, stale_up_to
from kiosk.pit.projections.projector import KEPT, Memo, Projector
from kiosk.pit.schema import alerts, cards, outages, rated, restakes, rounds, tables, tallies, unread

_E, _R = entries.c, rounds.c


def rebuild(database: Database, table: str, now: int) -> int:
    """Returns the number of rounds. Each keeps its address, and each alert its acknowledgement."""
    with database.writing(table) as connection:
        head = connection.scalar(select(tables.c.seq).filter_by(name=table))
        connection.execute(update(rounds).filter_by(table_name=table).values(revision=0))
        for sums in (tallies, cards):
            connection.execute(delete(sums).filter_by(table_name=table))
        connection.execute(delete(unread).where(unread.c.entry.in_(KEPT.where(_E.table_name == table))))
        were = connection.execute(delete(outages).filter_by(table_name=table).returning(outages)).all()
        projector = Projector(connection, table, memo := Memo(), now)
        for _, run in _as_they_came(connection, _E.table_name == table, (_E.branch > 0) | (_E.seq <= head)):
            for entry in run:
                projector.file(entry)
        for was in were:  # no entry ends the outage of a device that was taken away
            same = {"table_name": table, "device": was.device, "began": was.began, "ended": None}
            if was.ended and connection.execute(update(outages).filter_by(**same).values(ended=was.ended)).rowcount:
                memo.offline.discard(was.device)
        gone = select(_R.id).filter_by(table_name=table, revision=0)
        for parts in (restakes, rated):
            connection.execute(delete(parts).where(parts.c.round.in_(gone)))
        connection.execute(delete(rounds).filter_by(table_name=table, revision=0))
        connection.execute(update(tables).filter_by(name=table).values(memo=msgspec.json.encode(memo).decode()))
        return connection.scalar(select(func.count()).where(_R.table_name == table)) or 0


def file_unread(database: Database, now: int) -> None:
    """Call it as a server starts, which may be a later release than the one that kept them."""
    with database.reading() as connection:
        names = connection.scalars(KEPT.with_only_columns(_E.table_name).distinct()).all()
    for table in names:
        with database.writing(table) as connection:
            kept = KEPT.where(_E.table_name == table)
            for id, (*_, entry) in _as_they_came(connection, _E.id.in_(kept.correlate(None))):
                before = select(func.max(_R.time)).where(_R.table_name == table, _R.number == entry.round - 1)
                if Projector(connection, table, Memo(settled=connection.scalar(before) or 0), now).file(entry):
                    connection.execute(delete(unread).filter_by(entry=id))
                    waiting = update(alerts).filter_by(
                        table_name=table, cause=f"unread {entry.hash}", acknowledged=None
                    )
                    connection.execute(waiting.values(acknowledged=now, acknowledged_by="kiosk"))


def refile_some(database: Database) -> bool:
    """The latest hundred of the rounds that lack this release's figures. Returns whether there are more."""
    with database.reading() as connection:
        if not (last := stale_up_to(connection)):
            return False
        stale = connection.execute(
            select(_R.id, _R.table_name).where(_R.id <= last).order_by(_R.id.desc()).limit(100)
        ).all()
    for table in {row.table_name for row in stale}:
        with database.writing(table) as connection:
            for row in connection.execute(
                select(rounds).where(_R.id.between(stale[-1].id, last), _R.table_name == table)
            ).all():
                with suppress(*UNREADABLE):  # `kiosk verify` tells of it
                    refile(connection, row)
    with database.writing() as connection:
        connection.execute(
            update(settings).filter_by(name="refile").values(value=str(stale[-1].id - 1 if stale else 0))
        )
    return True


def _as_they_came(connection: Connection, *only: ColumnElement[bool]) -> Iterator[tuple[int, list[Entry]]]:
    ids = connection.scalars(select(_E.id).where(*only).order_by(_E.id)).all()
    for start in range(0, len(ids), 500):
        page = select(*COLUMNS, _E.id).where(_E.id.in_(ids[start : start + 500])).order_by(_E.id)
        yield from [(row.id, held_in(row)) for row in connection.execute(page)]
