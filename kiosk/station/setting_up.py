"""Setting a camera up: a trial of the cards on the table, zones proposed from them, and saving the zones."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple, TypeVar

import cv2
import numpy as np

from hardware.camera import proposal
from hardware.camera.geometry import Image
from hardware.camera.pictures import is_black
from hardware.camera.reading.grouping import ReadCard
from hardware.camera.reading.reader import LEAST_HEIGHT
from hardware.sightings import BANK_ZONE, Outline
from kiosk.formats.layout import OutlinedCard, Size, check_fit, empty_table_file, layout_text
from kiosk.phrase import Illegal, Phrase, say
from kiosk.station.camera import Camera, empty_table
from kiosk.table.witnesses import CAMERA_FAULTS

K = TypeVar("K", int, str)

_SEAM = 5  # pixels that two zones may have in common along an edge that they share
_MIRRORED = say("The picture is mirrored. Turn mirroring off in the camera or its app.")


class Trial(NamedTuple):
    """How well the cards now on the table are read."""

    verdict: Phrase
    good: bool | None = False  # None with no card to judge by
    cards: Sequence[OutlinedCard] = ()  # without those that are printed on the felt
    size: Size | None = None  # of the picture, if there is one


class NotEmpty(Illegal):
    def __init__(self, cards: Sequence[OutlinedCard]) -> None:
        why = say("cards are on the table: {cards}. Take them off, or tap any that is printed.", cards=_names(cards))
        super().__init__(why)
        self.cards = cards


def saved_table(camera: Camera) -> tuple[Size | None, list[OutlinedCard]]:
    """The size of the picture that was saved with the layout, and the cards that are printed on its felt."""
    if (empty := empty_table(camera.config.layout)) is None:
        return None, []
    return size_of(empty), [_mark(card) for card in camera.reader.read_photograph(empty)]


def try_cards(camera: Camera, printed: Sequence[OutlinedCard], fault: str, *, quick: bool) -> Trial:
    """`fault` is the camera's, which says why there is no picture. Looking for flaws takes most of the time."""
    if (frame := camera.frame) is None:
        return Trial(CAMERA_FAULTS[fault if fault not in ("", "unset") else "lost"])
    if not quick and (flaw := _flaw(camera, frame)):
        return Trial(flaw, size=size_of(frame))
    cards = _laid(camera, frame, printed)
    return Trial(*_verdict(cards), [_mark(card) for card in cards], size_of(frame))


def propose(
    cards: Sequence[OutlinedCard], size: Size, most_boxes: int, swaps: int
) -> tuple[dict[int, Outline], Phrase]:
    """The zones, and what to say of them. Each swap takes the next likeliest card for the bank's."""
    marked = {proposal.Marker.of(card.outline): card for card in cards if card.sure}
    crowded = proposal.crowded(list(marked))
    markers = [marker for marker in marked if marker not in crowded]
    if len(markers) < 2:
        raise Illegal("lay one card on each box and one on the bank's place, face up and well apart")
    if len(markers) > most_boxes + 1:
        raise Illegal("too many cards: lay one on each of up to {most} boxes, and one for the bank", most=most_boxes)
    bank = proposal.banks(markers)[swaps % len(markers)]
    note = say("{card} is taken for the bank's. Box 1 is at the dealer's left.", card=marked[bank].card)
    if left_out := [card for marker, card in marked.items() if marker in crowded]:
        note = say(
            "{card} is taken for the bank's. Left out, as too close together: {cards}.",
            card=marked[bank].card,
            cards=_names(left_out),
        )
    return proposal.propose(markers, bank, *size), note


