"""One round laid open: move by move with what each witness said, everything that was journalled, and the sums."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

import msgspec

from hardware.sightings import Sighting, Zone
from kiosk.clock import millis
from kiosk.game.cards import UNSEEN
from kiosk.game.hand import BANK
from kiosk.game.phrase import Phrase, say
from kiosk.game.round import Round
from kiosk.game.script import Move, box_of
from kiosk.game.settlement import Result, results
from kiosk.journal.entry import Entry
from kiosk.pit.alerts import approval
from kiosk.table.felt import Face
from kiosk.table.record import Record
from kiosk.table.timeline import BOTH, CAMERA, POSTED, SHOE

_CORRECTIONS = ("undo", "place", "replace", "reopen")


class Pile(NamedTuple):
    box: int
    cards: tuple[str, ...]
    total: int


class Step(NamedTuple):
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
    steps: list[Step]
    results: dict[str, Result]
    slips: dict[str, Decimal]  # what was paid, less what was due
    log: list[Happening]


def lay_open(record: Record, entries: list[Entry]) -> Dispute:
    """Nothing here knows more than the chain does."""
    round, steps, witnesses = Round(record.opening.rules), [], _Witnesses(entries)
    for move in record.parsed():
        before = round.turn
        round.play(move)
        if move.verb in ("bet", "side"):
            continue
        hands = [*round.hands, round.bank]
        felt = [Pile(hand.box, tuple(map(str, hand.cards)), hand.total) for hand in hands]
        if isinstance(face := move.name, Face):
            box = next(hand.box for hand in hands if any(card is face for card in hand.cards))
            steps.append(Step(move, box, witnesses.time(face), list(witnesses.on(face, box)), felt))
        else:
            at = box_of(move.who) if move.who else before.box if before else BANK if move.verb == "peek" else None
            steps.append(Step(move, at, None, [], felt))
    slips = {who: paid - due for who, (paid, due) in record.mispays().items()}
    return Dispute(record, steps, results(round) if record.results else {}, slips, list(_log(entries)))


class _Witnesses:
    def __init__(self, entries: list[Entry]) -> None:
        self._entries = entries
        self._cards = {entry.seq: entry for entry in entries if entry.kind == "card"}
        zones = {entry.data["zone"]: entry.data for entry in entries if entry.kind == "seen"}
        self._unclaimed = {box: list(msgspec.convert(data, Zone).cards) for box, data in zones.items()}

    def time(self, face: Face) -> int | None:
        return millis(self._cards[face.seq].time) if face.seq in self._cards else None

    def on(self, face: Face, box: int) -> Iterator[Phrase]:
        if not (entry := self._cards.get(face.seq)):
            return
        later = [other for other in self._entries if other.data.get("of") == face.seq]
        read = entry.data.get("card") or next((other.data["card"] for other in later if other.kind == "turn"), UNSEEN)
        if entry.data["witness"] != CAMERA:
            yield _named(entry, read)
        if entry.data["witness"] not in (SHOE, CAMERA):
            yield say("{name}", name=entry.actor)
        if seen := self._claim(box, face, entry.data.get("track")):
            yield _sighted(seen, box)
        for other in later:
            if other.kind in _CORRECTIONS:
                yield say("Corrected by {who} (entry {seq})", who=other.actor, seq=other.seq)

    def _claim(self, box: int, face: Face, track: int | None) -> Sighting | None:
        """The camera's own card, or the one in that place which agrees, or one that it could not make out."""
        lying = self._unclaimed.get(box, [])
        found = [seen for seen in lying if seen.track == track]
        if face.witness == BOTH:
            found = [seen for seen in lying if seen.card == face] or [seen for seen in lying if not seen.sure]
        if found:
            lying.remove(found[0])
        return found[0] if found else None


def _named(entry: Entry, card: str) -> Phrase:
    if "again" in entry.data:
        return say("{card} was kept from the round before", card=card)
    if entry.data["witness"] == SHOE:
        return (
            say("The shoe read a card that never showed") if card == UNSEEN else say("The shoe read {card}", card=card)
        )
    return say("Posted {card}", card=card) if entry.data["witness"] == POSTED else say("Keyed {card}", card=card)


def _sighted(seen: Sighting, box: int) -> Phrase:
    card = seen.card if seen.sure or seen.card == UNSEEN else f"{seen.card}?"
    if box == BANK:
        return say("The camera saw {card} at the bank", card=card)
    return say("The camera saw {card} on box {box}", card=card, box=box)


def _log(entries: list[Entry]) -> Iterator[Happening]:
    turned = {entry.data["of"]: entry.data["card"] for entry in entries if entry.kind == "turn"}
    told: set[tuple[int, str, bool]] = set()
    for entry in entries:
        data, start = entry.data, (entry.seq, millis(entry.time), entry.actor)
        if entry.kind == "seen":
            for seen in msgspec.convert(data, Zone).cards:
                if (seen.track, seen.card, seen.sure) not in told:
                    told.add((seen.track, seen.card, seen.sure))
                    yield Happening(*start, _sighted(seen, data["zone"]), False)
        elif entry.kind == "card":
            if data["witness"] != CAMERA:
                yield Happening(
                    *start, _named(entry, data.get("card") or turned.get(entry.seq, UNSEEN)), "before" in data
                )
        elif entry.kind == "alert":
            yield Happening(*start, msgspec.convert(data["text"], Phrase), "by" in data, approval(data))
        elif what := _happened(entry):
            revised = entry.kind == "round" and data["revision"] > 1
            yield Happening(*start, what, entry.kind in _CORRECTIONS or revised)


def _happened(entry: Entry) -> Phrase | None:
    match entry.kind, entry.data:
        case "key", {"key": key}:
            return say("Key: {key}", key=key)
        case ("move" | "bet", {"move": move}) | ("stake", {"wager": move}):
            return say("{name}", name=move)
        case "stake", {"off": [who, _]}:
            return say("A stake of {who} was withdrawn", who=who)
        case "boxes", {"boxes": boxes}:
            return say("Boxes in play: {boxes}", boxes=" ".join(map(str, boxes)))
        case "undo", {"strike": struck, **rest}:
            return say("Undid entry {seq}", seq=", ".join(map(str, struck or [rest.get("of")])))
        case "place", {"of": seq, "to": place}:
            return say("Moved the card of entry {seq} to {place}", seq=seq, place=place)
        case "place", {"of": seq}:
            return say("Moved the card of entry {seq} in the deal", seq=seq)
        case "replace", {"of": seq, "card": card}:
            return say("Named the card of entry {seq} as {card}", seq=seq, card=card)
        case "reopen", _:
            return say("The round was reopened")
        case "overdue", {"of": seq}:
            return say("The camera did not see the card of entry {seq}", seq=seq)
        case "swept", _:
            return say("The table was cleared")
        case "gap", {"cause": cause}:
            return say("A gap in the record ({cause})", cause=cause)
        case "device", {"online": online}:
            return say("The device is working") if online else say("The device has failed")
        case "dealer", {"name": name} if name:
            return say("{who} took the table", who=name)
        case "rules", _:
            return say("The rules were set")
        case "round", {"revision": revision, "results": found, "paid": paid}:
            nets = ", ".join(f"{who} {net or '?'}" for who, net in (found["net"] if found else {}).items()) or "–"
            if paid:
                given = ", ".join(f"{who} {amount}" for who, amount in paid.items())
                return say("Result, revision {number}: {nets}. Paid: {paid}", number=revision, nets=nets, paid=given)
            return say("Result, revision {number}: {nets}", number=revision, nets=nets)
    return None
