"""Whether a camera's picture can be trusted: not frozen, dark, blurred or moved."""

import cv2
import numpy as np

from hardware.camera.geometry import Image
from hardware.camera.scene import Felt, grown, shrink

_BLACK = 12
_EVERY, _LASTING = 0.5, 1.5  # seconds between checks, and for which a fault must last: an arm passes sooner


def _grey(picture: Image) -> Image:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def is_black(frame: Image) -> bool:
    """As a camera's or a recording's first frames often are. Such a frame cannot stand for the empty table."""
    return float(_grey(frame[::8, ::8]).mean()) < _BLACK


def _edges(grey: Image, least: float) -> Image:
    return np.asarray(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > least, np.uint8)


class Health:
    """Judges by the edges outside the zones, such as the table's rim, since those stay put while cards come and go."""

    def __init__(self, empty: Image, felt: Felt, *, live: bool) -> None:
        self._live, self._shape = live, empty.shape
        grey = _grey(felt.small)
        self._light = float(grey.mean())
        self._landmarks = (_edges(grey, 40) > 0) & (felt.watched == 0)
        rows, columns = (np.round((at + 0.5) / felt.scale).astype(int) for at in np.nonzero(self._landmarks))
        if (
            not len(columns) or np.ptp(columns) < empty.shape[1] / 2
        ):  # not a table's rim: perhaps an arm, that will leave
            rows = columns = columns[:0]
        every = max(1, len(rows) // 400)
        self._spots = rows[::every], columns[::every]
        self._sharpness = self._measure(empty)
        self._sample: Image | None = None
        self._checked = self._sound = -np.inf
        self.fault = ""

    def check(self, now: float, frame: Image) -> str:
        """The fault, or nothing."""
        if frame.shape != self._shape:
            self.fault = "resized"
        elif now - self._checked >= _EVERY:
            self._checked, fault = now, self._fault(frame)
            if not fault or self._sound < 0:
                self._sound = max(now, 0)
            if not fault or now - self._sound >= _LASTING:
                self.fault = fault
        return self.fault

    def _fault(self, frame: Image) -> str:
        before, self._sample = self._sample, frame[::16, ::16].copy()
        grey = _grey(shrink(frame))
        light = float(grey.mean())
        if light < max(_BLACK, 0.35 * self._light):
            return "dark"
        if self._live and before is not None and np.array_equal(before, self._sample):
            return "frozen"  # a working sensor never gives the same frame twice
        if len(self._spots[0]) < 100:
            return ""
        if grown(_edges(grey, 15 * light / self._light), 1)[self._landmarks].mean() < 0.5:
            return "moved"
        return "blurred" if self._measure(frame) < 0.4 * self._sharpness * light / self._light else ""

    def _measure(self, frame: Image) -> float:
        """The steepest step between neighbouring pixels near each landmark."""
        if not len(self._spots[0]):
            return 0
        rows, columns = (at[:, None, None] for at in self._spots)
        near = np.arange(-6, 7)
        rows, columns = (rows + near[:, None]).clip(0, len(frame) - 1), (columns + near).clip(0, frame.shape[1] - 1)
        patches = frame[rows, columns, 1].astype(np.int16)
        steps = [abs(np.diff(patches, axis=axis)).max(axis=(1, 2)) for axis in (1, 2)]
        return float(np.median(np.maximum(*steps)))
