"""Finds cards that have come to rest. It reads only where something pale has changed and stopped moving."""

import cmath
import math
from dataclasses import dataclass

import cv2
import numpy as np

from hardware.camera.geometry import Image
from hardware.camera.reader import Card, Reader
from hardware.camera.scene import Box, Felt, Scene, Shape, centre_of, differs, grown, opened, overlap, share
from hardware.sightings import UNREAD

_WIDTH = 110  # pixels of card at which the reader is both quick and sure
_ZOOMS = (1, 1.25, 1.55, 0.9)  # frame after frame: a misreading at one size seldom repeats at another
_LIKELY = 0.86  # the mean probability from which three readings that agree are as good as two sure ones
_LEAST_CHANGE = 10  # small pixels


@dataclass
class Spot:
    """A card as one frame shows it."""

    code: str
    sure: bool
    shape: Shape
    probability: float = 0

    @property
    def centre(self) -> complex:
        return centre_of(self.shape)

    @property
    def width(self) -> float:
        return abs(self.shape[1] - self.shape[0])

    @property
    def angle(self) -> float:
        return math.degrees(cmath.phase(self.shape[3] - self.shape[0]))

    def is_at(self, other: "Spot", slack: float = 0.25) -> bool:
        return abs(self.centre - other.centre) < slack * self.width and turn(self, other) < 25


def turn(one: Spot, other: Spot) -> float:
    return abs(math.remainder(one.angle - other.angle, 180))


@dataclass(eq=False)
class _Patch:
    """A changed place that is being read, frame after frame."""

    box: Box
    tries: int
    spots: list[Spot]


