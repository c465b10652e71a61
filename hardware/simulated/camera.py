"""A camera over a simulated table: printed felt, cards, chips and arms, through a tilted lens and a noisy sensor.

Places are complex numbers on a table of 1920 x 1080, on which a card is 100 wide.
"""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from hardware.camera.geometry import Image
from hardware.camera.layouts import HEIGHT, HUB, WIDTH, arc, direction
from hardware.sightings import UNREAD, Outline
from hardware.simulated.cards import Design, back, face

CARD = 100
_TILT = 0.05  # how much narrower the dealer's side looks
_CLOTHS = ((70, 105, 25), (110, 70, 20), (45, 35, 115))  # green, blue and red, as BGR
_SKINS = ((150, 175, 220), (95, 130, 180), (55, 75, 115))


@dataclass(eq=False)
class Laid:
    code: str  # UNREAD lies face down
    at: complex
    angle: float  # degrees clockwise
    glare: bool = False  # washed out beyond reading


class Arm(NamedTuple):
    shoulder: complex
    hand: complex


class SimulatedCamera:
    def __init__(self, seed: int = 0, width: int = WIDTH, design: Design | None = None) -> None:
        self._random = np.random.default_rng(seed)
        self._design = design or Design("peek")
        self._zoom, self.size = width / WIDTH, (width, round(width * HEIGHT / WIDTH))
        table = np.array([[0, 0], [WIDTH, 0], [WIDTH, HEIGHT], [0, HEIGHT]], np.float32)
        seen = table + np.array([[1, 0], [-1, 0], [0, 0], [0, 0]], np.float32) * WIDTH * _TILT / 2
        self._lens = cv2.getPerspectiveTransform(table, seen * self._zoom)
        self._skin = _SKINS[seed % len(_SKINS)]
        self._felt = self._print(_CLOTHS[seed % len(_CLOTHS)])
        x, y = np.meshgrid(np.linspace(-1, 1, self.size[0]), np.linspace(-1, 1, self.size[1]))
        self._light = (255 * (1 - 0.14 * (x**2 + y**2)[..., None]) * (0.9, 0.96, 1)).astype(np.uint8)
        self._noise = self._random.integers(0, 7, (self.size[1] + 64, self.size[0], 3), np.uint8)
        self._still: tuple[object, Image] = (None, self._felt)
        self.cards: list[Laid] = []  # from the bottom up
        self.chips: list[complex] = []

    @property
    def zones(self) -> dict[int, Outline]:
        return {zone: [self._seen(complex(*at)) for at in outline] for zone, outline in arc().items()}

    def frame(self, arms: Iterable[Arm] = (), held: Sequence[Laid] = ()) -> Image:
        state = [(card.code, card.at, card.angle) for card in self.cards], list(self.chips)
        if state != self._still[0]:
            table = self._felt.copy()
            for at in self.chips:
                self._chip(table, at)
            for card in self.cards:
                self._card(table, card)
            self._still = state, cv2.multiply(table, self._light, scale=1 / 255)
        top = int(self._random.integers(64))
        frame = cv2.add(self._still[1], self._noise[top : top + self.size[1]])
        for card in held:
            self._card(frame, card)
        for arm in arms:
            self._arm(frame, arm)
        return frame

    def _seen(self, at: complex) -> tuple[int, int]:
        x, y, depth = self._lens @ (at.real, at.imag, 1)
        return round(x / depth), round(y / depth)

    def _print(self, cloth: tuple[int, int, int]) -> Image:
        flat, gold = np.full((HEIGHT, WIDTH, 3), cloth, np.uint8), (110, 200, 230)
        hub = round(HUB.real), round(HUB.imag)
        cv2.circle(flat, hub, 1500, (28, 34, 44), 420, cv2.LINE_AA)
        cv2.circle(flat, hub, 1292, (60, 110, 160), 14, cv2.LINE_AA)
        for radius in (700, 790):
            cv2.circle(flat, hub, radius, gold, 3, cv2.LINE_AA)
        for text, y in (("BLACKJACK PAYS 3 TO 2", 400), ("INSURANCE PAYS 2 TO 1", 640), ("A 10 K 7 Q 8 J", 800)):
            cv2.putText(flat, text, (600, y), cv2.FONT_HERSHEY_TRIPLEX, 1.8, (215, 225, 225), 3, cv2.LINE_AA)
        for x in range(60, 420, 45):  # the chip tray
            cv2.rectangle(flat, (x, 10), (x + 32, 110), (40 + x // 3, 60, 220 - x // 3), -1)
        felt = cv2.warpPerspective(flat, self._lens, self.size, borderMode=cv2.BORDER_REPLICATE)
        for code, at, angle in (("AS", complex(900, 470), -12), ("JS", complex(1030, 470), 12)):
            self._card(felt, Laid(code, at, angle))  # pictures of cards, as some layouts have
        return felt

    def _card(self, frame: Image, card: Laid) -> None:
        width = round(CARD * self._zoom * 1.3)
        picture = back(width) if card.code == UNREAD else face(card.code, width, self._design)
        if card.glare:
            picture = cv2.max(picture, np.array([236.0, 240, 242, 0]))
        spin = cmath.rect(CARD / width, math.radians(card.angle))
        corner = card.at - spin * complex(picture.shape[1], picture.shape[0]) / 2
        onto = self._lens @ [[spin.real, -spin.imag, corner.real], [spin.imag, spin.real, corner.imag], [0, 0, 1]]
        (x, y), reach = self._seen(card.at), round(CARD * self._zoom)
        left, top = max(0, x - reach), max(0, y - reach)
        under = frame[top : max(0, y + reach), left : max(0, x + reach)]
        if under.size:
            local = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ onto
            drawn = cv2.GaussianBlur(cv2.warpPerspective(picture, local, under.shape[1::-1]), (0, 0), 0.6 * self._zoom)
            alpha = drawn[..., 3].astype(np.float32) / 255
            shade = 1 - 0.35 * cv2.blur(alpha, (5, 5))
            under[:] = cv2.blendLinear(
                np.ascontiguousarray(drawn[..., :3]), (under * shade[..., None]).astype(np.uint8), alpha, 1 - alpha
            )

    def _chip(self, frame: Image, at: complex) -> None:
        colour = ((40, 40, 200), (235, 235, 235), (30, 30, 30), (60, 150, 40))[round(at.real) % 4]
        centre, radius = self._seen(at), round(31 * self._zoom)
        cv2.circle(frame, centre, radius, colour, -1, cv2.LINE_AA)
        cv2.circle(frame, centre, radius * 3 // 5, (225, 225, 225), -1, cv2.LINE_AA)
        corner = centre[0] - radius * 2 // 5, centre[1] + radius // 4
        cv2.putText(frame, "10", corner, cv2.FONT_HERSHEY_SIMPLEX, 0.6 * self._zoom, (20, 20, 20), 2, cv2.LINE_AA)

    def _arm(self, frame: Image, arm: Arm) -> None:
        along = (arm.hand - arm.shoulder) / abs(arm.hand - arm.shoulder)

        def stroke(start: complex, end: complex, colour: tuple[int, int, int], thickness: float) -> None:
            cv2.line(frame, self._seen(start), self._seen(end), colour, round(thickness * self._zoom))

        stroke(arm.hand - 110 * along, arm.hand - 30 * along, self._skin, 110)
        for side in (-1.5, -0.5, 0.5, 1.5):
            stroke(arm.hand + 24j * side * along, arm.hand + (62 + 28j * side) * along, self._skin, 24)
        stroke(arm.hand - 190 * along, arm.hand - 170 * along, (232, 236, 238), 112)  # a white cuff
        stroke(arm.shoulder, arm.hand - 215 * along, (38, 32, 30), 124)


def box_place(box: int) -> tuple[complex, complex]:
    """Where a box's first card lies, and the way from there to the dealer."""
    return HUB + 1090 * direction(box), -direction(box)
