"""The felt as the follower believes it to be: the engine's round, the moves that made it, and how sure they are."""

from kiosk.following.card import Card, Place
from kiosk.following.deal import Deal
from kiosk.following.presumption import in_reach, place_of, presume
from kiosk.following.raises import Raises
from kiosk.game.cards import UNSEEN
from kiosk.game.hand import BANK, Hand
from kiosk.game.round import Phase, Round
from kiosk.game.script import Move, box_of
from kiosk.journal.entries import KEYED, POSTED
from kiosk.journal.record import Face
from kiosk.phrase import Illegal, Phrase, say


class Felt:
    def __init__(self, deal: Deal, burn_due: int) -> None:
        self.deal = deal
        self.raises = Raises()
        self.round: Round | None = None  # None before the first card, and while the deal lies face down
        self.shoe_moves: list[Move] = []  # shuffles and burns
        self.moves: list[Move] = []
        self.burn_due = burn_due
        self.burned: list[Card] = []
        self.cut = False  # the cut card is out
        self.shown: set[int] = set()  # cards that lie face up
        self.contradictions: list[Phrase] = []
        self.now = 0  # the entry being followed
        self.hole_looks = 0  # times that the hole card was peeked at or turned, unless the dealer keyed it
        self.finished_at: int | None = None
        self.astray: int | None = None  # the box that the latest move decided, with a card that may be another's
        self._presumed: dict[tuple[str, int, Hand | None], None] = {}  # a set, in order
        self._confirmed = False

    @property
    def face_down(self) -> bool:
        """With a hole card, a deal that is off by one card would show it in a box."""
        deal = self.deal
        return deal.rules.hole_card and not self._confirmed and any(c.from_device and not c.seen for c in deal.cards)

    @property
    def complete(self) -> bool:
        return self.round is not None and self.round.settled

    @property
    def presumed(self) -> list[tuple[str, int]]:
        """Each cause, with its box if it has one."""
        return list(dict.fromkeys((cause, box) for cause, box, _ in self._presumed))

    @property
    def hidden_hole(self) -> Card | None:
        return self.deal.hole if self.round and UNSEEN in self.round.bank.cards else None

    def places(self) -> dict[int, Place]:
        """Where each dealt card lies."""
        if (round := self.round) is None:
            return {card.seq: Place(box) for card, box in zip(self.deal.cards, self.deal.slots, strict=False)}
        hands = [*round.hands, round.bank]
        return {face.seq: place_of(round, hand) for hand in hands for face in hand.cards if isinstance(face, Face)}

    def in_play(self) -> Round:
        if self.face_down and self.deal.finished:
            raise Illegal("compare the deal with the felt and press CONFIRM first")
        if self.round is None or not self.deal.finished:
            raise Illegal("the deal is not finished")
        if self.round.settled:
            raise Illegal("the round is over")
        return self.round

    def shuffle(self, move: Move, burn: int) -> None:
        self.shoe_moves.append(move)
        self.burn_due, self.cut = burn, False

    def burn(self, card: Card | None) -> None:
        self.shoe_moves.append(Move("burn", name=UNSEEN))
        self.burn_due = max(0, self.burn_due - 1)
        self.burned += [card] if card else []

    def deal_card(self, card: Card, boxes: list[int]) -> None:
        deal = self.deal
        is_hole = deal.rules.hole_card and len(deal.cards) == 2 * len(boxes) + 1
        if (card.face == UNSEEN or card.sight == "face down") and not is_hole:
            raise Illegal("this card is dealt face up, so it cannot be ??")
        if not deal.cards:
            deal.rules.check()
        if not deal.cards and card.witness == POSTED:
            deal.open(seat=False)[0].play(Move("card", name=card.face))  # refuses a box with nobody seated
        while self.burn_due:  # the deal shows that the burn was done unseen
            self.burn(None)
        if boxes != deal.boxes:
            deal.boxes, self.round = boxes, None
        deal.cards.append(card)
        if not (deal.posted or card.seen):
            self.presume("deal")
        if self.face_down:
            self.round = None
        else:
            self._lay_deal()

    def show_deal(self) -> None:
        self._confirmed = True
        self._lay_deal()

    def _lay_deal(self) -> None:
        cards = self.deal.cards[-1:] if self.round else self.deal.cards
        if self.round is None:
            self.round, self.moves = self.deal.open()
        for card in cards:
            self._make(Move("card", name=card.face), card, face_up=card is not self.deal.hole)

    def draw(self, card: Card, hand: Hand, *, sure: bool) -> bool:
        """Give a card to a hand, the hands before it standing. False if it cannot have one."""
        round, face_down = self.in_play(), card.sight == "face down"
        unknown = not hand.doubles if face_down else card.face == UNSEEN
        if unknown or round.why_not_hit(hand) or UNSEEN in hand.cards:
            return False
        owed = hand.box == BANK or round.why_not_stand(hand)
        guess = presume(round) if card.seen and hand.box != BANK and self.deal.boxes[1:] else None
        self._reach(hand, sure=sure)
        self._presumed.pop(("free double", hand.box, hand), None)
        if card.seen and not hand.doubles and round.is_free("double", hand) and not round.why_not_double(hand):
            self.presume("free double", hand.box, hand)  # hardly anyone declines one, and no chips show it
        if sure:
            self._presumed.pop(("hit", hand.box, hand), None)  # it was still in play, so its earlier hits were its own
        elif not owed:
            self.presume("hit", hand.box, hand)
        if card.awaited:
            self.presume("keyed unseen", hand.box)
        self._make(Move("card", name=card.face), card, face_up=not face_down)
        if guess and guess.hand is not hand and (hand.bust or hand.wins_at_once):
            self.astray = hand.box
        return True

    def decide(self, move: Move, hand: Hand, *, sure: bool) -> None:
        self._reach(hand, sure=sure)
        if not sure:
            self.presume("decision", hand.box)
        detailed = self.raises.detailed(self.in_play(), hand, move, self.now)
        if detailed.amount != move.amount:
            self.presume("raised", hand.box)
        if detailed.without != move.without:
            self.presume("declined", hand.box)
        self._make(detailed)

    def raise_for(self, card: Card, hand: Hand, *, waits: bool = False) -> bool:
        """Makes the double or split that this hand's chips show before the card. False if they show none."""
        if called := self.raises.called_for(self.in_play(), hand, card, waits=waits):
            self.decide(called[0], hand, sure=True)
            if not called[1]:
                self.presume("raised", hand.box)
        return called is not None

    def insure_as_seen(self) -> None:
        """At the last moment, so that a key comes first."""
        round = self.round
        for who, cover in self.raises.covers.items():
            if round and who in round.bettors and not round.why_not_insure(round.bettors[who]):
                try:
                    self._make(Move("insure", who, amount=cover.amount))
                except Illegal:  # more than half the stake, of which the house takes half
                    self._make(Move("insure", who))
                    self.presume("insured", box_of(who))
                if cover.amount is None or cover.since > max(card.seq for card in self.deal.cards):
                    self.presume("insured", box_of(who))

    def play(self, move: Move, card: Card | None = None) -> None:
        """A move for the hand whose turn it is."""
        round = self.in_play()
        hand = round.turn
        if round.phase is Phase.REVEAL and card and self.deal.hole and self.deal.hole.face != UNSEEN:
            raise Illegal("the bank's hole card must be turned first: press BANK")
        self._make(move, card, face_up=move.name != UNSEEN)
        if hand and move.verb not in ("insure", "even_money"):
            self._presumed.pop(("hit", hand.box, hand), None)

    def void(self) -> None:
        if self.round is None:
            self.round, self.moves = self.deal.open(seat=bool(self.deal.cards))
        self._make(Move("void"))

    def _reach(self, hand: Hand, *, sure: bool) -> None:
        """The hands before this one stand."""
        round = self.in_play()
        self.pass_peek()
        while round.phase is Phase.PLAY and (passed := round.turn) and passed is not hand:
            self._make(Move("stand"))
            if not sure:
                self.presume("stand", passed.box)

    def presume(self, cause: str, box: int = 0, hand: Hand | None = None) -> None:
        """`cause` is one of `CAUSES`. With a hand, it holds until something sure shows that hand still in play."""
        self._presumed[cause, box, hand] = None

    def _make(self, move: Move, card: Card | None = None, *, face_up: bool = True) -> None:
        assert self.round
        if self.round.insurance_open and move.verb not in ("insure", "even_money"):
            self.insure_as_seen()
        if card:
            move = move._replace(name=Face(move.name if face_up else UNSEEN, card.seq, card.witness))
        self.round.play(move)
        self.moves.append(move)
        self.astray = None
        if card and face_up:
            self.shown.add(card.seq)
        if self.round.settled and self.finished_at is None:
            self.finished_at = self.now

    # The hole card

    @property
    def peek_is_blind(self) -> bool:
        """A peek is due, and only the dealer will know what it shows."""
        return bool(self.round and self.round.phase is Phase.PEEK and self.deal.hole and self.deal.hole.face == UNSEEN)

    def peek(self) -> None:
        round, hole = self.in_play(), self.deal.hole
        if round.phase is Phase.PEEK and hole:
            self.hole_looks += hole.witness != KEYED
            if round.makes_blackjack(hole.face):
                return self._show_hole(hole, hole.face)
        return self._make(Move("peek"))

    def pass_peek(self) -> None:
        """Play has gone on, so the dealer found no blackjack. The kiosk does not look."""
        if self.round and self.round.phase is Phase.PEEK:
            self._make(Move("peek"))

    def turn(self) -> None:
        """The dealer has turned the hole card, so every hand still open has stood."""
        round, hole = self.round, self.deal.hole
        assert round and hole
        if not round.settled and not (round.phase is Phase.PEEK and round.makes_blackjack(hole.face)):
            if (last := in_reach(round)[-1]) is not round.bank:
                raise Illegal("box {box} is owed a card first", box=last.box)
            self._reach(round.bank, sure=True)
        self._show_hole(hole, hole.face)

    def turn_if_due(self) -> None:
        """After a posted move the hole card turns as it does in a script."""
        round, hole = self.round, self.hidden_hole
        if round and hole and round.phase in (Phase.REVEAL, Phase.SETTLED) and not round.void:
            self._show_hole(hole, hole.face)

    def reveal(self, face: str) -> None:
        round, hole = self.in_play(), self.deal.hole
        if round.phase is Phase.FACE_DOWN and round.face_down and isinstance(back := round.face_down.cards[-1], Face):
            self._make(Move("reveal", name=Face(face, back.seq, back.witness)))
            return
        round.check_reveal(face)
        assert hole
        if hole.witness in (POSTED, KEYED) and hole.face != UNSEEN:
            raise Illegal("reveal names the face of a hole card that was dealt as ??")
        self._show_hole(hole, face)
        if hole.face not in (face, UNSEEN):
            self.contradictions.append(
                say("The shoe read the hole card as {read}, not {card}", read=hole.face, card=face)
            )

    def _show_hole(self, hole: Card, face: str) -> None:
        assert self.round
        if face == UNSEEN:
            return
        self.hole_looks += hole.witness != KEYED
        self.shown.add(hole.seq)
        peeking, name = self.round.phase is Phase.PEEK, Face(face, hole.seq, hole.witness)
        try:
            self._make(Move("reveal", name=name))
        except Illegal:
            self.contradictions.append(say("The hole card {card} makes a blackjack, yet play went on", card=face))
            return
        # Once it is turned, the script may as well name it where it was dealt.
        self.moves[-1:] = [Move("peek")] if peeking else []
        self.moves[self.moves.index(Move("card", name=UNSEEN))] = Move("card", name=name)
