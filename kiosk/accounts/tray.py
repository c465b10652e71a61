"""The table card: the slips of one tray from its opener to its closer, and the win and hold that they give."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal

import msgspec
from msgspec.structs import replace

from kiosk.game.money import ZERO, parse_amount
from kiosk.phrase import Illegal, Malformed, Phrase, quoted, say

Kind = Literal["opener", "fill", "credit", "marker", "drop", "closer", "void"]

MOST_SLIPS = 200  # on a card
MOST_VALUES, MOST_OF_A_VALUE, LARGEST = 32, 100_000, 10**12  # on a slip
TITLES = {
    "opener": say("Opener"),
    "fill": say("Fill"),
    "credit": say("Credit"),
    "marker": say("Marker"),
    "drop": say("Drop"),
    "closer": say("Closer"),
    "void": say("Void a slip"),
}


class Slip(msgspec.Struct, frozen=True, omit_defaults=True):
    kind: Kind
    chips: dict[Decimal, int] = {}  # how many of each value; of a drop, banknotes
    amount: Decimal = ZERO  # of a marker; of a drop, beyond those
    card: int = 0  # its number. Until the table has taken the slip, 0 is the latest
    voids: int = 0  # a slip's number
    reason: str = ""  # for that
    signed: tuple[str, ...] = ()  # a dealer and a supervisor, or a program's token
    # The table adds these:
    number: int = 0
    time: str = ""  # or a pit server does, so that a round dealt while the slip travels puts the card in doubt
    round: int = 0  # the first to be settled after it
    opened: str = ""  # when its card was. A restored kiosk uses a number again
    currency: str = ""
    lost: bool = False  # only at a pit: the kiosk was restored to before it

    @property
    def total(self) -> Decimal:
        return sum((value * count for value, count in self.chips.items()), self.amount)


def counted(kind: Kind, chips: Mapping[str, int], amount: str | None) -> Slip:
    """A slip from what a person or a program gives."""
    values = {parse_amount(value): count for value, count in chips.items()}
    if 0 in values or not len(chips) == len(values) <= MOST_VALUES:
        raise Malformed(say("give up to {limit} values, each once and above zero", limit=MOST_VALUES))
    for value, count in chips.items():
        if not 0 <= count <= MOST_OF_A_VALUE:
            raise Malformed(
                say("the count of {value} must be from 0 to {limit}", value=quoted(value), limit=MOST_OF_A_VALUE)
            )
    if amount is not None and kind not in ("drop", "marker"):
        raise Malformed(say("only a drop or a marker has an amount: count the chips by their value"))
    slip = Slip(kind, {value: values[value] for value in sorted(values) if values[value]}, parse_amount(amount or "0"))
    if not (slip.total or (kind not in ("fill", "credit", "marker") and (chips or amount))):
        raise Malformed(say("nothing was counted"))
    if slip.total > LARGEST:
        raise Malformed(say("a slip is for at most {limit}", limit=LARGEST))
    return slip


def voiding(number: int, reason: str) -> Slip:
    if not ((reason := " ".join(reason.split())) and len(reason) <= 200 and reason.isprintable()):
        raise Malformed(say("the floor must give a reason"))
    return Slip("void", voids=number, reason=reason)


def hold_percent(win: Decimal | None, drop: Decimal) -> Decimal | None:
    """Of several cards too: add their wins and their drops first, and never average their holds."""
    return (100 * win / drop).quantize(Decimal("0.1"), ROUND_HALF_UP) + 0 if win is not None and drop else None


@dataclass(frozen=True)
class TableCard:
    slips: Sequence[Slip]  # in order, from its first opener

    @property
    def number(self) -> int:
        return self.slips[0].card

    @property
    def currency(self) -> str:
        return self.slips[0].currency

    def void_of(self, slip: Slip) -> Slip | None:
        return next((each for each in self.slips if (each.voids, each.lost) == (slip.number, slip.lost)), None)

    def standing(self, kind: Kind) -> list[Slip]:
        return [slip for slip in self.slips if slip.kind == kind and not (slip.lost or self.void_of(slip))]

    def total(self, kind: Kind) -> Decimal:
        return sum((slip.total for slip in self.standing(kind)), ZERO)

    @property
    def closers(self) -> list[Slip]:
        """Void ones too."""
        return [slip for slip in self.slips if slip.kind == "closer" and not slip.lost]

    @property
    def drop(self) -> Decimal:
        return self.total("drop") + self.total("marker")

    @property
    def rounds_are_sure(self) -> bool:
        """A count that is made again after more rounds may be a correction of the first, or a fresh one."""
        counts = {(slip.kind, slip.round) for slip in self.slips if slip.kind in ("opener", "closer")}
        return len(counts) <= 2 and not any(slip.lost for slip in self.slips)

    @property
    def is_open(self) -> bool:
        return bool(self.standing("opener")) and not self.standing("closer")

    @property
    def win(self) -> Decimal | None:
        """None until both counts stand."""
        if not (self.standing("opener") and self.standing("closer")):
            return None
        return self.total("closer") - self.total("opener") - self.total("fill") + self.total("credit") + self.drop


def cards_of(slips: Iterable[Slip]) -> dict[int, TableCard]:
    """By number. A card whose beginning is not among the slips is left out."""
    found: dict[int, list[Slip]] = {}
    for slip in slips:
        if slip.card in found or (slip.kind == "opener" and slip.time == slip.opened):
            found.setdefault(slip.card, []).append(slip)
    return {number: TableCard(each) for number, each in found.items()}


def placed(slip: Slip, cards: Mapping[int, TableCard]) -> Slip:
    """With its number and its card, if it fits. One that names its card may come after that card's closer."""
    latest = max(cards, default=0)
    number = 1 + max((card.slips[-1].number for card in cards.values()), default=0)
    if slip.kind == "void":
        slip = replace(slip, card=_card_to_void(slip.voids, cards))
    elif slip.kind == "opener" and not slip.card and (not cards or cards[latest].win is not None):
        return replace(slip, number=number, card=latest + 1, opened=slip.time)
    if not (card := cards.get(slip.card or latest)):
        if slip.card:
            raise Illegal("there is no card {number}", number=slip.card)
        raise Illegal("no card is open: count the opener first")
    if slip.kind in ("opener", "closer") and card.standing(slip.kind):
        raise Illegal(_twice(slip.kind, card.number))
    if slip.kind in ("fill", "credit", "marker", "closer") and not (card.is_open or slip.card):
        raise Illegal("no card is open: count the opener first, or name card {number} to correct it", number=latest)
    if len(card.slips) >= MOST_SLIPS and (slip.kind not in ("closer", "drop") or card.standing(slip.kind)):
        raise Illegal("a card holds at most {limit} slips: close it", limit=MOST_SLIPS)
    # A count that is put right once the next card is open still ends where the first did.
    if slip.kind == "closer" and card.number != latest:
        slip = replace(slip, round=card.closers[-1].round)
    return replace(slip, number=number, card=card.number, opened=card.slips[0].opened, currency=card.currency)


def _twice(kind: Kind, number: int) -> Phrase:
    if kind == "opener":
        return say("card {number} has its opener: close the card, or void that slip", number=number)
    return say("card {number} has its closer: open the next card, or void that slip", number=number)


def _card_to_void(number: int, cards: Mapping[int, TableCard]) -> int:
    for card in cards.values():
        for slip in card.slips:
            if slip.number == number and slip.kind != "void" and not card.void_of(slip):
                return card.number
    raise Illegal("no slip that stands has the number {number}", number=number)
