"""A table's camera at work: frames to looks, its health, and the pictures that are kept."""

import logging
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Generic, TypeVar

import cv2
import numpy as np

from hardware.camera.capture import live
from hardware.camera.capture.decoding import Frame
from hardware.camera.following import Following
from hardware.camera.geometry import Image
from hardware.camera.pictures import PictureError, load
from hardware.camera.seeing.eye import Eye
from hardware.camera.seeing.observer import Networks
from hardware.sightings import Look, News, Outline
from kiosk.formats.config import CameraConfig
from kiosk.formats.layout import check_fit, empty_table_file, read_layout
from kiosk.journal.entries import CAMERA
from kiosk.phrase import Refused
from kiosk.station.album import Album
from kiosk.table.state import State

log = logging.getLogger(__name__)

N = TypeVar("N")  # what it has to tell, besides its faults

_LASTING = 1.0  # seconds for which a doubt must last to deserve a picture


def empty_table(layout: Path) -> Image | None:
    """The picture saved with the layout."""
    try:
        return load(empty_table_file(layout))
    except PictureError:
        return None


def open_eye(zones: Mapping[int, Outline], empty: Image | None, first: Image, networks: Networks) -> Eye:
    check_fit(zones, *(first if empty is None else empty).shape[1::-1])
    return Eye(zones, empty, networks)


def jpeg(picture: Image, widest: int = 1920) -> bytes:
    if (zoom := widest / picture.shape[1]) < 1:
        picture = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()


class Watching(ABC, Generic[N]):
    """What a camera of either kind does with its frames."""

    config: CameraConfig
    frame: Image | None = None

    def testify(self, stop: threading.Event, state: Callable[[], State]) -> Iterator[N | str]:
        """A fault, or its end, is told once."""
        told = None
        for frame in live.watch(self.config.source, self.config.size, stop):
            self.frame = None if isinstance(frame, str) else frame.image
            try:
                news = self._see(frame, state)
            except Exception:
                log.exception("internal error in %s; it starts afresh", self.config.name)
                news = self._give_up()
            yield from [each for each in news if each != told]
            told = next((each for each in reversed(news) if isinstance(each, str)), told)
            self.keep_picture(state())

    @abstractmethod
    def _see(self, frame: Frame | str, state: Callable[[], State]) -> list[N | str]: ...

    @abstractmethod
    def _give_up(self) -> list[N | str]: ...

    def keep_picture(self, state: State) -> None:
        """Once the table has heard of a frame."""


class Camera(Watching[Look]):
    role = CAMERA

    def __init__(self, config: CameraConfig, album: Album) -> None:
        self.config = config
        self.zones = read_layout(config.layout) if config.layout.exists() else {}
        self._networks = Networks()
        self.reader = self._networks.reader
        self._album = album
        self._eyes: tuple[Following, Eye] | None = None
        self._subject: tuple[object, ...] = ()  # what the table shows that may deserve a picture
        self._due: float | None = None

    def _give_up(self) -> list[News]:
        self._eyes = None
        return ["lost"]

    def _see(self, frame: Frame | str, state: Callable[[], State]) -> list[News]:
        """`state` gives the round to pick up from the felt, whenever the camera starts."""
        if (eyes := self._eyes) is None:
            if isinstance(frame, str) or not self.zones:
                return [frame if isinstance(frame, str) else "unset"]
            try:
                eye = open_eye(self.zones, empty_table(self.config.layout), frame.image, self._networks)
            except Refused:
                return ["resized"]
            # Numbers from the clock are never those that an earlier run left in the journal.
            following = Following(self.zones, int(time.time() * 1000), state().last_seen)
            self._eyes = eyes = following, eye
        following, eye = eyes
        return list(following.take(frame if isinstance(frame, str) else following.see(eye, frame)))

    def keep_picture(self, state: State) -> None:
        """One when a round's last card is down, and one for each doubt that lasts."""
        doubts, now = tuple(state.doubts) if state.follower.begun else (), time.monotonic()
        subject = (state.number, doubts) if doubts or state.follower.felt.complete else ()
        if subject != self._subject:
            self._subject, self._due = subject, (now + _LASTING * bool(doubts)) if subject else None
        if self._due is not None and now >= self._due and self.frame is not None:
            self._due = None
            self._album.keep(state.number, state.seq, "check" if doubts else "result", jpeg(self.frame))

    def picture(self, zone: int | None = None) -> bytes | None:
        if (frame := self.frame) is None:
            return None
        if zone in self.zones:
            left, top, width, height = cv2.boundingRect(np.array(self.zones[zone], np.int32))
            frame = frame[max(0, top) : top + height, max(0, left) : left + width]
        return jpeg(frame) if frame.size else None

    def start_afresh(self, zones: Mapping[int, Outline]) -> None:
        """A new layout and its picture have been saved."""
        self.zones, self._eyes = dict(zones), None
