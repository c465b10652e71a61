"""Opening the database, bringing it up to date, and writing to it durably."""

import errno
import sqlite3
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from functools import cache
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, NullPool, QueuePool, create_engine, event, exc, inspect, make_url

from kiosk.journal.files import HeldFiles, at_rest
from kiosk.phrase import Refused

FILE = "journal.sqlite3"
REVISION = str(len(list(Path(__file__).parent.glob("migrations/versions/*.py"))))  # they are numbered from 1

_SQLITE_SET_UP = (
    "PRAGMA journal_mode=WAL",
    "PRAGMA synchronous=FULL",
    "PRAGMA fullfsync=ON",  # without it, macOS leaves a commit in the drive's cache
    "PRAGMA secure_delete=ON",
    "PRAGMA journal_size_limit=16000000",  # the log grows while a backup reads, and would otherwise never shrink
    "PRAGMA schema_version",  # the first reading makes the log, or fails to
)
_POSTGRESQL_SET_UP = (
    # A kiosk is told that its entries are safe, and a server that hangs must not hold a table's lock for ever.
    "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'",
    "SET idle_in_transaction_session_timeout = '30s'",
)


class StorageError(Refused):
    """The database could not be read or written."""

    status = 503


class Damaged(StorageError):
    """It is there, and makes no sense."""


def make_folder(folder: Path) -> None:
    """For its owner alone, since a face-down card is in there."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (folder / FILE).exists():  # never open it otherwise: closing any handle drops SQLite's locks
            (folder / FILE).touch(mode=0o600)
    except OSError as error:
        raise StorageError("cannot hold the journal: {why}", why=error.strerror).at(folder) from None


class Database:
    """SQLite in a folder, or PostgreSQL at a URL, which several servers may share.

    One that is `served` refuses to write once its files have gone. One that is opened `to_read` may be of an earlier
    release and on a disk that cannot be written.
    """

    def __init__(self, place: Path | str, *, served: bool = False, to_read: bool = False) -> None:
        self.shared = isinstance(place, str)
        self._file = None if isinstance(place, str) else place / FILE
        self._held: HeldFiles | None = None
        self._copy: Database | None = None
        self._gone, self._closing = False, ExitStack()
        self._engine = _postgresql(place) if isinstance(place, str) else _sqlite(place, self._connect)
        self.place = str(self._file)
        if self.shared:
            self.place = f"database {self._engine.url.database} at {self._engine.url.host or 'this machine'}"
        # SQLite's own wait for its one writer is a sleep, so this process's writers queue here instead.
        self._writer = nullcontext() if self.shared else threading.Lock()
        self._one_reader = threading.RLock()
        self._migrate(to_read)
        if served and self._file:
            self._engine.dispose()  # the next connection holds the log
            self._held = self._closing.enter_context(closing(HeldFiles(self._file)))

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent view of the database."""
        with self._failing(), self._reader() as connection, connection.begin():
            connection.exec_driver_sql("BEGIN ISOLATION LEVEL REPEATABLE READ" if self.shared else "BEGIN")
            yield connection

    @contextmanager
    def writing(self, subject: str | None = "") -> Iterator[Connection]:
        """All or nothing, and on disk once the block has ended. Those who write about one subject take turns."""
        if self._copy:
            raise StorageError("is of an earlier release, and cannot be brought up to date here").at(self.place)
        with self._writer, self._failing():
            self._must_be_there()
            with self._engine.begin() as connection:
                connection.exec_driver_sql("BEGIN ISOLATION LEVEL READ COMMITTED" if self.shared else "BEGIN IMMEDIATE")
                if subject is not None:
                    take_turn(connection, subject)
                yield connection
            self._must_be_there()

    def gone(self) -> bool:
        """Whether what was written now would be lost with the server."""
        self._gone = bool(self._held and not self._held.in_place())
        return self._gone

    def back_up(self, target: Path) -> None:
        """SQLite as it stands at one moment, in one file, while its writers go on."""
        with self._failing(target), self._reader() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(target.absolute()),))

    def close(self) -> None:
        self._engine.dispose()
        self._held = None
        self._closing.close()

    def _must_be_there(self) -> None:
        if self.gone():
            raise StorageError("its file was removed or replaced while the server ran").at(self.place)

    def _connect(self) -> sqlite3.Connection:
        assert self._file
        self._must_be_there()
        connection = _connect(self._file, "mode=rw", _SQLITE_SET_UP)  # which never makes a new file
        if self._held:
            self._held.hold_log()
        return connection

    @contextmanager
    def _reader(self) -> Iterator[Connection]:
        """To be read, SQLite needs files of its own beside the journal. Where it can make none, it does without."""
        # Screens must still learn that nothing is recorded, and no new connection can reach a file that has gone.
        with self._one_reader if self._gone else nullcontext(), ExitStack() as stack:
            try:
                connection = (self._copy or self)._engine.connect()
            except exc.OperationalError as error:
                if not (self._file and (before := at_rest(self._file))) or _busy(error):
                    raise
                stack.callback(self._must_be_unchanged, self._file, before)
                connection = _unchanging(self._file).connect()
            yield stack.enter_context(connection)

    def _must_be_unchanged(self, file: Path, before: tuple[int, int]) -> None:
        if at_rest(file) not in (before, None):  # what is only in the log has not touched the file yet
            raise StorageError("changed while it was being read: try again").at(self.place)

    @contextmanager
    def _failing(self, target: Path | None = None) -> Iterator[None]:
        try:
            yield
        except exc.DBAPIError as error:
            code = getattr(error.orig, "sqlite_errorname", "")
            if code == "SQLITE_IOERR_SHMSIZE":  # it says only "disk I/O error"
                raise StorageError("cannot be opened: the disk is full").at(self.place) from None
            if target and code in ("SQLITE_FULL", "SQLITE_IOERR_WRITE"):
                raise OSError(errno.ENOSPC, str(error.orig), str(target)) from None
            kind = StorageError if isinstance(error, exc.OperationalError | exc.InterfaceError) else Damaged
            raise kind("{why}", why=str(error.orig).partition("\n")[0]).at(self.place) from None
        except exc.TimeoutError:
            raise StorageError("every connection is busy").at(self.place) from None

    def _migrate(self, to_read: bool) -> None:
        with self.reading() as connection:  # most openings need no write, so a busy or full disk does not stop them
            made = inspect(connection).has_table("alembic_version")
            if made and connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() == REVISION:
                return
        from alembic import command  # slow to load, and seldom needed
        from alembic.config import Config
        from alembic.util import CommandError

        config = Config()
        config.set_main_option("script_location", "kiosk.journal:migrations")
        try:
            with self.writing() as connection:
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
        except CommandError:
            raise StorageError("was written by a later release of the kiosk").at(self.place) from None
        except StorageError:
            if self.shared or not to_read:
                raise
            self._read_a_copy()

    def _read_a_copy(self) -> None:
        try:
            folder = Path(self._closing.enter_context(tempfile.TemporaryDirectory(prefix="kiosk-")))
            self.back_up(folder / FILE)
            self._copy = self._closing.enter_context(closing(Database(folder)))
        except OSError as error:
            why = "is of another release, and a copy to read cannot be made in TMPDIR: {why}"
            raise StorageError(why, why=error.strerror).at(self.place) from None
        except StorageError as error:
            raise type(error)(error.reason).at(self.place) from None