class Spotter:
    def __init__(self, empty: Image, felt: Felt, reader: Reader) -> None:
        self._reader, self._felt = reader, felt
        self._previous = felt.small
        self._read = felt.small.copy()  # the table as it was last understood
        self._patches: list[_Patch] = []
        self.width = 0.0  # of a card, once one has been read
        self.moving: Image = np.zeros_like(felt.watched)
        self.changed: Image = self.moving
        self._printed = self._cards(reader.read(empty), 0j, 1)

    def look(self, scene: Scene, known: list[Spot]) -> list[Spot]:
        """The cards seen alike in two frames running, in the places that changed. `known` need no second frame."""
        self.moving = opened(grown(differs(scene.small, self._previous), 1), 2)
        self._previous = scene.small
        changed = self.changed = cv2.bitwise_and(differs(scene.small, self._read), self._felt.watched)
        before, self._patches = self._patches, []
        found: list[Spot] = []
        if cv2.countNonZero(changed) < _LEAST_CHANGE:
            return []
        for box in self._boxes(changed & scene.bright):
            met = [patch for patch in before if _meet(patch.box, box)]
            before = [patch for patch in before if patch not in met]
            patch = _Patch(box, min((each.tries for each in met), default=0), [s for each in met for s in each.spots])
            if cv2.countNonZero(self.moving[box]) > 0.04 * self.moving[box].size:
                self._patches += met  # an arm that passes does not undo the readings so far
            else:
                found += self._look_at(scene, patch, known)
        # Where a card has gone, the next one must count as a change even if it is the same card.
        rows, columns = np.nonzero(changed & ~scene.bright & ~grown(self.moving, 2))
        emptied = scene.cloth((rows, columns))
        rows, columns = rows[emptied], columns[emptied]
        self._read[rows, columns] = self._felt.small[rows, columns] = scene.small[rows, columns]
        return found

    def has_unread(self, scene: Scene) -> bool:
        """Whether something pale has changed in the last frame looked at, and is not understood yet."""
        return bool(self._boxes(self.changed & scene.bright))

    def _look_at(self, scene: Scene, patch: _Patch, known: list[Spot]) -> list[Spot]:
        box, zoom = patch.box, _ZOOMS[patch.tries % len(_ZOOMS)]
        # A neighbour that the crop cuts through is misplaced by the reader, and has not changed anyway.
        spots = [spot for spot in self._read_at(scene, box, zoom) if _is_in(box, scene, spot, self.changed)]
        spots += self._unread(scene, box, spots + known)
        decided = [verdict for spot in spots if (verdict := _verdict(spot, patch.spots, known))]
        if len(decided) == len(spots) or patch.tries >= 3 * len(_ZOOMS):
            self._read[box] = scene.small[box]
        else:
            self._patches.append(_Patch(box, patch.tries + 1, patch.spots + spots))
        return decided

    def _boxes(self, mask: Image) -> list[Box]:
        if cv2.countNonZero(mask) < _LEAST_CHANGE:
            return []
        _, _, stats, _ = cv2.connectedComponentsWithStats(grown(mask, 2))
        boxes = [np.s_[top : top + height, left : left + width] for left, top, width, height, _ in stats[1:].tolist()]
        return [box for box in boxes if cv2.countNonZero(mask[box]) >= _LEAST_CHANGE]

    def _read_at(self, scene: Scene, box: Box, zoom: float) -> list[Spot]:
        scale = self._felt.scale
        margin = 0.8 * (self.width or scene.frame.shape[1] / 18)
        (top, bottom), (left, right) = (
            (max(0, round(side.start / scale - margin)), round(side.stop / scale + margin)) for side in box
        )
        crop = scene.frame[top:bottom, left:right]
        if self.width:
            zoom *= _WIDTH / self.width if not 0.8 < _WIDTH / self.width < 1.25 else 1
            blend = cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR
            cards = self._reader.read(
                crop if zoom == 1 else cv2.resize(crop, None, fx=zoom, fy=zoom, interpolation=blend)
            )
        else:
            cards, zoom = self._reader.read_photograph(crop), 1
        spots = [spot for spot in self._cards(cards, complex(left, top), zoom) if self._is_real(scene, spot)]
        for spot in spots:
            if spot.sure and self._printed_on(spot) is None:
                self.width = 0.8 * self.width + 0.2 * spot.width if self.width else spot.width
                pixels = scene.small[scene.within(spot.shape)]
                if len(pixels):
                    self._felt.paper = np.percentile(pixels, 75, axis=0)
        return spots

    @staticmethod
    def _cards(cards: list[Card], origin: complex, zoom: float) -> list[Spot]:
        return [
            Spot(card.code, card.sure, [origin + complex(*xy) / zoom for xy in card.outline], card.probability)
            for card in cards
        ]

    def _printed_on(self, spot: Spot) -> Spot | None:
        return next((each for each in self._printed if overlap(spot.shape, each.shape) > 0.5), None)

    def _is_real(self, scene: Scene, spot: Spot) -> bool:
        """Not a card printed on the felt, nor one whose outline would lie on bare cloth."""
        printed = self._printed_on(spot)
        if (
            printed
            and share(scene.bare(scene.within(printed.shape))) > 0.25
            and (printed.code == spot.code or not spot.sure)
        ):
            return share(self._like_cloth(printed)) > 0.7  # it was a real card, left on the table at the start
        return share(scene.cloth(scene.within(spot.shape))) < 0.3

    def _like_cloth(self, printed: Spot) -> Image:
        empty = Scene(self._felt.small, self._felt)
        return empty.cloth(empty.within(printed.shape))

    def _unread(self, scene: Scene, box: Box, cards: list[Spot]) -> list[Spot]:
        """A card whose indices cannot be found, as under glare: paper that no known card accounts for."""
        if not self.width:
            return []
        scale = self._felt.scale
        free = scene.paper(box) & ~scene.bare(box) & (grown(self._felt.mask([c.shape for c in cards]), 1)[box] == 0)
        closed = cv2.morphologyEx(free.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
        spots = []
        for contour in cv2.findContours(opened(closed), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            rectangle = cv2.minAreaRect(contour)
            short, long = sorted(side / scale / self.width for side in rectangle[1])
            if cv2.contourArea(contour) > 0.35 * (self.width * scale) ** 2 and short > 0.7 and 1 < long < 3.2:
                shape = [complex(x + box[1].start, y + box[0].start) / scale for x, y in cv2.boxPoints(rectangle)]
                upright = abs(shape[1] - shape[0]) < abs(shape[3] - shape[0])
                spots.append(Spot(UNREAD, False, shape if upright else [*shape[1:], shape[0]]))
        return spots


def _verdict(spot: Spot, earlier: list[Spot], known: list[Spot]) -> Spot | None:
    """None until it has lain still for two frames, or for all the tries if it is unsure."""
    same = next((each for each in known if each.sure and each.is_at(spot, 0.15)), None)
    if same and (same.code == spot.code or not spot.sure):
        return Spot(same.code, True, spot.shape if spot.sure else same.shape)
    others = {each.code for each in known} - {spot.code, UNREAD}  # one of those lay here before it was moved
    readings = [spot, *(each for each in earlier if each.is_at(spot, 0.15) and each.code not in others)]
    if len(readings) < 2:
        return None
    best = max(
        readings, key=lambda each: sum(1 + other.sure for other in readings if other.code == each.code != UNREAD)
    )
    read = [each for each in readings if each.code != UNREAD]
    likely = len(read) >= 3 and sum(each.probability for each in read) >= _LIKELY * len(read)
    agreed = (likely or sum(each.sure for each in read) >= 2) and all(each.code == best.code for each in read)
    return Spot(best.code, agreed, best.shape) if agreed or len(readings) >= len(_ZOOMS) else None


def _is_in(box: Box, scene: Scene, spot: Spot, changed: Image) -> bool:
    pixels = scene.within(spot.shape)
    inside = [(side.start <= at) & (at < side.stop) for side, at in zip(box, pixels, strict=True)]
    return share(inside[0] & inside[1] & (changed[pixels] > 0)) > 0.04


def _meet(one: Box, other: Box) -> bool:
    return all(a.start < b.stop and b.start < a.stop for a, b in zip(one, other, strict=True))
