"""A low camera at work on the betting spots."""

from collections.abc import Callable

from hardware.camera.capture.decoding import Frame
from hardware.chips.reader import ChipReader
from hardware.chips.spots import SpotWatcher
from hardware.sightings import SpotNews
from kiosk.formats.chip_set import learned
from kiosk.formats.config import ChipCameraConfig
from kiosk.formats.layout import read_spots
from kiosk.journal.entries import CHIPS
from kiosk.station.camera import Watching, empty_table
from kiosk.table.state import State


class ChipCamera(Watching[SpotNews]):
    role = CHIPS
    config: ChipCameraConfig

    def __init__(self, config: ChipCameraConfig) -> None:
        self.config = config
        self.reader = ChipReader(threads=1)  # the cards come first
        self.start_afresh()
        self._heard = self.watcher  # the one whose news the table has

    def start_afresh(self) -> None:
        """From its files, as they are now."""
        self.spots = read_spots(self.config.layout) if self.config.layout.exists() else {}
        self.chip_set, empty = learned(self.config.chip_set), empty_table(self.config.layout)
        self.watcher = (
            SpotWatcher(self.spots, empty, self.reader, self.chip_set) if self.spots and empty is not None else None
        )

    def _give_up(self) -> list[SpotNews | str]:
        return list(self.watcher.see("lost")) if self.watcher else ["lost"]

    def _see(self, frame: Frame | str, state: Callable[[], State]) -> list[SpotNews | str]:
        if self._heard is not self.watcher:  # the table must forget what it was told of spots that are no more
            self._heard = self.watcher
            return ["unset"]
        if (watcher := self.watcher) and self.chip_set:
            return list(watcher.see(frame))
        return [frame if isinstance(frame, str) else "untaught" if watcher else "unset"]
