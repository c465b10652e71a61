"""A player's stakes against the Hi-Lo true count of finished shoes, and their departures from basic strategy."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from statistics import StatisticsError, correlation
from typing import NamedTuple

from kiosk.game.cards import VALUE
from kiosk.game.round import Phase, Round
from kiosk.game.rules import Rules
from kiosk.game.script import Move
from kiosk.game.strategy import decide

LEAST_ROUNDS = 100  # a shorter sample accuses the innocent
WORTH_A_REVIEW = 0.55  # the correlation
# Whoever counts stakes the least at any count under the first, and the most at any over the second. A plain
# correlation holds those level stretches against the sample, and misses one such player in five.
RAMP = 0, 6

_TAG = {1: -1, 2: 1, 3: 1, 4: 1, 5: 1, 6: 1, 7: 0, 8: 0, 9: 0, 10: -1}


class Departure(NamedTuple):
    cards: tuple[str, ...]
    up: str
    basic: str  # a move, such as `hit`; nothing for insurance
    played: str


class Point(NamedTuple):
    """One round of the player's."""

    true_count: float
    stake: Decimal


def true_count(rules: Rules, seen: Sequence[str]) -> float:
    """Burn cards and any that were missed are unseen. Decks of 48 would drift upwards, so that drift is taken off."""
    drift = sum(_TAG[VALUE[card]] for card in rules.deck) / len(rules.deck)
    decks_unseen = max(1, rules.decks * len(rules.deck) - len(seen)) / len(rules.deck)
    return sum(_TAG[VALUE[card]] - drift for card in seen) / decks_unseen


def following(laid: Sequence[Point]) -> float:
    """How closely the stakes follow the count, from -1 to 1. A flat bettor's do not at all."""
    try:
        return correlation(
            [min(max(RAMP[0], each.true_count), RAMP[1]) for each in laid], [float(each.stake) for each in laid]
        )
    except StatisticsError:
        return 0.0


def departures(rules: Rules, moves: Iterable[Move], bettors: Sequence[str]) -> Iterator[Departure]:
    round = Round(rules)
    for move in moves:
        hand = round.turn
        if move.verb in ("insure", "even_money") and move.who in bettors:
            cards = round.dealt[round.bettors[move.who].box]
            yield Departure(cards, round.bank.cards[0], "", move.verb)
        elif hand and round.phase is Phase.PLAY and hand.bettors[0] in bettors and not round.why_not_stand(hand):
            played, basic = "hit" if move.verb == "card" else move.verb, decide(round, hand)
            if played != basic and played in ("hit", "stand", "double", "split", "surrender", "rescue"):
                yield Departure(tuple(hand.cards), round.bank.cards[0], basic, played)
        round.play(move)
