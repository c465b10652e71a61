"""Reads the playing cards in a picture by their corner indices."""

from itertools import product
from statistics import fmean

import cv2
import numpy as np

from hardware.camera.geometry import INDEX_WINDOW, USUAL_REACH, Image, Pose, Pyramid
from hardware.camera.reading.grouping import Corner, ReadCard, cards_of
from hardware.camera.reading.networks import MODEL, SYMMETRIC, Finder, Namer, Naming, Placement, Placer

FOUND = 0.2  # the finder's score from which the namer is asked
LEAST_HEIGHT = 16  # pixels of index, from the top of the rank to the foot of the suit, needed to read reliably
MOST_CANDIDATES = 2000
MOST_ENLARGED = 4_000_000  # pixels: a smaller picture is searched at twice its size too, if its cards seem tiny
TILE, OVERLAP = 2048, 96
GLANCES = [(0.02, -0.08), (-0.02, 0.06), (0.02j, 0.07j - 0.03), (-0.02j, -0.07j - 0.03)]  # shifts and twists
BOLD_GLANCES = [(0, -0.16), (0, 0.13), (0.04, 0), (-0.04, 0), (0.04j, 0), (-0.04j, 0), (0, 0.14j), (0, -0.14j)]
MOST_TRUST = 1.25  # the most by which an index's size multiplies the namer's log odds; more gave sure and wrong cards
Hit = tuple[float, Pose]


def _mean(looks: list[Naming], trust: float = 1) -> Naming:
    faces = np.exp(trust * np.mean([np.log(look.faces + 1e-12) for look in looks], axis=0))
    return Naming(looks[0].pose, trust * fmean(look.real for look in looks), faces / faces.sum())


class Reader:
    """Holds the networks. Pictures are BGR arrays of bytes, as OpenCV gives them."""

    def __init__(self, threads: int = 2) -> None:
        self._finder = Finder(MODEL / "finder.onnx", threads)
        self._namer = Namer(MODEL / "namer.onnx", threads)
        self._placer = Placer(MODEL / "placer.onnx", threads)

    def read(self, frame: Image) -> list[ReadCard]:
        """The cards in a fixed camera's frame, or part of one, whose indices are 16 to 60 pixels high."""
        return self._cards(Pyramid(frame), self._find(frame))

    def read_photograph(self, picture: Image) -> list[ReadCard]:
        """The cards in a picture, whatever their size."""
        pyramid = Pyramid(picture)
        levels = max(1, (min(picture.shape[:2]) // 48).bit_length())
        found = [hit for level in range(levels) for hit in self._find(pyramid[level], 2**level)]
        cards = self._cards(pyramid, found, photograph=True)
        tiny = not cards or any(card.index_height < LEAST_HEIGHT for card in cards)
        if tiny and picture.shape[0] * picture.shape[1] <= MOST_ENLARGED:
            cards = self._cards(
                pyramid, found + self._find(cv2.resize(picture, None, fx=2, fy=2), 0.5), photograph=True
            )
        return cards

    def is_mirrored(self, picture: Image) -> bool:
        """Whether the picture reads clearly better when flipped. Aces, eights and queens cannot tell."""

        def telling(view: Image) -> int:
            cards = self.read_photograph(view)
            return sum(len(card.indices) for card in cards if card.sure and card.code[0] not in SYMMETRIC)

        flipped = telling(cv2.flip(picture, 1))
        return flipped >= 2 and flipped >= 2 * telling(picture) + 2

    def _find(self, picture: Image, scale: float = 1) -> list[Hit]:
        """Searches in overlapping tiles, which bounds the memory. An index in an overlap is found twice."""
        rows, columns = (range(0, max(1, side - OVERLAP), TILE - OVERLAP) for side in picture.shape[:2])
        return [
            (score, Pose((pose.origin + complex(left, top)) * scale, pose.unit * scale))
            for top, left in product(rows, columns)
            for score, pose in self._finder(picture[top : top + TILE, left : left + TILE], FOUND)
        ]

    def _cards(self, pyramid: Pyramid, found: list[Hit], photograph: bool = False) -> list[ReadCard]:
        named = self._name(pyramid, sorted(found, key=lambda hit: -hit[0])[:MOST_CANDIDATES])
        named = [(score, self._reconsidered(pyramid, naming, photograph)) for score, naming in named]
        placings = self._place(pyramid, [naming.pose for _, naming in named])
        return cards_of([Corner(*pair, placing) for pair, placing in zip(named, placings, strict=True)])

    def _name(self, pyramid: Pyramid, hits: list[Hit]) -> list[tuple[float, Naming]]:
        """Two looks: the first straightens the cut for the second. Each drops what is no index, or is one again."""
        for least, gap in ((-3, 0.12), (-1, 0.35)):
            namings = self._namer(pyramid, [pose for _, pose in hits])
            named: list[tuple[float, Naming]] = []
            for (score, _), naming in zip(hits, namings, strict=True):
                if naming.real > least and all(naming.pose.apart(other.pose) > gap for _, other in named):
                    named.append((score, naming))
            hits = [(score, naming.pose) for score, naming in named]
        return named

    def _reconsidered(self, pyramid: Pyramid, naming: Naming, photograph: bool) -> Naming:
        """An index that is not plain gets the mean of several looks, each cut a little differently.

        A photograph has no next frame, so there it gets more looks, and is trusted more if it is larger than the
        namer's cut. That narrows the margin against a wrong card, which is not worth it for a frame.
        """
        if naming.real > 5 and naming.faces.max() > 0.985:
            return naming
        looks = [naming, *self._namer(pyramid, [naming.pose.moved(*glance) for glance in GLANCES])]
        mean = _mean(looks)
        if not photograph or mean.real < 0:
            return mean
        looks += self._namer(pyramid, [naming.pose.moved(*glance) for glance in BOLD_GLANCES])
        return _mean(looks, trust=min(max(naming.pose.height / INDEX_WINDOW.scale, 1), MOST_TRUST))

    def _place(self, pyramid: Pyramid, poses: list[Pose]) -> list[Placement]:
        """Two looks: the first finds how large the card is beside its index."""
        guesses = self._placer(pyramid, [pose.resized(pose.height * USUAL_REACH) for pose in poses])
        reaches = [
            max(pose.height / 2, abs(guess.centre - pose.origin)) for pose, guess in zip(poses, guesses, strict=True)
        ]
        return self._placer(pyramid, list(map(Pose.resized, poses, reaches)))
