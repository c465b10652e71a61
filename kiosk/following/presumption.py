"""Which hand the next card is for, when no witness says; and why a round is then presumed and not sure."""

from typing import NamedTuple

from kiosk.following.card import Place
from kiosk.game.hand import BANK, Hand
from kiosk.game.round import Round
from kiosk.game.strategy import decide
from kiosk.phrase import Illegal, say

# They are stored with a round, so a cause keeps its name.
CAUSES = {
    "deal": say("No witness saw which boxes were dealt"),
    "hit": say("A card was taken to be this hand's, as basic strategy would draw"),
    "stand": say("A hand was taken to stand"),
    "decision": say("A double, split or surrender was keyed without its hand"),
    "raised": say("A second stack beside the stake was taken for a double or a split"),
    "unraised": say("A hand was taken to double, and its second stack has not been seen"),
    "free double": say("A hand that could double for free took one card, laid straight"),
    "astray": say("The last card went where basic strategy would not send it, and may lie on the wrong box"),
    "declined": say("No second stack of a back bettor was seen, so they were taken not to follow"),
    "insured": say("The chips on the insurance line were unsure, late, or not an amount that can be insured"),
    "peek": say("The shoe had not read the hole card when the peek was posted"),
    "keyed unseen": say("A key placed a card that the camera did not see"),
    "card passed": say("Play went past a card that was unplaced, or burned in mid-round"),
    "sign passed": say("The felt showed a move while a card was unplaced"),
    "camera away": say("A card was drawn while the camera was away, and may have been discarded"),
    "not found again": say("The camera came back, and did not find every card"),
    "hole after gap": say("The shoe came back at the hole card, and may have lost the real one"),
    "ruling": say("The floor gave these moves from recall"),
    "read again": say("The shoe came back with the card that had just been keyed, and may have repeated it"),
}


class Guess(NamedTuple):
    hand: Hand
    move: str  # `card` when the rules leave no choice; else hit, double or split, by basic strategy


def in_reach(round: Round) -> list[Hand]:
    """The hands that could be next, if those before them stood. One that is owed a card cannot be passed."""
    hands = []
    for hand in round.hands:
        if not hand.done:
            hands.append(hand)
            if round.why_not_stand(hand):
                return hands
    return [*hands, round.bank]


def presume(round: Round, hands: list[Hand] | None = None) -> Guess | None:
    """The first of these hands that basic strategy would not stand."""
    for hand in in_reach(round) if hands is None else hands:
        if hand is round.bank or round.why_not_stand(hand):
            return Guess(hand, "card")
        if (move := decide(round, hand, surrender=False)) != "stand":
            return Guess(hand, move)
    return None


def hands_at(round: Round, place: Place) -> list[Hand]:
    """The hands at a place that could be next, the likeliest first."""
    named = round.hands_of(place.box)
    if not named:
        raise Illegal("box {box} is not in this round", box=place.box)
    if place.hand is not None:
        named = named[place.hand : place.hand + 1]
    reach = in_reach(round)
    hands = [hand for hand in reach if hand in named]
    if not hands and (place.box == BANK or any(not hand.done for hand in named)):
        raise Illegal("box {box} is owed a card first", box=reach[-1].box)
    if not hands:
        raise Illegal("box {box} has been played: draw the card, then move it there", box=place.box)
    guess = presume(round, hands)
    return sorted(hands, key=lambda hand: not (guess and hand is guess.hand))


def hand_for(round: Round, verb: str) -> Hand:
    """The hand that a DOUBLE, SPLIT or SURRENDER key with no box before it means."""
    hands = [hand for hand in in_reach(round) if hand is not round.bank]
    if not hands:
        raise Illegal(round.waiting_for)
    allowed = [hand for hand in hands if not round.why_not(verb, hand)]
    guess = presume(round, hands)
    if not allowed:
        raise Illegal(round.why_not(verb, guess.hand if guess else hands[0]) or round.waiting_for)
    return guess.hand if guess and guess.hand in allowed else allowed[0]


def place_of(round: Round, hand: Hand) -> Place:
    hands = round.hands_of(hand.box)
    return Place(hand.box, hands.index(hand) if len(hands) > 1 else None)
