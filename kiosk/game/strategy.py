"""Basic strategy for four to eight decks, by a hand's total."""

from kiosk.game.cards import VALUE
from kiosk.game.hand import Hand
from kiosk.game.round import Round

ACE = 11

# The up cards against which each hand doubles or splits: S17, a peek, doubling after a split.
_DOUBLE_HARD = {9: range(3, 7), 10: range(2, 10), 11: range(2, 11)}
_DOUBLE_SOFT = {13: (5, 6), 14: (5, 6), 15: (4, 5, 6), 16: (4, 5, 6), 17: (3, 4, 5, 6), 18: (3, 4, 5, 6)}
_SPLIT = {
    1: range(2, 12),
    2: range(2, 8),
    3: range(2, 8),
    4: (5, 6),
    6: range(2, 7),
    7: range(2, 8),
    8: range(2, 12),
    9: (2, 3, 4, 5, 6, 8, 9),
}
_SPLIT_NEEDS_DOUBLING = {(2, 2), (2, 3), (3, 2), (3, 3), (4, 5), (4, 6), (6, 2)}


def decide(round: Round, hand: Hand, *, surrender: bool = True) -> str:
    """The move for a hand of two cards or more: hit, stand, double, split or surrender."""
    up = VALUE[round.bank.cards[0]]
    up = ACE if up == 1 else up
    if len(hand.cards) == 2:
        splits = hand.pair and _splits(round, VALUE[hand.cards[0]], up) and not round.why_not_split(hand)
        if surrender and _surrenders(round, hand, up, splits) and not round.why_not_surrender(hand):
            return "surrender"
        if splits:
            return "split"
        if _doubles(round, hand, up) and not round.why_not_double(hand):
            return "double"
        if round.why_not_hit(hand):
            return "stand"
    if hand.soft:
        return "stand" if hand.total >= 19 or (hand.total == 18 and up <= 8) else "hit"
    lowest_stand = 17 if up >= 7 else 13 if up <= 3 else 12
    return "stand" if hand.total >= lowest_stand else "hit"


def _surrenders(round: Round, hand: Hand, up: int, splits: bool) -> bool:
    if hand.soft or up < 9:
        return False
    total, hits_soft_17 = hand.total, round.rules.dealer_hits_soft_17
    if up == 9:
        return total == 16 and not splits
    if round.rules.surrender.startswith("early"):
        if up == 10:
            return 14 <= total <= 16
        return 5 <= total <= 7 or 12 <= total <= 17 or (total == 4 and hits_soft_17)
    if up == ACE and hits_soft_17:
        return 15 <= total <= 17
    return (total == 16 and not splits) or (total == 15 and up == 10)


def _splits(round: Round, value: int, up: int) -> bool:
    rules = round.rules
    if not rules.hole_card and rules.dealer_blackjack_takes in ("all", "obbo") and up >= 10:
        return value == 1 and up == 10
    return up in _SPLIT.get(value, ()) and (rules.double_after_split or (value, up) not in _SPLIT_NEEDS_DOUBLING)


def _doubles(round: Round, hand: Hand, up: int) -> bool:
    rules = round.rules
    if not rules.hole_card and rules.dealer_blackjack_takes == "all" and up >= 10:
        return False
    if rules.dealer_hits_soft_17 and (hand.total, hand.soft, up) in ((11, False, ACE), (18, True, 2), (19, True, 6)):
        return True
    return up in (_DOUBLE_SOFT.get(hand.total, ()) if hand.soft else _DOUBLE_HARD.get(hand.total, ()))
