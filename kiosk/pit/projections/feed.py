"""Adding a line to the feed."""

from sqlalchemy import Connection, bindparam, exists, func, insert, select

from kiosk.clock import millis, utc_now
from kiosk.journal.chain import Entry
from kiosk.journal.database import take_turn
from kiosk.journal.schema import entries
from kiosk.pit.schema import feed

_E, _F = entries.c, feed.c
_LAST = select(func.max(_F.cursor))
_SINCE = entries.alias()
_FED = exists().where(
    _SINCE.c.table_name == _E.table_name, _SINCE.c.round == _E.round, _SINCE.c.id + 0 >= _E.id, _F.entry == _SINCE.c.id
)
_UNFED = select(_E.id).where(*(_E[name] == bindparam(name) for name in ("table_name", "seq", "hash")), ~_FED)
_ADD = insert(feed)


def last_cursor(connection: Connection) -> int:
    return connection.scalar(_LAST) or 0


def add_round(connection: Connection, entry: Entry) -> None:
    """Once, however often it is filed, and never after a later revision."""
    if id := connection.scalar(_UNFED, {"table_name": entry.table, "seq": entry.seq, "hash": entry.hash}):
        add(connection, entry.table, entry=id)


def add(connection: Connection, table: str, *, entry: int | None = None, alert: int | None = None) -> None:
    # Writers take turns until they commit, or a reader could see line 9 before line 8 and never come back for it.
    take_turn(connection, "(feed)")
    # Cursors keep up with the clock, so that a server restored from a backup does not give one out again.
    cursor = max(last_cursor(connection) + 1, millis(utc_now()))
    connection.execute(_ADD, {"cursor": cursor, "table_name": table, "entry": entry, "alert": alert})
