"""A side bet, and the lines of it that some cards win."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from kiosk.game.side_bets.odds import LEFT_OUT, Odds
from kiosk.game.side_bets.patterns import Cards, Exhibit, Pattern, parse_pattern
from kiosk.phrase import Phrase

# The box's first two; those and the up card; each of the two in turn with the up card; the bank's whole hand.
LooksAt = Literal["box", "box+up", "each+up", "bank"]


class PayLine(NamedTuple):
    name: Phrase
    when: str
    odds: Odds
    staked_as: str = ""  # if the line is a bet of its own

    @property
    def pattern(self) -> Pattern:
        return parse_pattern(self.when)


@dataclass(frozen=True)
class SideBet:
    name: str  # as it is staked
    title: str
    cards: LooksAt
    lines: tuple[PayLine, ...]  # the first that fits is paid
    add: bool = False  # every line that fits is paid
    part_of: str = ""

    @property
    def family(self) -> str:
        """The name under which the rules offer it, and give it limits and odds."""
        return self.part_of or self.name

    @cached_property
    def offered_lines(self) -> tuple[PayLine, ...]:
        return tuple(line for line in self.lines if line.odds != LEFT_OUT)

    @cached_property
    def bank_cards(self) -> int:
        """How many cards the bank must draw to for it, even with no hand left."""
        return max((line.pattern.most_cards for line in self.offered_lines), default=0) if self.cards == "bank" else 0

    def reads(self, what: str) -> bool:
        """Whether the `box`, the `up` card or the `bank` can decide it."""
        return what in self.cards or any(what in line.pattern.also_reads for line in self.lines)

    def paying(self, odds: Sequence[Odds]) -> "SideBet":
        return replace(self, lines=tuple(line._replace(odds=new) for line, new in zip(self.lines, odds, strict=True)))

    def parts(self) -> list["SideBet"]:
        """What can be staked: the bet, or each of its lines if they are bets of their own."""
        if not self.lines[0].staked_as:
            return [self] if self.offered_lines else []
        return [
            SideBet(line.staked_as, line.staked_as.replace("_", " ").title(), self.cards, (line,), part_of=self.name)
            for line in self.offered_lines
        ]

    def exhibits(self, box: Cards, bank: Cards, bank_blackjack: bool) -> list[Exhibit]:
        up = (bank[0],)
        if self.cards == "each+up":
            return [Exhibit((card, *up), box, up, bank_blackjack) for card in box]
        cards = box if self.cards == "box" else bank if self.cards == "bank" else (*box, *up)
        return [Exhibit(cards, box, up, bank_blackjack)]

    def wins(self, box: Cards, bank: Cards, bank_blackjack: bool) -> Sequence[PayLine]:
        return self._remembered(box, tuple(bank if self.cards == "bank" else bank[:1]), bank_blackjack)

    @cached_property
    def _remembered(self) -> Callable[[Cards, Cards, bool], Sequence[PayLine]]:
        """A live round asks the same again at every card."""
        return lru_cache(maxsize=64)(self._wins)

    def _wins(self, box: Cards, bank: Cards, bank_blackjack: bool) -> Sequence[PayLine]:
        won = []
        for exhibit in self.exhibits(box, bank, bank_blackjack):
            fitting = [line for line in self.offered_lines if line.pattern.fits(exhibit)]
            won += fitting if self.add else fitting[:1]
        return won
