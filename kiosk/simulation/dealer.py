"""The simulated dealer, with its shoe and its players. It keeps the truth of what was dealt."""

import random
from collections.abc import Iterator, Sequence
from decimal import Decimal

from kiosk.game.game import Game
from kiosk.game.hand import Hand
from kiosk.game.round import Phase, Round
from kiosk.game.rules import Rules
from kiosk.game.script import Move
from kiosk.game.strategy import decide

CUT_AT = 0.25  # the share of the shoe behind the cut card


class Dealer:
    """Yields the moves of round after round. Each is made in `game` once the next one is asked for.

    `stray` is the chance that a player leaves basic strategy at a decision where people do waver: hard 12 to 16,
    soft 17 or 18, or a double, split or surrender. `wild` players also stand on 8 and hit 20. `crowd` is the chance
    of each back bettor, side bet and insurance. Without `staked`, boxes play with no stake recorded.
    """

    def __init__(
        self,
        rules: Rules,
        seed: int | None = None,
        boxes: Sequence[int] = (1,),
        *,
        stray: float = 0,
        wild: bool = False,
        crowd: float = 0,
        staked: bool = True,
    ) -> None:
        self.game = Game(rules)
        self.boxes = list(boxes)
        self.stray, self.wild, self.crowd, self.staked = stray, wild, crowd, staked
        self._random = random.Random(seed)
        self._shoe: list[str] = []

    @property
    def cut_card_out(self) -> bool:
        return len(self._shoe) <= CUT_AT * self.game.rules.cards_per_deck * self.game.rules.decks

    def round(self) -> Iterator[Move]:
        for move in self._moves():
            yield move
            self.game.play(move)

    def _moves(self) -> Iterator[Move]:
        game = self.game
        # With few decks and many boxes the cut card alone would not leave enough for a round.
        if self.cut_card_out or len(self._shoe) < 6 * (len(self.boxes) + 1) or game.rules.continuous_shuffler:
            self._shoe = list(game.rules.deck) * game.rules.decks
            self._random.shuffle(self._shoe)
            yield Move("shuffle")
            while game.burn_due:
                yield self._card()
        yield from self._bets()
        round = game.round
        assert round
        while round.phase in (Phase.BETS, Phase.DEAL):
            yield self._card()
        yield from self._cover(round)
        if round.phase is Phase.PEEK:
            yield Move("peek")
        while not round.settled:
            hand = round.turn
            assert hand
            yield self._choose(round, hand) if self._shoe else Move("void")

    def _card(self) -> Move:
        return Move("card", name=self._shoe.pop())

    def _chance(self, chance: float) -> bool:
        return chance > 0 and self._random.random() < chance

    def _stakes(self, room: Decimal) -> list[Decimal]:
        """What a bettor may put on a box that has so much room left."""
        least, chip = self.game.rules.least_stake, self.game.rules.smallest_chip
        usual = [stake for stake in _STAKES if least <= stake <= room and not stake % chip]
        return usual or ([least] if least <= room else [])

    def _bets(self) -> Iterator[Move]:
        rules = self.game.rules
        offered = list(rules.offered)
        for box in self.boxes:
            room = rules.max_bet
            for letter in "abc"[: rules.bettors_per_box]:
                stakes = self._stakes(room)
                if letter != "a" and not (stakes and self._chance(self.crowd)):
                    break
                room -= (stake := self._random.choice(stakes or [rules.least_stake]))
                yield Move("bet", f"{box}{letter}", amount=stake if self.staked else None)
                if offered and self._chance(self.crowd):
                    name = self._random.choice(offered)
                    yield Move("side", f"{box}{letter}", name, self._side_stake(name))

    def _side_stake(self, name: str) -> Decimal:
        rules = self.game.rules
        least, most = rules.side_stakes(rules.offered[name].family)
        return min(max(rules.least_stake, least), most)

    def _cover(self, round: Round) -> Iterator[Move]:
        for who, bettor in round.bettors.items():
            if round.insurance_open and self._chance(self.crowd):
                if not round.why_not_even_money(bettor):
                    yield Move("even_money", who)
                elif not round.why_not_insure(bettor):
                    yield Move("insure", who)

    def _choose(self, round: Round, hand: Hand) -> Move:
        if hand is round.bank or round.why_not_stand(hand):
            return self._card()
        verb = decide(round, hand)
        if hand.doubles:
            return Move(verb)
        obvious = verb in ("hit", "stand") and not (17 <= hand.total <= 18 if hand.soft else 12 <= hand.total <= 16)
        if (self.wild or not obvious) and self._chance(self.stray):
            verb = "stand" if verb == "hit" or round.why_not_hit(hand) else "hit"
        return self._card() if verb == "hit" else Move(verb)


_STAKES = [Decimal(stake) for stake in ("2", "5", "5", "7.50", "10", "10", "15", "20", "25", "25", "35", "50", "100")]
