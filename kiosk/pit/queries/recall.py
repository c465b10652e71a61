"""Finding rounds."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, Row, Select, Table, and_, select, tuple_

from kiosk.journal.chain import Entry
from kiosk.journal.entries import read_as
from kiosk.journal.journal import story
from kiosk.journal.record import Record
from kiosk.journal.schema import names
from kiosk.people.names import Directory
from kiosk.phrase import Illegal
from kiosk.pit.projections.figures import Figures
from kiosk.pit.projections.marks import Mark, box_mark
from kiosk.pit.schema import FIGURES, outages, rated, rounds, tallies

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
    person: int | None = None  # one of the dealers of that name; 0 for those with no number
    currency: str | None = None
    player: str | None = None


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


def dealt_at(filed: Table, search: Search, directory: Directory) -> list[ColumnElement[bool]]:
    """The conditions for a search's table and dealer. A name finds all that its bearers dealt under any name."""
    only = [] if search.table is None else [filed.c.table_name == search.table]
    if search.dealer is None:
        return only
    bearers = directory.called(search.dealer)
    spellings = {search.dealer, *(name for person in bearers for name in directory.names_of(person))}
    wanted = [
        (person, name) for person in bearers for name in directory.names_of(person) if search.person in (None, person)
    ]
    pair, nameless = tuple_(filed.c.person, filed.c.dealer), filed.c.person.not_in(directory.bearers(search.dealer))
    found = pair.in_(wanted) if search.person else pair.in_(wanted) | ((filed.c.dealer == search.dealer) & nameless)
    return [*only, filed.c.dealer.in_(spellings), found]


def spelt(connection: Connection, dealer: str) -> str:
    """A dealer's name as it is filed, given in any letter case."""
    for column in (names.c.name, tallies.c.dealer):
        if found := [
            name for name in connection.scalars(select(column).distinct()) if name.casefold() == dealer.casefold()
        ]:
            return dealer if dealer in found else found[0]
    return dealer


def find(connection: Connection, search: Search) -> list[Filed]:
    """The latest first. One more than a page if there are more."""
    directory = Directory(connection)
    query = select(_R.id).where(*dealt_at(rounds, search, directory))
    if search.marks == Mark.DEVICE and search.dealer is not None:
        # An outage in one dealer's time may lie in a round that the next dealer finished.
        theirs = select(outages.c.table_name, outages.c.round).where(*dealt_at(outages, search, directory))
        query = select(_R.id).where(
            and_(*dealt_at(rounds, search, directory)) | tuple_(_R.table_name, _R.number).in_(theirs)
        )
    if search.currency:
        query = query.where(_R.currency == search.currency)
    if search.player:
        query = query.where(_R.id.in_(select(rated.c.round).where(rated.c.player == search.player)))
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
    return [_filed(row, directory) for row in connection.execute(_latest_first(select(rounds).where(_R.id.in_(found))))]


def filed(connection: Connection, id: int) -> Filed | None:
    row = connection.execute(select(rounds).where(_R.id == id)).first()
    return _filed(row, Directory(connection)) if row else None


def told(connection: Connection, round: Filed) -> tuple[Record, list[Entry]]:
    """Its record, and all its entries."""
    entries = story(connection, round.table, round.number, round.hash)
    try:
        return read_as(Record, next(entry for entry in entries if entry.hash == round.hash)), entries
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


def _filed(row: Row[Any], directory: Directory) -> Filed:
    figures = Figures.of(row.currency, [getattr(row, name) for name in FIGURES])
    dealer = directory.who(row.person, row.dealer).name
    return Filed(row.id, row.table_name, row.number, row.time, row.hash, dealer, row.outcome, row.marks, figures)
