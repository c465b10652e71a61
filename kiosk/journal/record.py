"""The round entry: all that is needed to work a round out again, whatever becomes of the follower or the presets."""

from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from kiosk.game.cards import UNSEEN
from kiosk.game.money import ZERO
from kiosk.game.report import report
from kiosk.game.round import Round
from kiosk.game.rules import Rules
from kiosk.game.script import Move, box_of, parse_line
from kiosk.game.settlement import Result, results
from kiosk.phrase import Illegal, Phrase

MAIN, INSURANCE = "main", "insurance"

Outcome = Literal["sure", "presumed", "void", "not_followed"]


class Opening(msgspec.Struct, frozen=True):
    """All that a round inherits."""

    rules: Rules
    boxes: tuple[int, ...] = ()
    burn_due: int = 0


class Face(str):
    """A card's code that remembers which card it is, wherever a split takes it in the engine's hands."""

    seq: int
    witness: str

    def __new__(cls, code: str, seq: int, witness: str) -> "Face":
        face = super().__new__(cls, code)
        face.seq, face.witness = seq, witness
        return face


class Restake(msgspec.Struct, frozen=True, omit_defaults=True):
    """A stake that was keyed, changed or withdrawn once cards were out."""

    who: str
    bet: str  # `main`, or a side bet's name
    was: Decimal | None  # None if the stake is only late
    now: Decimal | None
    cards: list[str]  # those then showing
    after_result: bool = False
    by_ruling: bool = False  # the floor made it from recall, so it is not the dealer's
    worth: Decimal | None = None  # in a record, what it made the bettor gain; None if that cannot be worked out

    @property
    def wager(self) -> str:
        return spot_of(self.who, self.bet)


class Bet(NamedTuple):
    who: str
    bet: str  # `main`, `insurance`, or a side bet's name
    stake: Decimal | None  # as it was opened
    net: Decimal | None  # with its doubles, splits and bonuses
    late: bool
    changed: bool


