"""The follower: a pure function from one round's entries to moves and doubts.

The engine is only ever told what the table can see. A hole card goes in as `??` and a face-down deal does not go in
at all, so no view or refusal that is built on the engine can give a hidden card away.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import assert_never

from kiosk.following.card import NEXT_ROUND, Card, Place, parse_place
from kiosk.following.placing import Aim, Placing, Undo
from kiosk.following.presumption import hand_for, hands_at, in_reach, place_of
from kiosk.following.raises import Raises
from kiosk.following.sightings.together import Disagreement, bring_together, zones_seen
from kiosk.following.signs import obey
from kiosk.following.timeline import Played, Sign, Step, Told, timeline
from kiosk.game.cards import UNSEEN
from kiosk.game.hand import BANK, Hand
from kiosk.game.script import Move, parse_line
from kiosk.game.settlement import Result, results
from kiosk.journal import entries as e
from kiosk.journal.entries import BOTH, CAMERA, KEYED, POSTED, SHOE
from kiosk.journal.record import Opening
from kiosk.phrase import Illegal, Phrase


@dataclass(frozen=True)
class Transcript:
    """All that is known of one round. It is followed once, when first asked."""

    opening: Opening
    events: tuple[Played[e.Play], ...] = ()
    faces: dict[int, str] = field(default_factory=dict)  # by entry, those that lie face down too

    def then(self, event: Played[e.Play]) -> "Transcript":
        return Transcript(self.opening, (*self.events, event), self.faces)

    @cached_property
    def follower(self) -> "Follower":
        line, follower = timeline(self.events, self.faces), Follower(self.opening)
        if any(card.witness == CAMERA or card.awaited for card in line.cards.values()):
            follower.disagreements = bring_together(line, self.events, self.opening.rules)
        felt = follower.felt
        felt.raises = Raises(self.events, line.steps)
        for step in line.steps:
            follower.take(step)
        follower.drain()
        felt.insure_as_seen()
        # The shoe read 8C and JS, the camera cannot make out the one on the felt, and BURN may have taken either.
        if follower.burn_in_doubt and any(not c.sure for zone in zones_seen(self.events).values() for c in zone.cards):
            felt.presume("card passed")
        if felt.astray and not follower.swept:
            felt.presume("astray", felt.astray)
        for box in felt.raises.unraised(felt.round):
            felt.presume("unraised", box)
        found = [*follower.disagreements, *felt.raises.disagreements(follower.deal, felt.round, felt.finished_at or 0)]
        cleared = {id for _, body in self.events if isinstance(body, e.KeyPressed) for id in body.clears or ()}
        follower.disagreements = [each for each in found if each.id not in cleared]
        if line.correction:
            follower.undo = Undo((line.correction,))
        return follower

    @cached_property
    def results(self) -> dict[str, Result]:
        """As far as they are known."""
        round = self.follower.felt.round
        return results(round) if round else {}


class Follower(Placing):
    def __init__(self, opening: Opening) -> None:
        super().__init__(opening)
        self.rules = opening.rules
        self.steps: list[Step] = []
        self.gaps: dict[int, str] = {}  # their causes by entry, since the last CONFIRM
        self.refused: dict[int, Phrase] = {}
        self.unpaid_at: int | None = None  # a PAY that could not pay
        self.disagreements: list[Disagreement] = []
        self._all_gaps: list[int] = []
        self._boxes_told_at = 0
        self._peeked = False

    @property
    def cards(self) -> list[Card]:
        return [step for step in self.steps if isinstance(step, Card)]

    @property
    def begun(self) -> bool:
        return bool(self.deal.cards or self.unplaced)

    @property
    def open(self) -> bool:
        return bool(self.deal.cards or self.deal.posted)

    @property
    def asks_of_peek(self) -> bool:
        """The dealer has peeked at a card that the kiosk does not know, and has not said what it was."""
        return self._peeked and self.felt.peek_is_blind

    def take(self, step: Step) -> None:
        self.steps.append(step)
        self.felt.now, looks, face_down = step.seq or self.felt.now, self.felt.hole_looks, self.felt.face_down
        try:
            if isinstance(step, Card):
                self._card(step)
            elif isinstance(step, Sign):
                self._sign(step)
            else:
                self._told(*step)
        except Illegal as error:
            self.refused[step.seq] = error.reason
        if self.felt.hole_looks > looks or (face_down and not self.felt.face_down):
            self.undo = self.undo._replace(looked=True)

    def _told(self, seq: int, body: Told) -> None:
        match body:
            case e.KeyPressed():
                self._key(seq, body.key)
            case e.MovePosted() | e.BetPosted():
                self._post(seq, parse_line(body.move)[0])
            case e.ShuffleKeyed():
                self._shuffle(seq, Move("shuffle"), body.burn)
            case e.ShufflePosted():
                self._shuffle(seq, parse_line(body.move)[0], body.burn, opened=body.opened)
            case e.StakeKeyed():
                self.deal.stake(parse_line(body.wager)[0])
            case e.StakeWithdrawn():
                self.deal.withdraw(body.off)
            case e.StakesSeen():
                self.deal.see(body)
            case e.BoxesKeyed():
                self.deal.seat(body.boxes)
                self._boxes_told_at = seq
            case e.Gap():
                self.gaps[seq] = body.cause
                self._all_gaps.append(seq)
            case e.Swept():
                self.swept = self.swept or seq
                self.felt.pass_peek()
            case _:
                assert_never(body)

    def _sign(self, sign: Sign) -> None:
        # While a card waits, a double might fall on the wrong hand, and a hand that is taken might have bust on it.
        if self.overdue or (self.unplaced and sign.verb == "taken"):
            self.felt.presume("sign passed", sign.place.box)
        else:
            obey(self.felt, sign)

    def _card(self, card: Card) -> None:
        if card.witness == POSTED and not card.to:
            self._post_card(card)
        else:
            self.arrive(card)
            if self._all_gaps and (cause := self._out_of_step(card)):
                self.felt.presume(cause)

    def _out_of_step(self, card: Card) -> str | None:
        """How a gap may have left this card, or one before it, taken for another."""
        earlier, shown = self.cards[:-1], self.felt.shown
        if card.seen and any(each.seq in shown and each.witness in (SHOE, KEYED) and not each.seen for each in earlier):
            return "not found again"
        if card.witness != SHOE or not earlier:
            return None
        if card.sight == "unwatched" and not self.deal.posted and any(each.seen for each in earlier):
            return "camera away"
        last_read = max((each.seq for each in earlier if each.witness in (SHOE, BOTH)), default=0)
        if not any(last_read < gap < card.seq for gap in self._all_gaps):
            return None
        if card.sight == "face down":
            return "hole after gap"
        return (
            "read again"
            if card.seq in shown and (earlier[-1].witness, earlier[-1].face) == (KEYED, card.face)
            else None
        )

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
        self.undo = Undo((card.seq,))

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
                if felt.peek_is_blind and self.deal.cards[-1].from_device:  # the poster may think that the shoe read it
                    felt.presume("peek")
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
        """A program that posted the bets knows who was dealt, so its next move counts as CONFIRM."""
        if self.felt.face_down and self.deal.finished and self.deal.posted and not self.gaps:
            self.felt.show_deal()
            self.drain()

    def _shuffle(self, seq: int, move: Move, burn: int, *, opened: bool = False) -> None:
        if self.open:
            raise Illegal("{move} is for between rounds", move="shuffle")
        self.felt.shuffle(move, burn)
        self.undo = Undo((seq,))
        self.waiting, self.aim = [card for card in self.waiting if not card.kept], None
        if opened:  # nothing is in play at a table that has just been opened, so nothing was missed
            self.gaps = {at: cause for at, cause in self.gaps.items() if cause == "floor"}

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
        elif key == "PEEK" and felt.peek_is_blind:
            self._peeked = True
        elif key == "PEEK NONE" and self._peeked_before_naming(seq):
            undo = self.undo
        elif word == "peek":
            felt.peek()
        elif word in ("insure", "even_money"):
            if self.asks_of_peek:
                raise Illegal("the dealer has peeked, so it is too late to insure")
            felt.play(parse_line(key)[0])
        elif word in ("double", "split", "surrender", "rescue"):
            self._decision(parse_line(key)[0])
        else:
            undo = self._point(seq, parse_place(word))
        self.undo = undo
        self.drain()

    def _peeked_before_naming(self, seq: int) -> bool:
        """The hole card was keyed later, so the PEEK before this answer now needs none."""
        round, hole = self.felt.round, self.deal.hole
        return bool(round and round.bank_blackjack is False and hole and (hole.named_by or 0) > seq)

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
        """The hand that DOUBLE, SPLIT, SURRENDER or RESCUE would apply to now, and whether that is sure."""
        round = self.felt.in_play()
        if not (self.aim and self.aim.place.box > BANK):
            return hand_for(round, verb), len(in_reach(round)) <= 2 or verb == "rescue"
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
        elif place.box == BANK and felt.complete and (hole := self.deal.hole) and (hole.named_by or 0) > seq:
            return self.undo  # it was pressed to key the hole card, and the peek before it now shows a blackjack
        elif place.box >= BANK:
            round = felt.in_play()
            hands = hands_at(round, place)
            hand = hands[0]
            if len(hands) > 1 and self.aim and self.aim.place == place_of(round, hand):
                hand = hands[1]  # a second press of a split box's key means its other hand
            sure, place = len(hands) == 1 or hand is not hands[0], place_of(round, hand)
        self.aim, self.paused = Aim(place, keys, sure), False
        return Undo((seq,))
