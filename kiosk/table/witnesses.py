"""Shoe and camera together: the shoe names each card and the camera places it. Either can do without the other."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from hardware.sightings import Zone
from kiosk.game.cards import UNSEEN
from kiosk.game.hand import BANK
from kiosk.game.phrase import Phrase, say
from kiosk.table.piles import Lying, order_of_play
from kiosk.table.timeline import BOTH, CAMERA, Card, Event, Sign, Step, Timeline

_UNPAIRED, _UNSURE, _CONFLICT = 2.0, 1.0, 3.0  # what it costs to explain a card each way


class Dispute(NamedTuple):
    """Something that the witnesses leave in doubt. CONFIRM says that the screen has it right."""

    id: str
    box: int
    why: Phrase
    alert: bool = False


def bring_together(line: Timeline, events: Sequence[Event], *, hole_card: bool) -> list[Dispute]:
    """Give the timeline's cards their places, in the order of play, with the moves that the felt shows between."""
    latest = {event.data["zone"]: event.data for event in events if event.kind == "seen"}
    zones = {zone: msgspec.convert(data, Zone) for zone, data in latest.items()}
    gaps = {event.data["cause"] for event in events if event.kind == "gap"}
    sighted = {card.track: card for card in line.cards.values() if card.witness == CAMERA}
    named = [step for step in line.steps if isinstance(step, Card) and step.witness != CAMERA and step.face != UNSEEN]
    order = order_of_play(zones, hole_card=hole_card)
    pairs = _align(named, [item for item in order if isinstance(item, Lying)])
    for card in named:
        if card.awaited and (card in pairs.values() or gaps & {"camera", "restart"}):
            card.awaited = False

    disputes: list[Dispute] = []
    placed: list[Step] = []
    for item in order:
        if isinstance(item, Sign):
            placed.append(item)
            continue
        own = sighted.get(item.sighting.track if item.sighting else 0)
        if item.hole and item not in pairs:
            own = sighted.get(0) or own  # the entry that was written when it was taken as dealt
        if one := _place(line, item, own, pairs.get(item), disputes, shoe_failed=bool(gaps & {"offline", "fault"})):
            placed.append(one)
    line.steps = [
        step for step in line.steps if step in placed or not (isinstance(step, Card) and step.witness == CAMERA)
    ]
    _put_in_order(line, placed)

    bank = zones[BANK].cards if BANK in zones else ()
    for box, zone in zones.items():
        if zone.hidden is not None and bank[1:] and zone.hidden < bank[1].laid:
            disputes.append(Dispute(f"hidden {box}", box, say("Box {box} is hidden from the camera", box=box)))
    cleared = {id for event in events for id in event.data.get("clears", ())}
    return [dispute for dispute in disputes if dispute.id not in cleared]


def _place(
    line: Timeline, item: Lying, own: Card | None, named: Card | None, disputes: list[Dispute], *, shoe_failed: bool
) -> Card | None:
    """The one card that stands for what both witnesses said."""
    seen, box = item.sighting, item.place.box
    card = named or own
    if card is None:
        return None
    if seen and named and seen.sure and seen.card != named.face and not named.named_by and own:
        # The felt's face is the one shown: if the witnesses are out of step, the shoe's may be a hole card's.
        line.steps = [own if step is named else step for step in line.steps if step is not own]
        card = own
        why = say("The camera sees {card}, but the shoe read another card", card=seen.card)
        disputes += [] if own.named_by else [Dispute(f"differ {seen.track}", box, why, alert=True)]
    elif seen and named:
        card.witness = BOTH if named.from_device else named.witness
    elif seen and own and not card.named_by:
        if own.awaited and not shoe_failed:
            why = say("The camera sees a card that the shoe did not read")
            disputes.append(Dispute(f"extra {seen.track}", box, why, alert=True))
        elif not seen.sure and seen.card != UNSEEN:
            disputes.append(
                Dispute(f"unsure {seen.track}", box, say("The camera is not sure of {card}", card=seen.card))
            )
    if card.witness == CAMERA:
        card.awaited = False
        if seen and not card.named_by:
            card.face, card.unsure = seen.card, not seen.sure
    card.seen = True
    if not (card.to or card.held):  # else the dealer has overruled the camera
        card.to = item.place
    return card


def _align(named: list[Card], lying: list[Lying]) -> dict[Lying, Card]:
    """Pair the shoe's cards with the camera's, both in the order of play, so as to leave the least unexplained."""
    pairs: dict[Lying, Card] = {}

    def cost(card: Card, item: Lying) -> float:
        seen = item.sighting
        return 0 if seen is None or seen.card == card.face else _CONFLICT if seen.sure else _UNSURE

    start = 0
    while start < min(len(named), len(lying)) and not cost(named[start], lying[start]):
        pairs[lying[start]] = named[start]
        start += 1
    named, lying = named[start:], lying[start:]
    # rest[i][j] is the cost of named[i:] with lying[j:]. Cards at the shoe's end may still be on their way.
    rest = [[_UNPAIRED * (len(lying) - j) for j in range(len(lying) + 1)] for _ in range(len(named) + 1)]
    for i in reversed(range(len(named))):
        rest[i][len(lying)] = 0.5 * _UNPAIRED * (len(named) - i)
        for j in reversed(range(len(lying))):
            paired = cost(named[i], lying[j]) + rest[i + 1][j + 1]
            rest[i][j] = min(paired, _UNPAIRED + rest[i + 1][j], _UNPAIRED + rest[i][j + 1])
    i = j = 0
    while i < len(named) and j < len(lying):
        if rest[i][j] == cost(named[i], lying[j]) + rest[i + 1][j + 1]:
            pairs[lying[j]] = named[i]
            i, j = i + 1, j + 1
        elif rest[i][j] == _UNPAIRED + rest[i + 1][j]:
            i += 1
        else:
            j += 1
    return pairs


def _put_in_order(line: Timeline, placed: list[Step]) -> None:
    """Each step goes before the one that follows it in play. Keys stay where they were pressed."""
    following: Step | None = next((s for s in line.steps if isinstance(s, Event) and s.kind == "swept"), None)
    for step in reversed(placed):
        if isinstance(step, Card) and step.out_of_turn:
            continue
        limit = line.steps.index(following) if following else len(line.steps)
        if step not in line.steps[:limit]:
            line.steps = [*line.steps[:limit], step, *(other for other in line.steps[limit:] if other is not step)]
        following = step