def save(camera: Camera, zones: Mapping[int, Outline], size: Size | None, printed: Sequence[OutlinedCard]) -> None:
    """Save zones that were drawn on a picture of that size, with the picture as it is now for the empty table."""
    frame = fitting(camera.frame, zones, size)
    for one, other in overlaps(zones, frame):
        if one == BANK_ZONE:
            raise Illegal("the zones of the bank and box {box} overlap", box=other)
        raise Illegal("the zones of boxes {one} and {other} overlap", one=one, other=other)
    if flaw := _flaw(camera, frame):
        raise Illegal(flaw)
    if cards := _laid(camera, frame, printed):
        raise NotEmpty([_mark(card) for card in cards])
    write_layout(camera.config.layout, layout_text(zones), frame)
    camera.start_afresh(zones)


def fitting(frame: Image | None, zones: Mapping[int, Outline] | Mapping[str, Outline], size: Size | None) -> Image:
    if frame is None:
        raise Illegal("the camera gives no picture")
    if size not in (None, size_of(frame)):
        raise Illegal("the picture has changed size: check the zones, and save again")
    check_fit(zones, *size_of(frame))
    return frame


def write_layout(layout: Path, text: str, frame: Image) -> None:
    files = {empty_table_file(layout): cv2.imencode(".png", frame)[1].tobytes(), layout: text.encode()}
    drafts = {path: path.with_name(path.name + ".new") for path in files}
    try:
        layout.parent.mkdir(parents=True, exist_ok=True)
        for path, content in files.items():  # both first, so that a full disk leaves the old pair together
            drafts[path].write_bytes(content)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise Illegal("the layout cannot be written: {why}", why=error.strerror) from None


def size_of(picture: Image) -> Size:
    return picture.shape[1], picture.shape[0]


def _mark(card: ReadCard) -> OutlinedCard:
    a, b, c, d = ((round(x), round(y)) for x, y in card.outline)
    return OutlinedCard(card.code, card.sure, (a, b, c, d))


def _names(cards: Iterable[OutlinedCard]) -> str:
    return " ".join(card.card + "?" * (not card.sure) for card in cards)


def _flaw(camera: Camera, frame: Image) -> Phrase | None:
    """Why cards on the table might go unseen."""
    if is_black(frame):
        return CAMERA_FAULTS["dark"]
    return _MIRRORED if camera.reader.is_mirrored(frame) else None


def _laid(camera: Camera, frame: Image, printed: Sequence[OutlinedCard]) -> list[ReadCard]:
    """No single picture tells a card from a picture of one, so the technician says which are printed."""

    def is_at(card: ReadCard, mark: OutlinedCard) -> bool:
        near = math.dist(card.centre, np.mean(mark.outline, axis=0)) < card.index_height
        return near and (card.code == mark.card or not (card.sure or mark.sure))  # print is read now so, now so

    return [card for card in camera.reader.read_photograph(frame) if not any(is_at(card, mark) for mark in printed)]


def _verdict(cards: Sequence[ReadCard]) -> tuple[Phrase, bool | None]:
    if not cards:
        return say("No card is seen."), None
    size = round(min(card.index_height for card in cards))
    if size < (needed := round(1.4 * LEAST_HEIGHT)):  # a margin for wear and shadow
        return say(
            "Too small: an index is {size} pixels high, and {needed} are needed.", size=size, needed=needed
        ), False
    if not all(card.sure for card in cards):
        return say("Large enough, but some cards are not sure. Check the focus and the light."), False
    return say("Large and sharp enough: the smallest index is {size} pixels high.", size=size), True


def overlaps(zones: Mapping[K, Outline], frame: Image) -> Iterator[tuple[K, K]]:
    """What lies where two zones overlap might be given to either."""
    insides: dict[K, Image] = {}
    for zone in sorted(zones):
        mask = cv2.fillPoly(np.zeros(frame.shape[:2], np.uint8), [np.array(zones[zone], np.int32)], [1])
        insides[zone] = np.packbits(cv2.erode(mask, np.ones((_SEAM, _SEAM), np.uint8)) > 0)
    return ((one, other) for one, other in combinations(insides, 2) if (insides[one] & insides[other]).any())
