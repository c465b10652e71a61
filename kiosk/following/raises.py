"""Chips that come once the cards are out: a stack beside a stake is a double or a split, and one on the line insures.

Chips are read up to a second after the hand has left them, by when the card that they call for may be out. So a raise
is not a step in the round. It waits for the card, and is spent when that card is given to its hand.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from math import inf
from typing import NamedTuple

from kiosk.following.card import Card
from kiosk.following.deal import Deal
from kiosk.following.sightings.together import Disagreement
from kiosk.following.timeline import Played, Step
from kiosk.game.cards import VALUE
from kiosk.game.hand import FOR_DEALER, Hand
from kiosk.game.round import Round
from kiosk.game.script import Move, box_of
from kiosk.game.strategy import decide
from kiosk.journal import entries as e
from kiosk.journal.record import INSURANCE, spot_of, wager_at
from kiosk.phrase import say


class Raise(NamedTuple):
    amount: Decimal | None  # None if it is unsure
    seq: int
    since: int  # the last card before it was read
    played_on: bool  # a card came after it. Else it may be a payment, made before the kiosk knew the result


def raised(round: Round, who: str) -> tuple[list[Decimal | None], int]:
    """The stacks that a bettor's splits and doubles call for beside the stake, and how many more the house funds."""
    stake, stacks, free = round.bettors[who].stake, [], 0
    for number, hand in enumerate(hand for hand in round.hands if who in hand.bettors):
        stacks += [stake] * (number > 0 and not hand.free_split)
        stacks += [hand.doubles[who] or stake] if who in hand.doubles and not hand.free_double else []
        free += hand.free_split + hand.free_double
    return stacks, free


