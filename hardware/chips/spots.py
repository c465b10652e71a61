"""Frames from a low camera to what stands on each betting spot.

A spot is read once it has come to rest after a change, in several frames that must agree. A stack is gone only when its
place is seen without it, so a hand that covers it changes nothing.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from hardware.camera.capture.decoding import Frame
from hardware.camera.geometry import Floats, Image
from hardware.camera.seeing.health import Health
from hardware.camera.seeing.steadying import Steadier, difference, levelled
from hardware.chips.geometry import Column
from hardware.chips.naming import Denomination
from hardware.chips.reader import HIDDEN, ChipReader, ReadStack
from hardware.sightings import Outline, SeenStack, SpotNews, SpotSeen

_CELL = 8  # pixels: changes are looked for in a picture so many times smaller
_CHANGE = 22  # levels of any colour, by which a cell has changed
_MOVING, _TOUCHED = 20, 3  # cells: a hand changes the first from frame to frame, and one more chip the second
_REST = 0.2  # seconds
_READINGS = 4  # the most that one rest gets
_WIDEST = 10  # so many chips fit across the picture at least


@dataclass(frozen=True)
class _Known:
    seen: SeenStack
    foot: complex
    width: float
    box: tuple[int, int, int, int]

    def stands_at(self, foot: complex, within: float) -> bool:
        """Within so many diameters on the felt, which the slant makes about a third as deep as it is wide."""
        apart = (foot - self.foot) / self.width
        return abs(complex(apart.real, 3 * apart.imag)) < within

    def cells(self, shape: tuple[int, ...], above: float = 0.25) -> Image:
        left, top, right, bottom = self.box
        cells, top = np.zeros(shape[:2], bool), max(0, round(top - above * self.width))
        cells[top // _CELL : bottom // _CELL + 1, max(0, left) // _CELL : right // _CELL + 1] = True
        return cells


@dataclass
class _Spot:
    name: str
    outline: Image
    felt: Image  # its cells
    watched: Image  # those and its stacks'
    stacks: list[_Known] = field(default_factory=list)
    clear: bool = True  # none of them is hidden
    read_in: Image | None = None  # the small picture as it was then
    moved_at: float | None = 0.0  # None once it has been read since
    readings: list[tuple[list[_Known], bool]] = field(default_factory=list)  # each with its `clear`

    @property
    def seen(self) -> SpotSeen:
        return SpotSeen(self.name, tuple(stack.seen for stack in self.stacks))


def _small(picture: Image, shift: complex = 0) -> Image:
    """`shift` is how far the picture has trembled from the saved one."""
    width, height = picture.shape[1] // _CELL, picture.shape[0] // _CELL
    quarter = cv2.resize(cv2.resize(picture, (4 * width, 4 * height)), (2 * width, 2 * height))
    back = np.array([[1, 0, -2 * shift.real / _CELL], [0, 1, -2 * shift.imag / _CELL]])
    steady = cv2.warpAffine(quarter, back, (2 * width, 2 * height), borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(cv2.blur(steady, (3, 3)), (width, height))


def _changed(one: Image, other: Image) -> Image:
    return np.asarray(difference(one, other) > _CHANGE)


def _values(stacks: Sequence[_Known]) -> tuple[object, ...]:
    return tuple(stack.seen.chips for stack in stacks)


class SpotWatcher:
    def __init__(
        self, spots: Mapping[str, Outline], empty: Image, reader: ChipReader, chip_set: Sequence[Denomination]
    ) -> None:
        """A spot's outline is the felt on which its stacks stand. `empty` is the table with no chips."""
        self._reader, self._chip_set, self.saved = reader, chip_set, empty
        self._empty = self._before = _small(empty)
        self._spots = []
        for name, corners in spots.items():
            outline = np.array(corners, np.int32)
            felt = cv2.fillPoly(np.zeros(self._empty.shape[:2], np.uint8), [outline // _CELL], (1,)) > 0
            self._spots.append(_Spot(name, outline, felt, felt))
        self._felt = np.any([spot.felt for spot in self._spots], 0)
        self._top = min(max(0, min(int(spot.outline[:, 1].min()) for spot in self._spots)), len(empty) // 2)
        self._steadier = Steadier(empty[self._top :], [], [])  # above the spots are the players, who do not stay
        self._health = Health(empty[self._top :], self._steadier)
        self._shift = 0j
        self._fault: str | None = None

    def see(self, frame: Frame | str) -> Iterator[SpotNews | str]:
        """A string is a change in the camera's fault, whose end is an empty one."""
        fault = frame if isinstance(frame, str) else self._check_up(frame)
        if fault is not None and fault != self._fault:
            self._fault = fault
            yield fault
            for spot in self._spots:
                spot.stacks, spot.read_in, spot.moved_at, spot.readings = [], None, 0.0, []
        if isinstance(frame, Frame) and fault == "":
            yield from self._watch(frame)

    def _check_up(self, frame: Frame) -> str | None:
        """None for a flaw that may pass, such as an arm before the lens."""
        if frame.image.shape != self.saved.shape:
            return "resized"
        glance = self._steadier.glance(frame.image[self._top :])
        if glance.pose:
            middle = complex(*glance.frame.shape[1::-1]) / 2
            self._shift = glance.pose.to_picture(middle) - middle
        flaw = self._health.flaw(frame.time, glance)
        return flaw if self._health.has_lasted(frame.time, flaw) or not flaw else None

    @property
    def is_reading(self) -> bool:
        """Whether any spot has changed and is yet to be read."""
        return any(spot.moved_at is not None for spot in self._spots)

    def gains(self, picture: Image) -> Floats:
        """For each colour, how much brighter the spots' felt is than in the saved picture."""
        return self._gains(_small(picture))

    def _gains(self, small: Image) -> Floats:
        return np.asarray(np.median((small[self._felt] + 4.0) / (self._empty[self._felt] + 4.0), axis=0))

    def _watch(self, frame: Frame) -> Iterator[SpotNews]:
        small = _small(frame.image, self._shift)
        small = levelled(small, gains := self._gains(small))
        moving, self._before = _changed(small, self._before), small
        for spot in self._spots:
            if np.count_nonzero(moving & spot.watched) >= _MOVING:
                if spot.moved_at is None:
                    yield SpotNews(spot.seen, clear=False)
                spot.moved_at, spot.readings = frame.time, []
                continue
            touched = spot.watched if spot.read_in is None else _changed(small, spot.read_in) & spot.watched
            if spot.moved_at is None and np.count_nonzero(touched) >= _TOUCHED:
                spot.moved_at = frame.time
            if spot.moved_at is not None and frame.time - spot.moved_at >= _REST - 0.01:
                yield from self._read(spot, frame.image, small, gains, touched)

    def _read(self, spot: _Spot, image: Image, small: Image, gains: Floats, touched: Image) -> Iterator[SpotNews]:
        corner, crop = around(spot.outline, image)
        corner -= self._shift
        middle, laid = corner + complex(len(crop[0]) - 1, len(crop) - 1) / 2, _changed(small, self._empty)
        untouched = [
            each
            for each in spot.stacks
            if each.seen.chips and np.count_nonzero(touched & each.cells(small.shape)) < _TOUCHED
        ]

        def is_wanted(column: Column) -> bool:
            foot = column.foot + corner
            inside = cv2.pointPolygonTest(spot.outline, (foot.real, foot.imag), False) >= 0
            if not inside or column.width > image.shape[1] / _WIDEST:
                return False
            x, y, across, down = (round(each / _CELL) for each in (foot.real, foot.imag, column.width, column.height))
            new = laid[max(0, y - down + 2) : y + 2, max(0, x - across // 2) : x + across // 2 + 1]
            return new.sum() > 0.25 * new.size and not any(each.stands_at(foot, 0.7) for each in untouched)  # or print

        if np.count_nonzero(touched) < _TOUCHED:  # an arm has only passed
            spot.readings.append((spot.stacks, spot.clear))
        else:
            empty = cv2.getRectSubPix(self.saved, crop.shape[1::-1], (middle.real, middle.imag))
            found = self._reader.read(levelled(crop, gains), self._chip_set, is_wanted, empty)
            spot.readings.append(self._merged(spot, untouched, found, corner, small))
        if (agreed := _agreed(spot)) is None:
            return
        spot.stacks, spot.clear = agreed
        spot.read_in, spot.moved_at, spot.readings = small, None, []
        spot.watched = np.any([spot.felt, *(stack.cells(small.shape) for stack in spot.stacks)], 0)
        yield SpotNews(spot.seen, spot.clear, cv2.imencode(".jpg", crop, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes())

    def _merged(
        self, spot: _Spot, untouched: list[_Known], found: list[ReadStack], corner: complex, small: Image
    ) -> tuple[list[_Known], bool]:
        """What was known and what is found, as one list; and whether all of it can be seen."""
        fresh = {_known(stack, corner): stack for stack in found}
        stacks, clear = list(untouched), True
        for old in (each for each in spot.stacks if each not in untouched):
            if same := next((new for new, read in fresh.items() if _is_same(old, new, read)), None):
                stacks.append(old)
                del fresh[same]
            elif not (any(old.stands_at(new.foot, 0.8) for new in fresh) or self._is_bare(old, small, fresh)):
                stacks.append(old)
                clear = False
        return sorted([*stacks, *fresh], key=lambda stack: stack.foot.real), clear

    def _is_bare(self, old: _Known, small: Image, others: Iterable[_Known]) -> bool:
        """Whether the felt and its print show where it stood, in light or in shadow."""
        place = np.zeros(small.shape[:2], np.uint8)
        centre, axes = (round(old.foot.real / _CELL), round(old.foot.imag / _CELL)), old.width / _CELL
        cv2.ellipse(place, centre, (round(0.4 * axes), round(0.13 * axes)), 0, 0, 360, (1,), -1)
        showing = np.all([place > 0, *(~other.cells(small.shape, 0) for other in others)], 0)
        shift = np.log((small[showing] + 10.0) / (self._empty[showing] + 10.0))
        bare = (np.ptp(shift, axis=1) < 0.2) & (shift.mean(1) > -0.6) & (shift.mean(1) < 0.25)
        return bool(bare.sum() > 0.7 * len(bare))


def around(outline: Image | Outline, picture: Image) -> tuple[complex, Image]:
    """The part of a picture in which a spot's stacks show, and its corner."""
    left, top, width, height = cv2.boundingRect(np.array(outline, np.int32))
    chip = len(picture[0]) // 16  # wider than one is likely to be
    right, bottom, left, top = left + width + chip, top + height + chip // 2, left - chip, top - 5 * chip // 2
    return complex(max(0, left), max(0, top)), picture[max(0, top) : bottom, max(0, left) : right]


def _known(stack: ReadStack, corner: complex) -> _Known:
    foot, (left, top, right, bottom), (x, y) = stack.foot + corner, stack.box, (round(corner.real), round(corner.imag))
    seen = SeenStack(round(foot.real), tuple(filter(None, stack.chips)) if stack.sure else ())
    return _Known(seen, foot, stack.width, (left + x, top + y, right + x, bottom + y))


def _is_same(old: _Known, new: _Known, read: ReadStack) -> bool:
    """A stack that was sure stays so when another is put in front of it, or a shadow falls on it."""
    if not old.seen.chips:
        return not read.sure and old.stands_at(new.foot, 0.1)
    if read.doubt == HIDDEN:  # only its top shows, and would be higher or lower for a chip more or less
        return abs(new.foot.real - old.foot.real) < 0.4 * old.width and abs(new.box[1] - old.box[1]) < 0.05 * old.width
    return old.stands_at(new.foot, 0.1) and read.chips == old.seen.chips


def _agreed(spot: _Spot) -> tuple[list[_Known], bool] | None:
    """The reading that stands, or None if another frame should be read."""
    (stacks, clear), votes = spot.readings[-1], Counter(_values(stacks) for stacks, _ in spot.readings)
    if stacks == spot.stacks or (votes[_values(stacks)] > 1 and all(_values(stacks))):
        return stacks, clear
    if len(spot.readings) < _READINGS:
        return None
    stacks, clear = max(spot.readings, key=lambda reading: votes[_values(reading[0])])
    if votes[_values(stacks)] > 1:
        return stacks, clear
    return [each if each in spot.stacks else replace(each, seen=SeenStack(each.seen.at)) for each in stacks], clear
