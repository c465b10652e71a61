"""Decides which corners belong to one card, and how sure that card is."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from hardware.camera.geometry import Floats, Pose
from hardware.camera.networks import RANKS, SUITS, Naming, Placing

SURE = 0.95  # the probability from which a card is sure
LISTED = 0.5  # the probability of being a card at all from which it is reported
SAME, APART = 3.0, 7.0  # gaps between two corners' centres, in likely errors: one card below, two above, doubt between


@dataclass(frozen=True)
class Card:
    code: str  # such as "TS"
    sure: bool
    probability: float  # that this is a card, and has this face
    centre: tuple[float, float]  # of the whole card, seen or covered, in pixels
    angle: float  # degrees clockwise from upright, -90 to 90: a card is the same both ways up
    outline: tuple[tuple[float, float], ...]  # four corners, clockwise
    indices: tuple[Pose, ...]  # those that were read

    @property
    def index_height(self) -> float:
        return max(pose.height for pose in self.indices)


@dataclass(frozen=True)
class Corner:
    score: float  # the finder's
    naming: Naming
    placing: Placing

    @property
    def real(self) -> float:
        """Log odds of being a card's index. The namer says, and a doubt of the other two counts against."""
        return self.naming.real + min(self.placing.real - 2, 0) + 3 * min(math.log(self.score / 0.4), 0)


Group = list[Corner]


def _gap(one: Corner, other: Corner) -> float:
    """How far apart two corners put the centre of their card, in likely errors."""
    a, b = one.placing, other.placing
    same_end = (a.down / b.down).real > 0
    if same_end and min(abs(a.on_right), abs(b.on_right)) > 3 and a.on_right * b.on_right > 0:
        return math.inf  # a card has only one of each corner
    size = (abs(a.down) + abs(b.down)) / 2
    offset = (a.centre - b.centre) / cmath.rect(1, cmath.phase(one.naming.pose.unit))
    error = a.error + b.error + 0.02 * size * (1 + 1j)
    turn = cmath.phase(a.down / b.down * (1 if same_end else -1))
    return math.hypot(offset.real / error.real, offset.imag / error.imag, turn / 0.15)


def _faces(group: Group) -> Floats:
    """What the corners say together. They share a design and a camera, so they are not worth separate witnesses."""
    belief = np.prod([corner.naming.faces + 1e-5 for corner in group], axis=0) ** len(group) ** -0.5
    return np.asarray(belief / belief.sum())


def _agreement(one: Group, other: Group) -> float:
    return float(np.sqrt(_faces(one) * _faces(other)).sum())


def _span(one: Group, other: Group) -> float:
    return max(_gap(a, b) for a, b in product(one, other))


def _groups(corners: Sequence[Corner]) -> list[Group]:
    """Joins the best-fitting corners first, so that a card's own corner wins over that of an equal card."""
    groups = {id(corner): [corner] for corner in corners}
    for a, b in sorted((pair for pair in combinations(corners, 2) if _gap(*pair) < SAME), key=lambda pair: _gap(*pair)):
        one, other = groups[id(a)], groups[id(b)]
        if one is not other and len(one + other) <= 4 and _span(one, other) < APART and _agreement(one, other) > 0.1:
            one += other
            groups.update({id(corner): one for corner in other})
    return [groups[id(corner)] for corner in corners if groups[id(corner)][0] is corner]


def _real(group: Group) -> float:
    return 1 - math.prod(1 / (1 + math.exp(min(corner.real, 30))) for corner in group)


def _probability(group: Group) -> float:
    return _real(group) * float(_faces(group).max())


def _card(group: Group, doubted: bool) -> Card:
    rank, suit = divmod(int(_faces(group).argmax()), len(SUITS))
    placings = [corner.placing for corner in group]
    weights = np.array([abs(placing.error) ** -2 for placing in placings])
    ends = np.sign([(placing.down / placings[0].down).real for placing in placings])
    frames = [(p.centre, p.across * end, p.down * end) for p, end in zip(placings, ends, strict=True)]
    centre, across, down = np.average(frames, axis=0, weights=weights).tolist()
    outline = [centre + x * across + y * down for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    return Card(
        code=RANKS[rank] + SUITS[suit],
        sure=_probability(group) >= SURE and not doubted,
        probability=_probability(group),
        centre=(centre.real, centre.imag),
        angle=math.remainder(math.degrees(cmath.phase(down / 1j)), 180),
        outline=tuple((point.real, point.imag) for point in outline),
        indices=tuple(corner.naming.pose for corner in group),
    )


def _may_repeat(one: Group, other: Group) -> bool:
    """Whether two groups might be one card after all."""
    return _span(one, other) < APART and _agreement(one, other) > 0.1


def cards_of(corners: Sequence[Corner]) -> list[Card]:
    """The likeliest first. One that may be an earlier card over again is listed, but is not sure."""
    groups = sorted(
        (group for group in _groups(corners) if _real(group) >= LISTED and _probability(group) > 0.3),
        key=_probability,
        reverse=True,
    )
    return [_card(group, any(_may_repeat(group, earlier) for earlier in groups[:i])) for i, group in enumerate(groups)]