class Raises:
    def __init__(self, events: Sequence[Played[e.Play]] = (), steps: Sequence[Step] = ()) -> None:
        self._beside: dict[str, list[Raise]] = {}  # by bettor
        self.covers: dict[str, Raise] = {}  # likewise, on the insurance line
        self._taken_back: set[str] = set()  # covers that went before the bank's card was known
        self._watched: dict[str, float] = {}  # bettors whose stake was sure, and the entry up to which it was watched
        for seq, body in events:
            match body:
                case e.StakesSeen():
                    self._watched = {seen.spot: inf for seen in body.spots if seen.value}
                case e.SpotsLost() | e.Gap("restart" | "unrecorded"):
                    lost = body.spots if isinstance(body, e.SpotsLost) else self._watched
                    self._watched |= {who: seq for who in lost if self._watched.get(who) == inf}
                case e.RaisesSeen():
                    since = max((step.seq for step in steps if isinstance(step, Card) and step.seq < seq), default=0)
                    played_on = any(at > seq and isinstance(later, e.CardDrawn) for at, later in events)
                    self._take(body.spot, [Raise(amount, seq, since, played_on) for amount in body.amounts])

    def _take(self, spot: str, stacks: list[Raise]) -> None:
        who, bet = wager_at(spot)
        if bet != INSURANCE:
            pairs = zip(self._beside.get(who, []), stacks, strict=False)
            known = [old._replace(amount=new.amount) for old, new in pairs]
            self._beside[who] = known + stacks[len(known) :]
        elif stacks:
            amounts = [stack.amount or Decimal(0) for stack in stacks]
            self.covers[who] = stacks[0]._replace(amount=sum(amounts, Decimal(0)) if all(amounts) else None)
            self._taken_back.discard(who)
        elif who in self.covers and self.covers[who].amount:
            self._taken_back.add(who)  # after a peek that the kiosk cannot see, the dealer takes it
        else:
            self.covers.pop(who, None)

    def _chips(self, round: Round, who: str) -> list[Raise]:
        """Less the buttons for free bets, which can only have been read as unsure."""
        stacks = self._beside.get(who, [])
        buttons = [stack for stack in stacks if stack.amount is None][: raised(round, who)[1]] if stacks else []
        return [stack for stack in stacks if stack not in buttons]

    def _unspent(self, round: Round, who: str) -> Raise | None:
        return next(iter(self._chips(round, who)[len(raised(round, who)[0]) :]), None) if who in self._beside else None

    def called_for(self, round: Round, hand: Hand, card: Card, *, waits: bool) -> tuple[Move, bool] | None:
        """The decision that a hand made before this card, if its chips show one, and whether they leave no doubt.

        `waits` says that basic strategy would double or split, so that the card would otherwise wait for a key.
        """
        stack = self._unspent(round, hand.bettors[0]) if hand.bettors else None
        if stack is None or card.seq < stack.since or not (stack.played_on or waits):
            return None
        if any(other.wins_at_once for other in round.hands_of(hand.box)):
            return None  # split aces drew K and 6: the new stack may be what the 21 was paid
        if round.rules.double_any_cards and card.seq < stack.seq and not waits:
            return None  # it may have hit, and doubled after that
        if hand.split and not card.seen and not round.why_not_stand(hand) and decide(round, hand) == "stand":
            return None  # with 8,T and 8,3 the double is the second hand's
        may_double = not round.why_not_double(hand)
        # A camera would have shown a split, and nobody splits fives.
        splits = not (round.why_not_split(hand) or card.seen or (may_double and VALUE[hand.cards[0]] == 5))
        whole = stack.amount is not None and stack.amount == round.bettors[hand.bettors[0]].stake
        sure = whole and card.seen and stack.seq < card.seq
        return (Move("split" if splits else "double"), sure) if splits or may_double else None

    def detailed(self, round: Round, hand: Hand, move: Move, now: int) -> Move:
        """A bare double or split, with what the chips add to it: a double for less, and who else follows."""
        if move not in (Move("double"), Move("split")) or round.is_free(move.verb, hand):
            return move
        seated, *others = hand.bettors
        stack, stake = self._unspent(round, seated), round.bettors[seated].stake
        less = (
            stack and stack.amount and stake and stack.amount < stake and not stack.amount % round.rules.smallest_chip
        )
        follows = {who: self._unspent(round, who) is not None for who in others if self._watched.get(who, 0) > now}
        return move._replace(
            amount=stack.amount if stack and less and move.verb == "double" and round.rules.double_for_less else None,
            without=tuple(who for who, does in follows.items() if not does and who[-1] != FOR_DEALER),
            along=tuple(who for who, does in follows.items() if does and who[-1] == FOR_DEALER),
        )

    def unraised(self, round: Round | None) -> list[int]:
        """The boxes whose double no second stack shows yet. A hit on 16 that is laid crosswise must not lose twice."""
        if round is None or round.settled:
            return []
        doubled = [who for who in round.bettors if any(who in hand.doubles for hand in round.hands)]
        watched = [who for who in doubled if self._watched.get(who) == inf]
        return [box_of(who) for who in watched if len(raised(round, who)[0]) > len(self._chips(round, who))]

    def disagreements(self, deal: Deal, round: Round | None, finished_at: int) -> Iterator[Disagreement]:
        for spot, seen in deal.stood.items():
            who, bet = wager_at(spot)
            told = wager.amount if (wager := deal.wager_on(spot)) else Decimal(0) if deal.posted else None
            if seen.value and told not in (None, seen.value) and box_of(who) in deal.boxes and bet != INSURANCE:
                why = say("The chips of {spot} show {seen}, not {told}", spot=spot, seen=seen.value, told=told)
                yield Disagreement(f"chips {spot} {told}", box_of(who), why, spot=spot)
        if round is None or round.void or not round.settled:
            return
        for who, bettor in round.bettors.items():
            paid_early = round.hands_of(bettor.box)[0].blackjack  # perhaps before the kiosk could see that it was one
            if who in self._watched and not paid_early and not self._fit(round, who, finished_at):
                why = say("The chips beside the stake of {who} do not fit its doubles and splits", who=who)
                yield Disagreement(f"chips {who} raised", bettor.box, why, spot=who)
            if (cover := self.covers.get(who)) and not self._is_covered(round, who, cover):
                why = say("Check the insurance of {who} against its chips", who=who)
                yield Disagreement(f"chips {who} insured", bettor.box, why, spot=spot_of(who, INSURANCE))

    def _is_covered(self, round: Round, who: str, cover: Raise) -> bool:
        bettor = round.bettors[who]
        if who in self._taken_back and (round.bank_blackjack or not round.rules.hole_card):
            return False
        return cover.amount in (None, bettor.insurance) if bettor.insured else not round.bank_blackjack

    def _fit(self, round: Round, who: str, finished_at: int) -> bool:
        stacks, due = self._chips(round, who), raised(round, who)[0]
        if len(due) > len(stacks):
            # A split shows in its cards, and its stacks may hide one another. A lone double's would have been seen.
            return self._watched[who] < finished_at or len(round.hands_of(box_of(who))) > 1
        if len(due) < sum(stack.played_on for stack in stacks):
            return False
        seen = [stack.amount for stack in stacks[: len(due)]]
        return None in [*seen, *due] or sum(filter(None, seen)) == sum(filter(None, due))
