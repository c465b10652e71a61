"""Shoe and camera together: the shoe names each card and the camera places it. Either can do without the other."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from hardware.sightings import Zone
from kiosk.following.card import Card
from kiosk.following.sightings.pairing import pair
from kiosk.following.sightings.piles import Lying, could_draw, lifted, loose, order_of_play, without_strays
from kiosk.following.sightings.ties import orders, that_matter
from kiosk.following.timeline import Played, Sign, Step, Timeline
from kiosk.game.cards import UNSEEN
from kiosk.game.hand import BANK
from kiosk.game.rules import Rules
from kiosk.journal import entries as e
from kiosk.journal.entries import BOTH, CAMERA, SHOE
from kiosk.phrase import Phrase, say

_LATE = 1.5  # seconds after play has moved on from which a box's card cannot just have been slow to be seen
_SOON = 0.5  # seconds after the bank's second card, in which no dealer takes a loser


class Disagreement(NamedTuple):
    """Something that the witnesses leave in doubt. CONFIRM says that the screen has it right."""

    id: str
    box: int
    why: Phrase
    alert: bool = False
    spot: str = ""  # if it is about chips


class _Account(NamedTuple):
    """One way to explain what the witnesses said."""

    zones: dict[int, Zone]
    order: list[Lying | Sign]
    pairs: dict[Lying, Card]


def zones_seen(events: Sequence[Played[e.Play]]) -> dict[int, Zone]:
    """What the camera last said of each zone."""
    return {body.zone: body for _, body in events if isinstance(body, Zone)}


def bring_together(line: Timeline, events: Sequence[Played[e.Play]], rules: Rules) -> list[Disagreement]:
    """Give the timeline's cards their places, in the order of play, with the moves that the felt shows between."""
    looks = {seq: body for seq, body in events if isinstance(body, Zone)}
    gaps = [(body.cause, seq) for seq, body in events if isinstance(body, e.Gap)]
    sighted = {card.track: card for card in line.cards.values() if card.witness == CAMERA}
    as_seen = without_strays({box: _as_corrected(zone, sighted) for box, zone in zones_seen(events).items()})
    named = [step for step in line.steps if isinstance(step, Card) and step.witness != CAMERA]
    failures = [seq for cause, seq in gaps if cause in ("offline", "fault")]

    def explained(zones: dict[int, Zone]) -> _Account:
        order = order_of_play(zones, hole_card=rules.hole_card, late_doubles=rules.double_any_cards)
        lying = [item for item in order if isinstance(item, Lying)]
        return _Account(zones, order, pair(named, lying, sighted, failures))

    # Where the felt leaves the order of some cards open, the shoe gives it.
    choices = {box: [replace(zone, cards=cards) for cards in orders(zone, rules)] for box, zone in as_seen.items()}
    best = explained({box: likeliest for box, (likeliest, *_) in choices.items()})
    for box, (_, *others) in choices.items() if named else ():
        tried = [best, *(explained(best.zones | {box: other}) for other in others)]
        best = max(tried, key=lambda account: len(_agreed(account.pairs)))
    zones, order, pairs = best

    _stop_awaiting(named, pairs, sighted, _blind_at(line, gaps, max(looks, default=0)))

    found: list[Disagreement] = []
    placed: list[Step] = []
    for item in order:
        if isinstance(item, Sign):
            placed.append(item)
            continue
        own = sighted.get(item.sighting.track if item.sighting else 0)
        if item.hole and item not in pairs:
            own = sighted.get(0) or own  # the entry that was written when it was taken as dealt
        if one := _place(line, item, own, pairs.get(item), found):
            placed.append(one)
    _second_hand_first(placed, zones)
    line.steps = [s for s in line.steps if s in placed or not (isinstance(s, Card) and s.witness == CAMERA)]
    _put_in_order(line, placed)

    # Each time that the shoe has said that it failed, it may have lost one card. That is no reason to call the floor.
    extra = [each for each in found if each.id.startswith("extra")]
    excused = extra[: len(failures)]
    found += _out_of_sight(zones, order, {look.zone for look in looks.values() if look.hidden is not None})
    found += _out_of_order(as_seen, _agreed(pairs), rules)
    found += _taken_at_the_turn(zones) if rules.surrender != "none" else ()
    found += _unseen_up_card(zones, _agreed(pairs)) if rules.hole_card else ()
    return [each._replace(alert=False) if each in excused else each for each in found]


def _agreed(pairs: dict[Lying, Card]) -> set[int]:
    """The tracks whose face a second witness gave."""
    return {seen.track for item, card in pairs.items() if (seen := item.sighting) and seen.card == card.face}


