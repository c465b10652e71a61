"""Who plays a round, for how much, and where its first cards go."""

from collections.abc import Iterable
from contextlib import suppress

from hardware.sightings import SpotSeen
from kiosk.following.card import Card
from kiosk.game.hand import BANK
from kiosk.game.round import Round
from kiosk.game.script import Move, box_of, parse_line
from kiosk.journal.entries import StakesSeen
from kiosk.journal.record import Opening
from kiosk.phrase import Illegal


class Deal:
    def __init__(self, opening: Opening) -> None:
        self.rules = opening.rules
        self.wagers: dict[tuple[str, str], Move] = {}  # by bettor, and side bet if it is one
        self.posted: list[Move] = []  # posted bets name every box in play, so nothing about them is presumed
        self.seen: set[tuple[str, str]] = set()  # the wagers that only the chips tell of
        self.stood: dict[str, SpotSeen] = {}  # on each watched spot, at the first card
        self.cards: list[Card] = []
        self.seat(opening.boxes)

    @property
    def slots(self) -> list[int]:
        """Where each card of the deal goes."""
        return [*self.boxes, BANK, *self.boxes, *[BANK] * self.rules.hole_card] if self.boxes else []

    @property
    def finished(self) -> bool:
        return bool(self.boxes) and len(self.cards) == 2 * len(self.boxes) + 1 + self.rules.hole_card

    @property
    def hole(self) -> Card | None:
        return self.cards[-1] if self.rules.hole_card and self.finished else None

    def wager_on(self, spot: str) -> Move | None:
        who, _, side = spot.partition(" ")
        return self.wagers.get((who, side))

    def _before_the_deal(self) -> None:
        if self.cards:
            raise Illegal("no more bets: the deal has begun")

    def seat(self, boxes: Iterable[int]) -> None:
        self._before_the_deal()
        self.boxes = [box for box in boxes if box <= self.rules.boxes]
        self.posted = [bet for bet in self.posted if box_of(bet.who) in self.boxes]

    def see(self, stakes: StakesSeen) -> None:
        """A watched box plays if it has chips, and any other as it did last round."""
        self.stood = {seen.spot: seen for seen in stakes.spots}
        if any(seen.stacks for spot, seen in self.stood.items() if spot[1:] == "a"):
            self.boxes = [box for box in self.boxes if f"{box}a" not in self.stood]
        for line in stakes.wagers:
            with suppress(Illegal):
                self.stake(parse_line(line)[0])
        self.seen = set(self.wagers)

    def withdraw(self, key: tuple[str, str]) -> None:
        self.wagers.pop(key, None)
        self.seen.discard(key)

    def post(self, wager: Move) -> None:
        self._before_the_deal()
        for key in list(self.seen):
            self.withdraw(key)
        trial = Round(self.rules)
        for move in [*(self.posted if wager.verb == "bet" else self.open(seat=False)[1]), wager]:
            trial.play(move)
        if wager.verb == "bet":
            if not self.posted:
                self.boxes = []
            self.posted.append(wager)
        self.stake(wager)

    def stake(self, wager: Move) -> None:
        self._before_the_deal()
        trial, key = Round(self.rules), (wager.who, wager.name if wager.verb == "side" else "")
        box = [move for at, move in self.wagers.items() if move.who[:-1] == wager.who[:-1] and at != key]
        bets = [move for move in box if move.verb == "bet"]
        if wager.verb == "side" and wager.who[-1] == "a" and (wager.who, "") not in self.wagers:
            bets.append(Move("bet", wager.who))
        for move in [*bets, wager]:
            trial.play(move)
        self.wagers[key] = wager
        self.seen.discard(key)
        self.boxes = sorted({*self.boxes, box_of(wager.who)})

    def boxes_with(self, box: int) -> list[int]:
        """The boxes in play if the next card goes to `box`. A box that the first pass skips is out of the round."""
        dealt = self.boxes[: len(self.cards)]
        if len(self.cards) > len(self.boxes):
            if box != self.slots[len(self.cards)]:
                raise Illegal("the deal goes in order: deal the card, then move it")
            return self.boxes
        if box == BANK:
            if not dealt:
                raise Illegal("the first card goes to a box")
            return dealt
        if box > self.rules.boxes:
            raise Illegal("there is no box {box}: this table has {boxes}", box=box, boxes=self.rules.boxes)
        if dealt and box <= dealt[-1]:
            raise Illegal("the deal goes in order: deal the card, then move it")
        return [*dealt, box, *(later for later in self.boxes if later > box)]

    def open(self, *, seat: bool = True) -> tuple[Round, list[Move]]:
        """A round with the bets of the boxes in play, and those bets. `seat` gives each box a seated bettor."""
        round, made = Round(self.rules), []
        seated = [Move("bet", f"{box}a") for box in self.boxes if seat]
        # Side bets sort after main bets, and an unstaked seat after the stake that makes it needless.
        for move in sorted([*self.wagers.values(), *seated], key=lambda move: move.verb):
            if box_of(move.who) in self.boxes:
                with suppress(Illegal):  # that needless seat, or the side bet of a back bettor who withdrew
                    round.play(move)
                    made.append(move)
        return round, sorted(made, key=lambda move: (move.verb, move.who))
