"""What a table keeps in mind of its betting spots. None of it outlasts a restart, after which the cameras tell anew."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import NamedTuple

from hardware.sightings import SpotNews, SpotSeen
from kiosk.game.money import ZERO


@dataclass(frozen=True)
class Watch:
    """One spot through one round, from the first card until its chips are collected."""

    stood: SpotNews  # at the first card
    last: SpotSeen  # as last accounted for, before the result
    raises: tuple[Decimal | None, ...] = ()
    surplus: Decimal = ZERO  # added to the stake or taken from it, which the floor has been told
    clear_at: int = 0  # how many cards were out when it was last in plain view
    late_from: Decimal | None = None  # what stood there before a raise that came after its card
    short_at: int = 0  # how many cards were out when the stake was found short
    due: Decimal | None = None  # what should stand there once it is settled
    over: Decimal | None = None  # what was paid, less what is due; None until a payment is seen
    paid: bytes = b""  # the picture of that
    done: bool = False


class Snapshot(NamedTuple):
    """A picture for the album."""

    round: int
    entry: int
    why: str  # small letters only, or a pit would refuse it; with the entry, it tells this picture from any other
    jpeg: bytes


@dataclass(frozen=True)
class Spots:
    news: dict[str, SpotNews] = field(default_factory=dict)  # by spot, from the cameras that work
    cameras: dict[str, str] = field(default_factory=dict)  # the device that watches each
    round: int = 0  # that the watches are of
    watches: dict[str, Watch] = field(default_factory=dict)
    snapshots: tuple[Snapshot, ...] = ()  # the latest

    def watching(self, spot: str, watch: Watch) -> "Spots":
        return self if self.watches.get(spot) == watch else replace(self, watches=self.watches | {spot: watch})

    def showing(self, *snapshots: Snapshot) -> tuple[Snapshot, ...]:
        return (*self.snapshots[-40:], *(each for each in snapshots if each.jpeg))