def _blind_at(line: Timeline, gaps: list[tuple[str, int]], last_look: int) -> float:
    """The last entry at which the camera lost the table. After a restart it is blind until it finds the round again."""
    first = min(line.cards, default=0)
    losses = [(cause, seq) for cause, seq in gaps if cause == "camera" or (cause == "restart" and seq > first)]
    return max((inf if cause == "restart" and seq > last_look else seq for cause, seq in losses), default=0)


def _stop_awaiting(named: list[Card], pairs: dict[Lying, Card], sighted: dict[int, Card], blind_at: float) -> None:
    """The camera is no longer awaited for cards that it has seen, or that were drawn while it was blind."""
    in_time = [card for item, card in pairs.items() if item.sighting and sighted[item.sighting.track].seq < blind_at]
    last_seen = max((card.seq for card in in_time), default=0)
    for card in named:
        if card in pairs.values() or last_seen < card.seq < blind_at:
            card.now("is excused")


def _as_corrected(zone: Zone, sighted: dict[int, Card]) -> Zone:
    """With the faces that the dealer has given in place of the camera's, since a split shows only in a pair."""
    faces = {card.track: own.face for card in zone.cards if (own := sighted.get(card.track)) and own.named_by}
    cards = (replace(card, card=faces[card.track], sure=True) if card.track in faces else card for card in zone.cards)
    return replace(zone, cards=tuple(cards)) if faces else zone


def _place(line: Timeline, item: Lying, own: Card | None, named: Card | None, found: list[Disagreement]) -> Card | None:
    """The one card that stands for what both witnesses said."""
    seen, card = item.sighting, named or own
    if card is None:
        return None

    def disagree(kind: str, why: Phrase, *, alert: bool) -> None:
        if seen and own and not own.named_by:  # CONFIRM is for this face: another reading is disputed afresh
            found.append(Disagreement(f"{kind} {seen.track} {seen.card}", item.place.box, why, alert))

    if seen and named and own and seen.sure and seen.card != named.face and not named.named_by:
        # The felt's face is the one shown: if the witnesses are out of step, the shoe's may be a hole card's.
        line.steps = [own if step is named else step for step in line.steps if step is not own]
        card = own
        disagree("differ", say("The camera sees {card}, but the shoe read another card", card=seen.card), alert=True)
    elif seen and named:
        card.witness = BOTH if named.from_device else named.witness
        if own and own.seq < named.seq and card.witness == BOTH and not card.out_of_turn:
            _bring_forward(line, named, own)
    elif seen:
        if card.awaited:
            disagree("extra", say("The camera sees a card that the shoe did not read"), alert=True)
        if not seen.sure and seen.card != UNSEEN:
            disagree("unsure", say("The camera is not sure of {card}", card=seen.card), alert=False)
    guessed = card.witness == CAMERA and not card.named_by
    if seen and guessed:
        card.face = seen.card
    if seen is None or (seen.face_down and not card.named_by):
        card.now("lies face down")
    else:
        card.now("is half read" if guessed and not seen.sure else "is read")
    if not (card.to or card.held):  # else the dealer has overruled the camera
        card.to = item.place
    return card


def _second_hand_first(placed: list[Step], zones: dict[int, Zone]) -> None:
    """The engine plays a split's first card first. Where the dealer played the other, the pair change places.

    That keeps each hand as it lies and changes no sum. A pair whose order the shoe gave is left alone.
    """
    at = {step.track: index for index, step in enumerate(placed) if isinstance(step, Card) and step.witness == CAMERA}
    for box, zone in zones.items():
        if box != BANK and len(zone.cards) > 2 and zone.cards[1].apart and zone.cards[2].on == zone.cards[1].track:
            one, other = (at.get(card.track) for card in zone.cards[:2])
            split = any(isinstance(step, Sign) and (step.verb, step.place.box) == ("split", box) for step in placed)
            if split and one is not None and other is not None:
                placed[one], placed[other] = placed[other], placed[one]


def _bring_forward(line: Timeline, named: Card, own: Card) -> None:
    """The shoe was late, and keys pressed meanwhile were for a table with this card on it.

    What it drew before that card was late too, and keeps its turn: it may be a burn card.
    """
    at, steps = line.steps.index(own), line.steps
    read = [step for step in steps[at:] if isinstance(step, Card) and step.witness == SHOE and not step.out_of_turn]
    late = [*(card for card in read if card.seq < named.seq), named]
    line.steps = [*steps[:at], *late, *(step for step in steps[at + 1 :] if step not in late)]


