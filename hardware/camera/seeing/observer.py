"""Makes an observation of each frame that has changed. It reads only cards that have come to rest since it last did."""

from collections.abc import Sequence
from itertools import combinations
from math import inf

import cv2
import numpy as np

from hardware.camera.geometry import Image, Pose
from hardware.camera.observation import Footprint, Ground, Observation, Points, share
from hardware.camera.reading.networks import SYMMETRIC
from hardware.camera.reading.reader import Reader
from hardware.camera.seeing.plane import Plane
from hardware.camera.seeing.readings import Opinion, Readings, ink, joined
from hardware.camera.seeing.stacker import Stacker
from hardware.camera.seeing.steadying import Glimpse, Steadier, difference, levelled
from hardware.camera.seeing.surveyor import Surveyor

Box = tuple[slice, slice]  # rows and columns of the small picture

_CHANGE = 24  # levels of one colour; sensor noise is far below this once a frame is shrunk
_LEAST_CHANGE = 10  # small pixels
_SURVEYED = 16, 44  # the small picture is resized for the surveyor if a card's width in it is outside these
_ZOOMS = (1, 1.25, 0.85, 1.55, 1.1, 1.4)  # at which a place is read, until all there is sure
_PAIR = np.ones((2, 2), np.uint8)


def _differs(one: Image, other: Image) -> Image:
    return cv2.threshold(difference(one, other), _CHANGE, 255, cv2.THRESH_BINARY)[1]


def _is_as_before(before: Opinion, now: Opinion) -> bool:
    return before.code == now.code and before.shares_an_index(now)


def _but(mask: Image, other: Image) -> Image:
    return cv2.bitwise_and(mask, cv2.bitwise_not(other))


def _square(reach: int) -> Image:
    return np.ones((2 * reach + 1,) * 2, np.uint8)


class Networks:
    def __init__(self, threads: int = 2) -> None:
        self.reader, self.surveyor, self.stacker = Reader(threads), Surveyor(threads), Stacker(threads)


