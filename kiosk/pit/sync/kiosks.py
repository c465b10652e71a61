"""What the pit knows of each table's kiosk, and the orders that only a later release than the first carries out."""

import hashlib
import secrets
import time
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, select, update

from kiosk.accounts.tray import TITLES, Slip
from kiosk.clock import timestamp
from kiosk.journal.entries import Alerted, read
from kiosk.journal.journal import Journal
from kiosk.people.tokens import Token
from kiosk.phrase import Illegal, say
from kiosk.pit import notes, schema
from kiosk.pit.projections import alerts
from kiosk.pit.projections.alerts import Alert
from kiosk.pit.projections.figures import natural
from kiosk.pit.sync import orders
from kiosk.pit.sync.messages import Glance, Kiosk, Order
from kiosk.pit.sync.pit import ROSTER, Pit

_SLIP_PATIENCE = 5  # seconds: a table that is in touch reports every three

_T = schema.tables.c
OLD_LIST = _T.roster != ROSTER  # null unless both the pit and the kiosk have said


class Behind(NamedTuple):
    table: str
    heard: int | None  # None if it has never reported


class Listed(NamedTuple):
    token: Token
    tables: list[str]  # that its kiosk runs; none if it is this server's
    revoking: bool = False

    @property
    def key(self) -> str:
        return "@".join([str(self.token.number), *self.tables[:1]])


class Door(NamedTuple):
    closed: bool  # as the table last said
    ordered: bool | None  # what it has been ordered to be, and is not yet
    obeys: bool


def obeys(connection: Connection, table: str, field: str) -> bool:
    """An earlier release passes over a field that it does not know, and marks the order done all the same."""
    said = connection.scalar(select(_T.kiosk).where(_T.name == table))
    return bool(said and field in msgspec.json.decode(said, type=Kiosk).obeys)


def give(connection: Connection, table: str, by: str, name: str = "", **what: Any) -> None:
    if not all(obeys(connection, table, field) for field in what):
        raise Illegal("the kiosk of {table} is of an earlier release: upgrade it, or do this there", table=table)
    orders.give(connection, table, Order(name or secrets.token_hex(8), by, **what))


def _closing(connection: Connection, table: str) -> Order | None:
    """The order to close or open the table that is on its way."""
    return next((order for order in orders.waiting(connection, table) if order.closed is not None), None)


def door(connection: Connection, table: str) -> Door | None:
    if not (glance := connection.scalar(select(_T.glance).where(_T.name == table))):
        return None
    closed, order = msgspec.json.decode(glance, type=Glance).closed, _closing(connection, table)
    return Door(closed, order.closed if order and order.closed != closed else None, obeys(connection, table, "closed"))


def set_closed(pit: Pit, table: str, closed: bool, by: str) -> None:
    with notes.noting(pit.database, by, pit.clock) as notebook:
        if before := _closing(notebook.connection, table):  # it would wait for the round's end, and undo this one
            notebook.connection.execute(
                update(schema.orders).filter_by(table_name=table, name=before.name).values(done=0)
            )
        give(notebook.connection, table, by, closed=closed)
        text = say("Ordered {table} closed", table=table) if closed else say("Ordered {table} opened", table=table)
        notebook.note("order", text)


def pass_on(connection: Connection, answered: list[Alert], by: str) -> None:
    """Acknowledgements go into the table's journal, where the other pit finds them."""
    for table, causes in alerts.shared_causes(connection, answered).items():
        if obeys(connection, table, "acknowledged"):
            give(connection, table, by, acknowledged=tuple(causes))


def behind(connection: Connection, expected: set[str], own: set[str]) -> list[Behind]:
    """The kiosks that have not confirmed the pit's list of people. `expected` tables have been given a token."""
    if not (version := connection.scalar(select(ROSTER))):
        return []
    rows = connection.execute(select(_T.name, _T.heard, _T.roster)).all()
    found = [Behind(row.name, row.heard) for row in rows if row.roster != version]
    found += [Behind(name, None) for name in expected - {row.name for row in rows}]
    return sorted((each for each in found if each.table not in own), key=lambda each: natural(each.table))


def tokens(connection: Connection) -> list[Listed]:
    """As last reported. A kiosk with several tables tells of its tokens with each."""
    found: dict[tuple[int, str], Listed] = {}
    rows = connection.execute(select(_T.name, _T.kiosk).where(_T.kiosk.is_not(None))).all()
    ordered = set(connection.scalars(select(schema.orders.c.table_name).where(schema.orders.c.done.is_(None))))
    for table, said in sorted(rows, key=lambda row: natural(row.name)):
        waiting = orders.waiting(connection, table) if table in ordered else []
        for token in msgspec.json.decode(said, type=Kiosk).tokens:
            revoking = any(order.revoke.get(token.number) == token.made for order in waiting)
            found.setdefault((token.number, token.made), Listed(token, [], revoking)).tables.append(table)
    return list(found.values())


def silent_on_tokens(connection: Connection) -> list[str]:
    return sorted(connection.scalars(select(_T.name).where(_T.kiosk.is_(None))), key=natural)


def send_slip(pit: Pit, table: str, slip: Slip, by: str, request: str | None) -> bool:
    """Returns whether the table has written it yet. If not, it will once it is in touch. A repeat sends nothing."""
    name = schema.SLIP + hashlib.sha256(f"{by}\n{request or secrets.token_hex()}".encode()).hexdigest()[:32]
    sent = select(schema.orders.c.done).filter_by(table_name=table, name=name)
    with notes.noting(pit.database, by, pit.clock) as notebook:
        if not notebook.connection.execute(sent).first():
            silence = pit.now() - (notebook.connection.scalar(select(_T.heard).where(_T.name == table)) or 0)
            if slip.kind in ("opener", "closer") and silence > 2000 * _SLIP_PATIENCE:  # its rounds would go on
                raise Illegal("{table} is out of touch: enter the count at its kiosk", table=table)
            give(notebook.connection, table, by, name, slip=replace(slip, time=timestamp(pit.clock())))
            notebook.note("order", say("Sent a slip to {table}:", table=table), TITLES[slip.kind])
    for _ in range(_SLIP_PATIENCE * 10):
        with pit.database.reading() as connection:
            done = connection.scalar(sent)
        for outcome in map(read, Journal(pit.database).page(table, after=done, limit=20) if done else ()):
            if isinstance(outcome, Slip):
                return True
            if isinstance(outcome, Alerted) and outcome.code == "order":
                raise Illegal(outcome.text)
        time.sleep(0.1)
    return False
