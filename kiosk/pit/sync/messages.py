"""What a kiosk and the pit say to each other. Either may be the later release, so unknown fields are ignored."""

from decimal import Decimal
from typing import Annotated

import msgspec

from kiosk.accounts.tray import Slip
from kiosk.game.rules import Rules
from kiosk.journal.chain import Entry
from kiosk.journal.ruling import Ruling
from kiosk.people.staff import Roster
from kiosk.people.tokens import Token
from kiosk.views.view import View

MOST_ENTRIES = 500  # in a report
MOST_TOKENS = 500  # likewise; the latest
LARGEST_REPORT = 4 * 1024 * 1024
MOST_PICTURES = 2 * 1024 * 1024  # bytes of a round's, so that they fit a report beside a full load of entries
PICTURE_NAME = r"^[0-9]{8,}-[0-9]{10,}-[a-z]+\.jpg$"

Seq = Annotated[int, msgspec.Meta(ge=0, le=2**53)]


class Glance(msgspec.Struct, frozen=True):
    """A table's tile on the floor page."""

    closed: bool
    dealer: str
    currency: Annotated[str, msgspec.Meta(pattern=r"^[A-Z]{3}$")]
    limits: tuple[Decimal, Decimal]
    round: int
    boxes: tuple[int, ...]
    cards: int  # on the felt, in this round
    check: bool
    recording: bool
    devices: dict[str, bool | None]


class Live(msgspec.Struct):
    """The table as its kiosk shows it to the pit's role, so that the two can never differ."""

    view: View
    rules: Rules


class Picture(msgspec.Struct):
    name: Annotated[str, msgspec.Meta(pattern=PICTURE_NAME, max_length=60)]
    jpeg: bytes


class Kiosk(msgspec.Struct, frozen=True):
    """What a kiosk says of itself. The first release says nothing."""

    obeys: Annotated[tuple[str, ...], msgspec.Meta(max_length=100)]  # fields of an `Order`: it would pass over others
    tokens: Annotated[tuple[Token, ...], msgspec.Meta(max_length=MOST_TOKENS)] = ()


class Report(msgspec.Struct):
    after: tuple[Seq, str]  # the number and hash of the kiosk's entry before `entries`; 0 and "" at the start
    entries: Annotated[list[Entry], msgspec.Meta(max_length=MOST_ENTRIES)] = []
    glance: Glance | None = None  # with `live`, unless more entries are to come
    # A `Live`, kept as it is and read only when someone opens the table.
    live: msgspec.Raw = msgspec.field(default_factory=lambda: msgspec.Raw(b"null"))
    time: Seq | None = None  # by the kiosk's clock, in milliseconds
    roster: str | None = None  # the version of the kiosk's copy; None if it wants none
    pictures: dict[str, list[Picture]] = {}  # by the order that asked for them
    kiosk: Kiosk | None = None


class Order(msgspec.Struct, omit_defaults=True):
    name: str
    by: str
    settings: dict[str, str] = {}  # rules to change, with their values as TOML
    pictures: int = 0  # or a round whose pictures are wanted
    since: int = 0  # and when it began
    ruling: Ruling | None = None  # or the correction of a round
    closed: bool | None = None  # or to close the table, or open it
    acknowledged: tuple[str, ...] = ()  # or the hashes of entries whose alerts have been answered
    revoke: dict[int, str] = {}  # or tokens, each with when it was made: a restored kiosk uses a number again
    slip: Slip | None = None  # or a slip for the table card


class Answer(msgspec.Struct):
    taken: bool  # False if the pit does not hold the entry that the report comes after
    head: int  # the last entry that it holds
    orders: list[Order] = []
    roster: Roster | None = None


class Head(msgspec.Struct):
    """For `kiosk verify`."""

    seq: int
    hash: str
    broken: list[str]  # the alerts about this chain that nobody has acknowledged
    restored: list[str]  # likewise, of backups, which leave it whole
