"""One round laid open: move by move with what each witness said, everything that was journalled, and the sums."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple, assert_never

import msgspec

from hardware.sightings import Sighting, SpotSeen, Zone
from kiosk.accounts.tray import Slip
from kiosk.clock import millis
from kiosk.following.presumption import CAUSES
from kiosk.game.cards import UNSEEN
from kiosk.game.hand import BANK
from kiosk.game.round import Round
from kiosk.game.script import Move, box_of
from kiosk.game.settlement import Result, results
from kiosk.journal import entries as e
from kiosk.journal.chain import Entry
from kiosk.journal.entries import BOTH, CAMERA, POSTED, SHOE
from kiosk.journal.record import Face, Record, Restake
from kiosk.phrase import Phrase, say, short_amount


class Pile(NamedTuple):
    box: int
    cards: tuple[str, ...]
    total: int


class Moment(NamedTuple):
    move: Move
    box: int | None
    time: int | None  # of a card
    said: list[Phrase]
    felt: list[Pile]  # once it was made


class Happening(NamedTuple):
    seq: int
    time: int
    actor: str
    what: Phrase
    correction: bool
    detail: str = ""  # the supervisor who approved it, and why


class Dispute(NamedTuple):
    record: Record
    steps: list[Moment]
    results: dict[str, Result]
    slips: dict[str, Decimal]  # what was paid, less what was due
    log: list[Happening]
    presumed: list[tuple[Phrase, int]]  # each cause, and its box
    filmed: bool


def lay_open(record: Record, entries: list[Entry]) -> Dispute:
    """Nothing here knows more than the chain does."""
    told = [(entry, _read(entry)) for entry in entries]
    filmed = any(
        isinstance(body, Zone | e.StakesSeen) or (isinstance(body, e.CardDrawn) and body.awaited) for _, body in told
    )
    if not (record.moves or record.partial):  # its rules may be such that no round could open
        return Dispute(record, [], {}, {}, list(_log(told)), [], filmed)
    round, steps, witnesses = Round(record.opening.rules), [], _Witnesses(told)
    for move in record.parsed():
        before = round.turn
        round.play(move)
        if move.verb in ("bet", "side"):
            continue
        hands = [*round.hands, round.bank]
        felt = [Pile(hand.box, tuple(map(str, hand.cards)), hand.total) for hand in hands]
        if isinstance(face := move.name, Face):
            box = next(hand.box for hand in hands if any(card is face for card in hand.cards))
            steps.append(Moment(move, box, witnesses.time(face), list(witnesses.on(face, box)), felt))
        else:
            at = box_of(move.who) if move.who else before.box if before else BANK if move.verb == "peek" else None
            steps.append(Moment(move, at, None, [], felt))
    slips = {who: paid - due for who, (paid, due) in record.mispays().items()}
    presumed = [(CAUSES.get(cause) or say("{name}", name=cause), box) for cause, box in record.presumed]
    return Dispute(
        record, steps, results(round) if record.results else _stakes(round), slips, list(_log(told)), presumed, filmed
    )


def _stakes(round: Round) -> dict[str, Result]:
    """Of a round that was not followed, whose sums nobody should trust."""
    return {who: Result(bettor.stake, [], False) for who, bettor in sorted(round.bettors.items())}


def _read(entry: Entry) -> e.Body:
    try:
        return e.read(entry)
    except msgspec.MsgspecError:
        return e.Unknown(entry.kind)


class _Witnesses:
    def __init__(self, told: list[tuple[Entry, e.Body]]) -> None:
        self._told, self._faces = told, e.faces({entry.seq: body for entry, body in told})
        self._cards = {entry.seq: (entry, body) for entry, body in told if isinstance(body, e.CardDrawn)}
        self._unclaimed = {body.zone: list(body.cards) for _, body in told if isinstance(body, Zone)}

    def time(self, face: Face) -> int | None:
        return millis(self._cards[face.seq][0].time) if face.seq in self._cards else None

    def on(self, face: Face, box: int) -> Iterator[Phrase]:
        if face.seq not in self._cards:
            return
        entry, drawn = self._cards[face.seq]
        if drawn.witness != CAMERA:
            yield _named(drawn, self._faces.get(face.seq, UNSEEN))
        if drawn.witness not in (SHOE, CAMERA):
            yield say("{name}", name=entry.actor)
        if seen := self._claim(box, face, drawn.track):
            yield _sighted(seen, box)
        for other, body in self._told:
            if isinstance(body, e.Correction) and body.of == face.seq:
                yield (
                    say("Turned by {who}", who=other.actor)
                    if not e.corrects(body)
                    else say("Corrected by {who} (entry {seq})", who=other.actor, seq=other.seq)
                )

    def _claim(self, box: int, face: Face, track: int | None) -> Sighting | None:
        """The camera's own card, or the one in that place which agrees, or one that it could not make out."""
        lying = self._unclaimed.get(box, [])
        found = [seen for seen in lying if seen.track == track]
        if face.witness == BOTH:
            found = [seen for seen in lying if seen.card == face] or [seen for seen in lying if not seen.sure]
        if found:
            lying.remove(found[0])
        return found[0] if found else None


