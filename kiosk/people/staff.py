"""The one list of people and roles, and the PINs and badges that stand for them."""

import hashlib
import hmac
import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

import msgspec
from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from kiosk.clock import Clock, timestamp, utc_now
from kiosk.journal import schema
from kiosk.journal.database import Database, StorageError
from kiosk.journal.schema import failures, people, settings, tokens
from kiosk.people import names
from kiosk.people.roles import LAST_NUMBER, Identity
from kiosk.phrase import Illegal, Refused, say

# Wrong tries allowed in a window: for one person's PIN, and for unknown badges and numbers together.
TRIES, UNKNOWN_TRIES, WINDOW = 5, 20, timedelta(minutes=5)

_TAKEN = say("someone already has that number, name or badge")
_BEARERS = (
    select(people)
    .join(schema.names, schema.names.c.person == people.c.number)
    .where(schema.names.c.name == bindparam("name"))
)


class Person(msgspec.Struct, frozen=True):
    number: int
    name: str
    role: str
    pin: str | None  # hashed, as is the badge
    badge: str | None
    active: bool


class Roster(msgspec.Struct):
    version: str
    badge_salt: str
    people: list[Person]


class NotRecognised(Refused):
    pass


class TooManyTries(Refused):
    status = 429


class Staff:
    def __init__(self, database: Database, clock: Clock = utc_now) -> None:
        self._database, self._clock = database, clock
        self._one_guess_at_a_time = threading.Lock()
        self._unwritten: list[tuple[int, datetime]] = []  # wrong tries, which count on a full disk too

    def add(self, name: str, role: str, pin: str | None, badge: str | None, number: int | None = None) -> int:
        with self._changing() as connection:
            numbers = connection.scalars(select(people.c.number)).all()
            number = number or max(numbers, default=0) + 1
            person = {"number": number, "name": self._name(connection, number, name), "role": role, "active": True}
            if pin is None and badge is None:
                raise Illegal("a person needs a PIN or a badge")
            if number > LAST_NUMBER:
                raise Illegal("a staff number is at most {limit}: choose a free one", limit=LAST_NUMBER)
            if number in numbers:
                raise Illegal(_TAKEN)
            connection.execute(insert(people), person | _credentials(connection, number, pin, badge))
        return number

    def change(
        self,
        number: int,
        role: str | None = None,
        pin: str | None = None,
        badge: str | None = None,
        name: str | None = None,
        *,
        no_badge: bool = False,
    ) -> None:
        """What is not given stays as it is. The person is signed out."""
        with self._changing() as connection:
            values: dict[str, object] = {"badge": None} if no_badge else {}
            values |= _credentials(connection, number, pin, badge) | ({"role": role} if role else {})
            values |= {} if name is None else {"name": self._name(connection, number, name)}
            _update(connection, number, values | {"active": True})

    def _name(self, connection: Connection, number: int, name: str) -> str:
        name = " ".join(name.split())
        if not (0 < len(name) <= 60 and name.isprintable()):
            raise Illegal("a name is 1 to 60 printable characters")
        others = connection.scalars(select(people.c.name).where(people.c.active, people.c.number != number))
        if name.casefold() in map(str.casefold, others):
            raise Illegal(_TAKEN)
        names.give(connection, number, name, timestamp(self._clock()))
        return name

    def remove(self, number: int) -> None:
        """The number is never used again, so that old records stay clear."""
        with self._changing() as connection:
            _update(connection, number, {"active": False, "pin": None, "badge": None})

    def reset(self) -> None:
        """Nobody has a PIN or a badge, or is signed in, until they are given one anew."""
        with self._changing() as connection:
            connection.execute(update(people).values(pin=None, badge=None))
            connection.execute(delete(tokens).where(tokens.c.person.is_not(None)))
            _set(connection, "badge_salt", "")

    @contextmanager
    def _changing(self) -> Iterator[Connection]:
        with self._database.writing() as connection:
            yield connection
            _set(connection, "roster", secrets.token_hex(8))

    def everyone(self) -> list[Identity]:
        with self._database.reading() as connection:
            rows = connection.execute(select(people).where(people.c.active).order_by(people.c.number))
            return [Identity(row.name, row.role, person=row.number) for row in rows]

    def dealer(self, name: str, number: int | None) -> str:
        """What a table's dealer is called now: nothing if they may no longer deal, and the same if never listed."""
        with self._database.reading() as connection:
            listed = connection.execute(_BEARERS, {"name": name}).all()
        listed = [row for row in listed if number in (None, row.number)]
        return next(
            (row.name for row in listed if row.active and row.role == "dealer"), "" if listed or number else name
        )

    def recognise(self, code: str, pin: str = "") -> Identity:
        """The person with this staff number and PIN, or with this badge."""
        with self._one_guess_at_a_time:
            with self._database.reading() as connection:
                numbered = bool(re.fullmatch(r"[0-9]{1,5}", code))
                if numbered:
                    row = connection.execute(
                        select(people).where(people.c.number == int(code), people.c.active)
                    ).first()
                    self._check_tries(connection, row.number if row else 0)
                else:
                    self._check_tries(connection, 0)
                    badge = _stretch(code.upper(), _setting(connection, "badge_salt"))
                    row = connection.execute(select(people).where(people.c.badge == badge)).first()
            known = (row and row.pin) or ""
            if row and (not numbered or hmac.compare_digest(_stretch(pin, known.partition("$")[0]), known)):
                return Identity(row.name, row.role, person=row.number)
            self._count_try(row.number if row else 0)
        raise NotRecognised("that number, PIN or badge is not known")

    def _count_try(self, person: int) -> None:
        now = self._clock()
        try:
            with self._database.writing() as connection:
                connection.execute(delete(failures).where(failures.c.time < timestamp(now - WINDOW)))
                connection.execute(insert(failures), {"person": person, "time": timestamp(now)})
        except StorageError:
            self._unwritten.append((person, now))

    def _check_tries(self, connection: Connection, person: int) -> None:
        now = self._clock()
        recent = failures.c.person == person, failures.c.time.between(timestamp(now - WINDOW), timestamp(now + WINDOW))
        self._unwritten = [(who, time) for who, time in self._unwritten if abs(now - time) <= WINDOW]
        tries = sum(who == person for who, _ in self._unwritten)
        if tries + (connection.scalar(select(func.count()).where(*recent)) or 0) >= (
            TRIES if person else UNKNOWN_TRIES
        ):
            raise TooManyTries("too many wrong tries: wait five minutes")

    # The pit's list is the one list, and its kiosks keep a copy so that they can do without it.

    def roster(self) -> Roster:
        with self._database.reading() as connection:
            return roster_in(connection)

    def roster_version(self) -> str:
        with self._database.reading() as connection:
            return _setting(connection, "roster")

    def adopt(self, roster: Roster) -> None:
        with self._database.writing() as connection:
            listed = {person.number: person for person in roster.people}
            for row in connection.execute(select(people)).all():
                if (now := listed.get(row.number)) != Person(**row._asdict()):
                    connection.execute(delete(tokens).where(tokens.c.person == row.number))
                # A kiosk's own list may have given this number to someone else.
                if not (now and {row.name, row.pin, row.badge} & {now.name, now.pin, now.badge} - {None}):
                    names.forget(connection, row.number)
                    connection.execute(update(tokens).where(tokens.c.maker == row.number).values(maker=None))
            for person in sorted(roster.people, key=lambda person: person.active):
                names.give(connection, person.number, person.name, timestamp(self._clock()))
            connection.execute(delete(people))
            if roster.people:
                connection.execute(insert(people), list(map(msgspec.structs.asdict, roster.people)))
            _set(connection, "badge_salt", roster.badge_salt)
            _set(connection, "roster", roster.version)


