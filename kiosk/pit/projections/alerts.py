"""Alerts. Each stays on the floor page until someone acknowledges it."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, Row, bindparam, case, func, insert, select, update

from kiosk.journal.journal import story
from kiosk.phrase import Phrase
from kiosk.pit.projections import feed
from kiosk.pit.schema import alerts

CHAIN, RESTORED = "chain", "restored"  # the codes of a chain that is broken or rewritten, and of a restored backup

_HASH = re.compile("[0-9a-f]{64}")
_A = alerts.c
_WAITING = _A.acknowledged.is_(None)
_OF_ROUND = select(alerts).where(_A.table_name == bindparam("table"), _A.round == bindparam("round"))


class Alert(NamedTuple):
    id: int
    table: str
    time: int
    round: int | None
    code: str
    text: Phrase
    detail: str  # who, and why
    acknowledged: int | None
    acknowledged_by: str | None


def raise_alert(
    connection: Connection,
    table: str,
    cause: str,
    time: int,
    code: str,
    text: Phrase,
    round: int | None = None,
    detail: str = "",
) -> None:
    if not connection.scalar(select(_A.id).where(_A.table_name == table, _A.cause == cause)):
        row = {"table_name": table, "cause": cause, "time": time, "round": round, "code": code, "detail": detail}
        id = connection.scalar(insert(alerts).returning(_A.id), row | {"text": msgspec.json.encode(text).decode()})
        feed.add(connection, table, alert=id)


def waiting(connection: Connection, most: int, table: str | None = None, code: str | None = None) -> list[Alert]:
    """Calls first, the longest wait at the top; then the rest, the latest at the top."""
    call = _A.code == "floor"
    query = select(alerts).where(_WAITING).order_by(call.desc(), case((call, _A.id), else_=-_A.id))
    query = query.where(_A.table_name == table) if table else query
    return list(map(_alert, connection.execute((query.where(_A.code == code) if code else query).limit(most))))


def numbered(connection: Connection, ids: Sequence[int]) -> dict[int, Alert]:
    return {row.id: _alert(row) for row in connection.execute(select(alerts).where(_A.id.in_(ids)))}


def counts(connection: Connection) -> dict[str, tuple[int, int]]:
    """By table, how many are waiting, and how many of those are calls."""
    calls = func.count().filter(_A.code == "floor")
    rows = connection.execute(select(_A.table_name, func.count(), calls).where(_WAITING).group_by(_A.table_name))
    return {table: (count, called) for table, count, called in rows}


def of_round(connection: Connection, table: str, round: int, hash: str) -> list[Alert]:
    """`hash` is of one of the round's entries, which tells it from another with its number."""
    rows = connection.execute(_OF_ROUND, {"table": table, "round": round}).all()
    own = {entry.hash for entry in story(connection, table, round, hash)} if rows else set()
    return sorted(_alert(row) for row in rows if row.cause in own)


def acknowledge(connection: Connection, numbers: Sequence[int], by: str, time: int) -> list[Alert]:
    """Returns those that were still waiting."""
    change = update(alerts).where(_A.id.in_(numbers), _WAITING).values(acknowledged=time, acknowledged_by=by)
    return sorted(map(_alert, connection.execute(change.returning(alerts))))


def shared_causes(connection: Connection, answered: Sequence[Alert]) -> dict[str, list[str]]:
    """By table, those that an entry raised. The kiosk's pit and the pit server both have these, and no others."""
    found: dict[str, list[str]] = {}
    for table, cause in connection.execute(select(_A.table_name, _A.cause).where(_A.id.in_([a.id for a in answered]))):
        if _HASH.fullmatch(cause):
            found.setdefault(table, []).append(cause)
    return found


def acknowledge_elsewhere(connection: Connection, table: str, causes: Sequence[str], by: str, time: int) -> None:
    for cause in filter(_HASH.fullmatch, causes):
        change = update(alerts).where(_A.table_name == table, _A.cause == cause, _WAITING)
        connection.execute(change.values(acknowledged=time, acknowledged_by=by))


def _alert(row: Row[Any]) -> Alert:
    text = msgspec.json.decode(row.text, type=Phrase)
    return Alert(
        row.id, row.table_name, row.time, row.round, row.code, text, row.detail, row.acknowledged, row.acknowledged_by
    )
