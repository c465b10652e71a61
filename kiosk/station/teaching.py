"""Setting a chip camera up: saving its spots, showing it the house's chips, and a trial of the stacks in view."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

import cv2
import numpy as np

from hardware.camera.geometry import Image
from hardware.camera.pictures import is_black
from hardware.camera.seeing.steadying import levelled
from hardware.chips.geometry import Column
from hardware.chips.naming import confusable
from hardware.chips.reader import LEAST_WIDTH, ReadStack
from hardware.sightings import Outline
from kiosk.formats import chip_set
from kiosk.formats.layout import Size, check_unshared, spots_text
from kiosk.phrase import Illegal, Phrase, say, short_amount
from kiosk.station.chip_camera import ChipCamera
from kiosk.station.setting_up import fitting, overlaps, size_of, write_layout
from kiosk.table.witnesses import CAMERA_FAULTS

_ENOUGH = round(1.1 * LEAST_WIDTH)  # a margin for a stack at the back of its spot


class StackTrial(NamedTuple):
    verdict: Phrase
    good: bool | None = False  # None with no stack to judge by
    stacks: Sequence[ReadStack] = ()
    size: Size | None = None  # of the picture, if there is one


def try_stacks(camera: ChipCamera, fault: str) -> StackTrial:
    if (frame := camera.frame) is None:
        return StackTrial(CAMERA_FAULTS[fault if fault not in ("", "unset", "untaught") else "lost"])
    stacks = camera.reader.read(_levelled(camera, frame), camera.chip_set, empty=_empty(camera, frame))
    size = size_of(frame)
    if is_black(frame) or fault in ("moved", "blurred"):
        return StackTrial(CAMERA_FAULTS["dark" if is_black(frame) else fault], False, stacks, size)
    if not (judged := [each for each in stacks if _is_on(camera.spots, each.foot) or not camera.spots]):
        return StackTrial(say("No stack is seen on a spot."), None, stacks, size)
    if (width := round(min(stack.width for stack in judged))) < _ENOUGH:
        verdict = say("Too small: a chip is {size} pixels wide, and {needed} are needed.", size=width, needed=_ENOUGH)
    elif any(None in stack.chips for stack in judged):
        verdict = say("Large enough, but some chips are not in the set.")
    elif not all(stack.sure for stack in judged):
        verdict = say("Large enough, but some stacks are not sure. Check the focus and the light.")
    else:
        verdict = say("Large and sharp enough: the smallest chip is {size} pixels wide.", size=width)
        return StackTrial(verdict, True, stacks, size)
    return StackTrial(verdict, False, stacks, size)


def warnings(camera: ChipCamera) -> list[Phrase]:
    pairs = confusable(camera.chip_set)
    return [say("{one} and {other} could be confused.", one=short_amount(a), other=short_amount(b)) for a, b in pairs]


def save_spots(camera: ChipCamera, others: Sequence[ChipCamera], spots: Mapping[str, Outline], size: Size) -> None:
    frame = fitting(camera.frame, spots, size)
    check_unshared(spots, (spot for other in others if other is not camera for spot in other.spots))
    for one, other in overlaps(spots, frame):
        raise Illegal("the spots {one} and {other} overlap", one=one, other=other)
    if is_black(frame):
        raise Illegal(CAMERA_FAULTS["dark"])
    if any(stack.sure and _is_on(spots, stack.foot) for stack in camera.reader.read(frame)):
        raise Illegal("chips are on the table: take them off")
    write_layout(camera.config.layout, spots_text(spots), frame)
    camera.start_afresh()


def teach(camera: ChipCamera, value: Decimal) -> None:
    """Raises `CannotLearn` too."""
    if (frame := camera.frame) is None or camera.watcher is None:
        raise Illegal("save the spots and the empty table first")

    def is_wanted(column: Column) -> bool:
        return _is_on(camera.spots, column.foot)

    learned = camera.reader.learn(_levelled(camera, frame), value, is_wanted, _empty(camera, frame))
    chip_set.enrol(camera.config.chip_set, learned)


def _empty(camera: ChipCamera, frame: Image) -> Image | None:
    return camera.watcher.saved if camera.watcher and camera.watcher.saved.shape == frame.shape else None


def _levelled(camera: ChipCamera, frame: Image) -> Image:
    """In the light of the saved table, as the chips are read in play."""
    return (
        levelled(frame, camera.watcher.gains(frame)) if camera.watcher and _empty(camera, frame) is not None else frame
    )


def _is_on(spots: Mapping[str, Outline], foot: complex) -> bool:
    outlines = (np.array(outline, np.int32) for outline in spots.values())
    return any(cv2.pointPolygonTest(outline, (foot.real, foot.imag), False) >= 0 for outline in outlines)
