"""What a round can be found by, as the bits of one number. They are stored, so a bit never changes its meaning."""

from enum import IntFlag


class Mark(IntFlag):
    UNRECORDED = 1  # a stake; bits 1 to 7 are the boxes in play
    FLOOR = 1 << 8
    MISPAY = 1 << 9
    OVERPAID = 1 << 10
    UNDERPAID = 1 << 11
    CORRECTION = 1 << 12
    OUTSIDE_LIMITS = 1 << 13
    VOID = 1 << 14
    NOT_FOLLOWED = 1 << 15
    DEVICE = 1 << 16
    WITNESSES = 1 << 17
    IRREGULARITY = 1 << 18
    LATE = 1 << 19  # a stake
    CHANGED = 1 << 20
    REPAID = 1 << 21
    APPROVAL = 1 << 22


ANY_ALERT = sum(Mark) - Mark.UNRECORDED - Mark.LATE


def box_mark(box: int) -> int:
    return 1 << box


def alert_mark(code: str) -> Mark:
    if code in ("void", "not_followed", "order", "tray", "rules_sheet"):
        return Mark(0)  # the outcome says so, unless the round was reopened; the others are no part of one
    return Mark.DEVICE if code in ("offline", "silent") else Mark.__members__.get(code.upper(), Mark.IRREGULARITY)
