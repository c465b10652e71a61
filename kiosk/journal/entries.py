"""The journal's specification: every kind of entry, and what its body holds.

A body is its struct as JSON, in field order, less the fields that have their default. Bodies are hashed and read by
other releases, so a field is never renamed, moved or removed. A new one goes last, and has a default.
"""

from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from typing import TypeAlias, TypeVar

import msgspec
from msgspec import UNSET, UnsetType

from hardware.sightings import SpotSeen, Zone
from kiosk.accounts.tray import Slip
from kiosk.game.rules import Rules
from kiosk.journal.chain import VERSION, Entry
from kiosk.journal.record import Record, Restake
from kiosk.phrase import Phrase

SHOE, CAMERA, BOTH, KEYED, POSTED = "shoe", "camera", "both", "keyed", "posted"  # who named a card
CHIPS = "chips"  # the role of a camera that watches the stakes


class _Body(msgspec.Struct, frozen=True, omit_defaults=True):
    pass


# Cards. Other entries name a card by the sequence number of its `CardDrawn`, in a field called `of`.


class CardDrawn(_Body, frozen=True):
    witness: str
    track: int | None = None  # the camera's number for it; 0 for a hole card, which is taken as dealt
    before: int | None = None  # it was missed, and belongs before that entry
    again: int | None = None  # it was drawn in the round before, as that entry
    kept: bool | None = None  # with `again`: it was set aside for this round
    awaited: bool = False  # the other witness was working, and had yet to report it
    card: str | None = None  # its face, if it lay face up at once
    seal: str | None = None  # or a salted hash of it. A burn card has neither


class CardTurned(_Body, frozen=True):
    of: int
    card: str
    salt: str


class CardOverdue(_Body, frozen=True):
    """The shoe read it, and the camera has not seen it in time."""

    of: int


class Swept(_Body, frozen=True):
    """The camera saw the table cleared. What it sees of a zone until then is a `Zone`."""

    next: tuple[int, ...] = ()  # cards that had already been drawn for the next round


# Keys and posted moves, in the words of docs/interfaces.md


class KeyPressed(_Body, frozen=True):
    key: str
    clears: tuple[str, ...] | None = None  # with CONFIRM: the disagreements that the dealer has checked


class MovePosted(_Body, frozen=True):
    move: str


class BetPosted(_Body, frozen=True):
    move: str


class ShuffleKeyed(_Body, frozen=True):
    key: str
    burn: int  # fixed at the shuffle, whatever the rules become


class ShufflePosted(_Body, frozen=True):
    move: str
    burn: int
    opened: bool = False  # by the kiosk itself, as a closed table opens


class StakeKeyed(_Body, frozen=True):
    wager: str  # a `bet` or `side` move


class StakeWithdrawn(_Body, frozen=True):
    off: tuple[str, str]  # the bettor, and the side bet's name if it is one


class BoxesKeyed(_Body, frozen=True):
    boxes: tuple[int, ...]


class MinimumGranted(_Body, frozen=True):
    """It holds until the box empties."""

    box: int
    amount: Decimal


class PlayerKeyed(_Body, frozen=True):
    """It holds until the box empties."""

    who: str
    player: str = ""  # their number; none takes it off


class WinApproved(_Body, frozen=True):
    who: str
    amount: Decimal  # all that they had won in the round by then
    showing: int = 0  # how many cards lay face up


# Chips. Whatever changes on a betting spot is a `SpotSeen`; these say what it means for the round.


class StakesSeen(_Body, frozen=True):
    """What stood on the watched spots at the first card. It replaces an earlier one, and gives way to any key."""

    spots: tuple[SpotSeen, ...] = ()  # those with chips, and every box's main one
    wagers: tuple[str, ...] = ()  # `bet` and `side` moves; a main bet has no amount if it is unsure


class RaisesSeen(_Body, frozen=True):
    """The stacks that have come beside a stake in play, or that stand on an insurance line."""

    spot: str
    amounts: tuple[Decimal | None, ...]  # in order, and None for one that is unsure


class SpotsLost(_Body, frozen=True):
    """Their camera has failed, so chips that it did not see may have come all the same."""

    spots: tuple[str, ...]


# Corrections. A stake that comes after the cards is followed by a `Restake`.


class Undone(_Body, frozen=True):
    strike: tuple[int, ...]  # entries that no longer count
    of: int | None = None  # unless 0, a card that is unplaced again


class CardMoved(_Body, frozen=True):
    of: int
    to: str | None = None  # a place as it is keyed; none for another turn in the deal
    before: int | UnsetType | None = UNSET  # its new turn is before that entry, or last if null
    others: dict[int, str] | None = None  # the cards that it passes, which stay in these places


class CardRenamed(_Body, frozen=True):
    of: int
    card: str
    turned: bool = False  # it was keyed as face down, so naming it corrects nothing


class Reopened(_Body, frozen=True):
    pass


# Around the play. A round that has ended is a `Record`, and a line of the table card a `Slip`.


