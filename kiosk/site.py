"""Everything that one server runs: its database, its people and its tables."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import msgspec
from filelock import FileLock, Timeout

from kiosk.config import Config
from kiosk.game.phrase import Refused
from kiosk.journal.database import Database, make_folder
from kiosk.journal.journal import Journal
from kiosk.staff import Staff
from kiosk.table.station import Station


@dataclass(frozen=True)
class Site:
    config: Config
    journal: Journal
    staff: Staff
    stations: dict[str, Station]


@contextmanager
def lock_data(config: Config) -> Iterator[None]:
    """Two servers would fork a table's chain. The system drops this lock however the process ends."""
    make_folder(config.data)
    lock = FileLock(config.data / "server.lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise Refused("another kiosk server is already running on this data").at(config.data) from None
    except OSError as error:
        raise Refused("cannot hold the journal: {why}", why=error.strerror).at(config.data) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def open_site(config: Config) -> Iterator[Site]:
    with ExitStack() as stack:
        database = Database(config.data)
        stack.callback(database.close)
        journal = Journal(database)
        try:
            stations = {table.name: Station(table, journal, config.data) for table in config.tables}
        except msgspec.MsgspecError:
            raise Refused("the journal is damaged: run kiosk verify").at(database.place) from None
        for station in stations.values():
            station.start()
            stack.callback(station.stop)
        yield Site(config, journal, Staff(database), stations)
