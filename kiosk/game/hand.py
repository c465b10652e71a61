"""What lies on the felt: hands, and the bettors behind them."""

from decimal import Decimal

import msgspec

from kiosk.game.cards import VALUE

BANK = 0  # the bank's place, beside boxes 1 to 7
FOR_DEALER = "t"  # the letter of a bet for the dealer, as in 1t


# Structs, because a dataclass takes five times as long to make.
class Bettor(msgspec.Struct):
    who: str
    box: int
    stake: Decimal | None  # None when it was not recorded
    ruled: bool = False  # the floor accepted it outside the limits
    sides: dict[str, Decimal] = {}
    insured: bool = False
    insurance: Decimal | None = None  # None when insured for half of a stake that was not recorded
    even_money: bool = False


class Hand(msgspec.Struct, eq=False):
    box: int
    bettors: list[str] = []
    cards: list[str] = []
    doubles: dict[str, Decimal | None] = {}  # who doubled, and for how much if for less
    split: bool = False
    surrendered: bool = False
    done: bool = False
    total: int = 0
    soft: bool = False
    free_split: bool = False  # a button stands for the opening stake
    free_double: bool = False  # a button stands for the double
    doubled_at: int = 0  # how many cards it held then
    rescued: bool = False
    wins_at_once: bool = False  # as a Charlie, or a 21 that always wins

    def add(self, card: str) -> None:
        self.cards.append(card)
        value = VALUE[card]
        self.total += value
        if value == 1 and self.total <= 11:
            self.total, self.soft = self.total + 10, True
        elif self.soft and self.total > 21:
            self.total, self.soft = self.total - 10, False

    def give_back(self) -> str:
        """Take away the last card."""
        *kept, last = self.cards
        self.cards, self.total, self.soft = [], 0, False
        for card in kept:
            self.add(card)
        return last

    def must_draw(self, hits_soft_17: bool) -> bool:
        """If this is the bank's."""
        return self.total < 17 or (self.total == 17 and self.soft and hits_soft_17)

    @property
    def blackjack(self) -> bool:
        return self.total == 21 and len(self.cards) == 2 and not self.split

    @property
    def called_soft(self) -> bool:
        """Nobody calls a 21 so."""
        return self.soft and self.total < 21

    @property
    def bust(self) -> bool:
        return self.total > 21

    @property
    def standing(self) -> bool:
        """Still to be compared with the bank."""
        if self.surrendered or self.rescued or self.wins_at_once:
            return False
        return self.total < 21 or (self.total == 21 and not self.blackjack)

    def stakes_at_risk(self, who: str) -> int:
        """How many of this bettor's stakes on it are chips, and not buttons."""
        return (not self.free_split) + (who in self.doubles and not self.free_double)

    @property
    def pair(self) -> bool:
        return len(self.cards) == 2 and VALUE[self.cards[0]] == VALUE[self.cards[1]]

    @property
    def split_ace(self) -> bool:
        return self.split and VALUE[self.cards[0]] == 1
