"""Simulated players for the review: one who raises the stake with the count, and one who changes it on a whim."""

from decimal import Decimal
from random import Random

from kiosk.accounts.review import Point, true_count
from kiosk.simulation.dealer import Dealer

UNIT = Decimal(5)
RAMP = (1, 1, 2, 4, 8, 12)  # units, at a true count of 0 or less, 1, 2 and so on


class Seated(Dealer):
    """The player has box 1, beside two others. Their count is their own, with the decks left judged to a half."""

    def __init__(self, rules, seed, counts):
        super().__init__(rules, seed, (1, 3, 5), stray=0.05)
        self._counts, self._whim, self._units = counts, Random(f"whim {seed}"), 1

    def _bets(self):
        if self._counts:
            running = sum((card[0] in "23456") - (card[0] in "TJQKA") for card in self._shown)
            decks_left = round(2 * len(self._shoe) / 52) / 2
            self._units = RAMP[min(len(RAMP) - 1, max(0, int(running / decks_left)))]
        elif self._whim.random() < 0.1:
            self._units = self._whim.choice(RAMP)
        for move in super()._bets():
            yield move._replace(amount=UNIT * self._units) if move.who == "1a" else move

    def rounds(self, count):
        """The moves of each, and what the review should make of it."""
        for _ in range(count):
            moves = []
            for move in self.round():
                self._shown = [] if move.verb == "shuffle" else self._shown
                moves.append(move)
            yield moves, Point(true_count(self.game.rules, self._shown), UNIT * self._units)
            self._shown += [card for hand in [*self.game.last.hands, self.game.last.bank] for card in hand.cards]
