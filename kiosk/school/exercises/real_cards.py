"""Real cards, read by the shoe or the camera of a closed table. A live table's devices are never looked at."""

import math
import time
from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile
from typing import TYPE_CHECKING

from hardware.shoes.driver import Reading
from kiosk.journal.entries import CHIPS, SHOE
from kiosk.phrase import Illegal
from kiosk.school.exercises.exercise import Printed
from kiosk.school.exercises.step import Step
from kiosk.station.station import Station

if TYPE_CHECKING:
    from hardware.camera.reading.grouping import ReadCard
    from kiosk.station.camera import Camera

_SETTLING = 0.5  # seconds for a card that is only passing over the wrong place to move on


def devices(station: Station) -> list[str]:
    """Those that the school may use now."""
    return [device.role for device in station.devices if station.state.closed and device.role != CHIPS]


def check_closed(station: Station) -> None:
    if not station.state.closed:
        raise Illegal("{table} is open for play: the school uses only a closed table", table=station.config.name)


def forget_readings(station: Station) -> None:
    with station.table():
        station.trial = []


def next_reading(station: Station) -> Reading | None:
    """The oldest that the school has not used."""
    check_closed(station)
    readings = station.trial
    if not (readings or station.state.working(SHOE)):
        raise Illegal("The shoe is not connected")
    return readings[0] if readings else None


def use_reading(station: Station, reading: Reading) -> None:
    with station.table():
        station.trial = [each for each in station.trial if each is not reading]


def keyed_instead(station: Station, card: str) -> None:
    """Drop what the shoe made of a card that has been keyed: any faults, and the card itself if it came late."""
    with station.table():
        rest = list(dropwhile(lambda reading: reading.type == "fault", station.trial))
        station.trial = rest[1:] if rest and rest[0].card == card else rest


def printed_cards(station: Station) -> tuple[Printed, ...]:
    """What reads as a card before any is dealt: many felts have pictures of cards on them."""
    return tuple((card.code, float(card.centre[0]), float(card.centre[1])) for card in _cards(_camera(station)))


def card_laid(station: Station, step: Step, printed: Sequence[Printed]) -> str | None:
    """A card in view that the round does not hold yet, and its zone: `8S 3`."""
    new = _new_cards(station, step, printed)
    if expected := [card for card, zone in new if str(zone) == step.answer]:
        return f"{expected[0]} {step.answer}"
    if len(new) != 1 or not step.skill:
        return None
    time.sleep(_SETTLING)
    return "{} {}".format(*new[0]) if _new_cards(station, step, printed) == new else None


def _camera(station: Station) -> "Camera":
    check_closed(station)
    if station.camera is None or station.camera.frame is None:
        raise Illegal("the camera gives no picture")
    return station.camera


def _cards(camera: "Camera") -> "list[ReadCard]":
    return [] if (frame := camera.frame) is None else camera.reader.read_photograph(frame)


def _new_cards(station: Station, step: Step, printed: Sequence[Printed]) -> list[tuple[str, int]]:
    import cv2  # slow to load, and only a table with a camera has use for it
    import numpy as np

    camera, round = _camera(station), step.scene.round
    if int(step.answer) not in camera.zones:
        raise Illegal("the camera has no zone for this card: key it")
    seen = [
        (card, zone)
        for card in _cards(camera)
        if not any(code == card.code and math.dist(at, card.centre) < card.index_height for code, *at in printed)
        for zone, outline in camera.zones.items()
        if cv2.pointPolygonTest(np.array(outline, np.float32), card.centre, False) >= 0
    ]
    check_closed(station)  # reading a picture takes a moment
    held = Counter((card, hand.box) for hand in [*round.hands, round.bank] for card in hand.cards) if round else None
    new = list((Counter((card.code, zone) for card, zone in seen if card.sure) - (held or Counter())).elements())
    # An unsure card may be the one that is awaited, so beside one no card is called misplaced.
    return new if all(card.sure for card, _ in seen) else [each for each in new if str(each[1]) == step.answer]