def roster_in(connection: Connection) -> Roster:
    version = _setting(connection, "roster")  # first, so that a list that changes meanwhile is sent again
    listed = [Person(**row._asdict()) for row in connection.execute(select(people))]
    return Roster(version, _setting(connection, "badge_salt"), listed)


def _stretch(secret: str, salt: str) -> str:
    return f"{salt}${hashlib.scrypt(secret.encode(errors='replace'), salt=salt.encode(), n=2**14, r=8, p=1).hex()}"


def _credentials(connection: Connection, number: int, pin: str | None, badge: str | None) -> dict[str, object]:
    hashes: dict[str, object] = {}
    if pin is not None:
        if not re.fullmatch(r"[0-9]{4,12}", pin):
            raise Illegal("a PIN is 4 to 12 digits")
        hashes["pin"] = _stretch(pin, secrets.token_hex(16))
    if badge is not None:
        if not re.fullmatch(r"[0-9A-Za-z]{6,64}", badge):
            raise Illegal("a badge's code is 6 to 64 letters and digits")
        # Badges share one salt, since a badge alone must find its owner.
        _set(connection, "badge_salt", salt := _setting(connection, "badge_salt") or secrets.token_hex(16))
        hashes["badge"] = _stretch(badge.upper(), salt)
        if connection.scalar(select(func.count()).where(people.c.badge == hashes["badge"], people.c.number != number)):
            raise Illegal(_TAKEN)
    return hashes


def _update(connection: Connection, number: int, values: dict[str, object]) -> None:
    if not connection.execute(update(people).where(people.c.number == number, people.c.active).values(values)).rowcount:
        raise Illegal("nobody has the number {number}", number=number)
    connection.execute(delete(tokens).where(tokens.c.person == number))


def _setting(connection: Connection, name: str) -> str:
    return connection.scalar(select(settings.c.value).where(settings.c.name == name)) or ""


def _set(connection: Connection, name: str, value: str) -> None:
    connection.execute(delete(settings).where(settings.c.name == name))
    connection.execute(insert(settings), {"name": name, "value": value})