def _named(drawn: e.CardDrawn, card: str) -> Phrase:
    if drawn.again:
        return say("{card} was kept from the round before", card=card)
    if drawn.witness == SHOE:
        return (
            say("The shoe read a card that never showed") if card == UNSEEN else say("The shoe read {card}", card=card)
        )
    return say("Posted {card}", card=card) if drawn.witness == POSTED else say("Keyed {card}", card=card)


def _sighted(seen: Sighting, box: int) -> Phrase:
    card = seen.card if seen.sure or seen.card == UNSEEN else f"{seen.card}?"
    if box == BANK:
        return say("The camera saw {card} at the bank", card=card)
    return say("The camera saw {card} on box {box}", card=card, box=box)


def _log(told: list[tuple[Entry, e.Body]]) -> Iterator[Happening]:
    faces, sighted = e.faces({entry.seq: body for entry, body in told}), set()
    for entry, body in told:
        start = entry.seq, millis(entry.time), entry.actor
        match body:
            case Zone():
                for seen in body.cards:
                    if (seen.track, seen.card, seen.sure) not in sighted:
                        sighted.add((seen.track, seen.card, seen.sure))
                        yield Happening(*start, _sighted(seen, body.zone), False)
            case e.CardDrawn():
                if body.witness != CAMERA:
                    yield Happening(*start, _named(body, faces.get(entry.seq, UNSEEN)), e.corrects(body))
            case e.Alerted():
                yield Happening(*start, body.text, bool(body.by), body.approval)
            case Restake() if body.was is None:
                yield Happening(*start, say("The stake of {wager} came after the cards", wager=body.wager), False)
            case Restake() | e.WinApproved() | e.MinimumGranted():
                pass  # its alert tells of it
            case e.PlayerKeyed(who, player):
                yield Happening(*start, say("Key: {key}", key=" ".join(["PLAYER", who, player or "OFF"])), False)
            case Slip():
                yield Happening(*start, say("Slip {number} of the table card", number=body.number), False)
            case Record():
                yield Happening(*start, _result(body), body.revision > 1)
            case _ if what := _happened(body):
                yield Happening(*start, what, e.corrects(body) or isinstance(body, e.Reopened))


def _happened(
    body: e.Input
    | e.Wager
    | e.Chips
    | SpotSeen
    | e.Correction
    | e.Reopened
    | e.Housekeeping
    | e.CardTurned
    | e.CardOverdue
    | e.Swept
    | e.Gap
    | e.Unknown,
) -> Phrase | None:
    match body:
        case e.KeyPressed(key) | e.ShuffleKeyed(key):
            return say("Key: {key}", key=key)
        case e.MovePosted(move) | e.BetPosted(move) | e.ShufflePosted(move) | e.StakeKeyed(move):
            return say("{name}", name=move)
        case e.StakeWithdrawn():
            return say("A stake of {who} was withdrawn", who=body.off[0])
        case SpotSeen(spot, stacks):
            return say("Chips on {spot}: {amounts}", spot=spot, amounts=_amounts(stack.value for stack in stacks))
        case e.StakesSeen(wagers=wagers):
            return say("Stakes seen at the first card: {wagers}", wagers=", ".join(wagers) or "–")
        case e.RaisesSeen(spot, amounts):
            return say("Chips added in play on {spot}: {amounts}", spot=spot, amounts=_amounts(amounts))
        case e.BoxesKeyed(boxes):
            return say("Boxes in play: {boxes}", boxes=" ".join(map(str, boxes)))
        case e.Undone(strike, of):
            return say("Undid entry {seq}", seq=", ".join(map(str, strike or [of])))
        case e.CardMoved(of, to) if to:
            return say("Moved the card of entry {seq} to {place}", seq=of, place=to)
        case e.CardMoved(of):
            return say("Moved the card of entry {seq} in the deal", seq=of)
        case e.CardRenamed(of, card):
            return say("Named the card of entry {seq} as {card}", seq=of, card=card)
        case e.Reopened():
            return say("The round was reopened")
        case e.CardOverdue(of):
            return say("The camera did not see the card of entry {seq}", seq=of)
        case e.Swept():
            return say("The table was cleared")
        case e.Gap(cause):
            return say("A gap in the record ({cause})", cause=cause)
        case e.DeviceChanged():
            return say("The device is working") if body.online else say("The device has failed")
        case e.DealerChanged(name):
            return say("{who} took the table", who=name) if name else None
        case e.RulesSet():
            return say("The rules were set")
        case e.Unknown(kind):
            return say("An entry that this release cannot read ({kind})", kind=kind)
        case e.CardTurned() | e.SpotsLost() | e.TableClosed() | e.OrderDone() | e.RosterAdopted() | e.FoundBehind():
            return None
        case _:
            assert_never(body)


def _amounts(amounts: Iterable[Decimal | None]) -> str:
    return " + ".join(short_amount(amount) if amount else "?" for amount in amounts) or "–"


def _result(record: Record) -> Phrase:
    found = record.results["net"] if record.results else {}
    nets = ", ".join(f"{who} {net or '?'}" for who, net in found.items()) or "–"
    if paid := ", ".join(f"{who} {amount}" for who in record.paid for amount in record.payments(who)):
        return say("Result, revision {number}: {nets}. Paid: {paid}", number=record.revision, nets=nets, paid=paid)
    return say("Result, revision {number}: {nets}", number=record.revision, nets=nets)
