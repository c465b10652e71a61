"""The pit's end of forwarding. It holds no state outside the database, so several servers can share one."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from sqlalchemy import Connection, Row, bindparam, case, func, insert, select, update

from kiosk.clock import Clock, millis, utc_now
from kiosk.journal.chain import Entry
from kiosk.journal.database import Database, take_free_turns
from kiosk.journal.journal import store_packed
from kiosk.journal.schema import entries, settings
from kiosk.people.staff import roster_in
from kiosk.phrase import Malformed, say
from kiosk.pit import schema
from kiosk.pit.projections import alerts
from kiosk.pit.projections.figures import natural
from kiosk.pit.projections.projector import Memo, Projector
from kiosk.pit.schema import tables
from kiosk.pit.sync import orders, pictures
from kiosk.pit.sync.graft import graft, last_held
from kiosk.pit.sync.messages import Answer, Glance, Head, Report

UNHEARD = 30  # seconds after which an open table's silence is an alert

_T, _O, _E = tables.c, schema.orders.c, entries.c
ROSTER = select(settings.c.value).where(settings.c.name == "roster").scalar_subquery()  # its version
# Built once: a large floor runs these many times a second.
_LAST_HELD = select(case((_E.branch == 0, _E.hash))).where(_E.table_name == _T.name)
_TABLES = select(
    _T.name,
    _T.seq,
    _T.hash,
    _T.memo,
    _LAST_HELD.order_by(_E.seq.desc(), _E.branch.desc()).limit(1).scalar_subquery().label("last_held"),
    select(_O.id).where(_O.table_name == _T.name, _O.done.is_(None)).limit(1).scalar_subquery().label("ordered"),
    ROSTER.label("roster"),
).where(_T.name.in_(bindparam("tables", expanding=True)))
_HEARD = (
    update(tables)
    .where(_T.name == bindparam("table"))
    .values({name: func.coalesce(bindparam(f"new_{name}"), _T[name]) for name in ("glance", "live")})
)


class Pit:
    def __init__(self, database: Database, clock: Clock = utc_now) -> None:
        self.database, self.clock = database, clock

    def now(self) -> int:
        return millis(self.clock())

    def receive(self, table: str, message: bytes) -> bytes:
        """A `Report` in, an `Answer` out. It is on disk before it is answered, and a repeat changes nothing."""
        report = _read(table, message)
        with self.database.writing(table) as connection:
            return msgspec.json.encode(self._take(connection, {table: report})[table])

    def receive_together(self, messages: Mapping[str, bytes]) -> dict[str, bytes]:
        """By table, in one transaction. One that is malformed, or would have to wait its turn, is left unanswered."""
        reports = {}
        for table, message in messages.items():
            with suppress(Malformed):
                reports[table] = _read(table, message)
        if not reports:
            return {}
        with self.database.writing(None) as connection:
            free = {table: reports[table] for table in take_free_turns(connection, list(reports))}
            return {table: msgspec.json.encode(answer) for table, answer in self._take(connection, free).items()}

    def _take(self, connection: Connection, reports: dict[str, Report]) -> dict[str, Answer]:
        now, answers, taken, heard = self.now(), {}, [], []
        for row in _rows(connection, list(reports), now):
            report, head = reports[row.name], (row.seq, row.hash)
            at_end = report.after == head and row.hash == (row.last_held or "") and bool(row.seq)
            head = head if report.after == head else last_held(connection, row.name, *head, now)
            if grafted := graft(connection, row.name, head[0], report, now, at_end=at_end):
                taken.append((row, report, head, grafted))
            else:
                answers[row.name] = Answer(False, head[0])
        store_packed(connection, [grafted.unstored for *_, grafted in taken])
        for row, report, head, (news, _) in taken:
            head = (news[-1].seq, news[-1].hash) if news else head
            heard.append(_file(connection, row, report, news, head, now))
            answers[row.name] = answer = Answer(True, head[0])
            if row.ordered:
                answer.orders = orders.waiting(connection, row.name)
            if row.roster and report.roster not in (None, row.roster):
                answer.roster = roster_in(connection)
        if heard:
            connection.execute(_HEARD, heard)
        return answers

    def tables(self) -> list[str]:
        with self.database.reading() as connection:
            return sorted(connection.scalars(select(_T.name)), key=natural)

    def last_filed(self, table: str) -> int:
        with self.database.reading() as connection:
            return connection.scalar(select(_T.seq).where(_T.name == table)) or 0

    def head(self, table: str) -> Head:
        with self.database.reading() as connection:
            seq, hash = connection.execute(select(_T.seq, _T.hash).where(_T.name == table)).first() or (0, "")
            found = [alerts.waiting(connection, 20, table, code) for code in (alerts.CHAIN, alerts.RESTORED)]
        return Head(seq, hash, *([str(alert.text) for alert in each] for each in found))

    def watch(self) -> None:
        """Raise an alert for each open table that has fallen silent. Call it every few seconds."""
        silent = (_T.heard < self.now() - UNHEARD * 1000) & ~_T.missed
        with self.database.reading() as connection:
            names = connection.scalars(select(_T.name).where(silent)).all()
        for name in names:
            with self.database.writing(name) as connection:
                change = update(tables).where(_T.name == name, silent).values(missed=True)
                for heard, glance in connection.execute(change.returning(_T.heard, _T.glance)).all():
                    _miss(connection, name, heard, glance and msgspec.json.decode(glance, type=Glance))


def _rows(connection: Connection, names: list[str], now: int) -> Sequence[Row[*tuple[Any, ...]]]:
    rows = connection.execute(_TABLES, {"tables": names}).all()
    if not (new := set(names) - {row.name for row in rows}):
        return rows
    blank = {"seq": 0, "hash": "", "heard": now, "missed": False, "memo": "{}"}
    connection.execute(insert(tables), [blank | {"name": name} for name in new])
    return connection.execute(_TABLES, {"tables": names}).all()


def _file(
    connection: Connection,
    row: Row[*tuple[Any, ...]],
    report: Report,
    news: list[Entry],
    head: tuple[int, str],
    now: int,
) -> dict[str, object]:
    """Returns what the table's row is to become."""
    memo, glance, live = msgspec.json.decode(row.memo, type=Memo), None, None
    projector = Projector(connection, row.name, memo, now)
    for entry in news:
        projector.file(entry)
    # A report that was overtaken on the way must not put the picture back.
    if report.glance and head[0] == (report.entries[-1].seq if report.entries else report.after[0]):
        projector.catch_up(report.glance.devices, report.glance.closed)
        glance, live = _text(report.glance), bytes(report.live).decode()
    if report.time is not None:
        projector.check_clock(report.time)
    for order, sent in report.pictures.items():
        pictures.keep(connection, row.name, order, sent)
    told = {
        "roster": report.roster,
        "kiosk": report.kiosk and _text(report.kiosk),
        "new_glance": glance,
        "new_live": live,
    }
    return {
        "table": row.name,
        "seq": head[0],
        "hash": head[1],
        "heard": now,
        "missed": False,
        "memo": _text(memo),
        **told,
    }


