"""One round's entries with their corrections applied: the steps that the follower walks.

Nothing is ever edited, so an undo, a moved card or a late stake is a later entry that names an earlier one.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import UnionType
from typing import Generic, Literal, NamedTuple, TypeVar, assert_never

from msgspec import UNSET

from hardware.sightings import Zone
from kiosk.following.card import NEXT_ROUND, Card, Place, parse_place
from kiosk.game.cards import UNSEEN
from kiosk.journal import entries as e
from kiosk.journal.record import Restake

B = TypeVar("B", bound=e.Play, covariant=True)


class Played(NamedTuple, Generic[B]):
    """What the follower needs of a journal entry."""

    seq: int
    body: B


@dataclass(eq=False)
class Sign:
    """A move that the felt shows. `askew` is a card neither straight nor across, and `taken` a hand that has gone."""

    verb: Literal["split", "double", "askew", "taken", "turn"]
    place: Place
    hands: int = 1  # that the box has once it is made
    seq: int = 0  # it is no entry


Told = e.Input | e.Wager | e.StakesSeen | e.Gap | e.Swept
Step = Card | Sign | Played[Told]


@dataclass
class Timeline:
    steps: list[Step] = field(default_factory=list)
    cards: dict[int, Card] = field(default_factory=dict)
    correction: int | None = None  # the last entry, if it is a correction that UNDO can take back

    def put(self, step: Step, before: int | None) -> None:
        found = [index for index, other in enumerate(self.steps) if other.seq == before] if before else []
        self.steps.insert(found[0] if found else len(self.steps), step)

    def put_before_the_deal(self, wager: Step) -> None:
        if not self.cards:
            self.steps.append(wager)
            return
        steps = list(enumerate(self.steps))
        first_card = next((at for at, step in steps if isinstance(step, Card)), len(steps))
        wagers = (at for at, step in steps if _is(step, e.Wager | e.BetPosted))
        self.steps.insert(max(first_card, max(wagers, default=-1) + 1), wager)


def _is(step: Step, kind: type | UnionType) -> bool:
    return isinstance(step, Played) and isinstance(step.body, kind)


def timeline(events: Sequence[Played[e.Play]], faces: Mapping[int, str]) -> Timeline:
    struck = {seq for _, body in events if isinstance(body, e.Undone) for seq in body.strike}
    line = Timeline()
    for seq, body in events:
        if seq in struck:
            continue
        match body:
            case e.CardDrawn():
                card = Card(seq, faces.get(seq, UNSEEN), body.witness, "awaited" if body.awaited else "unwatched")
                card.track, card.kept, card.out_of_turn = body.track or 0, bool(body.kept), bool(body.before)
                line.cards[seq], line.correction = card, seq if body.before else None
                line.put(card, body.before)
            case (
                Zone()
                | e.RaisesSeen()
                | e.SpotsLost()
                | Restake()
                | e.MinimumGranted()
                | e.PlayerKeyed()
                | e.Reopened()
            ):
                pass  # `sightings` reads the zones, `raises` the chips, and the table the rest
            case e.StakesSeen():  # first of all, so that whatever is keyed or posted overrides it
                line.steps = [Played(seq, body), *(step for step in line.steps if not _is(step, e.StakesSeen))]
            case e.KeyPressed() | e.MovePosted() | e.BetPosted() | e.ShuffleKeyed() | e.ShufflePosted():
                line.steps.append(Played(seq, body))
                line.correction = None
            case e.StakeKeyed() | e.StakeWithdrawn() | e.BoxesKeyed():
                line.put_before_the_deal(Played(seq, body))
            case e.Gap() | e.Unknown():
                line.steps.append(Played(seq, body if isinstance(body, e.Gap) else e.Gap("unknown")))
            case e.Swept():
                line.steps.append(Played(seq, body))
                for early in body.next:
                    line.cards[early].to = Place(NEXT_ROUND)
            case _:
                if body.of in line.cards:  # else the card was keyed, and has been undone
                    _correct(line, line.cards[body.of], seq, body)
    return line


def _correct(line: Timeline, card: Card, seq: int, body: e.CardOverdue | e.Correction) -> None:
    match body:
        case e.CardOverdue():
            card.now("is late")
        case e.CardRenamed():
            card.face, card.named_by = body.card, seq
        case e.Undone():
            card.to, card.held = None, True
        case e.CardMoved():
            card.to, card.held, line.correction = parse_place(body.to) if body.to else None, False, seq
            if body.before is not UNSET:
                line.steps.remove(card)
                line.put(card, body.before)
                card.out_of_turn = True
            for other, place in (body.others or {}).items():
                if other in line.cards:
                    line.cards[other].to = parse_place(place)
        case _:
            assert_never(body)
