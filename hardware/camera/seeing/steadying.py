"""A frame at a glance: a small copy, brought to the place and the light of the saved table."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from hardware.camera.geometry import Floats, Image, Pose
from hardware.camera.observation import Footprint
from hardware.sightings import Outline

_LANDMARKS, _ENOUGH = 60, 12  # corners that are followed, and the fewest that say anything
_FLOW = {"winSize": (11, 11), "maxLevel": 2, "criteria": (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03)}


@dataclass(frozen=True)
class Glimpse:
    frame: Image
    small: Image  # in the saved table's place, but in its own light
    gains: Floats  # for each colour, how much brighter it is than the saved table
    pose: Pose | None  # takes the saved picture's points to the frame's; None if the landmarks are not found


def grey(picture: Image) -> Image:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def levelled(picture: Image, gains: Floats) -> Image:
    """With a change of exposure or white balance undone."""
    return cv2.LUT(picture, (np.arange(256)[:, None, None] / gains).round().clip(0, 255).astype(np.uint8))


class Steadier:
    def __init__(self, empty: Image, zones: list[Outline], cards: Sequence[Footprint]) -> None:
        """`cards` are those read in the picture, which may leave it, and so are no landmarks."""
        height, width = empty.shape[:2]
        across = 640 if width > 2560 else 480  # which makes a card some 25 pixels wide
        self.scale, self._size = across / width, (across, max(2, round(height * across / width)))
        self.empty = self._shrink(empty)
        self.zones: Image = np.zeros(self.empty.shape[:2], np.uint8)
        for outline in zones:
            cv2.fillPoly(self.zones, [(np.array(outline) * self.scale).round().astype(np.int32)], (255,))
        self._grey, fixed = grey(self.empty), np.full_like(self.zones, 255)
        for card in cards:
            card.paint(fixed, 1 / self.scale, 0, 1.5)
        corners = cv2.goodFeaturesToTrack(self._grey, _LANDMARKS, 0.02, across / 24, mask=fixed)
        sharp = cv2.morphologyEx(self._grey, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8)) > 20  # not mere noise
        found = [] if corners is None else [(x, y) for x, y in corners[:, 0] if sharp[int(y), int(x)]]
        spread = len(found) >= _ENOUGH and np.ptp(found, axis=0)[0] > across / 3  # or they may all be on one arm
        self.landmarks = np.array(found if spread else [], np.float32).reshape(-1, 2)

    def _shrink(self, frame: Image) -> Image:
        # Sampling down to twice the size first costs the same for 4K as for 1080p.
        double = cv2.resize(frame, (2 * self._size[0], 2 * self._size[1]))
        return cv2.resize(double, self._size, interpolation=cv2.INTER_AREA)

    def glance(self, frame: Image) -> Glimpse:
        small = self._shrink(frame)
        ratios = (small[::12, ::12] + np.float32(4)) / (self.empty[::12, ::12] + np.float32(4))
        gains = np.median(ratios.reshape(-1, 3), axis=0)
        if not len(self.landmarks):
            return Glimpse(frame, small, gains, Pose(0, 1))
        picture = cv2.convertScaleAbs(grey(small), alpha=1 / float(gains.mean()))
        places, found, _ = cv2.calcOpticalFlowPyrLK(self._grey, picture, self.landmarks, None, **_FLOW)  # type: ignore[call-overload]
        found = found[:, 0] == 1
        matrix, agreeing = (None, None) if found.sum() < 4 else self._fit(self.landmarks[found], places[found])
        if matrix is None or agreeing is None or agreeing.sum() < max(5, len(self.landmarks) / 5):
            return Glimpse(frame, small, gains, None)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        small = cv2.warpAffine(small, matrix, self._size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        return Glimpse(frame, small, gains, Pose(complex(*matrix[:, 2]) / self.scale, complex(*matrix[:, 0])))

    @staticmethod
    def _fit(before: Floats, after: Floats) -> tuple[Image, Image]:
        return cv2.estimateAffinePartial2D(before, after, ransacReprojThreshold=0.7, maxIters=200)


def difference(one: Image, other: Image) -> Image:
    """At each pixel, that of the colour which differs most."""
    blue, green, red = cv2.split(cv2.absdiff(one, other))
    return cv2.max(cv2.max(blue, green), red)
