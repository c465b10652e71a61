"""Who may do what: the one list of people and roles, and the tokens, PINs and badges that stand for them."""

import hashlib
import hmac
import re
import secrets
import threading
from datetime import timedelta

from sqlalchemy import Connection, delete, func, insert, or_, select, update

from kiosk.clock import Clock, timestamp, utc_now
from kiosk.game.phrase import Illegal, Malformed, Refused
from kiosk.journal.database import Database
from kiosk.journal.schema import failures, people, settings, tokens
from kiosk.roles import Identity

SHIFT = timedelta(hours=16)  # how long a person stays signed in
SCREEN = timedelta(days=400)  # and a browser that was given a token, unless the token is revoked
# Wrong tries allowed in a window: for one person's PIN, and for unknown badges and numbers together.
TRIES, UNKNOWN_TRIES, WINDOW = 5, 20, timedelta(minutes=5)


class NotRecognised(Refused):
    pass


class TooManyTries(Refused):
    pass


class Staff:
    def __init__(self, database: Database, clock: Clock = utc_now) -> None:
        self._database, self._clock = database, clock
        self._one_guess_at_a_time = threading.Lock()

    # People

    def add(self, name: str, role: str, pin: str | None, badge: str | None, number: int | None = None) -> int:
        name = " ".join(name.split())
        if not (0 < len(name) <= 60 and name.isprintable()):
            raise Malformed("a name is 1 to 60 printable characters")
        if pin is None and badge is None:
            raise Malformed("a person needs a PIN or a badge")
        if pin is not None and not re.fullmatch(r"[0-9]{4,12}", pin):
            raise Malformed("a PIN is 4 to 12 digits")
        if badge is not None and not re.fullmatch(r"[0-9A-Za-z]{6,64}", badge):
            raise Malformed("a badge's code is 6 to 64 letters and digits")
        with self._database.writing() as connection:
            number = number or (connection.scalar(select(func.max(people.c.number))) or 0) + 1
            pin_hash = pin and _stretch(pin, secrets.token_hex(16))
            badge_hash = badge and _stretch(badge.upper(), _badge_salt(connection))
            same = or_(func.lower(people.c.name) == func.lower(name), people.c.badge == (badge_hash or ""))
            if connection.execute(select(people).where(or_(people.c.number == number, same & people.c.active))).first():
                raise Illegal("someone already has that number, name or badge")
            person = {"number": number, "name": name, "role": role, "pin": pin_hash, "badge": badge_hash}
            connection.execute(insert(people), person | {"active": True})
        return number

    def remove(self, number: int) -> None:
        """The number is never used again, so that old records stay clear."""
        with self._database.writing() as connection:
            gone = update(people).where(people.c.number == number, people.c.active)
            if not connection.execute(gone.values(active=False, pin=None, badge=None)).rowcount:
                raise Illegal("nobody has the number {number}", number=number)
            connection.execute(delete(tokens).where(tokens.c.person == number))

    def everyone(self) -> list[Identity]:
        with self._database.reading() as connection:
            rows = connection.execute(select(people).where(people.c.active).order_by(people.c.number))
            return [Identity(row.name, row.role, person=row.number) for row in rows]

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
                    salt = connection.scalar(select(settings.c.value).where(settings.c.name == "badge_salt")) or ""
                    row = connection.execute(
                        select(people).where(people.c.badge == _stretch(code.upper(), salt))
                    ).first()
            known = (row and row.pin) or ""
            if row and (not numbered or hmac.compare_digest(_stretch(pin, known.partition("$")[0]), known)):
                return Identity(row.name, row.role, person=row.number)
            with self._database.writing() as connection:
                connection.execute(delete(failures).where(failures.c.time < self._from_now(-WINDOW)))
                connection.execute(insert(failures), {"person": row.number if row else 0, "time": self._from_now()})
        raise NotRecognised("that number, PIN or badge is not known")

    def _check_tries(self, connection: Connection, person: int) -> None:
        recent = failures.c.person == person, failures.c.time.between(self._from_now(-WINDOW), self._from_now(WINDOW))
        if (connection.scalar(select(func.count()).where(*recent)) or 0) >= (TRIES if person else UNKNOWN_TRIES):
            raise TooManyTries("too many wrong tries: wait five minutes")

    # Tokens

    def issue(self, role: str, table: str | None = None) -> str:
        return self._issue({"role": role, "table_name": table})

    def sign_in(self, who: Identity) -> str:
        """A token for a browser's cookie, so that no PIN or lasting token is kept there."""
        expires = self._from_now(SHIFT if who.person else SCREEN)
        row = {"role": who.role, "table_name": who.table, "person": who.person, "parent": who.token}
        return self._issue(row | {"expires": expires})

    def sign_out(self, token: str) -> None:
        with self._database.writing() as connection:
            connection.execute(delete(tokens).where(tokens.c.hash == _digest(token), tokens.c.expires.is_not(None)))

    def identify(self, token: str, *, browser: bool) -> Identity | None:
        """A browser's token is no good as a bearer token, which may post moves that need no PIN."""
        live = tokens.c.expires > self._from_now() if browser else tokens.c.expires.is_(None)
        joined = tokens.outerjoin(people, tokens.c.person == people.c.number)
        with self._database.reading() as connection:
            query = select(tokens, people.c.name).select_from(joined).where(tokens.c.hash == _digest(token), live)
            row = connection.execute(query).first()
        if row is None:
            return None
        name = row.name or f"{row.role} token {row.parent or row.id}"
        return Identity(name, row.role, row.table_name, row.person, row.id)

    def _issue(self, row: dict[str, object]) -> str:
        token = "bk_" + secrets.token_urlsafe(32)
        with self._database.writing() as connection:
            connection.execute(delete(tokens).where(tokens.c.expires < self._from_now()))
            connection.execute(insert(tokens), row | {"hash": _digest(token), "made": self._from_now()})
        return token

    def _from_now(self, span: timedelta = timedelta()) -> str:
        return timestamp(self._clock() + span)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()  # 256 random bits need no stretching


def _stretch(secret: str, salt: str) -> str:
    return f"{salt}${hashlib.scrypt(secret.encode(errors='replace'), salt=salt.encode(), n=2**14, r=8, p=1).hex()}"


def _badge_salt(connection: Connection) -> str:
    """Badges share one salt, since a badge alone must find its owner."""
    salt = connection.scalar(select(settings.c.value).where(settings.c.name == "badge_salt"))
    if salt is None:
        connection.execute(insert(settings), {"name": "badge_salt", "value": (salt := secrets.token_hex(16))})
    return str(salt)
