"""Appending to the journal and reading it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, Select, bindparam, delete, func, insert, select, update

from kiosk.journal import packing, schema
from kiosk.journal.chain import Entry
from kiosk.journal.database import Database

KEPT_REPLIES = 100_000
_PAGE = 2_000

_E = schema.entries.c
COLUMNS = [column for column in _E if column.name not in ("id", "branch")]  # which `held_in` reads
_NAMES = [column.name for column in COLUMNS[:-1]]
_KIND = _E.kind + ""  # no index fits this, so the database takes the one by rounds
_INSERT = insert(schema.entries)
_FOLLOWED = _E.table_name == bindparam("table"), _E.branch == 0
_LAST_RUN = select(_E.seq).where(*_FOLLOWED, _E.packed.is_not(None) | _KIND.not_in(packing.BULK))
_LOOSE = _E.seq > func.coalesce(_LAST_RUN.order_by(_E.seq.desc()).limit(1).correlate(None).scalar_subquery(), 0)
_TAKE_LOOSE = delete(schema.entries).where(*_FOLLOWED, _LOOSE, _E.seq < bindparam("before")).returning(*COLUMNS)


class Sealed(NamedTuple):
    card: str
    salt: str


class Reply(NamedTuple):
    """The answer to a request, kept so that a repeat of the request gets it again."""

    status: int
    body: dict[str, Any]


def held_in(row: Sequence[Any]) -> list[Entry]:
    """The entries of a row that starts with `COLUMNS`. The row's own is the last."""
    entry, packed = Entry(*row[: len(_NAMES)]), row[len(_NAMES)]
    return [entry] if packed is None else packing.unpack(entry, packed)


def _row(entry: Entry, **others: object) -> dict[str, object]:
    return dict(zip(_NAMES, msgspec.structs.astuple(entry), strict=True), **others)


def store(connection: Connection, entries: Sequence[Entry]) -> None:
    connection.execute(_INSERT, list(map(_row, entries)))


def store_packed(connection: Connection, chains: Iterable[Sequence[Entry]]) -> None:
    """More entries of each of several tables. Those of a run that has yet to end get a row each until it does."""
    rows = []
    for entries in chains:
        ended = max((at for at, entry in enumerate(entries, 1) if not packing.is_bulk(entry)), default=0)
        if ended:
            taken = connection.execute(_TAKE_LOOSE, {"table": entries[0].table, "before": entries[0].seq})
            loose = sorted((held_in(row)[-1] for row in taken), key=lambda entry: entry.seq)
            runs = packing.runs([*loose, *entries[:ended]])
            rows += [_row(run[-1], body="", packed=packing.pack(run)) for run in runs]
        rows += [_row(entry, packed=None) for entry in entries[ended:]]
    if rows:
        connection.execute(_INSERT, rows)


def loosen(connection: Connection, table: str, seq: int, branch: int) -> None:
    """Gives each entry that is packed with this one a row of its own, so that the run can be parted."""
    holder = select(*COLUMNS, _E.id).where(_E.table_name == table, _E.branch == branch, _E.seq >= seq)
    if (row := connection.execute(holder.order_by(_E.seq).limit(1)).first()) and row.packed is not None:
        *earlier, last = held_in(row)
        connection.execute(update(schema.entries).filter_by(id=row.id).values(body=last.body, packed=None))
        if earlier:
            connection.execute(_INSERT, [_row(entry, branch=branch) for entry in earlier])


def in_any_branch(connection: Connection, table: str, *only: ColumnElement[bool]) -> list[tuple[Entry, int]]:
    rows = connection.execute(select(*COLUMNS, _E.branch).where(_E.table_name == table, *only))
    return [(entry, row.branch) for row in rows for entry in held_in(row)]


def story(connection: Connection, table: str, round: int, hash: str) -> list[Entry]:
    """The entries of a round, in the history of its entry with that hash. At a pit a number may have several."""
    held = in_any_branch(connection, table, _E.round == round)
    own = next((branch for entry, branch in held if entry.hash == hash), None)
    found = [entry for entry, branch in held if branch == own]
    if own:  # it may have begun before the fork
        first = min(found, key=lambda entry: entry.seq)
        span = _E.seq.between(min(entry.seq for entry, _ in held), first.seq + packing.LONGEST_RUN)
        earlier = {entry.hash: entry for entry, _ in in_any_branch(connection, table, span)}
        while first.previous in earlier:
            found.append(first := earlier.pop(first.previous))
    return [entry for entry in sorted(found, key=lambda entry: entry.seq) if entry.round == round]