class Record(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    number: int
    revision: int
    time: str  # when it was first settled
    dealer: str
    outcome: Outcome
    opening: Opening
    shoe_moves: list[str]  # the shuffles and burns that came with it
    moves: list[str]  # none if it was not followed
    evidence: list[tuple[int, str]]  # for each card of `moves`, its entry and its witness
    results: dict[str, Any] | None
    paid: dict[str, Decimal]  # what the dealer first recorded as paid
    late: list[str]  # bettors whose stake was keyed after the result
    corrections: int
    check: list[str]  # the doubts in which it was given up
    # For the next round:
    boxes: tuple[int, ...]
    burn_due: int
    cut: bool  # the shoe must be shuffled
    shoe: int | None  # the round at which this shoe was shuffled; None if its cards are not being counted
    # Absent from a round of an earlier release:
    person: int | None = None  # the dealer's staff number
    presumed: list[tuple[str, int]] = []  # why it is not sure: a cause of `following/presumption.py`, and its box
    doubts: list[Phrase] = []  # `check`, for any language
    restaked: list[Restake] = []
    repaid: dict[str, list[Decimal]] = {}  # what was recorded as paid afterwards
    returned: list[str] = []  # bettors who were paid, and to whom a correction then left nothing due
    minimums: dict[int, Decimal] = {}  # the boxes that keep an old minimum
    ruling: str = ""  # who corrected it from recall, and why
    partial: list[str] = []  # the moves as far as they were known, if it was not followed
    seen: list[str] = []  # the spots whose stake was read from its chips, and not keyed or posted
    paid_seen: list[str] = []  # the bettors in `paid` whose payment was read from the chips
    players: dict[str, str] = {}  # by bettor, their numbers. One who sat down during the round may have no bet in it

    def parsed(self) -> list[Move]:
        evidence = iter(self.evidence)
        moves = [parse_line(line)[0] for line in self.moves or self.partial]
        for at, move in enumerate(moves):
            if move.verb in ("card", "reveal") and (told := next(evidence, None)):  # a late `reveal` has none
                moves[at] = move._replace(name=Face(move.name, *told))
        return moves

    def replay(self) -> Round:
        round = Round(self.opening.rules)
        for move in self.parsed():
            round.play(move)
        return round

    @cached_property
    def played(self) -> tuple[Round | None, dict[str, Result]]:
        """The round and its results, if it has them, for all who only read them."""
        return (round := self.replay(), results(round)) if self.results else (None, {})

    def with_moves(self, moves: Iterable[Move]) -> "Record":
        """The same round with other moves, and the results that follow from them."""
        moves = list(moves)
        record = replace(self, moves=list(map(str, moves)), partial=[], evidence=_evidence(moves))
        round = record.replay()
        if not round.settled:
            raise Illegal("with that, the round would not have ended: the floor must reopen it")
        record = replace(record, results=report(round), restaked=[record._valued(each) for each in self.restaked])
        # Box 2 was paid 100 and is then declared dead: that is 100 overpaid, and no payment that cannot be checked.
        gone = [
            who
            for who in self.paid
            if record._net(who) is None and (round.void or who not in round.bettors or self.due(who) is not None)
        ]
        return replace(record, returned=gone)

    def as_far_as(self, moves: list[Move]) -> "Record":
        return replace(self, partial=list(map(str, moves)), evidence=_evidence(moves))

    def stakes(self) -> dict[tuple[str, str], Decimal | None]:
        return {wager_of(move): move.amount for move in self.parsed() if move.verb in _WAGERS}

    def bets(self) -> list[Bet]:
        """Each with its part of its bettor's net, if that is known."""
        amounts: dict[tuple[str, str], list[Decimal | None]] = {}
        for who, lines in self.results["reasons"].items() if self.results else ():
            for line in lines:
                wager = who, MAIN if line["bet"] == "bonus" else line["bet"]
                amounts.setdefault(wager, []).append(line["amount"] and Decimal(line["amount"]))
        stakes, bets = self.stakes(), []
        for who, bet in sorted({*stakes, *amounts}, key=lambda wager: (wager[0], wager[1] != MAIN, wager[1])):
            parts = amounts.get((who, bet), [ZERO if self.results else None])
            net = None if None in parts else sum(filter(None, parts), ZERO)
            stake = net and max(-net, net / 2) if bet == INSURANCE else stakes.get((who, bet))
            was = [each.was for each in self.restaked if (each.who, each.bet) == (who, bet)]
            bets.append(Bet(who, bet, stake, net, None in was or (bet == MAIN and who in self.late), any(was)))
        return bets

    def staking(self, wager: Move) -> list[Move]:
        """Its moves with this stake, in place of any that it had there."""
        others = [move for move in self.parsed() if not (move.verb in _WAGERS and wager_of(move) == wager_of(wager))]
        return wagers_first([*others, wager])

    def _valued(self, change: Restake) -> Restake:
        was, now = (self._won(change.who, change.bet, stake) for stake in (change.was, change.now))
        return replace(change, worth=None if was is None or now is None else now - was)

    def _won(self, who: str, bet: str, stake: Decimal | None) -> Decimal | None:
        """What a bet would have won with that stake, if the round could have gone the same way."""
        if stake is None:
            return ZERO
        round, wager = Round(self.opening.rules), Move("bet", who) if bet == MAIN else Move("side", who, bet)
        try:
            for move in self.staking(wager._replace(amount=stake, ruled=True)):
                round.play(move)
        except Illegal:
            return None
        lines = [line for line in results(round)[who].lines if line.bet.replace("insurance", MAIN) == bet]
        return sum((line.amount for line in lines), ZERO) if round.settled and box_of(who) in self.boxes else None

    def faces(self) -> list[str]:
        hands = self.results["hands"].values() if self.results else []
        return [card for box in hands for hand in box for card in hand if card != UNSEEN]

    def _net(self, who: str) -> Decimal | None:
        net = self.results["net"].get(who) if self.results else None
        return None if net is None else Decimal(net)

    def due(self, who: str) -> Decimal | None:
        return ZERO if who in self.returned else self._net(who)

    def payments(self, who: str) -> list[Decimal]:
        return [self.paid[who], *self.repaid.get(who, ())] if who in self.paid else []

    def mispays(self) -> dict[str, tuple[Decimal, Decimal]]:
        """What was first paid and what was due, where they differ."""
        return {
            who: (paid, due) for who, paid in self.paid.items() if (due := self.due(who)) is not None and due != paid
        }

    def late_bettors(self) -> list[str]:
        return sorted({*self.late, *(each.who for each in self.restaked if each.was is None)})

    def changed_bettors(self) -> list[str]:
        return sorted({each.who for each in self.restaked if each.was is not None})

    def summary(self) -> dict[str, Any]:
        """As `kiosk replay --json` prints it, with how sure it is and whose stakes came after the cards."""
        more = {"outcome": self.outcome, "late": self.late_bettors(), "changed": self.changed_bettors()}
        return {"round": self.number, **(self.results or {}), **more}


_WAGERS = ("bet", "side")


def spot_of(who: str, bet: str) -> str:
    return who if bet in (MAIN, "") else f"{who} {bet}"


def wager_at(spot: str) -> tuple[str, str]:
    who, _, bet = spot.partition(" ")
    return who, bet or MAIN


def wager_of(move: Move) -> tuple[str, str]:
    return move.who, move.name or MAIN


def wagers_first(moves: list[Move]) -> list[Move]:
    return sorted(moves, key=lambda move: (move.verb, move.who) if move.verb in _WAGERS else ("~", ""))


def _evidence(moves: list[Move]) -> list[tuple[int, str]]:
    return [(move.name.seq, move.name.witness) for move in moves if isinstance(move.name, Face)]
