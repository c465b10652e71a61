"""Places in a picture, and the upright cuts that the networks see. A point is the complex x + yj, y downwards."""

import cmath
import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[Any]  # BGR pixels or a mask, in 0..255; OpenCV's annotations do not keep the dtype
Floats = NDArray[np.floating[Any]]


def pixel(point: complex) -> tuple[int, int]:
    return round(point.real), round(point.imag)


class Pose(NamedTuple):
    """A frame of reference on a corner index: its centre, and one index height to its right as it reads."""

    origin: complex
    unit: complex

    @property
    def height(self) -> float:
        return abs(self.unit)

    def to_picture(self, point: complex) -> complex:
        return self.origin + self.unit * point

    def to_local(self, point: complex) -> complex:
        return (point - self.origin) / self.unit

    def moved(self, shift: complex, twist: complex) -> "Pose":
        """Shifted in its own frame, then scaled by exp(twist.real) and turned by twist.imag radians."""
        return Pose(self.to_picture(shift), self.unit * cmath.exp(twist))

    def move_to(self, other: "Pose") -> tuple[complex, complex]:
        """The shift and twist that lead to the other pose."""
        return self.to_local(other.origin), cmath.log(other.unit / self.unit)

    def apart(self, other: "Pose") -> float:
        """The distance between two indices, in heights of the smaller."""
        return abs(self.origin - other.origin) / min(self.height, other.height)

    def resized(self, height: float) -> "Pose":
        return Pose(self.origin, self.unit * height / self.height)


@dataclass(frozen=True)
class Window:
    """The shape of a cut: its size, where the pose's origin falls in it, and the pixels to one unit of the pose."""

    width: int
    height: int
    origin: complex
    scale: float


INDEX_WINDOW = Window(48, 48, 23.5 + 23.5j, 34)  # wide enough for the edge of the nearest large pip
CARD_WINDOW = Window(64, 48, 31.5 + 9.5j, 15)  # its unit is the reach from the index to the centre of the card
USUAL_REACH = 2.4  # in index heights


class Pyramid:
    """A picture and its halvings, made when first needed."""

    def __init__(self, picture: Image) -> None:
        self._levels = [picture]

    def __getitem__(self, level: int) -> Image:
        while len(self._levels) <= level:
            self._levels.append(cv2.pyrDown(self._levels[-1]))
        return self._levels[level]

    def cut(self, pose: Pose, window: Window) -> Image:
        """The upright view of a pose, taken from a level small enough not to alias."""
        level = max(0, math.floor(math.log2(pose.height / window.scale) + 0.35))
        step = pose.unit / window.scale / 2**level
        start = pose.origin / 2**level - step * window.origin
        matrix = np.array([[step.real, -step.imag, start.real], [step.imag, step.real, start.imag]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(self[level], matrix, (window.width, window.height), flags=flags)
