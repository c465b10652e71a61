"""The felt as a trainee sees it. A total is there only once it has been called, and a result once it is settled."""

from dataclasses import dataclass, field
from decimal import Decimal

from kiosk.game.cards import UNSEEN
from kiosk.game.hand import Bettor, Hand
from kiosk.game.round import Round
from kiosk.game.rules import Rules
from kiosk.phrase import Phrase
from kiosk.views.view import CardView, HandView


@dataclass(frozen=True)
class Wager:
    who: str
    bet: str  # main, insurance, or a side bet's name
    stakes: list[Decimal]  # one for each split hand and double
    settled: Decimal | None  # won or lost so far
    even_money: bool


@dataclass(frozen=True)
class Seat:
    box: int
    hands: list[HandView]
    wagers: list[Wager]
    says: Phrase | None


def stakes_on(hand: Hand, bettor: Bettor) -> list[Decimal]:
    assert bettor.stake
    return [bettor.stake, hand.doubles[bettor.who] or bettor.stake] if bettor.who in hand.doubles else [bettor.stake]


def chips_on(hand: Hand, bettor: Bettor) -> list[Decimal]:
    """Those of the stakes that are not buttons."""
    free = (hand.free_split, hand.free_double)
    return [stake for stake, button in zip(stakes_on(hand, bettor), free, strict=False) if not button]


@dataclass
class Scene:
    rules: Rules
    round: Round | None = None
    number: int = 1
    hole_down: bool = True
    burned: int = 0
    called: dict[Hand, list[str]] = field(default_factory=dict)  # the cards that each hand held when it was called
    says: dict[int, Phrase] = field(default_factory=dict)  # each box's latest words
    settled: dict[tuple[str, str, Hand | None], Decimal] = field(default_factory=dict)  # by bettor, bet and hand
    misdealt: dict[Hand, list[str]] = field(default_factory=dict)  # what lies there, until it is put right
    face_up: str = ""  # the shoe's next card, if it shows

    def spots(self, focus: Hand | None, *, totals: bool) -> list[Seat]:
        round = self.round or Round(self.rules)
        return [
            Seat(
                box,
                [self._view(hand, focus, totals) for hand in round.hands_of(box) if hand.cards],
                [
                    wager
                    for _, bettor in sorted(round.bettors.items())
                    if bettor.box == box
                    for wager in self._wagers(round, bettor)
                ],
                self.says.get(box),
            )
            for box in range(1, self.rules.boxes + 1)
        ]

    def bank(self, focus: Hand | None, *, totals: bool) -> HandView:
        return self._view(self.round.bank, focus, totals) if self.round else HandView([])

    def faces(self, hand: Hand) -> list[str]:
        hidden = self.round and hand is self.round.bank and self.rules.hole_card and self.hole_down
        return [
            UNSEEN if hidden and place == 1 else card for place, card in enumerate(self.misdealt.get(hand, hand.cards))
        ]

    def _view(self, hand: Hand, focus: Hand | None, totals: bool) -> HandView:
        states = {
            "blackjack": hand.blackjack,
            "bust": hand.bust,
            "surrendered": hand.surrendered,
            "rescued": hand.rescued,
            "doubled": hand.doubles,
        }
        told = totals and self.called.get(hand) == self.misdealt.get(hand, hand.cards)
        return HandView(
            [CardView(card, 0, "") for card in self.faces(hand)],
            hand.total if told else None,
            told and hand.called_soft,
            next((name for name, holds in states.items() if told and holds), ""),
            tuple(hand.bettors),
            tuple(hand.doubles),
            turn=hand is focus,
            buttons=hand.free_split + hand.free_double,
        )

    def _wagers(self, round: Round, bettor: Bettor) -> list[Wager]:
        assert bettor.stake
        main = [stake for hand in round.hands if bettor.who in hand.bettors for stake in chips_on(hand, bettor)]
        placed = {"main": main or [bettor.stake]} | {name: [stake] for name, stake in bettor.sides.items()}
        if bettor.insurance:
            placed["insurance"] = [bettor.insurance]
        wagers = []
        for bet, stakes in placed.items():
            done = [amount for key, amount in self.settled.items() if key[:2] == (bettor.who, bet)]
            settled = sum(done, Decimal(0)) if done else None
            wagers.append(Wager(bettor.who, bet, stakes, settled, bet == "main" and bettor.even_money))
        return wagers
