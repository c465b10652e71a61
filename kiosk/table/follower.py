"""The follower: a pure function from one round's entries to moves and doubts.

The engine is only ever told what the table can see. A hole card goes in as `??` and a face-down deal does not go in
at all, so no view or refusal that is built on the engine can give a hidden card away.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kiosk.game.cards import UNSEEN
from kiosk.game.hand import BANK, Hand
from kiosk.game.phrase import Illegal, Phrase
from kiosk.game.script import Move, parse_line
from kiosk.table.deal import Deal, Opening
from kiosk.table.felt import Felt
from kiosk.table.presumption import hand_for, hands_at, in_reach, place_of, presume
from kiosk.table.signs import obey
from kiosk.table.timeline import (
    BURN,
    CAMERA,
    KEYED,
    NEXT_ROUND,
    POSTED,
    Card,
    Event,
    Place,
    Sign,
    Step,
    parse_place,
    timeline,
)
from kiosk.table.witnesses import Dispute, bring_together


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


def follow(opening: Opening, events: Sequence[Event], hidden: Mapping[int, str]) -> "Follower":
    line = timeline(events, hidden)
    follower = Follower(opening)
    if any(card.witness == CAMERA or card.awaited for card in line.cards.values()):
        follower.disputes = bring_together(line, events, hole_card=opening.rules.hole_card)
    for step in line.steps:
        follower.take(step)
    follower.drain()
    if line.correction:
        follower.undo = Undo((line.correction,))
    return follower


class Follower:
    def __init__(self, opening: Opening) -> None:
        self.rules = opening.rules
        self.deal = Deal(opening)
        self.felt = Felt(self.deal, opening.burn_due)
        self.steps: list[Step] = []
        self.waiting: list[Card] = []  # face down and unplaced, oldest first
        self.kept: list[Card] = []  # set aside for the next round
        self.aim: Aim | None = None
        self.undo = Undo()
        self.gaps: list[Event] = []  # since the last CONFIRM
        self.refused: dict[int, Phrase] = {}
        self.unpaid_at: int | None = None  # a PAY that could not pay
        self.paused = False  # cards wait until a key says otherwise
        self.disputes: list[Dispute] = []
        self.swept = False  # the camera saw the table cleared
        self._boxes_told_at = 0

    @property
    def cards(self) -> list[Card]:
        return [step for step in self.steps if isinstance(step, Card)]

    @property
    def unplaced(self) -> list[Card]:
        """A card kept from the last round is in no doubt while it waits for the deal."""
        return [] if not self.deal.cards and all(card.kept for card in self.waiting) else self.waiting

    @property
    def overdue(self) -> list[Card]:
        """The unplaced cards, less those on their way from the shoe to where the camera will see them."""
        return [card for card in self.unplaced if card.overdue or not card.awaited or self.felt.complete or self.swept]

    @property
    def begun(self) -> bool:
        return bool(self.deal.cards or self.unplaced)

    @property
    def open(self) -> bool:
        return bool(self.deal.cards or self.deal.posted)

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

    def take(self, step: Step) -> None:
        self.steps.append(step)
        self.felt.now, looks, face_down = step.seq or self.felt.now, self.felt.hole_looks, self.felt.face_down
        try:
            if isinstance(step, Card):
                self._arrive(step)
            elif isinstance(step, Sign):
                if not self.overdue:  # else it would fall on the wrong hand, and the round is in doubt already
                    obey(self.felt, step)
            elif step.kind == "swept":
                self.swept = True
                self.felt.pass_peek()
            elif "burn" in step.data:  # how many is fixed at the shuffle, whatever the rules become
                self._shuffle(step)
            elif step.kind == "key":
                self._key(step.seq, step.data["key"])
            elif step.kind in ("move", "bet"):
                self._post(step.seq, parse_line(step.data["move"])[0])
            elif step.kind == "gap":
                self.gaps.append(step)
            elif step.kind == "boxes":
                self.deal.seat(step.data["boxes"])
                self._boxes_told_at = step.seq
            elif "wager" in step.data:
                self.deal.stake(parse_line(step.data["wager"])[0])
            else:
                self.deal.wagers.pop(tuple(step.data["off"]), None)
        except Illegal as error:
            self.refused[step.seq] = error.reason
        if self.felt.hole_looks > looks or (face_down and not self.felt.face_down):
            self.undo = self.undo._replace(looked=True)

    def drain(self) -> None:
        while self.unplaced and self._place(self.waiting[0]):
            self.waiting.pop(0)

    # Cards

    def _arrive(self, card: Card) -> None:
        if card.witness == POSTED and not card.to:
            self._post_card(card)
            self.undo = Undo((card.seq,))
            return
        keys = self.aim.keys if self.aim and not card.out_of_turn else ()
        self.waiting.append(card)
        # If the dealer keyed a split that the felt does not show, the camera cannot say which hand a card is for.
        hands = self.felt.round.hands_of(card.to.box) if card.seen and card.to and self.felt.round else []
        if card.to and self._place_at(card, card.to, sure=len(hands) < 2 or card.to.hand is not None):
            self.waiting.pop()
            self.aim = None if keys else self.aim
        elif card.to:
            card.held = True
        self.drain()
        if not card.from_device:
            self.undo = Undo((card.seq,))
        elif card not in self.waiting:
            self.undo = Undo(keys, card.seq)

    def _place(self, card: Card) -> bool:
        if aim := self.aim:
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
        guess = presume(felt.round) if felt.round and not felt.round.settled else None
        if guess is None or guess.move in ("double", "split"):
            return False
        return felt.draw(card, guess.hand, sure=False)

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
                return felt.draw(card, hands_at(felt.in_play(), place)[0], sure=sure)
            except Illegal:
                return False
        return True

    # Posted moves are taken strictly, as in a script.

    def _post_card(self, card: Card) -> None:
        felt = self.felt
        if felt.burn_due:
            felt.burn(card)
        elif not self.open:
            raise Illegal("no round is open: a bet opens one")
        elif not self.deal.finished:
            felt.deal_card(card, self.deal.boxes)
        else:
            self._vouch()
            felt.play(Move("card", name=card.face), card)
        self.aim = None
        felt.turn_if_due()
        self.drain()

    def _post(self, seq: int, move: Move) -> None:
        felt = self.felt
        if move.verb in ("bet", "side"):
            self.deal.post(move)
        elif move.verb == "burn":
            felt.burn(None)
        elif not self.open:
            raise Illegal("no round is open: a bet opens one")
        elif move.verb == "void":
            felt.void()
        else:
            self._vouch()
            if move.verb == "peek":
                felt.peek()
            elif move.verb == "reveal":
                felt.reveal(move.name)
            else:
                felt.play(move)
            self.aim = None
            felt.turn_if_due()
            self.drain()
        self.undo = Undo((seq,))

    def _vouch(self) -> None:
        """A program that posted the bets knows who was dealt, so its next move does for CONFIRM."""
        if self.felt.face_down and self.deal.finished and self.deal.posted and not self.gaps:
            self.felt.show_deal()
            self.drain()

    def _shuffle(self, event: Event) -> None:
        if self.open:
            raise Illegal("{move} is for between rounds", move="shuffle")
        self.felt.shuffle(parse_line(event.data.get("move", "shuffle"))[0], event.data["burn"])
        self.undo = Undo((event.seq,))
        self.waiting, self.aim = [card for card in self.waiting if not card.kept], None

    # The dealer's keys

    def _key(self, seq: int, key: str) -> None:
        word, felt = key.split()[0].lower(), self.felt
        undo = Undo((seq,))
        if word == "confirm":
            if felt.face_down:
                self._confirm_deal(late=key != "CONFIRM")
            else:
                undo = self.undo
            self.gaps.clear()
        elif word == "pay":
            self.unpaid_at = seq
            self.paused = self.rules.hole_card  # if the next round is being dealt, its hole card must not show
        elif word == "cut":
            felt.cut = True
        elif word == "void":
            felt.void()
        elif word == "peek":
            felt.peek()
        elif word in ("insure", "even_money"):
            felt.play(parse_line(key)[0])
        elif word in ("double", "split", "surrender"):
            self._decision(parse_line(key)[0])
        else:
            undo = self._point(seq, parse_place(word))
        self.undo = undo
        self.drain()

    def _confirm_deal(self, *, late: bool) -> None:
        read, due = len(self.deal.cards) + len(self.waiting), len(self.deal.slots)
        if read < due or (read > due and not late):
            raise Illegal("{read} cards were drawn, but this deal takes {due}: check the boxes", read=read, due=due)
        self.felt.show_deal()

    def _decision(self, move: Move) -> None:
        hand, sure = self.deciding(move.verb)
        self.felt.decide(move, hand, sure=sure)
        self.aim, self.paused = None, False

    def deciding(self, verb: str) -> tuple[Hand, bool]:
        """The hand that DOUBLE, SPLIT or SURRENDER would apply to now, and whether that is sure."""
        round = self.felt.in_play()
        if not (self.aim and self.aim.place.box > BANK):
            return hand_for(round, verb), len(in_reach(round)) <= 2
        hand = hands_at(round, self.aim.place)[0]
        if why := round.why_not(verb, hand):
            raise Illegal(why)
        return hand, self.aim.sure

    def _point(self, seq: int, place: Place) -> Undo:
        felt, sure = self.felt, True
        keys = (*(self.aim.keys if self.aim else ()), seq)
        if place.box == NEXT_ROUND and not (self.waiting and felt.complete):
            raise Illegal("only a card left over from a finished round can be kept for the next")
        if place.box >= BANK and not self.deal.finished:
            if seq < self._boxes_told_at:
                return self.undo  # the dealer has since said which boxes play
            self.deal.boxes_with(place.box)
        elif place.box == BANK and (hole := felt.hidden_hole) and hole.face != UNSEEN:
            felt.turn()
            self.aim, self.paused = None, False
            return Undo((seq, hole.named_by) if hole.named_by and not hole.from_device else (seq,))
        elif place.box >= BANK:
            round = felt.in_play()
            hands = hands_at(round, place)
            hand = hands[0]
            if len(hands) > 1 and self.aim and self.aim.place == place_of(round, hand):
                hand = hands[1]  # a second press of a split box's key means its other hand
            sure, place = len(hands) == 1 or hand is not hands[0], place_of(round, hand)
        self.aim, self.paused = Aim(place, keys, sure), False
        return Undo((seq,))