def take_turn(connection: Connection, subject: str) -> None:
    """It lasts until the transaction ends. SQLite has one writer in any case."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", (subject,))


def take_free_turns(connection: Connection, subjects: list[str]) -> list[str]:
    """Those for which nobody else has the turn."""
    if connection.dialect.name != "postgresql":
        return subjects
    free = "SELECT each FROM unnest(%s::text[]) each WHERE pg_try_advisory_xact_lock(hashtextextended(each, 0))"
    return list(connection.exec_driver_sql(free, (subjects,)).scalars())


def _busy(error: exc.DBAPIError) -> bool:
    return getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_BUSY")


def _sqlite(folder: Path, connect: Callable[[], sqlite3.Connection]) -> Engine:
    if sqlite3.sqlite_version_info < (3, 35):  # for RETURNING
        raise StorageError("needs SQLite 3.35 or later, and Python has {old}", old=sqlite3.sqlite_version).at(folder)
    make_folder(folder)
    # The connection used last is used next, since each one that is in use fills caches of its own.
    return _engine("sqlite://", creator=connect, poolclass=QueuePool, pool_size=16, max_overflow=-1, pool_use_lifo=True)


@cache
def _unchanging(file: Path) -> Engine:
    return _engine("sqlite://", creator=lambda: _connect(file, "immutable=1"), poolclass=NullPool)


def _connect(file: Path, how: str, set_up: tuple[str, ...] = ()) -> sqlite3.Connection:
    # The driver's own BEGIN is switched off: it comes too late to make a migration or a read-then-write atomic.
    address = f"{file.absolute().as_uri()}?{how}"
    connection = sqlite3.connect(address, timeout=2, isolation_level=None, check_same_thread=False, uri=True)
    try:
        for statement in set_up:
            connection.execute(statement).fetchall()
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _postgresql(address: str) -> Engine:
    try:
        url = make_url(address).set(drivername="postgresql+psycopg")
    except (exc.ArgumentError, ValueError):
        raise StorageError("must be written like postgresql://USER@HOST:5432/NAME").at("database") from None
    options = {"autocommit": True, "connect_timeout": 5, "client_encoding": "utf8"}
    options |= {"keepalives_idle": 10, "tcp_user_timeout": 20_000}  # else a vanished host is awaited for two hours
    # The ping finds the connections that a restart of PostgreSQL has left dead.
    engine = _engine(url, connect_args=options, pool_size=16, max_overflow=0, pool_timeout=5, pool_pre_ping=True)

    @event.listens_for(engine, "connect")
    def _(connection: Any, _: object) -> None:
        for statement in _POSTGRESQL_SET_UP:
            connection.execute(statement)

    return engine


def _engine(url: URL | str, **options: Any) -> Engine:
    return create_engine(url, hide_parameters=True, **options)  # no error may spell out a sealed card
