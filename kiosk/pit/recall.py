"""Finding rounds."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, Row, Select, select

from kiosk.game.phrase import Illegal
from kiosk.journal.entry import Entry
from kiosk.journal.journal import story
from kiosk.pit.figures import Figures
from kiosk.pit.marks import box_mark
from kiosk.pit.schema import FIGURES, rounds
from kiosk.table.record import Record, read_record

PAGE = 50

_R = rounds.c


@dataclass(frozen=True)
class Search:
    table: str | None = None
    dealer: str | None = None  # "" finds the rounds dealt with nobody signed in
    box: int | None = None
    marks: int = 0  # any of them
    since: int | None = None
    until: int | None = None
    number: int | None = None  # with a table: that round and those before it
    after: int | None = None  # the last round of the page before


class Filed(NamedTuple):
    id: int
    table: str
    number: int
    time: int
    hash: str
    dealer: str
    outcome: str
    marks: int
    figures: Figures

    @property
    def boxes(self) -> list[int]:
        return [box for box in range(1, 8) if self.has(box_mark(box))]

    def has(self, mark: int) -> bool:
        return bool(self.marks & mark)


def find(connection: Connection, search: Search) -> list[Filed]:
    """The latest first. One more than a page if there are more."""
    query = select(_R.id)
    for column, value in ((_R.table_name, search.table), (_R.dealer, search.dealer)):
        query = query if value is None else query.where(column == value)
    for mask in filter(None, (search.marks, search.box and box_mark(search.box))):
        query = query.where(_R.marks.bitwise_and(mask) != 0)
    if search.since is not None:
        query = query.where(_R.time >= search.since)
    if search.until is not None:
        query = query.where(_R.time < search.until)
    if search.number is not None and search.table is not None:
        upto = select(_R.id, _R.time).where(_R.table_name == search.table, _R.number <= search.number)
        if not (last := connection.execute(upto.order_by(_R.number.desc(), _R.time.desc()).limit(1)).first()):
            return []
        query = query.where(_before(last.time, last.id + 1))
    if search.after is not None and (shown := filed(connection, search.after)):
        query = query.where(_before(shown.time, shown.id))
    found = connection.scalars(_latest_first(query).limit(PAGE + 1)).all()
    return list(map(_filed, connection.execute(_latest_first(select(rounds).where(_R.id.in_(found))))))


def filed(connection: Connection, id: int) -> Filed | None:
    row = connection.execute(select(rounds).where(_R.id == id)).first()
    return _filed(row) if row else None


def told(connection: Connection, round: Filed) -> tuple[Record, list[Entry]]:
    """Its record, and all its entries."""
    entries = story(connection, round.table, round.number, round.hash)
    try:
        return read_record(next(entry for entry in entries if entry.hash == round.hash).data), entries
    except (StopIteration, msgspec.MsgspecError):
        raise Illegal("the round's entry is missing or damaged: run kiosk verify") from None


def neighbours(connection: Connection, round: Filed) -> list[int | None]:
    """The rounds before and after it. Where a number was used twice, the nearer in time."""
    query = select(_R.id, _R.number, _R.time).where(_R.table_name == round.table)
    near = connection.execute(query.where(_R.number.in_([round.number - 1, round.number + 1]))).all()
    by_number = {row.number: row.id for row in sorted(near, key=lambda row: -abs(row.time - round.time))}
    return [by_number.get(round.number - 1), by_number.get(round.number + 1)]


def _before(time: int, id: int) -> ColumnElement[bool]:
    return (_R.time <= time) & ((_R.time < time) | (_R.id < id))


def _latest_first(query: Select[Any]) -> Select[Any]:
    return query.order_by(_R.time.desc(), _R.id.desc())


def _filed(row: Row[Any]) -> Filed:
    figures = Figures.of(row.currency, [getattr(row, name) for name in FIGURES])
    return Filed(row.id, row.table_name, row.number, row.time, row.hash, row.dealer, row.outcome, row.marks, figures)
