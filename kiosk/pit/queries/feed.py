"""Reading the feed: each revision of a round and each alert, in the order that this server filed them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, select, tuple_

from kiosk.accounts.calendar import Calendar, Span
from kiosk.clock import from_millis, millis
from kiosk.game.money import write_amount
from kiosk.game.report import optional_amount
from kiosk.journal.database import Database
from kiosk.journal.entries import read_as
from kiosk.journal.journal import COLUMNS, held_in
from kiosk.journal.record import Bet, Record
from kiosk.journal.schema import entries
from kiosk.people.names import bearer
from kiosk.phrase import Illegal
from kiosk.pit.projections import alerts
from kiosk.pit.projections.alerts import Alert
from kiosk.pit.projections.filing import ITS_ENTRY, UNREADABLE
from kiosk.pit.schema import feed, rounds, storable

PAGE = 1_000

_E, _F, _R = entries.c, feed.c, rounds.c


class FeedLine(NamedTuple):
    cursor: int
    table: str
    told: Record | Alert
    dealer: int = 0  # their staff number, if it is known

    @property
    def time(self) -> int:
        return millis(self.told.time) if isinstance(self.told, Record) else self.told.time

    @property
    def bets(self) -> list[Bet]:
        return self.told.bets() if isinstance(self.told, Record) else []


def page(connection: Connection, after: int, most: int = PAGE, table: str | None = None) -> list[FeedLine]:
    """Empty only at the end of the feed."""
    query = select(feed).where(_F.cursor > after).order_by(_F.cursor).limit(most)
    rows = connection.execute(query.where(_F.table_name == table) if table else query).all()
    raised = alerts.numbered(connection, [row.alert for row in rows if row.alert])
    held = select(*COLUMNS, _E.id).where(_E.id.in_([row.entry for row in rows if row.entry]))
    records, lines = {row.id: row for row in connection.execute(held)}, []
    for row in rows:
        if row.alert:
            lines.append(FeedLine(row.cursor, row.table_name, raised[row.alert]))
        elif row.entry in records and records[row.entry].kind == "round":  # else the journal was cut, which is an alert
            lines.append(_round(connection, row.cursor, records[row.entry]))
    return lines or (page(connection, rows[-1].cursor, most, table) if rows else [])


def standing(database: Database, span: Span, table: str | None) -> Iterator[FeedLine]:
    """The rounds that were settled in that time, each as last revised."""
    query: Select[*tuple[Any, ...]] = select(*COLUMNS, _F.cursor, _R.time.label("settled"), _R.id)
    query = query.select_from(rounds.join(entries, ITS_ENTRY).join(feed, _F.entry == _E.id))
    query = query.where(_R.time < span.end * 1000, *[_R.table_name == table] * bool(table))
    after = span.start * 1000, -1
    while True:
        with database.reading() as connection:
            later = query.where(tuple_(_R.time, _R.id) > after).order_by(_R.time, _R.id)
            rows = connection.execute(later.limit(PAGE)).all()
            lines = [_round(connection, row.cursor, row) for row in rows]
        if not rows:
            return
        yield from lines
        after = rows[-1].settled, rows[-1].id


def _round(connection: Connection, cursor: int, row: Any) -> FeedLine:
    try:
        record = read_as(Record, held_in(row)[-1])
    except UNREADABLE:
        raise Illegal("the round's entry is missing or damaged: run kiosk verify") from None
    dealer = bearer(connection, storable(record.dealer), record.person, record.time)
    return FeedLine(cursor, row.table_name, record, dealer)


def as_json(line: FeedLine, calendar: Calendar) -> dict[str, Any]:
    """A round's has no card, since those of the shoe in play would amount to a count."""
    told, day = line.told, calendar.day_of(line.time / 1000).isoformat()
    if isinstance(told, Alert):
        start = {"cursor": str(line.cursor), "type": "alert", "table": line.table, "round": told.round}
        what = {"code": told.code, "text": str(told.text), "detail": told.detail}
        return start | {"time": from_millis(told.time), "gaming_day": day} | what
    bets = [
        bet._asdict()
        | {"stake": optional_amount(bet.stake), "net": optional_amount(bet.net), "player": told.players.get(bet.who)}
        for bet in told.bets()
    ]
    return {
        "cursor": str(line.cursor),
        "type": "round",
        "table": line.table,
        "round": told.number,
        "revision": told.revision,
        "time": told.time,
        "gaming_day": day,
        "dealer": str(line.dealer) if line.dealer else None,
        "outcome": told.outcome,
        "currency": told.opening.rules.currency,
        "bets": bets,
        "paid": {who: write_amount(amount) for who, amount in told.paid.items()},
    }
