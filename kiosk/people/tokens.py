"""Tokens: lasting ones for screens and programs, and those that a browser gets by signing in."""

import hashlib
import secrets
from collections.abc import Mapping
from datetime import timedelta
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Row, bindparam, delete, insert, select, update

from kiosk.clock import Clock, timestamp, utc_now
from kiosk.journal.database import Database, StorageError
from kiosk.journal.schema import people, tokens
from kiosk.people.roles import Identity
from kiosk.phrase import Illegal

SHIFT = timedelta(hours=16)  # how long a person stays signed in
SCREEN = timedelta(days=400)  # and a browser that was given a token, unless the token is revoked
_MOST_UNWRITTEN = 10_000

_BEARER = tokens.c.expires.is_(None) & ~tokens.c.hash.startswith("revoked")
_ISSUED = select(*tokens.c["id", "role", "table_name", "made", "made_by", "maker"]).where(_BEARER).order_by(tokens.c.id)
_HOLDER = (
    select(tokens, people.c.name)
    .select_from(tokens.outerjoin(people, tokens.c.person == people.c.number))
    .where(tokens.c.hash == bindparam("hash"))
)
_REPORTING = select(tokens.c.table_name, tokens.c.hash).where(
    tokens.c.hash.in_(bindparam("hashes", expanding=True)), tokens.c.role == "table", tokens.c.expires.is_(None)
)


class Token(msgspec.Struct, frozen=True):
    number: int
    role: str
    table: str | None
    made: str
    made_by: str | None = None
    maker: int | None = None


class _Unwritten(NamedTuple):
    who: Identity
    expires: str
    grounds: Row[Any] | None  # the person or the token, as they were then


class Tokens:
    def __init__(self, database: Database, clock: Clock = utc_now) -> None:
        self._database, self._clock = database, clock
        # Dealers change while the disk is full too. By hash, until the server stops; None for a sign-out.
        self._unwritten: dict[str, _Unwritten | None] = {}

    def issue(self, role: str, table: str | None = None, by: Identity | None = None) -> str:
        return self.make(role, table, by)[1]

    def make(self, role: str, table: str | None, by: Identity | None) -> tuple[int, str]:
        """Its number, and the token."""
        made_by, maker, token = by and by.name, by and by.person, _new()
        if by and by.token and not maker:
            with self._database.reading() as connection:
                parent = connection.scalar(select(tokens.c.parent).where(tokens.c.id == by.token))
                maker = connection.scalar(select(tokens.c.maker).where(tokens.c.id == (parent or by.token)))
        return self._store(token, {"role": role, "table_name": table, "made_by": made_by, "maker": maker}), token

    def issued(self) -> list[Token]:
        with self._database.reading() as connection:
            return [Token(*row) for row in connection.execute(_ISSUED)]

    def revoke(self, number: int) -> None:
        """With every browser that signed in by it. Its row stays, so that its number never names another token."""
        with self._database.writing() as connection:
            revoked = update(tokens).where(tokens.c.id == number, _BEARER).values(hash=f"revoked {number}")
            if not connection.execute(revoked).rowcount:
                raise Illegal("no token has the number {number}", number=number)
            connection.execute(delete(tokens).where(tokens.c.parent == number))

    def sign_in(self, who: Identity) -> str:
        """A token for a browser's cookie, so that no PIN or lasting token is kept there."""
        token, expires = _new(), timestamp(self._clock() + (SHIFT if who.person else SCREEN))
        row = {"role": who.role, "table_name": who.table, "person": who.person, "parent": who.token}
        try:
            self._store(token, row | {"expires": expires})
        except StorageError:
            if self._database.shared or len(self._unwritten) >= _MOST_UNWRITTEN:
                raise
            self._unwritten[_digest(token)] = _Unwritten(who, expires, self._grounds(who))
        return token

    def sign_out(self, token: str) -> None:
        if not self.identify(token, browser=True):
            return
        try:
            with self._database.writing() as connection:
                connection.execute(delete(tokens).where(tokens.c.hash == _digest(token)))
            self._unwritten.pop(_digest(token), None)
        except StorageError:
            if self._database.shared:  # the other servers would know nothing of it
                raise
            self._unwritten[_digest(token)] = None

    def identify(self, token: str, *, browser: bool) -> Identity | None:
        """A browser's token is no good as a bearer token, which may post moves that need no PIN."""
        if browser and (digest := _digest(token)) in self._unwritten:
            held = self._unwritten.get(digest)
            if held and held.expires > timestamp(self._clock()) and held.grounds == self._grounds(held.who):
                return held.who
            return None
        with self._database.reading() as connection:
            row = connection.execute(_HOLDER, {"hash": _digest(token)}).first()
        if row is None or not ((row.expires or "") > timestamp(self._clock()) if browser else row.expires is None):
            return None
        name = row.name or f"{row.role} token {row.parent or row.id}"
        return Identity(name, row.role, row.table_name, row.person, row.id)

    def reporting(self, bearers: Mapping[str, str]) -> list[str]:
        """Those of the tables whose token is their own `table` token."""
        with self._database.reading() as connection:
            good = connection.execute(_REPORTING, {"hashes": list(map(_digest, bearers.values()))}).all()
        return [table for table, digest in good if table in bearers and _digest(bearers[table]) == digest]

    def _grounds(self, who: Identity) -> Row[Any] | None:
        query = select(people).filter_by(number=who.person) if who.person else select(tokens).filter_by(id=who.token)
        with self._database.reading() as connection:
            return connection.execute(query).first()

    def _store(self, token: str, row: Mapping[str, object]) -> int:
        with self._database.writing() as connection:
            connection.execute(delete(tokens).where(tokens.c.expires < timestamp(self._clock())))
            new = insert(tokens).values({**row, "hash": _digest(token), "made": timestamp(self._clock())})
            return int(connection.execute(new.returning(tokens.c.id)).scalar_one())


def _new() -> str:
    return "bk_" + secrets.token_urlsafe(32)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()  # 256 random bits need no stretching
