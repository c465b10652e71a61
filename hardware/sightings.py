"""What a camera reports. Kept apart from the camera's code, which is slow to load."""

from decimal import Decimal
from typing import NamedTuple

import msgspec

UNREAD = "??"
BANK_ZONE = 0

Outline = list[tuple[float, float]]


class Sighting(msgspec.Struct, frozen=True, omit_defaults=True):
    """One physical card. Times are the camera's, in seconds."""

    track: int  # rises in the order that cards were found
    card: str  # UNREAD if something card-shaped lies there
    sure: bool
    laid: float
    on: int | None = None  # the earlier card of its zone that it was laid on or beside
    apart: bool = False  # it does not overlap that card now
    turned: int = 0  # degrees from that card, 0 to 90; 90 if it was dealt face down
    gone: float | None = None
    face_down: bool = False
    tied: bool = False  # nothing shows whether it came before or after that card
    at: tuple[int, ...] = ()  # its centre and half of each side, as x and y in pixels: where to look after a restart


class Zone(msgspec.Struct, frozen=True, omit_defaults=True):
    """All that has lain in a zone since the table was last clear."""

    zone: int
    cards: tuple[Sighting, ...]  # in the order they were laid
    hidden: float | None = None  # since when something has covered a place where one of its cards might lie


class Look(NamedTuple):
    """What changed in one frame."""

    spread: int  # rises each time the table is cleared
    zones: list[Zone]
    cleared: bool = False
    dealt: tuple[str, ...] = ()  # if it is cleared, the faces of the next round that show already


News = Look | str  # or else a change in the camera's fault, whose end is an empty string


class SeenStack(msgspec.Struct, frozen=True, omit_defaults=True):
    """One stack of chips on a betting spot."""

    at: int  # across the picture. It stays the same while nobody touches the stack
    chips: tuple[Decimal, ...] = ()  # bottom first; none unless they are sure

    @property
    def value(self) -> Decimal | None:
        return sum(self.chips, Decimal(0)) or None


class SpotSeen(msgspec.Struct, frozen=True):
    """All that stands on a betting spot."""

    spot: str  # a bettor, and for any but the main bet its name: `1a`, `1a insurance`, `1b perfect_pairs`
    stacks: tuple[SeenStack, ...]

    @property
    def value(self) -> Decimal | None:
        """None unless every stack is sure."""
        values = [stack.value for stack in self.stacks]
        return sum(filter(None, values), Decimal(0)) if all(values) else None


class SpotNews(NamedTuple):
    seen: SpotSeen
    clear: bool = True  # else something moves there or hides a stack, and `seen` is what was last known
    picture: bytes = b""  # a JPEG of it, if it has just been read
