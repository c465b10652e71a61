"""What a player's play is worth to the house."""

import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from kiosk.game.money import CENT, ZERO
from kiosk.phrase import Malformed, quoted, say


def parse_player(text: str) -> str:
    """A digit is required, so that nobody's name can be keyed."""
    if not re.fullmatch(r"(?=.*[0-9])[0-9A-Za-z]{1,32}", text):
        raise Malformed(
            say("{text} is not a player's number: up to 32 digits and letters, with a digit", text=quoted(text))
        )
    return text.upper()


@dataclass
class Rating:
    """In one currency. Doubles, splits and insurance count only in the net."""

    currency: str
    first: int  # milliseconds since 1970
    last: int
    seconds: int = 0
    hands: int = 0  # opening ones
    unrecorded: int = 0  # those of them whose stake or result is not known
    staked: Decimal = ZERO  # on the main bet
    side_staked: Decimal = ZERO
    net: Decimal | None = ZERO  # the player's, on recorded stakes; None after a jackpot
    expected: Decimal = ZERO  # each stake times its edge, not yet rounded

    @property
    def average_bet(self) -> Decimal | None:
        recorded = self.hands - self.unrecorded
        return (self.staked / recorded).quantize(CENT, ROUND_HALF_UP) if recorded else None

    @property
    def theoretical_win(self) -> Decimal:
        return self.expected.quantize(CENT, ROUND_HALF_UP)
