"""Says which of two overlapping cards lies on top, by their edges and cut-off pips."""

import cmath
import math
from collections.abc import Sequence

import cv2
import numpy as np

from hardware.camera.geometry import Floats, Image
from hardware.camera.reading.networks import MODEL, Network

CUT = 96  # pixels each way
MARGIN = 0.2  # card widths that the cut shows around the overlap
LEAST_OVERLAP = 0.01  # square card widths


def _points(outline: Sequence[complex]) -> Floats:
    return np.array(outline, np.complex64).view(np.float32).reshape(-1, 2)


def overlap(frame: Image, one: Sequence[complex], other: Sequence[complex]) -> Image | None:
    """A square cut of where two cards overlap, if they do: blue, green, red, and a mask of each card."""
    width = (abs(one[1] - one[0]) + abs(other[1] - other[0])) / 2
    area, shared = cv2.intersectConvexConvex(_points(one), _points(other))
    if area <= LEAST_OVERLAP * width**2:
        return None
    centre, sides, degrees = cv2.minAreaRect(shared)
    heading = cmath.rect(1, math.radians(degrees))
    across, down = (
        turn * heading * (max(side, MARGIN * width) + 2 * MARGIN * width) / CUT
        for turn, side in zip((1, 1j), sides, strict=True)
    )
    start = complex(*centre) - (across + down) * (CUT - 1) / 2
    to_cut = cv2.invertAffineTransform(_points([across, down, start]).T)
    # An edge is one pixel wide and would fall between the samples, so the cut is made at twice its size and halved.
    fine = cv2.warpAffine(frame, 2 * to_cut + [0, 0, 0.5], (2 * CUT, 2 * CUT))
    masks = [np.zeros((CUT, CUT), np.uint8) for _ in range(2)]
    for mask, outline in zip(masks, (one, other), strict=True):
        corners = cv2.transform(_points(outline)[None], to_cut)[0]
        cv2.fillConvexPoly(mask, (16 * corners).astype(np.int32), 255, cv2.LINE_AA, shift=4)
    return np.dstack([cv2.resize(fine, (CUT, CUT), interpolation=cv2.INTER_AREA), *masks])


class Stacker(Network):
    def __init__(self, threads: int = 2) -> None:
        super().__init__(MODEL / "stacker.onnx", threads)

    def __call__(self, frame: Image, one: Sequence[complex], other: Sequence[complex]) -> float:
        """Log odds that `other` lies on top of `one`. Each is four corners, clockwise, the first two a width apart."""
        if (other[0].real, other[0].imag) < (one[0].real, one[0].imag):  # so that both orders get the very same cut
            return -self(frame, other, one)
        cut = overlap(frame, one, other)
        return 0.0 if cut is None else float(self._run(cut[None])[0])