class Journal:
    """It reads the history that each table now follows, unless another `branch` is asked for.

    In a pit's copy of a table's entries, those of `packing.BULK` cannot be asked for by their kind.
    """

    def __init__(self, database: Database, branch: int = 0) -> None:
        self.database, self.branch = database, branch

    def append(
        self,
        table: str,
        entries: Sequence[Entry],
        sealed: Mapping[int, Sealed] | None = None,
        reply: tuple[str, Reply] | None = None,
        meanwhile: Callable[[], None] = lambda: None,
    ) -> None:
        """Write entries, with the table's face-down cards if they changed and the reply to the request, or nothing.

        `meanwhile` is called when all that is left is to wait for the disk.
        """
        with self.database.writing() as connection:
            if entries:
                store(connection, entries)
            if sealed is not None:
                connection.execute(delete(schema.sealed).where(schema.sealed.c.table_name == table))
            if sealed:
                rows = [{"table_name": table, "seq": seq, **face._asdict()} for seq, face in sealed.items()]
                connection.execute(insert(schema.sealed), rows)
            if reply:
                request, (status, body) = reply
                row = {"request": request, "status": status, "body": msgspec.json.encode(body).decode()}
                connection.execute(insert(schema.replies), row)
                newest = select(func.max(schema.replies.c.id)).scalar_subquery()
                connection.execute(delete(schema.replies).where(schema.replies.c.id <= newest - KEPT_REPLIES))
            meanwhile()

    def reply(self, request: str) -> Reply | None:
        with self.database.reading() as connection:
            row = connection.execute(select(schema.replies).where(schema.replies.c.request == request)).first()
        return Reply(row.status, msgspec.json.decode(row.body)) if row else None

    def sealed(self, table: str) -> dict[int, Sealed]:
        with self.database.reading() as connection:
            rows = connection.execute(select(schema.sealed).where(schema.sealed.c.table_name == table))
            return {row.seq: Sealed(row.card, row.salt) for row in rows}

    def tables(self) -> list[str]:
        with self.database.reading() as connection:
            return list(connection.scalars(select(_E.table_name).distinct().order_by(_E.table_name)))

    def latest(self, table: str, kind: str | None = None, *, before: int | None = None) -> Entry | None:
        if before is not None and not kind:  # it may be packed into a later row
            following = self._fetch(self._of(table).where(_E.seq >= before).order_by(_E.seq).limit(1))
            if found := [entry for entry in following if entry.seq < before]:
                return found[-1]
        return next(iter(self.recent(table, kind, 1, before=before)), None)

    def recent(self, table: str, kind: str | None, most: int, *, before: int | None = None) -> list[Entry]:
        """The latest first."""
        query = self._of(table, kind).order_by(_E.seq.desc()).limit(most)
        found = self._fetch(query if before is None else query.where(_E.seq < before), kind)
        return sorted(found, key=lambda entry: -entry.seq)[:most]

    def record(self, table: str, upto: int = 2**53) -> Entry | None:
        """The latest revision of the last round up to that number. An older round may have been revised since."""
        query = self._of(table).where(_E.round <= upto, _KIND == "round")
        return next(iter(self._fetch(query.order_by(_E.round.desc(), _E.seq.desc()).limit(1), "round")), None)

    def rounds(self, table: str, numbers: range, kind: str | None = None) -> list[Entry]:
        """The entries of these rounds, in order."""
        query = self._of(table).where(_E.round.between(numbers.start, numbers.stop - 1))
        return sorted(self._fetch(query.where(_KIND.in_([kind])) if kind else query, kind), key=lambda entry: entry.seq)

    def revised(self, table: str, numbers: range) -> list[Entry]:
        """The latest revision of each of these rounds, in order."""
        latest = {entry.round: entry for entry in self.rounds(table, numbers, "round")}
        return [latest[number] for number in sorted(latest)]

    def page(self, table: str, kind: str | None = None, *, after: int = 0, limit: int = _PAGE) -> list[Entry]:
        found = self._fetch(self._of(table, kind).where(_E.seq > after).order_by(_E.seq).limit(limit), kind)
        return [entry for entry in found if entry.seq > after]

    def read(self, table: str, kind: str | None = None, *, after: int = 0) -> Iterator[Entry]:
        """Entries in order, a page at a time, so that memory stays flat and a writer is never held up."""
        while page := self.page(table, kind, after=after):
            yield from page
            after = page[-1].seq

    def left_behind(self, table: str) -> list["Journal"]:
        """At a pit, what a table had reported before it went back to an earlier point, oldest first."""
        query = select(_E.branch).distinct().where(_E.table_name == table, _E.branch > 0).order_by(_E.branch)
        with self.database.reading() as connection:
            return [Journal(self.database, branch) for branch in connection.scalars(query)]

    def _of(self, table: str, kind: str | None = None) -> Select[Any]:
        query = select(*COLUMNS).where(_E.table_name == table, _E.branch == self.branch)
        return query.where(_E.kind == kind) if kind else query

    def _fetch(self, query: Select[Any], kind: str | None = None) -> list[Entry]:
        with self.database.reading() as connection:
            return [entry for row in connection.execute(query) for entry in held_in(row) if kind in (None, entry.kind)]