def _text(struct: msgspec.Struct) -> str:
    return msgspec.json.encode(struct).decode()


def _miss(connection: Connection, table: str, heard: int, glance: Glance | None) -> None:
    if not (glance and glance.closed):
        alerts.raise_alert(connection, table, f"unheard {heard}", heard, "unheard", say("The table stopped reporting"))


def _read(table: str, message: bytes) -> Report:
    try:
        report = msgspec.json.decode(message, type=Report)
        bytes(report.live).decode()
        if not all(0 <= millis(token.made) < 10**14 for token in (report.kiosk.tokens if report.kiosk else ())):
            raise ValueError("a token's date is out of range")
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        raise Malformed("the report cannot be read: {why}", why=error) from None
    seq = report.after[0]
    for entry in report.entries:
        short = entry.time, entry.actor, entry.kind, entry.previous, entry.hash
        if entry.table != table:
            raise Malformed("entry {seq} is another table's", seq=entry.seq)
        if not (seq < entry.seq < 2**53 and 0 <= entry.round < 2**53 and 0 <= entry.version < 2**31):
            raise Malformed("entry {seq} is out of order or out of range", seq=entry.seq)
        if "\0" in "".join([*short, entry.body]) or max(map(len, short)) > 200:
            raise Malformed("entry {seq} holds text that cannot be stored", seq=entry.seq)
        seq = entry.seq
    if "\0" in (report.roster or ""):
        raise Malformed("the version of the list of people cannot be stored")
    if report.glance and not all(limit.is_finite() and 0 <= limit < 10**13 for limit in report.glance.limits):
        raise Malformed("the table's limits are out of range")
    return report
