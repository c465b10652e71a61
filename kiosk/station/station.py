"""A table at work: the threads that feed it, one at a time, and the screens that wait on it."""

import logging
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from hardware.shoes.driver import Reading
from kiosk.formats.config import CameraConfig, ChipCameraConfig, ShoeConfig, TableConfig
from kiosk.game.edges import edges
from kiosk.game.rules import Rules
from kiosk.game.strategy import strategy_for
from kiosk.journal.entries import CAMERA, CHIPS
from kiosk.journal.journal import Journal, Reply
from kiosk.station.album import Album
from kiosk.station.shoe import ShoeReader
from kiosk.table.state import State
from kiosk.table.table import Change, Table

if TYPE_CHECKING:
    from kiosk.station.camera import Camera
    from kiosk.station.chip_camera import ChipCamera

    Device = ShoeReader | Camera | ChipCamera

MOST_TRIAL = 1_000

log = logging.getLogger(__name__)


class Station:
    def __init__(
        self, config: TableConfig, journal: Journal, data: Path, ports: Mapping[str, str] | None = None
    ) -> None:
        self.config = config
        self.album = data / "pictures" / config.name
        budget = next((each.pictures_mb for each in config.devices if isinstance(each, CameraConfig)), 0)
        self._pictures = Album(self.album, budget * 1_000_000)
        self.devices = [self._open(device, ports or {}) for device in config.devices]
        self._turn = threading.Lock()
        self._changed = threading.Condition()
        self.coming: State | None = None  # one that is being written, and may never be: nothing of it must be shown
        witnesses = [(device.config.name, device.role) for device in self.devices]
        self._table = Table(
            config.name, config.rules, journal, witnesses, policy=config.policy, foretell=self._foretell
        )
        self.coming = None
        self._stop = threading.Event()
        self._threads: list[threading.Thread] = []
        self._reviewed: Rules | None = None
        self._untried = {device.name for device in config.devices}
        self.trial: list[Reading] = []  # what the shoe has read since the table was closed; empty while it is open

    def _open(self, device: ShoeConfig | CameraConfig, ports: Mapping[str, str]) -> "Device":
        if isinstance(device, ShoeConfig):
            return ShoeReader(device, ports)
        from kiosk.station.camera import Camera  # OpenCV is slow to load, and a table with a shoe has no use for it
        from kiosk.station.chip_camera import ChipCamera

        return ChipCamera(device) if isinstance(device, ChipCameraConfig) else Camera(device, self._pictures)

    @property
    def shoe(self) -> ShoeReader | None:
        return next((device for device in self.devices if isinstance(device, ShoeReader)), None)

    @property
    def camera(self) -> "Camera | None":
        return next((cast("Camera", device) for device in self.devices if device.role == CAMERA), None)

    @property
    def chip_cameras(self) -> "list[ChipCamera]":
        return [cast("ChipCamera", device) for device in self.devices if device.role == CHIPS]

    @property
    def state(self) -> State:
        """Always one that is on disk. It never changes, so it needs no lock."""
        return self._table.state

    @contextmanager
    def table(self) -> Iterator[Table]:
        try:
            with self._turn:
                before = self.state.spots.snapshots
                try:
                    yield self._table
                finally:
                    self.coming = None
                now = self.state.spots.snapshots
        finally:
            self.wake()
        for snapshot in () if now is before else (each for each in now if each not in before):
            self._pictures.keep(*snapshot)

    def _foretell(self, state: State) -> None:
        self.coming = state
        self.wake()

    def set_closed(self, closed: bool, actor: str) -> Reply:
        with self.table() as table:
            self.trial = []
            return table.set_closed(closed, actor)

    def obey(self, actor: str, order: Change) -> Reply:
        with self.table() as table:
            reply = table.obey(actor, order)
            self.trial = self.trial if table.state.closed else []
            return reply

    def wait(self, until: Callable[[State], object], timeout: float) -> State:
        with self._changed:
            self._changed.wait_for(lambda: until(self.state), timeout)
        return self.state

    def wake(self) -> None:
        """Has those who wait look again."""
        with self._changed:
            self._changed.notify_all()

    def start(self) -> None:
        self._review_rules(every_warning=True)
        self._run(self._tick)
        for device in self.devices:
            self._run(partial(self._listen, device))

    @property
    def ready(self) -> bool:
        return not self._untried

    def stop(self) -> None:
        self._stop.set()
        for thread in self._threads:
            thread.join(2)

    def _run(self, work: Callable[[], None]) -> None:
        self._threads.append(threading.Thread(target=work, name=self.config.name, daemon=True))
        self._threads[-1].start()

    @contextmanager
    def _surviving(self) -> Iterator[Table]:
        with self.table() as table:
            try:
                yield table
            except Exception:
                log.exception("%s: internal error; the table goes on", self.config.name)

    def _listen(self, device: "Device") -> None:
        for testimony in device.testify(self._stop, lambda: self.state):
            with self._surviving() as table:
                if table.state.closed and isinstance(testimony, Reading) and testimony.type in ("card", "fault"):
                    self.trial = [*self.trial[1 - MOST_TRIAL :], testimony]
                table.hear(device.config.name, testimony)
            self._untried.discard(device.config.name)

    def _review_rules(self, *, every_warning: bool = False) -> None:
        """Outside the lock, since it takes a moment. At the start, that also has basic strategy ready for a card."""
        state = self.state
        if (rules := state.next_rules or state.rules) == self._reviewed:
            return
        self._reviewed = rules
        strategy_for(state.rules)
        found = [edge for edge in edges(rules) if every_warning or edge.favours_player]
        for warning in (warning for edge in found for warning in edge.in_english):
            log.warning("%s: warning: %s", self.config.name, warning)
        for sentence in {str(warning[0]): warning[0] for edge in found for warning in edge.warnings}.values():
            with self._surviving() as table:
                table.warn_of_rules(sentence)

    def _tick(self) -> None:
        while not self._stop.wait(1):
            try:
                self._review_rules()
            except Exception:
                log.exception("%s: the rules could not be reviewed; the table goes on", self.config.name)
            with self._surviving() as table:
                table.tick()