class Observer:
    def __init__(self, steadier: Steadier, printed: list[Opinion], networks: Networks) -> None:
        self._networks, self._scale = networks, steadier.scale
        self._saved, self._empty = steadier.empty, steadier.empty
        self._zones = steadier.zones
        self._watched: Image = cv2.dilate(steadier.zones, _square(steadier.zones.shape[1] // 16))  # long hands run out
        self.printed = printed  # what the reader makes of the empty table, such as a picture of an ace
        self._plane = Plane()
        self._cards: list[Readings] = []
        self._on_top: dict[tuple[Readings, Readings], float] = {}
        self._previous = self._surveyed = self._understood = np.zeros_like(steadier.empty)
        self._ground: Image = np.zeros((1, 1), np.uint8)
        blank: Image = np.zeros_like(steadier.zones)
        self._faces = self._hands = self._edges = self._moving = self._stale = blank
        self._looks: Image = np.zeros_like(steadier.zones)  # how many more readings each place is due
        self.changed_at = -inf
        self.mirrored = False

    def take_for_cards(self, printed: Sequence[Opinion]) -> None:
        """These were real cards that lay on the table when it was saved, so paint them out of that picture."""
        mask = self._mask([each.at for each in printed], 1.35)
        self._empty = cv2.inpaint(self._empty, mask, 3, cv2.INPAINT_TELEA)
        self.printed = [each for each in self.printed if each not in printed]
        self._surveyed = np.zeros_like(self._surveyed)

    def take_for_print(self, cards: Sequence[Footprint]) -> None:
        mask = self._mask(cards, 1.35)[..., None]
        self._empty, self._surveyed = np.where(mask, self._saved, self._empty), np.zeros_like(self._surveyed)

    def have_left(self, glance: Glimpse) -> list[Opinion]:
        """Cards that were taken for print, and whose place now shows bare felt without them."""
        other, left = _differs(self._previous, cv2.blur(self._saved, (3, 3))), []
        for card in filter(lambda card: card.sure, self.printed):
            rows, columns = self._cells(card.at.samples)
            if share(other[rows, columns] > 0) > 0.6 and self._bare(card.at) > 0.9:
                box = np.s_[rows.min() : rows.max(), columns.min() : columns.max()]
                if not any(map(card.shares_an_index, self._readings(glance, box, 1))):  # else only a shadow fell on it
                    left.append(card)
        return left

    def look(self, now: float, glance: Glimpse) -> None:
        soft = cv2.blur(levelled(glance.small, glance.gains), (3, 3))
        previous, self._previous = self._previous, soft
        changed = cv2.countNonZero(cv2.bitwise_and(_differs(soft, self._surveyed), self._watched)) >= _LEAST_CHANGE
        if not (changed or self._looks.any() or self._moving.any()):
            return
        self.changed_at = now
        self._moving = cv2.dilate(_differs(soft, previous), _square(1)) & self._watched if changed else self._looks * 0
        if changed:
            self._survey(glance, soft)
        # The surveyor may take a card between two hands for more hand, so hands are read too when all is still.
        still = _but(self._faces, self._moving) if self._moving.any() else cv2.bitwise_or(self._faces, self._hands)
        fresh: Image = cv2.morphologyEx(cv2.bitwise_and(_differs(soft, self._understood), still), cv2.MORPH_OPEN, _PAIR)
        for box in self._boxes(fresh | (self._looks > 0) * still):
            self._read(glance, box, fresh, still[box])
            self._understood[box] = cv2.copyTo(soft[box], still[box], self._understood[box].copy())
        self._looks[(self._faces | self._hands) == 0] = 0
        self._stale = _differs(soft, self._understood) & (self._faces | self._hands)
        self._stack(glance)

    def observation(self, now: float, *, inherited: bool) -> Observation:
        cards = [card for card in self._cards if self._shows(card)]
        pairs = combinations(enumerate(cards), 2)
        on_top = {(i, j): odds for (i, one), (j, other) in pairs if (odds := self._on_top.get((one, other)))}
        return Observation(now, [card.spot() for card in cards], self._ground, 2 / self._scale, on_top, inherited)

    def _survey(self, glance: Glimpse, soft: Image) -> None:
        pictures, width = [glance.small, self._empty], self._plane.width * self._scale
        height, across = soft.shape[:2]
        if width and not _SURVEYED[0] < width < _SURVEYED[1]:
            zoom = min(2, sum(_SURVEYED) / 2 / width)
            pictures = [cv2.resize(each, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA) for each in pictures]
        ground = cv2.resize(self._networks.surveyor(*pictures), (across, height), interpolation=cv2.INTER_NEAREST)
        self._ground, self._surveyed = np.ascontiguousarray(ground[::2, ::2]), soft
        self._faces = (ground == Ground.FACE) * self._watched
        self._hands = (ground == Ground.HAND) * self._zones
        # An index lies at a card's very edge, which the surveyor gives only to the nearest cell.
        self._edges = cv2.dilate(self._faces, _square(2)) | self._hands
        # Where a card has gone, the next one must be read even if it is the same card.
        self._understood = cv2.copyTo(soft, (ground == Ground.BARE).view(np.uint8), self._understood.copy())
        self._cards = [card for card in self._cards if not self._is_off_the_table(card.best)]

    def _boxes(self, mask: Image) -> list[Box]:
        reach = max(2, round(self._plane.width * self._scale / 4))
        _, _, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(mask, _square(reach)))
        boxes = [np.s_[top : top + height, left : left + width] for left, top, width, height, _ in stats[1:].tolist()]
        small = [box for box in boxes if cv2.countNonZero(mask[box]) < _LEAST_CHANGE]
        for box in small:
            self._looks[box] *= self._moving[box] > 0
        return [box for box in boxes if box not in small]

    def _read(self, glance: Glimpse, box: Box, fresh: Image, still: Image) -> None:
        """A changed place is read afresh, and at once a second time. If a doubt remains, again in the next frames."""
        due = len(_ZOOMS) if cv2.countNonZero(fresh[box]) >= _LEAST_CHANGE else int(self._looks[box].max())
        changed = [card for card in self._cards if self._is_in(box, card.best) and self._looks_new(card.best, fresh)]
        touched: set[Readings] = set()
        for _ in range(2 if due == len(_ZOOMS) else 1):
            readings, due = joined(filter(self._is_real, self._readings(glance, box, _ZOOMS[-due]))), due - 1
            # A neighbour that the crop cuts through is misplaced by the reader, and has not changed anyway.
            for reading in (each for each in readings if self._is_in(box, each)):
                touched.add(self._count(reading, [card for card in changed if card not in touched]))
            if all(card.sure for card in touched):
                break
        self._cards = [card for card in self._cards if card in touched or card not in changed]
        cards = [card for card in self._cards if self._is_in(box, card.best) or card in touched]
        free = _but(
            still & self._faces[box], self._mask([card.best.at for card in self._cards if card.sure], 1.25)[box]
        )
        unread = cv2.countNonZero(free) > 0.15 * (self._plane.width * self._scale) ** 2
        self._looks[box] = (still > 0) * due * (unread or not all(card.sure for card in cards))
        if any(card.sure and card.best.code[0] not in SYMMETRIC for card in self._cards):
            self.mirrored = False
        elif unread and due == 1:
            self.mirrored |= self._networks.reader.is_mirrored(self._crop(glance, box)[0])

    def _count(self, reading: Opinion, changed: list[Readings]) -> Readings:
        """Adds a reading to those of its card. A card that has changed keeps them only if it reads as it did."""
        reading = reading._replace(misfit=self._bare(reading.at))
        same = [card for card in self._cards if reading.is_of(card.best)]
        kept = [card for card in same if card not in changed or _is_as_before(card.best, reading)]
        card = max(kept, key=lambda card: card.sure, default=None) or Readings(reading)
        if kept:
            card.add(reading)
        self._cards = [card, *(other for other in self._cards if other not in same)]
        if card.sure:
            self._plane.learn(reading.at)
        return card

    def _crop(self, glance: Glimpse, box: Box) -> tuple[Image, complex]:
        margin = 0.7 * (self._plane.width or glance.frame.shape[1] / 18)
        (top, bottom), (left, right) = (
            (max(0, round(side.start / self._scale - margin)), round(side.stop / self._scale + margin)) for side in box
        )
        return glance.frame[top:bottom, left:right], complex(left, top)

    def _readings(self, glance: Glimpse, box: Box, zoom: float) -> list[Opinion]:
        (crop, corner), reader, pose = self._crop(glance, box), self._networks.reader, glance.pose
        assert pose
        above, back = self._plane.overhead(crop, corner + complex(*crop.shape[1::-1]) / 2, zoom)
        cards = reader.read(above) if self._plane.width else reader.read_photograph(above)
        return [Opinion.of(card, lambda point: pose.to_local(corner + back(point))) for card in cards]

    def _is_real(self, reading: Opinion) -> bool:
        """An index on a card's face and at rest: not print, nor a chip, nor a card in flight."""
        if any(each.code == reading.code and each.shares_an_index(reading) for each in self.printed):
            return False
        if self._is_off_the_table(reading):
            return False
        return any(
            self._on(self._edges, index) > 0.5 and not self._on(self._moving, index) for index in reading.indices
        )

    def _stack(self, glance: Glimpse) -> None:
        assert glance.pose
        cards = [card for card in self._cards if self._shows(card)]
        self._on_top = {pair: odds for pair, odds in self._on_top.items() if set(pair) <= set(self._cards)}
        for pair in combinations(cards, 2):
            if pair not in self._on_top:
                one, other = (list(map(glance.pose.to_picture, card.best.at.corners())) for card in pair)
                near = pair[0].best.at.distance(pair[1].best.at) < 2
                self._on_top[pair] = round(self._networks.stacker(glance.frame, one, other), 1) if near else 0

    # The small picture at the places of cards

    def _cells(self, points: Points) -> tuple[Image, Image]:
        rows, columns = self._faces.shape
        points = points * self._scale
        return points.imag.astype(int).clip(0, rows - 1), points.real.astype(int).clip(0, columns - 1)

    def _ground_at(self, points: Points) -> Image:
        rows, columns = self._cells(points)
        return np.asarray(self._ground[rows // 2, columns // 2])

    def _on(self, mask: Image, index: Pose) -> float:
        return share(mask[self._cells(ink(index))] > 0)

    def _shows(self, card: Readings) -> bool:
        """A hand may come and go, and the card be known again without reading, if it looks as it did."""
        in_view = [index for index in card.best.indices if self._on(self._edges, index) > 0.5]
        legible = any(not self._on(self._stale, index) for index in in_view)
        return legible and not self._has_new_face(card.best, self._stale)

    def _looks_new(self, reading: Opinion, stale: Image) -> bool:
        return any(self._on(stale, index) for index in reading.indices) or self._has_new_face(reading, stale)

    def _has_new_face(self, reading: Opinion, stale: Image) -> bool:
        cells = self._cells(reading.at.samples)
        return share((stale[cells] & self._faces[cells]) > 0) > 0.1

    def _bare(self, card: Footprint) -> float:
        return share(self._ground_at(card.samples) == Ground.BARE)

    def _is_off_the_table(self, reading: Opinion) -> bool:
        return self._bare(reading.at) > 0.4

    def _is_in(self, box: Box, reading: Opinion) -> bool:
        rows, columns = self._cells(np.array([index.origin for index in reading.indices] + [reading.at.centre]))
        return bool(
            ((box[0].start <= rows) & (rows < box[0].stop) & (box[1].start <= columns) & (columns < box[1].stop)).any()
        )

    def _mask(self, cards: Sequence[Footprint], scale: float) -> Image:
        mask = np.zeros_like(self._watched)
        for card in cards:
            card.paint(mask, 1 / self._scale, 255, scale)
        return mask