class Gap(_Body, frozen=True):
    """The kiosk may have missed something. `following/doubts.py` lists the causes."""

    cause: str


class DeviceChanged(_Body, frozen=True):
    device: str
    online: bool
    why: str


class TableClosed(_Body, frozen=True):
    closed: bool


class Alerted(_Body, frozen=True):
    code: str
    text: Phrase
    by: str | None = None  # the supervisor who approved it
    reason: str | None = None

    @property
    def approval(self) -> str:
        return f"{self.by}: {self.reason}" if self.by else ""


class DealerChanged(_Body, frozen=True):
    name: str  # empty once nobody is signed in
    person: int | None = None  # an earlier release left it out

    def is_(self, name: str, person: int) -> bool:
        return self.person == person if self.person else self.name == name


class RulesSet(_Body, frozen=True):
    """The entry's round is the first that is played by them."""

    rules: Rules


class OrderDone(_Body, frozen=True):
    name: str
    settings: dict[str, str]
    round: int | None = None  # that it corrected, or tried to
    acknowledged: tuple[str, ...] = ()  # the hashes of entries whose alerts someone has answered, at either pit


class RosterAdopted(_Body, frozen=True):
    version: str
    people: int


class FoundBehind(_Body, frozen=True):
    """This journal is a backup: the pit holds more of it."""

    pit: int


class Unknown(_Body, frozen=True):
    """Stands for a kind or a format of a later release. It is never written."""

    kind: str


Input: TypeAlias = KeyPressed | MovePosted | BetPosted | ShuffleKeyed | ShufflePosted
Wager: TypeAlias = StakeKeyed | StakeWithdrawn | BoxesKeyed
Correction: TypeAlias = Undone | CardMoved | CardRenamed
Chips: TypeAlias = StakesSeen | RaisesSeen | SpotsLost
Aside: TypeAlias = Restake | MinimumGranted | PlayerKeyed | Reopened  # part of a round, and changes no move
# What is followed:
Play: TypeAlias = Aside | CardDrawn | CardOverdue | Zone | Swept | Chips | Input | Wager | Correction | Gap | Unknown
Housekeeping: TypeAlias = (
    DeviceChanged | TableClosed | DealerChanged | RulesSet | OrderDone | RosterAdopted | FoundBehind
)
Body: TypeAlias = Play | Housekeeping | CardTurned | SpotSeen | Alerted | WinApproved | Slip | Record

# A kind with two forms is read as the first that fits.
KINDS: dict[str, tuple[type[Body], ...]] = {
    "card": (CardDrawn,),
    "turn": (CardTurned,),
    "overdue": (CardOverdue,),
    "seen": (Zone,),
    "swept": (Swept,),
    "key": (ShuffleKeyed, KeyPressed),
    "move": (ShufflePosted, MovePosted),
    "bet": (BetPosted,),
    "stake": (StakeKeyed, StakeWithdrawn),
    "boxes": (BoxesKeyed,),
    "spot": (SpotSeen,),
    "stood": (StakesSeen,),
    "raised": (RaisesSeen,),
    "unwatched": (SpotsLost,),
    "restake": (Restake,),
    "minimum": (MinimumGranted,),
    "player": (PlayerKeyed,),
    "tray": (Slip,),
    "approval": (WinApproved,),
    "undo": (Undone,),
    "place": (CardMoved,),
    "replace": (CardRenamed,),
    "reopen": (Reopened,),
    "gap": (Gap,),
    "device": (DeviceChanged,),
    "closed": (TableClosed,),
    "alert": (Alerted,),
    "dealer": (DealerChanged,),
    "rules": (RulesSet,),
    "order": (OrderDone,),
    "staff": (RosterAdopted,),
    "behind": (FoundBehind,),
    "round": (Record,),
}
KIND_OF = {form: kind for kind, forms in KINDS.items() for form in forms}

B = TypeVar("B", bound=Body)


def read(entry: Entry) -> Body:
    """Raises `msgspec.MsgspecError` if the body is damaged, or holds a rule of a later release."""
    if entry.version != VERSION or entry.kind not in KINDS:
        return Unknown(entry.kind)
    *others, last = KINDS[entry.kind]
    for form in others:
        with suppress(msgspec.ValidationError):
            return read_as(form, entry)
    return read_as(last, entry)


def read_as(form: type[B], entry: Entry) -> B:
    return msgspec.json.decode(entry.body, type=form)


def corrects(body: Body) -> bool:
    """Whether it changes a card or a key that had been taken."""
    match body:
        case Undone() | CardMoved() | CardRenamed(turned=False) | CardDrawn(before=int()):
            return True
    return False


def faces(bodies: Mapping[int, Body]) -> dict[int, str]:
    """The faces that these entries show, by the sequence number of each card."""
    drawn = {seq: body.card for seq, body in bodies.items() if isinstance(body, CardDrawn) and body.card}
    return drawn | {body.of: body.card for body in bodies.values() if isinstance(body, CardTurned)}
