"""Everything that one server runs: its database, its people, its tables and its pit."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial

import msgspec
from filelock import FileLock, Timeout

from kiosk.clock import utc_now
from kiosk.formats.config import Config, ShoeConfig
from kiosk.journal.database import Database, StorageError, make_folder
from kiosk.journal.journal import Journal
from kiosk.people.staff import Staff
from kiosk.people.tokens import Tokens
from kiosk.phrase import Refused
from kiosk.pit.projections.rebuilding import file_unread, refile_some
from kiosk.pit.queries.floor import FloorWatch
from kiosk.pit.recorder import Recorder
from kiosk.pit.sync.forwarder import Forwarder
from kiosk.pit.sync.link import Link
from kiosk.pit.sync.pit import UNHEARD, Pit
from kiosk.station.station import Station

BEAT = 3  # seconds between reports when nothing happens
GATHER = 0.1  # and after something does: the dealer's screen goes first, and a burst makes one report

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Site:
    config: Config
    journal: Journal
    staff: Staff
    tokens: Tokens
    stations: dict[str, Station]
    pit: Pit
    floor: FloorWatch
    uplinks: dict[str, Forwarder]  # to the pit server, by table
    recorders: list[Recorder]

    def catch_up(self) -> None:
        """Waits a moment for the pit here to file what the tables here have written, as it does a little later."""
        wanted, until = {name: each.state.seq for name, each in self.stations.items()}, time.monotonic() + 2
        while any(self.pit.last_filed(name) < seq for name, seq in wanted.items()) and time.monotonic() < until:
            time.sleep(GATHER / 4)

    @property
    def out_of_touch(self) -> Forwarder | None:
        """The one that was in touch last, if none can now confirm that the list of people is the pit's."""
        if not (self.uplinks and all(each.doubt for each in self.uplinks.values())):
            return None
        return max(self.uplinks.values(), key=lambda each: each.confirmed or 0)


@contextmanager
def lock_data(config: Config) -> Iterator[None]:
    """Two servers would fork a table's chain. The system drops this lock however the process ends."""
    if config.database:  # which has no table of its own, and is there to be shared
        yield
        return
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
        database = Database(config.database or config.data, served=True)
        stack.callback(database.close)
        journal, staff, pit = Journal(database), Staff(database), Pit(database)
        with suppress(StorageError):  # they wait for a start with room on the disk
            file_unread(database, pit.now())
            refile_some(database)
        links = {name: Link(config.pit, name) for name in config.pit.tokens} if config.pit else {}
        ports = {t.name: device.port for t in config.tables for device in t.devices if isinstance(device, ShoeConfig)}
        try:
            stations = {table.name: Station(table, journal, config.data, ports) for table in config.tables}
        except msgspec.MsgspecError:
            raise Refused("the journal is damaged: run kiosk verify").at(database.place) from None
        stop, uplinks = threading.Event(), dict[str, Forwarder]()
        work: list[Callable[[], None]] = [partial(_watch, pit, stop), partial(_refile, database, stop)]
        recorders = [Recorder(each, database, config.calendar) for each in config.recorders]
        work += [partial(recorder.run, stop) for recorder in recorders]
        for name, station in stations.items():
            station.start()
            stack.callback(station.stop)
            # A kiosk is always its own pit too, so that a dispute can be settled while the network is down.
            forwarder = partial(Forwarder, journal, obey=station.obey, chips=station.config.chips, album=station.album)
            work.append(partial(forward, station, forwarder(partial(pit.receive, name)), stop))
            if name in links:
                uplinks[name] = forwarder(links[name].send, staff=staff, clock=utc_now)
                work.append(partial(forward, station, uplinks[name], stop))
        for each in work:
            thread = threading.Thread(target=each, daemon=True)
            thread.start()
            stack.callback(thread.join, 1)
        for station in stations.values():
            stack.callback(station.wake)  # or its forwarders would sleep through the stop
        stack.callback(stop.set)
        floor = FloorWatch(pit, config.calendar)
        yield Site(config, journal, staff, Tokens(database), stations, pit, floor, uplinks, recorders)


def forward(station: Station, forwarder: Forwarder, stop: threading.Event) -> None:
    trouble = ""
    while not stop.is_set():
        state, now = station.state, ""
        try:
            if forwarder.step(state):
                station.wait(lambda latest, state=state: latest is not state or stop.is_set(), BEAT)  # type: ignore[misc]
                stop.wait(GATHER)
        except Exception as error:  # whatever it is, the table deals on and its entries wait in the journal
            if (now := str(error)) != trouble:
                log.warning("%s: no report to the pit: %s", state.table, now, exc_info=not isinstance(error, Refused))
            forwarder.doubt = now
            stop.wait(1)
        if trouble and not now:
            log.warning("%s: reporting to the pit again", state.table)
        trouble = now


def _refile(database: Database, stop: threading.Event) -> None:
    """After an upgrade. It pauses, so that the tables' own writes come first."""
    with suppress(StorageError):  # it goes on at the next start
        while not stop.wait(0.5) and refile_some(database):
            pass


def _watch(pit: Pit, stop: threading.Event) -> None:
    pause = UNHEARD  # after the pit's own absence, the tables need time to come back
    while not stop.wait(pause):
        pause = UNHEARD
        with suppress(StorageError):
            pit.watch()
            pause = 5
