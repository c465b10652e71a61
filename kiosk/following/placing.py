"""Where each card goes: to where a witness or a key says, or else where it is presumed to. The rest wait."""

from typing import NamedTuple

from kiosk.following.card import BURN, NEXT_ROUND, Card, Place
from kiosk.following.deal import Deal
from kiosk.following.felt import Felt
from kiosk.following.presumption import hands_at, in_reach, place_of, presume
from kiosk.game.cards import UNSEEN
from kiosk.game.hand import BANK
from kiosk.journal.entries import KEYED
from kiosk.journal.record import Opening
from kiosk.phrase import Illegal


class Undo(NamedTuple):
    """What UNDO would do now."""

    strike: tuple[int, ...] = ()  # entries to forget
    unplace: int | None = None  # a card that a device read, which is never forgotten
    looked: bool = False  # the step showed, or peeked at, a card that a device read face down


class Aim(NamedTuple):
    """Where the dealer's keys say that the next card goes."""

    place: Place
    keys: tuple[int, ...]
    sure: bool


class Placing:
    def __init__(self, opening: Opening) -> None:
        self.deal = Deal(opening)
        self.felt = Felt(self.deal, opening.burn_due)
        self.waiting: list[Card] = []  # face down and unplaced, oldest first
        self.kept: list[Card] = []  # set aside for the next round
        self.aim: Aim | None = None
        self.undo = Undo()
        self.paused = False  # cards wait until a key says otherwise
        self.swept = 0  # the entry at which the camera saw the table cleared

    @property
    def unplaced(self) -> list[Card]:
        """A card kept from the last round is in no doubt while it waits for the deal."""
        return [] if not self.deal.cards and all(card.kept for card in self.waiting) else self.waiting

    @property
    def overdue(self) -> list[Card]:
        """The unplaced cards, less those on their way from the shoe to where the camera will see them."""
        return [card for card in self.unplaced if card.sight != "awaited" or self.felt.complete or self.swept]

    def next_place(self) -> Place | None:
        """Where the next card, or the first unplaced one, would go."""
        round, deal = self.felt.round, self.deal
        if self.aim:
            return self.aim.place
        if self.felt.burn_due:
            return Place(BURN)
        if not deal.finished:
            return Place(deal.slots[len(deal.cards)]) if deal.boxes else None
        guess = presume(round) if round and not round.settled else None
        return place_of(round, guess.hand) if round and guess else None

    def drain(self) -> None:
        while self.unplaced and self._place(self.waiting[0]):
            self.waiting.pop(0)

    def arrive(self, card: Card) -> None:
        if self.felt.burn_due > len(self.waiting) > 0 and card.from_device and not (card.to or card.held or self.aim):
            self.felt.burn(card)  # left to wait behind an unplaced card, this burn card might be dealt face up
            return
        keys = self.aim.keys if self.aim and not card.out_of_turn else ()
        self.waiting.append(card)
        # If the dealer keyed a split that the felt does not show, the camera cannot say which hand a card is for.
        hands = self.felt.round.hands_of(card.to.box) if card.seen and card.to and self.felt.round else []
        if card.to and self._place_at(card, card.to, sure=len(hands) < 2 or card.to.hand is not None):
            self.waiting.pop()
            passed = self.unplaced or self.burn_in_doubt
            if passed and card.to.box >= BANK:  # that card may belong to any hand before this one
                self.felt.presume("card passed")
            self.aim = None if keys else self.aim
        elif card.to:
            card.held = True
        self.drain()
        if not card.from_device:
            self.undo = Undo((card.seq,))
        elif card not in self.waiting:
            self.undo = Undo(keys, card.seq)

    @property
    def burn_in_doubt(self) -> bool:
        return any(map(self._may_lie_open, self.felt.burned))

    def _may_lie_open(self, burned: Card) -> bool:
        """Whether a card that was keyed as burned may lie in a hand after all, BURN having been meant for another."""
        return burned.seen or (burned.awaited and self._after_the_first(burned))

    def _after_the_first(self, card: Card) -> bool:
        return any(dealt.seq < card.seq for dealt in self.deal.cards)

    def _is_for(self, aim: Aim, card: Card) -> bool:
        """Whether the key is for this card. One that the camera awaits takes only a later key, until it is overdue."""
        if not card.awaited:
            return True
        if aim.place.box >= BANK and not self._after_the_first(card):
            return False  # drawn before the deal, it may be a burn card, which a slip of a key must not show
        return card.sight == "overdue" or aim.keys[-1] > card.seq

    def _place(self, card: Card) -> bool:
        if (aim := self.aim) and self._is_for(aim, card):
            # If a key was forgotten for a card that waits, this one may have been meant for the card after it.
            guess = presume(self.felt.round) if self.felt.round and self.deal.finished else None
            meant = card.held or card.seq == self.felt.now or (guess is not None and guess.hand.box == aim.place.box)
            if not self._place_at(card, aim.place, sure=aim.sure and meant):
                return False
            self.aim = None
            return True
        if card.held or self.paused:
            return False
        felt = self.felt
        if felt.burn_due and (card.witness != KEYED or card.face == UNSEEN):  # nobody keys a burn card's face
            return self._place_at(card, Place(BURN), sure=True)
        if card.awaited:
            return False
        if not self.deal.finished:
            return bool(self.deal.boxes) and self._place_at(
                card, Place(self.deal.slots[len(self.deal.cards)]), sure=True
            )
        if felt.round is None or felt.round.settled or (guess := presume(felt.round)) is None:
            return False
        waits, reach = guess.move in ("double", "split"), in_reach(felt.round)
        # Until BANK is pressed, a payment beside a standing hand looks like a raise, and must not turn a card up.
        for hand in [guess.hand] if felt.hidden_hole else reach[: reach.index(guess.hand) + 1]:
            if felt.raise_for(card, hand, waits=waits and hand is guess.hand):
                return felt.draw(card, hand, sure=False)
        return not waits and felt.draw(card, guess.hand, sure=False)

    def _place_at(self, card: Card, place: Place, *, sure: bool) -> bool:
        felt = self.felt
        if place.box == BURN:
            felt.burn(card)
        elif place.box == NEXT_ROUND:
            self.kept.append(card)
        else:
            try:
                if not self.deal.finished:
                    felt.deal_card(card, self.deal.boxes_with(place.box))
                    return True
                hand = hands_at(felt.in_play(), place)[0]
                felt.raise_for(card, hand)
                return felt.draw(card, hand, sure=sure)
            except Illegal:
                return False
        return True
