"""What every driver is: bytes in, readings and reply bytes out, with no I/O and no clock of its own."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Literal


@dataclass(frozen=True)
class Reading:
    """`fault` is anything that may have been a card and could not be read.

    `raw` may spell out a hidden card, so it is for a technician's eyes and never for a journal or a log.
    """

    type: Literal["online", "offline", "card", "fault"]
    card: str = ""
    why: str = ""
    raw: bytes = b""


class Driver(ABC):
    """One opening of a port. A new driver is made each time the port is opened again."""

    baud: ClassVar[int]

    @abstractmethod
    def feed(self, data: bytes, now: float) -> list[Reading]:
        """Take the bytes that came by `now`, in seconds. Called with no bytes several times a second."""

    def to_send(self) -> bytes:
        """The bytes that the device should get now. Each is handed over once."""
        return b""