def _out_of_sight(zones: dict[int, Zone], order: list[Lying | Sign], ever_hidden: set[int]) -> Iterator[Disagreement]:
    """Play that the camera cannot vouch for: of a hand that was taken away, and of all once the bank has played."""
    taken = [item.place.box for item in order if isinstance(item, Sign) and item.verb == "taken"]
    row = sorted(zones[BANK].cards if BANK in zones else (), key=lambda card: card.laid)
    for box, zone in zones.items():
        if zone.hidden is None or not zone.cards:
            continue
        if box == BANK and row[1:]:
            yield Disagreement("hidden 0", BANK, say("Part of the bank's place is hidden from the camera"))
        elif box != BANK and (zone.hidden <= row[1].laid if row[1:] else box in taken) and could_draw(box, order):
            yield Disagreement(f"hidden {box}", box, say("Box {box} is hidden from the camera", box=box))
    if not row[1:]:
        return
    second = row[1]
    for box, zone in zones.items():
        # Cards drawn for later places: a box's third and on, the bank's second and on.
        later = [card.laid for other, each in zones.items() if other > box for card in each.cards[2:]]
        passed_at = min([*later, second.laid] if second.sure else later, default=inf)
        late = [card.track for card in zone.cards if card.laid > passed_at + _LATE]
        if second.sure:  # the deal is long over by then, so this may be the bank's first card, counted twice
            late += [card.track for card in zone.cards[:2] if second.laid < card.laid and card.track not in late]
        if late and box != BANK and box not in ever_hidden:
            yield Disagreement(f"late {late[-1]}", box, say("Box {box} got a card out of turn", box=box))
        stayed = {card.track: inf if card.gone is None else card.gone for card in zone.cards}
        for card in zone.cards:
            # A bust may still be on its way to the discards as the bank plays. A hit of a standing hand is not.
            by = second.laid + 2 * _LATE * (card in zone.cards[2:] and box != BANK and could_draw(box, order))
            if card.on and not card.apart and stayed[card.track] + 2 * _LATE < min(by, stayed.get(card.on, 0)):
                yield Disagreement(f"lifted {card.track}", box, say("A card was taken from box {box}", box=box))
    if not second.sure and any(len(zones[box].cards) == 2 for box in taken):
        # If that was the hole card, unread, then what looks like a surrender was only the sweep.
        yield Disagreement("unturned", BANK, say("The camera could not read the bank's second card"))


def _out_of_order(zones: dict[int, Zone], agreed: set[int], rules: Rules) -> Iterator[Disagreement]:
    """Cards whose turn the felt leaves open, and the shoe does not give."""
    for box, zone in zones.items():
        for one, other in that_matter(zone, rules):
            if one.card != other.card and not {one.track, other.track} <= agreed:
                why = say("The camera cannot tell whether {one} or {other} came first", one=one.card, other=other.card)
                yield Disagreement(f"tied {one.track} {other.track}", box, why)
                break
        for card in lifted(zone.cards)[:1] if box != BANK else ():
            yield Disagreement(f"lifted {card.track}", box, say("A card was taken from box {box}", box=box))
        for card in loose(zone.cards) if box != BANK else ():
            if card.track not in agreed:
                yield Disagreement(
                    f"loose {card.track}", box, say("A card lies apart from the hand on box {box}", box=box)
                )


def _taken_at_the_turn(zones: dict[int, Zone]) -> Iterator[Disagreement]:
    """Two cards that are missed just as the bank plays may have been surrendered before, in frames that were lost."""
    row = sorted(card.laid for card in (zones[BANK].cards if BANK in zones else ()))
    for box, zone in zones.items() if row[1:] else ():
        gone = [card.gone - row[1] for card in zone.cards if card.gone is not None]
        if box != BANK and len(gone) == len(zone.cards) == 2 and 0 < min(gone) < _SOON and max(gone) < _LATE:
            yield Disagreement(f"hidden {box}", box, say("Box {box} is hidden from the camera", box=box))


def _unseen_up_card(zones: dict[int, Zone], agreed: set[int]) -> Iterator[Disagreement]:
    """The bank's only card was first seen after a box had drawn, so it may be the hole card, turned by the up card."""
    for card in zones[BANK].cards if BANK in zones and len(zones[BANK].cards) == 1 else ():
        late = any(hit.laid <= card.laid for zone in zones.values() for hit in zone.cards[2:])
        if late and card.gone is not None and card.track not in agreed:
            yield Disagreement("hidden 0", BANK, say("Part of the bank's place is hidden from the camera"))


def _put_in_order(line: Timeline, placed: list[Step]) -> None:
    """Each step goes before the one that follows it in play. Keys stay where they were pressed."""
    following: Step | None = next(
        (s for s in line.steps if isinstance(s, Played) and isinstance(s.body, e.Swept)), None
    )
    for step in reversed(placed):
        if isinstance(step, Card) and step.out_of_turn:
            continue
        limit = line.steps.index(following) if following else len(line.steps)
        if step not in line.steps[:limit]:
            line.steps = [*line.steps[:limit], step, *(other for other in line.steps[limit:] if other is not step)]
        following = step
