"""Opening the database, bringing it up to date, and writing to it durably."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DBAPIError

from kiosk.game.phrase import Refused

FILE = "journal.sqlite3"


class StorageError(Refused):
    """The database could not be read or written."""


def make_folder(folder: Path) -> None:
    """For its owner alone, since a face-down card is in there."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (folder / FILE).exists():  # never open it otherwise: closing any handle drops SQLite's locks
            (folder / FILE).touch(mode=0o600)
    except OSError as error:
        raise StorageError("cannot hold the journal: {why}", why=error.strerror).at(folder) from None


class Database:
    def __init__(self, folder: Path) -> None:
        self.place = folder / FILE
        make_folder(folder)
        # The driver's own BEGIN is switched off: it comes too late to make a migration or a read-then-write atomic.
        self._engine = create_engine(
            URL.create("sqlite", database=str(self.place)),
            connect_args={"isolation_level": None, "timeout": 2},
            hide_parameters=True,  # an error message must not spell out a sealed card
            max_overflow=-1,
        )
        event.listen(self._engine, "connect", _set_up)
        self._writer = threading.Lock()
        self._migrate()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent view of the database."""
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All or nothing, and on disk once the block has ended."""
        with self._writer, self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql(begin)
                yield connection
        except DBAPIError as error:
            raise StorageError("{why}", why=error.orig).at(self.place) from None

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", "kiosk.journal:migrations")
        with self.writing() as connection:
            config.attributes["connection"] = connection
            try:
                command.upgrade(config, "head")
            except CommandError:
                raise StorageError("was written by a later release of the kiosk").at(self.place) from None


def _set_up(connection: Any, _: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
