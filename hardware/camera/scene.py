"""A frame at a glance: a small copy, in which every pixel is felt, paper or something else."""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from hardware.camera.geometry import Image

SMALL = 480  # pixels across, which makes a card about 25 wide
CHANGE = 22  # levels of one colour; sensor noise is far below this once a frame is shrunk

Shape = Sequence[complex]  # a polygon, in the frame's own pixels
Box = tuple[slice, slice]
Pixels = tuple[Image, Image]  # rows and columns


def shrink(frame: Image) -> Image:
    height = round(frame.shape[0] * SMALL / frame.shape[1])
    # Sampling down to twice the size first costs the same for 4K as for 1080p.
    return cv2.resize(cv2.resize(frame, (2 * SMALL, 2 * height)), (SMALL, height), interpolation=cv2.INTER_AREA)


def differs(one: Image, other: Image) -> Image:
    blue, green, red = cv2.split(cv2.absdiff(one, other))
    return cv2.compare(cv2.max(cv2.max(blue, green), red), np.full(1, CHANGE, np.float64), cv2.CMP_GT)


def grown(mask: Image, by: int) -> Image:
    return cv2.dilate(mask, np.ones((2 * by + 1,) * 2, np.uint8))


def opened(mask: Image, by: int = 1) -> Image:
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((2 * by + 1,) * 2, np.uint8))


def like(pixels: Image, colour: Image, dimmest: float, brightest: float, tint: float) -> Image:
    """Whether pixels have a colour, but for how brightly they are lit."""
    ours, theirs = pixels.astype(np.float32) + 8, colour.astype(np.float32) + 8
    light, usual = ours.sum(-1, keepdims=True), theirs.sum(-1, keepdims=True)
    ratio = (light / usual)[..., 0]
    return np.asarray((abs(ours / light - theirs / usual).sum(-1) < tint) & (ratio > dimmest) & (ratio < brightest))


def centre_of(shape: Shape) -> complex:
    return sum(shape) / len(shape)


def points(shape: Shape, scale: float = 1) -> Image:
    return np.array([(point.real * scale, point.imag * scale) for point in shape], np.float32)


def overlap(one: Shape, other: Shape) -> float:
    """The share of a card that another covers."""
    ours, theirs = cv2.convexHull(points(one)), cv2.convexHull(points(other))
    return float(cv2.intersectConvexConvex(ours, theirs)[0]) / max(1, cv2.contourArea(ours))


class Felt:
    """The empty table, with whatever is printed on it."""

    def __init__(self, empty: Image, zones: Sequence[Shape]) -> None:
        self.scale = SMALL / empty.shape[1]
        self.small = shrink(empty)
        inside = self.mask(zones)
        self.watched = grown(inside, SMALL // 24)  # a long hand runs out of its zone
        self.colour = np.median(self.small[inside > 0], axis=0)
        self.paper: Image | None = None  # learnt from the cards that are read

    def mask(self, shapes: Sequence[Shape]) -> Image:
        mask = np.zeros(self.small.shape[:2], np.uint8)
        for shape in shapes:
            cv2.fillPoly(mask, [points(shape, self.scale).round().astype(np.int32)], (255,))
        return mask


class Scene:
    def __init__(self, frame: Image, felt: Felt) -> None:
        self.frame, self.felt, self.small = frame, felt, shrink(frame)

    @cached_property
    def bright(self) -> Image:
        """Whatever might be a card: lighter than the cloth in its weakest colour."""
        low = float(min(self.felt.colour.min() + 30, 235))
        return cv2.inRange(self.small, np.full(3, low), np.full(3, 255.0))

    def around(self, centre: complex, reach: float) -> Box:
        x, y, reach = (value * self.felt.scale for value in (centre.real, centre.imag, reach))
        return np.s_[
            max(0, round(y - reach)) : max(1, round(y + reach)), max(0, round(x - reach)) : max(1, round(x + reach))
        ]

    def cloth(self, where: Box | Pixels) -> Image:
        return like(self.small[where], self.felt.colour, 0.4, 1.6, 0.13)

    def bare(self, where: Box | Pixels) -> Image:
        """Cloth, or the print that belongs there."""
        return np.asarray(self.cloth(where) | like(self.small[where], self.felt.small[where], 0.65, 1.25, 0.1))

    def paper(self, where: Box | Pixels) -> Image:
        colour = np.full(3, 230) if self.felt.paper is None else self.felt.paper
        return like(self.small[where], colour, 0.7, 1.35, 0.06)

    def within(self, shape: Shape) -> Pixels:
        """The pixels of a card, short of its edge, which is never placed exactly."""
        centre = centre_of(shape)
        mask = self.felt.mask([[centre + 0.85 * (point - centre) for point in shape]])
        left, top, width, height = cv2.boundingRect(mask)
        rows, columns = np.nonzero(mask[top : top + height, left : left + width])
        return rows + top, columns + left


def share(pixels: Image) -> float:
    return float(pixels.mean()) if pixels.size else 0.0
