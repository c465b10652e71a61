"""The simulated table's chips: players who lay them, a dealer who takes and pays, and what either may get wrong."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from hardware.simulated.chips import VALUES, Reach, StoodStack, place_of
from kiosk.accounts.chips import cut
from kiosk.game.money import ZERO
from kiosk.game.round import Phase, Round
from kiosk.game.rules import Rules
from kiosk.game.script import Move
from kiosk.game.settlement import Line, results
from kiosk.journal.record import INSURANCE, spot_of, wager_at
from kiosk.simulation.dealer import Dealer

_RAISES = (-1.08, -0.55 - 1.1j, 0.55 - 1.1j)  # where further stacks go, from a main bet's


class Tableau(NamedTuple):
    stacks: tuple[StoodStack, ...]
    hand: Reach | None = None  # with none, the table stays so for about a second


class Wrong(NamedTuple):
    kind: str  # `changed` or `mispay`
    spot: str
    by: Decimal  # in the player's favour


def spots_of(rules: Rules, boxes: Sequence[int]) -> list[str]:
    """The simulated felt has room for one back bettor and one side bet at each box."""
    kinds = [
        "a",
        f"a {INSURANCE}",
        *["b"] * (rules.bettors_per_box > 1),
        *(f"a {bet}" for bet in list(rules.offered)[:1]),
    ]
    return [f"{box}{kind}" for box in boxes for kind in kinds]


class ChipDealer(Dealer):
    """Its players bet only where the felt has a spot, and never take even money, which no chips show."""

    def __init__(self, rules: Rules, seed: int | None, boxes: Sequence[int], crowd: float, stray: float = 0.1) -> None:
        super().__init__(rules, seed, boxes, stray=stray, crowd=crowd)
        self.riding: dict[str, Decimal] = {}  # stakes that stay for the next round

    def _bets(self) -> Iterator[Move]:
        rules, riding = self.game.rules, self.riding
        for move in super()._bets():
            if move.verb == "side" and move.who[-1] == "a":
                name = next(iter(rules.offered))
                yield move._replace(name=name, amount=self._side_stake(name))
            elif move.verb == "bet" and move.who[-1] != "c" and f"{move.who[:-1]}a" not in riding.keys() - {move.who}:
                yield move._replace(amount=riding.get(move.who, move.amount))

    def _cover(self, round: Round) -> Iterator[Move]:
        for who, bettor in round.bettors.items():
            if who[-1] == "a" and not round.why_not_insure(bettor) and self._chance(self.crowd):
                yield Move("insure", who)


class Betting:
    """`mispays` is the chance of one in a round, and `changes` that of a capped or a pinched stake."""

    def __init__(self, dealer: ChipDealer, seed: int = 0, mispays: float = 0, changes: float = 0) -> None:
        self.dealer, self.mispays, self.changes, self._dice = dealer, mispays, changes, random.Random(seed)
        self.stacks: dict[str, list[StoodStack]] = {}  # by spot
        self.wrongs: list[Wrong] = []  # of the latest round
        self._settled: set[tuple[str, int]] = set()  # each line, by its spot and its hand's place in the round
        self._fresh = True

    def chips_for(self, amount: Decimal) -> tuple[Decimal, ...]:
        """As a player might make it up: often in smaller chips than need be, and now and then in no order."""
        chips, wanted = self._cut(amount), self._dice.randint(1, 12)
        while (
            chips
            and (broken := [*chips[1:], *self._cut(chips[0], below=chips[0])]) != chips[1:]
            and len(broken) <= wanted
        ):
            chips = sorted(broken, reverse=True)
        return tuple(self._dice.sample(chips, len(chips)) if self._dice.random() < 0.2 else chips)

    @staticmethod
    def _cut(amount: Decimal, below: Decimal = Decimal("Infinity")) -> list[Decimal]:
        stacks = cut(amount, {value: "" for value in VALUES if value < below})
        return [stack.value for stack in stacks for _ in range(stack.chips)]

    def before(self, move: Move, round: Round | None) -> Iterator[Tableau]:
        """What is done with chips before a move is made."""
        if self._fresh:
            self._fresh, self.wrongs, self._settled = False, [], set()
        if move.verb in ("bet", "side") and move.amount and (spot := spot_of(move.who, move.name)) not in self.stacks:
            yield from self._put(spot, 0, self.chips_for(move.amount), player=True, rest=False)
        if round is None or move.verb in ("bet", "side", "shuffle"):
            return
        if round.phase is Phase.BETS:
            yield self._tableau()
        yield from self._take_and_pay(round)
        hand = round.turn
        if move.verb == "insure" and (cover := round.most_insurance(round.bettors[move.who])):
            yield from self._put(spot_of(move.who, INSURANCE), -0.5, tuple(self._cut(cover)), player=True)
        elif move.verb in ("double", "split") and hand and not round.is_free(move.verb, hand):
            for who in hand.bettors:
                beside = _RAISES[(len(self.stacks.get(who, ())) - 1) % 3] if who[-1] == "a" else -1.05j
                yield from self._put(who, beside, self.chips_for(round.bettors[who].stake or ZERO), player=True)
        elif (
            round.phase is Phase.DEAL
            and round.bank.cards
            and hand is round.hands[0]
            and self._dice.random() < self.changes
        ):
            yield from self._change(self._dice.choice(round.hands).bettors[0])

    def settle(self, round: Round) -> Iterator[Tableau]:
        """After the last card. Some winners leave their stake for the next round, as does a loser who was missed."""
        wrong = self._dice.choice(round.hands).bettors[0] if self._dice.random() < self.mispays else ""
        changed = {each.spot for each in self.wrongs}
        yield from self._take_and_pay(round, "" if wrong in changed or len(self.stacks.get(wrong, ())) != 1 else wrong)
        missed = {each.spot for each in self.wrongs if each.kind == "mispay" and len(self.stacks[each.spot]) == 1}
        self.dealer.riding.clear()
        for spot, stacks in list(self.stacks.items()):
            stays = spot[1:] == "a" and spot not in changed and (spot in missed or self._dice.random() < 0.3)
            yield self._tableau(Reach(stacks[0].at, player=True))
            if stays and sum(stacks[0].chips) == round.bettors[spot].stake:
                self.stacks[spot], self.dealer.riding[spot] = stacks[:1], sum(stacks[0].chips, ZERO)
            else:
                del self.stacks[spot]
        self._fresh = True
        yield self._tableau()

    def _change(self, spot: str) -> Iterator[Tableau]:
        stack = self.stacks[spot][0]
        pinched = len(stack.chips) > 1 and self._dice.random() < 0.4
        chips = stack.chips[:-1] if pinched else (*stack.chips, self._dice.choice(VALUES[1:6]))
        yield self._tableau(Reach(stack.at, player=True))
        self.stacks[spot][0] = replace(stack, chips=chips)
        self.wrongs.append(Wrong("changed", spot, sum(chips, ZERO) - sum(stack.chips, ZERO)))
        yield self._tableau()

    def _take_and_pay(self, round: Round, wrong: str = "") -> Iterator[Tableau]:
        """From the dealer's right. `wrong` is the spot at which the dealer slips."""
        due: dict[str, list[Line]] = {}
        for who, result in sorted(results(round).items(), reverse=True):
            for line in result.lines:
                key = spot_of(who, line.bet), round.hands.index(line.hand) if line.hand else 0
                if key not in self._settled and key[0] in self.stacks:
                    self._settled.add(key)
                    due.setdefault(key[0], []).append(line)
        for spot, lines in due.items():
            won, lost = (sum((max(ZERO, sign * line.amount) for line in lines), ZERO) for sign in (1, -1))
            if spot == wrong:
                slip = lost or (
                    self._dice.choice([s for s in _SLIPS if won + s > 0]) if won else round.bettors[spot].stake
                )
                self.wrongs.append(Wrong("mispay", spot, slip or ZERO))
                won, lost = ZERO if lost else won + (slip or ZERO), ZERO
            if lost:
                yield from self._take(spot, lost)
            if won:
                stake = self.stacks[spot][0].chips if spot in self.stacks else ()  # only a button may be left
                beside = 0.55 if wager_at(spot)[1] == INSURANCE else 1.08 if spot[1:] == "a" else -1.05j
                beside *= -1 if spot[1:] == "b" and len(self.stacks.get(spot, ())) > 1 else 1
                # A payment at even money is cut level with the stake, in the same colours.
                yield from self._put(spot, beside, stake if sum(stake) == won else tuple(self._cut(won)), player=False)

    def _take(self, spot: str, amount: Decimal) -> Iterator[Tableau]:
        stacks = self.stacks[spot]
        yield self._tableau(Reach(stacks[0].at, player=False))
        surplus = sum((each.by for each in self.wrongs if each.spot == spot), ZERO)
        while stacks and amount > 0:
            stack = stacks.pop()
            amount -= sum(stack.chips, ZERO) - (ZERO if stacks else surplus)
            if amount < 0 and (rest := self._cut(-amount)):  # half of a surrender goes back
                stacks.append(replace(stack, chips=tuple(rest), seed=stack.seed + 1))
        if not stacks:
            del self.stacks[spot]
        yield self._tableau()

    def _put(
        self, spot: str, offset: complex, chips: tuple[Decimal, ...], *, player: bool, rest: bool = True
    ) -> Iterator[Tableau]:
        if not chips:  # the house has none for that amount, as with a smallest chip of 0.25
            return
        loose = complex(self._dice.uniform(-0.15, 0.15), self._dice.uniform(-0.15, 0.15)) if spot[1:] == "a" else 0
        if loose and spot in self.stacks:  # the others go beside the first, wherever that was put
            loose = self.stacks[spot][0].at - place_of(spot)
        at = place_of(spot, offset) + loose
        yield self._tableau(Reach(at, player))
        self.stacks.setdefault(spot, []).append(StoodStack(at, chips, self._dice.getrandbits(32)))
        yield from [self._tableau()] * rest

    def _tableau(self, hand: Reach | None = None) -> Tableau:
        return Tableau(tuple(stack for stacks in self.stacks.values() for stack in stacks), hand)


_SLIPS = [Decimal(slip) for slip in ("5", "5", "-5", "1", "-1", "25", "2.50", "-2.50", "10")]
