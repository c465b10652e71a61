"""Finds the stacks of chips in a picture, counts each, and with a set names its chips."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

import cv2
import numpy as np

from hardware.camera.geometry import Image, Pyramid
from hardware.camera.pictures import SURE, UNSURE
from hardware.chips import naming
from hardware.chips.counting import counted, is_true_to_scale, pooled
from hardware.chips.geometry import Column, Rims
from hardware.chips.naming import Denomination
from hardware.chips.networks import LIKELY, MODEL, USUAL_WIDTH, ChipCounter, Recount, Spotter
from hardware.shoes.driver import reason

LEAST_WIDTH = 60  # pixels across a chip, for a sure count
MOST_STACKS = 60
HIDDEN = "partly hidden"
_STEEPEST = 0.72  # the sine of the slant
_LONGEST = 1400  # pixels that the spotter looks at
_LOOKS = [  # shifted, widened, stretched and mirrored
    (0, 1, 1, False),
    (0.03, 1.04, 1.15, True),
    (-0.03, 0.96, 0.92, False),
    (0, 1.03, 1.05, True),
    (-0.02, 1, 1.15, False),
    (0.02, 0.95, 0.95, True),
]

Corners = tuple[float, float, float, float]  # left, top, right, bottom


class CannotLearn(Exception):
    """Why a picture cannot teach a value."""


@dataclass(frozen=True)
class ReadStack:
    box: tuple[int, int, int, int]  # left, top, right, bottom
    rims: Rims
    doubt: str | None
    chips: tuple[Decimal | None, ...] = ()  # with a set: bottom first, and None for one that is not in it

    @property
    def count(self) -> int:
        return len(self.rims.x)

    @property
    def width(self) -> float:
        return 2 * float(self.rims.radius.mean())

    @property
    def foot(self) -> complex:
        """The middle of its lowest chip."""
        return complex(self.rims.x[0], self.rims.y[0])

    @property
    def sure(self) -> bool:
        return self.doubt is None

    @property
    def value(self) -> Decimal | None:
        return sum(filter(None, self.chips), Decimal(0)) if self.chips and all(self.chips) else None


def _corners(column: Column) -> Corners:
    x, y, width, height, _ = column
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def _area(box: Corners) -> float:
    return max(0, box[2] - box[0]) * max(0, box[3] - box[1])


def _shared(one: Corners, other: Corners) -> float:
    return _area((max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3])))


def _same(one: Corners, other: Corners) -> bool:
    return _shared(one, other) > 0.6 * max(_area(one), _area(other))


def _is_part(stack: ReadStack, other: ReadStack) -> bool:
    """Whether it is a second reading of the other: it lies within that one, or counts the same edges."""
    xs, ys = (np.append(*pair) for pair in zip(*(stack.rims.at(np.array(x)) for x in (-0.3, 0.3)), strict=True))
    across = (xs - other.rims.x.mean()) / other.rims.radius.mean()
    lowest, *_, highest = [*other.rims.at(across.clip(-1, 1)[:, None])[1].T] * 2
    on_its_side = (abs(across) < 1) & (ys > highest - 0.06 * other.width) & (ys < lowest + 0.06 * other.width)
    return bool(on_its_side.mean() > 0.4) or _shared(stack.box, other.box) >= 0.8 * _area(stack.box)


def _above_the_felt(look: Recount, pyramid: Pyramid, empty: Pyramid) -> Recount:
    """A shadow darkens each colour alike, and evenly along an edge, where a chip has spots."""
    now, bare = (np.log(naming.edges(each, look.rims) + 10.0) for each in (pyramid, empty))
    darker, tint = (bare - now).mean(2), np.ptp(bare - now, axis=2)
    least, most = np.percentile(darker, [10, 90], axis=1)
    felt = (np.percentile(tint, 90, axis=1) < 0.17) & (least > -0.2) & (most - least < 0.4 + 0.2 * least)
    lowest = np.logical_and.accumulate(felt | (look.beliefs < LIKELY)) & felt
    doubt = np.where(most < 1.3, 0.01, 0.4)  # the deepest shadow might be a plain black chip
    return replace(look, beliefs=np.where(lowest, np.minimum(look.beliefs, doubt), look.beliefs))


def _doubt(rims: Rims, hidden: float, clear: bool, picture: Image) -> str | None:
    left, top, right, bottom = rims.box()
    if min(left, top, picture.shape[1] - right, picture.shape[0] - bottom) < 0:
        return "cut by the picture's edge"
    if hidden > 0.4:
        return HIDDEN
    if 2 * rims.radius.mean() < LEAST_WIDTH:
        return f"too small: a chip must be {LEAST_WIDTH} pixels wide"
    # From high above, an edge is a mere line that the chip on top of it may hide.
    steep = rims.sag.mean() > _STEEPEST * rims.radius.mean()
    return None if clear and not steep else "not clear enough to count"


class ChipReader:
    def __init__(self, threads: int = 2) -> None:
        self._spotter = Spotter(MODEL / "spotter.onnx", threads)
        self._counter = ChipCounter(MODEL / "counter.onnx", threads)

    def _columns(self, picture: Image) -> list[tuple[float, Column]]:
        """At every scale, from a stack that fills the picture to one too small to count. The likeliest is first."""
        height, width = picture.shape[:2]
        zoom, found = min(0.6, _LONGEST / max(height, width)), []
        while min(height, width) * zoom >= 40:
            picture = cv2.resize(picture, (round(width * zoom), round(height * zoom)), interpolation=cv2.INTER_AREA)
            across, down = width / picture.shape[1], height / picture.shape[0]
            for belief, (x, y, wide, high, slope) in self._spotter(picture, 0.4):
                if 21 < wide < 60:
                    belief *= min(1, 1.15 - 0.6 * abs(math.log(wide / USUAL_WIDTH)))  # it is best at the usual size
                    found.append((belief, Column(x * across, y * down, wide * across, high * down, slope)))
            zoom *= 0.6
        kept: list[tuple[float, Column]] = []
        for belief, column in sorted(found, reverse=True):
            if len(kept) < MOST_STACKS and not any(_same(_corners(column), _corners(other)) for _, other in kept):
                kept.append((belief, column))
        return kept

    def _looks(self, pyramid: Pyramid, column: Column) -> list[Recount]:
        """Two looks only centre the rest, which differ a little, and of which half are mirrored."""
        stretch, (_, above, _, below) = 1.15, _corners(column)
        for mirrored in (False, True):
            if not (first := self._counter(pyramid, column, stretch, mirrored)):
                return []
            rims = first.rims.only(first.beliefs > LIKELY)
            _, top, _, bottom = rims.box()
            column = rims.column(min(top, (top + above) / 2), max(bottom, (bottom + below) / 2))
            stretch = rims.stretch()
        x, width = column.x, column.width
        looks = (
            self._counter(pyramid, column._replace(x=x + shift * width, width=width * zoom), stretch * more, mirrored)
            for shift, zoom, more, mirrored in _LOOKS
        )
        return [look for look in looks if look]

    def read(
        self,
        picture: Image,
        chip_set: Sequence[Denomination] = (),
        wanted: Callable[[Column], bool] = bool,
        empty: Image | None = None,
    ) -> list[ReadStack]:
        """The stacks in a BGR picture, from left to right. Only those that are `wanted` are counted.

        `empty` is the same view with no chips, which tells a shadow or a printed line from a stack's lowest chip. Only
        a table's camera has one, so the picture is then known to be in true proportion too.
        """
        pyramid, (height, width) = Pyramid(picture), picture.shape[:2]
        stacks, well_counted = list[ReadStack](), dict[Corners, bool]()
        for belief, column in self._columns(picture):
            looks = self._looks(pyramid, column) if wanted(column) else []
            if empty is not None:
                looks = [_above_the_felt(look, pyramid, Pyramid(empty)) for look in looks]
            if len(looks) <= len(_LOOKS) / 2:
                continue
            rims, clear = counted(look := pooled(looks))
            if not len(rims.x):
                continue
            left, top, right, bottom = np.clip(rims.box(), 0, [width, height] * 2).round().astype(int).tolist()
            agreeing = sum(np.count_nonzero(each.beliefs > LIKELY) == len(rims.x) for each in looks)
            clear = clear and agreeing > len(_LOOKS) / 2 and len(looks) == len(_LOOKS) and belief > 0.45
            clear = clear and (empty is None or is_true_to_scale(rims))
            box, doubt = (
                (left, top, right, bottom),
                _doubt(rims, look.hidden, clear, picture),
            )
            well_counted[box] = not doubt
            named = naming.named(pyramid, rims, chip_set) if chip_set else []
            if not doubt and not all(sure for _, sure in named):
                doubt = (
                    "a chip could be of two values" if all(value for value, _ in named) else "a chip is not in the set"
                )
            stacks.append(ReadStack(box, rims, doubt, tuple(value for value, _ in named)))
        kept: list[ReadStack] = []
        for stack in sorted(stacks, key=lambda stack: not well_counted[stack.box]):
            if not any(_is_part(stack, other) for other in kept):
                kept.append(stack)
        return sorted(kept, key=lambda stack: stack.box)

    def learn(
        self, picture: Image, value: Decimal, wanted: Callable[[Column], bool] = bool, empty: Image | None = None
    ) -> Denomination:
        """From a picture of one short stack of that value."""
        stacks = self.read(picture, (), wanted, empty)
        stacks = [stack for stack in stacks if stack.sure] or stacks  # print may pass for an unsure one
        if len(stacks) != 1:
            raise CannotLearn(reason("several stacks are in view") if stacks else reason("no stack is in view"))
        if not stacks[0].sure:
            raise CannotLearn(reason("the stack must be sure: whole, upright, large and sharp"))
        if stacks[0].count < 3:
            raise CannotLearn(reason("the stack must have 3 chips or more"))
        learned = naming.describe(value, naming.edges(pyramid := Pyramid(picture), stacks[0].rims))
        if not all(sure for _, sure in naming.named(pyramid, stacks[0].rims, [learned])):
            raise CannotLearn(reason("the chips do not look alike: stack one value alone, in even light"))
        return learned


def marked(picture: Image, stacks: Iterable[tuple[ReadStack, str]]) -> Image:
    """A copy with each stack boxed and labelled, and a dot on each chip: green if sure, and amber if not."""
    drawn = picture.copy()
    for stack, label in stacks:
        left, top, right, bottom = stack.box
        colour, pen = SURE if stack.sure else UNSURE, max(1, (right - left) // 120)
        cv2.rectangle(drawn, (left, top), (right, bottom), colour, pen)
        for x, y in zip(stack.rims.x, stack.rims.y + stack.rims.sag, strict=True):
            cv2.circle(drawn, (round(x), round(y)), pen + 1, colour, -1, cv2.LINE_AA)
        font = cv2.FONT_HERSHEY_SIMPLEX, max(0.45, (right - left) / 300)
        (width, height), _ = cv2.getTextSize(label, *font, pen)
        cv2.rectangle(drawn, (left, top), (left + width + 2 * pen, top + height + 4 * pen), colour, -1)
        cv2.putText(drawn, label, (left + pen, top + height + pen), *font, (0, 0, 0), pen, cv2.LINE_AA)
    return drawn
